"""People beside jobs, in each of the respects that features are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.core.vectors import TINY, Doubles, Floats, Integers, Mask, batched_product, starts_of
from models.ranking import config
from models.ranking.doubts import pays_too_little
from models.ranking.goals import goal_met
from models.ranking.index import JobIndex
from models.ranking.items import FEEDBACK, GOAL, LOCATION, MOVING, OCCUPATION, SKILL, Batch, Item, Profile
from models.ranking.sites import Distances, nearness

Values = NDArray[np.floating]  # profiles by jobs


class Encoded(NamedTuple):
    """Each profile's vector, and the title that the jobs nearest to that voted for."""

    vectors: Floats
    votes: Floats


def spared(near: Values, would_move: Values | float) -> Values:
    return np.asarray(near + would_move * config.WOULD_MOVE_SHARE * (1 - near))


def like_past_work(to_roles: Values, said_by_roles: Values, to_vote: Values) -> Values:
    """From a title's likeness to a person's roles, and to the vote, which also speaks where those are silent."""
    by_roles = to_roles + (1 - said_by_roles) * to_vote
    return np.asarray(config.ROLE_SHARE * by_roles + (1 - config.ROLE_SHARE) * to_vote)


@dataclass(frozen=True)
class Comparison:
    """Each profile beside its `rows` of jobs. `appeal` has a value for every job.

    With `masks`, the batch has one profile, which is compared once for each row with only the items that the row keeps.
    """

    jobs: JobIndex
    appeal: Floats
    batch: Batch
    encoded: Encoded
    rows: Integers
    masks: Doubles | None = None

    def _kept(self, kind: int) -> Doubles:
        """1 for each item of that kind that counts."""
        return self._kept_by_kind[:, kind]

    @cached_property
    def _kept_by_kind(self) -> Doubles:
        return np.asarray(self.batch.kinds * (1.0 if self.masks is None else self.masks[:, None]))

    def _kept_works(self, kind: int) -> Doubles:
        return self._kept(kind)[:, : self._likeness.shape[1]]

    def _has(self, kind: int) -> Doubles:
        return np.asarray(self._kept(kind).max(1, keepdims=True))

    def _each(self) -> zip[tuple[Profile, Integers]]:
        return zip(self.batch.profiles, self.rows, strict=True)

    # Skills and occupations

    @cached_property
    def cosines(self) -> Values:
        return batched_product(self.encoded.vectors[:, None], self.jobs.table.vectors.take(self.rows, axis=0).mT)[:, 0]

    @cached_property
    def title_to_vote(self) -> Values:
        return batched_product(self.encoded.votes[:, None], self.jobs.table.titles.take(self.rows, axis=0).mT)[:, 0]

    @cached_property
    def skill_shares(self) -> Values:
        """The share of each job's skills that the person has, or that come with what they have."""
        table, entries = self.jobs.table, self.jobs.entries(self.rows.ravel())
        sizes, wanted = table.sizes[self.rows], table.skills.take(entries)
        if self.masks is None:
            covered = self._covered([profile.items for profile in self.batch.profiles])
            are_covered = covered.take(wanted + np.repeat(np.arange(len(covered)) * covered.shape[1], sizes.sum(1)))
        else:
            are_covered = self.masks @ self._covered([[item] for item in self.batch.profiles[0].items])[:, wanted] > 0
        shares = np.atleast_2d(are_covered * table.shares.take(entries))
        starts = starts_of(sizes.ravel())
        sums = np.add.reduceat(np.pad(shares, ((0, 0), (0, 1))), starts, axis=1, dtype=float) * (sizes.ravel() > 0)
        return np.reshape(sums, (len(self._kept(SKILL)), sizes.shape[1]))

    def _covered(self, sets: Sequence[Sequence[Item]]) -> Mask:
        """Sets of items by the rows of skills. The last column is for those that no job can name."""
        covered = np.zeros((len(sets), self.jobs.skill_count + 1), bool)
        held = [np.array([item.row for item in items if item.kind == SKILL], np.int32) for items in sets]
        rows = [np.concatenate([own, *(item.covers for item in items)]) for own, items in zip(held, sets, strict=True)]
        owners = np.repeat(np.arange(len(sets)), list(map(len, rows)))
        covered[owners, np.concatenate(rows).clip(max=self.jobs.skill_count)] = True
        return covered

    @cached_property
    def same_occupation(self) -> Values:
        table, works = self.jobs.table, slice(self._likeness.shape[1])
        own, own_isco = self.batch.rows[:, works, None], self.batch.isco[:, works, None]
        asked, asked_isco = table.occupations[self.rows][:, None], table.isco[self.rows][:, None]
        same = [
            (asked == own) & (own >= 0),
            (asked_isco == own_isco) & (own_isco >= 0),
            (asked_isco // 10 == own_isco // 10) & (own_isco >= 0),
        ]
        matches = np.select(same, [config.SAME_OCCUPATION, config.SAME_ISCO_UNIT, config.SAME_ISCO_MINOR])
        return np.minimum(_summed(self._kept_works(OCCUPATION), matches), 1)

    # Titles

    @cached_property
    def _works(self) -> Doubles:
        """Of shape (profiles, items, dimensions), for the first items, which have one."""
        profiles = self.batch.profiles
        works = np.zeros((len(profiles), max(len(each.works) for each in profiles), self.jobs.table.works.shape[1]))
        for own, profile in zip(works, profiles, strict=True):
            if profile.works:
                own[: len(profile.works)] = profile.works
        return works

    @cached_property
    def _likeness(self) -> Doubles:
        """Of those to the jobs' titles. Each profile has a product of its own, so that its batch changes no digit."""
        table, likeness = self.jobs.table, np.zeros((*self._works.shape[:2], self.rows.shape[1]))
        for own, (profile, rows) in zip(likeness, self._each(), strict=True):
            if profile.works:
                products = np.array(profile.works) @ table.works.take(rows, axis=0).astype(np.float32).T
                own[: len(products)] = products * table.work_scales[rows]
        return likeness

    @cached_property
    def _length_of_roles(self) -> Doubles:
        kept, works = self._kept_works(OCCUPATION), self._works
        return np.asarray(np.sqrt((_summed(kept, works @ works.mT) * kept).sum(1, keepdims=True)))

    @property
    def said_by_roles(self) -> Doubles:
        """1 where the person's main work has a title that says something, and less where only earlier work has."""
        return np.minimum(self._length_of_roles, 1)

    @cached_property
    def title_to_roles(self) -> Values:
        """A job with no title is compared as a whole."""
        likeness = _summed(self._kept_works(OCCUPATION), self._likeness) / np.maximum(self._length_of_roles, 1)
        return np.where(self.jobs.table.work_scales[self.rows] > 0, likeness, self.cosines * self.said_by_roles)

    @cached_property
    def goals_met(self) -> Values:
        met = np.zeros(self._likeness.shape)
        for i, column in zip(*np.nonzero(self.batch.kinds[:, GOAL]), strict=True):
            goal = self.batch.profiles[i].items[column].label
            met[i, column] = goal_met(goal, self._likeness[i, column], self.jobs.table.levels[self.rows[i]])
        return _most(self._kept_works(GOAL), met)

    @cached_property
    def same_work(self) -> Values:
        """How surely a job is the work that the person has done, or wants."""
        by_past = like_past_work(self.title_to_roles, self.said_by_roles, self.title_to_vote)
        by_past += config.OCCUPATION_MERIT * self.same_occupation
        return np.asarray(np.maximum(by_past, config.GOAL_MERIT * self.goals_met))

    @cached_property
    def is_new_work(self) -> Mask:
        """Like a goal, and unlike each of the person's roles."""
        lengths = np.maximum(np.linalg.norm(self._works, axis=2, keepdims=True), TINY)
        familiarity = _most(self._kept_works(OCCUPATION), self._likeness / lengths)
        return np.asarray(
            (self.goals_met >= config.AIMED_AT_FROM) & (familiarity < config.FAMILIAR_FROM) & (self.said_by_roles > 0)
        )

    # Feedback

    @cached_property
    def _is_another(self) -> Mask:
        """Looking at a job says nothing for that job itself."""
        return np.asarray(self.batch.rows[:, : self._likeness.shape[1], None] != self.rows[:, None])

    @property
    def title_to_taste(self) -> Values:
        values = self._kept_works(FEEDBACK) * self.batch.weights[:, : self._likeness.shape[1]]
        total = np.maximum(np.abs(values).sum(1, keepdims=True), config.FULL_TASTE)
        return np.asarray(_summed(values, self._likeness * self._is_another) / total)

    @cached_property
    def _from_liked(self) -> tuple[Doubles, Doubles]:
        """The kilometres from each job that a person liked, and 1 for the same employer."""
        km, same = np.full(self._likeness.shape, np.inf), np.zeros(self._likeness.shape)
        employers = self.jobs.table.employers
        for i, (profile, rows) in enumerate(self._each()):
            for column, item in enumerate(profile.items[: len(profile.works)]):
                if is_liked(item):
                    km[i, column] = self.jobs.nearness.from_job(item.row, rows)
                    same[i, column] = (employers[rows] == employers[item.row]) & (employers[item.row] != 0)
        return km, same * self._is_another

    def near_liked(self, scale: float) -> Values:
        """Later events count for more. A job that was looked at is near itself."""
        is_liked = self.batch.kinds[:, FEEDBACK] & (self.batch.weights > 0)
        later = is_liked.sum(1, keepdims=True) - is_liked.cumsum(1)
        weights = self._kept_works(FEEDBACK) * config.EARLIER_EVENT ** later[:, : self._likeness.shape[1]]
        return _most(weights, nearness(self._from_liked[0], scale))

    @property
    def same_employer(self) -> Values:
        return _most(self._kept_works(FEEDBACK), self._from_liked[1])

    # Distance

    @cached_property
    def _from_home(self) -> Distances:
        each = [self.jobs.nearness.from_home(profile.place, rows) for profile, rows in self._each()]
        return Distances(*map(np.array, zip(*each, strict=True)))

    def near_home(self, scale: float) -> Values:
        return np.asarray(self._has(LOCATION) * spared(nearness(self._from_home.travel, scale), self._has(MOVING)))

    @property
    def _stays(self) -> Doubles:
        """1 for someone who has a home, and would not move."""
        return self._has(LOCATION) * (1 - self._has(MOVING))

    @property
    def abroad(self) -> Values:
        return np.asarray(self._stays * self._from_home.is_abroad)

    @property
    def unplaced(self) -> Values:
        return np.asarray(self._stays * self._from_home.is_unplaced)

    @property
    def is_too_far(self) -> Mask:
        return np.asarray((self._stays > 0) & self._from_home.is_far)

    @property
    def needs_a_move(self) -> Mask:
        return np.asarray((self._stays > 0) & self._from_home.needs_a_move)

    # Checks, which are always of the whole profile

    @cached_property
    def doubts(self) -> Floats:
        """Of shape (profiles, jobs, checks)."""
        applicants = [profile.applicant for profile in self.batch.profiles]
        return self.jobs.doubts.of(applicants, self.rows, self.is_new_work)

    @cached_property
    def low_pay(self) -> Values:
        return pays_too_little(self.jobs.table, self.rows, [profile.pay for profile in self.batch.profiles])


def is_liked(item: Item) -> bool:
    return item.kind == FEEDBACK and item.weight > 0


def _summed(weights: Doubles, values: Values) -> Values:
    """Over the items: from (rows, items) and (profiles, items, jobs)."""
    if not values.shape[1]:
        return np.zeros((len(weights), values.shape[2]))
    return batched_product(weights[:, None], values)[:, 0]


def _most(kept: Doubles, values: Values) -> Values:
    return np.asarray((kept[..., None] * values).max(1, initial=0))
