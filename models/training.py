"""The default recipe: TransE, the GAT teacher, the student, Q-learning, and the strength thresholds."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from more_itertools import chunked

from cypher.errors import NotReadyError
from cypher.local_files import Arrays
from cypher.progress import log
from cypher.records import Entity
from ingest.encoder import Encoder, Floats
from models import transe
from models.calibration import calibrate, hide_feedback
from models.export import hetero_data, triples
from models.gat import Bags, Teacher, train_teacher
from models.index import Index
from models.model import CHANNELS, DIMENSION, Model, concept_text, isco_code
from models.profiles import FEEDBACK_VALUE, link_weight
from models.q_learning import Experience, train_q
from models.recipe import Recipe
from models.relevance import Qrels, partial_profile
from models.runtime import device, seed_everything, to_onnx
from models.scoring import FEATURES, Scorer
from models.search import fit_cells
from models.snapshot import Snapshot, is_held_out, shuffled
from models.student import distil

MAX_RARITY = 5.0  # a skill that hardly any job asks for is as often a wrong link as a speciality
SIMULATED_PEOPLE = 512


@dataclass(frozen=True)
class Trained:
    """`teacher`, with its input `features` and `edges`, is only for comparison: it is never published."""

    scorer: Scorer
    teacher: Teacher
    features: torch.Tensor
    edges: torch.Tensor


def train_model(
    snapshot: Snapshot, encoder: Encoder, recipe: Recipe, seed: int, labels: Qrels | None = None
) -> Trained:
    """`labels` only calibrate the match strength. No ranking depends on them."""
    if not (snapshot.concepts and (snapshot.jobs or snapshot.users)):
        raise NotReadyError("There is nothing to train on. Load jobs first: `careerkg ingest --jobs FILE`.")
    seed_everything(seed)
    # A skill that only people named stays out of the model, so that erasing them leaves no trace of it.
    wanted = {link.id for job in snapshot.jobs for link in (*job.skills, *job.occupations)}
    concepts = [c for c in snapshot.concepts if c.origin != "record" or c.id in wanted or not wanted]
    jobs = [job for job in snapshot.jobs if not is_held_out(job.id, len(snapshot.jobs))]
    seen = Snapshot(concepts, snapshot.edges, snapshot.users, jobs)
    known = {concept.id: concept for concept in snapshot.concepts}
    data: dict[str, Any] = {name: [getattr(c, name[:-1]) for c in concepts] for name in ("ids", "labels", "origins")}
    arrays: Arrays = {"isco": np.array([isco_code(c) for c in concepts], np.int64)}
    model = Model("", data, arrays, encoder, lambda ids: [known[id_] for id_ in ids if id_ in known])
    curves: dict[str, list[float]] = {}

    log.info("Reading labels and titles")
    text = _fit_text(model, seen)
    _count_skills(model, snapshot)
    graph = triples(hetero_data(seen))
    structure = torch.zeros(len(concepts), 1)
    if recipe.transe and len(graph):
        log.info("Training TransE on %s triples (%s)", f"{len(graph):,}", device())
        network, curves["TransE"] = transe.train_transe(
            graph, len(concepts) + len(seen.users) + len(jobs), recipe.transe, seed
        )
        structure = transe.node_vectors(network)[: len(concepts)].cpu()
    features = torch.cat([torch.from_numpy(text), structure], 1).to(device())
    taxonomy = graph[graph[:, 0] < len(concepts)][:, [0, 2]].T
    edges = torch.cat([taxonomy, taxonomy.flip(0)], 1).to(device())
    bags = _bags(model, seen)
    teacher, table, curves["GAT teacher"] = train_teacher(features, edges, bags, recipe)
    student, curves["Student"] = distil(teacher, table, bags, recipe.student_steps)
    arrays |= {
        "table": table.cpu().numpy(),
        "student": np.frombuffer(to_onnx(student, (CHANNELS, DIMENSION)), np.uint8),
    }

    arrays["cells"] = np.zeros((1, DIMENSION), np.float32)
    index = Index("Job").updated(model, snapshot.jobs)
    if index.ids:
        arrays["cells"] = fit_cells(index.arrays["vectors"], seed)
    scorer = Scorer(model, index, exact=True)  # its jobs were placed before there were cells
    q_network, curves["Q-learning"] = train_q(_experience(scorer, seen, seed), recipe.episodes, seed)
    arrays |= {
        "fit": np.frombuffer(to_onnx(q_network.fit, (len(FEATURES),)), np.uint8),
        "redundancy": q_network.redundancy_table(),
    }
    data["strength"] = calibrate(scorer, snapshot, labels)
    data["card"] = {
        "seed": seed,
        "recipe": asdict(recipe),
        "encoder": encoder.name,
        "trained_on": {"people": len(seen.users), "jobs": len(jobs), "concepts": len(concepts), "triples": len(graph)},
        "held_out_jobs": len(snapshot.jobs) - len(jobs),
        "feedback": sum(len(user.feedback) for user in seen.users),
        "fit_weights": dict(zip(FEATURES, np.round(q_network.fit.weight[0].tolist(), 4).tolist(), strict=True)),
        "curves": curves,
    }
    return Trained(scorer, teacher, features, edges)


def _fit_text(model: Model, snapshot: Snapshot) -> Floats:
    """Centre the concepts' text vectors and keep their main axes. Returns them in that space."""
    text = concept_text(model.encoder, snapshot.concepts)
    mean = text.mean(0, dtype=np.float64) * len(text) / (len(text) + 10)  # a handful of skills has no reliable mean
    axes = np.linalg.eigh((text - mean).T @ (text - mean))[1][:, ::-1][:, :DIMENSION]
    model.arrays.update(
        text_mean=mean, text_axes=np.ascontiguousarray(np.pad(axes, ((0, 0), (0, DIMENSION - axes.shape[1]))))
    )
    return model.project(text)


def _count_skills(model: Model, snapshot: Snapshot) -> None:
    """A skill's rarity among jobs (IDF), and each occupation's essential skills."""
    rows = model.rows
    demand = np.bincount([rows[link.id] for job in snapshot.jobs for link in job.skills], minlength=len(rows))
    essential = [(rows[a], rows[b]) for a, relation, b in snapshot.edges if relation == "essential_skill"]
    model.data["unseen_rarity"] = min(float(np.log(len(snapshot.jobs) + 2)), MAX_RARITY)
    model.arrays.update(
        rarity=np.log((len(snapshot.jobs) + 2) / (demand + 1)).clip(max=MAX_RARITY).astype(np.float32),
        essential=np.array(essential, np.int32).reshape(-1, 2),
        occupation_rows=np.array(
            [rows[c.id] for c in snapshot.concepts if c.kind == "Occupation" and c.id in rows], np.int64
        ),
    )


def _bags(model: Model, snapshot: Snapshot) -> Bags:
    rows = model.rows
    uses: dict[int, list[tuple[int, float]]] = {}
    for source, relation, target in snapshot.edges:
        if relation != "broader":
            uses.setdefault(rows[source], []).append((rows[target], 1.0 if relation == "essential_skill" else 0.5))
    jobs = [job for job in snapshot.jobs if job.skills and job.fields.get("title")]
    sets = [*uses.values(), *([(rows[link.id], link_weight(link)) for link in job.skills] for job in jobs)]
    titles = [model.data["labels"][row] for row in uses] + [job.fields["title"] for job in jobs]
    entries = np.array([entry for some in sets for entry in some]).reshape(-1, 2)
    skills = entries[:, 0].astype(np.int64)
    parts = (
        skills,
        (entries[:, 1] * model.arrays["rarity"][skills]).astype(np.float32),
        np.repeat(np.arange(len(sets)), np.array([len(some) for some in sets], np.int64)),
        model.project(model.encoder.cached([*titles, "none"]))[:-1],
        np.array([*uses, *[-1] * len(jobs)], np.int64),
    )
    return Bags(*(torch.from_numpy(part).to(device()) for part in parts))


def _experience(scorer: Scorer, snapshot: Snapshot, seed: int) -> Experience:
    """Real people, those with feedback first, then profiles made from parts of jobs.

    Half of each person's feedback is hidden from their profile and becomes reward, so it cannot predict itself.
    """
    by_id = {user.id: user for user in snapshot.users}
    users = sorted((by_id[id_] for id_ in shuffled(list(by_id))), key=lambda user: not user.feedback)
    size = min(max(SIMULATED_PEOPLE, sum(bool(user.feedback) for user in users)), 4 * SIMULATED_PEOPLE)
    rng = np.random.default_rng(seed)
    jobs = [snapshot.jobs[i] for i in rng.permutation(len(snapshot.jobs))[:SIMULATED_PEOPLE]]
    people: list[Entity] = [
        *users[:size],
        *(replace(partial_profile(job), fields=job.fields if "location" in job.fields else {}) for job in jobs),
    ][:size]
    if not scorer.jobs.ids:
        return Experience(
            np.zeros((1, 1, len(FEATURES)), np.float32),
            np.zeros((1, 1, 1), np.uint64),
            np.zeros((1, 1), bool),
            np.zeros((1, 1), np.float32),
        )
    parts = []
    for some in chunked(map(hide_feedback, people), 128):
        pool, features = scorer.describe(
            scorer.profiles([person for person, _ in some]), np.ones(len(scorer.jobs.ids), bool)
        )
        feedback = np.zeros(pool.rows.shape, np.float32)
        for i, (_, hidden) in enumerate(some):
            for job, kind in hidden:
                feedback[i, pool.rows[i] == scorer.jobs.row(job)] += 0.5 * FEEDBACK_VALUE[kind]
        parts.append((features, scorer.signatures(pool.rows), pool.valid, feedback))
    return Experience(*(np.concatenate(part) for part in zip(*parts, strict=True)))
