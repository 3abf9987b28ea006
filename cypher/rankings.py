"""The copy of vectors and rankings that Cypher users see on nodes."""

from collections.abc import Sequence

from neo4j import ManagedTransaction

from cypher.graph import Graph, Row

_RELIST = """
WITH DISTINCT u
CALL (u) {
  MATCH (u)-[r:recommended]->(j:Job)
  WITH r, j ORDER BY r.rank
  RETURN collect(r) AS kept, collect(j.id) AS jobs
}
SET u.recommended_jobs = jobs, u.q_values = [r IN kept | r.q_value], u.ranked_for = null
FOREACH (i IN range(0, size(kept) - 1) | FOREACH (r IN [kept[i]] | SET r.rank = i + 1))
"""
_UNAVAILABLE = "(NOT j.open OR coalesce(j.closes < date(), false))"


def withdraw(tx: ManagedTransaction, jobs: Sequence[str]) -> None:
    """Take those of `jobs` that are closed or expired out of every stored ranking."""
    if jobs:
        query = f"MATCH (j:Job) WHERE j.id IN $jobs AND {_UNAVAILABLE} MATCH (u:User)-[old:recommended]->(j) DELETE old"
        tx.run(query + _RELIST, jobs=jobs).consume()


def withdraw_dismissed(tx: ManagedTransaction, users: Sequence[str]) -> None:
    query = (
        "MATCH (u:User)-[:feedback {kind: 'dismissed'}]->(j:Job) WHERE u.id IN $users "
        "MATCH (u)-[old:recommended]->(j) DELETE old"
    )
    tx.run(query + _RELIST, users=users).consume()


def write_rankings(graph: Graph, rows: Sequence[Row], model_version: str, token: str, revision: int) -> None:
    """Replace each person's ranking whole. Rows have `id`, `jobs` and `q_values`, as scored at `revision`."""

    def write(tx: ManagedTransaction, now: int) -> None:
        tx.run(
            """
            UNWIND $rows AS row MATCH (u:User {id: row.id})
            SET u.recommended_jobs = row.jobs, u.q_values = row.q_values, u.model_version = $version,
                u.ranked_at = datetime(), u.ranked_for = $token
            WITH u, row
            CALL (u) { MATCH (u)-[old:recommended]->() DELETE old }
            UNWIND range(0, size(row.jobs) - 1) AS i MATCH (j:Job {id: row.jobs[i]})
            CREATE (u)-[:recommended {rank: i + 1, q_value: row.q_values[i]}]->(j)
            """,
            rows=[{name: row[name] for name in ("id", "jobs", "q_values")} for row in rows],
            version=model_version,
            token=token,
        ).consume()
        if now != revision:  # a job may have been closed or dismissed since these were scored
            withdraw(tx, list({job for row in rows for job in row["jobs"]}))
            withdraw_dismissed(tx, [row["id"] for row in rows])

    graph.exclusively(write)


def unranked_users(graph: Graph, token: str) -> list[str]:
    """Those whom a write-back under `token` has not reached yet."""
    query = "MATCH (u:User) WHERE u.ranked_for IS NULL OR u.ranked_for <> $token RETURN u.id"
    return sorted(row[0] for row in graph.stream(query, token=token))


def unembedded(graph: Graph, label: str, model_version: str) -> dict[str, int]:
    """Nodes whose vector is missing, or older than the model or their last change, each with its revision."""
    query = (
        f"MATCH (n:{label}) WITH n, coalesce(n.revision, 0) AS revision "
        "WHERE coalesce(n.embedded_for, '') <> $version + toString(revision) RETURN n.id, revision"
    )
    return dict(sorted((row[0], row[1]) for row in graph.stream(query, version=model_version)))


def write_embeddings(
    graph: Graph, label: str, rows: Sequence[tuple[str, list[float] | None, int]], version: str
) -> None:
    """Rows are id, vector, and the revision that it stands for. A node that has changed since stays out of date."""
    query = f"""
        UNWIND $rows AS row MATCH (n:{label} {{id: row[0]}})
        SET n.embedded_for = $version + toString(row[2])
        FOREACH (_ IN CASE WHEN row[1] IS NULL THEN [1] END | REMOVE n.embedding)
        WITH n, row WHERE row[1] IS NOT NULL
        CALL db.create.setNodeVectorProperty(n, 'embedding', row[1])
    """
    graph.exclusively(lambda tx, _: tx.run(query, rows=rows, version=version).consume())


def exposure(graph: Graph, k: int) -> list[Row]:
    """For each open job, how many people's stored top `k` it is in."""
    return graph.read(
        f"MATCH (j:Job) WHERE NOT {_UNAVAILABLE} RETURN j.id AS job, j.title AS title, "
        "COUNT { (j)<-[r:recommended]-() WHERE r.rank <= $k } AS people ORDER BY people DESC, job",
        k=k,
    )
