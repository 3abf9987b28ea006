"""Stage 4, first half: the reward's weights, learnt from events, and kept only if they beat the defaults.

A person is taken to choose a job with a chance that grows exponentially with its value, and the weights are those
under which their choices are the most likely.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from more_itertools import map_reduce
from scipy.optimize import minimize
from scipy.special import softmax

from cypher.core.entities import Person
from cypher.core.vectors import TINY, Doubles
from models.ranking.features import Feature
from models.ranking.fit import Fit
from models.ranking.shortlist import Shortlister
from models.training import config
from models.training.choices import Choices, Timeline, employers_appeal, gather_choices

DEFAULTS, EVENTS = "the defaults", "events"


@dataclass(frozen=True)
class Reward:
    """`trial` has the number of the latest events, and the nDCG@10 on them of each set of weights."""

    fit: Fit
    source: str = DEFAULTS
    trial: dict[str, float] = field(default_factory=dict)


def learn_reward(shortlist: Shortlister, people: Sequence[Person], timeline: Timeline, seed: int) -> Reward:
    """`shortlist` has the default weights."""
    default = shortlist.fit
    if not timeline.latest:
        return Reward(default)
    earlier, latest = (gather_choices(shortlist, people, moments, seed) for moments in timeline)
    if not (len(earlier.values) and len(latest.values)):
        return Reward(default)
    learnt = _fitted(default, earlier)
    ours, theirs = _gains(learnt, latest), _gains(default, latest)
    trial = {
        "events": len(latest.values),
        "learnt": round(float(ours.mean()), 4),
        "defaults": round(float(theirs.mean()), 4),
    }
    lead = ours - theirs
    if lead.mean() <= lead.std() / np.sqrt(len(lead)):  # within its standard error, a lead may be luck
        return Reward(default, DEFAULTS, trial)
    return Reward(replace(learnt, appeal=employers_appeal(people, shortlist.jobs)), EVENTS, trial)


def _fitted(default: Fit, choices: Choices) -> Fit:
    """No weight is negative, and they add up to what the defaults do, so that a check costs as much as before."""
    learnt = [feature for feature in default.features if feature.is_learnt]
    groups = list(map_reduce(learnt, lambda feature: feature.group or feature.name).values())
    prior = np.array([sum(map(default.weight, group)) for group in groups])
    start = config.SHARPNESS * prior
    shares = np.array([_shares(default, group) for group in groups]).T  # features by groups
    summed = choices.features @ shares
    offsets = np.log(choices.counts, where=choices.counts > 0, out=np.full(choices.counts.shape, -np.inf))
    liked, disliked = np.maximum(choices.values, 0), np.maximum(-choices.values, 0)

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        chances, away = softmax(summed @ weights + offsets, axis=1), weights - start
        own = chances[:, -1].clip(TINY**2, 1 - TINY)
        cost = -(liked @ np.log(own) + disliked @ np.log1p(-own)) + config.PULL_TO_DEFAULTS * away @ away
        beyond_expected = summed[:, -1] - np.einsum("mj,mjg->mg", chances, summed)
        slope = (disliked * own / (1 - own) - liked) @ beyond_expected + 2 * config.PULL_TO_DEFAULTS * away
        return cost, slope

    weights = minimize(loss, start, jac=True, bounds=[(config.LEAST_SHARE * each, None) for each in start]).x
    weights *= prior.sum() / max(weights.sum(), TINY)
    by_feature = dict(zip(default.features, (shares @ weights).round(4).tolist(), strict=True))
    return Fit(default.features, {**default.weights, **{feature.name: by_feature[feature] for feature in learnt}})


def _shares(default: Fit, group: Sequence[Feature]) -> Doubles:
    """Each feature's share of the group's weight."""
    weights = np.array([default.weight(each) + TINY if each in group else 0 for each in default.features])
    return np.asarray(weights / weights.sum())


def _gains(fit: Fit, choices: Choices) -> Doubles:
    """For each moment, nDCG@10 of its own job, which is negative if that was dismissed."""
    fits = fit(choices.features)
    above = (choices.counts * (fits >= fits[:, -1:]))[:, :-1].sum(1)
    return np.asarray(np.sign(choices.values) * (above < config.LIST_LENGTH) / np.log2(above + 2))
