"""What each stage adds, on each real set: python -m benchmarks.ranking."""

import copy
from dataclasses import replace

import numpy as np
import torch
from torch_geometric.utils import k_hop_subgraph

from benchmarks.baselines import text_scores
from benchmarks.board import Board, with_defaults
from benchmarks.common import DATA, SEEDS, median_seconds, real_snapshot, records, table
from cypher.core.hashing import shuffled
from ingest.readers.qrels import read_qrels
from models.evaluation.metrics import measure
from models.evaluation.relevance import Task, labelled_task
from models.evaluation.runs import baseline_runs, own_run
from models.ranking.config import OVERLAP_STEPS
from models.ranking.index import JobIndex
from models.ranking.items import OCCUPATION, SKILL, Batch, encode_people
from models.ranking.scorer import Scorer
from models.training.pipeline import train_model
from models.training.q_learning import duplicate_penalty
from models.training.recipe import Recipe

SETS = {"reach": "Within reach", "board": "Job board", "text": "Hidden title, text", "linked": "Hidden title, linked"}


def task_of(name, snapshot, jobs):
    if name == "board":
        board = Board(snapshot)
        return Task("views", board.people, board.qrels, board.viewed)
    return labelled_task(jobs, snapshot.users, read_qrels(DATA / ("reach" if name == "reach" else "") / "qrels.tsv"))


def judge(scorer, task, run=None):
    allowed = scorer.jobs.everything()
    measures = measure(scorer, task, run or own_run(scorer, task, 10, allowed), 10, allowed)
    return measures["ndcg"]["mean"], measures["near_duplicates"]


def with_redundancy(scorer, redundancy):
    return replace(scorer, model=replace(scorer.model, redundancy=redundancy))


def without_checks(scorer):
    fit = scorer.model.fit
    weights = fit.weights | {each.name: 0 for each in fit.features if each.stands_alone and not each.is_learnt}
    return replace(scorer, model=replace(scorer.model, fit=replace(fit, weights=weights)))


def with_teacher(trained, jobs):
    embedder, teacher = copy.copy(trained.scorer.model.embedder), trained.representation.teacher.cpu()
    embedder.student = lambda channels: teacher(torch.tensor(channels).float()).detach().numpy()
    return scorer_for(replace(trained.scorer.model, embedder=embedder), jobs)


def scorer_for(model, jobs):
    return Scorer(model, JobIndex.of(model.embedder, model.cells, jobs))


def student_speed(trained, users):
    """Encoding one profile: the teacher on the profile's own subgraph, against the student."""
    teacher = trained.representation.teacher.cpu()
    features, edges = (part.cpu() for part in trained.representation.graph)
    profiles = [profile for profile in trained.scorer.profiles(users[:50]) if profile.items]
    cases = []
    for profile in profiles:
        items = [item for item in profile.items if item.kind in (SKILL, OCCUPATION) and item.row >= 0]
        nodes, inner, own, _ = k_hop_subgraph([i.row for i in items], 1, edges, relabel_nodes=True, directed=True)
        cases.append((features[nodes], inner, own, torch.tensor([i.weight for i in items])))

    @torch.no_grad()
    def teach(case):
        skills = case[3] @ teacher.concepts(case[0], case[1])[case[2]]
        return teacher(torch.stack([skills, 0 * skills, 0 * skills])[None])

    return median_seconds(teach, cases) / median_seconds(
        lambda p: encode_people(trained.scorer.model.embedder, Batch.of([p])), profiles
    )


def variants(trained, snapshot, encoder, seed):
    """Each a name and a scorer."""
    ours = trained.scorer
    yield "careerkg", ours
    yield "The teacher in place of the student", with_teacher(trained, snapshot.jobs)
    for name, recipe in (
        ("Without TransE", Recipe(transe=None)),
        ("Without roles, career moves and events in TransE and the GAT", Recipe(careers=False)),
        ("Without the GAT's attention layer", Recipe(attention=False)),
        ("Without the GAT: text vectors, untrained", Recipe(attention=False, teacher_steps=0)),
    ):
        yield name, train_model(snapshot, encoder, recipe, seed).scorer
    penalty = duplicate_penalty(np.linspace(0, 1, OVERLAP_STEPS + 1))
    yield "Without weights from events", with_defaults(ours)
    yield "Without Q-learning of lists: greedy on the same reward", with_redundancy(ours, penalty)
    yield "Without redundancy", with_redundancy(ours, 0 * penalty)
    yield "Without checks", without_checks(ours)
    early = set(shuffled([job.id for job in snapshot.jobs])[::2])
    before = replace(snapshot, users=[], jobs=[job for job in snapshot.jobs if job.id in early])
    late = scorer_for(train_model(before, encoder, Recipe(), seed).scorer.model, snapshot.jobs)
    yield "All people, their events and half the jobs added after training", late


def baselines(name, scorer, task, encoder):
    """Each a name and a run."""
    for baseline, run in baseline_runs(scorer, task, 10, scorer.jobs.everything(), {}).items():
        yield baseline.capitalize(), run
    if name == "text":
        cvs, jobs = records(DATA / "text" / "cvs.jsonl"), records(DATA / "text" / "jobs.jsonl")
        texts, ordered = [cvs[person.id]["text"] for person in task.people], [jobs[id_] for id_ in scorer.jobs.ids]
        for baseline, scores in text_scores(texts, ordered, encoder):
            best = np.argsort(-scores, axis=1)[:, :10].tolist()
            yield baseline, {person.id: rows for person, rows in zip(task.people, best, strict=True)}


def figures(name):
    """Each ranker's name, with its nDCG@10 and share of near-duplicates, once for each seed."""
    snapshot, encoder = real_snapshot(name)
    for seed in SEEDS:
        trained = train_model(snapshot, encoder, Recipe(), seed)
        task = task_of(name, snapshot, trained.scorer.jobs)
        yield from ((ranker, judge(scorer, task)) for ranker, scorer in variants(trained, snapshot, encoder, seed))
    if name in ("text", "linked"):
        print(f"The student encodes a {name} profile {student_speed(trained, snapshot.users):.0f} times as fast.")
        runs = baselines(name, trained.scorer, task, encoder)
        yield from ((ranker, judge(trained.scorer, task, run)) for ranker, run in runs)


def main():
    results = {}
    for name in SETS:
        for ranker, measured in figures(name):
            results.setdefault(ranker, {}).setdefault(name, []).append(measured)
    rows = []
    for ranker, by_set in results.items():
        means = {name: np.mean(measured, 0) for name, measured in by_set.items()}
        rows.append([ranker, *(means[name][0] if name in means else "" for name in SETS), f"{means['text'][1]:.1%}"])
    table(["Ranker", *SETS.values(), "Near-duplicates, text"], rows)


if __name__ == "__main__":
    main()
