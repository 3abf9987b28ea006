"""Section 4.4 of the paper as written. It is a baseline, and is never published."""

from dataclasses import dataclass, replace

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, mse_loss
from torch_geometric.nn import GATConv, Sequential

from cypher.core.entities import Job, Link, Person
from cypher.core.errors import NotReadyError
from cypher.core.progress import log
from cypher.core.vectors import Floats
from models.training import config, transe
from models.training.export import hetero_data, triples
from models.training.recipe import TransESettings
from models.training.runtime import device, minimise, seed_everything
from models.training.snapshot import Snapshot

TRANSE = TransESettings(dimension=50, epochs=100, batch_size=64, learning_rate=0.0001)
GAT_HIDDEN, GAT_HEADS, GAT_EPOCHS, GAT_LEARNING_RATE = 64, 4, 50, 0.005
STUDENT_HIDDEN, STUDENT_EPOCHS, STUDENT_LEARNING_RATE = 64, 100, 0.001
Q_HIDDEN, Q_EPISODES, Q_LEARNING_RATE = 128, 1000, 0.001
Rows = dict[tuple[str, str], int]  # by a node's label and id


@dataclass(frozen=True)
class PaperModel:
    jobs: list[str]
    rows: Rows
    vectors: Tensor
    q_network: nn.Module
    link_prediction: dict[str, float]

    def scores(self, person: Person, stored: bool) -> Floats:
        """A Q-value for each of `jobs`. The recipe knows only ids, so a stranger gets the mean of their skills."""
        keys = [("Skill", link.id) for link in person.skills]
        if stored and ("User", person.id) in self.rows:
            keys = [("User", person.id)]
        state = self.vectors[[self.rows[key] for key in keys if key in self.rows]].mean(0).nan_to_num()
        return np.asarray(self.q_network(state).detach().cpu())


def people_and_jobs(snapshot: Snapshot) -> tuple[Rows, Tensor]:
    """The paper's graph, which has no taxonomy links: each node's number, and the triples."""
    used = snapshot.used_concepts()
    data = hetero_data(replace(snapshot, concepts=[c for c in snapshot.concepts if c.id in used], edges=[]))
    keys = [(kind, id_) for kind in data.node_types for id_ in data[kind].ids]
    return {key: row for row, key in enumerate(keys)}, triples(data)


def link_prediction(snapshot: Snapshot, seed: int = 0) -> dict[str, float]:
    """The default recipe's TransE settings on the paper's graph and its 85/15 split."""
    rows, graph = people_and_jobs(snapshot)
    known, hidden = transe.split(graph, seed)
    if not len(hidden):
        return {}
    network, _ = transe.train_transe(known, len(rows), TransESettings(), seed)
    return transe.link_prediction(network, known, hidden)


def train_paper(snapshot: Snapshot, seed: int) -> PaperModel:
    rows, graph = people_and_jobs(snapshot)
    if not (snapshot.users and snapshot.jobs and len(graph)):
        raise NotReadyError("The paper's recipe needs people and jobs with skills. Load them with `careerkg ingest`.")
    seed_everything(seed)
    known, hidden = transe.split(graph, seed)
    log.info(
        "Training TransE on %s triples, %d at a time, for %d epochs",
        f"{len(known):,}",
        TRANSE.batch_size,
        TRANSE.epochs,
    )
    network, _ = transe.train_transe(known, len(rows), TRANSE, seed)
    embedded = transe.node_vectors(network)
    vectors = _distil(embedded, _refine(embedded, known[:, [0, 2]].T.to(device())))
    return PaperModel(
        jobs=[job.id for job in snapshot.jobs],
        rows=rows,
        vectors=vectors,
        q_network=_train_q(snapshot, rows, vectors, seed),
        link_prediction=transe.link_prediction(network, known, hidden),
    )


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs)).to(device())


def _refine(x: Tensor, edges: Tensor) -> Tensor:
    """The GAT, which is trained to give back its input."""
    first = GATConv(TRANSE.dimension, GAT_HIDDEN, heads=GAT_HEADS)
    second = GATConv(GAT_HEADS * GAT_HIDDEN, TRANSE.dimension)
    gat = Sequential("x, edges", [(first, "x, edges -> x"), nn.ELU(), (second, "x, edges -> x")]).to(device())
    minimise(gat, lambda: mse_loss(gat(x, edges), x), GAT_EPOCHS, GAT_LEARNING_RATE, "Training the GAT")
    refined: Tensor = gat(x, edges).detach()
    return refined


def _distil(x: Tensor, refined: Tensor) -> Tensor:
    student = _two_layers(TRANSE.dimension, STUDENT_HIDDEN, TRANSE.dimension)
    minimise(
        student, lambda: mse_loss(student(x), refined), STUDENT_EPOCHS, STUDENT_LEARNING_RATE, "Distilling the student"
    )
    vectors: Tensor = student(x).detach()
    return vectors


def _train_q(snapshot: Snapshot, rows: Rows, vectors: Tensor, seed: int) -> nn.Module:
    network, rng = _two_layers(TRANSE.dimension, Q_HIDDEN, len(snapshot.jobs)), np.random.default_rng(seed)

    def episode() -> Tensor:
        user = snapshot.users[rng.integers(len(snapshot.users))]
        state = vectors[rows["User", user.id]]
        values = network(state)
        action = int(rng.integers(len(values)) if rng.random() < config.EXPLORATION else values.argmax())
        job = snapshot.jobs[action]
        reward = _matches(user, job) + cosine_similarity(state, vectors[rows["Job", job.id]], dim=0)
        return mse_loss(values[action], reward + config.DISCOUNT * values.max().detach())

    minimise(network, episode, Q_EPISODES, Q_LEARNING_RATE, "Q-learning")
    return network


def _matches(user: Person, job: Job) -> int:
    """One point for any shared skill, and one for any shared occupation."""

    def share(own: list[Link], wanted: list[Link]) -> bool:
        return not {link.id for link in own}.isdisjoint(link.id for link in wanted)

    return share(user.skills, job.skills) + share(user.occupations, job.occupations)
