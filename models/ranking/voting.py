"""The jobs that are nearest to a person's skills vote on what their line of work is called."""

import numpy as np

from cypher.core.vectors import Floats, batched_product, in_each_row, unit
from models.ranking import config
from models.ranking.index import JobIndex
from models.ranking.search import Pool, Search, pieces_of

_SPARE = 16


def find_voters(jobs: JobIndex, cells: Floats, people: Floats, size: int) -> list[Pool]:
    """For each of `pieces_of` the people."""
    searched = Search(jobs, cells, jobs.voters, config.VOTERS_AMONG)(people, jobs.table.vectors, people)
    pieces = zip(pieces_of(len(people)), searched, strict=True)
    return [_nearest(jobs, people[piece], found.best(size + _SPARE), size) for piece, found in pieces]


def _nearest(jobs: JobIndex, people: Floats, pool: Pool, size: int) -> Pool:
    """The search's last digits depend on its batch, so near ties are settled here, in double precision."""
    vectors = jobs.table.vectors.take(pool.rows, axis=0).astype(np.float64)
    cosines = np.where(pool.valid, np.matvec(vectors, people.astype(np.float64)).astype(np.float32), -np.inf)
    columns = np.sort(np.argsort(-cosines, axis=1, kind="stable")[:, :size])
    return Pool(in_each_row(pool.rows, columns), in_each_row(pool.valid, columns))


def vote(jobs: JobIndex, people: Floats, voters: Pool) -> Floats:
    """A title's vector for each person. It is as long as the best voter is near. All may share one row of voters."""
    cosines = batched_product(people[:, None], jobs.table.vectors.take(voters.rows, axis=0).mT)[:, 0]
    nearness = np.where(voters.valid, cosines, np.float32(-2))
    best = nearness.max(1, keepdims=True)
    votes = np.exp((nearness - best) / np.float32(config.VOTE_TEMPERATURE))
    last = np.partition(votes, -config.VOTERS, axis=1)[:, -config.VOTERS, None]
    votes = np.maximum(votes - last * np.float32(config.VOTE_FLOOR), 0)
    titles = batched_product(votes[:, None], jobs.table.titles.take(voters.rows, axis=0))[:, 0]
    return np.asarray(unit(titles) * np.maximum(best, 0), np.float32)
