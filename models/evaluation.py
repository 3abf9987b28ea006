"""Ranking quality against baselines, and whether the explanations are faithful."""

from collections.abc import Mapping, Sequence
from typing import Any

import ir_measures
import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from ingest.matcher import top_columns
from models.attribution import Game, lime_values, shap_values
from models.facets import Mask
from models.profiles import SKILL, Profile
from models.relevance import NEAR_DUPLICATE, Task, task_profiles
from models.scoring import Scorer

Run = dict[str, list[int]]  # job rows by query, best first
METRICS = ("precision", "recall", "f1", "ndcg", "mrr")


def skill_matrix(scorer: Scorer) -> csr_array:
    """Jobs by skills."""
    jobs = scorer.jobs
    columns = jobs.arrays["skills"]
    shape = (len(jobs.ids), len(scorer.model.rows) + len(jobs.late))
    return csr_array((np.ones(len(columns), np.float32), columns, np.append(jobs.starts, len(columns))), shape=shape)


def _skills(profile: Profile) -> list[int]:
    return [item.row for item in profile.items if item.kind == SKILL and item.row >= 0]


def best_rows(scores: np.ndarray, profile: Profile, allowed: Mask, k: int) -> list[int]:
    scores = np.where(allowed, scores, -np.inf)
    scores[profile.dismissed] = -np.inf
    rows = np.sort(top_columns(scores[None], k)[0])
    return [int(row) for row in rows[np.argsort(-scores[rows], kind="stable")] if np.isfinite(scores[row])]


def own_run(scorer: Scorer, task: Task, k: int, allowed: Mask) -> Run:
    rankings = scorer.rank(task_profiles(scorer, task), k, allowed)
    return {person.id: ranking.rows.tolist() for person, ranking in zip(task.people, rankings, strict=True)}


def runs(scorer: Scorer, task: Task, k: int, allowed: Mask, reactions: Mapping[str, int]) -> dict[str, Run]:
    """Ours and the baselines. Popularity is by feedback, and then by how many people hold a job's skills."""
    profiles, skills = task_profiles(scorer, task), skill_matrix(scorer)
    by_skill, rng = skills.T.tocsr(), np.random.default_rng(0)
    demand = skills @ np.bincount([row for profile in profiles for row in _skills(profile)], minlength=skills.shape[1])
    popularity = np.array([reactions.get(id_, 0) for id_ in scorer.jobs.ids]) + demand / (demand.max() + 1)
    return {
        "careerkg": own_run(scorer, task, k, allowed),
        "skill overlap": {p.id: best_rows(by_skill[_skills(p)].sum(0), p, allowed, k) for p in profiles},
        "popularity": {p.id: best_rows(popularity, p, allowed, k) for p in profiles},
        "random": {p.id: best_rows(rng.random(len(allowed)), p, allowed, k) for p in profiles},
    }


def _with_interval(values: np.ndarray) -> dict[str, float]:
    """The mean over people, and its 95% bootstrap interval."""
    low = high = values.mean()
    if np.ptp(values):
        low, high = stats.bootstrap(
            (values,), np.mean, n_resamples=1000, batch=100, method="percentile", rng=0
        ).confidence_interval
    return {"mean": round(float(values.mean()), 4), "low": round(float(low), 4), "high": round(float(high), 4)}


def measure(scorer: Scorer, task: Task, run: Run, k: int, allowed: Mask) -> dict[str, Any]:
    """METRICS at `k`; `coverage` of the catalogue; `near_duplicates`; and `paper_overlap`, the paper's precision."""
    measures = {
        "precision": ir_measures.P @ k,
        "recall": ir_measures.R @ k,
        "ndcg": ir_measures.nDCG @ k,
        "mrr": ir_measures.RR,
    }
    scored = {
        query: {scorer.jobs.ids[row]: float(-rank) for rank, row in enumerate(rows[:k])} for query, rows in run.items()
    }
    found = {(m.measure, m.query_id): m.value for m in ir_measures.iter_calc(measures.values(), task.qrels, scored)}
    values = {name: np.array([found.get((m, query), 0.0) for query in run]) for name, m in measures.items()}
    values["f1"] = (
        2 * values["precision"] * values["recall"] / np.maximum(values["precision"] + values["recall"], 1e-12)
    )
    skills, copies, sharing = skill_matrix(scorer), 0, 0
    for profile in scorer.profiles(task.people):
        listed = skills[run[profile.id]]
        shared, sizes = (listed @ listed.T).toarray(), listed.sum(1)
        jaccard = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
        copies += int(np.tril(jaccard >= NEAR_DUPLICATE - 1e-6, -1).any(1).sum())
        sharing += int((listed[:, _skills(profile)].sum(1) > 0).sum())
    total = max(sum(map(len, run.values())), 1)
    return {name: _with_interval(values[name]) for name in METRICS} | {
        "coverage": round(len({row for rows in run.values() for row in rows}) / max(int(allowed.sum()), 1), 4),
        "near_duplicates": round(copies / total, 4),
        "paper_overlap": round(sharing / total, 4),
    }


def faithfulness(scorer: Scorer, profiles: Sequence[Profile], allowed: Mask) -> dict[str, Any]:
    """For each person's best job: the fall in fit without the three top-credited skills, against three at random."""
    rng = np.random.default_rng(0)
    rows = []
    for profile in profiles:
        skills = np.array([i for i, item in enumerate(profile.items) if item.kind == SKILL])
        pool, features = scorer.describe([profile], allowed)
        if len(skills) < 4 or not pool.valid.any():
            continue
        game = Game(scorer, profile, pool, scorer.lists(pool, scorer.fit(features), 1)[0].rows.tolist())
        shap, lime = shap_values(game)[skills, 0], lime_values(game)[0][skills, 0]
        tops = [skills[np.argsort(-values)[:3]] for values in (shap, lime)]
        masks = np.ones((33, game.size))
        for mask, removed in zip(
            masks[1:], [*tops, *(rng.choice(skills, 3, replace=False) for _ in range(30))], strict=True
        ):
            mask[removed] = 0
        fits = game(masks)[:, 0]
        falls = fits[0] - fits[1:]
        rows.append(
            [
                falls[0],
                falls[1],
                falls[2:].mean(),
                np.abs(falls[2:]).mean(),
                stats.spearmanr(shap, lime)[0],
                len(np.intersect1d(tops[0], tops[1])) / 3,
            ]
        )
    if not rows:
        return {}
    names = ("shap_fall", "lime_fall", "random_fall", "random_change", "rank_correlation", "top_three_shared")
    means = dict(zip(names, np.nanmean(rows, 0).tolist(), strict=True))
    # Against the size of a random removal's effect in either direction, which is stricter than its signed mean.
    ratios = {
        f"{method}_ratio": means[f"{method}_fall"] / max(means["random_change"], 1e-9) for method in ("shap", "lime")
    }
    return {"people": len(rows)} | {name: round(value, 4) for name, value in (means | ratios).items()}
