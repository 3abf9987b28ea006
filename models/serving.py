"""The published model and its indexes of jobs and people: local copies that catch up with the graph by revision."""

import hashlib
import math
import threading
import time
from collections.abc import Callable
from functools import partial

from cypher.core.audience import either, run_command
from cypher.core.entities import Side
from cypher.core.errors import NotReadyError
from cypher.core.hashing import fingerprint
from cypher.core.local_files import Bundle, LocalFiles
from cypher.store import models as store
from cypher.store.graph import Graph, State
from cypher.store.loading import pin_encoder
from cypher.store.records import read_ids, read_jobs, read_people
from cypher.store.taxonomy import read_concepts
from ingest.linking.encoder import choose_encoder
from models.ranking.index import JobIndex
from models.ranking.model import Model, can_serve
from models.ranking.people import PeopleIndex
from models.ranking.scorer import Scorer

MODEL_FILE = "model"
_INDEX_LAYOUT = 6
_SAVE_EVERY, _MOST_UNSAVED = 300, 100  # seconds, and records of one change. Other processes catch up by themselves


def publish(graph: Graph, files: LocalFiles, lease: str, model: Model) -> str:
    """The version is a hash of the content, so the same training gives the same version."""
    content = model.to_bundle().to_bytes()
    version = hashlib.blake2b(content, digest_size=6).hexdigest()
    pin_encoder(graph, model.embedder.encoder.name)
    store.publish(graph, lease, version, model.manifest, content)
    files.write(MODEL_FILE, version, content)
    return version


class _IndexCopy[IndexT: (JobIndex, PeopleIndex)]:
    """One side's index, in memory and on disk."""

    def __init__(self, graph: Graph, files: LocalFiles, side: Side, load: Callable[[Bundle], IndexT]) -> None:
        self._graph, self._files, self._side = graph, files, side
        self._load: Callable[[Bundle], IndexT] = load
        self._token = ""
        self._index: IndexT | None = None
        self.saved_at = -math.inf

    def at(self, token: str, revision: int, update: Callable[[IndexT | None, list[str]], IndexT]) -> IndexT:
        """The index at `revision`. `update` adds the records with some ids to an index, or starts one with them."""
        index = self._index
        if token != self._token:
            saved = self._files.read(self._side, token)
            index, self.saved_at = self._load(saved) if saved else None, -math.inf
        if index and index.revision > revision:  # the database was restored from an older backup
            index = None
        if index is None or index.revision < revision:
            changed = read_ids(self._graph, self._side, since=index.revision if index else None)
            updated = update(index, changed) if changed or index is None else index
            is_due = index is None or time.monotonic() - self.saved_at > _SAVE_EVERY or len(changed) > _MOST_UNSAVED
            is_changed, index = updated is not index, updated.at_revision(revision)
            if is_changed and is_due:
                self._save(token, index)
        self._token, self._index = token, index
        return index

    def carry_over(self, old: str, new: str, change: Callable[[IndexT], IndexT]) -> None:
        """If it holds the index of the token `old`, make that of `new` from it."""
        if self._index and self._token == old:
            self._token, self._index = new, change(self._index)
            self._save(new, self._index)

    def _save(self, token: str, index: IndexT) -> None:
        self._files.write(self._side, token, index.to_bundle().to_bytes())
        self.saved_at = time.monotonic()


class Serving:
    """Safe to share between threads. Each request takes one Scorer and uses it throughout, so it never mixes models."""

    def __init__(self, graph: Graph, files: LocalFiles) -> None:
        self._graph, self._files = graph, files
        self._lock, self._people_lock = threading.Lock(), threading.Lock()
        self._erasures = 0  # that the index of people has followed
        self._current: tuple[State, Scorer] | None = None
        self._jobs = _IndexCopy(graph, files, "Job", JobIndex.from_bundle)
        self._people = _IndexCopy(graph, files, "User", PeopleIndex.from_bundle)

    def scorer(self) -> Scorer:
        current = self._current
        if current is None or current[0] != self._graph.state():
            with self._lock:
                state = self._graph.state()
                current = self._current = state, self._catch_up(state)
        return current[1]

    def people(self, model: Model) -> PeopleIndex:
        """After an erasure its file is gone, and it is made again from the one in memory, or else from the graph."""

        def token(erasures: int) -> str:
            return fingerprint(_INDEX_LAYOUT, state.uuid, model.version, erasures)

        def update(index: PeopleIndex | None, ids: list[str]) -> PeopleIndex:
            start = index or PeopleIndex.empty(model.embedder)
            return start.updated(model.embedder, read_people(self._graph, ids))

        with self._people_lock:
            state = self._graph.state()
            while True:
                saved_at = self._people.saved_at
                if state.erasures != self._erasures:
                    old, new = token(self._erasures), token(state.erasures)
                    self._people.carry_over(old, new, lambda index: index.only(read_ids(self._graph, "User")))
                    self._erasures = state.erasures
                index = self._people.at(token(state.erasures), state.revision, update)
                # A file that was just written may hold someone who was erased meanwhile.
                if self._people.saved_at == saved_at or (state := self._graph.state()).erasures == self._erasures:
                    return index

    def _catch_up(self, state: State) -> Scorer:
        model = self._model(state)

        def update(index: JobIndex | None, ids: list[str]) -> JobIndex:
            start = index or JobIndex.of(model.embedder, model.cells)
            return start.updated(model.embedder, model.cells, read_jobs(self._graph, ids))

        jobs = self._jobs.at(fingerprint(_INDEX_LAYOUT, state.uuid, model.version), state.revision, update)
        if not jobs.ids:
            raise NotReadyError(
                f"There are no jobs yet. {either('Load some with `careerkg ingest --jobs FILE`.', 'Add some first.')}"
            )
        return Scorer(model, jobs)

    def _model(self, state: State) -> Model:
        version = state.model_version
        if version is None:
            first = "" if state.uuid else "load data with `careerkg ingest`, then "
            fix = either(f"{first}run `careerkg train`", "ask whoever runs this service to train one")
            raise NotReadyError(f"There is no trained model yet: {fix}.")
        if self._current:
            seen, scorer = self._current
            # It remembers the concepts that it looked up, and an erasure or a hand edit may have removed some.
            if (seen.model_version, seen.erasures, seen.uuid) == (version, state.erasures, state.uuid):
                return scorer.model
        manifest = store.read_manifest(self._graph, version)
        if not (manifest and can_serve(manifest)):
            raise NotReadyError(
                f"Model {version} does not fit this version of careerkg. {run_command('train', 'train')}"
            )
        return Model.from_bundle(
            self._files.get(MODEL_FILE, version, partial(store.fetch, self._graph, version)),
            version=version,
            manifest=manifest,
            encoder=choose_encoder(state.encoder),
            lookup=partial(read_concepts, self._graph),
        )
