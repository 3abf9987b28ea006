"""The jobs that are nearest to a person's skills vote on what their line of work is called."""

import numpy as np

from cypher.core.vectors import Floats, batched_product, unit
from models.ranking import config
from models.ranking.index import JobIndex
from models.ranking.search import Pool, Search


def find_voters(jobs: JobIndex, cells: Floats, people: Floats, size: int) -> list[Pool]:
    """For each of `pieces_of` the people."""
    return [found.best(size) for found in Search(jobs, cells, jobs.voters)(people, jobs.table.vectors, people)]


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
