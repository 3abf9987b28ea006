"""The features of a person and a job.

A model lists the features that it was trained on by name, and is scored with only those. So a feature can be added
freely. One whose meaning changes needs a new name, and models that list the old name are then trained again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cypher.core.vectors import Doubles, Floats, Integers, Mask, batched_product, unit
from models.ranking import config
from models.ranking.candidates import Pool
from models.ranking.index import JobIndex
from models.ranking.items import LOCATION, OCCUPATION, SKILL, Batch, Encoded

Values = NDArray[np.floating]  # profiles by jobs
ALL_COLUMNS = slice(None)


class Comparison:
    """Profiles beside the `columns` of their pools, with the products that features share.

    With `masks`, the batch has one profile, which is compared once for each row with only the items that the row keeps.
    """

    def __init__(
        self,
        jobs: JobIndex,
        batch: Batch,
        encoded: Encoded,
        pool: Pool,
        masks: Doubles | None = None,
        columns: slice = ALL_COLUMNS,
    ) -> None:
        titles = jobs.table.titles.take(pool.rows, axis=0)
        cosines = batched_product(encoded.vectors[:, None], jobs.table.vectors.take(pool.rows, axis=0).mT)[:, 0]
        self.cosines = cosines[:, columns]

        wanted = np.stack([_line_of_work(cosines, pool.valid, titles), encoded.tastes], 1)
        self.title_to_vote, self.title_to_taste = batched_product(wanted, titles[:, columns].mT).swapaxes(0, 1)

        held = batch.kinds[:, [SKILL, OCCUPATION, LOCATION]] * (1.0 if masks is None else masks[:, None])
        matches = _item_matches(jobs, batch, pool.rows[:, columns])
        self.skill_shares, self.occupation_nearness, self.localities = batched_product(held, matches).swapaxes(0, 1)


@dataclass(frozen=True)
class Feature:
    """`reward` is its weight in the reward that Q-learning starts from."""

    name: str
    reward: float
    values: Callable[[Comparison], Values]


COSINE = Feature("cosine", reward=0.25, values=lambda pairs: pairs.cosines)
CONSENSUS = Feature("consensus", reward=0.75, values=lambda pairs: pairs.title_to_vote)
COVERAGE = Feature("coverage", reward=0.06, values=lambda pairs: pairs.skill_shares)
SAME_OCCUPATION = Feature("occupation", reward=0.03, values=lambda pairs: np.minimum(pairs.occupation_nearness, 1))
LOCALITY = Feature("locality", reward=0.12, values=lambda pairs: pairs.localities)
TASTE = Feature("taste", reward=0.2, values=lambda pairs: pairs.title_to_taste)
FEATURES = {feature.name: feature for feature in (COSINE, CONSENSUS, COVERAGE, SAME_OCCUPATION, LOCALITY, TASTE)}


def feature_values(features: Sequence[Feature], comparison: Comparison) -> Floats:
    """Of shape (profiles, jobs, features)."""
    return np.stack([feature.values(comparison) for feature in features], 2, dtype=np.float32)


def _line_of_work(cosines: Values, valid: Mask, titles: Floats) -> Values:
    """The nearest jobs vote on what the person's line of work is called. The nearer the best, the surer the vote."""
    nearness = np.where(valid, cosines, np.float32(-2))
    best = nearness.max(1, keepdims=True)
    votes = np.exp((nearness - best) / np.float32(config.VOTE_TEMPERATURE))
    if votes.shape[1] > config.VOTERS:
        last = np.partition(votes, -config.VOTERS, axis=1)[:, -config.VOTERS, None]
        votes = np.maximum(votes - last * np.float32(config.VOTE_FLOOR), 0)
    line: Values = unit(batched_product(votes[:, None], titles)[:, 0]) * np.maximum(best, 0)
    return line


def _item_matches(jobs: JobIndex, batch: Batch, rows: Integers) -> Doubles:
    """How far each item meets each job, of shape (profiles, items, jobs)."""
    table = jobs.table
    matches = _skill_shares(jobs, batch, rows)

    profile, item = np.nonzero(batch.kinds[:, OCCUPATION])
    own, own_isco = batch.rows[profile, item, None], batch.isco[profile, item, None]
    asked, asked_isco = table.occupations[rows[profile]], table.isco[rows[profile]]
    same = [
        (asked == own) & (own >= 0),
        (asked_isco == own_isco) & (own_isco >= 0),
        (asked_isco // 10 == own_isco // 10) & (own_isco >= 0),
    ]
    matches[profile, item] = np.select(same, [config.SAME_OCCUPATION, config.SAME_ISCO_UNIT, config.SAME_ISCO_MINOR])

    for row, column in zip(*np.nonzero(batch.kinds[:, LOCATION]), strict=True):
        matches[row, column] = jobs.nearness.locality(batch.places[row], rows[row])
    return matches


def _skill_shares(jobs: JobIndex, batch: Batch, rows: Integers) -> Doubles:
    """Each skill's share of each job's skills, of shape (profiles, items, jobs)."""
    (profiles, width), items = rows.shape, batch.rows.shape[1]
    # For each profile, which of its items each concept is, if any. The last column stands for all later concepts.
    item_of = np.full((profiles, batch.rows.max() + 2), -1, np.int16)
    profile, item = np.nonzero(batch.kinds[:, SKILL] & (batch.rows >= 0))
    item_of[profile, batch.rows[profile, item]] = item

    sizes, entries = jobs.table.sizes[rows], jobs.entries(rows.ravel())
    wanted = np.split(jobs.table.skills.take(entries), np.cumsum(sizes.sum(1))[:-1])
    held_as = np.concatenate([own.take(skills, mode="clip") for own, skills in zip(item_of, wanted, strict=True)])
    hits = np.flatnonzero(held_as >= 0)

    shares = np.zeros((profiles, items, width))
    job_offsets = (np.arange(profiles)[:, None] * items * width + np.arange(width)).ravel()
    offsets = np.repeat(job_offsets, sizes.ravel()).take(hits) + held_as.take(hits).astype(np.intp) * width
    shares.put(offsets, jobs.table.shares.take(entries.take(hits)))
    return shares
