"""The place and terms of people and jobs, as arrays."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import Entity, Job, Place
from cypher.core.vectors import Doubles, Floats, Integers
from models.ranking import config

COUNTRY, REGION, CITY = range(3)
PlaceCodes = tuple[int, int, int]


@dataclass(frozen=True)
class Facets:
    """One row for each person or job. Zero is unknown, except in `remote`, where -1 is."""

    place: Integers  # COUNTRY, REGION and CITY
    remote: NDArray[np.int32]
    employment_type: Integers
    yearly: Doubles  # the most that a job offers, or the least that a person asks
    currency: Integers
    last_day: NDArray[np.int32]  # as an ordinal; zero if it is closed


def code(text: str | None) -> int:
    return zlib.crc32(text.encode()) + 1 if text else 0


def currency_code(currency: str | None) -> int:
    return int(currency or "0", 36)


def currency_name(number: int) -> str:
    return np.base_repr(number, 36)


def place_codes(place: Place) -> PlaceCodes:
    return code(place.country), code(place.region), code(place.city and f"{place.region or place.country}/{place.city}")


def facets_of(entities: Sequence[Entity]) -> Facets:
    rows = [entity.conditions for entity in entities]
    return Facets(
        place=np.array([place_codes(row.place) for row in rows], np.int64).reshape(-1, 3),
        remote=np.array([-1 if row.remote is None else row.remote for row in rows], np.int32),
        employment_type=np.array([code(row.employment_type) for row in rows], np.int64),
        yearly=np.array([_yearly(entity) for entity in entities], np.float64),
        currency=np.array([currency_code(row.pay.currency) for row in rows], np.int64),
        last_day=np.array([_last_day(entity) for entity in entities], np.int32),
    )


def _yearly(entity: Entity) -> float:
    pay = entity.conditions.pay
    return pay.per_year(pay.high if isinstance(entity, Job) else pay.low or pay.high) or 0.0


def _last_day(entity: Entity) -> int:
    if not isinstance(entity, Job):
        return date.max.toordinal()
    return (entity.closes or date.max).toordinal() if entity.open else 0


def locality(place: Integers, job_place: Integers, job_remote: NDArray[np.int32]) -> Floats:
    """1 where the job is in the person's own place or can be done from it, and less in their region or country."""
    known = place != 0
    country, region, city = ((job_place[..., i] == place[..., i]) & known[..., i] for i in (COUNTRY, REGION, CITY))
    here = np.where(known[..., CITY], city, np.where(known[..., REGION], region, country))
    remote = (job_remote == 1) & known[..., COUNTRY]
    from_home = remote & (country | (job_place[..., COUNTRY] == 0))
    values = [config.SAME_PLACE, config.SAME_REGION, config.REMOTE_ABROAD, config.SAME_COUNTRY]
    return np.select([here | from_home, region, remote, country], np.array(values, np.float32), np.float32(0))
