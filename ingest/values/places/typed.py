"""A place that a user typed."""

from collections.abc import Sequence

from cypher.core.entities import Place
from cypher.core.errors import InputError
from ingest.values.places import gazetteer
from ingest.values.places.areas import Area, name_key
from ingest.values.places.mentions import read_mentions
from ingest.values.places.settling import Census, Context, in_doubt, narrow

LONGEST = 300  # characters


def typed_areas(text: str, censuses: Sequence[Census] = (), *, roughly: bool = False) -> list[Area]:
    """Each place in the text, or an error. `roughly` lets a town that is not known stand for its region or country."""
    reading = read_mentions(text[:LONGEST])
    found = [narrow(mention, Context(censuses=censuses)) for mention in reading.mentions]
    if not found or (reading.unknown and not roughly):
        name = reading.unknown[0] if reading.unknown else text[:LONGEST]
        meant = gazetteer.spelt_like(name_key(name), found[0][0].place.country if found else None)
        hint = f"Did you mean {meant.label}?" if meant else "Try the nearest town, a region or a country."
        raise InputError(f"{name!r} is not a known place. {hint}")
    for areas in found:
        if len(areas) > 1:
            raise InputError(f"Add the region or country to {text[:LONGEST]!r}: it {in_doubt(areas)}.")
    return [areas[0] for areas in found]


def typed_place(text: str, censuses: Sequence[Census] = (), *, roughly: bool = False) -> Place:
    first, *others = typed_areas(text, censuses, roughly=roughly)
    if others:
        raise InputError(f"{text[:LONGEST]!r} names several places. Give one.")
    return first.place
