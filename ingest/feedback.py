"""Feedback events, checked and stored."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from more_itertools import chunked

from cypher.core.entities import FEEDBACK_KINDS
from cypher.core.errors import InputError
from cypher.store.erasure import erased_among
from cypher.store.feedback import Feedback, write_feedback
from cypher.store.graph import Graph
from cypher.store.records import absent
from ingest.languages import english
from ingest.readers.columns import Columns
from ingest.readers.tables import read_table
from ingest.values.cells import identifier

BATCH = 10_000
_KINDS = {kind: kind for kind in FEEDBACK_KINDS} | english.FEEDBACK_VERBS


def read_events(path: Path) -> Iterator[tuple[str, Feedback]]:
    """Each event, after where it stands."""
    columns = Columns("Feedback")
    for where, row in read_table(path, columns):
        values = columns.values(row)
        if len(values) < len(Feedback._fields):
            raise InputError(f"{where}: feedback needs the columns user, job and kind.")
        yield where, Feedback(**{name: identifier(value) for name, value in values.items()})


def store_events(graph: Graph, located: Iterable[tuple[str, Feedback]]) -> int:
    """All or, if any is invalid, none. Events of erased people are left out. Returns how many were stored."""
    rows = list(located)
    if not rows:
        raise InputError("There are no events to store.")
    strangers = absent(graph, "User", list({event.user for _, event in rows}))
    erased = erased_among(graph.read, strangers)
    rows = [(where, event) for where, event in rows if event.user not in erased]
    unknown_jobs = absent(graph, "Job", list({event.job for _, event in rows}))
    problems = []
    for where, event in rows:
        if event.kind.lower() not in _KINDS:
            problems.append(f"{where}: {event.kind!r} is not one of {', '.join(FEEDBACK_KINDS)}.")
        if event.user in strangers:
            problems.append(f"{where}: no person has the id {event.user!r}.")
        if event.job in unknown_jobs:
            problems.append(f"{where}: no job has the id {event.job!r}.")
    if problems:
        raise InputError.listing("No feedback was stored, because of these problems:", problems)
    events = [event._replace(kind=_KINDS[event.kind.lower()]) for _, event in rows]
    for batch in chunked(events, BATCH):
        write_feedback(graph, batch)
    return len(events)
