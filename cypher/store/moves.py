"""Moves from one occupation to another in people's work histories."""

from typing import Literal

from cypher.store.graph import Graph

FEWEST_MOVERS = 5  # people; fewer could be recognised

_MOVES = """
MATCH (:Occupation {{id: $id}})<-[:has_occupation]-(u:User)-[own:held_role {{occupation: $id}}]->()
MATCH (u)-[other:held_role]->() WHERE other.position = own.position + {step} AND other.occupation <> $id
WITH other.occupation AS occupation, count(DISTINCT u) AS people WHERE people >= $fewest
RETURN occupation, people
"""


def count_moves(graph: Graph, way: Literal["from", "to"], occupation: str) -> dict[str, int]:
    """How many people went straight from this occupation to each other, or came to it from each."""
    query = _MOVES.format(step=-1 if way == "from" else 1)  # the newest role is the first
    return dict(graph.read(query, id=occupation, fewest=FEWEST_MOVERS))
