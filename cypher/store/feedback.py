"""What people did with jobs."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.store.graph import Graph
from cypher.store.rankings import LAST_WORD, withdraw_settled


class Feedback(NamedTuple):
    user: str
    job: str
    kind: str
    at: datetime | None = None


def write_feedback(graph: Graph, events: Sequence[Feedback]) -> None:
    """One of each kind is kept for a person and a job, at its latest time. Those with none happen now, in order."""
    start = datetime.now(UTC) - timedelta(microseconds=len(events))
    timed = [event._replace(at=event.at or start + timedelta(microseconds=n)) for n, event in enumerate(events)]

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "UNWIND $rows AS row MATCH (u:User {id: row.user}), (j:Job {id: row.job}) "
            "MERGE (u)-[f:feedback {kind: row.kind}]->(j) "
            "SET f.at = CASE WHEN f.at > row.at THEN f.at ELSE row.at END, u.revision = $revision",
            rows=[event._asdict() for event in timed],
            revision=revision,
        ).consume()
        withdraw_settled(tx, list({event.user for event in events if event.kind != "viewed"}))

    graph.change(write)


def remove_feedback(graph: Graph, user: str, job: str, kind: str | None) -> int:
    """Of one kind, or of all. Returns how many events went."""

    def write(tx: ManagedTransaction, revision: int) -> int:
        removed: int = tx.run(
            "MATCH (u:User {id: $user})-[f:feedback]->(:Job {id: $job}) WHERE f.kind = coalesce($kind, f.kind) "
            "DELETE f SET u.revision = $revision RETURN count(*)",
            user=user,
            job=job,
            kind=kind,
            revision=revision,
        ).single(strict=True)[0]
        withdraw_settled(tx, [user])
        return removed

    return graph.change(write)


def dismissers(graph: Graph, jobs: Sequence[str]) -> list[str]:
    """Those whose last word on one of these jobs is a dismissal."""
    query = f"MATCH (u:User)-[f:feedback {{kind: 'dismissed'}}]->(j:Job) WHERE j.id IN $jobs AND {LAST_WORD} "
    return graph.column(query + "RETURN DISTINCT u.id", jobs=jobs)


def people_with_feedback(graph: Graph, among: Sequence[str] | None = None) -> set[str]:
    where = "" if among is None else "u.id IN $among AND"
    return set(graph.column(f"MATCH (u:User) WHERE {where} EXISTS {{ (u)-[:feedback]->() }} RETURN u.id", among=among))


def interest(graph: Graph) -> Counter[str]:
    """For each job, its number of events other than dismissals."""
    rows = graph.read("MATCH (:User)-[f:feedback]->(j:Job) WHERE f.kind <> 'dismissed' RETURN j.id, count(f)")
    return Counter(dict(rows))
