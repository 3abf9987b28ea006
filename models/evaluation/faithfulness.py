"""The deletion test: whether the skills that an explanation credits are the ones that the score rests on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from cypher.core.vectors import TINY, Integers, Mask
from models.attribution import Game, lime_values, shap_values
from models.ranking.items import SKILL, Profile
from models.ranking.scorer import Scorer

REMOVED = 3  # skills
RANDOM_DRAWS = 30


class Deletion(NamedTuple):
    """How far the fit falls without the top-credited skills and without random ones, and how the methods agree."""

    shap_fall: float
    lime_fall: float
    random_fall: float
    random_change: float  # in either direction, which is a stricter yardstick than the signed mean
    rank_correlation: float
    top_three_shared: float


def faithfulness(scorer: Scorer, profiles: Sequence[Profile], allowed: Mask) -> dict[str, float]:
    """The means of the test over each person's best job. Empty if nobody has enough skills."""
    rng = np.random.default_rng(0)
    tests = []
    for profile in profiles:
        skills = np.flatnonzero([item.kind == SKILL for item in profile.items])
        scored = scorer.score([profile], allowed)
        if len(skills) > REMOVED and scored.pool.valid.any():
            best = scorer.lists(scored, 1)[0].rows.tolist()
            tests.append(_deletion(Game(scorer, profile, best), skills, rng))
    if not tests:
        return {}
    mean = Deletion(*np.nanmean(tests, 0).tolist())
    yardstick = max(mean.random_change, TINY)
    figures = mean._asdict() | {"shap_ratio": mean.shap_fall / yardstick, "lime_ratio": mean.lime_fall / yardstick}
    return {"people": len(tests)} | {name: round(value, 4) for name, value in figures.items()}


def _deletion(game: Game, skills: Integers, rng: np.random.Generator) -> Deletion:
    shap, lime = shap_values(game)[skills, 0], lime_values(game)[0][skills, 0]
    by_shap, by_lime = skills[np.argsort(-shap)[:REMOVED]], skills[np.argsort(-lime)[:REMOVED]]
    removals = [by_shap, by_lime, *(rng.choice(skills, REMOVED, replace=False) for _ in range(RANDOM_DRAWS))]
    masks = np.ones((1 + len(removals), game.size))
    for mask, removed in zip(masks[1:], removals, strict=True):
        mask[removed] = 0
    fits = game(masks)[:, 0]
    shap_fall, lime_fall, *random_falls = fits[0] - fits[1:]
    return Deletion(
        shap_fall=shap_fall,
        lime_fall=lime_fall,
        random_fall=float(np.mean(random_falls)),
        random_change=float(np.abs(random_falls).mean()),
        rank_correlation=stats.spearmanr(shap, lime)[0],
        top_three_shared=len(np.intersect1d(by_shap, by_lime)) / REMOVED,
    )
