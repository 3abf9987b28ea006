"""Countries, regions, counties and towns, and which lie in which."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from cypher.core.entities import Place
from cypher.core.geography import km_between
from ingest.languages import english

SIZEABLE = 50_000  # people
WORLD_CITY = 500_000
REGION_PROMINENCE = 0.3  # for each of its people, against a town's: Washington is not plainly the state
FORMER_COUNTY_KM = 40  # beyond a county's extent: addresses keep counties that no longer govern the town
_ACCENTS = re.compile("[\u0300-\u036f]")
_WITHIN_A_WORD = re.compile("[.'’]")
_WORD = re.compile(r"[^\W_]+")


class Kind(IntEnum):
    """In the order of `Place.keys`."""

    COUNTRY = 0
    REGION = 1
    COUNTY = 2
    TOWN = 3


class Area(NamedTuple):
    """`extent` is how many kilometres a county, or a town's built-up area, reaches from its point."""

    kind: Kind
    place: Place
    label: str
    population: int
    extent: float = 0.0

    @property
    def prominence(self) -> float:
        """How readily its name brings it to mind."""
        return self.population * (REGION_PROMINENCE if self.kind == Kind.REGION else 1)

    def contains(self, place: Place, slack: float = 0.0) -> bool:
        if self.kind <= Kind.REGION:
            return self.place.keys[self.kind] == place.keys[self.kind]
        if self.kind == Kind.COUNTY and self.place.keys[self.kind] == place.keys[self.kind]:
            return True
        if self.place.country != place.country or self.place.region != place.region:
            return False
        return km_between(self.place.point, place.point) <= self.extent + slack

    def may_address(self, inner: Area, loosely: bool) -> bool:
        """Whether an address may name this area after `inner`, as in "Camden, London" or "Bath, Somerset"."""
        if self.kind < inner.kind:
            return self.contains(inner.place, FORMER_COUNTY_KM if loosely else 0.0)
        is_larger = self.kind >= Kind.COUNTY and self.population > inner.population
        return is_larger and self.contains(inner.place)


def name_key(name: str) -> str:
    """The one form in which names are compared."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    words = _WORD.findall(_WITHIN_A_WORD.sub("", name.casefold()).replace("&", " and "))
    return " ".join([english.SHORT_IN_PLACE_NAMES.get(word, word) for word in words])
