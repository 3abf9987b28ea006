"""The steps of a migration that need more than the graph, and so cannot stand in `cypher/migrations`."""

from more_itertools import chunked

from cypher.core.entities import Place
from cypher.core.progress import log
from cypher.store import people, places
from cypher.store.graph import Graph
from ingest.languages import english_cvs
from ingest.linking.encoder import choose_encoder
from ingest.parsing.cv.private import Privacy, is_private_title
from ingest.values.places import gazetteer
from ingest.values.places.areas import Kind, name_key

_PEOPLE = 500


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


def remove_private_phrases(graph: Graph) -> None:
    """Format 1 kept phrases of CVs that were about the person's own life, and linked skills to them."""
    removed, privacy = 0, None
    for users in chunked(people.format_1_with_phrases(graph), _PEOPLE):
        encoder = choose_encoder(graph.state().encoder)
        privacy = privacy or Privacy.fit(encoder.cached)
        skills, titles = people.phrases_of(graph, users)
        private = {title for title in titles if is_private_title(title)}
        if skills:
            private |= privacy.among(skills, encoder.encode(skills), set(skills)) | set(filter(_is_an_address, skills))
        removed += people.remove_phrases(graph, users, sorted(private))
    if privacy:
        log.warning(
            "Private phrases removed from people's skills and occupations: %s. Run `careerkg refresh`. Loading the CVs "
            "again also removes names that were taken for a trade.",
            f"{removed:,}",
        )


def _is_an_address(phrase: str) -> bool:
    """Format 1 had taken out its numbers."""
    return bool(english_cvs.STREET.match(f"1 {phrase}") or english_cvs.POSTCODE.search(phrase))


STEPS = (complete_places, remove_private_phrases)
