"""Builds a list one job at a time. A job's Q-value is its fit, less its redundancy with the jobs above it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cypher.core.vectors import Floats, Integers
from models.ranking import config
from models.ranking.index import JobIndex
from models.ranking.search import Pool


@dataclass(frozen=True)
class Ranking:
    """One person's list, best first. `columns` are the jobs' places in the pool."""

    rows: Integers
    columns: Integers
    q_values: Floats
    fits: Floats


class SkillSets:
    """The hashed skill sets of each pool's jobs, from signatures of shape (pools, jobs, words)."""

    def __init__(self, signatures: NDArray[np.uint64]) -> None:
        self._words = np.ascontiguousarray(signatures.transpose(0, 2, 1))
        self._sizes = np.bitwise_count(self._words).sum(1, dtype=np.uint16)

    def overlap(self, columns: Integers | int) -> Floats:
        """The Jaccard overlap of every job with one job of its pool."""
        pools = np.arange(len(self._words))
        shared = np.bitwise_count(self._words & self._words[pools, :, columns, None]).sum(1, dtype=np.uint16)
        either = np.maximum(self._sizes + self._sizes[pools, columns, None] - shared, 1)
        overlap: Floats = np.divide(shared, either, dtype=np.float32)
        return overlap


def q_value(value: float) -> float:
    """As printed and stored."""
    return round(float(value), config.DECIMALS)


def build_lists(jobs: JobIndex, pool: Pool, fits: Floats, redundancy: Floats, k: int) -> list[Ranking]:
    """Take the job with the highest Q-value, `k` times. Ties go to the lower id.

    `redundancy` is what a job loses at each step of skill overlap with one that is listed already.
    """
    people, skills = np.arange(len(fits)), SkillSets(jobs.signatures(pool.rows))
    free = np.where(pool.valid, fits.round(config.DECIMALS), -np.inf).astype(np.float32)
    penalty = np.zeros_like(free)
    picks, values = [], []
    for _ in range(min(k, free.shape[1])):
        q = free - penalty
        pick = q.argmax(1)
        picks.append(pick)
        values.append(q[people, pick])
        free[people, pick] = -np.inf
        steps = np.rint(skills.overlap(pick) * config.OVERLAP_STEPS).astype(np.intp)
        np.maximum(penalty, redundancy[steps], out=penalty)
    columns, q_values = np.stack(picks, 1), np.stack(values, 1)
    rows, listed_fits = np.take_along_axis(pool.rows, columns, 1), np.take_along_axis(fits, columns, 1)
    lengths = np.isfinite(q_values).sum(1)
    return [Ranking(rows[i, :n], columns[i, :n], q_values[i, :n], listed_fits[i, :n]) for i, n in enumerate(lengths)]
