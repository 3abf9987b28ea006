"""How well a job fits a person, from their features, and whether that is weak, fair or strong."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cypher.core.vectors import Floats
from models.ranking.embedder import Network
from models.ranking.features import Feature


@dataclass(frozen=True)
class Fit:
    """`network` takes the values of `features`, in that order."""

    features: Sequence[Feature]
    network: Network

    def __call__(self, values: Floats) -> Floats:
        flat = values.reshape(-1, len(self.features)).astype(np.float64)
        return np.asarray(self.network(flat).reshape(values.shape[:-1]), np.float32)


@dataclass(frozen=True)
class Strength:
    """The fits from which a match is fair, and strong."""

    thresholds: Sequence[float]
    calibrated_on: str

    def of(self, fit: float) -> str:
        fair, strong = self.thresholds
        if fit >= strong:
            return "strong"
        return "fair" if fit >= fair else "weak"
