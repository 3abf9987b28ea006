"""The places and terms of people and jobs, as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import EMPLOYMENT_TYPES, Entity, Job, Person
from cypher.core.hashing import number_for
from cypher.core.vectors import Doubles, Integers, Mask, spans, starts_of
from models.ranking.sites import Sites, sites_of


@dataclass(frozen=True)
class Facets:
    """One row for each person or job. Zero is unknown, except in `remote`, where -1 is.

    The sites of all rows stand one after another, and `site_counts` says how many each has.
    """

    site_sets: Integers  # the same for rows with the same sites
    site_counts: Integers
    site_areas: Integers
    site_directions: Doubles
    site_modes: NDArray[np.uint8]
    remote: NDArray[np.int32]
    employment_types: Integers  # one bit for each
    yearly: Doubles  # the most that a job offers, or the least that a person asks
    currency: Integers
    last_day: NDArray[np.int32]  # as an ordinal; zero for a closed job, or a person who is not active

    @property
    def sites(self) -> Sites:
        return Sites(self.site_areas, self.site_directions, self.site_modes)

    def sites_at(self, rows: Integers) -> Sites:
        """Those of these rows, one row after another."""
        return self.sites.take(spans(starts_of(self.site_counts)[rows], self.site_counts[rows]))

    def with_any(self, sites: Mask) -> Mask:
        """The rows that have one of these sites."""
        return np.asarray(np.logical_or.reduceat(sites, starts_of(self.site_counts)))


def currency_code(currency: str | None) -> int:
    return int(currency or "0", 36)


def currency_name(number: int) -> str:
    return np.base_repr(number, 36)


def type_bits(types: Iterable[str]) -> int:
    return sum(1 << EMPLOYMENT_TYPES.index(name) for name in set(types) if name in EMPLOYMENT_TYPES)


_set_number = lru_cache(1 << 14)(number_for)


def facets_of(entities: Sequence[Entity]) -> Facets:
    rows = [entity.conditions for entity in entities]
    own_sites = [sites_of(row) for row in rows]
    sites = Sites.of([site for own in own_sites for site in own])
    return Facets(
        site_sets=np.array([_set_number(tuple(own)) for own in own_sites], np.int64),
        site_counts=np.array([len(own) for own in own_sites], np.int64),
        site_areas=sites.areas,
        site_directions=sites.directions,
        site_modes=sites.modes,
        remote=np.array([-1 if row.remote is None else row.remote for row in rows], np.int32),
        employment_types=np.array([type_bits(row.employment_types) for row in rows], np.int64),
        yearly=np.array([_yearly(entity) for entity in entities], np.float64),
        currency=np.array([currency_code(row.pay.currency) for row in rows], np.int64),
        last_day=np.array([_last_day(entity) for entity in entities], np.int32),
    )


def _yearly(entity: Entity) -> float:
    pay = entity.conditions.pay
    return pay.per_year(pay.high if isinstance(entity, Job) else pay.low or pay.high) or 0.0


def _last_day(entity: Entity) -> int:
    if isinstance(entity, Job):
        return (entity.closes or date.max).toordinal() if entity.open else 0
    return date.max.toordinal() if isinstance(entity, Person) and entity.is_active else 0
