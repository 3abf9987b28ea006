"""How near jobs are to a person's home, worked out once for each distinct set of sites."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from cypher.core.entities import Place
from cypher.core.geography import km_between_directions, km_to_each
from cypher.core.memory import remembered
from cypher.core.vectors import Floats, Integers, Mask, in_each_row, starts_of, top_columns
from models.ranking import config
from models.ranking.sites import Distances, area_codes, distances
from models.ranking.tables import JobTable

_REMEMBERED_PLACES = 1024
Centre = Place | int  # a home, or the row of a job


class Nearness:
    """A job with several sites is as near as the nearest."""

    def __init__(self, table: JobTable) -> None:
        _, first, self._set_of_job = np.unique(table.site_sets, return_index=True, return_inverse=True)
        self._sites = table.sites_at(first)
        self._starts = starts_of(table.site_counts[first])
        self._from_home = remembered(self._measure_from_home, _REMEMBERED_PLACES)
        self._from_job = remembered(self._measure_from_job, _REMEMBERED_PLACES)
        self._around_one = remembered(self._around, _REMEMBERED_PLACES)

    def to_each_set(self, home: Place) -> Distances:
        return self._from_home(home)

    def from_home(self, home: Place, rows: Integers) -> Distances:
        sets = self._set_of_job[rows]
        return Distances._make([values[sets] for values in self.to_each_set(home)])

    def for_rows(self, by_set: Floats, rows: Integers) -> Floats:
        """From people by sets of sites, to people by their `rows` of jobs."""
        return in_each_row(by_set, self._set_of_job.take(rows))

    def from_job(self, job: int, rows: Integers) -> Floats:
        """Kilometres from its first site, or infinity."""
        return self._from_job(self._set_of_job[job]).take(self._set_of_job.take(rows))

    def within(self, home: Place, km: float) -> Mask:
        """No job is, from a home that is no town."""
        return np.asarray(self.to_each_set(home).are_within(km).take(self._set_of_job) & bool(home.point))

    def travel(self, centre: Centre, rows: Integers) -> Floats:
        if isinstance(centre, Place):
            return self.to_each_set(centre).travel.take(self._set_of_job.take(rows))
        return np.minimum(self.from_job(centre, rows), np.float32(config.UNKNOWN_KM))

    def around(self, centres: Sequence[Centre]) -> Integers:
        """The jobs that are nearest to any of them."""
        return reduce(np.union1d, map(self._around_one, centres))

    def _around(self, centre: Centre) -> Integers:
        km = self.travel(centre, np.arange(len(self._set_of_job)))
        return np.asarray(np.sort(top_columns(-km[None], config.LOOK_AROUND)[0]))

    def _measure_from_home(self, home: Place) -> Distances:
        sites = self._sites
        by_site = distances(
            np.array(area_codes(home)), km_to_each(home.point, sites.directions), sites.areas, sites.modes
        )
        return Distances._make(np.minimum.reduceat(values, self._starts) for values in by_site)

    def _measure_from_job(self, site_set: int) -> Floats:
        directions = self._sites.directions
        km = km_between_directions(directions[self._starts[site_set]], directions)
        return np.asarray(np.minimum.reduceat(km, self._starts), np.float32)
