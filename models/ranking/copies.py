"""Jobs that are the same advert take one place in a list."""

import numpy as np

from cypher.core.entities import Place
from cypher.core.vectors import Integers, Mask, starts_of
from models.ranking import config
from models.ranking.nearness import Nearness
from models.ranking.tables import JobTable


class Copies:
    def __init__(self, table: JobTable) -> None:
        self._table = table
        _, advert, counts = np.unique(table.adverts, return_inverse=True, return_counts=True)
        rows = np.flatnonzero((table.adverts != 0) & (counts[advert] > 1))
        # Each advert's copies stand together, with the newest first.
        self._rows = rows[np.lexsort((-table.posted[rows], table.adverts[rows]))]
        self._adverts = table.adverts[self._rows]

    def of(self, row: int) -> list[int]:
        """The job and its copies."""
        advert = self._table.adverts[row]
        start, end = np.searchsorted(self._adverts, [advert, advert + 1])
        return self._rows[start:end].tolist() or [row]

    def passed_over(self, nearness: Nearness, home: Place, allowed: Mask) -> Mask | None:
        """All but one allowed copy of each advert: one that anyone may apply for, the nearest, and then the newest."""
        rows: Integers = self._rows[allowed[self._rows]]
        if not len(rows):
            return None
        adverts = self._table.adverts[rows]
        sizes = np.diff(np.flatnonzero(np.r_[True, adverts[1:] != adverts[:-1], True]))
        cost = nearness.remoteness(home, rows) + 2 * config.UNKNOWN_KM * self._table.restricted[rows]
        best = np.flatnonzero(cost == np.repeat(np.minimum.reduceat(cost, starts_of(sizes)), sizes))
        hidden = np.zeros(len(allowed), bool)
        hidden[rows] = True
        hidden[rows[best[np.searchsorted(best, starts_of(sizes))]]] = False
        return hidden
