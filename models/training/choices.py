"""What people chose, each time among the jobs that they could have been offered on what was known before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from cypher.core.entities import Event, Person
from cypher.core.vectors import Doubles, Floats
from models.ranking.config import FEEDBACK_VALUE
from models.ranking.fit import Appeal
from models.ranking.index import JobIndex
from models.ranking.profiles import build_profiles, events_by_row
from models.ranking.shortlist import Shortlister
from models.training import config
from models.training.snapshot import Snapshot


class Moment(NamedTuple):
    """The event with that `number` among a person's."""

    person: Person
    number: int

    @property
    def event(self) -> Event:
        return self.person.feedback[self.number]

    @property
    def before(self) -> Person:
        """Events at the very same time are not earlier."""
        return replace(self.person, feedback=[each for each in self.person.feedback if each.at < self.event.at])


class Choices(NamedTuple):
    """Moments by jobs. The last job is the event's, and `values` are those of the events.

    `counts` says how many jobs each stands for: one of the pool for itself, and one drawn at random for many.
    """

    features: Floats
    counts: Doubles
    values: Doubles


class Timeline(NamedTuple):
    """The moments to learn from, and the latest, to try weights on. Both are empty if there are too few."""

    earlier: list[Moment]
    latest: list[Moment]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Timeline:
        """Nothing can be learnt from the first thing that is known of a person."""
        jobs = {job.id for job in snapshot.jobs}
        moments = [Moment(user, number) for user in snapshot.users for number in range(len(user.feedback))]
        moments = [m for m in moments if m.event.job in jobs and (m.number or m.person.links or m.person.facts)]
        moments = sorted(moments, key=lambda m: (m.event.at, m.person.id, m.number))[-config.MOST_EVENTS :]
        if len(moments) < config.FEWEST_EVENTS:
            return cls([], [])
        cut = round((1 - config.TRIAL_SHARE) * len(moments))
        return cls(moments[:cut], moments[cut:])

    def before_the_trial(self, person: Person) -> Person:
        start = self.latest[0].event.at if self.latest else np.inf
        return replace(person, feedback=[event for event in person.feedback if event.at < start])


def employers_appeal(people: Sequence[Person], jobs: JobIndex, before: float = np.inf) -> Appeal:
    """From how many people took an interest in each of an employer's jobs."""
    interest = Counter(
        job for person in people for job in {e.job for e in person.feedback if e.at < before and e.kind != "dismissed"}
    )
    counts = np.array([interest[id_] for id_ in jobs.ids])
    if not counts.any():
        return Appeal()
    employers, owner, sizes = np.unique(jobs.table.employers, return_inverse=True, return_counts=True)
    rates = (np.bincount(owner, counts) / counts.mean() + config.APPEAL_PRIOR) / (sizes + config.APPEAL_PRIOR)
    values = np.clip(np.log(rates) / config.FULL_APPEAL, -1, 1) * (employers != 0)
    return Appeal(employers, values.astype(np.float32))


def gather_choices(shortlist: Shortlister, people: Sequence[Person], moments: Sequence[Moment], seed: int) -> Choices:
    """Without the moments before which nothing useful was known."""
    rng, parts = np.random.default_rng(seed), []
    for some in chunked(moments, ceil(len(moments) / config.APPEAL_STEPS)):
        appeal = employers_appeal(people, shortlist.jobs, before=some[0].event.at)
        parts.append(_choices(replace(shortlist, fit=replace(shortlist.fit, appeal=appeal)), some, rng))
    return Choices(*map(np.concatenate, zip(*parts, strict=True)))


def _choices(shortlist: Shortlister, moments: Sequence[Moment], rng: np.random.Generator) -> Choices:
    jobs, people = shortlist.jobs, [moment.before for moment in moments]
    profiles = build_profiles(shortlist.embedder, jobs, people)
    drawn = rng.integers(len(jobs.ids), size=(len(moments), config.RANDOM_JOBS))
    chosen = np.array([[jobs.row(moment.event.job)] for moment in moments], np.int64)
    pool, features, _ = shortlist(profiles, jobs.everything(), also=np.hstack([drawn, chosen]))
    counts = pool.valid.astype(np.float64)
    for own, person, rows, valid in zip(counts, people, pool.rows, pool.valid, strict=True):
        others = slice(-config.RANDOM_JOBS - 1, -1)
        own[others] = ~np.isin(rows[others], rows[valid]) * len(jobs.ids) / config.RANDOM_JOBS
        own[np.isin(rows, [rows[-1], *events_by_row(jobs, person)])] = 0
        own[-1] = 1
    values = np.array([FEEDBACK_VALUE[moment.event.kind] for moment in moments])
    has_profile = [bool(profile.items) for profile in profiles]
    return Choices(features[has_profile], counts[has_profile], values[has_profile])
