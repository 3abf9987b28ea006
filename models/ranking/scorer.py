"""Joins the parts of ranking for one model and one state of the jobs."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Any, NamedTuple, TypeVar

import numpy as np
from more_itertools import chunked

from cypher.core.concepts import Concept
from cypher.core.entities import Person
from cypher.core.filters import Filters
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, Mask
from models.ranking import config
from models.ranking.candidates import ONE_CELL, Pool
from models.ranking.eligibility import eligible
from models.ranking.index import JobIndex
from models.ranking.items import Profile
from models.ranking.lists import Ranking, build_lists
from models.ranking.model import Model
from models.ranking.profiles import build_profiles
from models.ranking.shortlist import Shortlister

T = TypeVar("T")
_SMALLEST_SHARE, _LARGEST_SHARE = 32, 500  # profiles for one thread


class Scored(NamedTuple):
    pool: Pool
    fits: Floats  # profiles by jobs


@dataclass(frozen=True)
class Scorer:
    """With `exact`, the search looks at every job, however many there are."""

    model: Model
    jobs: JobIndex
    exact: bool = False

    @property
    def shortlist(self) -> Shortlister:
        cells = ONE_CELL if self.exact else self.model.cells
        return Shortlister(self.model.embedder, self.jobs, cells, self.model.fit.features)

    def profiles(self, people: Sequence[Person], extra: Iterable[Concept] = ()) -> list[Profile]:
        return build_profiles(self.model.embedder, self.jobs, people, extra)

    def eligible(self, filters: Filters) -> Mask:
        return eligible("Job", self.jobs.table, filters)

    def score(
        self, profiles: Sequence[Profile], allowed: Mask, size: int = config.POOL, also: Sequence[int] = ()
    ) -> Scored:
        """Each profile's pool, followed by the jobs in `also`, and their fits."""
        pool, features = self.shortlist(profiles, allowed, size, also)
        return Scored(pool, self.model.fit(features))

    def lists(self, scored: Scored, k: int) -> list[Ranking]:
        return build_lists(self.jobs, scored.pool, scored.fits, self.model.redundancy, k)

    def rank(self, profiles: Sequence[Profile], k: int, allowed: Mask) -> list[Ranking]:
        """The top `k` for each profile. An empty profile gets none."""

        def rank_some(some: list[Profile]) -> list[Ranking]:
            scored = self.score(some, allowed, max(config.POOL, k))
            scored.pool.valid[[not profile.items for profile in some]] = False
            return self.lists(scored, k)

        return [ranking for rankings in _side_by_side(rank_some, profiles) for ranking in rankings]

    def fits_of(self, profiles: Sequence[Profile], allowed: Mask, job: int) -> Floats:
        """The fit of one job for each profile."""
        parts = _side_by_side(lambda some: self.score(some, allowed, also=[job]).fits[:, -1], profiles)
        return np.concatenate([np.zeros(0, np.float32), *parts])


def _side_by_side(work: Callable[[list[Profile]], T], profiles: Sequence[Profile]) -> list[T]:
    """Share profiles among threads, each with one BLAS thread, which is faster than threads within each product."""
    even_share = ceil(len(profiles) / (os.cpu_count() or 1))
    shares = list(chunked(profiles, min(_LARGEST_SHARE, max(_SMALLEST_SHARE, even_share))))
    if len(shares) < 2:
        return list(map(work, shares))
    with _thread_pools().limit(limits=1, user_api="blas"):
        return list(in_threads(work, shares))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
