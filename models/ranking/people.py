"""All people as a table, and those of them who are worth scoring for a job."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Self

import numpy as np
import orjson
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import Person
from cypher.core.geography import km_between_directions
from cypher.core.local_files import Bundle, fields_of
from cypher.core.vectors import Floats, Integers, Mask, starts_of
from models.ranking import config, features
from models.ranking.candidates import by_distance
from models.ranking.checks import CHECKS, Applicant, applicant_of
from models.ranking.comparison import like_past_work
from models.ranking.doubts import Numbered, doubt_of, nothing_numbered, numbers_of
from models.ranking.embedder import Embedder
from models.ranking.facets import Facets, facets_of
from models.ranking.index import BATCH, Index, JobIndex, joined, merged_ids
from models.ranking.items import Batch, Profile, concept_items, encode_people, wanted_titles
from models.ranking.model import Model
from models.ranking.sites import Distances, Sites, distances


@dataclass(frozen=True)
class PeopleTable(Facets):
    vectors: Floats
    titles: Floats  # their roles and goals
    silence: Floats  # how far those say nothing
    has_vector: Mask
    would_move: Mask
    standing: NDArray[np.int32]  # for each check, a number for what it knows of them


def as_a_candidate(person: Applicant) -> Applicant:
    return person._replace(takes_a_step_down=True)


def people_table(embedder: Embedder, people: Sequence[Person], standings: Numbered) -> PeopleTable:
    """`standings` grows."""
    entries = embedder.entries_of(people)
    batch = Batch.of([Profile(person.id, concept_items(embedder, person, entries)) for person in people])
    titles, vectors = np.add(*wanted_titles(embedder, batch.profiles)), encode_people(embedder, batch)
    lengths = np.linalg.norm(titles, axis=1)
    applicants = [as_a_candidate(applicant_of(person)) for person in people]
    return PeopleTable(
        **fields_of(facets_of(people)),
        vectors=vectors,
        titles=titles / np.maximum(lengths, 1)[:, None],
        silence=1 - np.minimum(lengths, 1),
        has_vector=np.asarray(vectors.any(1)),
        would_move=np.array([person.would_move for person in people], bool),
        standing=numbers_of(applicants, lambda person, check: check.known_of(person), standings).astype(np.int32),
    )


@dataclass(frozen=True, kw_only=True)
class PeopleIndex(Index):
    table: PeopleTable
    standings: Numbered = field(default_factory=nothing_numbered)

    @classmethod
    def empty(cls, embedder: Embedder) -> Self:
        return cls(ids=[], table=people_table(embedder, [], nothing_numbered()))

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        return cls(**bundle.document, table=PeopleTable(**bundle.arrays))

    def to_bundle(self) -> Bundle:
        document = fields_of(self)
        return Bundle(document, fields_of(document.pop("table")))

    def updated(self, embedder: Embedder, people: Iterable[Person]) -> Self:
        """With these added, or replacing those of the same id."""
        ids, tables, standings = [], [], [dict(known) for known in self.standings]
        for batch in chunked(people, BATCH):
            ids += [person.id for person in batch]
            tables.append(people_table(embedder, batch, standings))
        if len(tables) == 1 and self._has_already(ids, tables[0]):
            return self
        ids, order = merged_ids(self.ids, ids)
        return replace(self, ids=ids, table=joined([self.table, *tables], order), standings=standings)

    def _has_already(self, ids: Sequence[str], table: PeopleTable) -> bool:
        """Most changes are feedback, which is not in the table."""
        rows = self.rows_of(ids)
        held = fields_of(joined([self.table], rows))
        return len(rows) == len(ids) and all(np.array_equal(held[name], new) for name, new in fields_of(table).items())

    def only(self, ids: Sequence[str]) -> Self:
        """With nothing left of anyone else. `ids` are in order."""
        rows = self.rows_of(ids)
        table, standings = joined([self.table], rows), []
        for column, known in zip(table.standing.T, self.standings, strict=True):
            used, column[:] = np.unique(column, return_inverse=True)
            texts = list(known)
            standings.append({texts[old]: new for new, old in enumerate(used.tolist())})
        ids = [self.ids[row] for row in rows.tolist()]
        return replace(self, ids=ids, table=table, standings=standings)

    @cached_property
    def _homes(self) -> tuple[Sites, Integers]:
        """The distinct ones, and which of them is each person's."""
        table = self.table
        _, first, homes = np.unique(table.site_sets, return_index=True, return_inverse=True)
        return table.sites.take(starts_of(table.site_counts)[first]), homes

    @cached_property
    def _applicants(self) -> list[list[Applicant]]:
        """For each check, by number."""
        return [
            [check.applicant_from(orjson.loads(text)) for text in known]
            for check, known in zip(CHECKS, self.standings, strict=True)
        ]

    def _distances(self, jobs: JobIndex, job: int) -> list[Distances]:
        """From each distinct home, to each of the job's sites."""
        homes, sites = self._homes[0], jobs.table.sites_at(np.array([job]))
        return [
            distances(homes.areas, km_between_directions(direction, homes.directions), areas, mode)
            for areas, direction, mode in zip(sites.areas, sites.directions, sites.modes, strict=True)
        ]

    def live_within(self, jobs: JobIndex, job: int, km: float) -> Mask:
        return np.asarray(np.any([site.are_within(km) for site in self._distances(jobs, job)], axis=0)[self._homes[1]])

    def _by_work(self, model: Model, jobs: JobIndex, job: int) -> Floats:
        """Roughly what the work gives each person's fit. Their cosine stands in for the vote of their skills."""
        people, table, weight = self.table, jobs.table, model.fit.weight
        work = model.embedder.text.project(table.work_vectors(job)) if table.work_scales[job] else table.vectors[job]
        roles, cosines = people.titles @ work, people.vectors @ table.vectors[job]
        of_skills = weight(features.COSINE) + weight(features.VOTE) + weight(features.STAND_IN) * people.silence
        related = np.minimum(like_past_work(roles, 1 - people.silence, cosines), config.RELATED)
        return np.asarray(of_skills * cosines + weight(features.ROLE) * roles + weight(features.RELATED) * related)

    def nearest(self, model: Model, jobs: JobIndex, job: int, allowed: Mask, size: int) -> list[str]:
        """The `size` allowed people who suit one job best by their work, their home and their checks."""
        people, fit, sites = self.table, model.fit, self._distances(jobs, job)
        weight, scores = fit.weight, self._by_work(model, jobs, job)
        stays, moves = (reduce(np.maximum, (by_distance(fit, each, may) for each in sites)) for may in (False, True))
        scores += np.where(people.would_move, moves[self._homes[1]], stays[self._homes[1]])
        for column, (check, asks) in enumerate(zip(CHECKS, jobs.doubts.asks_at(job), strict=True)):
            if asks:
                doubts = np.array([doubt_of(check, asks, person) for person in self._applicants[column]], np.float32)
                scores -= weight(features.DOUBTS[column]) * doubts[people.standing[:, column]]
        rows = np.flatnonzero(allowed & people.has_vector)
        if len(rows) > size:
            rows = rows[scores[rows] >= np.partition(scores[rows], -size)[-size]]
        return [self.ids[row] for row in rows[np.argsort(-scores[rows], kind="stable")[:size]].tolist()]
