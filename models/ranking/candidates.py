"""The nearest jobs for each person: by looking at all, or in a large catalogue at the cells nearest to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from cypher.core.vectors import Floats, Integers, Mask, starts_of, top_columns, unit
from models.ranking import config
from models.ranking.embedder import DIMENSION
from models.ranking.index import JobIndex
from models.ranking.items import Encoded, Profile
from models.ranking.sites import locality
from models.ranking.tables import JobTable, PeopleTable

ONE_CELL = np.zeros((1, DIMENSION), np.float32)  # with which every search is exact
_QUERY_BATCH = 64


@dataclass(frozen=True)
class Pool:
    """Job rows for each profile. Only `valid` ones vote and can be listed; the others are padding, or asked about."""

    rows: Integers
    valid: Mask

    def __getitem__(self, profiles: slice) -> "Pool":
        return Pool(self.rows[profiles], self.valid[profiles])

    def with_jobs(self, rows: Sequence[int]) -> "Pool":
        extra = np.tile(np.array(rows, np.int64), (len(self.rows), 1))
        return Pool(np.hstack([self.rows, extra]), np.hstack([self.valid, np.zeros(extra.shape, bool)]))


def fit_cells(vectors: Floats, seed: int) -> Floats:
    """Centres by k-means. They belong to the model, so that every process finds the same jobs."""
    from sklearn.cluster import KMeans

    if len(vectors) < config.JOBS_PER_CELL * config.CELLS:
        return vectors[:1] if len(vectors) else ONE_CELL
    means = KMeans(config.CELLS, init="random", n_init=1, max_iter=10, random_state=seed).fit(vectors)
    return unit(means.cluster_centers_)


def find_pool(
    jobs: JobIndex, cells: Floats, profiles: Sequence[Profile], encoded: Encoded, allowed: Mask, size: int
) -> Pool:
    """The nearest `size` allowed jobs in ascending order. Local ones, and ones to a person's taste, count as nearer."""
    queries = encoded.vectors + config.TASTE_PULL * encoded.tastes
    if len(cells) > 1 and np.count_nonzero(allowed) >= config.CELLS_FROM:
        searched = _in_cells(jobs, cells, queries, allowed)
    else:
        searched = _in_all(jobs, queries, allowed)
    size = min(size, len(allowed))
    rows, found = np.zeros((len(queries), size), np.int64), np.zeros((len(queries), size), bool)
    passed_over = jobs.copies.passed_over(allowed)
    for i, (profile, (among, scores)) in enumerate(zip(profiles, searched, strict=True)):
        if profile.place.country:
            scores += config.LOCALITY_BONUS * jobs.nearness.locality(profile.place, among)
        if (copies := passed_over(profile.place)) is not None:
            scores[copies[among]] = -np.inf
        if profile.barred:
            scores[np.isin(among, profile.barred)] = -np.inf
        best = top_columns(scores[None], size)[0]
        best = np.sort(among[best[np.isfinite(scores[best])]])
        rows[i, : len(best)], found[i, : len(best)] = best, True
    return Pool(rows, found)


def nearest_people(people: PeopleTable, jobs: JobTable, job: int, allowed: Mask, size: int) -> Integers:
    """The rows of the `size` allowed people who are nearest to one job, in no order."""
    allowed = allowed & people.vectors.any(1)
    nearness = people.vectors @ jobs.vectors[job]
    homes = people.site_areas[starts_of(people.site_counts)]
    sites = jobs.sites_at(np.array([job]))
    localities = (locality(homes, areas, mode) for areas, mode in zip(sites.areas, sites.modes, strict=True))
    nearness += config.LOCALITY_BONUS * reduce(np.maximum, localities)
    rows: Integers = top_columns(np.where(allowed, nearness, -np.inf)[None], size)[0]
    return rows[allowed[rows]]


def _in_all(jobs: JobIndex, queries: Floats, allowed: Mask) -> Iterator[tuple[Integers, Floats]]:
    among = np.flatnonzero(allowed)
    for start in range(0, len(queries), _QUERY_BATCH):
        for scores in queries[start : start + _QUERY_BATCH] @ jobs.table.vectors.T:
            yield among, scores if len(among) == len(allowed) else scores[among]


def _in_cells(jobs: JobIndex, cells: Floats, queries: Floats, allowed: Mask) -> Iterator[tuple[Integers, Floats]]:
    """Each cell is multiplied once, with all the queries that look into it."""
    by_cell = jobs.by_cell if allowed.all() else jobs.by_cell[allowed[jobs.by_cell]]
    sizes = np.bincount(jobs.table.cells[by_cell], minlength=len(cells))
    members = np.split(by_cell, np.cumsum(sizes)[:-1])
    order = np.argsort(-(queries.astype(np.float64) @ cells.T), axis=1)
    in_nearer_cells = np.cumsum(sizes[order], axis=1) - sizes[order]
    looks = np.zeros(order.shape, bool)
    np.put_along_axis(looks, order, in_nearer_cells < config.LOOK_AT, axis=1)
    scores = {
        cell: iter(queries[looks[:, cell]] @ jobs.table.vectors.take(members[cell], axis=0).T)
        for cell in np.flatnonzero(looks.any(0)).tolist()
    }
    for row in looks:
        own = np.flatnonzero(row).tolist()
        yield np.concatenate([members[cell] for cell in own]), np.concatenate([next(scores[cell]) for cell in own])
