"""Closing jobs, and opening them again."""

from collections.abc import Sequence
from datetime import date

from neo4j import ManagedTransaction

from cypher.store.graph import Graph
from cypher.store.rankings import withdraw


def set_open(graph: Graph, job: str, is_open: bool) -> None:
    """Close a job by hand, which later loads respect, or open it again."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "MATCH (j:Job {id: $job}) SET j.open = $open, j.revision = $revision, "
            "j.closed_by_hand = CASE WHEN NOT $open THEN true END REMOVE j.delisted",
            job=job,
            open=is_open,
            revision=revision,
        ).consume()
        withdraw(tx, [job])

    graph.change(write)


def open_jobs_of(graph: Graph, source: str, today: date) -> dict[str, bool]:
    """For each, whether it is still within its closing date."""
    query = "MATCH (j:Job {source: $source, open: true}) RETURN j.id, coalesce(j.closes >= $today, true)"
    return dict(graph.read(query, source=source, today=today))


def delist(graph: Graph, jobs: Sequence[str]) -> None:
    """Close jobs that their feed has dropped. They open again if it lists them again."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        query = "MATCH (j:Job) WHERE j.id IN $jobs SET j.open = false, j.delisted = true, j.revision = $revision"
        tx.run(query, jobs=jobs, revision=revision).consume()
        withdraw(tx, jobs)

    graph.change(write)


def forget_edits(graph: Graph, job: str) -> None:
    """A record that an older reader read is read again, even if it has not changed."""
    query = "MATCH (j:Job {id: $job}) WHERE j.edited IS NOT NULL SET j.reader = 0 REMOVE j.edited"
    graph.write_exclusively(query, job=job)
