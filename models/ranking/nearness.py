"""How near jobs are to a person's home, worked out once for each distinct set of sites."""

from functools import lru_cache

import numpy as np

from cypher.core.entities import Place
from cypher.core.geography import km_to_each
from cypher.core.vectors import Doubles, Floats, Integers, starts_of
from models.ranking import config
from models.ranking.sites import area_codes, locality
from models.ranking.tables import JobTable

_REMEMBERED_HOMES = 4096


class Nearness:
    """A job with several sites is as near as the nearest."""

    def __init__(self, table: JobTable) -> None:
        _, first, self._set_of_job = np.unique(table.site_sets, return_index=True, return_inverse=True)
        self._sites = table.sites_at(first)
        self._starts = starts_of(table.site_counts[first])
        self._localities = lru_cache(_REMEMBERED_HOMES)(self._localities_from)

    def locality(self, home: Place, rows: Integers) -> Floats:
        return self._localities(home).take(self._set_of_job.take(rows))

    def remoteness(self, home: Place, rows: Integers) -> Doubles:
        """Kilometres, in which locality settles a tie. It orders jobs, and is not shown."""
        km = np.minimum(km_to_each(home.point, self._sites.directions), config.UNKNOWN_KM)
        by_set: Doubles = np.minimum.reduceat(km, self._starts) - self._localities(home)
        return by_set.take(self._set_of_job.take(rows))

    def _localities_from(self, home: Place) -> Floats:
        by_site = locality(np.array(area_codes(home)), self._sites.areas, self._sites.modes)
        return np.maximum.reduceat(by_site, self._starts)
