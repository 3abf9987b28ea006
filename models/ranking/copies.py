"""Jobs that are the same advert take one place in a list."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from cypher.core.memory import remembered
from cypher.core.vectors import Integers, Mask, starts_of
from models.ranking import config
from models.ranking.nearness import Centre, Nearness
from models.ranking.tables import JobTable

_REMEMBERED_HOMES = 2048
_Bits = NDArray[np.uint8]


class Copies:
    def __init__(self, table: JobTable, nearness: Nearness) -> None:
        self._table, self._nearness = table, nearness
        self._hidden_from = remembered(self._hidden, _REMEMBERED_HOMES)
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

    def passed_over(self, allowed: Mask) -> Callable[[Sequence[Centre]], Mask]:
        """Homes by jobs: all but one allowed copy of each advert. Many people share a town, so it is remembered."""
        packed = np.packbits(allowed).tobytes()

        def for_homes(homes: Sequence[Centre]) -> Mask:
            bits = [self._hidden_from(packed, home) for home in homes]
            return np.unpackbits(bits, axis=1, count=len(allowed)).view(bool)

        return for_homes

    def _hidden(self, packed: bytes, home: Centre) -> _Bits:
        """The copy that stays is one that anyone may apply for, the nearest, and then the newest."""
        allowed = np.unpackbits(np.frombuffer(packed, np.uint8), count=len(self._table.adverts)).view(bool)
        rows: Integers = self._rows[allowed[self._rows]]
        hidden = np.zeros(len(allowed), bool)
        if not len(rows):
            return np.packbits(hidden)
        adverts = self._table.adverts[rows]
        sizes = np.diff(np.flatnonzero(np.r_[True, adverts[1:] != adverts[:-1], True]))
        cost = self._nearness.travel(home, rows) + 2 * config.UNKNOWN_KM * self._table.restricted[rows]
        best = np.flatnonzero(cost == np.repeat(np.minimum.reduceat(cost, starts_of(sizes)), sizes))
        hidden[rows] = True
        hidden[rows[best[np.searchsorted(best, starts_of(sizes))]]] = False
        return np.packbits(hidden)
