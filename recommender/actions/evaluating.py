"""Evaluation, tuning and the paper's baseline, on the user's own graph."""

import json
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np

from cypher.core.errors import NotReadyError
from cypher.core.filters import NO_FILTERS, Filters, check_k
from cypher.core.hashing import fingerprint, shuffled
from cypher.core.progress import log
from cypher.store.feedback import interest
from cypher.store.graph import Graph
from cypher.store.models import read_note, write_note
from cypher.store.records import read_ids, read_jobs, read_people
from ingest.readers.qrels import Qrels, read_qrels
from models.evaluation.faithfulness import faithfulness
from models.evaluation.metrics import Measures, measure
from models.evaluation.relevance import Task, is_held_out, labelled_task, proxy_task
from models.evaluation.runs import baseline_runs, best_rows, own_run
from models.ranking.index import JobIndex
from models.training import tuning
from models.training.recipe import Recipe
from models.training.snapshot import read_snapshot
from recommender.workspace import Workspace

MAX_PROXY_QUERIES = 1000
EXPLAINED_PEOPLE = 100
K = 10  # for tuning, and for the paper's recipe


class Evaluation(TypedDict):
    model_version: str
    relevance: str
    queries: int
    k: int
    rankers: dict[str, Measures]
    faithfulness: NotRequired[dict[str, float]]
    link_prediction: NotRequired[dict[str, float]]


class Tuning(TypedDict):
    judged_on: str
    trials: list[tuning.Trial]
    best: tuning.Trial


def evaluate(workspace: Workspace, qrels: Path | None, k: int, quick: bool, filters: Filters) -> Evaluation:
    check_k(k)
    graph, scorer = workspace.graph, workspace.scorer()
    task, allowed = _task(graph, scorer.jobs, _labels(qrels)), scorer.eligible(filters)
    log.info("Ranking for %s queries", f"{len(task.people):,}")
    runs = {"careerkg": own_run(scorer, task, k, allowed), **baseline_runs(scorer, task, k, allowed, interest(graph))}
    result = Evaluation(
        model_version=scorer.model.version,
        relevance=task.name,
        queries=len(task.people),
        k=k,
        rankers={name: measure(scorer, task, run, k, allowed) for name, run in runs.items()},
    )
    paper = json.loads(read_note(graph, "paper") or "{}")
    if paper.get("key") == fingerprint(task.qrels, k):
        result["rankers"]["paper's recipe"] = paper["measures"]
    if not quick:
        from models.training.paper import link_prediction

        log.info("Checking explanations")
        people = list(read_people(graph, shuffled(read_ids(graph, "User"))[:EXPLAINED_PEOPLE]))
        result["faithfulness"] = faithfulness(
            scorer, scorer.profiles(people or task.people[:EXPLAINED_PEOPLE]), allowed
        )
        log.info("Predicting held-out links")
        result["link_prediction"] = link_prediction(read_snapshot(graph, workspace.knowledge()))
    return result


def paper_baseline(workspace: Workspace, qrels: Path | None, seed: int) -> Evaluation:
    """Train the paper's recipe and evaluate it beside the published model. Only its figures are kept."""
    graph, scorer = workspace.graph, workspace.scorer()
    task, allowed = _task(graph, scorer.jobs, _labels(qrels)), scorer.eligible(NO_FILTERS)
    from models.training.paper import train_paper

    paper = train_paper(read_snapshot(graph, workspace.knowledge()), seed)
    rows = {column: row for column, job in enumerate(paper.jobs) if (row := scorer.jobs.row(job)) is not None}
    run = {}
    for person, profile in zip(task.people, task.profiles(scorer), strict=True):
        scores = np.full(len(allowed), -np.inf)
        scores[list(rows.values())] = paper.scores(person, stored=qrels is not None)[list(rows)]
        run[person.id] = best_rows(scores, profile, allowed, K)
    note = {"key": fingerprint(task.qrels, K), "measures": measure(scorer, task, run, K, allowed)}
    write_note(graph, "paper", json.dumps(note))
    result = evaluate(workspace, qrels, K, quick=True, filters=NO_FILTERS)
    result["link_prediction"] = paper.link_prediction
    return result


def tune(workspace: Workspace, qrels: Path | None, seconds: float, trials: int | None) -> Tuning:
    from models.training.pipeline import train_model

    graph, knowledge, labels = workspace.graph, workspace.knowledge(), _labels(qrels)
    snapshot = read_snapshot(graph, knowledge)

    def score(recipe: Recipe) -> float:
        scorer = train_model(snapshot, knowledge.encoder, recipe, seed=0).scorer
        task, allowed = _task(graph, scorer.jobs, labels), scorer.jobs.everything()
        return measure(scorer, task, own_run(scorer, task, K, allowed), K, allowed)["ndcg"]["mean"]

    key = fingerprint(labels, [(job.id, len(job.skills)) for job in snapshot.jobs], knowledge.encoder.name)
    study = tuning.tune(graph, score, tuning.Study(key, "labels" if labels else "the proxy"), seconds, trials)
    return Tuning(judged_on=study.judged_on, trials=study.trials, best=study.best)


def _labels(qrels: Path | None) -> Qrels | None:
    return read_qrels(qrels) if qrels else None


def _task(graph: Graph, jobs: JobIndex, labels: Qrels | None) -> Task:
    if labels:
        return labelled_task(jobs, list(read_people(graph, list(labels))), labels)
    unseen = [id_ for id_ in jobs.ids if is_held_out(id_, len(jobs.ids))]
    task = proxy_task(jobs, list(read_jobs(graph, shuffled(unseen)[:MAX_PROXY_QUERIES])))
    if not task.people:
        raise NotReadyError(
            "No hold-out is possible: there are too few jobs that share an occupation. "
            "Give your own labels with --qrels."
        )
    return task
