"""Feedback events, checked and stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from more_itertools import chunked

from cypher import people
from cypher.errors import InputError
from cypher.graph import Graph, Row
from ingest.columns import Columns
from ingest.records import identifier
from ingest.tables import read_table

KINDS = ("viewed", "applied", "dismissed", "hired")
_SPELLINGS = {kind: kind for kind in KINDS} | dict(zip(("view", "apply", "dismiss", "hire"), KINDS, strict=True))


def read_events(path: Path) -> Iterator[tuple[str, Row]]:
    columns, mappings = Columns("Feedback"), dict[tuple[str, ...], dict[str, list[str]]]()
    for where, row in read_table(path, columns):
        mapping = mappings.get(tuple(row)) or mappings.setdefault(tuple(row), columns.mapping(row))
        if len(mapping) < 3:
            raise InputError(f"{where}: feedback needs the columns user, job and kind.")
        yield where, {name: identifier(row[headers[0]]) for name, headers in mapping.items()}


def store_events(graph: Graph, events: Iterable[tuple[str, Row]]) -> int:
    """All or, if any is invalid, none. Events of erased people are left out. Returns how many were stored."""
    rows: list[tuple[str, Row]] = [
        (where, row | {"kind": _SPELLINGS.get(row["kind"].lower(), row["kind"])}) for where, row in events
    ]
    if not rows:
        raise InputError("There are no events to store.")
    strangers = people.absent(graph, "User", list({row["user"] for _, row in rows}))
    erased = people.erased(graph, list(strangers))
    rows = [(where, row) for where, row in rows if row["user"] not in erased]
    unknown = people.absent(graph, "Job", list({row["job"] for _, row in rows}))
    problems = [
        f"{where}: {problem}"
        for where, row in rows
        for failed, problem in (
            (row["kind"] not in KINDS, f"{row['kind']!r} is not one of {', '.join(KINDS)}."),
            (row["user"] in strangers, f"no person has the id {row['user']!r}."),
            (row["job"] in unknown, f"no job has the id {row['job']!r}."),
        )
        if failed
    ]
    if problems:
        raise InputError.listing("No feedback was stored, because of these problems:", problems)
    for some in chunked((row for _, row in rows), 10_000):
        people.write_feedback(graph, some)
    return len(rows)
