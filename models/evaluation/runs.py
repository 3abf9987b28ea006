"""Lists for a task's queries: ours, and the baselines'."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from cypher.core.vectors import Mask, top_columns
from models.evaluation.relevance import Task
from models.ranking.items import Profile
from models.ranking.scorer import Scorer

Run = dict[str, list[int]]  # job rows by query, best first


def skill_matrix(scorer: Scorer) -> csr_array:
    """Jobs by skills."""
    jobs, columns = scorer.jobs, scorer.jobs.table.skills
    shape = (len(jobs.ids), len(scorer.model.embedder.catalogue.ids) + len(jobs.late))
    return csr_array((np.ones(len(columns), np.float32), columns, np.append(jobs.starts, len(columns))), shape=shape)


def best_rows(scores: NDArray[np.floating], profile: Profile, allowed: Mask, k: int) -> list[int]:
    scores = np.where(allowed, scores, -np.inf)
    scores[profile.barred] = -np.inf
    rows = np.sort(top_columns(scores[None], k)[0])
    return [int(row) for row in rows[np.argsort(-scores[rows], kind="stable")] if np.isfinite(scores[row])]


def own_run(scorer: Scorer, task: Task, k: int, allowed: Mask) -> Run:
    lists = scorer.rank(task.profiles(scorer), k, allowed)
    return {person.id: listed.ranking.rows.tolist() for person, listed in zip(task.people, lists, strict=True)}


def baseline_runs(scorer: Scorer, task: Task, k: int, allowed: Mask, interest: Mapping[str, int]) -> dict[str, Run]:
    """Popularity is by the `interest` in a job, and then by how many people hold its skills."""
    profiles, skills = task.profiles(scorer), skill_matrix(scorer)
    by_skill, rng = skills.T.tocsr(), np.random.default_rng(0)
    holders = np.bincount([row for profile in profiles for row in profile.skill_rows], minlength=skills.shape[1])
    supply = skills @ holders
    popularity = np.array([interest.get(id_, 0) for id_ in scorer.jobs.ids]) + supply / (supply.max() + 1)
    return {
        "skill overlap": {p.id: best_rows(by_skill[p.skill_rows].sum(0), p, allowed, k) for p in profiles},
        "popularity": {p.id: best_rows(popularity, p, allowed, k) for p in profiles},
        "random": {p.id: best_rows(rng.random(len(allowed)), p, allowed, k) for p in profiles},
    }
