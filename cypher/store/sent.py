"""The jobs that digests have sent to people. Unlike the log, this does not expire."""

from collections.abc import Sequence

from cypher.store.graph import Graph
from cypher.store.rankings import Ranked


def sent_to(graph: Graph, users: Sequence[str]) -> dict[str, list[str]]:
    query = "MATCH (u:User)-[:sent]->(j:Job) WHERE u.id IN $users RETURN u.id, collect(j.id)"
    return dict(graph.read(query, users=users))


def seats(graph: Graph, days: int) -> list[tuple[str, int, int]]:
    """Each job, its positions, and how many people it has been sent to in the last days."""
    query = "WITH datetime() - duration({days: $days}) AS since MATCH ()-[s:sent]->(j:Job) WHERE s.at > since "
    lately: dict[str, int] = dict(graph.read(query + "RETURN j.id, count(s)", days=days))
    rows = graph.column("MATCH (j:Job) RETURN collect([j.id, coalesce(toIntegerOrNull(j.positions), 1)])")[0]
    return [(job, positions, lately.get(job, 0)) for job, positions in rows]


def log_sent(graph: Graph, rankings: Sequence[Ranked], model_version: str, request: str) -> None:
    """Under the write lock, so that an erasure cannot miss an entry."""
    graph.write_exclusively(
        "UNWIND $rows AS row MATCH (u:User {id: row.user}) "
        "CREATE (r:ServedRanking) SET r = row, r.model_version = $version, r.request = $request, r.at = datetime() "
        "WITH u, row UNWIND row.jobs AS job MATCH (j:Job {id: job}) MERGE (u)-[s:sent]->(j) SET s.at = datetime()",
        rows=[{"user": ranked.user, "jobs": ranked.jobs, "q_values": ranked.q_values} for ranked in rankings],
        version=model_version,
        request=request,
    )
