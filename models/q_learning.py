"""Stage 4: Q-learning builds a list one job at a time. Q = fit(person, job) - redundancy(job, jobs chosen)."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from cypher.progress import progress
from ingest.encoder import Floats
from models.scoring import FEATURES, OVERLAP_STEPS, SkillSets, duplicate_penalty, reward

DISCOUNT = 0.9
EXPLORATION = 0.1
LIST_LENGTH = 10
PEOPLE_PER_EPISODE = 64
ACTIONS = 48  # of each pool: its best, those with feedback, and some at random


@dataclass(frozen=True)
class Experience:
    """People by candidate jobs. `feedback` is the reward from what each really did, and zero where they did nothing."""

    features: Floats
    signatures: NDArray[np.uint64]
    valid: NDArray[np.bool_]
    feedback: Floats


class QNetwork(nn.Module):
    """Weights stay non-negative: a better feature never lowers the fit, and a longer list never lowers redundancy."""

    def __init__(self) -> None:
        super().__init__()
        self.fit = nn.Linear(len(FEATURES), 1, bias=False)
        self.slopes = nn.Parameter(torch.full((5,), 0.1))
        nn.init.constant_(self.fit.weight, 0.1)

    def redundancy(self, overlap: Tensor) -> Tensor:
        knots = torch.linspace(0.5, 0.9, 5)
        return (overlap[..., None] - knots).clamp(0, 0.1) @ self.slopes

    def forward(self, features: Tensor, overlap: Tensor) -> Tensor:
        values: Tensor = self.fit(features)[..., 0] - self.redundancy(overlap)
        return values

    def redundancy_table(self) -> Floats:
        return np.asarray(self.redundancy(torch.linspace(0, 1, OVERLAP_STEPS + 1)).detach(), np.float32)


def _actions(experience: Experience, rng: np.random.Generator) -> tuple[Tensor, ...]:
    rewards = reward(experience.features)
    lucky = (rng.random(rewards.shape) < 0.06) | (experience.feedback != 0)
    chosen = np.argsort(-np.where(experience.valid, rewards + 10 * lucky, -np.inf), axis=1, kind="stable")[:, :ACTIONS]
    rows = np.arange(len(chosen))[:, None]
    skills = SkillSets(experience.signatures[rows, chosen])
    overlaps = np.stack([skills.overlap(i) for i in range(chosen.shape[1])], 1)
    parts = (experience.features[rows, chosen], (rewards + experience.feedback)[rows, chosen], overlaps)
    return (*(torch.from_numpy(part).float() for part in parts), torch.from_numpy(experience.valid[rows, chosen]))


def train_q(experience: Experience, episodes: int, seed: int) -> tuple[QNetwork, list[float]]:
    """Epsilon-greedy episodes. The simulator knows every action's outcome, so each visited state updates them all.

    The discounted future is centred within each state. That changes no choice, and keeps Q on the reward's scale.
    """
    features, rewards, overlaps, valid = _actions(experience, np.random.default_rng(seed))
    network = QNetwork()
    with torch.no_grad():  # start from the one-step values
        x, y = features[valid], rewards[valid]
        prior, ridge = torch.from_numpy(reward(np.eye(len(FEATURES), dtype=np.float32))), torch.eye(len(FEATURES))
        network.fit.weight[0] = (prior + torch.linalg.solve(x.T @ x + ridge, x.T @ (y - x @ prior))).clamp(min=0)
    optimiser = torch.optim.Adam(
        [{"params": network.fit.parameters(), "lr": 0.001}, {"params": network.slopes, "lr": 0.02}]
    )
    curve = []
    for _ in progress(range(episodes), "Q-learning"):
        people = torch.randint(len(features), (PEOPLE_PER_EPISODE,))
        x, gain, pairs, free = features[people], rewards[people], overlaps[people], valid[people]
        overlap, rows, losses = torch.zeros_like(gain), torch.arange(len(people)), []
        for _ in range(LIST_LENGTH):
            if not free.any():
                break
            values = network(x, overlap)
            with torch.no_grad():
                table = network.redundancy(torch.linspace(0, 1, OVERLAP_STEPS + 1))
                after = torch.maximum(overlap[:, None], pairs)  # person, action taken, next action
                options = free[:, None] & ~torch.eye(free.shape[1], dtype=torch.bool)
                following = network.fit(x).mT - table[(after * OVERLAP_STEPS).round().long()]
                future = following.masked_fill(~options, -torch.inf).amax(2).nan_to_num(neginf=0)
                future -= (future * free).sum(1, keepdim=True) / free.sum(1, keepdim=True).clamp(min=1)
                target = gain - torch.from_numpy(duplicate_penalty(overlap.numpy())) + DISCOUNT * future
                explore = torch.rand(len(people), 1) < EXPLORATION
                action = torch.where(explore, torch.rand_like(values), values).masked_fill(~free, -torch.inf).argmax(1)
            loss = mse_loss(values[free], target[free])
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            for parameter in network.parameters():
                parameter.data.clamp_(min=0)
            losses.append(loss.item())
            overlap, free = after[rows, action], options[rows, action]
        curve.append(round(float(np.mean(losses or [0])), 6))
    return network, curve
