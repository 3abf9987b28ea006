"""The fits from which a match is fair or strong."""

from collections.abc import Iterator

import numpy as np
from more_itertools import chunked

from cypher.core.entities import Event, Person
from ingest.readers.qrels import Qrels
from models.evaluation.relevance import PROXY, Task, is_held_out, labelled_task, proxy_task
from models.ranking.fit import Strength
from models.ranking.scorer import Scorer
from models.training import config
from models.training.experience import hide_feedback
from models.training.snapshot import Snapshot

UNCALIBRATED = Strength(config.UNCALIBRATED, "nothing (too few examples)")
_FEEDBACK = "feedback"
_BATCH = 128


def calibrate(scorer: Scorer, snapshot: Snapshot, labels: Qrels | None) -> Strength:
    """A logistic curve from fit to relevance: on labels if given, else on feedback, else on the proxy."""
    from sklearn.linear_model import LogisticRegression

    for task in _tasks(scorer, snapshot, labels):
        fits, relevant = np.array(list(_outcomes(scorer, task))).reshape(-1, 2).T
        if min(relevant.sum(), (1 - relevant).sum()) < config.ENOUGH_OUTCOMES:
            continue
        curve = LogisticRegression(C=config.CALIBRATION_C).fit(fits[:, None], relevant)
        slope, intercept = float(curve.coef_[0, 0]), float(curve.intercept_[0])
        if slope > config.MIN_SLOPE:
            thresholds = [round(float(np.log(p / (1 - p)) - intercept) / slope, 4) for p in config.CHANCES]
            return Strength(thresholds, "the proxy" if task.name == PROXY else task.name)
    return UNCALIBRATED


def _tasks(scorer: Scorer, snapshot: Snapshot, labels: Qrels | None) -> Iterator[Task]:
    if labels:
        yield labelled_task(scorer.jobs, snapshot.users, labels)
    if scorer.jobs.ids:
        yield _feedback_task(snapshot.users)
        yield proxy_task(scorer.jobs, [job for job in snapshot.jobs if is_held_out(job.id, len(snapshot.jobs))])


def _feedback_task(users: list[Person]) -> Task:
    task = Task(_FEEDBACK)
    for user in [user for user in users if user.feedback][: config.CALIBRATION_PEOPLE]:
        person, hidden = hide_feedback(user)
        decided = [event.job for event in hidden if event.kind != "viewed"]
        task.people.append(person)
        task.qrels[person.id] = {job: int(Event(job, "dismissed") not in hidden) for job in decided}
    return task


def _outcomes(scorer: Scorer, task: Task) -> Iterator[tuple[float, bool]]:
    """The fit of each job in each pool, and whether it is relevant. Feedback says nothing of jobs that have none."""
    for profiles in chunked(task.profiles(scorer), _BATCH):
        pool, fits = scorer.score(profiles, scorer.jobs.everything())
        for profile, rows, valid, own_fits in zip(profiles, pool.rows, pool.valid, fits, strict=True):
            grades = task.qrels[profile.id]
            for row, fit in zip(rows[valid].tolist(), own_fits[valid].tolist(), strict=True):
                job = scorer.jobs.ids[row]
                if job in grades or task.name != _FEEDBACK:
                    yield fit, grades.get(job, 0) > 0
