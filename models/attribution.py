"""SHAP and LIME over a person's real items. Both re-run the scoring that made the ranking."""

import threading
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher.core.vectors import Doubles
from models.ranking.comparison import Comparison, Encoded
from models.ranking.features import feature_values
from models.ranking.items import Batch, Profile, encode_people
from models.ranking.scorer import Scorer
from models.ranking.voting import find_voters, vote

SHAP_SAMPLES = 2046  # up to eleven items, that is every subset, and the values are exact
LIME_SAMPLES = 600
SAMPLES_PER_ITEM = 8  # at least, in a large profile
LIME_MOST_REMOVED = 0.5  # the share of the items
LIME_KERNEL_WIDTH = 0.25
POSSIBLE_VOTERS = 200  # nearest to the whole profile, among which a part of it finds its own
_global_random_state = threading.Lock()


class Game:
    """What a person's items give some jobs, as a function of which of them are present."""

    def __init__(self, scorer: Scorer, profile: Profile, jobs: Sequence[int]) -> None:
        self.size, self.jobs = len(profile.items), len(jobs)
        self._shortlist, self._batch, self._rows = scorer.shortlist, Batch.of([profile]), np.array([jobs])
        whole = encode_people(scorer.model.embedder, self._batch)
        (self._voters,) = find_voters(scorer.jobs, self._shortlist.cells, whole, POSSIBLE_VOTERS)

    def __call__(self, masks: NDArray[Any]) -> Doubles:
        """One row of fits for each row of `masks`, all in one batch."""
        fit = self._shortlist.fit.part(stands_alone=False)
        return fit(feature_values(fit.features, self._compared(np.asarray(masks, np.float64)))).astype(np.float64)

    def alone(self) -> dict[str, Doubles]:
        """The rest of each job's fit, by feature. Each term is simply added, and so is its own Shapley value."""
        fit, whole = self._shortlist.fit.part(stands_alone=True), self._compared(np.ones((1, self.size)))
        return {each.name: fit.weight(each) * each.values(whole)[0].astype(np.float64) for each in fit.features}

    def _compared(self, masks: Doubles) -> Comparison:
        jobs, vectors = self._shortlist.jobs, encode_people(self._shortlist.embedder, self._batch, masks)
        encoded = Encoded(vectors, vote(jobs, vectors, self._voters))
        return Comparison(jobs, self._shortlist.appeal, self._batch, encoded, self._rows, masks)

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
