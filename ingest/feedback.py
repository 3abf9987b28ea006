"""Feedback events, checked and stored."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from more_itertools import chunked

from cypher.core.audience import either
from cypher.core.entities import FEEDBACK_KINDS
from cypher.core.errors import InputError
from cypher.store.erasure import erased_among
from cypher.store.feedback import Feedback, write_feedback
from cypher.store.graph import Graph, Row
from cypher.store.records import absent
from ingest.languages import english
from ingest.readers.columns import Columns
from ingest.readers.frames import numbered
from ingest.readers.tables import read_table
from ingest.values.cells import cell, identifier
from ingest.values.dates import AmbiguousDateError, date_order, parse_time

BATCH = 10_000
CLOCK_SLACK = timedelta(days=1)  # by which another zone or clock may be ahead of ours
_KINDS = {kind: kind for kind in FEEDBACK_KINDS} | english.FEEDBACK_VERBS


def read_events(source: Path | Sequence[Row], order: str | None = None) -> list[tuple[str, Feedback]]:
    """Each event, after where it stands. `order` is that of day and month, where the file does not show it."""
    columns = Columns("Feedback")
    table = read_table(source, columns) if isinstance(source, Path) else numbered(source)
    rows = [(where, columns.values(row)) for where, row in table]
    times = [cell(values.get("at")) for _, values in rows]
    order, events = order or date_order(times), []
    for (where, values), at in zip(rows, times, strict=True):
        if not values.keys() >= {"user", "job", "kind"}:
            raise InputError(f"{where}: feedback needs the columns user, job and kind.")
        user, job, kind = (identifier(values[name]) for name in ("user", "job", "kind"))
        events.append((where, Feedback(user, job, kind, time_of(where, at, order))))
    return events


def time_of(where: str, text: str, order: str | None = None) -> datetime | None:
    try:
        return parse_time(text, order)
    except AmbiguousDateError as error:
        raise InputError(
            f"{where}: in {text!r} the day and the month could be either way round. "
            f"Write it as 2031-04-25{either(', or give --date-order dmy or mdy', '')}."
        ) from error
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"{where}: {text[:60]!r} is not a time. Write it as 2031-04-25 14:30, or with a zone as 14:30+02:00."
        ) from error


def store_events(graph: Graph, located: Iterable[tuple[str, Feedback]]) -> int:
    """All or, if any is invalid, none. Events of erased people are left out. Returns how many were stored."""
    rows = list(located)
    if not rows:
        raise InputError("There are no events to store.")
    strangers = absent(graph, "User", list({event.user for _, event in rows}))
    erased = erased_among(graph.read, strangers)
    rows = [(where, event) for where, event in rows if event.user not in erased]
    unknown_jobs = absent(graph, "Job", list({event.job for _, event in rows}))
    problems, now = [], datetime.now(UTC)
    for where, event in rows:
        if event.kind.lower() not in _KINDS:
            problems.append(f"{where}: {event.kind!r} is not one of {', '.join(FEEDBACK_KINDS)}.")
        if event.user in strangers:
            problems.append(f"{where}: no person has the id {event.user!r}.")
        if event.job in unknown_jobs:
            problems.append(f"{where}: no job has the id {event.job!r}.")
        if event.at and event.at > now + CLOCK_SLACK:
            problems.append(f"{where}: {event.at:%Y-%m-%d} is in the future.")
    if problems:
        raise InputError.listing("No feedback was stored, because of these problems:", problems)
    events = [event._replace(kind=_KINDS[event.kind.lower()], at=event.at and min(event.at, now)) for _, event in rows]
    for batch in chunked(events, BATCH):
        write_feedback(graph, batch)
    return len(events)
