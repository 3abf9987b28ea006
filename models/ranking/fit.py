"""How well a job fits a person: the weighted sum of their features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cypher.core.vectors import Floats, Integers
from models.ranking.features import Feature


@dataclass(frozen=True)
class Appeal:
    """How much interest each employer's jobs have drawn, against the average, which is zero. `employers` is sorted."""

    employers: Integers = field(default_factory=lambda: np.zeros(1, np.int64))
    values: Floats = field(default_factory=lambda: np.zeros(1, np.float32))

    def of(self, employers: Integers) -> Floats:
        places = np.searchsorted(self.employers, employers).clip(max=len(self.employers) - 1)
        return np.where(self.employers[places] == employers, self.values[places], np.float32(0))


@dataclass(frozen=True)
class Fit:
    """`weights` are by the features' names."""

    features: Sequence[Feature]
    weights: Mapping[str, float]
    appeal: Appeal = field(default_factory=Appeal)

    @classmethod
    def default(cls, features: Sequence[Feature]) -> Fit:
        return cls(features, {feature.name: feature.reward for feature in features})

    def weight(self, feature: Feature) -> float:
        return self.weights.get(feature.name, 0.0)

    def part(self, *, stands_alone: bool) -> Fit:
        return Fit([each for each in self.features if each.stands_alone == stands_alone], self.weights, self.appeal)

    def __call__(self, values: Floats) -> Floats:
        """`values` are those of `features`, in that order."""
        weights = np.array(list(map(self.weight, self.features)))
        return np.asarray(np.einsum("...f,f->...", values, weights), np.float32)
