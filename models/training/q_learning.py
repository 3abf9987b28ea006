"""Stage 4: Q-learning builds a list one job at a time. Q = fit(person, job) - redundancy(job, jobs chosen)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from cypher.core.progress import progress
from cypher.core.vectors import Floats
from models.ranking.config import OVERLAP_STEPS
from models.ranking.features import Feature
from models.ranking.lists import SkillSets
from models.training import config
from models.training.experience import Experience


def reward_weights(features: Sequence[Feature]) -> Floats:
    return np.array([feature.reward for feature in features], np.float32)


def duplicate_penalty(overlap: Floats) -> Floats:
    ramp = np.clip((overlap - config.DUPLICATE_FROM) / config.DUPLICATE_RAMP, 0, 1)
    return np.asarray(config.DUPLICATE_PENALTY * ramp, np.float32)


class QNetwork(nn.Module):
    """Weights stay non-negative: a better feature never lowers the fit, and a longer list never lowers redundancy."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.fit = nn.Linear(features, 1, bias=False)
        self.knots = torch.linspace(*config.REDUNDANCY_KNOTS)
        self.slopes = nn.Parameter(torch.full_like(self.knots, config.INITIAL_SLOPE))

    def redundancy(self, overlap: Tensor) -> Tensor:
        return (overlap[..., None] - self.knots).clamp(0, config.KNOT_WIDTH) @ self.slopes

    def redundancy_table(self) -> Tensor:
        return self.redundancy(torch.linspace(0, 1, OVERLAP_STEPS + 1)).detach()

    def forward(self, features: Tensor, overlap: Tensor) -> Tensor:
        values: Tensor = self.fit(features)[..., 0] - self.redundancy(overlap)
        return values


class _Actions(NamedTuple):
    """For each person, the jobs that they may be offered."""

    features: Tensor
    rewards: Tensor
    overlaps: Tensor  # of each job with each other
    valid: Tensor

    def of(self, people: Tensor) -> "_Actions":
        return _Actions(*(part[people] for part in self))


def train_q(
    experience: Experience, features: Sequence[Feature], episodes: int, seed: int
) -> tuple[QNetwork, list[float]]:
    """The network, and its loss in each episode."""
    prior = reward_weights(features)
    actions = _choose_actions(experience, prior, np.random.default_rng(seed))
    network = QNetwork(len(features))
    with torch.no_grad():
        network.fit.weight[0] = _one_step_weights(actions, torch.from_numpy(prior))
    optimiser = torch.optim.Adam(
        [
            {"params": network.fit.parameters(), "lr": config.FIT_LEARNING_RATE},
            {"params": network.slopes, "lr": config.REDUNDANCY_LEARNING_RATE},
        ]
    )
    curve = []
    for _ in progress(range(episodes), "Q-learning"):
        people = torch.randint(len(actions.valid), (config.PEOPLE_PER_EPISODE,))
        curve.append(round(_episode(network, optimiser, actions.of(people)), 6))
    return network, curve


def _choose_actions(experience: Experience, weights: Floats, rng: np.random.Generator) -> _Actions:
    rewards = experience.features @ weights
    included = (rng.random(rewards.shape) < config.RANDOM_ACTION_SHARE) | (experience.feedback != 0)
    priority = np.where(experience.valid, rewards + 10 * included, -np.inf)  # no reward comes near 10
    chosen = np.argsort(-priority, axis=1, kind="stable")[:, : config.ACTIONS]
    people = np.arange(len(chosen))[:, None]
    skills = SkillSets(experience.signatures[people, chosen])
    return _Actions(
        features=torch.from_numpy(experience.features[people, chosen]),
        rewards=torch.from_numpy((rewards + experience.feedback)[people, chosen]),
        overlaps=torch.from_numpy(np.stack([skills.overlap(i) for i in range(chosen.shape[1])], 1)),
        valid=torch.from_numpy(experience.valid[people, chosen]),
    )


def _one_step_weights(actions: _Actions, prior: Tensor) -> Tensor:
    """A ridge regression of the rewards, drawn towards the `prior`."""
    x, y = actions.features[actions.valid], actions.rewards[actions.valid]
    change: Tensor = torch.linalg.solve(x.T @ x + torch.eye(len(prior)), x.T @ (y - x @ prior))
    return (prior + change).clamp(min=0)


def _episode(network: QNetwork, optimiser: torch.optim.Optimizer, actions: _Actions) -> float:
    """Build one epsilon-greedy list for each person. Returns the mean loss.

    The simulator knows every action's outcome, so each visited state updates them all.
    """
    people = torch.arange(len(actions.valid))
    free, overlap = actions.valid, torch.zeros_like(actions.rewards)
    losses = []
    for _ in range(config.LIST_LENGTH):
        if not free.any():
            break
        values = network(actions.features, overlap)
        with torch.no_grad():
            # Both are by person, action taken and next action.
            overlap_after = torch.maximum(overlap[:, None], actions.overlaps)
            free_after = free[:, None] & ~torch.eye(free.shape[1], dtype=torch.bool)
            future = _future(network, actions.features, free, overlap_after, free_after)
            target = actions.rewards - torch.from_numpy(duplicate_penalty(overlap.numpy())) + config.DISCOUNT * future
            explore = torch.rand(len(people), 1) < config.EXPLORATION
            action = torch.where(explore, torch.rand_like(values), values).masked_fill(~free, -torch.inf).argmax(1)
        loss = mse_loss(values[free], target[free])
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        for parameter in network.parameters():
            parameter.data.clamp_(min=0)
        losses.append(loss.item())
        overlap, free = overlap_after[people, action], free_after[people, action]
    return float(np.mean(losses or [0]))


def _future(network: QNetwork, features: Tensor, free: Tensor, overlap_after: Tensor, free_after: Tensor) -> Tensor:
    """The best Q-value after each action, centred within each state.

    Centring changes no choice, and keeps Q on the reward's scale.
    """
    redundancy = network.redundancy_table()[(overlap_after * OVERLAP_STEPS).round().long()]
    following = network.fit(features).mT - redundancy
    best: Tensor = following.masked_fill(~free_after, -torch.inf).amax(2).nan_to_num(neginf=0)
    return best - (best * free).sum(1, keepdim=True) / free.sum(1, keepdim=True).clamp(min=1)
