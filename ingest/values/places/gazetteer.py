"""Looks names up in a SQLite file, which is built from GeoNames and ISO 3166 on first use."""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from cypher.core.disk import write_atomically
from cypher.core.entities import Place, Point
from cypher.core.geography import KM_PER_DEGREE, km_between
from cypher.core.progress import log
from cypher.core.settings import download_cache
from ingest.values.places.areas import Area, Kind

FILE = "gazetteer-2.sqlite"
NEAREST_TOWN_KM = 15
SUGGESTED_FROM = 20_000  # people
_AREA = "kind, country, region, city, county, latitude, longitude, label, population, extent"
_using = threading.Lock()


@cache
def _database() -> sqlite3.Connection:
    path = download_cache() / FILE
    if not path.exists():
        from ingest.values.places.building import build

        log.info("Indexing the world's towns. This is done once.")
        write_atomically(path, build())
    return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _rows(query: str, parameters: Sequence[object]) -> list[Any]:
    with _using:  # threads that share a connection would share its statements, and read each other's rows
        return _database().execute(query, parameters).fetchall()


def _areas(rows: Iterable[Any]) -> tuple[Area, ...]:
    areas = []
    for kind, country, region, city, county, latitude, longitude, label, population, extent in rows:
        point = None if latitude is None else Point(latitude, longitude)
        areas.append(Area(Kind(kind), Place(country, region, city, county, point), label, population, extent))
    return tuple(areas)


@lru_cache(maxsize=1 << 14)
def _look_up(key: str, is_code: bool) -> tuple[Area, ...]:
    query = f"SELECT {_AREA} FROM names JOIN areas ON id = area WHERE name = ? AND is_code = ? ORDER BY population DESC"
    return _areas(_rows(query, (key, is_code)))


def named(key: str) -> tuple[Area, ...]:
    """The areas with a name, as `name_key` gives it. The largest comes first."""
    return _look_up(key, False)


def coded(key: str) -> tuple[Area, ...]:
    """The countries and regions with an ISO code, such as "de" or "tx"."""
    return _look_up(key, True)


@lru_cache(maxsize=1 << 12)
def name_of(place: Place) -> str:
    """Like `Place.name`, but a region has its name and not its code."""
    if place.region and not (place.city or place.county):
        for area in coded(place.region[3:].lower()):
            if area.place == place:
                return f"{area.label.split(',')[0]}, {place.country}"
    return place.name


def nearest_town(point: Point) -> Area | None:
    reach = NEAREST_TOWN_KM / KM_PER_DEGREE
    query = f"SELECT {_AREA} FROM areas WHERE latitude BETWEEN ? AND ? AND kind = ? AND abs(longitude - ?) < ?"
    bounds = (point.latitude - reach, point.latitude + reach, Kind.TOWN, point.longitude, 4 * reach)
    towns = _areas(_rows(query, bounds))
    nearest = min(towns, key=lambda town: km_between(town.place.point, point), default=None)
    return nearest if nearest and km_between(nearest.place.point, point) <= NEAREST_TOWN_KM else None


def spelt_like(key: str, country: str | None) -> Area | None:
    """A sizeable place that a name may be a misspelling of."""
    from rapidfuzz import fuzz, process

    query = "SELECT DISTINCT name FROM areas JOIN names ON id = area WHERE population >= ? AND ? IN (country, '')"
    names = [name for (name,) in _rows(query, (SUGGESTED_FROM, country or ""))]
    best = process.extractOne(key, names, scorer=fuzz.ratio, score_cutoff=80)
    return next((area for area in named(best[0]) if country in (None, area.place.country)), None) if best else None


@cache
def currency_of(country: str | None) -> str | None:
    if not country:
        return None
    rows = _rows("SELECT currency FROM currencies WHERE country = ?", (country,))
    return rows[0][0] if rows else None
