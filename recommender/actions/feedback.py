"""What people do with jobs."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from cypher.core.entities import FEEDBACK_KINDS, in_time_order, latest_events
from cypher.core.errors import InputError, NotFoundError
from cypher.store.feedback import Feedback, remove_feedback
from cypher.store.graph import Row
from cypher.store.records import read_jobs, read_person, require
from ingest.feedback import read_events, store_events, time_of
from recommender.permits import note, require_client, see_client
from recommender.results import Reaction
from recommender.workspace import Workspace


def record(workspace: Workspace, user: str, job: str, kind: str, at: datetime | str | None) -> None:
    require_client(workspace, user)
    require(workspace.graph, "Job", job)
    when = time_of("feedback", at.isoformat() if isinstance(at, datetime) else at or "")
    store_events(workspace.graph, [("feedback", Feedback(user, job, kind, when))])
    note(workspace, "recorded feedback for", [user])


def record_file(workspace: Workspace, source: Path | Sequence[Row], date_order: str | None) -> int:
    return store_events(workspace.graph, read_events(source, date_order))


def undo(workspace: Workspace, user: str, job: str, kind: str | None) -> int:
    if kind not in (*FEEDBACK_KINDS, None):
        raise InputError(f"{kind!r} is not one of {', '.join(FEEDBACK_KINDS)}.")
    require_client(workspace, user)
    require(workspace.graph, "Job", job)
    if removed := remove_feedback(workspace.graph, user, job, kind):
        note(workspace, "took back feedback for", [user])
        return removed
    raise NotFoundError(f"{user!r} has no {f'{kind} event' if kind else 'feedback'} for {job!r} to take back.")


def reactions(workspace: Workspace, user: str) -> list[Reaction]:
    """Newest first."""
    see_client(workspace, user)
    events = in_time_order(latest_events(read_person(workspace.graph, user).feedback).values())
    jobs = {job.id: job for job in read_jobs(workspace.graph, [event.job for event in events])}
    return [
        Reaction(
            job=event.job,
            title=jobs[event.job].name,
            employer=jobs[event.job].posting.employer,
            kind=event.kind,
            at=datetime.fromtimestamp(event.at, UTC).isoformat(timespec="seconds"),
        )
        for event in reversed(events)
    ]
