"""The places that a text names, each with every area that it may mean."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cypher.core.geography import km_between
from ingest.languages import english
from ingest.values.places.areas import SIZEABLE, WORLD_CITY, Area, Kind
from ingest.values.places.names import Name, addresses, names_in, names_in_cell, without_namesakes

NEARBY_KM = 60  # a small town in a list counts if it is this near to another
_CODE_LETTERS = 3
_ADDRESS_NAMES = 3  # on either side of a name, that can belong to its address

Mention = tuple[Area, ...]


class Reading(NamedTuple):
    """`unknown` are the names that would have given a finer place, or another one, had the gazetteer had them.

    `faint` are names that stand alone and that only small towns have, each with its mention. It may be another word.
    """

    mentions: tuple[Mention, ...] = ()
    unknown: tuple[str, ...] = ()
    faint: tuple[tuple[Mention, str], ...] = ()


class _Names(NamedTuple):
    """`lost` towns are not where the other names say. No other name agrees with the `unsupported` ones."""

    found: list[Mention]
    lost: list[str]
    unsupported: list[tuple[Mention, str]]


class _Address(NamedTuple):
    """A name and the others that agree with it, by position."""

    position: int
    agreeing: tuple[int, ...]
    areas: Mention


@lru_cache(maxsize=1 << 16)
def read_mentions(text: str, region: str = "", country: str = "") -> Reading:
    """Read "GB, LND, London", "Austin TX 78701" or "Leeds or York". `region` and `country` are cells of their own."""
    in_cells = [*names_in_cell(region, Kind.REGION, Kind.COUNTY), *names_in_cell(country, Kind.COUNTRY)]
    mentions: list[Mention] = []
    unknown = [found[0] for found in english.EXCEPTION.finditer(text)]
    text = english.EXCEPTION.sub("", text)
    if english.REMOTE.search(text):  # where EST is not Estonia
        text = english.WIDER_THAN_A_COUNTRY.sub("", text)
    faint: list[tuple[Mention, str]] = []
    for address in dict.fromkeys(addresses(text)):
        names = names_in(address) + in_cells
        found, lost, unsupported = _read_names([name for name in names if name.beside])
        own = [each for each in found if not any(set(each) <= set(name.beside) for name in in_cells)]
        found = own if any(each[0].kind == Kind.TOWN for each in own) else found  # Watford, in the region "London"
        faint += [(each, name) for each, name in unsupported if all(map(_is_small_town, each))]
        mentions += found
        unknown += lost
        is_unsure = (
            any(len({area.place.country for area in each}) > 1 for each, _ in unsupported) and not names[-1].beside
        )
        if is_unsure or not any(mention[0].kind == Kind.TOWN for mention in found):
            unknown += [name.text for name in names if not name.beside]
    return Reading(tuple(dict.fromkeys(mentions)), tuple(dict.fromkeys(unknown)), tuple(faint))


def _is_small_town(area: Area) -> bool:
    return area.kind == Kind.TOWN and area.population < SIZEABLE


def _read_names(names: Sequence[Name]) -> _Names:
    """An address, or a list with commas."""
    free = dict(enumerate(names))
    found: dict[int, Mention] = {}
    while address := _fullest_address(free):
        found[address.position] = address.areas
        free = {at: name for at, name in free.items() if at not in (address.position, *address.agreeing)}
    free = {at: name for at, name in free.items() if name.alone}
    is_address = bool(found)
    if not is_address:
        found = {at: name.alone for at, name in free.items() if len(free) == 1 or _qualifies(at, free)}
        found = found or _anchor_of_list(free)
    towns = [mention[0] for mention in found.values() if mention[0].kind >= Kind.COUNTY]
    lost = []
    for at, name in free.items():
        if at in found:
            continue
        if listed := _listed_with(towns, name.alone):
            found[at] = listed
        elif len(name.text) > _CODE_LETTERS and (not towns or name.alone[0].population >= SIZEABLE):
            lost.append(name.text)
    unsupported = [] if is_address else [(areas, names[at].text) for at, areas in found.items()]
    return _Names([found[at] for at in sorted(found)], lost, unsupported)


def _qualifies(position: int, names: Mapping[int, Name]) -> bool:
    """Whether a name is the area that the others lie in. A region's name before a town is not: "Victoria, London"."""
    name = names[position]
    is_a_region_first = position == min(names) and len(name.text) > _CODE_LETTERS and name.alone[0].kind == Kind.REGION
    return _is_wide(name.alone) and (not is_a_region_first or all(_is_wide(each.alone) for each in names.values()))


def _is_wide(areas: Mention) -> bool:
    return bool(areas) and areas[0].kind <= Kind.REGION


def _fullest_address(names: Mapping[int, Name]) -> _Address | None:
    """The name that most others agree with. In "Brooklyn, TX, US" that is Texas, which contradicts none of them."""
    addresses_ = [address for at in names if (address := _address_of(at, names))]

    def fullness(address: _Address) -> tuple[int, bool, int, int]:
        left = set(_near(address.position, names)) - set(address.agreeing)
        is_contradicted = any(_is_wide(names[at].alone) for at in left)
        apart = sum(abs(at - address.position) for at in address.agreeing)
        return len(address.agreeing), not is_contradicted, max(area.kind for area in address.areas), -apart

    return max(addresses_, key=fullness, default=None)


def _near(position: int, names: Mapping[int, Name]) -> list[int]:
    """The names that can belong to one address with it. The last may be the country of a whole list."""
    last = max(names)
    return [at for at in names if at != position and (abs(at - position) <= _ADDRESS_NAMES or at == last)]


def _address_of(position: int, names: Mapping[int, Name]) -> _Address | None:
    near = _near(position, names)
    by_agreeing: dict[tuple[int, ...], list[Area]] = {}
    for area in names[position].beside:
        if agreeing := tuple(at for at in near if _agrees(names[at], area)):
            by_agreeing.setdefault(agreeing, []).append(area)
    if not by_agreeing:
        return None
    agreeing = max(by_agreeing, key=lambda each: (len(each), -sum(abs(at - position) for at in each)))
    areas = without_namesakes(by_agreeing[agreeing])
    towns = {area.place.country for area in areas if area.kind == Kind.TOWN and area.population >= SIZEABLE}
    if towns:  # "Ontario, CA" is the town in California
        areas = tuple(area for area in areas if area.kind > Kind.REGION or area.place.country in towns)
    return _Address(position, agreeing, areas)


def _agrees(name: Name, inner: Area) -> bool:
    same_country = (area for area in name.beside if area.place.country == inner.place.country)
    return any(area.may_address(inner, loosely=area in name.alone) for area in same_country)


def _anchor_of_list(names: Mapping[int, Name]) -> dict[int, Mention]:
    """Of a list of towns, the largest in the country that best fits them all."""
    fit: Counter[str | None] = Counter()
    for name in names.values():
        largest = {area.place.country: int(area.prominence) for area in reversed(name.alone)}
        fit.update({country: math.isqrt(population) for country, population in largest.items()})
    for country, _ in fit.most_common(1):
        within = {at: tuple(a for a in name.alone if a.place.country == country) for at, name in names.items()}
        anchor = max(within, key=lambda at: within[at][0].population if within[at] else -1)
        return {anchor: within[anchor]}
    return {}


def _listed_with(towns: Sequence[Area], areas: Mention) -> Mention:
    """The areas that are likely in a list with these towns. Any other is more likely a district that we lack."""

    def belongs(area: Area, town: Area) -> bool:
        is_near = km_between(area.place.point, town.place.point) <= NEARBY_KM
        return area.place.country == town.place.country and (area.population >= SIZEABLE or is_near)

    local = tuple(area for area in areas if area.kind >= Kind.COUNTY and any(belongs(area, town) for town in towns))
    abroad = tuple(area for area in areas[:1] if towns and area.kind == Kind.TOWN and area.population >= WORLD_CITY)
    return tuple(sorted({*local, *abroad}, key=lambda area: (-area.population, area.label)))
