"""Candidates, features and list building. Training, evaluation, serving and explanations all score through here."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.records import Entity
from cypher.taxonomy import Concept
from ingest.encoder import Floats, in_threads, unit
from models.facets import Filters, Mask, eligible, locality, place_codes
from models.index import Index, spans
from models.model import DIMENSION, Model
from models.profiles import (
    FEEDBACK,
    FEEDBACK_VALUE,
    LOCATION,
    OCCUPATION,
    SKILL,
    Batch,
    Item,
    Profile,
    batched_product,
    encode_people,
    entries_of,
    person_items,
)
from models.search import nearest

T = TypeVar("T")
POOL = 200
VOTERS = 100
VOTE_TEMPERATURE = 0.12
OVERLAP_STEPS = 100
REWARD = {"cosine": 0.25, "consensus": 0.75, "coverage": 0.06, "occupation": 0.03, "locality": 0.12, "taste": 0.2}
FEATURES = tuple(REWARD)
Rows = NDArray[np.int64]


def reward(features: Floats) -> Floats:
    return features @ np.array(list(REWARD.values()), np.float32)


def duplicate_penalty(overlap: Floats) -> Floats:
    return np.asarray(0.1 * np.clip((overlap - 0.6) / 0.2, 0, 1), np.float32)


class SkillSets:
    """The hashed skill sets of each pool's jobs, from signatures of shape (pools, jobs, words)."""

    def __init__(self, signatures: NDArray[np.uint64]) -> None:
        self._words = np.ascontiguousarray(signatures.transpose(0, 2, 1))
        self._sizes = np.bitwise_count(self._words).sum(1, dtype=np.uint16)

    def overlap(self, columns: Rows | int) -> Floats:
        """The Jaccard overlap of every job with one job of its pool."""
        pools = np.arange(len(self._words))
        shared = np.bitwise_count(self._words & self._words[pools, :, columns, None]).sum(1, dtype=np.uint16)
        either = np.maximum(self._sizes + self._sizes[pools, columns, None] - shared, 1)
        overlap: Floats = np.divide(shared, either, dtype=np.float32)
        return overlap


def _side_by_side(work: Callable[[list[Profile]], T], profiles: Sequence[Profile]) -> list[T]:
    """Share profiles among threads, each with one BLAS thread, which is faster than threads within each product."""
    chunks = list(chunked(profiles, min(500, max(32, -(-len(profiles) // (os.cpu_count() or 1))))))
    if len(chunks) < 2:
        return list(map(work, chunks))
    with _thread_pools().limit(limits=1, user_api="blas"):
        return list(in_threads(work, chunks))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@dataclass(frozen=True)
class Pool:
    """Job rows for each profile. Only `valid` ones vote and can be listed; the others are padding, or asked about."""

    rows: Rows
    valid: Mask

    def with_jobs(self, rows: Sequence[int]) -> "Pool":
        extra = np.tile(np.array(rows, np.int64), (len(self.rows), 1))
        return Pool(np.hstack([self.rows, extra]), np.hstack([self.valid, np.zeros(extra.shape, bool)]))


@dataclass(frozen=True)
class Ranking:
    """One person's list, best first: job rows, with `q_values` = `fits` less redundancy."""

    rows: Rows
    q_values: Floats
    fits: Floats


@dataclass(frozen=True)
class Scorer:
    model: Model
    jobs: Index
    exact: bool = False

    def profiles(self, people: Sequence[Entity], extra: Iterable[Concept] = ()) -> list[Profile]:
        """A profile has no items if nothing in it is known: to a taxonomy, or to any job."""
        entries = entries_of(self.model, people, extra)
        profiles = []
        for person in people:
            items = person_items(self.model, person, entries)
            if self.jobs.late:
                items = [item._replace(row=self.jobs.late.get(item.id, item.row)) for item in items]
            if all(item.row < 0 and item.kind == SKILL and entries[item.id].origin == "record" for item in items):
                profiles.append(Profile(person.id, [], [0, 0, 0], []))
                continue
            dismissed = {job for job, kind in person.feedback if kind == "dismissed"}
            values: dict[str, tuple[float, str]] = {}
            for job, kind in person.feedback:
                if job not in dismissed or kind == "dismissed":
                    values[job] = max(values.get(job, (-1.0, "")), (FEEDBACK_VALUE[kind], kind))
            rows = {job: row for job in values if (row := self.jobs.row(job)) is not None}
            items += [
                Item(FEEDBACK, job, values[job][1], values[job][0], self.jobs.arrays["titles"][row])
                for job, row in rows.items()
            ]
            if person.fields.get("country"):
                items.append(
                    Item(LOCATION, "location", person.fields["location"], 0.0, np.zeros(DIMENSION, np.float32))
                )
            profiles.append(
                Profile(person.id, items, place_codes(person.fields), [rows[job] for job in dismissed if job in rows])
            )
        return profiles

    def eligible(self, filters: Filters) -> Mask:
        return eligible("Job", self.jobs.arrays, filters)

    def pool(
        self, profiles: Sequence[Profile], vectors: tuple[Floats, Floats], allowed: Mask, size: int = POOL
    ) -> Pool:
        """The nearest allowed jobs, with local ones and ones to the person's taste drawn nearer."""
        cells = None if self.exact else self.model.arrays["cells"]
        return Pool(*nearest(self.jobs, cells, vectors[0] + 0.5 * vectors[1], profiles, allowed, size))

    def features(
        self,
        batch: Batch,
        vectors: tuple[Floats, Floats],
        pool: Pool,
        masks: NDArray[np.floating] | None = None,
        columns: Any = slice(None),
    ) -> Floats:
        """FEATURES for the pool's `columns`. With `masks`, one profile is scored once for each row of them."""
        person, taste = vectors
        titles = self.jobs.arrays["titles"].take(pool.rows, axis=0)
        cosine = batched_product(
            person[:, None], self.jobs.arrays["vectors"].take(pool.rows, axis=0).transpose(0, 2, 1)
        )[:, 0]
        # The nearest jobs vote on what the person's line of work is called. Jobs with such a title gain.
        votes = np.where(pool.valid, cosine, np.float32(-2))
        best = votes.max(1, keepdims=True)
        voters = np.exp((votes - best) / np.float32(VOTE_TEMPERATURE))
        if voters.shape[1] > VOTERS:
            voters = np.maximum(voters - np.partition(voters, -VOTERS, axis=1)[:, -VOTERS, None] * np.float32(0.999), 0)
        line = unit(batched_product(voters[:, None], titles)[:, 0]) * np.maximum(best, 0)
        consensus, liking = batched_product(
            np.stack([line, taste], 1), titles[:, columns].transpose(0, 2, 1)
        ).transpose(1, 0, 2)

        held = batch.kinds[:, [SKILL, OCCUPATION, LOCATION]] * (1.0 if masks is None else masks[:, None])
        coverage, occupation, local = batched_product(held, self._matches(batch, pool.rows[:, columns])).transpose(
            1, 0, 2
        )
        return np.stack(
            [cosine[:, columns], consensus, coverage, np.minimum(occupation, 1), local, liking], 2, dtype=np.float32
        )

    def _matches(self, batch: Batch, rows: Rows) -> NDArray[np.float64]:
        """(profiles, items, jobs): a skill's share of the job's skills, an occupation's nearness, the place's
        locality.
        """
        arrays, (count, width) = self.jobs.arrays, rows.shape
        matches = np.zeros((count, batch.rows.shape[1], width))
        slots = np.full((count, len(self.model.rows) + len(self.jobs.late)), -1, np.int16)
        person, item = np.nonzero(batch.kinds[:, SKILL] & (batch.rows >= 0))
        slots[person, batch.rows[person, item]] = item
        sizes = arrays["sizes"][rows]
        entries = spans(self.jobs.starts[rows].ravel(), sizes.ravel())
        wanted = np.split(arrays["skills"].take(entries), np.cumsum(sizes.sum(1))[:-1])
        slot = np.concatenate([own.take(some) for own, some in zip(slots, wanted, strict=True)])
        hits = np.flatnonzero(slot >= 0)
        # Where each job's column starts in `matches`, for each of its skills.
        column = np.repeat((np.arange(count)[:, None] * matches[0].size + np.arange(width)).ravel(), sizes.ravel())
        matches.put(
            column.take(hits) + slot.take(hits).astype(np.intp) * width, arrays["shares"].take(entries.take(hits))
        )

        person, item = np.nonzero(batch.kinds[:, OCCUPATION])
        asked, own, isco = (
            arrays["occupations"][rows[person]],
            batch.rows[person, item, None],
            batch.isco[person, item, None],
        )
        nearness = [
            (asked[..., 0] == own) & (own >= 0),
            (asked[..., 1] == isco) & (isco >= 0),
            (asked[..., 1] // 10 == isco // 10) & (isco >= 0),
        ]
        matches[person, item] = np.select(nearness, [1.0, 0.6, 0.3], 0.0)

        person, item = np.nonzero(batch.kinds[:, LOCATION])
        matches[person, item] = locality(
            batch.place[person, None], arrays["place"][rows[person]], arrays["remote"][rows[person]]
        )
        return matches

    def fit(self, features: Floats) -> Floats:
        flat = features.reshape(-1, len(FEATURES)).astype(np.float64)
        return np.asarray(self.model.fit(flat).reshape(features.shape[:-1]), np.float32)

    def describe(
        self, profiles: Sequence[Profile], allowed: Mask, size: int = POOL, also: Sequence[int] = ()
    ) -> tuple[Pool, Floats]:
        """Each profile's pool, followed by the jobs in `also`, and their features."""
        starts = range(0, len(profiles), 32)  # features are worked out in pieces that fit the processor's cache
        batches = [Batch.of(profiles[start : start + 32]) for start in starts]
        vectors = [encode_people(self.model, batch) for batch in batches]
        people, tastes = (np.concatenate(part) for part in zip(*vectors, strict=True))
        pool = self.pool(profiles, (people, tastes), allowed, size).with_jobs(also)
        pools = (Pool(pool.rows[start : start + 32], pool.valid[start : start + 32]) for start in starts)
        return pool, np.concatenate(list(map(self.features, batches, vectors, pools)))

    def fits_of(self, profiles: Sequence[Profile], allowed: Mask, job: int) -> Floats:
        """The fit of one job for each profile."""
        parts = _side_by_side(lambda some: self.fit(self.describe(some, allowed, also=[job])[1][:, -1]), profiles)
        return np.concatenate([np.zeros(0, np.float32), *parts])

    def signatures(self, rows: Rows) -> NDArray[np.uint64]:
        signatures: NDArray[np.uint64] = self.jobs.arrays["signatures"].view(np.uint64).take(rows, axis=0)
        return signatures

    def lists(self, pool: Pool, fits: Floats, k: int, redundancy: Floats | None = None) -> list[Ranking]:
        """Take the job with the highest Q-value, `k` times. Ties go to the lower id."""
        table = self.model.arrays["redundancy"] if redundancy is None else redundancy
        people, skills = np.arange(len(fits)), SkillSets(self.signatures(pool.rows))
        free = np.where(pool.valid, fits.round(6), -np.inf).astype(np.float32)
        penalty, picks, values = np.zeros_like(free), [], []
        for _ in range(min(k, free.shape[1])):
            q = free - penalty
            pick = q.argmax(1)
            picks.append(pick)
            values.append(q[people, pick])
            free[people, pick] = -np.inf
            overlap = skills.overlap(pick)
            np.maximum(penalty, table[np.rint(overlap * OVERLAP_STEPS).astype(np.intp)], out=penalty)
        columns, q_values = np.stack(picks, 1), np.stack(values, 1)
        rows, chosen_fits = np.take_along_axis(pool.rows, columns, 1), np.take_along_axis(fits, columns, 1)
        return [
            Ranking(rows[i, :n], q_values[i, :n], chosen_fits[i, :n])
            for i, n in enumerate(np.isfinite(q_values).sum(1))
        ]

    def rank(self, profiles: Sequence[Profile], k: int, allowed: Mask) -> list[Ranking]:
        """The top `k` for each profile. An empty profile gets none."""

        def some(chunk: list[Profile]) -> list[Ranking]:
            pool, features = self.describe(chunk, allowed, max(POOL, k))
            known = np.array([bool(profile.items) for profile in chunk])
            return self.lists(Pool(pool.rows, pool.valid & known[:, None]), self.fit(features), k)

        return [ranking for rankings in _side_by_side(some, profiles) for ranking in rankings]
