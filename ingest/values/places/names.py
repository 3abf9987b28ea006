"""The names in a written place, without its street, postcode and words such as "hybrid"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cypher.core.geography import km_between
from ingest.languages import english
from ingest.values.places import gazetteer
from ingest.values.places.areas import SIZEABLE, WORLD_CITY, Area, Kind, name_key

MOST_NAMES = 100  # in one address, or one list with commas
POSTAL_CODE_COUNTRIES = ("US", "CA", "AU")  # where a region's code is written without its country
NAMESAKE_SHARE = {Kind.COUNTRY: 0.5, Kind.REGION: 0.05}  # of an area, for its name to mean its town
COUNTY_COUNTRIES = ("GB", "IE")  # where a county is as well known as a town
WELL_KNOWN = 1_500_000  # people in a region, for its name to be picked out from among other words
SAME_PLACE_KM = 25  # between namesakes that are really one place
_BETWEEN_NAMES = re.compile(r"[,:()\[\]>]|\s[-–—]\s|(?<=\b[A-Z]{2})-(?=[A-Z])")
_LONGEST_NAME = 5  # words


class Name(NamedTuple):
    """What a name may mean on its own, and what it may mean beside another. An unknown name has neither."""

    text: str
    alone: tuple[Area, ...] = ()
    beside: tuple[Area, ...] = ()


def addresses(text: str) -> Iterator[str]:
    """Split a list of places, but not "Brighton and Hove"."""
    for part in re.split(r"[;|/\n•]", text):
        start = 0
        for word in english.BETWEEN_PLACES.finditer(part):
            before = re.split("[,(]", part[start : word.start()])[-1].split()
            after = re.split("[,()]", part[word.end() :])[0].split()
            spans = ([*before[-i:], word[0], *after[:j]] for i in (1, 2, 3) for j in (1, 2, 3))
            if not any(gazetteer.named(name_key(" ".join(span))) for span in spans):
                yield part[start : word.start()]
                start = word.end()
        yield part[start:]


def names_in(address: str) -> list[Name]:
    if "(" in address and (whole := _name(address.strip())).beside:  # Frankfurt (Oder)
        return [whole]
    first, *others = _BETWEEN_NAMES.split(address)[:MOST_NAMES]
    later = [name for piece in others for name in _piece_names(piece)]
    if len(others) > 1 and not later:  # "CA, , " has the form of country, region and town
        return names_in_cell(first, Kind.COUNTRY)
    return _piece_names(first) + later


def names_in_cell(cell: str, *kinds: Kind) -> list[Name]:
    """A country column holds a country: DE there is never Delaware."""
    name = _name(cell)
    beside = tuple(area for area in name.beside if area.kind in kinds)
    if beside and english.PART_OF_A_PLACE.fullmatch(cell):  # an employer's own region, such as North
        return [Name(cell, (), beside)]
    if beside:
        by_name = gazetteer.named(name_key(cell))
        return [Name(cell, tuple(area for area in beside if area in by_name or _code_stands_alone(area)), beside)]
    return [name for piece in _BETWEEN_NAMES.split(cell)[:MOST_NAMES] for name in _piece_names(piece)]


def without_namesakes(areas: Sequence[Area]) -> tuple[Area, ...]:
    """Berlin is the town and not its state, but Mexico is the country and not a town in it."""
    kept: list[Area] = []
    for area in sorted(set(areas), key=lambda area: (-area.kind, -area.population, area.label)):
        if area.kind >= Kind.COUNTY:
            same = [
                i for i, other in enumerate(kept) if km_between(area.place.point, other.place.point) <= SAME_PLACE_KM
            ]
            if not same:
                kept.append(area)
            elif area.population > kept[same[0]].population:  # a county town is as well known as its county
                kept[same[0]] = kept[same[0]]._replace(population=area.population)
            continue
        inside = [other for other in kept if area.contains(other.place)]
        least = NAMESAKE_SHARE[area.kind] * area.population
        if not any(other.kind == Kind.TOWN and other.population >= least for other in inside):
            kept = [*(other for other in kept if other not in inside), area]
    return tuple(sorted(kept, key=lambda area: -area.population))


def _code_stands_alone(area: Area) -> bool:
    return area.kind == Kind.COUNTRY or area.place.country in POSTAL_CODE_COUNTRIES


def _name(text: str, may_be_code: bool = True) -> Name:
    key = name_key(text)
    named, coded = gazetteer.named(key), gazetteer.coded(key)
    if nickname := english.PLACE_NICKNAMES.get(key):
        named = gazetteer.named(nickname) + named
    if "." in text.rstrip("."):  # S.I. is not Slovenia
        coded = tuple(area for area in coded if area.kind != Kind.COUNTRY)
    if coded:  # nor is CAN the town of Çan
        named = tuple(area for area in named if area.population >= SIZEABLE)
    if whole := _whole_of(text, WORLD_CITY):  # East London is in South Africa, and also a part of London
        named += tuple(area for area in whole if all(area.place.country != own.place.country for own in named))
    has_town = any(area.kind == Kind.TOWN for area in named)
    likely = [a for a in named if not has_town or a.kind != Kind.COUNTY or a.place.country in COUNTY_COUNTRIES]
    if english.PART_OF_A_PLACE.fullmatch(text):  # many countries have a region called East
        likely = [area for area in likely if area.kind == Kind.COUNTY and area.place.country in COUNTY_COUNTRIES]
    if key in english.EVERYDAY_PLACE_WORDS:
        likely = []
    if not named and english.A_BRITISH_COUNTY.search(key):
        named = gazetteer.coded("gb")[:1]
    likely += filter(_code_stands_alone, coded if may_be_code else ())
    return Name(text, without_namesakes(likely), tuple(dict.fromkeys(named + coded)))


def _whole_of(part: str, population: int) -> tuple[Area, ...]:
    """The areas of at least that size of which "North Leeds" or "Southern California" is a part."""
    whole = english.PART_OF_A_PLACE.sub("", part)
    areas = _name(whole, may_be_code=False).alone if whole != part else ()
    return tuple(area for area in areas if area.population >= (population if area.kind == Kind.TOWN else WELL_KNOWN))


def _piece_names(piece: str) -> list[Name]:
    """ "Austin TX 78701" holds two names, and "12 Bristol Road" none."""
    words = [word for word in piece.split() if (word == "&" or name_key(word)) and not re.search(r"\d", word)]
    is_code = re.fullmatch("[A-Z]{2}", piece.strip())
    if not words or (english.NOT_A_PLACE.fullmatch(name_key(" ".join(words))) and not is_code):
        return []
    has_number = bool(english.HOUSE_NUMBER.match(piece))
    if not has_number and (whole := _name(" ".join(words))).beside:
        return [whole]
    if ends := [i for i, word in enumerate(words) if (i or has_number) and name_key(word) in english.STREET_TYPES]:
        names = _town_and_areas(words[ends[-1] + 1 :])
        sure = [name._replace(alone=tuple(a for a in name.alone if a.population >= SIZEABLE)) for name in names]
        return sure if all(name.beside for name in names) else []
    if has_number:  # it is not clear where the street ends, so only a town with its region counts
        tails = (_town_and_areas(words[start:]) for start in range(1, min(len(words), _LONGEST_NAME)))
        return next((names for names in tails if len(names) > 1 and all(name.beside for name in names)), [])
    words = english.AROUND_A_PLACE.sub(" ", " ".join(words)).strip("-– ").split()
    return _town_and_areas(words, may_be_code=len(words) == 1 and words[0].isupper())


def _town_and_areas(words: list[str], may_be_code: bool = False) -> list[Name]:
    """Takes areas off the end until what is left is a name."""
    whole = " ".join(words)
    areas: list[Name] = []
    while words:
        text = " ".join(words)
        name = _name(text, may_be_code)
        if name.beside and (not areas or _countries_of(name) & _countries_of(areas[0])):
            return [name, *areas]
        if larger := _whole_of(text, SIZEABLE):
            return [Name(text, larger, larger), *areas]
        area = _last_area(words) if len(areas) < Kind.TOWN else None
        if area is None:
            return [Name(text), *areas] if any(each.alone for each in areas) else [Name(whole)]
        areas.insert(0, area)
        words = words[: -len(area.text.split())]
    return areas


def _countries_of(name: Name) -> set[str | None]:
    return {area.place.country for area in name.beside}


def _last_area(words: list[str]) -> Name | None:
    """The end of "Staten Isl" or "Wards Island" could agree with a town in Iceland, but does not stand for it."""
    for size in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
        name = _name(" ".join(words[-size:]))
        if any(area.kind < Kind.TOWN and area.population >= SIZEABLE for area in name.beside):
            return name._replace(alone=tuple(area for area in name.alone if _is_usual(name.text, area)))
    return None


def _is_usual(text: str, area: Area) -> bool:
    usual = (area.label.split(",")[0], *english.COUNTRY_NAMES.get(area.place.country or "", ()))
    if area.kind == Kind.REGION and area.place.country in POSTAL_CODE_COUNTRIES:
        return text == (area.place.region or "")[3:] or name_key(text) == name_key(usual[0])
    return area.kind < Kind.TOWN and area.population >= WELL_KNOWN and name_key(text) in map(name_key, usual)
