"""SHAP and LIME over a person's real items. Both re-run the scoring that made the ranking, over the same pool."""

import threading
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher.core.vectors import Doubles
from models.ranking.candidates import Pool
from models.ranking.features import Comparison, feature_values
from models.ranking.items import Batch, Profile, encode_people
from models.ranking.scorer import Scorer

SHAP_SAMPLES = 2046  # up to eleven items, that is every subset, and the values are exact
LIME_SAMPLES = 600
SAMPLES_PER_ITEM = 8  # at least, in a large profile
LIME_MOST_REMOVED = 0.5  # the share of the items
LIME_KERNEL_WIDTH = 0.25
_global_random_state = threading.Lock()


class Game:
    """The fit of some jobs, as a function of which of a person's items are present."""

    def __init__(self, scorer: Scorer, profile: Profile, pool: Pool, jobs: Sequence[int]) -> None:
        self.size, self.jobs = len(profile.items), len(jobs)
        self._scorer, self._batch, self._pool = scorer, Batch.of([profile]), pool.with_jobs(jobs)

    def __call__(self, masks: NDArray[Any]) -> Doubles:
        """One row of fits for each row of `masks`, all in one batch."""
        masks = np.asarray(masks, np.float64)
        model = self._scorer.model
        encoded = encode_people(model.embedder, self._batch, masks)
        comparison = Comparison(self._scorer.jobs, self._batch, encoded, self._pool, masks, slice(-self.jobs, None))
        return model.fit(feature_values(model.fit.features, comparison)).astype(np.float64)

    def ends(self) -> Doubles:
        """Two rows of fits: for the empty profile, and for the whole one."""
        return self(np.array([[0] * self.size, [1] * self.size]))


def shap_values(game: Game, samples: int = SHAP_SAMPLES) -> Doubles:
    """Items by jobs. With the empty profile's fit, each column adds up to the job's fit."""
    from shap import KernelExplainer

    def beyond_size(masks: Doubles) -> Doubles:
        """The fit, less the mean fit of subsets of the same size.

        That mean treats all items alike, so its Shapley values are an equal share each. It is also most of the noise.
        """
        fits, sizes = game(masks), masks.sum(1).astype(int)
        totals = np.zeros((game.size + 1, game.jobs))
        np.add.at(totals, sizes, fits)
        return np.asarray(fits - totals[sizes] / np.bincount(sizes)[sizes, None])

    empty, whole = game.ends()
    # KernelExplainer draws from numpy's global state.
    with _global_random_state, warnings.catch_warnings(action="ignore"):
        state = np.random.get_state()
        np.random.seed(0)
        try:
            explainer = KernelExplainer(beyond_size, np.zeros((1, game.size)))
            values = explainer.shap_values(
                np.ones(game.size), nsamples=max(samples, SAMPLES_PER_ITEM * game.size), l1_reg=False, silent=True
            )
        finally:
            np.random.set_state(state)
    return np.asarray(np.reshape(values, (game.size, game.jobs)) + (whole - empty) / game.size, np.float64)


def lime_values(game: Game) -> tuple[Doubles, Doubles]:
    """Items by jobs, and each job's intercept: a linear model of the fit near the whole profile."""
    from lime.lime_base import LimeBase

    rng = np.random.default_rng(0)
    count = max(LIME_SAMPLES, SAMPLES_PER_ITEM * game.size)
    masks = (rng.random((count, game.size)) >= rng.uniform(0, LIME_MOST_REMOVED, (count, 1))).astype(np.float64)
    masks[0] = 1
    fits, distances = game(masks), 1 - np.sqrt(masks.mean(1))  # the cosine distance, as LIME uses for text
    explainer = LimeBase(lambda distance: np.exp(-((distance / LIME_KERNEL_WIDTH) ** 2) / 2), random_state=0)
    values, intercepts = np.zeros((game.size, game.jobs)), np.zeros(game.jobs)
    for job in range(game.jobs):
        intercepts[job], weights, *_ = explainer.explain_instance_with_data(
            masks, fits, distances, job, game.size, "none"
        )
        for item, weight in weights:
            values[item, job] = weight
    return values, intercepts
