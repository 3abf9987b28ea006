"""The log of the rankings that the service has given."""

from typing import Literal, TypedDict

from cypher.store.graph import Graph


class Served(TypedDict):
    """`request` is the filters and the tried skills, as JSON."""

    model_version: str
    request: str
    jobs: list[str]
    q_values: list[float]


class LogEntry(Served):
    at: str


def log_ranking(graph: Graph, user: str, served: Served) -> None:
    """An erased person is not logged."""
    graph.write(
        "MATCH (u:User {id: $user}) SET u.lock = true REMOVE u.lock "  # queues behind an erasure in flight
        "CREATE (r:ServedRanking) SET r = $served, r.user = $user, r.at = datetime()",
        user=user,
        served=served,
    )


def expire(graph: Graph, label: Literal["ServedRanking", "CareerKGAudit"], days: int) -> None:
    query = (
        f"MATCH (r:{label}) WHERE r.at < datetime() - duration({{days: $days}}) WITH r LIMIT 10000 "
        "DELETE r RETURN count(*)"
    )
    while graph.write(query, days=days)[0][0]:
        pass


def read_log(graph: Graph, user: str) -> list[LogEntry]:
    """Newest first."""
    rows = graph.read(
        "MATCH (r:ServedRanking {user: $user}) WITH r ORDER BY r.at DESC "
        "RETURN toString(r.at), r.model_version, r.request, r.jobs, r.q_values",
        user=user,
    )
    return [
        LogEntry(at=at, model_version=version, request=request, jobs=jobs, q_values=q_values)
        for at, version, request, jobs, q_values in rows
    ]
