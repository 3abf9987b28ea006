"""Relevance labels."""

import re
from collections.abc import Iterator
from pathlib import Path

from cypher.core.errors import InputError
from cypher.core.limits import MAX_TABLE_BYTES
from ingest.readers import files
from ingest.readers.columns import Columns
from ingest.readers.tables import HEADER_WITHIN, delimited, is_record
from ingest.values.cells import identifier, number

Qrels = dict[str, dict[str, int]]  # by person, each job's grade
_Label = tuple[str, str, str, str]  # where it stands, the person, the job and the grade
_SHAPE = "a person, 0, a job and a whole-number grade"


def read_qrels(path: Path) -> Qrels:
    """TREC format (user, 0, job, grade), the same without the second column or the grade, or a table with a header."""
    files.check_size(path, MAX_TABLE_BYTES)
    text, columns = files.decode(path.read_bytes()), Columns("Qrels")
    rows = [_cells(line) for line in text.splitlines()]
    has_header = any({"user", "job"} <= columns.mapping(row).keys() for row in rows[:HEADER_WITHIN])
    qrels: Qrels = {}
    for where, user, job, written in _by_header(path, text, columns) if has_header else _by_position(path, rows):
        grade = number(written)
        if not (user and job) or grade is None or not grade.is_integer():
            raise InputError(f"{where}: expected {_SHAPE}.")
        qrels.setdefault(user, {})[job] = int(grade)
    if not qrels:
        raise InputError(f"{path}: no labels found. Each row needs {_SHAPE}.")
    return qrels


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t;," if mark in line), None)
    return [cell.strip(' "') for cell in line.split(separator)]


def _by_header(path: Path, text: str, columns: Columns) -> Iterator[_Label]:
    for where, row in delimited(str(path), text, columns):
        values = {name: identifier(value) for name, value in columns.values(row).items()}
        yield where, values.get("user", ""), values.get("job", ""), values.get("grade", "1")


def _by_position(path: Path, rows: list[list[str]]) -> Iterator[_Label]:
    """A title or a header that we do not know may stand above the labels. Neither of its ends has a digit."""
    records = [(line, cells) for line, cells in enumerate(rows, 1) if is_record(cells)]
    filled = [
        at for at in range(max(map(len, rows), default=0)) if any(any(cells[at : at + 1]) for _, cells in records)
    ]
    has_begun = False
    for line, cells in records:
        row = [cells[at] for at in filled if at < len(cells)]
        has_begun = has_begun or (len(row) in (2, 3, 4) and bool(re.search(r"\d", row[-1] + row[0])))
        if has_begun:
            if len(row) == 2 or (len(row) == 3 and row[1] in ("0", "Q0") and number(row[2]) is None):
                row.append("1")
            user, *_, job, grade = row if len(row) in (3, 4) else ("", "", "")
            yield f"{path}, row {line}", user, job, grade
