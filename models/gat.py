"""Stage 2: the GAT teacher. Part of a job's or an occupation's skills must retrieve its title."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding_bag, normalize
from torch_geometric.nn import GATConv

from models.model import DIMENSION
from models.recipe import Recipe
from models.runtime import minimise

BATCH = 1024
KEPT_SKILLS = 0.6
TEMPERATURE = 0.07
TRAINING_NEIGHBOURS = 6
NEIGHBOURS = 128


@dataclass(frozen=True)
class Bags:
    """Weighted sets of skills, each with a title. `owners` has the concept row of each that is an occupation,
    else -1.
    """

    rows: Tensor
    weights: Tensor
    bag: Tensor
    titles: Tensor
    owners: Tensor

    def pool(self, table: Tensor, chosen: Tensor, kept: float | Tensor = KEPT_SKILLS) -> Tensor:
        """For the `chosen` bags, in ascending order, the direction of a random share of their skills."""
        wanted = torch.zeros(len(self.titles), dtype=torch.bool, device=chosen.device).index_fill_(0, chosen, True)
        entries = wanted[self.bag].nonzero()[:, 0]
        share = kept if isinstance(kept, float) else kept[self.bag[entries]]
        entries = entries[torch.rand(len(entries), device=chosen.device) < share]
        offsets = torch.searchsorted(self.bag[entries], chosen)
        return normalize(
            embedding_bag(self.rows[entries], table, offsets, mode="sum", per_sample_weights=self.weights[entries])
        )

    def sample(self, size: int = BATCH) -> Tensor:
        return torch.randperm(len(self.titles), device=self.titles.device)[:size].sort().values


class Teacher(nn.Module):
    """A node's input is its text vector followed by its TransE vector."""

    def __init__(self, inputs: int, recipe: Recipe) -> None:
        super().__init__()
        self.title_weight = recipe.title_weight
        self.attention = GATConv(inputs, DIMENSION, add_self_loops=False, bias=False) if recipe.attention else None
        self.own = nn.Linear(inputs - DIMENSION, DIMENSION, bias=False)
        self.head = nn.Linear(DIMENSION, DIMENSION, bias=False)
        # Start as "text plus the mean of the neighbours' text", which already ranks well, and learn from there.
        nn.init.zeros_(self.own.weight)
        nn.init.eye_(self.head.weight)
        if self.attention:
            nn.init.eye_(self.attention.lin.weight)
            nn.init.zeros_(self.attention.att_src)
            nn.init.zeros_(self.attention.att_dst)

    def concepts(self, features: Tensor, edges: Tensor) -> Tensor:
        own = features[:, :DIMENSION] + self.own(features[:, DIMENSION:])
        return normalize(own + self.attention(features, edges) if self.attention else own)

    def forward(self, channels: Tensor) -> Tensor:
        """A person's or a job's vector, from its pooled skills, occupations and title."""
        skills, occupations, title = channels.unbind(1)
        return normalize(normalize(self.head(skills)) + occupations + self.title_weight * title)


def sample_neighbours(edges: Tensor, limit: int) -> Tensor:
    """About `limit` of each node's incoming edges, at random."""
    degree = torch.bincount(edges[1])[edges[1]]
    return edges[:, torch.rand(edges.shape[1], device=edges.device) * degree < limit]


def train_teacher(features: Tensor, edges: Tensor, bags: Bags, recipe: Recipe) -> tuple[Teacher, Tensor, list[float]]:
    """The teacher, its vector for every concept, and its training curve."""
    teacher = Teacher(features.shape[1], recipe).to(features.device)

    def loss() -> Tensor:
        chosen = bags.sample()
        hidden = torch.zeros(len(features) + 1, dtype=torch.bool, device=features.device)
        hidden[bags.owners[chosen]] = True  # or a skill would read its occupation's title off its neighbour
        needed = torch.zeros_like(hidden).index_fill_(0, bags.rows[torch.isin(bags.bag, chosen)], True)
        table = teacher.concepts(
            features, sample_neighbours(edges[:, ~hidden[edges[0]] & needed[edges[1]]], TRAINING_NEIGHBOURS)
        )
        titles = bags.titles[chosen]
        logits = normalize(teacher.head(bags.pool(table, chosen))) @ titles.T / TEMPERATURE
        return cross_entropy(logits, (titles @ titles.T / 0.05).softmax(1))

    steps = recipe.teacher_steps if len(bags.titles) >= 20 else 0  # with fewer, it would only learn them by heart
    curve = minimise(teacher, loss, steps, recipe.teacher_learning_rate, "Training the GAT teacher")
    with torch.no_grad():
        return teacher, teacher.concepts(features, sample_neighbours(edges, NEIGHBOURS)), curve
