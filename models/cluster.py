"""Linking and ranking on a Ray cluster. Workers call the same functions as a single process does."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from more_itertools import chunked

from cypher.errors import CareerKGError
from cypher.graph import Row
from cypher.records import Entity
from ingest.encoder import choose_encoder
from ingest.linker import Document, Linked, Linker
from ingest.matcher import Matcher
from models.facets import Filters
from models.index import Index
from models.model import Entry, Model
from models.profiles import entries_of
from models.scoring import Scorer
from models.write_back import rank_batch

_built: dict[str, Any] = {}  # in a worker: what it last built from the object store


def _run(build: Callable[..., Any], shared: list[Any], work: Callable[[Any, Any], Any], batch: Any) -> Any:
    import ray

    if (key := shared[0].hex()) not in _built:
        _built.clear()
        _built[key] = build(*ray.get(shared[0]))
    return work(_built[key], batch)


def _linker(encoder: str, data: dict[str, Any], arrays: dict[str, Any]) -> Linker:
    return Linker(Matcher(choose_encoder(encoder), data, arrays))


def _scorer(version: str, data: dict[str, Any], arrays: dict[str, Any], encoder: str, jobs: Index) -> Scorer:
    return Scorer(Model(version, data, arrays, choose_encoder(encoder), lambda _: ()), jobs)


def _rank(scorer: Scorer, batch: tuple[list[Entity], dict[str, Entry]], k: int, filters: Filters) -> list[Row]:
    scorer.model.known.update(batch[1])
    return rank_batch(scorer, batch[0], k, filters)


class Cluster:
    """Workers need careerkg installed, and no access to the database. Ray runs a lost task again."""

    def __init__(self, address: str) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        try:
            import ray
        except ImportError as error:
            raise CareerKGError("--ray needs an extra: run `pip install '.[ray]'` in the careerkg folder.") from error
        try:
            ray.init(address=address, ignore_reinit_error=True, log_to_driver=False, logging_level="ERROR")
        except (ConnectionError, ValueError) as error:
            raise CareerKGError(f"Cannot reach a Ray cluster at {address}.") from error
        self._ray = ray
        self._linker: tuple[Linker, Any] | None = None

    def _map(
        self, build: Callable[..., Any], shared: Any, work: Callable[[Any, Any], Any], batches: Iterable[Any]
    ) -> Iterator[Any]:
        """Results in order, with few enough batches in flight to bound memory."""
        task, flying = self._ray.remote(max_retries=5)(_run), deque[Any]()
        limit = 2 * int(self._ray.cluster_resources().get("CPU", 1))
        try:
            for batch in batches:
                flying.append(task.remote(build, [shared], work, batch))
                if len(flying) >= limit:
                    yield self._ray.get(flying.popleft())
            while flying:
                yield self._ray.get(flying.popleft())
        except self._ray.exceptions.RayError as error:
            raise CareerKGError(f"The Ray cluster failed: {str(error).strip().splitlines()[-1]}") from error

    def link(self, linker: Linker, documents: Sequence[Document]) -> list[Linked]:
        if self._linker is None or self._linker[0] is not linker:
            matcher = linker.matcher
            self._linker = linker, self._ray.put((matcher.encoder.name, matcher.data, matcher.arrays))
        return [
            linked
            for some in self._map(_linker, self._linker[1], Linker.link, chunked(documents, 10))
            for linked in some
        ]

    def rank(self, scorer: Scorer, batches: Iterable[list[Entity]], k: int, filters: Filters) -> Iterator[list[Row]]:
        model = scorer.model
        shared = self._ray.put((model.version, model.data, model.arrays, model.encoder.name, replace(scorer.jobs)))
        with_late = (
            (people, {id_: e for id_, e in entries_of(model, people).items() if e.row < 0}) for people in batches
        )
        return self._map(_scorer, shared, partial(_rank, k=k, filters=filters), with_late)
