"""Relevance labels."""

import re
from pathlib import Path

from cypher.core.errors import InputError
from cypher.core.limits import MAX_TABLE_BYTES
from ingest.readers import files

Qrels = dict[str, dict[str, int]]  # by person, each job's grade


def read_qrels(path: Path) -> Qrels:
    """TREC format (user, 0, job, grade), or the same without the second column or the grade. A header is allowed."""
    files.check_size(path, MAX_TABLE_BYTES)
    qrels: Qrels = {}
    for number, line in enumerate(files.decode(path.read_bytes()).splitlines(), 1):
        separator = next((mark for mark in "\t;," if mark in line), None)
        cells = list(filter(None, (cell.strip(' "') for cell in line.split(separator))))
        if len(cells) == 2:
            cells.append("1")
        if len(cells) in (3, 4) and re.fullmatch(r"-?\d{1,6}(\.0+)?", cells[-1]):
            qrels.setdefault(cells[0], {})[cells[-2]] = int(float(cells[-1]))
        elif cells and qrels:
            raise InputError(f"{path}, row {number}: expected a person, 0, a job and a whole-number grade.")
    if not qrels:
        raise InputError(f"{path}: no labels found. Each row needs a person, 0, a job and a whole-number grade.")
    return qrels
