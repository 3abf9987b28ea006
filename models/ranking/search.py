"""Products of queries with jobs' vectors: with all of them, or in a large catalogue with those of the nearest cells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cypher.core.vectors import Floats, Integers, Mask, unit
from models.ranking import config
from models.ranking.embedder import DIMENSION
from models.ranking.index import JobIndex

ONE_CELL = np.zeros((1, DIMENSION), np.float32)  # with which every search is exact
_QUERY_BATCH = 64
Found = Iterator[tuple[Integers, Floats]]  # for each query, job rows and their products


def fit_cells(vectors: Floats, seed: int) -> Floats:
    """Centres by k-means. They belong to the model, so that every process finds the same jobs."""
    from sklearn.cluster import KMeans

    if len(vectors) < config.JOBS_PER_CELL * config.CELLS:
        return vectors[:1] if len(vectors) else ONE_CELL
    means = KMeans(config.CELLS, init="random", n_init=1, max_iter=10, random_state=seed).fit(vectors)
    return unit(means.cluster_centers_)


@dataclass(frozen=True)
class Search:
    jobs: JobIndex
    cells: Floats
    allowed: Mask

    @property
    def is_exact(self) -> bool:
        return len(self.cells) == 1 or int(np.count_nonzero(self.allowed)) < config.CELLS_FROM

    def __call__(self, queries: Floats, vectors: Floats, towards: Floats) -> Found:
        """`vectors` has a row for each job. `towards` says, for each query, where to look."""
        return self._in_all(queries, vectors) if self.is_exact else self._in_cells(queries, vectors, towards)

    def _in_all(self, queries: Floats, vectors: Floats) -> Found:
        among = np.flatnonzero(self.allowed)
        for start in range(0, len(queries), _QUERY_BATCH):
            for scores in queries[start : start + _QUERY_BATCH] @ vectors.T:
                yield among, scores if len(among) == len(self.allowed) else scores[among]

    def _in_cells(self, queries: Floats, vectors: Floats, towards: Floats) -> Found:
        """Each cell is multiplied once, with all the queries that look into it."""
        jobs, cells, allowed = self.jobs, self.cells, self.allowed
        by_cell = jobs.by_cell if allowed.all() else jobs.by_cell[allowed[jobs.by_cell]]
        sizes = np.bincount(jobs.table.cells[by_cell], minlength=len(cells))
        members = np.split(by_cell, np.cumsum(sizes)[:-1])
        order = np.argsort(-(towards.astype(np.float64) @ cells.T), axis=1)
        in_nearer_cells = np.cumsum(sizes[order], axis=1) - sizes[order]
        looks = np.zeros(order.shape, bool)
        np.put_along_axis(looks, order, in_nearer_cells < config.LOOK_AT, axis=1)
        scores = {
            cell: iter(queries[looks[:, cell]] @ vectors.take(members[cell], axis=0).T)
            for cell in np.flatnonzero(looks.any(0)).tolist()
        }
        for row in looks:
            own = np.flatnonzero(row).tolist()
            yield np.concatenate([members[cell] for cell in own]), np.concatenate([next(scores[cell]) for cell in own])
