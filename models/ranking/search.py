"""Products of queries with jobs' vectors: with all of them, or in a large catalogue with those of the nearest cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce

from cypher.core.vectors import Floats, Integers, Mask, in_each_row, spans, starts_of, top_columns, unit
from models.ranking import config
from models.ranking.embedder import DIMENSION
from models.ranking.index import JobIndex
from models.ranking.nearness import Centre

ONE_CELL = np.zeros((1, DIMENSION), np.float32)  # with which every search is exact
_PIECE = 32  # queries whose products fit the processor's cache
_BLOCK = 32  # products that are moved as one


def pieces_of(count: int) -> list[slice]:
    return [slice(start, start + _PIECE) for start in range(0, count, _PIECE)]


class Pool(NamedTuple):
    """Job rows for each profile. Only `valid` ones can be listed; the others are padding, or asked about."""

    rows: Integers
    valid: Mask

    @classmethod
    def joined(cls, pools: Sequence[Pool]) -> Pool:
        return cls(*map(np.concatenate, zip(*pools, strict=True)))

    def with_jobs(self, rows: Sequence[int] | Integers) -> Pool:
        """`rows` are the same for all profiles, or there is a row of them for each."""
        extra = np.broadcast_to(np.array(rows, np.int64), (len(self.rows), np.shape(rows)[-1]))
        return Pool(np.hstack([self.rows, extra]), np.hstack([self.valid, np.zeros(extra.shape, bool)]))


class Found(NamedTuple):
    """Job rows for each query, and their scores. What scores minus infinity is padding."""

    rows: Integers
    scores: Floats

    def best(self, size: int) -> Pool:
        """For each query the best so many, in ascending order."""
        columns, padding = top_columns(self.scores, size), np.iinfo(np.int64).max
        rows = np.full((len(columns), size), padding)
        is_found = np.isfinite(in_each_row(self.scores, columns))
        rows[:, : columns.shape[1]] = np.where(is_found, in_each_row(self.rows, columns), padding)
        rows.sort()
        return Pool(np.where(rows == padding, 0, rows), rows != padding)


class _Group(NamedTuple):
    """Jobs, and the queries that look at them."""

    rows: Integers
    queries: Integers
    products: Floats


def fit_cells(vectors: Floats, seed: int) -> Floats:
    """Centres by k-means. They belong to the model, so that every process finds the same jobs."""
    from sklearn.cluster import KMeans

    if len(vectors) < config.JOBS_PER_CELL * config.CELLS:
        return vectors[:1] if len(vectors) else ONE_CELL
    means = KMeans(config.CELLS, init="random", n_init=1, max_iter=10, random_state=seed).fit(vectors)
    return unit(means.cluster_centers_)


@dataclass(frozen=True)
class Search:
    """In a large catalogue, it `looks_at` so many of the allowed jobs."""

    jobs: JobIndex
    cells: Floats
    allowed: Mask
    looks_at: int

    @property
    def is_exact(self) -> bool:
        return len(self.cells) == 1 or int(np.count_nonzero(self.allowed)) < config.CELLS_FROM

    def __call__(
        self, queries: Floats, vectors: Floats, towards: Floats, around: Sequence[tuple[Centre, ...]] = ()
    ) -> Iterator[Found]:
        """For each of `pieces_of` the queries. `vectors` has a row for each job.

        `towards` and `around` say, for each query, in which lines of work and near which places to look.
        """
        if self.is_exact:
            return self._in_all(queries, vectors)
        members = self._members()
        looks, groups = self._looks(np.array(list(map(len, members))), towards), []

        def group(rows: Integers, lookers: Integers) -> _Group:
            return _Group(rows, lookers, queries[lookers] @ vectors.take(rows, axis=0).T)

        for cell in np.flatnonzero(looks.any(0)).tolist():
            groups.append(group(members[cell], np.flatnonzero(looks[:, cell])))
        for centres, lookers in map_reduce(range(len(around)), around.__getitem__).items():
            if centres:
                rows = self.jobs.nearness.around(centres)
                groups.append(local := group(rows[self.allowed[rows]], np.array(lookers)))
                is_seen = looks[lookers].take(self.jobs.table.cells[local.rows], axis=1)
                np.putmask(local.products, is_seen, -np.inf)
        return _by_query(groups, len(queries))

    def _in_all(self, queries: Floats, vectors: Floats) -> Iterator[Found]:
        among = np.flatnonzero(self.allowed)
        is_most = 2 * len(among) > len(vectors)  # then picking their vectors would cost more than it saves
        chosen = vectors if is_most else vectors.take(among, axis=0)
        for piece in pieces_of(len(queries)):
            scores = queries[piece] @ chosen.T
            scores = scores.take(among, axis=1) if len(among) < len(chosen) else scores
            yield Found(np.tile(among, (len(scores), 1)), scores)

    def _members(self) -> list[Integers]:
        """The allowed jobs of each cell."""
        by_cell = self.jobs.by_cell[self.allowed[self.jobs.by_cell]]
        sizes = np.bincount(self.jobs.table.cells[self.allowed], minlength=len(self.cells))
        return np.split(by_cell, np.cumsum(sizes)[:-1])

    def _looks(self, sizes: Integers, towards: Floats) -> Mask:
        """Queries by cells: the nearest, until they hold enough jobs."""
        order = np.argsort(-(towards.astype(np.float64) @ self.cells.T), axis=1)
        in_nearer_cells = np.cumsum(sizes[order], axis=1) - sizes[order]
        looks = np.zeros(order.shape, bool)
        np.put_along_axis(looks, order, in_nearer_cells < self.looks_at, axis=1)
        return looks


def _by_query(groups: Sequence[_Group], count: int) -> Iterator[Found]:
    """Each query's products from all its groups, side by side. They are cut into blocks, which are quick to gather."""
    widths = np.array([-(-len(group.rows) // _BLOCK) for group in groups])
    lookers = np.array([len(group.queries) for group in groups])
    row_starts, score_starts = starts_of(widths), starts_of(widths * lookers)
    # The last block of each is only padding.
    rows = np.zeros((widths.sum() + 1, _BLOCK), np.int64)
    scores = np.full(((widths * lookers).sum() + 1, _BLOCK), -np.inf, np.float32)
    for group, width, row_start, score_start in zip(groups, widths, row_starts, score_starts, strict=True):
        queries, size = group.products.shape
        rows[row_start:].ravel()[:size] = group.rows
        scores[score_start:][: queries * width].reshape(queries, width * _BLOCK)[:, :size] = group.products

    askers, sizes = np.concatenate([group.queries for group in groups]), np.repeat(widths, lookers)
    order, totals = np.argsort(askers, kind="stable"), np.bincount(askers, sizes, count).astype(np.int64)
    is_filled = np.arange(totals.max()) < totals[:, None]
    row_blocks, score_blocks = np.full((2, *is_filled.shape), -1)
    row_blocks[is_filled] = spans(np.repeat(row_starts, lookers)[order], sizes[order])
    score_blocks[is_filled] = spans(starts_of(sizes)[order], sizes[order])
    for piece in pieces_of(count):
        used = np.s_[piece, : totals[piece].max()]
        shape = len(totals[piece]), -1
        yield Found(rows.take(row_blocks[used], 0).reshape(shape), scores.take(score_blocks[used], 0).reshape(shape))
