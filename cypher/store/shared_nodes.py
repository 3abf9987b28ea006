"""Nodes that records share, such as an employer or a job's title, and that last while one links to them.

Users may have nodes of their own with the same labels, so ours are those with a `careerkg_id`.
"""

from collections.abc import Sequence
from typing import Any

from neo4j import ManagedTransaction

from cypher.core.entities import Side

# By id, each node's properties, and the ids of its records with the properties of their links.
SharedNodes = dict[str, tuple[dict[str, str], list[Any]]]


def link_shared(tx: ManagedTransaction, side: Side, relation: str, label: str, nodes: SharedNodes) -> None:
    if nodes:
        tx.run(
            f"UNWIND $rows AS row MERGE (c:{label} {{careerkg_id: row[0]}}) ON CREATE SET c += row[1] "
            f"WITH c, row UNWIND row[2] AS link MATCH (n:{side} {{id: link[0]}}) "
            f"CREATE (n)-[r:{relation}]->(c) SET r = link[1]",
            rows=[(id_, *node) for id_, node in nodes.items()],
        ).consume()


def unlink_shared(
    tx: ManagedTransaction, side: Side, relations: Sequence[str], ids: Sequence[str], kind: str | None = None
) -> None:
    """Remove these records' links, or only those to nodes of one kind, and then the nodes that have none left."""
    tx.run(
        f"MATCH (n:{side})-[r:{'|'.join(relations)}]->(c) WHERE n.id IN $ids AND c.careerkg_id IS NOT NULL "
        "AND ($kind IS NULL OR c.kind = $kind) DELETE r WITH DISTINCT c WHERE NOT EXISTS { (c)--() } DELETE c",
        ids=ids,
        kind=kind,
    ).consume()
