"""Where the graph's people and jobs are."""

from collections.abc import Sequence

from more_itertools import chunked

from cypher.core.entities import Place, Side
from cypher.store.graph import Graph
from cypher.store.properties import area_properties

_BATCH = 1000


def count_places(graph: Graph) -> list[tuple[Place, int]]:
    """The number of jobs in each place."""
    query = "MATCH (j:Job) WHERE j.country IS NOT NULL RETURN [j.country, j.region, j.city, j.county], count(*)"
    return [(Place(*names), count) for names, count in graph.read(query)]


def format_1_places(graph: Graph, side: Side) -> list[tuple[Place, list[str]]]:
    """Each place that format 1 stored and that has no point yet, with the ids of those who are there."""
    rows = graph.read(
        f"MATCH (n:{side} {{reader: 1}}) WHERE n.country IS NOT NULL AND n.point IS NULL AND n.former_region IS NULL "
        "RETURN [n.country, n.region, n.city], collect(n.id)"
    )
    return [(Place(*names), ids) for names, ids in rows]


def complete_format_1_places(graph: Graph, side: Side, moves: Sequence[tuple[str, Place]]) -> None:
    """A record's digest includes the region that it had, so that is kept until the record is read again."""
    query = (
        f"UNWIND $rows AS row MATCH (n:{side} {{id: row[0], reader: 1}}) WHERE n.former_region IS NULL "
        "SET n.former_region = coalesce(n.region, '') SET n += row[1]"
    )
    for batch in chunked(moves, _BATCH):
        graph.write_exclusively(query, rows=[(id_, area_properties(place)) for id_, place in batch])
