"""Linking and ranking on a Ray cluster. Workers call the same functions as a single process does."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from more_itertools import chunked

from cypher.core.entities import Person
from cypher.core.errors import CareerKGError
from cypher.core.filters import Filters
from cypher.core.local_files import Bundle
from cypher.store.models import Manifest
from cypher.store.rankings import Ranked
from ingest.linking.encoder import choose_encoder
from models.ranking.embedder import Entry
from models.ranking.index import JobIndex
from models.ranking.model import Model
from models.ranking.scorer import Scorer
from models.write_back import RankBatches, rank_batches, rank_profiles

if TYPE_CHECKING:  # ranking has no use for these, and they are slow to import
    from ingest.linking.linker import Document, Linked, Linker
    from ingest.linking.match_index import MatchIndex
    from ingest.loader import LinkDocuments

DOCUMENTS_PER_TASK = 10
TASKS_PER_CORE = 2
RETRIES = 5
_built: dict[str, Any] = {}  # in a worker: what it last built from the object store


def _run(build: Callable[..., Any], shared: list[Any], work: Callable[[Any, Any], Any], batch: Any) -> Any:
    import ray

    if (key := shared[0].hex()) not in _built:
        _built.clear()
        _built[key] = build(*ray.get(shared[0]))
    return work(_built[key], batch)


def _build_linker(encoder: str, index: MatchIndex) -> Linker:
    from ingest.linking.linker import Linker
    from ingest.linking.matcher import Matcher

    return Linker(Matcher(choose_encoder(encoder), index))


def _build_scorer(version: str, manifest: Manifest, model: Bundle, encoder: str, jobs: Bundle) -> Scorer:
    loaded = Model.from_bundle(
        model, version=version, manifest=manifest, encoder=choose_encoder(encoder), lookup=lambda _: ()
    )
    return Scorer(loaded, JobIndex.from_bundle(jobs))


def _rank(scorer: Scorer, batch: tuple[list[Person], dict[str, Entry]], k: int, filters: Filters) -> list[Ranked]:
    people, late_concepts = batch
    scorer.model.embedder.known.update(late_concepts)
    return rank_profiles(scorer, scorer.profiles(people), k, filters)


def _connect(address: str) -> Any:
    try:
        import ray
    except ImportError as error:
        raise CareerKGError("--ray needs an extra: run `pip install '.[ray]'` in the careerkg folder.") from error
    try:
        ray.init(address=address, ignore_reinit_error=True, log_to_driver=False, logging_level="ERROR")
    except (OSError, ValueError, ImportError, RuntimeError) as error:
        raise CareerKGError(
            f"Cannot use the Ray cluster at {address}. Ray says: {' '.join(str(error).split())}"
        ) from error
    return ray


class Cluster:
    """Workers need careerkg installed, and no access to the database. Ray runs a lost task again."""

    def __init__(self, address: str) -> None:
        self._ray = _connect(address)
        self._linker: tuple[Linker, Any] | None = None

    def _map(
        self, build: Callable[..., Any], shared: Any, work: Callable[[Any, Any], Any], batches: Iterable[Any]
    ) -> Iterator[Any]:
        """Results in order, with few enough batches in flight to bound memory."""
        task, flying = self._ray.remote(max_retries=RETRIES)(_run), deque[Any]()
        limit = TASKS_PER_CORE * int(self._ray.cluster_resources().get("CPU", 1))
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
            self._linker = linker, self._ray.put((linker.matcher.encoder.name, linker.matcher.index))
        results = self._map(_build_linker, self._linker[1], type(linker).link, chunked(documents, DOCUMENTS_PER_TASK))
        return [linked for some in results for linked in some]

    def rank(self, scorer: Scorer, batches: Iterable[list[Person]], k: int, filters: Filters) -> Iterator[list[Ranked]]:
        model, embedder = scorer.model, scorer.model.embedder
        parts = (model.version, model.manifest, model.to_bundle(), embedder.encoder.name, scorer.jobs.to_bundle())

        def with_late_concepts(people: list[Person]) -> tuple[list[Person], dict[str, Entry]]:
            return people, {id_: entry for id_, entry in embedder.entries_of(people).items() if entry.row < 0}

        work = partial(_rank, k=k, filters=filters)
        return self._map(_build_scorer, self._ray.put(parts), work, map(with_late_concepts, batches))


def linker(address: str | None) -> LinkDocuments:
    """On the cluster at `address`, or else in this process."""
    return Cluster(address).link if address else lambda own, documents: own.link(documents)


def ranker(address: str | None) -> RankBatches:
    """On the cluster at `address`, or else in this process."""
    return Cluster(address).rank if address else rank_batches
