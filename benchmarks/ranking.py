"""Held-role nDCG@10, baselines and the ablation: python -m benchmarks.ranking."""

import copy
import json
from dataclasses import replace

import bm25s
import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from torch_geometric.utils import k_hop_subgraph

from benchmarks.common import DATA, median_seconds, real_graph, table
from cypher.core.hashing import shuffled
from cypher.core.vectors import unit
from ingest.readers.qrels import read_qrels
from models.evaluation.metrics import measure
from models.evaluation.relevance import labelled_task
from models.evaluation.runs import baseline_runs, own_run
from models.ranking.config import OVERLAP_STEPS
from models.ranking.features import COSINE
from models.ranking.index import JobIndex
from models.ranking.items import Batch, encode_people
from models.ranking.lists import build_lists
from models.ranking.scorer import Scorer
from models.training.pipeline import train_model
from models.training.q_learning import duplicate_penalty, reward_weights
from models.training.recipe import Recipe
from models.training.snapshot import read_snapshot

SEEDS = (0, 1, 2)
QRELS = read_qrels(DATA / "qrels.tsv")


def judge(scorer, users, run=None):
    task, allowed = labelled_task(scorer.jobs, users, QRELS), scorer.jobs.everything()
    measures = measure(scorer, task, run or own_run(scorer, task, 10, allowed), 10, allowed)
    return measures["ndcg"]["mean"], measures["near_duplicates"]


def other_orders(scorer, users):
    pool, features = scorer.shortlist(scorer.profiles(users), scorer.jobs.everything())
    reward = features @ reward_weights(scorer.model.fit.features)
    penalty = duplicate_penalty(np.linspace(0, 1, OVERLAP_STEPS + 1))
    for name, fits, redundancy in (
        ("Without Q-learning: greedy on the same reward", reward, penalty),
        ("Without Q-learning: the reward, no redundancy", reward, 0 * penalty),
        ("Without Q-learning: plain cosine order", features[..., scorer.model.fit.features.index(COSINE)], 0 * penalty),
    ):
        rankings = build_lists(scorer.jobs, pool, fits, redundancy, 10)
        yield name, judge(scorer, users, {u.id: r.rows.tolist() for u, r in zip(users, rankings, strict=True)})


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
        items = [item for item in profile.items if item.row >= 0]
        nodes, inner, own, _ = k_hop_subgraph([i.row for i in items], 1, edges, relabel_nodes=True, directed=True)
        cases.append((features[nodes], inner, own, torch.tensor([i.weight for i in items])))

    @torch.no_grad()
    def teach(case):
        skills = case[3] @ teacher.concepts(case[0], case[1])[case[2]]
        return teacher(torch.stack([skills, 0 * skills, 0 * skills])[None])

    return median_seconds(teach, cases) / median_seconds(
        lambda p: encode_people(trained.scorer.model.embedder, Batch.of([p])), profiles
    )


def one_seed(snapshot, encoder, seed):
    trained, users = train_model(snapshot, encoder, Recipe(), seed), snapshot.users
    yield "careerkg", judge(trained.scorer, users)
    yield "The teacher in place of the student", judge(with_teacher(trained, snapshot.jobs), users)
    for name, recipe in (
        ("Without TransE", Recipe(transe=None)),
        ("Without the GAT's attention layer", Recipe(attention=False)),
        ("Without the GAT: text vectors, untrained", Recipe(attention=False, teacher_steps=0)),
    ):
        yield name, judge(train_model(snapshot, encoder, recipe, seed).scorer, users)
    yield from other_orders(trained.scorer, users)
    early = set(shuffled([job.id for job in snapshot.jobs])[::2])
    model = train_model(
        replace(snapshot, users=[], jobs=[j for j in snapshot.jobs if j.id in early]), encoder, Recipe(), seed
    ).scorer.model
    yield (
        "All people and half the jobs added after training",
        judge(scorer_for(model, snapshot.jobs), users),
    )
    if seed == SEEDS[0]:
        print(f"The student encodes a profile {student_speed(trained, users):.0f} times as fast as the teacher.")
        task = labelled_task(trained.scorer.jobs, users, QRELS)
        runs = baseline_runs(trained.scorer, task, 10, np.ones(len(snapshot.jobs), bool), {})
        yield from ((name.capitalize(), judge(trained.scorer, users, run)) for name, run in runs.items())
        if any(link.evidence for link in users[0].skills):
            yield from text_search(trained.scorer, users, encoder)


def text_search(scorer, users, encoder):
    cvs, jobs = (
        {r["id"]: r for r in map(json.loads, (DATA / "text" / n).read_bytes().splitlines())}
        for n in ("cvs.jsonl", "jobs.jsonl")
    )
    queries, titles = [cvs[user.id]["text"] for user in users], [jobs[id_]["title"] for id_ in scorer.jobs.ids]
    adverts = [f"{jobs[id_]['title']}\n{jobs[id_]['description']}" for id_ in scorer.jobs.ids]
    tfidf, bm25 = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit(adverts), bm25s.BM25()
    bm25.index(bm25s.tokenize(adverts, show_progress=False), show_progress=False)
    for name, scores in (
        (
            "BM25",
            np.array([bm25.get_scores(q) for q in bm25s.tokenize(queries, return_ids=False, show_progress=False)]),
        ),
        ("TF-IDF", (tfidf.transform(queries) @ tfidf.transform(adverts).T).toarray()),
        ("Plain MiniLM", encoder.encode(queries) @ unit(encoder.encode(adverts) + encoder.encode(titles)).T),
    ):
        run = {user.id: np.argsort(-row)[:10].tolist() for user, row in zip(users, scores, strict=True)}
        yield name, judge(scorer, users, run)


def main():
    results = {}
    for data in ("text", "linked"):
        with real_graph(data) as kg:
            snapshot, encoder = (
                read_snapshot(kg.workspace.graph, kg.workspace.knowledge()),
                kg.workspace.knowledge().encoder,
            )
        for seed in SEEDS:
            for name, figures in one_seed(snapshot, encoder, seed):
                results.setdefault(name, {"text": [], "linked": []})[data].append(figures)
    rows = []
    for name, by_data in results.items():
        means = [np.mean(figures, 0) if figures else None for figures in by_data.values()]
        rows.append(
            [name, *("" if m is None else m[0] for m in means), *("" if m is None else f"{m[1]:.1%}" for m in means)]
        )
    table(["Ranker", "nDCG@10, text", "nDCG@10, linked", "Near-duplicates, text", "Near-duplicates, linked"], rows)


if __name__ == "__main__":
    main()
