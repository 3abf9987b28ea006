"""Stage 4, second half: Q-learning builds a list one job at a time. Q = fit(person, job) - redundancy(jobs chosen)."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from cypher.core.progress import progress
from cypher.core.vectors import Floats
from models.ranking.config import OVERLAP_STEPS
from models.ranking.lists import SkillSets
from models.training import config
from models.training.experience import Experience


def duplicate_penalty(overlap: Floats) -> Floats:
    ramp = np.clip((overlap - config.DUPLICATE_FROM) / config.DUPLICATE_RAMP, 0, 1)
    return np.asarray(config.DUPLICATE_PENALTY * ramp, np.float32)


class QNetwork(nn.Module):
    """Slopes stay non-negative, so that a longer list never lowers redundancy."""

    def __init__(self) -> None:
        super().__init__()
        self.knots = torch.linspace(*config.REDUNDANCY_KNOTS)
        self.slopes = nn.Parameter(torch.full_like(self.knots, config.INITIAL_SLOPE))

    def redundancy(self, overlap: Tensor) -> Tensor:
        return (overlap[..., None] - self.knots).clamp(0, config.KNOT_WIDTH) @ self.slopes

    def redundancy_table(self) -> Tensor:
        return self.redundancy(torch.linspace(0, 1, OVERLAP_STEPS + 1)).detach()

    def forward(self, fits: Tensor, overlap: Tensor) -> Tensor:
        return fits - self.redundancy(overlap)


class _Actions(NamedTuple):
    """For each person, the jobs that they may be offered."""

    fits: Tensor
    overlaps: Tensor  # of each job with each other
    valid: Tensor

    def of(self, people: Tensor) -> _Actions:
        return _Actions(*(part[people] for part in self))


def train_q(experience: Experience, episodes: int) -> tuple[QNetwork, list[float]]:
    """The network, and its loss in each episode."""
    skills, network = SkillSets(experience.signatures), QNetwork()
    actions = _Actions(
        fits=torch.from_numpy(experience.fits),
        overlaps=torch.from_numpy(np.stack([skills.overlap(i) for i in range(experience.fits.shape[1])], 1)),
        valid=torch.from_numpy(experience.valid),
    )
    optimiser = torch.optim.Adam(network.parameters(), lr=config.REDUNDANCY_LEARNING_RATE)
    curve = []
    for _ in progress(range(episodes), "Q-learning"):
        people = torch.randint(len(actions.valid), (config.PEOPLE_PER_EPISODE,))
        curve.append(round(_episode(network, optimiser, actions.of(people)), 6))
    return network, curve


def _episode(network: QNetwork, optimiser: torch.optim.Optimizer, actions: _Actions) -> float:
    """Build one epsilon-greedy list for each person. Returns the mean loss.

    The simulator knows every action's outcome, so each visited state updates them all.
    """
    people = torch.arange(len(actions.valid))
    free, overlap = actions.valid, torch.zeros_like(actions.fits)
    losses = []
    for _ in range(config.LIST_LENGTH):
        if not free.any():
            break
        values = network(actions.fits, overlap)
        with torch.no_grad():
            # Both are by person, action taken and next action.
            overlap_after = torch.maximum(overlap[:, None], actions.overlaps)
            free_after = free[:, None] & ~torch.eye(free.shape[1], dtype=torch.bool)
            future = _future(network, actions.fits, free, overlap_after, free_after)
            target = actions.fits - torch.from_numpy(duplicate_penalty(overlap.numpy())) + config.DISCOUNT * future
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


def _future(network: QNetwork, fits: Tensor, free: Tensor, overlap_after: Tensor, free_after: Tensor) -> Tensor:
    """The best Q-value after each action, centred within each state.

    Centring changes no choice, and keeps Q on the reward's scale.
    """
    redundancy = network.redundancy_table()[(overlap_after * OVERLAP_STEPS).round().long()]
    following = fits[:, None] - redundancy
    best: Tensor = following.masked_fill(~free_after, -torch.inf).amax(2).nan_to_num(neginf=0)
    return best - (best * free).sum(1, keepdim=True) / free.sum(1, keepdim=True).clamp(min=1)
