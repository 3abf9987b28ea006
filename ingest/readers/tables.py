"""Rows out of CSV, TSV, spreadsheets, JSON and JSON Lines."""

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.languages import english
from ingest.readers import files
from ingest.readers.columns import Columns, normal

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".jsonld")
HEADER_WITHIN = 30
RawRow = tuple[str, dict[str, Any]]  # where it stands, and its cells by header


def read_table(path: Path, columns: Columns) -> Iterator[RawRow]:
    """Rows that are not empty. `columns` helps to tell the header from a title above it."""
    files.check_size(path, limits.MAX_TABLE_BYTES)
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
        return _spreadsheet(path, columns)
    if suffix not in (*SUFFIXES, ".txt"):
        raise InputError(f"{path}: this type of file cannot be read. Save it as CSV, XLSX or JSON.")
    text = files.decode(path.read_bytes())
    return _json(path, text) if "json" in suffix else delimited(str(path), text, columns)


def _header_score(cells: Sequence[Any], columns: Columns) -> tuple[int, int]:
    names = [name for cell in cells if (name := str(cell).strip())]
    return len(columns.mapping(names)), len(names)


def _find_header(rows: Iterable[Sequence[Any]], columns: Columns) -> tuple[tuple[int, int], int]:
    scores = [_header_score(row, columns) for row in itertools.islice(rows, HEADER_WITHIN)]
    best = max(scores, key=lambda score: (score[0], min(score[1], 2)), default=(0, 0))
    return best, scores.index(best) if scores else 0


def delimited(name: str, text: str, columns: Columns) -> Iterator[RawRow]:
    csv.field_size_limit(limits.MAX_TABLE_BYTES)

    def reader(content: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)

    found = {delimiter: _find_header(reader(text[:100_000], delimiter), columns) for delimiter in ",;\t|"}
    delimiter = max(found, key=lambda candidate: found[candidate][0])
    number = 0
    try:
        for number, row in _records(name, reader(text, delimiter, delimiter != "\t"), found[delimiter][1], columns):
            yield f"{name}, row {number}", row
    except csv.Error as error:
        raise InputError(
            f"{name}, after row {number}: a quotation mark is not closed or not doubled ({error})."
        ) from error


def _records(
    name: str, rows: Iterable[Sequence[Any]], header_at: int, columns: Columns
) -> Iterator[tuple[int, dict[str, Any]]]:
    header: list[str] = []
    first: Sequence[Any] = ()
    for number, cells in enumerate(rows, 1):
        if number == header_at + 1:
            first, header = cells, [str(cell).strip() for cell in cells]
            used = {normal(h) for headers in columns.mapping(header).values() for h in headers}
            names = [normal(h) for h in header]
            if twice := [h for h in header if normal(h) in used and names.count(normal(h)) > 1]:
                raise InputError(f"{name}, row {number}: two columns are called {twice[0]!r}. Rename one.")
        elif header and cells != first and any(str(cell).strip() for cell in cells):
            if any(str(cell).strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"{name}, row {number}: the row has more cells than the header. "
                    "Put quotation marks around text that holds the separator."
                )
            yield number, {h: cell for h, cell in itertools.zip_longest(header, cells, fillvalue="") if h}


def _spreadsheet(path: Path, columns: Columns) -> Iterator[RawRow]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                files.check_unpacked(str(path), archive, 2 * limits.MAX_TABLE_BYTES)
        book = CalamineWorkbook.from_path(path)
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise InputError(f"{path}: the spreadsheet is damaged or needs a password.") from error
    found = {name: _find_header(rows, columns) for name, rows in sheets.items()}
    best = max((score[0] for score, _ in found.values()), default=0)
    for name, rows in sheets.items():
        (fields, _), header_at = found[name]
        if fields >= min(best, max(2, best - 2)):  # every sheet of records, but not a cover sheet or notes
            where = f"{path}, sheet {name}" if len(sheets) > 1 else str(path)
            yield from ((f"{where}, row {number}", row) for number, row in _records(where, rows, header_at, columns))


def _json(path: Path, text: str) -> Iterator[RawRow]:
    if not text.strip():
        return
    try:
        items: Iterable[tuple[str, Any]] = (
            (f"{path}, record {number}", item) for number, item in enumerate(_unwrap(orjson.loads(text)), 1)
        )
    except orjson.JSONDecodeError as error:
        if path.suffix.lower() == ".json" and not re.match(r"\s*\{.*\}[ \r]*\n\s*\{", text):
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
        items = _json_lines(path, text)
    for where, item in items:
        if not isinstance(item, dict | str):
            raise InputError(f"{where}: expected an object with named fields.")
        if _too_deep(item, limits.MAX_NESTING):
            raise InputError(f"{where}: nested deeper than the limit of {limits.MAX_NESTING} levels.")
        if item:
            yield where, item if isinstance(item, dict) else {"label": item}


def _json_lines(path: Path, text: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                yield f"{path}, line {number}", orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{path}, line {number}: not valid JSON ({error.msg}).") from error


def _unwrap(document: Any) -> list[Any]:
    """The records of a list, of a wrapper such as {"jobs": [...]}, or of an object keyed by id."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    wrappers = english.LIST_KEYS | ({"skills"} if len(document) == 1 else set())
    for key, value in document.items():
        if normal(key) in wrappers and isinstance(value, list):
            items = [item.get("item", item) if isinstance(item, dict) else item for item in value]
            typed = [item for item in items if isinstance(item, dict) and "JobPosting" in str(item.get("@type"))]
            return typed or items
    if document and all(isinstance(value, dict) for value in document.values()):
        return [{"id": key} | value for key, value in document.items()]
    return [document]


def _too_deep(value: Any, levels: int) -> bool:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_too_deep(child, levels - 1) for child in children if type(child) is not str)
