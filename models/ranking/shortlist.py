"""Each profile's pool of jobs, with their features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cypher.core.vectors import Floats, Integers, Mask
from models.ranking import config
from models.ranking.candidates import PoolFinder
from models.ranking.comparison import Comparison, Encoded
from models.ranking.embedder import Embedder
from models.ranking.features import feature_values
from models.ranking.fit import Fit
from models.ranking.index import JobIndex
from models.ranking.items import Batch, Profile, encode_people
from models.ranking.search import Pool, Search, pieces_of
from models.ranking.strength import Merits
from models.ranking.voting import find_voters, vote


class Shortlist(NamedTuple):
    pool: Pool
    features: Floats  # profiles, jobs, features
    merits: Merits


@dataclass(frozen=True)
class Shortlister:
    """Needs no whole model, so that training can use it too."""

    embedder: Embedder
    jobs: JobIndex
    cells: Floats
    fit: Fit

    @cached_property
    def appeal(self) -> Floats:
        return self.fit.appeal.of(self.jobs.table.employers)

    def __call__(
        self, profiles: Sequence[Profile], allowed: Mask, size: int = config.POOL, also: Sequence[int] | Integers = ()
    ) -> Shortlist:
        """The jobs in `also` follow each pool. With a `size` of zero, they are all that is scored."""
        pieces = pieces_of(len(profiles))
        batches = [Batch.of(profiles[piece]) for piece in pieces]
        vectors = np.concatenate([encode_people(self.embedder, batch) for batch in batches])
        voters = find_voters(self.jobs, self.cells, vectors, config.VOTERS)
        votes = np.concatenate(
            [vote(self.jobs, vectors[piece], own) for piece, own in zip(pieces, voters, strict=True)]
        )
        pool = self._pool(profiles, Encoded(vectors, votes), allowed, size).with_jobs(also)
        values, merits = [], []
        for piece, batch in zip(pieces, batches, strict=True):
            pairs = Comparison(self.jobs, self.appeal, batch, Encoded(vectors[piece], votes[piece]), pool.rows[piece])
            values.append(feature_values(self.fit.features, pairs))
            merits.append(Merits.of(pairs))
        return Shortlist(pool, np.concatenate(values), Merits(*map(np.concatenate, zip(*merits, strict=True))))

    def _pool(self, profiles: Sequence[Profile], encoded: Encoded, allowed: Mask, size: int) -> Pool:
        if not size:
            return Pool(np.zeros((len(profiles), 0), np.int64), np.zeros((len(profiles), 0), bool))
        search = Search(self.jobs, self.cells, allowed, config.LOOK_AT)
        return PoolFinder(self.embedder, search, self.fit, self.appeal)(profiles, encoded, size)
