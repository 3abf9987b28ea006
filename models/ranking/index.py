"""All jobs, or all people, as a table sorted by id."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import NOWHERE, Job, Person
from cypher.core.local_files import Bundle, fields_of
from cypher.core.vectors import Floats, Integers, spans, starts_of
from models.ranking.copies import Copies
from models.ranking.doubts import Asked, Doubts, nothing_asked
from models.ranking.embedder import Embedder
from models.ranking.facets import Facets
from models.ranking.nearness import Nearness
from models.ranking.refusals import Refusals
from models.ranking.tables import JobTable, PeopleTable, job_table, people_table

_BATCH = 1000
# Columns that hold several entries for a row, and the column that says how many.
_COUNTED_BY = {
    **dict.fromkeys(("skills", "shares"), "sizes"),
    "title_bytes": "title_sizes",
    **dict.fromkeys(("site_areas", "site_directions", "site_modes"), "site_counts"),
}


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
        return replace(self, ids=ids, table=_joined(tables, order))


@dataclass(frozen=True, kw_only=True)
class JobIndex(Index):
    """`late` has rows for the concepts that jobs name and that are new to the model."""

    table: JobTable
    late: dict[str, int] = field(default_factory=dict)
    asked: Asked = field(default_factory=nothing_asked)

    @classmethod
    def of(cls, embedder: Embedder, cells: Floats, jobs: Iterable[Job] = ()) -> Self:
        return cls(ids=[], table=job_table(embedder, cells, [], {}, nothing_asked())).updated(embedder, cells, jobs)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        return cls(**bundle.document, table=JobTable(**bundle.arrays))

    def to_bundle(self) -> Bundle:
        return Bundle(
            {"ids": self.ids, "revision": self.revision, "late": self.late, "asked": self.asked}, fields_of(self.table)
        )

    def updated(self, embedder: Embedder, cells: Floats, jobs: Iterable[Job]) -> Self:
        """With these added, or replacing those of the same id."""
        ids, tables, late = list(self.ids), [self.table], dict(self.late)
        asked = [dict(known) for known in self.asked]
        for batch in chunked(jobs, _BATCH):
            ids += [job.id for job in batch]
            tables.append(job_table(embedder, cells, batch, late, asked))
        ids, order = _latest(ids)
        return replace(self, ids=ids, table=_joined(tables, order), late=late, asked=asked)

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

    @cached_property
    def starts(self) -> Integers:
        return starts_of(self.table.sizes)

    @cached_property
    def by_cell(self) -> Integers:
        return np.argsort(self.table.cells.astype(np.uint16), kind="stable")

    @cached_property
    def nearness(self) -> Nearness:
        return Nearness(self.table)

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.table.asks, self.asked)

    @cached_property
    def refusals(self) -> Refusals:
        return Refusals(self.table)

    @cached_property
    def voters(self) -> NDArray[np.bool_]:
        """One copy of each advert, whether or not it is open, so that no filter changes a vote."""
        voters = np.asarray(self.table.vectors.any(1))
        copies = self.copies.passed_over(voters)(NOWHERE)
        return voters if copies is None else voters & ~copies

    @cached_property
    def copies(self) -> Copies:
        return Copies(self.table, self.nearness)


def _latest(ids: Sequence[str]) -> tuple[list[str], Integers]:
    """The distinct ids in order, and the last place at which each stands."""
    places = {id_: place for place, id_ in enumerate(ids)}
    distinct = sorted(places)
    return distinct, np.array([places[id_] for id_ in distinct], np.int64)


def _joined[T: Facets](tables: Sequence[T], rows: Integers) -> T:
    """These rows of the tables, as if they were one."""
    parts = [fields_of(table) for table in tables]
    columns: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    counts = columns.keys() & _COUNTED_BY.values()
    entries = {name: spans(starts_of(columns[name])[rows], columns[name][rows]) for name in counts}
    taken = {
        name: column[entries[_COUNTED_BY[name]] if name in _COUNTED_BY else rows] for name, column in columns.items()
    }
    return type(tables[0])(**taken)
