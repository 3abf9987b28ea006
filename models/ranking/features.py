"""The features of a person and a job.

A model lists the features that it was trained on by name, and is scored with only those. So a feature can be added
freely. One whose meaning changes needs a new name, and models that list the old name are then trained again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cypher.core.vectors import Floats
from models.ranking import config
from models.ranking.checks import CHECKS
from models.ranking.comparison import Comparison, Values
from models.ranking.config import COMMUTE_KM, REGION_KM

UNMET_COST, HOURS_COST = 0.45, 0.7
WORK = "the work"  # events decide how much this group counts, but within it a goal always outweighs the past


@dataclass(frozen=True)
class Feature:
    """`reward` is its default weight, which events may change if it `is_learnt`. A `group` keeps its proportions.

    One that `stands_alone` is not made of a profile's items, and is a contribution by itself.
    """

    name: str
    reward: float
    values: Callable[[Comparison], Values]
    is_learnt: bool = True
    stands_alone: bool = False
    group: str | None = None


def _doubt(column: int, pairs: Comparison) -> Values:
    return -pairs.doubts[..., column]


COSINE = Feature("cosine", 0.2, lambda pairs: pairs.cosines, group=WORK)
# The vote also speaks in place of the roles, as far as they are silent.
STAND_IN = Feature(
    "vote in place of roles", 0.85, lambda pairs: (1 - pairs.said_by_roles) * pairs.title_to_vote, group=WORK
)
VOTE = Feature("vote", 0.2, lambda pairs: pairs.title_to_vote, group=WORK)
COVERAGE = Feature("covered skills", 0.04, lambda pairs: pairs.skill_shares, group=WORK)
OCCUPATION = Feature("occupation", 0.02, lambda pairs: pairs.same_occupation, group=WORK)
ROLE = Feature("role", 0.75, lambda pairs: pairs.title_to_roles, group=WORK)
GOAL = Feature("goal", 0.8, lambda pairs: pairs.goals_met, group=WORK)
# So that being near does not lift a job in quite another line of work.
RELATED = Feature("related", 0.6, lambda pairs: np.minimum(pairs.same_work, config.RELATED), group=WORK)
TASTE = Feature("liked titles", 0.4, lambda pairs: pairs.title_to_taste)
EMPLOYER = Feature("liked employer", 0.03, lambda pairs: pairs.same_employer)
NEAR_HOME = {
    COMMUTE_KM: Feature("commute", 0.12, lambda pairs: pairs.near_home(COMMUTE_KM)),
    REGION_KM: Feature("region", 0.25, lambda pairs: pairs.near_home(REGION_KM)),
}
NEAR_LIKED = {
    COMMUTE_KM: Feature("liked town", 0.06, lambda pairs: pairs.near_liked(COMMUTE_KM)),
    REGION_KM: Feature("liked region", 0.12, lambda pairs: pairs.near_liked(REGION_KM)),
}
APPEAL = Feature("appeal", 0.0, lambda pairs: pairs.appeal[pairs.rows], stands_alone=True)
# That people look at jobs which they cannot get or reach is no reason to offer those, so these are never learnt.
ABROAD = Feature("abroad", 5.0, lambda pairs: -pairs.abroad, is_learnt=False)
UNPLACED = Feature("unplaced", 0.2, lambda pairs: -pairs.unplaced, is_learnt=False)
DOUBTS = [
    Feature(
        check.name,
        HOURS_COST if check.kind == "hours" else UNMET_COST,
        partial(_doubt, column),
        is_learnt=False,
        stands_alone=True,
    )
    for column, check in enumerate(CHECKS)
]
PAY = Feature("pay", UNMET_COST, lambda pairs: -pairs.low_pay, is_learnt=False, stands_alone=True)
_OF_THE_WORK = (COSINE, VOTE, STAND_IN, COVERAGE, OCCUPATION, ROLE, GOAL, RELATED, TASTE, EMPLOYER, APPEAL)
_OF_THE_PLACE = (*NEAR_HOME.values(), *NEAR_LIKED.values(), ABROAD, UNPLACED)
FEATURES = {feature.name: feature for feature in (*_OF_THE_WORK, *_OF_THE_PLACE, *DOUBTS, PAY)}


def feature_values(features: Sequence[Feature], comparison: Comparison) -> Floats:
    """Of shape (profiles, jobs, features)."""
    return np.stack([feature.values(comparison) for feature in features], 2, dtype=np.float32)
