"""`train`: export, train, publish and write back, as the graph's only trainer."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cypher.errors import NotReadyError
from cypher.model_store import training_lease
from cypher.progress import log
from models.recipe import Recipe
from models.relevance import read_qrels
from models.serving import publish
from models.snapshot import read_snapshot
from models.tuning import best_recipe
from recommender.results import Training

if TYPE_CHECKING:
    from recommender.api import CareerKG


def train(kg: "CareerKG", seed: int, tuned: bool, qrels: Path | None, ray: str | None) -> Training:
    counts = kg.graph.counts()
    if not (counts["jobs"] or counts["users"]):
        raise NotReadyError("There is nothing to train on. Load people and jobs first: `careerkg ingest --help`.")
    recipe, labels, knowledge = (
        best_recipe(kg.graph) if tuned else Recipe(),
        read_qrels(qrels) if qrels else None,
        kg.knowledge(),
    )
    with training_lease(kg.graph) as lease, ThreadPoolExecutor(1) as reader:
        log.info("Exporting the graph")
        snapshot = reader.submit(read_snapshot, kg.graph, knowledge)
        from models.training import train_model  # takes seconds, while Neo4j answers

        model = train_model(snapshot.result(), knowledge.encoder, recipe, seed, labels).scorer.model
        del snapshot
        version = publish(kg.graph, lease, model)
        log.info("Published model %s", version)
        notes = (
            []
            if model.data["card"]["held_out_jobs"]
            else ["No hold-out is possible with so few jobs, so this model is not evaluated."]
        )
        if not counts["jobs"]:
            return Training(version, 0, [*notes, "There are no jobs to rank yet: `careerkg ingest --jobs FILE`."])
        return replace(kg.write_back(ray), notes=notes)
