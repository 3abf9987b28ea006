"""Erasing a person, and keeping later loads from bringing them back."""

from collections.abc import Iterable

from neo4j import ManagedTransaction

from cypher.core.hashing import sha256
from cypher.store.audit import forget_name
from cypher.store.facts import unlink_facts
from cypher.store.graph import Graph, Run
from cypher.store.taxonomy import drop_unused


def erased_among(run: Run, users: Iterable[str]) -> set[str]:
    by_digest = {sha256(user): user for user in users}
    rows = run("MATCH (e:Erasure) WHERE e.digest IN $digests RETURN e.digest", digests=list(by_digest))
    return {by_digest[row[0]] for row in rows}


def erase(graph: Graph, user: str) -> None:
    """Delete the person, their log and what only they named. A hash of the id keeps later loads out."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        unlink_facts(tx, [user])
        tx.run("MATCH (u:User {id: $user}) DETACH DELETE u", user=user).consume()
        tx.run("MATCH (r:ServedRanking {user: $user}) DELETE r", user=user).consume()
        forget_name(tx, user)
        drop_unused(tx, revision)
        tx.run("MERGE (:Erasure {digest: $digest})", digest=sha256(user)).consume()
        tx.run("MATCH (g:CareerKG) SET g.erasures = g.erasures + 1").consume()

    graph.change(write)


def readmit(graph: Graph, user: str) -> bool:
    """Let an erased id be loaded again. False if it was never erased."""
    return bool(graph.write("MATCH (e:Erasure {digest: $digest}) DELETE e RETURN 1", digest=sha256(user)))
