"""Stage 3: the student, a small network over a set of skills, occupations and a title. It needs no graph."""

from math import ceil

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, normalize

from models.ranking.embedder import CHANNELS, DIMENSION, OCCUPATIONS
from models.training import config
from models.training.gat import Teacher
from models.training.inputs import Bags
from models.training.runtime import minimise


class Student(nn.Module):
    """It has no biases, so that an empty profile gives the zero vector."""

    def __init__(self) -> None:
        super().__init__()
        self.direct = nn.Linear(CHANNELS * DIMENSION, DIMENSION, bias=False)
        self.hidden = nn.Linear(CHANNELS * DIMENSION, config.STUDENT_HIDDEN, bias=False)
        self.out = nn.Linear(config.STUDENT_HIDDEN, DIMENSION, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, channels: Tensor) -> Tensor:
        flat = channels.flatten(1)
        vectors: Tensor = self.direct(flat) + self.out(self.hidden(flat).clamp(min=0))
        return vectors


def _examples(table: Tensor, bags: Bags) -> Tensor:
    """Channels of made-up people and jobs: any share of a real set of skills, with or without a role and a title."""
    rounds = min(config.STUDENT_ROUNDS, ceil(config.STUDENT_EXAMPLES / len(bags))) if len(bags) else 0
    parts = [_from_bags(table, bags, related_role=number % 2 == 1) for number in range(rounds)]
    # Random directions stand for skills and titles that arrive after training.
    parts.append(normalize(torch.randn(config.RANDOM_EXAMPLES, CHANNELS, DIMENSION, device=table.device), dim=2))
    channels = torch.cat(parts)
    draw = torch.rand(len(channels), CHANNELS + 1, 1, device=table.device)
    present = draw[:, :CHANNELS] < torch.tensor(config.CHANNEL_PRESENCE, device=table.device)[:, None]
    channels[:, OCCUPATIONS] *= draw[:, CHANNELS]  # occupations have any weight up to 1
    return channels * present


def _from_bags(table: Tensor, bags: Bags, related_role: bool) -> Tensor:
    chosen = bags.sample(config.STUDENT_EXAMPLES)
    titles = bags.titles[chosen]
    if related_role:
        some_concepts = table[:: config.ROLE_STRIDE]
        roles = some_concepts[(titles @ some_concepts.T).argmax(1)]
    else:
        roles = titles[torch.randperm(len(chosen))]
    skills = bags.pool(table, chosen, kept=torch.rand(len(bags), device=table.device))
    return torch.stack([skills, roles, titles], 1)


def distil(teacher: Teacher, table: Tensor, bags: Bags, steps: int) -> tuple[Student, list[float]]:
    """Fit the student to the teacher's vectors by mean squared error, from a least-squares start."""
    student = Student().to(table.device)
    with torch.no_grad():
        channels = _examples(table, bags)
        targets, flat = teacher(channels), channels.flatten(1)
        ridge = config.STUDENT_RIDGE * torch.eye(flat.shape[1], device=flat.device)
        student.direct.weight.copy_(torch.linalg.solve(flat.T @ flat + ridge, flat.T @ targets).T)

    def loss() -> Tensor:
        rows = torch.randint(len(channels), (config.STUDENT_BATCH,))
        return DIMENSION * mse_loss(normalize(student(channels[rows])), targets[rows])

    return student, minimise(student, loss, steps, config.STUDENT_LEARNING_RATE, "Distilling the student")
