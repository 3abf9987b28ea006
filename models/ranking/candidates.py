"""The jobs that are worth scoring for a person, and the people for a job: those with the best rough fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce

import numpy as np

from cypher.core.entities import NOWHERE, Place
from cypher.core.geography import km_between_directions
from cypher.core.vectors import Floats, Integers, Mask, starts_of, top_columns, unit
from models.ranking import config, features
from models.ranking.comparison import Encoded, doubts_of, is_liked, spared
from models.ranking.doubts import pays_too_little
from models.ranking.embedder import Embedder
from models.ranking.fit import Fit
from models.ranking.goals import goal_met
from models.ranking.items import FEEDBACK, GOAL, MOVING, Profile, wanted_titles
from models.ranking.nearness import Centre
from models.ranking.search import Search
from models.ranking.sites import Distances, distances, nearness
from models.ranking.tables import JobTable, PeopleTable

_CHECKED = 3  # times as many jobs as the pool takes
_CENTRES = 3  # of the jobs that a person liked


@dataclass(frozen=True)
class Pool:
    """Job rows for each profile. Only `valid` ones can be listed; the others are padding, or asked about."""

    rows: Integers
    valid: Mask

    def with_jobs(self, rows: Sequence[int] | Integers) -> Pool:
        """`rows` are the same for all profiles, or there is a row of them for each."""
        extra = np.broadcast_to(np.array(rows, np.int64), (len(self.rows), np.shape(rows)[-1]))
        return Pool(np.hstack([self.rows, extra]), np.hstack([self.valid, np.zeros(extra.shape, bool)]))


@dataclass(frozen=True)
class PoolFinder:
    """`appeal` has a value for every job."""

    embedder: Embedder
    search: Search
    fit: Fit
    appeal: Floats
    _by_home: dict[tuple[Place, bool], Callable[[Integers], Floats]] = field(default_factory=dict)

    def __call__(self, profiles: Sequence[Profile], encoded: Encoded, size: int) -> Pool:
        """At most `size` allowed jobs for each, in ascending order."""
        jobs, allowed = self.search.jobs, self.search.allowed
        titles = [wanted_titles(self.embedder, profile) for profile in profiles]
        queries = np.array(list(map(self._query, profiles, titles, *encoded, strict=True)), np.float32)
        towards = encoded.vectors + unit(queries) + unit(np.array([own[1:].sum(0) for own in titles]))
        size = min(size, len(allowed))
        rows, found = np.zeros((len(queries), size), np.int64), np.zeros((len(queries), size), bool)
        passed_over, is_exact = jobs.copies.passed_over(allowed), self.search.is_exact
        for i, (among, scores) in enumerate(self.search(queries, jobs.table.titles, towards)):
            profile, centres = profiles[i], _centres(profiles[i])
            if not is_exact and centres:
                local = self._local(centres, among)
                among, scores = np.r_[among, local], np.r_[scores, jobs.table.titles.take(local, axis=0) @ queries[i]]
            if (copies := passed_over(centres[0] if centres else NOWHERE)) is not None:
                scores[copies[among]] = -np.inf
            if profile.barred:
                scores[np.isin(among, profile.barred)] = -np.inf
            best = self._best(profile, titles[i], among, scores, size)
            rows[i, : len(best)], found[i, : len(best)] = best, True
        return Pool(rows, found)

    def _query(self, profile: Profile, titles: Floats, vector: Floats, vote: Floats) -> Floats:
        """The title that would suit the person best, but for their goals."""
        weight = self.fit.weight
        of_vote = weight(features.VOTE) + weight(features.STAND_IN) * (1 - np.linalg.norm(titles[0]))
        query = weight(features.COSINE) * vector + of_vote * vote + weight(features.ROLE) * titles[0]
        if feedback := profile.of_kind(FEEDBACK):
            total = max(sum(abs(item.weight) for item in feedback), config.FULL_TASTE)
            query += weight(features.TASTE) / total * sum(item.weight * item.vector for item in feedback)
        return np.asarray(query)

    def _local(self, centres: Sequence[Centre], seen: Integers) -> Integers:
        """The further jobs that lie around them."""
        is_free, found = self.search.allowed.copy(), []
        is_free[seen] = False
        for rows in map(self.search.jobs.nearness.around, centres):
            found.append(rows[is_free[rows]])
            is_free[rows] = False
        return np.concatenate(found)

    def _best(self, profile: Profile, titles: Floats, among: Integers, scores: Floats, size: int) -> Integers:
        jobs, weight = self.search.jobs, self.fit.weight
        goals_met = self._goals_met(profile, titles[1:], among)
        scores = scores + weight(features.GOAL) * goals_met + self._by_place(profile, among)
        if weight(features.APPEAL):
            scores += weight(features.APPEAL) * self.appeal[among]
        best = top_columns(scores[None], _CHECKED * size)[0]
        best = best[np.isfinite(scores[best])]
        rows, scores = among[best], scores[best]
        is_new = goals_met[best] >= config.AIMED_AT_FROM
        if is_new.any():
            is_new &= jobs.table.titles[rows] @ titles[0] < config.FAMILIAR_FROM
        scores -= doubts_of(jobs, profile, rows, is_new) @ np.array(list(map(weight, features.DOUBTS)), np.float32)
        scores -= weight(features.PAY) * pays_too_little(jobs.table, rows, profile.pay)
        return np.asarray(np.sort(rows[top_columns(scores[None], size)[0]]))

    def _goals_met(self, profile: Profile, goals: Floats, among: Integers) -> Floats:
        table, met = self.search.jobs.table, np.zeros(len(among), np.float32)
        if len(goals):
            for goal, likeness in zip(profile.of_kind(GOAL), goals @ table.titles.take(among, axis=0).T, strict=True):
                met = np.maximum(met, goal_met(goal.label, likeness, table.levels[among]))
        return met

    def _by_place(self, profile: Profile, among: Integers) -> Floats:
        near, scores = self.search.jobs.nearness, np.zeros(len(among), np.float32)
        if profile.place.country:
            home = profile.place, bool(profile.of_kind(MOVING))
            if home not in self._by_home:  # many people share a town
                self._by_home[home] = near.scores(profile.place, partial(_by_distance, self.fit, would_move=home[1]))
            scores += self._by_home[home](among)
        if liked := [near.from_job(item.row, among) for item in profile.items if is_liked(item)]:
            km = reduce(np.minimum, liked)
            scores += sum(self.fit.weight(each) * nearness(km, scale) for scale, each in features.NEAR_LIKED.items())
        return scores


def _centres(profile: Profile) -> list[Centre]:
    """Where a person looks for work: their home, and then the last few jobs that they liked."""
    liked = [item.row for item in reversed(profile.items) if is_liked(item)][:_CENTRES]
    return [profile.place, *liked] if profile.place.country else [*liked]


def _by_distance(fit: Fit, measured: Distances, would_move: bool | Mask) -> Floats:
    scores = -np.float32(fit.weight(features.ABROAD)) * (measured.is_abroad > would_move)
    scores -= np.float32(fit.weight(features.UNPLACED)) * (measured.is_unplaced > would_move)
    for scale, feature in features.NEAR_HOME.items():
        scores += fit.weight(feature) * spared(nearness(measured.travel, scale), np.asarray(would_move, np.float32))
    return np.asarray(scores, np.float32)


def nearest_people(
    people: PeopleTable, jobs: JobTable, fit: Fit, job: int, sites: Sequence[Distances], allowed: Mask, size: int
) -> Integers:
    """The rows of the `size` allowed people who suit one job best by their work and their home, in no order."""
    allowed = allowed & people.vectors.any(1)
    silence = 1 - np.linalg.norm(people.titles, axis=1)
    of_skills = fit.weight(features.COSINE) + fit.weight(features.VOTE) + fit.weight(features.STAND_IN) * silence
    scores = of_skills * (people.vectors @ jobs.vectors[job])
    scores += fit.weight(features.ROLE) * (people.titles @ jobs.titles[job])
    by_site = [_by_distance(fit, each, people.would_move) for each in sites]
    scores += reduce(np.maximum, by_site)
    rows: Integers = top_columns(np.where(allowed, scores, -np.inf)[None], size)[0]
    return rows[allowed[rows]]


def distances_to_job(people: PeopleTable, jobs: JobTable, job: int) -> list[Distances]:
    """From every person's home, to each of the job's sites."""
    homes, sites = people.sites.take(starts_of(people.site_counts)), jobs.sites_at(np.array([job]))
    return [
        distances(homes.areas, km_between_directions(direction, homes.directions), areas, mode)
        for areas, direction, mode in zip(sites.areas, sites.directions, sites.modes, strict=True)
    ]
