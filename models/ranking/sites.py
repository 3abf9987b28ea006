"""The places of people and jobs as arrays, and how near they are to each other."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import NOWHERE, Conditions, Place
from cypher.core.filters import SURROUNDINGS_KM
from cypher.core.geography import direction, km_to_each
from cypher.core.vectors import Doubles, Floats, Integers, Mask
from ingest.values.places.areas import Area, Kind
from ingest.values.places.settling import Census
from models.ranking import config

ON_SITE, REMOTE, REMOTE_WITHIN = range(3)  # the last is an area that a remote job is limited to
NAMESAKE_KM = 50  # towns of one name and region that lie further apart are two towns


def code(text: str | None) -> int:
    return zlib.crc32(text.encode()) + 1 if text else 0


@lru_cache(maxsize=1 << 16)
def area_codes(place: Place) -> tuple[int, ...]:
    """One for each Kind. Zero is unknown."""
    return tuple(map(code, place.keys))


def sites_of(conditions: Conditions) -> list[tuple[Place, int]]:
    """At least one place, each with its mode."""
    if not (conditions.remote and conditions.remote_in):
        return [(place, REMOTE if conditions.remote else ON_SITE) for place in conditions.places or [NOWHERE]]
    areas = [Place(area[:2], area if "-" in area else None) for area in conditions.remote_in]
    return [(place, ON_SITE) for place in conditions.places if place.point] + [(area, REMOTE_WITHIN) for area in areas]


@dataclass(frozen=True)
class Sites:
    """One row for each place."""

    areas: Integers
    directions: Doubles
    modes: NDArray[np.uint8]

    @classmethod
    def of(cls, sites: Sequence[tuple[Place, int]]) -> Self:
        return cls(
            areas=np.array([area_codes(place) for place, _ in sites], np.int64).reshape(-1, len(Kind)),
            directions=np.array([direction(place.point) for place, _ in sites], np.float64).reshape(-1, 3),
            modes=np.array([mode for _, mode in sites], np.uint8),
        )

    def take(self, rows: Integers) -> Sites:
        return Sites(self.areas[rows], self.directions[rows], self.modes[rows])

    def lie_in(self, area: Area, within: float | None = None) -> Mask:
        """As `Area.contains`. A town takes in its built-up area and its surroundings, or what lies `within` so far."""
        own = area_codes(area.place)
        is_named: Mask = self.areas[:, area.kind] == own[area.kind]
        if area.kind <= Kind.REGION:
            return is_named
        km = km_to_each(area.place.point, self.directions)
        if area.kind == Kind.TOWN:
            is_named &= (km <= NAMESAKE_KM) | np.isinf(km)
            if within is not None:
                return np.asarray(is_named | (km <= within))
            is_named |= km <= SURROUNDINGS_KM
        is_in_region = (self.areas[:, : Kind.COUNTY] == own[: Kind.COUNTY]).all(1)
        return np.asarray(is_named | (is_in_region & (km <= area.extent)))

    def allow_remote_from(self, place: Place) -> Mask:
        return np.asarray((self.modes == REMOTE_WITHIN) & _cover(self.areas, np.array(area_codes(place))))

    def census(self) -> Census:
        @cache
        def count(key: str) -> int:
            return int(np.count_nonzero(self.areas == code(key) if key else self.areas[:, Kind.COUNTRY]))

        return count


def _cover(areas: Integers, homes: Integers) -> Mask:
    """Whether a home may lie in a country or a region."""
    region, home_region = areas[..., Kind.REGION], homes[..., Kind.REGION]
    in_region = (region == 0) | (home_region == 0) | (region == home_region)
    return np.asarray((areas[..., Kind.COUNTRY] == homes[..., Kind.COUNTRY]) & in_region)


class Distances(NamedTuple):
    """`km` is infinite where a point is not known, or the work is done from home. `travel` is what is scored."""

    km: Floats
    travel: Floats
    is_far: Mask
    is_abroad: Mask
    is_unplaced: Mask

    @property
    def needs_a_move(self) -> Mask:
        return np.asarray(np.isfinite(self.km) & (self.km > config.MOVING_KM))

    def are_within(self, km: float) -> Mask:
        """Surely so near, or done from home."""
        return np.asarray((self.km <= km) | (self.travel == 0))


def distances(homes: Integers, km: Doubles, areas: Integers, modes: NDArray[np.uint8]) -> Distances:
    """Between homes and a job's sites, from the areas of both and the `km` between their points."""
    known = homes != 0
    country, region, _, town = ((areas[..., kind] == homes[..., kind]) & known[..., kind] for kind in Kind)
    is_unplaced = areas[..., Kind.COUNTRY] == 0
    from_home = ((modes == REMOTE) & (country | is_unplaced)) | ((modes == REMOTE_WITHIN) & _cover(areas, homes))
    is_elsewhere = country & ~region & known[..., Kind.REGION] & (areas[..., Kind.REGION] != 0)
    is_shut_out = (modes == REMOTE_WITHIN) & ~from_home
    cases: list[tuple[Mask, float | Doubles]] = [
        (~known[..., Kind.COUNTRY] | is_shut_out, config.UNKNOWN_KM),
        (from_home, 0),
        (np.isfinite(km), km),
        (town, 0),
        (region, config.SAME_REGION_KM),
        (is_elsewhere, config.OTHER_REGION_KM),
        (country | is_unplaced, config.SOMEWHERE_KM),
    ]
    travel = np.select([case for case, _ in cases], [value for _, value in cases], config.UNKNOWN_KM)
    return Distances(
        km=np.where(from_home, np.inf, km).astype(np.float32),
        travel=travel.astype(np.float32),
        is_far=(np.isfinite(km) | is_elsewhere) & (travel > config.TOO_FAR_KM),
        is_abroad=known[..., Kind.COUNTRY] & (is_shut_out | ~(country | is_unplaced)),
        is_unplaced=known[..., Kind.COUNTRY] & is_unplaced & ~from_home,
    )


def nearness(km: NDArray[np.floating], scale: float) -> Floats:
    """1 on the spot, and a third at `scale` kilometres."""
    return np.asarray(np.exp(km * np.float32(-1 / scale), dtype=np.float32))
