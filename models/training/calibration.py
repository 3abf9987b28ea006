"""The merits from which a match is fair or strong, where the user's own labels say."""

from collections.abc import Iterator

import numpy as np
from more_itertools import chunked

from ingest.readers.qrels import Qrels
from models.evaluation.relevance import Task, labelled_task
from models.ranking.config import STRENGTHS
from models.ranking.scorer import Scorer
from models.ranking.strength import Strength
from models.training import config
from models.training.snapshot import Snapshot

UNCALIBRATED = Strength(STRENGTHS, "the defaults")
_BATCH = 128


def calibrate(scorer: Scorer, snapshot: Snapshot, labels: Qrels) -> Strength:
    """By a logistic curve from merit to relevance."""
    from sklearn.linear_model import LogisticRegression

    task = labelled_task(scorer.jobs, snapshot.users, labels)
    merits, relevant = np.array(list(_outcomes(scorer, task))).reshape(-1, 2).T
    if min(relevant.sum(), (1 - relevant).sum()) < config.ENOUGH_OUTCOMES:
        return UNCALIBRATED
    curve = LogisticRegression(C=config.CALIBRATION_C).fit(merits[:, None], relevant)
    slope, intercept = float(curve.coef_[0, 0]), float(curve.intercept_[0])
    if slope <= config.MIN_SLOPE:
        return UNCALIBRATED
    return Strength([round(float(np.log(p / (1 - p)) - intercept) / slope, 4) for p in config.CHANCES], task.name)


def _outcomes(scorer: Scorer, task: Task) -> Iterator[tuple[float, bool]]:
    """The merit of each job in each pool, and whether it is relevant."""
    for profiles in chunked(task.profiles(scorer), _BATCH):
        pool, _, merits, _ = scorer.score(profiles, scorer.jobs.everything())
        for profile, rows, valid, own in zip(profiles, pool.rows, pool.valid, merits.values, strict=True):
            grades = task.qrels[profile.id]
            for row, merit in zip(rows[valid].tolist(), own[valid].tolist(), strict=True):
                yield merit, grades.get(scorer.jobs.ids[row], 0) > 0
