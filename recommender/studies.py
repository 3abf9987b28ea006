"""Evaluation, tuning and the paper's baseline, on the user's own graph."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cypher.errors import NotReadyError
from cypher.graph import Graph, Row
from cypher.model_store import read_note, write_note
from cypher.progress import log
from cypher.records import read_ids
from cypher.taxonomy import fingerprint
from ingest.knowledge import Knowledge
from models import evaluation
from models.facets import Filters
from models.recipe import Recipe
from models.relevance import Qrels, Task, labelled_task, proxy_task, read_qrels, task_profiles
from models.scoring import Scorer
from models.snapshot import is_held_out, read_snapshot, read_some, shuffled

MAX_PROXY_QUERIES = 1000
EXPLAINED_PEOPLE = 100
NO_HOLD_OUT = (
    "No hold-out is possible: there are too few jobs that share an occupation. Give your own labels with --qrels."
)


@dataclass(frozen=True)
class Studies:
    graph: Graph
    knowledge: Knowledge

    def task(self, scorer: Scorer, labels: Qrels | None) -> Task:
        if labels:
            return labelled_task(scorer, read_some(self.graph, "User", sorted(labels)), labels)
        unseen = [id_ for id_ in scorer.jobs.ids if is_held_out(id_, len(scorer.jobs.ids))]
        task = proxy_task(scorer, read_some(self.graph, "Job", shuffled(unseen)[:MAX_PROXY_QUERIES]))
        if not task.people:
            raise NotReadyError(NO_HOLD_OUT)
        return task

    def evaluate(self, scorer: Scorer, qrels: Path | None, k: int, quick: bool, filters: Filters) -> Row:
        task, allowed = self.task(scorer, read_qrels(qrels) if qrels else None), scorer.eligible(filters)
        log.info("Ranking for %s queries", f"{len(task.people):,}")
        active = read_some(self.graph, "User", read_ids(self.graph, "User", with_feedback=True))
        reactions = Counter(job for person in active for job, kind in person.feedback if kind != "dismissed")
        runs = evaluation.runs(scorer, task, k, allowed, reactions)
        result: Row = {
            "model_version": scorer.model.version,
            "relevance": task.name,
            "queries": len(task.people),
            "k": k,
        }
        result["rankers"] = {name: evaluation.measure(scorer, task, run, k, allowed) for name, run in runs.items()}
        paper = json.loads(read_note(self.graph, "paper") or "{}")
        if paper.get("key") == fingerprint(task.qrels, k):
            result["rankers"]["paper's recipe"] = paper["measures"]
        if not quick:
            from models.paper import link_prediction

            log.info("Checking explanations")
            people = read_some(self.graph, "User", shuffled(read_ids(self.graph, "User"))[:EXPLAINED_PEOPLE])
            result["faithfulness"] = evaluation.faithfulness(
                scorer, scorer.profiles(people or task.people[:EXPLAINED_PEOPLE]), allowed
            )
            log.info("Predicting held-out links")
            result["link_prediction"] = link_prediction(read_snapshot(self.graph, self.knowledge))
        return result

    def paper_baseline(self, scorer: Scorer, qrels: Path | None, seed: int, k: int = 10) -> Row:
        """Train the paper's recipe and evaluate it beside the published model. Only its figures are kept."""
        from models.paper import train_paper

        task, allowed = self.task(scorer, read_qrels(qrels) if qrels else None), scorer.eligible(Filters())
        paper = train_paper(read_snapshot(self.graph, self.knowledge), seed)
        known = [(i, row) for i, job in enumerate(paper.jobs) if (row := scorer.jobs.row(job)) is not None]
        columns, rows = np.array(known).T
        run = {}
        for person, profile in zip(task.people, task_profiles(scorer, task), strict=True):
            scores = np.full(len(allowed), -np.inf)
            scores[rows] = paper.scores(person, stored=qrels is not None)[columns]
            run[person.id] = evaluation.best_rows(scores, profile, allowed, k)
        note = {"key": fingerprint(task.qrels, k), "measures": evaluation.measure(scorer, task, run, k, allowed)}
        write_note(self.graph, "paper", json.dumps(note))
        return self.evaluate(scorer, qrels, k, True, Filters()) | {"link_prediction": paper.link_prediction}

    def tune(self, qrels: Path | None, seconds: float, trials: int | None) -> Row:
        from models.training import train_model
        from models.tuning import tune

        labels, snapshot = read_qrels(qrels) if qrels else None, read_snapshot(self.graph, self.knowledge)

        def score(recipe: Recipe) -> float:
            scorer = train_model(snapshot, self.knowledge.encoder, recipe, seed=0).scorer
            task, allowed = self.task(scorer, labels), np.ones(len(scorer.jobs.ids), bool)
            return float(
                evaluation.measure(scorer, task, evaluation.own_run(scorer, task, 10, allowed), 10, allowed)["ndcg"][
                    "mean"
                ]
            )

        key = fingerprint(labels, [(job.id, len(job.skills)) for job in snapshot.jobs], self.knowledge.encoder.name)
        return tune(self.graph, score, "labels" if labels else "the proxy", key, seconds, trials)
