"""Training, publishing and writing back, as the graph's only trainer."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from cypher.core.errors import CareerKGError, NotReadyError
from cypher.core.local_files import Bundle
from cypher.core.progress import log
from cypher.store import models as store
from cypher.store.graph import Graph, State
from cypher.store.statistics import counts
from ingest.readers.qrels import Qrels, read_qrels
from models import write_back
from models.cluster import ranker
from models.ranking.model import can_serve
from models.serving import publish
from models.training.recipe import Recipe
from models.training.snapshot import read_snapshot
from models.training.tuning import best_recipe
from recommender.results import Training
from recommender.workspace import Workspace


def train(workspace: Workspace, seed: int, tuned: bool, qrels: Path | None, ray: str | None) -> Training:
    present = counts(workspace.graph)
    if not (present.jobs or present.users):
        raise NotReadyError("There is nothing to train on. Load people and jobs first: `careerkg ingest --help`.")
    recipe = best_recipe(workspace.graph) if tuned else Recipe()
    labels = read_qrels(qrels) if qrels else None
    with store.training_lease(workspace.graph) as lease:
        return _train(workspace, lease, recipe, seed, labels, ray)


def refresh(workspace: Workspace, ray: str | None = None) -> Training:
    workspace.scorer()  # without a model, fail before waiting for the lease
    with store.training_lease(workspace.graph):
        return _write_back(workspace, ray)


def renew_outdated_model(workspace: Workspace) -> None:
    """If this version cannot serve the published model, train one with the same seed and recipe in its place."""
    graph = workspace.graph
    if not _outdated_version(graph, graph.state_at_opening):
        return
    try:
        with store.training_lease(graph, wait=True) as lease:
            # Another command may have renewed it while we waited.
            if version := _outdated_version(graph, graph.state()):
                log.warning("Model %s does not fit this version of careerkg, so a new one is being trained.", version)
                old = Bundle.from_bytes(store.fetch(graph, version)).document
                _train(workspace, lease, Recipe.from_card(old["card"]["recipe"]), old["card"]["seed"])
                if old["strength"]["calibrated_on"] == "labels":
                    log.warning("The old model was calibrated on labels. Run `careerkg train --qrels FILE` again.")
    except CareerKGError as error:  # whatever needs no model, such as an erasure, must still work
        log.warning("No new model could be trained. %s", error)


def _outdated_version(graph: Graph, state: State) -> str | None:
    version = state.model_version
    manifest = store.read_manifest(graph, version) if version else None
    return version if manifest and not can_serve(manifest) else None


def _train(
    workspace: Workspace, lease: str, recipe: Recipe, seed: int, labels: Qrels | None = None, ray: str | None = None
) -> Training:
    graph, knowledge = workspace.graph, workspace.knowledge()
    log.info("Exporting the graph")
    with ThreadPoolExecutor(1) as reader:
        snapshot = reader.submit(read_snapshot, graph, knowledge)
        from models.training.pipeline import train_model  # takes seconds, while Neo4j answers

    model = train_model(snapshot.result(), knowledge.encoder, recipe, seed, labels).scorer.model
    del snapshot
    version = publish(graph, workspace.files, lease, model)
    log.info("Published model %s", version)
    notes = []
    if not model.card.held_out_jobs:
        notes.append("No hold-out is possible with so few jobs, so this model is not evaluated.")
    if trial := model.card.trial:
        notes.append(
            f"The weights are from {model.card.weights_from}. On the latest {trial['events']:,.0f} events, learnt ones "
            f"had an nDCG@10 of {trial['learnt']:.3f}, and the defaults {trial['defaults']:.3f}."
        )
    if not counts(graph).jobs:
        return Training(version, 0, [*notes, "There are no jobs to rank yet: `careerkg ingest --jobs FILE`."])
    return replace(_write_back(workspace, ray), notes=notes)


def _write_back(workspace: Workspace, ray: str | None) -> Training:
    graph, scorer = workspace.graph, workspace.scorer()
    ranked = write_back.write_rankings(graph, scorer, ranker(ray))
    write_back.write_embeddings(graph, scorer, workspace.serving.people(scorer.model), since=graph.state().edited)
    return Training(scorer.model.version, ranked)
