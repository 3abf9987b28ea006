"""Each profile's pool of jobs, with their features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cypher.core.vectors import Floats, Mask
from models.ranking import config
from models.ranking.candidates import Pool, find_pool
from models.ranking.embedder import Embedder
from models.ranking.features import Comparison, Feature, feature_values
from models.ranking.index import JobIndex
from models.ranking.items import Batch, Encoded, Profile, encode_people

_PIECE = 32  # profiles whose features fit the processor's cache


class Shortlist(NamedTuple):
    pool: Pool
    features: Floats  # profiles, jobs, features


@dataclass(frozen=True)
class Shortlister:
    """Needs no trained fit, so that Q-learning can use it too."""

    embedder: Embedder
    jobs: JobIndex
    cells: Floats
    features: Sequence[Feature]

    def __call__(
        self, profiles: Sequence[Profile], allowed: Mask, size: int = config.POOL, also: Sequence[int] = ()
    ) -> Shortlist:
        """The jobs in `also` follow each pool."""
        pieces = [slice(start, start + _PIECE) for start in range(0, len(profiles), _PIECE)]
        batches = [Batch.of(profiles[piece]) for piece in pieces]
        parts = [encode_people(self.embedder, batch) for batch in batches]
        encoded = Encoded(np.concatenate([p.vectors for p in parts]), np.concatenate([p.tastes for p in parts]))
        pool = find_pool(self.jobs, self.cells, profiles, encoded, allowed, size).with_jobs(also)
        values = [
            feature_values(self.features, Comparison(self.jobs, batch, part, pool[piece]))
            for piece, batch, part in zip(pieces, batches, parts, strict=True)
        ]
        return Shortlist(pool, np.concatenate(values))
