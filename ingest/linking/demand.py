"""Tells what an advert asks for from its lead-ins, its notices and its employer's words about itself.

Phrases are judged by kernel ridge regression on the examples in `english_adverts.tsv`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cypher.core.vectors import Floats
from ingest.linking import config
from ingest.parsing.examples import likeness, read_examples, ridge_weights


@dataclass(frozen=True)
class Demand:
    """The examples' vectors, and the weight of each."""

    vectors: Floats
    weights: Floats

    @classmethod
    def fit(cls, encode: Callable[[Sequence[str]], Floats]) -> Demand:
        texts, is_demand = read_examples("english_adverts.tsv", "demand")
        vectors = encode(texts)
        return cls(vectors, ridge_weights(likeness(vectors, vectors), is_demand))

    def of(self, vectors: Floats) -> Floats:
        """For an advert's phrases in order, from about -1 for a stock phrase to 1 for a demand.

        Each kind comes in runs, so a phrase's neighbours count too.
        """
        own = likeness(vectors, self.vectors) @ self.weights
        padded = np.r_[own[0], own, own[-1]]
        return np.asarray(own + config.NEIGHBOUR_WEIGHT * (padded[:-2] + padded[2:]), np.float32)
