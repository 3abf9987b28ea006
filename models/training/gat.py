"""Stage 2: the GAT teacher. Part of a job's or an occupation's skills must retrieve its title."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from torch_geometric.nn import GATConv

from models.ranking.embedder import DIMENSION
from models.training import config
from models.training.inputs import Bags
from models.training.recipe import Recipe
from models.training.runtime import minimise


class ConceptGraph(NamedTuple):
    """The taxonomy. A concept's features are its text vector followed by its TransE vector."""

    features: Tensor
    edges: Tensor


class Teacher(nn.Module):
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


def train_teacher(graph: ConceptGraph, bags: Bags, recipe: Recipe) -> tuple[Teacher, Tensor, list[float]]:
    """The teacher, its vector for every concept, and its training curve."""
    features, edges = graph
    teacher = Teacher(features.shape[1], recipe).to(features.device)

    def loss() -> Tensor:
        chosen = bags.sample(config.TEACHER_BATCH)
        table = teacher.concepts(
            features, sample_neighbours(_edges_for(graph, bags, chosen), config.TRAINING_NEIGHBOURS)
        )
        titles = bags.titles[chosen]
        guesses = normalize(teacher.head(bags.pool(table, chosen, config.KEPT_SKILLS)))
        targets = (titles @ titles.T / config.TARGET_TEMPERATURE).softmax(1)
        return cross_entropy(guesses @ titles.T / config.TEMPERATURE, targets)

    steps = recipe.teacher_steps if len(bags) >= config.TEACHER_FROM else 0
    curve = minimise(teacher, loss, steps, recipe.teacher_learning_rate, "Training the GAT teacher")
    with torch.no_grad():
        return teacher, teacher.concepts(features, sample_neighbours(edges, config.NEIGHBOURS)), curve


def _edges_for(graph: ConceptGraph, bags: Bags, chosen: Tensor) -> Tensor:
    """The edges into the chosen bags' skills, but not from their own occupations, whose titles are the answers."""
    hidden = torch.zeros(len(graph.features) + 1, dtype=torch.bool, device=chosen.device)  # the last is for owner -1
    hidden[bags.owners[chosen]] = True
    needed = torch.zeros_like(hidden).index_fill_(0, bags.rows[torch.isin(bags.bag, chosen)], True)
    sources, targets = graph.edges
    return graph.edges[:, ~hidden[sources] & needed[targets]]
