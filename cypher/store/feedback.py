"""What people did with jobs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.store.graph import Graph
from cypher.store.rankings import withdraw_dismissed


class Feedback(NamedTuple):
    user: str
    job: str
    kind: str


def write_feedback(graph: Graph, events: Sequence[Feedback]) -> None:
    """The same event twice is stored once."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "UNWIND $rows AS row MATCH (u:User {id: row.user}), (j:Job {id: row.job}) "
            "MERGE (u)-[f:feedback {kind: row.kind}]->(j) ON CREATE SET f.at = datetime() "
            "SET u.revision = $revision",
            rows=[event._asdict() for event in events],
            revision=revision,
        ).consume()
        withdraw_dismissed(tx, [event.user for event in events if event.kind == "dismissed"])

    graph.change(write)


def dismissers(graph: Graph, jobs: Sequence[str]) -> list[str]:
    query = "MATCH (u:User)-[:feedback {kind: 'dismissed'}]->(j:Job) WHERE j.id IN $jobs RETURN DISTINCT u.id"
    return graph.column(query, jobs=jobs)


def people_with_feedback(graph: Graph) -> set[str]:
    return set(graph.column("MATCH (u:User) WHERE EXISTS { (u)-[:feedback]->() } RETURN u.id"))


def interest(graph: Graph) -> Counter[str]:
    """For each job, its number of events other than dismissals."""
    rows = graph.read("MATCH (:User)-[f:feedback]->(j:Job) WHERE f.kind <> 'dismissed' RETURN j.id, count(f)")
    return Counter(dict(rows))
