"""Tables that are sorted by id, and that of all jobs."""

import copy
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import NOWHERE, Job
from cypher.core.local_files import Bundle, fields_of
from cypher.core.vectors import Floats, Integers, spans, starts_of
from models.ranking.copies import Copies
from models.ranking.doubts import Doubts, Numbered, nothing_numbered
from models.ranking.embedder import Embedder
from models.ranking.facets import Facets
from models.ranking.nearness import Nearness
from models.ranking.refusals import Refusals
from models.ranking.tables import JobTable, job_table

BATCH = 1000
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

    def rows_of(self, ids: Iterable[str]) -> Integers:
        """Of those that it has."""
        return np.array([row for row in map(self.row, ids) if row is not None], np.int64)

    def at_revision(self, revision: int) -> Self:
        """Unlike `replace`, this keeps what has been worked out from the table."""
        same = copy.copy(self)
        object.__setattr__(same, "revision", revision)
        return same


@dataclass(frozen=True, kw_only=True)
class JobIndex(Index):
    """`late` has rows for the concepts that jobs name and that are new to the model."""

    table: JobTable
    late: dict[str, int] = field(default_factory=dict)
    asked: Numbered = field(default_factory=nothing_numbered)

    @classmethod
    def of(cls, embedder: Embedder, cells: Floats, jobs: Iterable[Job] = ()) -> Self:
        return cls(ids=[], table=job_table(embedder, cells, [], {}, nothing_numbered())).updated(embedder, cells, jobs)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        return cls(**bundle.document, table=JobTable(**bundle.arrays))

    def to_bundle(self) -> Bundle:
        return Bundle(
            {"ids": self.ids, "revision": self.revision, "late": self.late, "asked": self.asked}, fields_of(self.table)
        )

    def updated(self, embedder: Embedder, cells: Floats, jobs: Iterable[Job]) -> Self:
        """With these added, or replacing those of the same id."""
        ids, tables, late = [], [self.table], dict(self.late)
        asked = [dict(known) for known in self.asked]
        for batch in chunked(jobs, BATCH):
            ids += [job.id for job in batch]
            tables.append(job_table(embedder, cells, batch, late, asked))
        ids, order = merged_ids(self.ids, ids)
        return replace(self, ids=ids, table=joined(tables, order), late=late, asked=asked)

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
    def skill_count(self) -> int:
        """One more than the last row of a skill that any job names."""
        return int(self.table.skills.max(initial=-1)) + 1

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
        return np.asarray(voters & ~self.copies.passed_over(voters)([NOWHERE])[0])

    @cached_property
    def copies(self) -> Copies:
        return Copies(self.table, self.nearness)


def merged_ids(old: Sequence[str], new: Sequence[str]) -> tuple[list[str], Integers]:
    """The distinct ids in order, and the last place at which each stands in both. The old are in order already."""
    places = {id_: place for place, id_ in enumerate(new, len(old))}
    order, added, spots = np.arange(len(old)), [], []
    for id_ in sorted(places):
        spot = bisect_left(old, id_)
        if spot < len(old) and old[spot] == id_:
            order[spot] = places[id_]
        else:
            added.append(id_)
            spots.append(spot)
    return sorted([*old, *added]), np.insert(order, spots, [places[id_] for id_ in added])


def joined[T: Facets](tables: Sequence[T], rows: Integers) -> T:
    """These rows of the tables, as if they were one."""
    parts = [fields_of(table) for table in tables]

    def column(name: str) -> Any:
        return np.concatenate([part[name] for part in parts]) if parts[1:] else parts[0][name]

    counts = {name: column(name) for name in parts[0].keys() & _COUNTED_BY.values()}
    entries = {name: spans(starts_of(sizes)[rows], sizes[rows]) for name, sizes in counts.items()}
    taken = {name: column(name)[entries[_COUNTED_BY[name]] if name in _COUNTED_BY else rows] for name in parts[0]}
    return type(tables[0])(**taken)
