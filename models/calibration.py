"""The fits from which a match is fair or strong."""

from dataclasses import replace
from typing import Any

import numpy as np
from more_itertools import chunked

from cypher.records import Entity
from models.relevance import PROXY, Qrels, Task, labelled_task, proxy_task, task_profiles
from models.scoring import Scorer
from models.snapshot import Snapshot, is_held_out, shuffled

CHANCES = (0.15, 0.5)  # that a fair and a strong match are relevant
ENOUGH = 30  # examples of each outcome
UNCALIBRATED = [0.4, 0.65]


def hide_feedback(person: Entity) -> tuple[Entity, list[tuple[str, str]]]:
    """The person with half of their feedback, and the other half."""
    hidden = set(shuffled(sorted({job for job, _ in person.feedback}))[::2])
    kept = [event for event in person.feedback if event[0] not in hidden]
    return replace(person, feedback=kept), [event for event in person.feedback if event[0] in hidden]


def _outcomes(scorer: Scorer, task: Task, judged_only: bool) -> list[tuple[float, bool]]:
    """The fit of each job in each pool, and whether it is relevant."""
    outcomes = []
    for profiles in chunked(task_profiles(scorer, task), 128):
        pool, features = scorer.describe(profiles, np.ones(len(scorer.jobs.ids), bool))
        for profile, rows, valid, fits in zip(profiles, pool.rows, pool.valid, scorer.fit(features), strict=True):
            grades = [task.qrels[profile.id].get(scorer.jobs.ids[row]) for row in rows[valid]]
            outcomes += [
                (fit, (grade or 0) > 0)
                for fit, grade in zip(fits[valid].tolist(), grades, strict=True)
                if grade is not None or not judged_only
            ]
    return outcomes


def _feedback_task(users: list[Entity]) -> Task:
    halves = [hide_feedback(user) for user in users if user.feedback][:2000]
    qrels = {
        p.id: {job: int((job, "dismissed") not in hidden) for job, kind in hidden if kind != "viewed"}
        for p, hidden in halves
    }
    return Task("feedback", [person for person, _ in halves], qrels, {})


def calibrate(scorer: Scorer, snapshot: Snapshot, labels: Qrels | None) -> dict[str, Any]:
    """A logistic curve from fit to relevance: on labels if given, else on feedback, else on the proxy."""
    from sklearn.linear_model import LogisticRegression

    unseen = [job for job in snapshot.jobs if is_held_out(job.id, len(snapshot.jobs))]
    tasks = [_feedback_task(snapshot.users), proxy_task(scorer, unseen)] if scorer.jobs.ids else []
    for task in [labelled_task(scorer, snapshot.users, labels), *tasks] if labels else tasks:
        fits, relevant = np.array(_outcomes(scorer, task, task.name == "feedback")).reshape(-1, 2).T
        if min(relevant.sum(), (1 - relevant).sum()) >= ENOUGH:
            curve = LogisticRegression(C=100).fit(fits[:, None], relevant)
            slope, intercept = float(curve.coef_[0, 0]), float(curve.intercept_[0])
            if slope > 1:
                thresholds = [round(float(np.log(p / (1 - p)) - intercept) / slope, 4) for p in CHANCES]
                return {"thresholds": thresholds, "calibrated_on": "the proxy" if task.name == PROXY else task.name}
    return {"thresholds": UNCALIBRATED, "calibrated_on": "nothing (too few examples)"}
