"""Corrections to a person, and everything that is held on them."""

from collections.abc import Sequence

from neo4j import ManagedTransaction

from cypher.core.concepts import Concept
from cypher.store.graph import Graph, Row, plain
from cypher.store.schema import LINKS
from cypher.store.served import read_log
from cypher.store.taxonomy import add_missing


def correct(graph: Graph, user: str, add: Sequence[Concept], remove: Sequence[Concept]) -> None:
    """Add or remove skills and occupations by hand. Later loads respect this."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        def relink(concept: Concept, old: str, new: str) -> None:
            tx.run(
                f"MATCH (u:User {{id: $user}}), (c:{concept.kind} {{id: $id}}) "
                f"MERGE (u)-[r:{new}]->(c) SET r.by_hand = true, u.revision = $revision "
                f"WITH u, c MATCH (u)-[old:{old}]->(c) DELETE old",
                user=user,
                id=concept.id,
                revision=revision,
            ).consume()

        add_missing(tx, [concept for concept in add if not concept.in_taxonomy], revision)
        for concept in add:
            relink(concept, old="rejected", new=LINKS["User"][concept.kind])
        for concept in remove:
            relink(concept, old=LINKS["User"][concept.kind], new="rejected")

    graph.change(write)


def export(graph: Graph, user: str) -> Row:
    """Every property of the person and of each of their relationships, and their log."""
    properties, links = graph.read(
        "MATCH (u:User {id: $user}) RETURN properties(u), COLLECT { MATCH (u)-[r]-(n) "
        "RETURN {type: type(r), id: n.id, label: coalesce(n.label, n.title), properties: properties(r)} "
        "ORDER BY type(r), n.id }",
        user=user,
    )[0]
    return {
        "user": user,
        "properties": plain(properties),
        "links": plain(links),
        "served_rankings": read_log(graph, user),
    }
