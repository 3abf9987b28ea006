"""Section 4.4 of the paper as written. It is a baseline, and is never published."""

from dataclasses import dataclass, replace

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, mse_loss
from torch_geometric.nn import GATConv, Sequential

from cypher.errors import NotReadyError
from cypher.progress import log
from cypher.records import Entity
from models import transe
from models.export import hetero_data, triples
from models.q_learning import DISCOUNT, EXPLORATION
from models.recipe import PAPER_TRANSE, Recipe
from models.runtime import device, minimise, seed_everything
from models.snapshot import Snapshot


@dataclass(frozen=True)
class PaperModel:
    jobs: list[str]
    rows: dict[tuple[str, str], int]
    vectors: Tensor
    q_network: nn.Module
    link_prediction: dict[str, float]

    def scores(self, person: Entity, stored: bool) -> np.ndarray:
        """A Q-value for each of `jobs`. The recipe knows only ids, so a stranger gets the mean of their skills."""
        keys = (
            [("User", person.id)]
            if stored and ("User", person.id) in self.rows
            else [("Skill", link.id) for link in person.skills]
        )
        state = self.vectors[[self.rows[key] for key in keys if key in self.rows]].mean(0).nan_to_num()
        return np.asarray(self.q_network(state).detach().cpu())


def people_and_jobs(snapshot: Snapshot) -> tuple[dict[tuple[str, str], int], Tensor]:
    """The paper's graph, which has no taxonomy links: each node's number, and the triples."""
    used = {link.id for entity in (*snapshot.users, *snapshot.jobs) for link in (*entity.skills, *entity.occupations)}
    data = hetero_data(replace(snapshot, concepts=[c for c in snapshot.concepts if c.id in used], edges=[]))
    keys = [(kind, id_) for kind in data.node_types for id_ in data[kind].ids]
    return {key: row for row, key in enumerate(keys)}, triples(data)


def link_prediction(snapshot: Snapshot, seed: int = 0) -> dict[str, float]:
    """The default recipe's TransE settings on the paper's graph and its 85/15 split."""
    rows, graph = people_and_jobs(snapshot)
    known, hidden = transe.split(graph, seed)
    if not len(hidden) or not (settings := Recipe().transe):
        return {}
    return transe.link_prediction(transe.train_transe(known, len(rows), settings, seed)[0], known, hidden)


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs)).to(device())


def train_paper(snapshot: Snapshot, seed: int) -> PaperModel:
    rows, graph = people_and_jobs(snapshot)
    if not (snapshot.users and snapshot.jobs and len(graph)):
        raise NotReadyError("The paper's recipe needs people and jobs with skills. Load them with `careerkg ingest`.")
    seed_everything(seed)
    known, hidden = transe.split(graph, seed)
    log.info("Training TransE on %s triples, 64 at a time, for 100 epochs", f"{len(known):,}")
    network, _ = transe.train_transe(known, len(rows), PAPER_TRANSE, seed)
    x, edges, size = transe.node_vectors(network), known[:, [0, 2]].T.to(device()), PAPER_TRANSE.dimension

    layers = [(GATConv(size, 64, heads=4), "x, edges -> x"), nn.ELU(), (GATConv(4 * 64, size), "x, edges -> x")]
    gat = Sequential("x, edges", layers).to(device())
    minimise(gat, lambda: mse_loss(gat(x, edges), x), 50, 0.005, "Training the GAT")
    refined = gat(x, edges).detach()
    student = _two_layers(size, 64, size)
    minimise(student, lambda: mse_loss(student(x), refined), 100, 0.001, "Distilling the student")
    vectors = student(x).detach()

    q_network, rng = _two_layers(size, 128, len(snapshot.jobs)), np.random.default_rng(seed)

    def episode() -> Tensor:
        user = snapshot.users[rng.integers(len(snapshot.users))]
        state = vectors[rows["User", user.id]]
        values = q_network(state)
        action = int(rng.integers(len(values)) if rng.random() < EXPLORATION else values.argmax())
        job = snapshot.jobs[action]
        shared = sum(
            bool({link.id for link in own} & {link.id for link in wanted})
            for own, wanted in ((user.skills, job.skills), (user.occupations, job.occupations))
        )
        reward = shared + cosine_similarity(state, vectors[rows["Job", job.id]], dim=0)
        return mse_loss(values[action], reward + DISCOUNT * values.max().detach())

    minimise(q_network, episode, 1000, 0.001, "Q-learning")
    return PaperModel(
        [job.id for job in snapshot.jobs], rows, vectors, q_network, transe.link_prediction(network, known, hidden)
    )
