"""The visible sheets of a workbook, as rows of cells."""

import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.readers import files
from ingest.values.cells import LinkedText

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
NumberedRow = tuple[int, Sequence[Any]]
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_LINK_FORMULA = re.compile(r'(?i)HYPERLINK\("([^"]+)" ?[,;)]')


class Span(NamedTuple):
    """Cells of one column, which counts from 0, between two rows, which count from 1."""

    column: int
    first: int
    last: int


class Sheet(NamedTuple):
    """Only rows that are not empty."""

    rows: list[NumberedRow]
    merged: Sequence[Span] = ()

    def from_header(self, header: int) -> list[NumberedRow]:
        """The rows from that position on. Below it, a merged cell's value stands in each of its rows."""
        rows = self.rows[header:]
        for span in self.merged:
            covered = _covered(rows, span)
            if covered and span.first > rows[0][0] and rows[covered[0]][0] == span.first:
                top = rows[covered[0]][1]
                for at in covered[1:] if span.column < len(top) else ():
                    rows[at] = _with_cell(rows[at], span.column, top[span.column])
        return rows


def _covered(rows: Sequence[NumberedRow], span: Span) -> range:
    first = bisect_left(rows, span.first, key=lambda row: row[0])
    return range(first, bisect_right(rows, span.last, key=lambda row: row[0]))


def _with_cell(row: NumberedRow, column: int, value: Any) -> NumberedRow:
    number, cells = row
    return number, [*cells[:column], *[""] * (column - len(cells)), value, *cells[column + 1 :]]


def read_sheets(path: Path) -> dict[str, Sheet]:
    is_zip = zipfile.is_zipfile(path)
    try:
        if is_zip:
            with zipfile.ZipFile(path) as archive:
                files.check_unpacked(str(path), archive, 2 * limits.MAX_TABLE_BYTES)
        return _excel(path) if is_zip and path.suffix.lower() in SUFFIXES[:2] else _others(path)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise
        raise InputError(f"{path}: the spreadsheet is damaged or needs a password.") from error


def _excel(path: Path) -> dict[str, Sheet]:
    """calamine would hold every cell up to the last one with a value, and one stray cell can be a million rows down."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils.escape import unescape

    def cells(row: Sequence[Any]) -> Sequence[Any]:
        return _trimmed([unescape(cell) if isinstance(cell, str) else cell for cell in row])

    sheets = {}
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
        for sheet in reader.wb.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = ((number, cells(row)) for number, row in enumerate(sheet.iter_rows(values_only=True), 1) if row)
                sheets[sheet.title] = _marked([row for row in rows if row[1]], reader.archive, parts[sheet.title])
    return sheets


def _marked(rows: list[NumberedRow], archive: zipfile.ZipFile, part: str) -> Sheet:
    """With the links and merged cells, which openpyxl's streaming reader passes over."""
    merged = []
    for span, address in _marks(archive, part):
        if address is None:
            merged.append(span)
            continue
        for at in _covered(rows, span):
            for text in rows[at][1][span.column : span.column + 1]:
                if isinstance(text, str):
                    rows[at] = _with_cell(rows[at], span.column, LinkedText(text, address))
    return Sheet(rows, merged)


def _marks(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[Span, str | None]]:
    """Each link with its address, and each merged cell with none."""
    from lxml import etree
    from openpyxl.packaging.relationship import get_dependents
    from openpyxl.utils.cell import range_boundaries
    from openpyxl.xml.constants import REL_NS

    def span(reference: str) -> Span:
        column, first, _, last = range_boundaries(reference)
        return Span((column or 1) - 1, first or 1, last or 1)

    folder, _, name = part.rpartition("/")
    relations = f"{folder}/_rels/{name}.rels"
    related = get_dependents(archive, relations) if relations in archive.namelist() else []
    addresses = {relation.id: relation.target for relation in related}
    with archive.open(part) as xml:
        tags = ["{*}row", "{*}f", "{*}mergeCell", "{*}hyperlink"]
        for _, element in etree.iterparse(xml, tag=tags, resolve_entities=False):
            if element.tag.endswith("}mergeCell"):
                yield span(element.get("ref")), None
            elif address := addresses.get(element.get(f"{{{REL_NS}}}id")):
                anchor = element.get("location")  # Excel keeps what follows a # apart
                yield span(element.get("ref")), f"{address}#{anchor}" if anchor else address
            elif (formula := _LINK_FORMULA.match(element.text or "")) and element.getparent().get("r"):
                yield span(element.getparent().get("r")), formula[1]
            element.clear()


def _others(path: Path) -> dict[str, Sheet]:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

    book = CalamineWorkbook.from_path(path)
    sheets = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            rows = enumerate(map(_trimmed, sheet.to_python(skip_empty_area=False)), 1)
            try:
                merged = [Span(left, top + 1, end + 1) for (top, left), (end, _) in sheet.merged_cell_ranges or ()]
            except MergedCellsNotSupported:
                merged = list(_merged_in_ods(path, about.name))
            sheets[about.name] = Sheet([row for row in rows if row[1]], merged)
    return sheets


def _merged_in_ods(path: Path, sheet: str) -> Iterator[Span]:
    from lxml import etree

    def count(element: Any, attribute: str) -> int:
        return int(element.get(f"{_ODS}number-{attribute}", 1))

    with zipfile.ZipFile(path) as archive, archive.open("content.xml") as xml:
        number = 1
        for _, row in etree.iterparse(xml, tag=f"{_ODS}table-row", resolve_entities=False):
            if next(row.iterancestors(f"{_ODS}table")).get(f"{_ODS}name") == sheet:
                column = 0
                for cell in row:
                    if (height := count(cell, "rows-spanned")) > 1:
                        yield Span(column, number, number + height - 1)
                    column += count(cell, "columns-repeated")
                number += count(row, "rows-repeated")
            row.clear()


def _trimmed(row: Sequence[Any]) -> Sequence[Any]:
    cells = ["" if cell is None else cell for cell in row]
    while cells and not str(cells[-1]).strip():
        cells.pop()
    return cells
