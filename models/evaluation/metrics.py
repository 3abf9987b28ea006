"""The quality of lists. The measures are defined as in trec_eval."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

import numpy as np
from scipy import stats

from cypher.core.vectors import Doubles, Mask
from models.evaluation.relevance import NEAR_DUPLICATE, Task
from models.evaluation.runs import Run, skill_matrix
from models.ranking.scorer import Scorer

RESAMPLES = 1000


class Estimate(TypedDict):
    """The mean over people, and its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


class Measures(TypedDict):
    precision: Estimate
    recall: Estimate
    f1: Estimate
    ndcg: Estimate
    mrr: Estimate
    coverage: float  # the share of the catalogue that is listed for anyone
    near_duplicates: float
    paper_overlap: float  # the paper's precision: the share of listed jobs that share any skill with the person


class Quality(NamedTuple):
    precision: float
    recall: float
    f1: float
    ndcg: float
    mrr: float


def list_quality(listed: Sequence[str], grades: Mapping[str, int], k: int) -> Quality:
    """Of the first `k` jobs. A job is relevant from a grade of 1."""
    gains = [max(grades.get(job, 0), 0) for job in listed[:k]]
    relevant = sorted((grade for grade in grades.values() if grade > 0), reverse=True)
    hits = np.flatnonzero(gains)
    if not len(hits):
        return Quality(0.0, 0.0, 0.0, 0.0, 0.0)
    precision, recall = len(hits) / k, len(hits) / len(relevant)
    return Quality(
        precision=precision,
        recall=recall,
        f1=2 * precision * recall / (precision + recall),
        ndcg=_discounted(gains) / _discounted(relevant[:k]),
        mrr=1 / (int(hits[0]) + 1),
    )


def _discounted(gains: Sequence[int]) -> float:
    return float(np.sum(gains / np.log2(np.arange(len(gains)) + 2)))


def estimate(values: Doubles) -> Estimate:
    low = high = values.mean()
    if np.ptp(values):
        resampled = stats.bootstrap((values,), np.mean, n_resamples=RESAMPLES, batch=100, method="percentile", rng=0)
        low, high = resampled.confidence_interval
    return Estimate(mean=round(float(values.mean()), 4), low=round(float(low), 4), high=round(float(high), 4))


def measure(scorer: Scorer, task: Task, run: Run, k: int, allowed: Mask) -> Measures:
    ids = scorer.jobs.ids
    qualities = [list_quality([ids[row] for row in rows], task.qrels.get(query, {}), k) for query, rows in run.items()]
    precision, recall, f1, ndcg, mrr = map(estimate, np.array(qualities).T)

    skills, copies, sharing = skill_matrix(scorer), 0, 0
    for profile in scorer.profiles(task.people):
        listed = skills[run[profile.id]]
        shared, sizes = (listed @ listed.T).toarray(), listed.sum(1)
        jaccard = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
        copies += int(np.tril(jaccard >= NEAR_DUPLICATE - 1e-6, -1).any(1).sum())
        sharing += int((listed[:, profile.skill_rows].sum(1) > 0).sum())
    places = max(sum(map(len, run.values())), 1)
    return Measures(
        precision=precision,
        recall=recall,
        f1=f1,
        ndcg=ndcg,
        mrr=mrr,
        coverage=round(len({row for rows in run.values() for row in rows}) / max(int(allowed.sum()), 1), 4),
        near_duplicates=round(copies / places, 4),
        paper_overlap=round(sharing / places, 4),
    )
