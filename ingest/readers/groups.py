"""People's attributes, for comparing groups. They are never stored."""

import unicodedata
from pathlib import Path

from cypher.core.errors import InputError
from ingest.readers.columns import Columns
from ingest.readers.tables import read_table
from ingest.values.cells import identifier, one_line

Groups = dict[str, dict[str, str]]  # by attribute, each person's value where it is given


def read_groups(path: Path) -> Groups:
    columns = Columns("Group")
    groups: Groups = {}
    for where, row in read_table(path, columns):
        id_headers = columns.mapping(row).get("id")
        if not id_headers or len(row) < 2:
            raise InputError(f"{where}: the file needs a column called id, and one for each attribute.")
        user = identifier(row.pop(id_headers[0]))
        for attribute, value in row.items():
            groups.setdefault(attribute, {})[user] = _category(value)
    if not groups:
        raise InputError(f"{path}: the file has no people.")
    return groups


def _category(value: object) -> str:
    return unicodedata.normalize("NFKC", one_line(value)).casefold().rstrip(".")
