"""How far a job meets a goal."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import LEVELS, level_number
from cypher.core.vectors import Floats, Integers
from ingest.languages import english_cvs
from ingest.parsing.requirements.levels import marked_level, usual_level
from models.ranking import config


def goal_met(goal: str, likeness: NDArray[np.floating], levels: Integers) -> Floats:
    """From 0 to 1, by the `likeness` of jobs' titles to it and by their `levels`.

    A wish to be a nursing assistant is no wish to direct nurses, and one for an apprenticeship is for any of them.
    """
    if english_cvs.KINDS_OF_WORK.search(goal):
        named = np.clip(likeness / config.SAME_TRAINING, 0, 1)
        met = (config.TRAINING_POST + (1 - config.TRAINING_POST) * named) * (levels == level_number("intern"))
    else:
        low, high = config.LIKE_A_GOAL
        steps_above = np.maximum(levels - _level_of(goal), 0)
        met = np.clip((likeness - low) / (high - low), 0, 1) * config.ABOVE_A_GOAL**steps_above
    return np.asarray(met, np.float32)


@lru_cache(maxsize=4096)
def _level_of(goal: str) -> int:
    """One that names only a field is for any level."""
    level = marked_level(goal) or usual_level(goal)
    return level_number(level) if level else len(LEVELS)
