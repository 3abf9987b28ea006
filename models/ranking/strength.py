"""Whether a match is weak, fair or strong. That rests on the work and the checks, and never on filters or feedback."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cypher.core.vectors import Floats, Integers, Mask
from models.ranking import config
from models.ranking.checks import UNMET
from models.ranking.comparison import Comparison

STRENGTHS = ("weak", "fair", "strong")
WEAK, FAIR, STRONG = range(len(STRENGTHS))


class Merits(NamedTuple):
    """Profiles by jobs. `limits` are the best grades that the checks and the distance allow."""

    values: Floats
    limits: Integers
    is_wanted: Mask
    is_new: Mask

    @classmethod
    def of(cls, pairs: Comparison) -> Merits:
        worst = np.maximum(pairs.doubts.max(2), pairs.low_pay)
        is_out_of_reach = (worst >= UNMET.doubt) | (pairs.abroad > 0) | pairs.needs_a_move
        return cls(
            values=np.asarray(pairs.same_work - config.DOUBT_WEIGHT * worst, np.float32),
            limits=np.select(
                [is_out_of_reach, (worst >= config.UNSTATED) | pairs.is_too_far],
                [WEAK, FAIR],
                STRONG,
            ),
            is_wanted=pairs.goals_met >= config.WANTED_FROM,
            is_new=pairs.is_new_work,
        )


@dataclass(frozen=True)
class Strength:
    """The merits from which a match is fair, and strong."""

    thresholds: Sequence[float]
    calibrated_on: str

    def grades(self, merits: Merits) -> Integers:
        """Places in STRENGTHS."""
        return np.minimum(np.digitize(merits.values, self.thresholds), merits.limits)
