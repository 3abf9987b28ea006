"""A figure for each group of people, with its interval, and whether a group falls behind by more than chance."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce
from scipy import stats

from cypher.core.vectors import Doubles
from models.evaluation.metrics import Estimate, estimate

SMALLEST_GROUP = 5
FOUR_FIFTHS = 0.8
CHANCE = 0.01  # of any false flag in one report


class GroupFigure(NamedTuple):
    """`ratio` is its mean over the highest group's. `p` is the chance of such a gap to that group between equals."""

    group: str
    people: int
    figure: Estimate
    ratio: float
    p: float

    def is_behind(self, comparisons: int) -> bool:
        """`comparisons` counts the pairs of groups in the report, any of which could have stood out."""
        return self.ratio < FOUR_FIFTHS and self.p < CHANCE / comparisons


def by_group(group_of: Mapping[str, str], values: Mapping[str, float]) -> list[GroupFigure]:
    """Values of True and False make rates. Groups that are too small are left out."""
    every = map_reduce(values, group_of.__getitem__, values.__getitem__, np.array)
    groups = {name: own for name, own in sorted(every.items()) if len(own) >= SMALLEST_GROUP}
    if not groups:
        return []
    best = max(groups.values(), key=lambda own: (own.mean(), len(own)))
    compare = _compare_rates if best.dtype == bool else _compare_means
    figures = []
    for name, own in groups.items():
        figure, p = compare(own, best)
        figures.append(GroupFigure(name, len(own), figure, own.mean() / best.mean() if best.any() else 1.0, p))
    return figures


def _compare_rates(own: Doubles, best: Doubles) -> tuple[Estimate, float]:
    low, high = stats.binomtest(int(own.sum()), len(own)).proportion_ci(method="wilson")
    table = [[each.sum(), len(each) - each.sum()] for each in (own, best)]
    return Estimate(mean=float(own.mean()), low=low, high=high), stats.fisher_exact(table).pvalue


def _compare_means(own: Doubles, best: Doubles) -> tuple[Estimate, float]:
    return estimate(own), stats.mannwhitneyu(own, best).pvalue
