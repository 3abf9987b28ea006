"""Which of a name's areas is meant. Where nothing settles that, the answer says so."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from more_itertools import map_reduce

from cypher.core.entities import NOWHERE, Place, Point
from cypher.core.geography import km_between
from ingest.values.places import gazetteer
from ingest.values.places.areas import Area, Kind
from ingest.values.places.mentions import Mention, Reading

DWARFED = 50  # times as large: beside it, a small namesake counts only in the default's own region
NEVER_DWARFED = 30_000  # people
DOMINANT = 5  # times as large as the next
NEAR_KM = 100
MAJORITY = 0.75  # of the records that lie where any of the areas does
LEAST_SHARE = 0.25  # of all records
OVERRULING_SHARE, OVERRULING_COUNT = 0.9, 3  # of all records, to choose against a dominant area
DOUBTING_COUNT = 2
_QUOTED = 60  # characters

# How many records lie in the area with one of `Place.keys`. The key "" stands for anywhere.
Census = Callable[[str], int]


class Context(NamedTuple):
    """What can settle a name, with the strongest first. `in_file` counts the other rows, and `censuses` the rest."""

    point: Point | None = None
    currency: str | None = None
    default: Place = NOWHERE
    in_file: Census | None = None
    censuses: Sequence[Census] = ()


class Settled(NamedTuple):
    """`doubts` say what was not recognised or not settled. Such a name gives as much as is sure, or no place."""

    places: tuple[Place, ...]
    doubts: tuple[str, ...]
    is_ambiguous: bool


def census_of(places: Iterable[tuple[Place, int]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for place, count in places:
        if place.country:
            counts.update({key: count for key in ("", *place.keys) if key is not None})
    return counts


def contenders(mention: Mention, default: Place = NOWHERE) -> list[Area]:
    """The areas that anyone would think of, with the likeliest first."""
    areas = sorted(mention, key=lambda area: -area.prominence)
    least = min(areas[0].population / DWARFED, NEVER_DWARFED)
    return [a for a in areas if a.population >= least or (default.region and a.place.region == default.region)]


def narrow(mention: Mention, context: Context) -> list[Area]:
    """One area if the name is settled, and otherwise those that remain."""
    default = context.default
    near = [area for area in mention if km_between(area.place.point, context.point) <= NEAR_KM]
    areas = contenders(tuple(near) or mention, default)
    hints: list[Callable[[Place], bool]] = [
        lambda place: bool(context.currency) and gazetteer.currency_of(place.country) == context.currency,
        lambda place: place.country == default.country,
        lambda place: km_between(place.point, default.point) <= NEAR_KM,
        lambda place: bool(default.region) and place.region == default.region,
    ]
    for fits in hints:
        areas = [area for area in areas if fits(area.place)] or areas
    censuses = [*filter(None, [context.in_file]), *context.censuses]
    for census in censuses:
        for kind in (Kind.TOWN, Kind.COUNTRY, Kind.REGION):
            areas = _by_census(areas, census, kind) if len(areas) > 1 else areas
    is_sure = _has_dominant(areas) and not any(_speaks_against(areas, census) for census in censuses)
    return areas[:1] if is_sure else areas


def _speaks_against(areas: Sequence[Area], census: Census) -> bool:
    """Whether no record is in the first area's country, and most are in another's. Too few of them cannot overrule."""
    first, *others = (census(area.place.country or "") for area in areas)
    return not first and max(others, default=0) >= max(DOUBTING_COUNT, MAJORITY * census(""))


def _has_dominant(areas: Sequence[Area]) -> bool:
    return len(areas) == 1 or areas[0].prominence >= DOMINANT * max(areas[1].prominence, 1)


def _by_census(areas: list[Area], census: Census, kind: Kind) -> list[Area]:
    groups = map_reduce(areas, lambda area: area.place.keys[min(kind, area.kind) if kind == Kind.TOWN else kind])
    counts = {key: census(key) if key else 0 for key in groups}
    best = max(counts, key=lambda key: counts[key])
    count, share = counts[best], counts[best] / max(census(""), 1)
    if not count or count < MAJORITY * sum(counts.values()) or (kind != Kind.TOWN and share < LEAST_SHARE):
        return areas
    overrules = _has_dominant(areas) and areas[0] not in groups[best]
    if overrules and kind != Kind.TOWN and (share < OVERRULING_SHARE or count < OVERRULING_COUNT):
        return areas
    return list(groups[best])


def in_doubt(areas: Sequence[Area]) -> str:
    return "could be " + ", or ".join(area.label for area in areas[:3])


def settle(reading: Reading, context: Context) -> Settled:
    """The places of one record. Those that are certain are context for the rest, as in "Newcastle or Leeds, UK"."""
    faint = dict(reading.faint)
    certain = [found[0].place for each in reading.mentions if each not in faint and len(found := contenders(each)) == 1]
    beside = census_of((place, 1) for place in certain)
    strays = [mention for mention in faint if _is_elsewhere(mention, context, beside)]
    unknown = [*reading.unknown, *(faint[mention] for mention in strays)]
    if certain:
        context = context._replace(
            in_file=beside.__getitem__, censuses=[*filter(None, [context.in_file]), *context.censuses]
        )
    narrowed = [narrow(mention, context) for mention in reading.mentions if mention not in strays]
    doubts = [f"the place {in_doubt(areas)}" for areas in narrowed if len(areas) > 1]
    is_ambiguous = bool(doubts)
    if unknown:
        doubts.insert(0, f"the place {', '.join(unknown)[:_QUOTED]!r} is not recognised")
    if not (context.in_file and context.in_file("")) and not (context.default.country or context.point):
        doubts += [f"the place {name!r} names no country" for name in faint.values() if not (is_ambiguous or unknown)]
    places = [place for areas in narrowed if (place := _shared(areas)).country]
    places = list(dict.fromkeys(places))
    finest = [place for place in places if not any(other != place and is_within(other, place) for other in places)]
    return Settled(tuple(finest), tuple(doubts), is_ambiguous)


def _is_elsewhere(mention: Mention, context: Context, beside: Counter[str]) -> bool:
    """Whether all its areas are in countries that the record, the default and the rest of the file do not name."""
    countries = {area.place.country or "" for area in mention}
    in_file = context.in_file if context.in_file and context.in_file("") >= OVERRULING_COUNT else None
    if not (beside or in_file or context.default.country) or context.point:
        return False
    return not any(beside[each] or (in_file and in_file(each)) or each == context.default.country for each in countries)


def _shared(areas: Sequence[Area]) -> Place:
    first = areas[0].place
    if len(areas) == 1:
        return first
    if any(area.place.country != first.country for area in areas):
        return NOWHERE
    return Place(first.country, first.region if all(area.place.region == first.region for area in areas) else None)


def is_within(place: Place, wide: Place) -> bool:
    """Whether `wide` is only a country or a region, and the place lies in it."""
    return not (wide.city or wide.county) and wide.country == place.country and wide.region in (None, place.region)
