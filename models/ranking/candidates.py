"""The jobs that are worth scoring for a person: those with the best rough fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from cypher.core.entities import NOWHERE, Place
from cypher.core.vectors import Floats, Integers, in_each_row, top_columns, unit
from models.ranking import config, features
from models.ranking.comparison import Encoded, is_liked, spared
from models.ranking.doubts import pays_too_little
from models.ranking.embedder import Embedder
from models.ranking.fit import Fit
from models.ranking.goals import goal_met
from models.ranking.items import FEEDBACK, GOAL, MOVING, Item, Profile, wanted_titles
from models.ranking.nearness import Centre
from models.ranking.search import Found, Pool, Search, pieces_of
from models.ranking.sites import Distances, nearness

_CHECKED = 3  # times as many jobs as the pool takes
_CENTRES = 3  # of the jobs that a person liked


@dataclass(frozen=True)
class PoolFinder:
    """`appeal` has a value for every job."""

    embedder: Embedder
    search: Search
    fit: Fit
    appeal: Floats
    _by_home: dict[tuple[Place, bool], Floats] = field(default_factory=dict)

    def __call__(self, profiles: Sequence[Profile], encoded: Encoded, size: int) -> Pool:
        """At most `size` allowed jobs for each, in ascending order."""
        jobs, allowed = self.search.jobs, self.search.allowed
        past, goals = wanted_titles(self.embedder, profiles)
        queries, centres = self._queries(profiles, past, encoded), list(map(_centres, profiles))
        searched = self.search(queries, jobs.table.titles, encoded.vectors + unit(queries) + unit(goals), centres)
        passed_over, pools = jobs.copies.passed_over(allowed), []
        for piece, found in zip(pieces_of(len(profiles)), searched, strict=True):
            is_a_copy = passed_over([own[0] if own else NOWHERE for own in centres[piece]])
            np.putmask(found.scores, in_each_row(is_a_copy, found.rows), -np.inf)
            pools.append(self._checked(profiles[piece], past[piece], found, size).best(min(size, len(allowed))))
        return Pool.joined(pools)

    def _queries(self, profiles: Sequence[Profile], past: Floats, encoded: Encoded) -> Floats:
        """The title that would suit each person best, but for their goals."""
        weight, silence = self.fit.weight, 1 - np.linalg.norm(past, axis=1, keepdims=True)
        of_vote = weight(features.VOTE) + weight(features.STAND_IN) * silence
        queries = weight(features.COSINE) * encoded.vectors + of_vote * encoded.votes + weight(features.ROLE) * past
        for query, profile in zip(queries, profiles, strict=True):
            if feedback := profile.of_kind(FEEDBACK):
                total = max(sum(abs(item.weight) for item in feedback), config.FULL_TASTE)
                query += weight(features.TASTE) / total * sum(item.weight * item.vector for item in feedback)
        return np.asarray(queries, np.float32)

    def _checked(self, profiles: Sequence[Profile], past: Floats, found: Found, size: int) -> Found:
        """The best by their work and their place, now also scored by their checks."""
        jobs, weight = self.search.jobs, self.fit.weight
        scores = found.scores + jobs.nearness.for_rows(np.array(list(map(self._from_home, profiles))), found.rows)
        if weight(features.APPEAL):
            scores += weight(features.APPEAL) * self.appeal.take(found.rows)
        goals_met = {}
        for i, profile in enumerate(profiles):
            if goals := profile.of_kind(GOAL):
                goals_met[i] = self._goals_met(goals, found.rows[i])
                scores[i] += weight(features.GOAL) * goals_met[i]
            if liked := list(filter(is_liked, profile.of_kind(FEEDBACK))):
                scores[i] += self._from_liked(liked, found.rows[i])
            if profile.barred:
                scores[i, np.isin(found.rows[i], profile.barred)] = -np.inf
        best = top_columns(scores, _CHECKED * size)
        rows, scores, is_new = in_each_row(found.rows, best), in_each_row(scores, best), np.zeros(best.shape, bool)
        for i, met in goals_met.items():
            is_unfamiliar = jobs.table.titles[rows[i]] @ past[i] < config.FAMILIAR_FROM
            is_new[i] = (met[best[i]] >= config.AIMED_AT_FROM) & is_unfamiliar
        doubts = jobs.doubts.of([profile.applicant for profile in profiles], rows, is_new)
        scores -= doubts @ np.array(list(map(weight, features.DOUBTS)), np.float32)
        scores -= weight(features.PAY) * pays_too_little(jobs.table, rows, [profile.pay for profile in profiles])
        return Found(rows, scores)

    def _goals_met(self, goals: Sequence[Item], rows: Integers) -> Floats:
        table = self.search.jobs.table
        likeness, levels = np.array([goal.vector for goal in goals]) @ table.titles.take(rows, 0).T, table.levels[rows]
        met = [goal_met(goal.label, own, levels) for goal, own in zip(goals, likeness, strict=True)]
        return np.asarray(np.max(met, axis=0))

    def _from_home(self, profile: Profile) -> Floats:
        """A score for each set of sites. Many people share a town."""
        home = profile.place, bool(profile.of_kind(MOVING))
        if home not in self._by_home:
            scores = by_distance(self.fit, self.search.jobs.nearness.to_each_set(profile.place), home[1])
            self._by_home[home] = scores * bool(profile.place.country)
        return self._by_home[home]

    def _from_liked(self, liked: Sequence[Item], rows: Integers) -> Floats:
        km = reduce(np.minimum, (self.search.jobs.nearness.from_job(item.row, rows) for item in liked))
        scores = [self.fit.weight(feature) * nearness(km, scale) for scale, feature in features.NEAR_LIKED.items()]
        return np.asarray(np.sum(scores, axis=0))


def _centres(profile: Profile) -> tuple[Centre, ...]:
    """Where a person looks for work: their home, and then the last few jobs that they liked."""
    liked = [item.row for item in reversed(profile.of_kind(FEEDBACK)) if is_liked(item)][:_CENTRES]
    return (profile.place, *liked) if profile.place.country else tuple(liked)


def by_distance(fit: Fit, measured: Distances, would_move: bool) -> Floats:
    scores = -np.float32(fit.weight(features.ABROAD)) * (measured.is_abroad > would_move)
    scores -= np.float32(fit.weight(features.UNPLACED)) * (measured.is_unplaced > would_move)
    for scale, feature in features.NEAR_HOME.items():
        scores += fit.weight(feature) * spared(nearness(measured.travel, scale), float(would_move))
    return np.asarray(scores, np.float32)
