"""The steps of a migration that need more than the graph, and so cannot stand in `cypher/migrations`."""

from cypher.core.entities import Place
from cypher.store import places
from cypher.store.graph import Graph
from ingest.values.places import gazetteer
from ingest.values.places.areas import Kind, name_key


def complete_places(graph: Graph) -> None:
    """Format 1 had no points, and where it knew no ISO code for a region it stored one such as "DE-Bavaria"."""
    for side in ("User", "Job"):
        moves = []
        for old, ids in places.format_1_places(graph, side):
            if (new := _completed(old)) != old:
                moves += [(id_, new) for id_ in ids]
        places.complete_format_1_places(graph, side, moves)


def _completed(old: Place) -> Place:
    name = (old.region or "")[3:]
    regions = gazetteer.coded(name.lower()) + gazetteer.named(name_key(name))
    region = next((a.place.region for a in regions if a.kind == Kind.REGION and a.place.country == old.country), None)
    towns = [area.place for area in gazetteer.named(name_key(old.city or "")) if area.kind == Kind.TOWN]
    towns = [town for town in towns if (town.country, town.city) == (old.country, old.city)]
    in_region = [town for town in towns if town.region == region]
    return next(iter(in_region or towns), old._replace(region=region or old.region))


STEPS = (complete_places,)
