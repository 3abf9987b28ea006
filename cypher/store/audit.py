"""The trail of who saw or changed whom."""

from collections.abc import Sequence

from neo4j import ManagedTransaction

from cypher.core.accounts import AuditEntry
from cypher.core.hashing import sha256
from cypher.store.graph import Graph


def record(graph: Graph, actor: str, deed: str, users: Sequence[str], subject: str | None) -> None:
    """One entry for each person, or one with none. An erased person gets only a digest, and an unknown id none."""
    graph.write(
        "UNWIND $people AS person OPTIONAL MATCH (u:User {id: person[0]}) "
        "SET u.lock = true REMOVE u.lock "  # queues behind an erasure in flight
        "WITH u, person WHERE u IS NOT NULL OR person[0] IS NULL OR EXISTS { (:Erasure {digest: person[1]}) } "
        "CREATE (:CareerKGAudit {at: datetime(), actor: $actor, deed: $deed, subject: $subject, "
        "user: u.id, digest: person[1]})",
        people=[[user, sha256(user)] for user in sorted(users)] or [[None, None]],
        actor=actor,
        deed=deed,
        subject=subject,
    )


def forget_name(tx: ManagedTransaction, user: str) -> None:
    tx.run("MATCH (e:CareerKGAudit {digest: $digest}) REMOVE e.user", digest=sha256(user)).consume()


def read_trail(
    graph: Graph, user: str = "", actor: str = "", skip: int = 0, limit: int | None = None
) -> list[AuditEntry]:
    """Newest first. An erased person's entries are still found by their id."""
    rows = graph.read(
        f"MATCH (e:CareerKGAudit {'{digest: $digest}' if user else ''}) "
        "WHERE e.at IS NOT NULL AND ($actor = '' OR split(e.actor, ' ')[0] = $actor) "
        f"WITH e ORDER BY e.at DESC, e.digest SKIP $skip {'' if limit is None else 'LIMIT $limit'} "
        "RETURN toString(e.at), e.actor, e.deed, e.user, e.subject, e.digest IS NOT NULL AND e.user IS NULL",
        digest=sha256(user),
        actor=actor,
        skip=skip,
        limit=limit,
    )
    return [AuditEntry(*row) for row in rows]
