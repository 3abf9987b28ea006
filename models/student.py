"""Stage 3: the student, a small network over a set of skills, occupations and a title. It needs no graph."""

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, normalize

from models.gat import Bags, Teacher
from models.model import CHANNELS, DIMENSION
from models.runtime import minimise

EXAMPLES = 8192


class Student(nn.Module):
    """It has no biases, so that an empty profile gives the zero vector."""

    def __init__(self) -> None:
        super().__init__()
        self.direct = nn.Linear(CHANNELS * DIMENSION, DIMENSION, bias=False)
        self.hidden = nn.Linear(CHANNELS * DIMENSION, 64, bias=False)
        self.out = nn.Linear(64, DIMENSION, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, channels: Tensor) -> Tensor:
        flat = channels.flatten(1)
        vectors: Tensor = self.direct(flat) + self.out(self.hidden(flat).clamp(min=0))
        return vectors


def _examples(table: Tensor, bags: Bags) -> Tensor:
    """Channels of made-up people and jobs: any share of a real set of skills, with or without a role and a title."""
    real: list[Tensor] = []
    for _ in range(min(16, -(-EXAMPLES // len(bags.titles))) if len(bags.titles) else 0):
        chosen = bags.sample(EXAMPLES)
        titles = bags.titles[chosen]
        roles = table[(titles @ table[::4].T).argmax(1) * 4] if len(real) % 2 else titles[torch.randperm(len(chosen))]
        real.append(
            torch.stack([bags.pool(table, chosen, torch.rand(len(bags.titles), device=table.device)), roles, titles], 1)
        )
    # Random directions stand for skills and titles that arrive after training.
    channels = torch.cat(
        [*real, normalize(torch.randn(EXAMPLES // 4, CHANNELS, DIMENSION, device=table.device), dim=2)]
    )
    draw = torch.rand(len(channels), CHANNELS + 1, 1, device=table.device)
    present = draw[:, :CHANNELS] < torch.tensor([0.95, 0.6, 0.5], device=table.device)[:, None]
    channels[:, 1] *= draw[:, CHANNELS]
    return channels * present


def distil(teacher: Teacher, table: Tensor, bags: Bags, steps: int) -> tuple[Student, list[float]]:
    """Fit the student to the teacher's vectors by mean squared error, from a least-squares start."""
    student = Student().to(table.device)
    with torch.no_grad():
        channels = _examples(table, bags)
        targets, flat = teacher(channels), channels.flatten(1)
        ridge = 1e-3 * torch.eye(flat.shape[1], device=flat.device)
        student.direct.weight.copy_(torch.linalg.solve(flat.T @ flat + ridge, flat.T @ targets).T)

    def loss() -> Tensor:
        rows = torch.randint(len(channels), (512,))
        return DIMENSION * mse_loss(normalize(student(channels[rows])), targets[rows])

    return student, minimise(student, loss, steps, 0.001, "Distilling the student")
