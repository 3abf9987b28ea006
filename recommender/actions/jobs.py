"""Closing a job by hand, and opening it again."""

from cypher.store import jobs
from cypher.store.records import require
from recommender.workspace import Workspace


def set_open(workspace: Workspace, job: str, is_open: bool) -> None:
    require(workspace.graph, "Job", job)
    jobs.set_open(workspace.graph, job, is_open)
