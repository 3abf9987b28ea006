"""The nearest jobs for each person: by looking at all, or in a large catalogue at the cells nearest to them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ingest.encoder import Floats, unit
from ingest.matcher import top_columns
from models.facets import Mask
from models.index import Index
from models.profiles import Profile

CELLS = 256
CELLS_FROM = 30_000  # allowed jobs; with fewer, looking at all is as fast
LOOK_AT = 3000  # jobs, in the nearest cells
LOCALITY_BONUS = 0.2
Rows = NDArray[np.int64]


def fit_cells(vectors: Floats, seed: int) -> Floats:
    """Centres by k-means. They belong to the model, so that every process finds the same jobs."""
    from sklearn.cluster import KMeans

    if len(vectors) < 8 * CELLS:
        return vectors[:1]
    return unit(KMeans(CELLS, init="random", n_init=1, max_iter=10, random_state=seed).fit(vectors).cluster_centers_)


def nearest(
    jobs: Index, cells: Floats | None, queries: Floats, profiles: Sequence[Profile], allowed: Mask, size: int
) -> tuple[Rows, Mask]:
    """For each query, the rows of the best `size` jobs in ascending order, and which of them may be offered."""
    if cells is not None and len(cells) > 1 and np.count_nonzero(allowed) >= CELLS_FROM:
        candidates = _in_cells(jobs, cells, queries, allowed)
    else:
        candidates = _in_all(jobs, queries, allowed)
    size = min(size, len(allowed))
    rows, found = np.zeros((len(queries), size), np.int64), np.zeros((len(queries), size), bool)
    for i, (profile, (among, scores)) in enumerate(zip(profiles, candidates, strict=True)):
        if profile.place[0]:
            scores += LOCALITY_BONUS * jobs.locality(profile.place, among)
        if profile.dismissed:
            scores[np.isin(among, profile.dismissed)] = -np.inf
        best = top_columns(scores[None], size)[0]
        best = np.sort(among[best[np.isfinite(scores[best])]])
        rows[i, : len(best)], found[i, : len(best)] = best, True
    return rows, found


def _in_all(jobs: Index, queries: Floats, allowed: Mask) -> Iterator[tuple[Rows, Floats]]:
    among = np.flatnonzero(allowed)
    for start in range(0, len(queries), 64):
        for scores in queries[start : start + 64] @ jobs.arrays["vectors"].T:
            yield among, scores if len(among) == len(allowed) else scores[among]


def _in_cells(jobs: Index, cells: Floats, queries: Floats, allowed: Mask) -> Iterator[tuple[Rows, Floats]]:
    """Each cell is multiplied once, with all the queries that look into it."""
    by_cell = jobs.by_cell if allowed.all() else jobs.by_cell[allowed[jobs.by_cell]]
    sizes = np.bincount(jobs.arrays["cells"][by_cell], minlength=len(cells))
    members = np.split(by_cell, np.cumsum(sizes)[:-1])
    order = np.argsort(-(queries.astype(np.float64) @ cells.T), axis=1)
    looks = np.zeros(order.shape, bool)
    np.put_along_axis(looks, order, np.cumsum(sizes[order], axis=1) - sizes[order] < LOOK_AT, axis=1)
    scores = {
        cell: iter(queries[looks[:, cell]] @ jobs.arrays["vectors"].take(members[cell], axis=0).T)
        for cell in np.flatnonzero(looks.any(0)).tolist()
    }
    for own in (np.flatnonzero(row).tolist() for row in looks):
        yield np.concatenate([members[cell] for cell in own]), np.concatenate([next(scores[cell]) for cell in own])
