"""Joins the parts of ranking for one model and one state of the jobs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce

from cypher.core.concepts import Concept
from cypher.core.entities import NOWHERE, Person, Place
from cypher.core.filters import Filters
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, Integers, Mask
from cypher.store.rankings import Verdict
from models.ranking import config
from models.ranking.eligibility import eligible
from models.ranking.index import JobIndex
from models.ranking.items import OCCUPATION, Profile
from models.ranking.lists import Ranking, build_lists
from models.ranking.model import Model
from models.ranking.profiles import build_profiles
from models.ranking.search import ONE_CELL, Pool
from models.ranking.shortlist import Shortlister
from models.ranking.strength import STRENGTHS, Merits

_SMALLEST_SHARE, _LARGEST_SHARE = 32, 2000  # profiles for one thread


class Scored(NamedTuple):
    """Profiles by jobs. `grades` are places in STRENGTHS."""

    pool: Pool
    fits: Floats
    merits: Merits
    grades: Integers

    def verdicts(self, profile: int, columns: Sequence[int] | Integers) -> list[Verdict]:
        parts = (self.grades, self.merits.is_wanted, self.merits.is_new)
        return list(map(_verdict, *(part[profile][columns].tolist() for part in parts), strict=True))

    def verdict(self, profile: int, column: int) -> Verdict:
        return self.verdicts(profile, [column])[0]


@cache  # there are few kinds, and a digest has millions
def _verdict(grade: int, is_wanted: bool, is_new: bool) -> Verdict:
    return Verdict(STRENGTHS[grade], is_wanted, is_new)


class Listed(NamedTuple):
    ranking: Ranking
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Scorer:
    """With `exact`, the search looks at every job, however many there are."""

    model: Model
    jobs: JobIndex
    exact: bool = False

    @cached_property
    def shortlist(self) -> Shortlister:
        cells = ONE_CELL if self.exact else self.model.cells
        return Shortlister(self.model.embedder, self.jobs, cells, self.model.fit)

    def profiles(self, people: Sequence[Person], extra: Iterable[Concept] = ()) -> list[Profile]:
        return build_profiles(self.model.embedder, self.jobs, people, extra)

    def eligible(self, filters: Filters, home: Place = NOWHERE) -> Mask:
        """`home` matters only to a distance that has no town of its own."""
        allowed = eligible("Job", self.jobs.table, filters)
        if filters.radius is not None:
            allowed &= self.jobs.nearness.within(home, filters.radius)
        return allowed

    def score(
        self, profiles: Sequence[Profile], allowed: Mask, size: int = config.POOL, also: Sequence[int] = ()
    ) -> Scored:
        """Each profile's pool, followed by the jobs in `also`."""
        pool, features, merits = self.shortlist(profiles, allowed, size, also)
        return Scored(pool, self.model.fit(features), merits, self.model.strength.grades(merits))

    def score_jobs(self, profiles: Sequence[Profile], jobs: Sequence[int]) -> Scored:
        """These alone. A fit depends on no filter."""
        return self.score(profiles, self.jobs.everything(), 0, jobs)

    def lists(self, scored: Scored, k: int) -> list[Ranking]:
        return build_lists(self.jobs, scored.pool, scored.fits, self.model.redundancy, k)

    def rank(self, profiles: Sequence[Profile], k: int, allowed: Mask) -> list[Listed]:
        """The top `k` for each profile. An empty profile gets none."""

        def rank_some(some: Sequence[Profile]) -> list[Listed]:
            scored = self.score(some, allowed, max(config.POOL, k))
            scored.pool.valid[[not profile.items for profile in some]] = False
            rankings = self.lists(scored, k)
            return [Listed(ranking, scored.verdicts(i, ranking.columns)) for i, ranking in enumerate(rankings)]

        # People in like work look at the same jobs, which are then in the processor's cache.
        order = sorted(range(len(profiles)), key=lambda i: _kind_of_work(profiles[i]))
        ranked = in_threads(rank_some, [profiles[i] for i in order], least=_SMALLEST_SHARE, most=_LARGEST_SHARE)
        return [ranked[place] for place in np.argsort(order).tolist()]

    def rank_within(self, profiles: Sequence[Profile], k: int, filters: Filters) -> list[Listed]:
        """Among the jobs that pass the filters, which may depend on each person's home."""
        by_home = map_reduce(range(len(profiles)), lambda i: NOWHERE if filters.radius is None else profiles[i].place)
        lists: dict[int, Listed] = {}
        for home, numbers in by_home.items():
            own = self.rank([profiles[i] for i in numbers], k, self.eligible(filters, home))
            lists.update(zip(numbers, own, strict=True))
        return [lists[i] for i in range(len(profiles))]


def _kind_of_work(profile: Profile) -> tuple[int, int]:
    return next(((item.isco, item.row) for item in profile.of_kind(OCCUPATION)), (-1, -1))
