"""All jobs, or all people, as arrays sorted by id. A local copy that catches up with the graph by revision."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.graph import Graph, Side, State
from cypher.local_files import Arrays, LocalFiles, to_bytes
from cypher.records import Entity, read_entities
from cypher.taxonomy import fingerprint
from models.facets import locality
from models.model import Model
from models.profiles import job_arrays, people_arrays

_RAGGED = ("skills", "shares")  # `sizes` says how many of these each job has
_FORMAT = 1


def spans(starts: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The positions start, start + 1, ... of each span, one after another."""
    ends = np.cumsum(sizes)
    positions: NDArray[np.int64] = np.repeat(starts - ends + sizes, sizes) + np.arange(ends[-1] if len(ends) else 0)
    return positions


@dataclass(frozen=True)
class Index:
    """Never changed in place, so that a request sees one state throughout. `late` numbers concepts new to the model."""

    side: Side
    ids: list[str] = field(default_factory=list)
    arrays: Arrays = field(default_factory=dict)
    late: dict[str, int] = field(default_factory=dict)
    revision: int = -1
    token: str = ""

    def row(self, id_: str) -> int | None:
        row = bisect_left(self.ids, id_)
        return row if row < len(self.ids) and self.ids[row] == id_ else None

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        starts: NDArray[np.int64] = np.cumsum(self.arrays["sizes"]) - self.arrays["sizes"]
        return starts

    @cached_property
    def _places(self) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        keys = self.arrays["place"] @ np.array([3, 5 << 9, 7 << 18]) * 2 + (self.arrays["remote"] == 1)
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        return first, inverse

    @cached_property
    def _localities(self) -> Callable[[tuple[int, ...]], NDArray[np.float32]]:
        place, remote = (self.arrays[name][self._places[0]] for name in ("place", "remote"))
        return lru_cache(4096)(lambda own: locality(np.array(own), place, remote))

    def locality(self, place: list[int], rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """Worked out once for each pair of distinct places."""
        return self._localities(tuple(place)).take(self._places[1].take(rows))

    @cached_property
    def by_cell(self) -> NDArray[np.int64]:
        return np.argsort(self.arrays["cells"].astype(np.uint16), kind="stable")

    def updated(self, model: Model, entities: Iterable[Entity]) -> "Index":
        """With these added, or replacing those of the same id."""
        ids, late, parts = list(self.ids), dict(self.late), [self.arrays] if self.ids else []
        for some in chunked(entities, 1000):
            ids += [entity.id for entity in some]
            parts.append(job_arrays(model, some, late) if self.side == "Job" else people_arrays(model, some))
        if len(ids) == len(self.ids):
            return self
        latest = {id_: row for row, id_ in enumerate(ids)}
        ids = sorted(latest)
        order = np.array([latest[id_] for id_ in ids])
        joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        entries = (
            spans(Index(self.side, arrays=joined).starts[order], joined["sizes"][order])
            if self.side == "Job"
            else order
        )
        arrays = {name: array[entries if name in _RAGGED else order] for name, array in joined.items()}
        return replace(self, ids=ids, arrays=arrays, late=late)


def current_index(graph: Graph, state: State, model: Model, known: Index) -> Index:
    """`known`, or the copy on disk, brought up to `state`. After an erasure the index of people is built anew."""
    token = fingerprint(_FORMAT, state.uuid, model.version, state.erasures if known.side == "User" else 0)
    if known.token == token and known.revision == state.revision:
        return known
    files = LocalFiles(graph.settings)
    if known.token != token:
        saved = files.read(known.side, token)
        known = Index(known.side, arrays=saved[1], token=token, **saved[0]) if saved else Index(known.side, token=token)
    if known.revision > state.revision:  # the database was restored from an older backup
        known = Index(known.side, token=token)
    if known.revision == state.revision:
        return known
    index = known.updated(model, read_entities(graph, known.side, since=known.revision if known.ids else None))
    changed, index = index is not known, replace(index, revision=state.revision)
    if changed:
        save_index(files, index)
    return index


def save_index(files: LocalFiles, index: Index) -> None:
    files.write(
        index.side,
        index.token,
        to_bytes({"ids": index.ids, "late": index.late, "revision": index.revision}, index.arrays),
    )
