"""All jobs, or all people, as a table sorted by id."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import Job, Person
from cypher.core.local_files import Bundle, fields_of
from cypher.core.vectors import Floats, Integers, spans
from models.ranking.embedder import Embedder
from models.ranking.facets import Facets, PlaceCodes, locality
from models.ranking.tables import JobTable, PeopleTable, job_table, people_table

T = TypeVar("T", bound=Facets)
_BATCH = 1000


@dataclass(frozen=True, kw_only=True)
class Index:
    """Never changed in place, so that a request sees one state throughout: the graph's at `revision`."""

    ids: list[str]
    revision: int = -1

    def row(self, id_: str) -> int | None:
        row = bisect_left(self.ids, id_)
        return row if row < len(self.ids) and self.ids[row] == id_ else None


@dataclass(frozen=True, kw_only=True)
class PeopleIndex(Index):
    table: PeopleTable

    @classmethod
    def empty(cls, embedder: Embedder) -> Self:
        return cls(ids=[], table=people_table(embedder, []))

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        return cls(**bundle.document, table=PeopleTable(**bundle.arrays))

    def to_bundle(self) -> Bundle:
        return Bundle({"ids": self.ids, "revision": self.revision}, fields_of(self.table))

    def updated(self, embedder: Embedder, people: Iterable[Person]) -> Self:
        """With these added, or replacing those of the same id."""
        ids, tables = list(self.ids), [self.table]
        for batch in chunked(people, _BATCH):
            ids += [person.id for person in batch]
            tables.append(people_table(embedder, batch))
        ids, order = _latest(ids)
        columns = {name: column[order] for name, column in fields_of(_joined(tables)).items()}
        return replace(self, ids=ids, table=PeopleTable(**columns))


@dataclass(frozen=True, kw_only=True)
class JobIndex(Index):
    """`late` has rows for the concepts that jobs name and that are new to the model."""

    table: JobTable
    late: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, embedder: Embedder, cells: Floats, jobs: Iterable[Job] = ()) -> Self:
        return cls(ids=[], table=job_table(embedder, cells, [], {})).updated(embedder, cells, jobs)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        return cls(**bundle.document, table=JobTable(**bundle.arrays))

    def to_bundle(self) -> Bundle:
        return Bundle({"ids": self.ids, "revision": self.revision, "late": self.late}, fields_of(self.table))

    def updated(self, embedder: Embedder, cells: Floats, jobs: Iterable[Job]) -> Self:
        """With these added, or replacing those of the same id."""
        ids, tables, late = list(self.ids), [self.table], dict(self.late)
        for batch in chunked(jobs, _BATCH):
            ids += [job.id for job in batch]
            tables.append(job_table(embedder, cells, batch, late))
        ids, order = _latest(ids)
        joined = _joined(tables)
        entries = spans(_starts(joined.sizes)[order], joined.sizes[order])
        columns = {
            name: column[entries if name in ("skills", "shares") else order]
            for name, column in fields_of(joined).items()
        }
        return replace(self, ids=ids, table=JobTable(**columns), late=late)

    def everything(self) -> NDArray[np.bool_]:
        """A mask that allows every job."""
        return np.ones(len(self.ids), bool)

    def entries(self, rows: Integers) -> Integers:
        """Where the skills of these jobs stand in the table's `skills` and `shares`."""
        return spans(self.starts[rows], self.table.sizes[rows])

    def skills_of(self, rows: Integers) -> NDArray[np.int32]:
        return self.table.skills[self.entries(rows)]

    def signatures(self, rows: Integers) -> NDArray[np.uint64]:
        signatures: NDArray[np.uint64] = self.table.signatures.view(np.uint64).take(rows, axis=0)
        return signatures

    def locality(self, place: PlaceCodes, rows: Integers) -> Floats:
        """Worked out once for each pair of distinct places."""
        by_distinct_place, place_of_job = self._localities
        return by_distinct_place(place).take(place_of_job.take(rows))

    @cached_property
    def starts(self) -> Integers:
        return _starts(self.table.sizes)

    @cached_property
    def by_cell(self) -> Integers:
        return np.argsort(self.table.cells.astype(np.uint16), kind="stable")

    @cached_property
    def _localities(self) -> tuple[Callable[[PlaceCodes], Floats], Integers]:
        table = self.table
        keys = table.place @ np.array([3, 5 << 9, 7 << 18]) * 2 + (table.remote == 1)  # a hash, which sorts quickly
        _, first, place_of_job = np.unique(keys, return_index=True, return_inverse=True)
        places, remote = table.place[first], table.remote[first]
        return lru_cache(4096)(lambda own: locality(np.array(own), places, remote)), place_of_job


def _starts(sizes: Integers) -> Integers:
    starts: Integers = np.cumsum(sizes) - sizes
    return starts


def _latest(ids: Sequence[str]) -> tuple[list[str], Integers]:
    """The distinct ids in order, and the last place at which each stands."""
    places = {id_: place for place, id_ in enumerate(ids)}
    distinct = sorted(places)
    return distinct, np.array([places[id_] for id_ in distinct], np.int64)


def _joined(tables: Sequence[T]) -> T:
    parts = [fields_of(table) for table in tables]
    columns: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return type(tables[0])(**columns)
