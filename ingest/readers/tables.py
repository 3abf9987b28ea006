"""Rows out of CSV, TSV, spreadsheets, JSON and JSON Lines."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from cypher.core import limits
from cypher.core.errors import InputError
from cypher.core.progress import log
from ingest.languages import english
from ingest.readers import files, workbooks
from ingest.readers.columns import Columns, normal
from ingest.readers.json_rows import RawRow, json_rows
from ingest.readers.workbooks import NumberedRow

SUFFIXES = (".csv", ".tsv", ".tab", *workbooks.SUFFIXES, ".json", ".jsonl", ".ndjson", ".jsonld")
HEADER_WITHIN = 30  # rows
_SAMPLE = 100_000  # characters in which the separator is looked for
Warn = Callable[[str], None]


def read_table(path: Path, columns: Columns, warn: Warn = log.warning) -> Iterator[RawRow]:
    """Rows that are not empty. `columns` helps to tell the header from a title above it."""
    files.check_size(path, limits.MAX_TABLE_BYTES)
    suffix = path.suffix.lower()
    if suffix in workbooks.SUFFIXES:
        return _spreadsheet(path, columns, warn)
    if suffix not in (*SUFFIXES, ".txt"):
        raise InputError(f"{path}: this type of file cannot be read. Save it as CSV, XLSX or JSON.")
    text = files.decode(path.read_bytes())
    return json_rows(path, text) if "json" in suffix else delimited(str(path), text, columns, warn)


def _header_score(cells: Sequence[Any], columns: Columns) -> tuple[int, int]:
    names = [name for cell in cells if (name := str(cell).strip())]
    return len(columns.mapping(names)), len(names)


def _find_header(rows: Iterable[Sequence[Any]], columns: Columns) -> tuple[tuple[int, int], int]:
    scores = [_header_score(row, columns) for row in itertools.islice(rows, HEADER_WITHIN)]
    best = max(scores, key=lambda score: (score[0], min(score[1], 2)), default=(0, 0))
    return best, scores.index(best) if scores else 0


def delimited(name: str, text: str, columns: Columns, warn: Warn = log.warning) -> Iterator[RawRow]:
    csv.field_size_limit(limits.MAX_TABLE_BYTES)

    def reader(content: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)

    found = {delimiter: _find_header(reader(text[:_SAMPLE], delimiter), columns) for delimiter in ",;\t|"}
    delimiter = max(found, key=lambda candidate: found[candidate][0])
    # Programs write TSV both with and without quoting, so there a quotation mark may be only text.
    rows = itertools.islice(enumerate(reader(text, delimiter, strict=delimiter != "\t"), 1), found[delimiter][1], None)
    number = 0
    try:
        for number, row in _records(name, _checked(name, text, rows, delimiter, warn), columns):
            yield f"{name}, row {number}", row
    except csv.Error as error:
        raise InputError(
            f"{name}, after row {number}: a quotation mark is not closed or not doubled ({error})."
        ) from error


def _checked(name: str, text: str, rows: Iterable[NumberedRow], delimiter: str, warn: Warn) -> Iterator[NumberedRow]:
    """Notices rows that an open quotation mark has swallowed, and a file that stops in the middle of a row."""
    width, number, last = 0, 0, 0
    has_odd_quotes = delimiter == "\t" and text.count('"') % 2 == 1
    for number, cells in rows:
        width, last = width or len(cells), len(cells)
        if delimiter == "\t" and (width > 2 or has_odd_quotes):
            lines = (line for cell in cells if "\t" in cell for line in cell.splitlines()[1:])
            if any(line.count("\t") >= width - 1 for line in lines):
                raise InputError(
                    f"{name}, row {number}: a quotation mark is not closed, so its cell runs on into the next rows."
                )
        yield number, cells
    if 0 < last < width and not text.endswith(("\n", "\r")):
        warn(f"{name}, row {number}: the file ends before this row does, so it may have been cut off.")


def _records(name: str, rows: Iterable[NumberedRow], columns: Columns) -> Iterator[tuple[int, dict[str, Any]]]:
    """The first row is the header."""
    rows = iter(rows)
    number, first = next(rows, (0, ()))
    header = [str(cell).strip() for cell in first]
    used = {normal(h) for headers in columns.mapping(header).values() for h in headers}
    names = [normal(h) for h in header]
    if twice := [h for h in header if normal(h) in used and names.count(normal(h)) > 1]:
        raise InputError(f"{name}, row {number}: two columns are called {twice[0]!r}. Rename one.")
    for number, cells in rows:
        if cells == first or not is_record(cells):
            continue
        if any(str(cell).strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{name}, row {number}: the row has more cells than the header. Give each column a header, and put "
                "quotation marks around text that holds the separator."
            )
        yield number, {h: cell for h, cell in itertools.zip_longest(header, cells, fillvalue="") if h}


def is_record(cells: Sequence[Any]) -> bool:
    """Neither empty, nor a ruled line, nor the word "Total" with figures."""
    filled = (text for cell in cells if (text := str(cell).strip(" \t\r\n\xa0-=_`")))
    first = next(filled, None)
    if first is None or not english.TOTAL_ROW.fullmatch(first):
        return first is not None
    return not all(re.fullmatch(r"\W*\d[\d\W]*(?: \w+)?", text) for text in filled)


def _spreadsheet(path: Path, columns: Columns, warn: Warn) -> Iterator[RawRow]:
    """Every sheet of records, but not a cover sheet or a list of codes."""
    sheets = {}
    for name, sheet in workbooks.read_sheets(path).items():
        if sheet.rows:
            sheets[name] = sheet.from_header(_find_header((cells for _, cells in sheet.rows), columns)[1])
    mappings = {name: columns.mapping([str(cell).strip() for cell in rows[0][1]]) for name, rows in sheets.items()}
    fullest = max(mappings.values(), key=lambda mapping: (columns.key in mapping, len(mapping)), default={})
    for name, rows in sheets.items():
        where, mapping = f"{path}, sheet {name}" if len(sheets) > 1 else str(path), mappings[name]
        has_key = columns.key in mapping or columns.key not in fullest
        if mapping is fullest or (has_key and len(mapping.keys() & fullest.keys()) >= min(2, len(fullest) or 2)):
            yield from ((f"{where}, row {number}", row) for number, row in _records(where, rows, columns))
        elif len(rows) > 1 and len(rows[0][1]) > 1:
            warn(f"{where}: passed over, since its columns are not those of records.")
