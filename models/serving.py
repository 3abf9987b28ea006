"""The published model and its job index, kept in step with the graph."""

import hashlib
import threading
from dataclasses import replace

from cypher import model_store
from cypher.errors import NotReadyError
from cypher.graph import Graph, State
from cypher.local_files import LocalFiles, to_bytes
from cypher.records import pin_encoder
from cypher.taxonomy import read_concepts
from ingest.encoder import choose_encoder
from models.index import Index, current_index
from models.model import Model
from models.scoring import Scorer


def publish(graph: Graph, lease: str, model: Model) -> str:
    """The version is a hash of the content, so the same training gives the same version."""
    content = to_bytes(model.data, model.arrays)
    version = hashlib.blake2b(content, digest_size=6).hexdigest()
    pin_encoder(graph, model.encoder.name)
    model_store.publish(graph, lease, version, content)
    LocalFiles(graph.settings).write("model", version, content)
    return version


class Serving:
    """Safe to share between threads. Each request takes one Scorer and uses it throughout, so it never mixes models."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lock = threading.RLock()
        self._seen: State | None = None
        self._scorer: Scorer | None = None
        self._people = Index("User")

    def scorer(self) -> Scorer:
        scorer, seen = self._scorer, self._seen
        if scorer is None or self._graph.state() != seen:
            with self._lock:
                scorer = self._catch_up(self._graph.state())
        return scorer

    def _catch_up(self, state: State) -> Scorer:
        if state.model_version is None:
            first = "" if state.uuid else "load data with `careerkg ingest`, then "
            raise NotReadyError(f"There is no trained model yet: {first}run `careerkg train`.")
        old = self._scorer
        if old and self._seen and old.model.version == state.model_version and self._seen.erasures == state.erasures:
            model = old.model
        else:
            version = state.model_version
            bundle = LocalFiles(self._graph.settings).get(
                "model", version, lambda: model_store.fetch(self._graph, version)
            )
            model = Model(version, *bundle, choose_encoder(state.encoder), lambda ids: read_concepts(self._graph, ids))
        jobs = current_index(self._graph, state, model, old.jobs if old else Index("Job"))
        if not jobs.ids:
            raise NotReadyError("There are no jobs yet. Load some with `careerkg ingest --jobs FILE`.")
        self._scorer = Scorer(model, jobs)
        self._seen = state
        return self._scorer

    def people(self, scorer: Scorer) -> Index:
        with self._lock:
            self._people = current_index(
                self._graph,
                replace(self._graph.state(), model_version=scorer.model.version),
                scorer.model,
                self._people,
            )
            return self._people
