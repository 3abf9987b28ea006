"""The copy of vectors and rankings that Cypher users see on nodes."""

from collections.abc import Sequence
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.core.entities import APPLICATIONS
from cypher.store.graph import Graph

UNAVAILABLE = "(NOT j.open OR coalesce(j.closes < date(), false))"
LAST_WORD = "NOT EXISTS { (u)-[later:feedback]->(j) WHERE later.at > f.at }"  # of the event f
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


class Verdict(NamedTuple):
    """How a listed job suits a person. It `is_wanted` if it meets a goal, and `is_new` if their past is not like it."""

    strength: str
    is_wanted: bool
    is_new: bool


class Ranked(NamedTuple):
    """One person's jobs, best first."""

    user: str
    jobs: list[str]
    q_values: list[float]
    verdicts: list[Verdict]


class Embedded(NamedTuple):
    """A node's vector, and the revision that it stands for."""

    id: str
    vector: list[float] | None
    revision: int


def withdraw(tx: ManagedTransaction, jobs: Sequence[str] | None = None) -> None:
    """Take the jobs that are closed or expired, among `jobs` or among all, out of every stored ranking."""
    among = "" if jobs is None else "j.id IN $jobs AND"
    query = f"MATCH (j:Job) WHERE {among} {UNAVAILABLE} MATCH (u:User)-[old:recommended]->(j) DELETE old"
    tx.run(query + _RELIST, jobs=jobs).consume()


def withdraw_settled(tx: ManagedTransaction, users: Sequence[str]) -> None:
    """Take the jobs that they applied for, or dismissed, out of these people's stored rankings."""
    query = (
        "MATCH (u:User)-[f:feedback]->(j:Job) WHERE u.id IN $users "
        f"AND (f.kind IN $applications OR (f.kind = 'dismissed' AND {LAST_WORD})) "
        "MATCH (u)-[old:recommended]->(j) DELETE old"
    )
    tx.run(query + _RELIST, users=users, applications=APPLICATIONS).consume()


def write_rankings(graph: Graph, rankings: Sequence[Ranked], *, version: str, token: str, revision: int) -> None:
    """Replace each person's ranking whole, as the model `version` scored it at `revision`, unless a newer is live."""

    def write(tx: ManagedTransaction, now: int) -> None:
        tx.run(
            """
            MATCH (:CareerKG {model_version: $version})
            UNWIND $rows AS row MATCH (u:User {id: row.id})
            SET u.recommended_jobs = row.jobs, u.q_values = row.q_values, u.model_version = $version,
                u.ranked_at = datetime(), u.ranked_for = $token
            WITH u, row
            CALL (u) { MATCH (u)-[old:recommended]->() DELETE old }
            UNWIND range(0, size(row.jobs) - 1) AS i MATCH (j:Job {id: row.jobs[i]})
            CREATE (u)-[:recommended {rank: i + 1, q_value: row.q_values[i]}]->(j)
            """,
            rows=[{"id": ranked.user, "jobs": ranked.jobs, "q_values": ranked.q_values} for ranked in rankings],
            version=version,
            token=token,
        ).consume()
        if now != revision:  # a job may have been closed, applied for or dismissed since these were scored
            withdraw(tx, list({job for ranked in rankings for job in ranked.jobs}))
            withdraw_settled(tx, [ranked.user for ranked in rankings])

    graph.exclusively(write)


def unranked_users(graph: Graph, token: str) -> list[str]:
    """Those whom a write-back under `token` has not reached yet."""
    query = "MATCH (u:User) WHERE u.ranked_for IS NULL OR u.ranked_for <> $token RETURN collect(u.id)"
    return sorted(graph.column(query, token=token)[0])


def someone_ranked(graph: Graph) -> str | None:
    return next(iter(graph.column("MATCH (u:User) WHERE size(u.recommended_jobs) > 0 RETURN u.id LIMIT 1")), None)


def unembedded(graph: Graph, label: str, version: str, since: int, after: int | None) -> dict[str, int]:
    """Nodes whose vector is missing or older than the model, their last change or the revision `since`.

    Each comes with the revision that its new vector will stand for. With `after`, it looks only at people and jobs
    that changed after that revision, and at the concepts that records brought.
    """
    among = "n.revision > $after" if label in ("User", "Job") else "n.origin IN ['record', 'tool']"
    query = f"""
        MATCH (n:{label}) {"" if after is None else f"WHERE {among}"}
        WITH n, CASE WHEN n.revision > $since THEN n.revision ELSE $since END AS revision
        WHERE NOT coalesce(n.embedded_for, '') STARTS WITH $version
          OR toInteger(substring(n.embedded_for, size($version))) < revision
        RETURN n.id, revision
    """
    rows = graph.read(query, version=version, since=since, after=after)
    return dict(sorted((id_, revision) for id_, revision in rows))


def note_embedded(graph: Graph, version: str, taxonomy: str, revision: int) -> None:
    """All vectors have been written for this model and this taxonomy, up to that revision."""
    query = "MATCH (g:CareerKG) SET g.embedded_for = $token, g.embedded_up_to = $revision"
    graph.write_exclusively(query, token=version + taxonomy, revision=revision)


def embedded_up_to(graph: Graph, version: str) -> int | None:
    """None if the model or the taxonomy has changed since."""
    query = "MATCH (g:CareerKG) WHERE g.embedded_for = $version + coalesce(g.taxonomy, '') RETURN g.embedded_up_to"
    return next(iter(graph.column(query, version=version)), None)


def write_embeddings(graph: Graph, label: str, version: str, vectors: Sequence[Embedded]) -> None:
    """A node that has changed since its vector was worked out stays out of date."""
    query = f"""
        UNWIND $rows AS row MATCH (n:{label} {{id: row[0]}})
        SET n.embedded_for = $version + toString(row[2])
        FOREACH (_ IN CASE WHEN row[1] IS NULL THEN [1] END | REMOVE n.embedding)
        WITH n, row WHERE row[1] IS NOT NULL
        CALL db.create.setNodeVectorProperty(n, 'embedding', row[1])
    """
    rows = [list(embedded) for embedded in vectors]
    graph.write_exclusively(query, rows=rows, version=version)
