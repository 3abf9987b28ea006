"""What is kept about a person besides their record: corrections, feedback, served rankings, and erasure."""

from collections.abc import Sequence

from neo4j import ManagedTransaction

from cypher.graph import LINKS, Graph, Row, Side, plain
from cypher.rankings import withdraw_dismissed
from cypher.records import erasure_digest
from cypher.taxonomy import Concept, add_invented


def correct(graph: Graph, user: str, add: Sequence[Concept], remove: Sequence[Concept], new: Sequence[Concept]) -> None:
    """Add or remove skills and occupations by hand. Later loads respect this. `new` are concepts that the graph
    lacks.
    """

    def write(tx: ManagedTransaction, revision: int) -> None:
        if new:
            add_invented(tx, new, revision)
        for concepts, adding in ((add, True), (remove, False)):
            for concept in concepts:
                relation = LINKS["User"][concept.kind]
                made, old = (relation, "rejected") if adding else ("rejected", relation)
                tx.run(
                    f"MATCH (u:User {{id: $user}}), (c:{concept.kind} {{id: $id}}) "
                    f"MERGE (u)-[r:{made}]->(c) SET r.by_hand = true, u.revision = $revision "
                    f"WITH u, c MATCH (u)-[old:{old}]->(c) DELETE old",
                    user=user,
                    id=concept.id,
                    revision=revision,
                ).consume()

    graph.change(write)


def write_feedback(graph: Graph, rows: Sequence[Row]) -> None:
    """Rows have `user`, `job` and `kind`. The same event twice is stored once."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "UNWIND $rows AS row MATCH (u:User {id: row.user}), (j:Job {id: row.job}) "
            "MERGE (u)-[f:feedback {kind: row.kind}]->(j) ON CREATE SET f.at = datetime() "
            "SET u.revision = $revision",
            rows=rows,
            revision=revision,
        ).consume()
        withdraw_dismissed(tx, [row["user"] for row in rows if row["kind"] == "dismissed"])

    graph.change(write)


def dismissers(graph: Graph, job: str) -> list[str]:
    query = "MATCH (u:User)-[:feedback {kind: 'dismissed'}]->(:Job {id: $job}) RETURN u.id"
    return [row[0] for row in graph.stream(query, job=job)]


def absent(graph: Graph, side: Side, ids: Sequence[str]) -> set[str]:
    query = f"UNWIND $ids AS id WITH id WHERE NOT EXISTS {{ (:{side} {{id: id}}) }} RETURN id"
    return {row[0] for row in graph.stream(query, ids=ids)}


def erased(graph: Graph, users: Sequence[str]) -> set[str]:
    by_digest = {erasure_digest(user): user for user in users}
    query = "MATCH (e:Erasure) WHERE e.digest IN $digests RETURN e.digest"
    return {by_digest[row[0]] for row in graph.stream(query, digests=list(by_digest))}


def log_ranking(graph: Graph, entry: Row) -> None:
    """`entry` has `user`, `jobs`, `q_values`, `model_version` and `request`. An erased person is not logged."""
    graph.write(
        "MATCH (u:User {id: $entry.user}) SET u.lock = true REMOVE u.lock "  # queues behind an erasure in flight
        "CREATE (r:ServedRanking) SET r = $entry, r.at = datetime()",
        entry=entry,
    )


def expire_log(graph: Graph, days: int) -> None:
    query = "MATCH (r:ServedRanking) WHERE r.at < datetime() - duration({days: $days}) WITH r LIMIT 10000 "
    while graph.write(query + "DELETE r RETURN count(*) AS deleted", days=days)[0]["deleted"]:
        pass


def read_log(graph: Graph, user: str) -> list[Row]:
    return graph.read(
        "MATCH (r:ServedRanking {user: $user}) WITH r ORDER BY r.at DESC RETURN toString(r.at) AS at, "
        "r.model_version AS model_version, r.request AS request, r.jobs AS jobs, r.q_values AS q_values",
        user=user,
    )


def export(graph: Graph, user: str) -> Row:
    """Every property of the person and of each of their relationships, and their log."""
    held = graph.read(
        "MATCH (u:User {id: $user}) RETURN properties(u) AS properties, COLLECT { MATCH (u)-[r]-(n) "
        "RETURN {type: type(r), id: n.id, label: coalesce(n.label, n.title), properties: properties(r)} "
        "ORDER BY type(r), n.id } AS links",
        user=user,
    )[0]
    return {"user": user, **plain(held), "served_rankings": read_log(graph, user)}


def erase(graph: Graph, user: str) -> None:
    """Delete the person, their log and concepts that only they named. A hash of the id keeps later loads out."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "MATCH (u:User {id: $user})-->(c:Skill|Occupation {origin: 'record'}) "
            "WHERE NOT EXISTS { (c)--(other) WHERE other <> u } DETACH DELETE c "
            "WITH DISTINCT 1 AS one MATCH (g:CareerKG) SET g.invented = $revision",
            user=user,
            revision=revision,
        ).consume()
        tx.run("MATCH (u:User {id: $user}) DETACH DELETE u", user=user).consume()
        tx.run("MATCH (r:ServedRanking {user: $user}) DELETE r", user=user).consume()
        tx.run(
            "MERGE (:Erasure {digest: $digest}) WITH 1 AS one MATCH (g:CareerKG) SET g.erasures = g.erasures + 1",
            digest=erasure_digest(user),
        ).consume()

    graph.change(write)


def readmit(graph: Graph, user: str) -> bool:
    """Let an erased id be loaded again. False if it was never erased."""
    query = "MATCH (e:Erasure {digest: $digest}) DELETE e RETURN count(*) AS found"
    return bool(graph.write(query, digest=erasure_digest(user))[0]["found"])
