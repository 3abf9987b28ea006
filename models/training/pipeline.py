"""The default recipe: TransE, the GAT teacher, the student, Q-learning, and the strength thresholds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import torch

from cypher.core.errors import NotReadyError
from cypher.core.progress import log
from ingest.linking.encoder import Encoder
from ingest.readers.qrels import Qrels
from models.evaluation.relevance import is_held_out
from models.ranking.embedder import CHANNELS, DIMENSION, Embedder, concept_text
from models.ranking.features import FEATURES, Feature
from models.ranking.fit import Fit
from models.ranking.index import JobIndex
from models.ranking.model import Card, Model
from models.ranking.scorer import Scorer
from models.ranking.search import ONE_CELL, fit_cells
from models.ranking.shortlist import Shortlister
from models.training import transe
from models.training.calibration import UNCALIBRATED, calibrate
from models.training.careers import career_triples
from models.training.choices import Timeline
from models.training.experience import gather_experience
from models.training.export import hetero_data, triples
from models.training.gat import ConceptGraph, Teacher, train_teacher
from models.training.inputs import build_bags, build_catalogue, fit_text_space
from models.training.q_learning import train_q
from models.training.recipe import Recipe
from models.training.rewards import learn_reward
from models.training.runtime import device, export, seed_everything
from models.training.snapshot import Snapshot
from models.training.student import distil


@dataclass(frozen=True)
class Representation:
    """What the first three stages make. The teacher and its graph are only for comparison, and never published."""

    embedder: Embedder
    teacher: Teacher
    graph: ConceptGraph
    triple_count: int
    curves: dict[str, list[float]]


@dataclass(frozen=True)
class Trained:
    scorer: Scorer
    representation: Representation


def train_model(
    snapshot: Snapshot,
    encoder: Encoder,
    recipe: Recipe,
    seed: int,
    labels: Qrels | None = None,
    features: Sequence[Feature] | None = None,
) -> Trained:
    """`labels` only calibrate the match strength: no ranking depends on them. `features` defaults to all."""
    if not (snapshot.concepts and (snapshot.jobs or snapshot.users)):
        raise NotReadyError("There is nothing to train on. Load jobs first: `careerkg ingest --jobs FILE`.")
    features = features or list(FEATURES.values())
    seed_everything(seed)
    timeline = Timeline.of(snapshot)
    seen = _seen_by_the_networks(snapshot, timeline)
    representation = _represent(snapshot, seen, encoder, recipe, seed)
    embedder = representation.embedder

    jobs = JobIndex.of(embedder, ONE_CELL, snapshot.jobs)
    cells = fit_cells(jobs.table.vectors, seed)
    shortlist = Shortlister(embedder, jobs, ONE_CELL, Fit.default(features))
    reward = learn_reward(shortlist, snapshot.users, timeline, seed)
    q_network, q_curve = train_q(gather_experience(replace(shortlist, fit=reward.fit), seen, seed), recipe.episodes)

    card = Card(
        seed=seed,
        recipe=asdict(recipe),
        encoder=encoder.name,
        trained_on={
            "people": len(seen.users),
            "jobs": len(seen.jobs),
            "concepts": len(seen.concepts),
            "triples": representation.triple_count,
        },
        held_out_jobs=len(snapshot.jobs) - len(seen.jobs),
        feedback=sum(len(user.feedback) for user in snapshot.users),
        fit_weights=dict(reward.fit.weights),
        weights_from=reward.source,
        trial=reward.trial,
        curves=representation.curves | {"Q-learning": q_curve},
    )
    model = Model(
        embedder=embedder,
        cells=cells,
        fit=reward.fit,
        redundancy=q_network.redundancy_table().numpy(),
        strength=UNCALIBRATED,
        card=card,
    )
    scorer = Scorer(model, jobs, exact=True)  # its jobs were placed before there were cells
    if labels:
        model = replace(model, strength=calibrate(scorer, snapshot, labels))
    return Trained(replace(scorer, model=model), representation)


def _seen_by_the_networks(snapshot: Snapshot, timeline: Timeline) -> Snapshot:
    """Without held-out jobs, or the events that weights are tried on.

    Nor do they see concepts that only people named, unless jobs name none and there may be no others.
    """
    wanted = {link.id for job in snapshot.jobs for link in job.links}
    return replace(
        snapshot,
        concepts=[c for c in snapshot.concepts if not c.invented or c.id in wanted or not wanted],
        users=list(map(timeline.before_the_trial, snapshot.users)),
        jobs=[job for job in snapshot.jobs if not is_held_out(job.id, len(snapshot.jobs))],
    )


def _represent(snapshot: Snapshot, seen: Snapshot, encoder: Encoder, recipe: Recipe, seed: int) -> Representation:
    log.info("Reading labels and titles")
    text_vectors = concept_text(encoder, seen.concepts)
    catalogue = build_catalogue(replace(seen, jobs=snapshot.jobs), text_vectors)
    text = fit_text_space(text_vectors)
    curves = {}

    data, concept_count = hetero_data(seen), len(seen.concepts)
    links = torch.cat([triples(data), career_triples(seen, data)]) if recipe.careers else triples(data)
    structure = torch.zeros(concept_count, 1)
    if recipe.transe and len(links):
        log.info("Training TransE on %s triples (%s)", f"{len(links):,}", device())
        node_count = concept_count + len(seen.users) + len(seen.jobs)
        network, curves["TransE"] = transe.train_transe(links, node_count, recipe.transe, seed)
        structure = transe.node_vectors(network)[:concept_count].cpu()

    taxonomy = links[links[:, 0] < concept_count][:, [0, 2]].T
    graph = ConceptGraph(
        features=torch.cat([torch.from_numpy(text.project(text_vectors)), structure], 1).to(device()),
        edges=torch.cat([taxonomy, taxonomy.flip(0)], 1).to(device()),
    )
    bags = build_bags(seen, catalogue, text, encoder)
    teacher, table, curves["GAT teacher"] = train_teacher(graph, bags, recipe)
    student, curves["Student"] = distil(teacher, table, bags, recipe.student_steps)

    by_id = {concept.id: concept for concept in snapshot.concepts}
    embedder = Embedder(
        catalogue=catalogue,
        text=text,
        table=table.cpu().numpy(),
        student=export(student, (CHANNELS, DIMENSION)),
        encoder=encoder,
        lookup=lambda ids: [by_id[id_] for id_ in ids if id_ in by_id],
    )
    return Representation(embedder, teacher, graph, triple_count=len(links), curves=curves)
