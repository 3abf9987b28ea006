"""What the networks are given: the catalogue of concepts, their text vectors, and bags of skills."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, normalize

from cypher.core.vectors import Floats
from ingest.linking.encoder import Encoder
from models.ranking.embedder import DIMENSION, Catalogue, TextSpace, isco_code
from models.ranking.items import link_weight
from models.training import config
from models.training.coverage import build_coverage
from models.training.runtime import device
from models.training.snapshot import Snapshot


@dataclass(frozen=True)
class Bags:
    """Weighted sets of skills, each with a title. `rows`, `weights` and `bag` have one entry for each skill of each."""

    rows: Tensor
    weights: Tensor
    bag: Tensor
    titles: Tensor
    owners: Tensor  # the row of each bag's occupation, or -1 for a job's

    def __len__(self) -> int:
        return len(self.titles)

    def sample(self, size: int) -> Tensor:
        """Bags at random, in ascending order."""
        return torch.randperm(len(self), device=self.titles.device)[:size].sort().values

    def pool(self, table: Tensor, chosen: Tensor, kept: float | Tensor) -> Tensor:
        """For each `chosen` bag, the direction of a random share of its skills. `kept` may differ by bag."""
        wanted = torch.zeros(len(self), dtype=torch.bool, device=chosen.device).index_fill_(0, chosen, True)
        entries = wanted[self.bag].nonzero()[:, 0]
        share = kept if isinstance(kept, float) else kept[self.bag[entries]]
        entries = entries[torch.rand(len(entries), device=chosen.device) < share]
        offsets = torch.searchsorted(self.bag[entries], chosen)
        sums = embedding_bag(self.rows[entries], table, offsets, mode="sum", per_sample_weights=self.weights[entries])
        return normalize(sums)


def build_catalogue(snapshot: Snapshot, text: Floats) -> Catalogue:
    """`text` has the concepts' vectors. One that only people named keeps its row, but not its id or its label."""
    concepts, job_count = snapshot.concepts, len(snapshot.jobs)
    rows = {concept.id: row for row, concept in enumerate(concepts)}
    wanted = {link.id for job in snapshot.jobs for link in job.links}
    public = [not concept.invented or concept.id in wanted for concept in concepts]
    demand = np.bincount([rows[link.id] for job in snapshot.jobs for link in job.skills], minlength=len(rows))
    essential = [(rows[e.source], rows[e.target]) for e in snapshot.edges if e.relation == "essential_skill"]
    occupations = [row for row, concept in enumerate(concepts) if concept.kind == "Occupation" and public[row]]
    return Catalogue(
        ids=[concept.id if public[row] else f"unnamed:{row}" for row, concept in enumerate(concepts)],
        labels=[concept.label if public[row] else "" for row, concept in enumerate(concepts)],
        origins=[concept.origin for concept in concepts],
        isco=np.array([isco_code(concept) for concept in concepts], np.int64),
        rarity=np.log((job_count + 2) / (demand + 1)).clip(max=config.MAX_RARITY).astype(np.float32),
        unseen_rarity=min(float(np.log(job_count + 2)), config.MAX_RARITY),
        essential=np.array(essential, np.int32).reshape(-1, 2),
        occupation_rows=np.array(occupations, np.int64),
        coverage=build_coverage(concepts, snapshot.edges, snapshot.jobs, text),
    )


def fit_text_space(text: Floats) -> TextSpace:
    """Centre the concepts' text vectors, and keep their main axes."""
    mean = text.mean(0, dtype=np.float64) * len(text) / (len(text) + config.MEAN_PRIOR)
    by_rising_variance = np.linalg.eigh((text - mean).T @ (text - mean)).eigenvectors
    axes = by_rising_variance[:, ::-1][:, :DIMENSION]
    return TextSpace(mean, np.ascontiguousarray(np.pad(axes, ((0, 0), (0, DIMENSION - axes.shape[1])))))


def build_bags(snapshot: Snapshot, catalogue: Catalogue, text: TextSpace, encoder: Encoder) -> Bags:
    """A bag for each occupation that has skills, and then for each job that has skills and a title."""
    rows = catalogue.rows
    of_occupations: dict[int, list[tuple[int, float]]] = {}
    for source, relation, target in snapshot.edges:
        if relation != "broader":
            weight = 1.0 if relation == "essential_skill" else config.OPTIONAL_SKILL_WEIGHT
            of_occupations.setdefault(rows[source], []).append((rows[target], weight))
    bags, owners = list(of_occupations.values()), list(of_occupations)
    titles = [catalogue.labels[row] for row in owners]
    for job in snapshot.jobs:
        if job.skills and job.title:
            bags.append([(rows[link.id], link_weight(link)) for link in job.skills])
            titles.append(job.title)
            owners.append(-1)
    entries = np.array([entry for bag in bags for entry in bag]).reshape(-1, 2)
    skills, weights = entries[:, 0].astype(np.int64), entries[:, 1]

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device())

    return Bags(
        rows=tensor(skills),
        weights=tensor((weights * catalogue.rarity[skills]).astype(np.float32)),
        bag=tensor(np.repeat(np.arange(len(bags)), np.array([len(bag) for bag in bags], np.int64))),
        titles=tensor(text.project(encoder.cached([*titles, "none"]))[:-1]),  # one more, since there may be none
        owners=tensor(np.array(owners, np.int64)),
    )
