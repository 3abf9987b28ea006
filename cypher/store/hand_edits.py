"""Putting the graph in order after a user's own Cypher has changed it."""

from neo4j import ManagedTransaction

from cypher.store.graph import Graph
from cypher.store.rankings import withdraw
from cypher.store.taxonomy import drop_unused


def note_hand_edit(graph: Graph) -> None:
    """Such a change carries no revision, so every copy counts as stale: local files, and rankings and vectors."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run("MATCH (g:CareerKG) SET g.uuid = randomUUID(), g.edited = $revision", revision=revision).consume()
        withdraw(tx)
        drop_unused(tx, revision)

    if graph.state().uuid:
        graph.change(write)
