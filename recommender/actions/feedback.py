"""What people do with jobs."""

from pathlib import Path

from cypher.store.feedback import Feedback
from cypher.store.records import read_person, require
from ingest.feedback import read_events, store_events
from recommender.workspace import Workspace


def record(workspace: Workspace, user: str, job: str, kind: str) -> None:
    require(workspace.graph, "User", user)
    require(workspace.graph, "Job", job)
    store_events(workspace.graph, [("feedback", Feedback(user, job, kind))])


def record_file(workspace: Workspace, path: Path) -> int:
    return store_events(workspace.graph, read_events(path))


def applied_for(workspace: Workspace, user: str) -> set[str]:
    return {event.job for event in read_person(workspace.graph, user).feedback if event.kind == "applied"}
