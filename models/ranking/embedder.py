"""Vectors for concepts, and the student network that turns them into vectors for people and jobs."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.core.concepts import Concept
from cypher.core.entities import Entity
from cypher.core.vectors import TINY, Doubles, Floats, Integers, Mask, unit, unpack
from ingest.linking.encoder import Encoder, onnx_session
from ingest.linking.titles import line_of_work, work_vectors

DIMENSION = 128
CHANNELS = 3
SKILLS, OCCUPATIONS, TITLE = range(CHANNELS)  # the student's inputs
Lookup = Callable[[list[str]], Iterable[Concept]]


class Network:
    """An exported network, loaded when it is first called."""

    def __init__(self, content: NDArray[np.uint8]) -> None:
        self.content = content

    @cached_property
    def _session(self) -> Any:
        return onnx_session(self.content.tobytes())

    def __call__(self, inputs: Doubles) -> Doubles:
        outputs: Doubles = self._session.run(None, {"input": inputs})[0]
        return outputs


class Lists(NamedTuple):
    """Some numbers for each concept, one concept after another."""

    values: NDArray[np.int32]
    ends: Integers

    @classmethod
    def joined(cls, lists: Sequence[Collection[int]]) -> Lists:
        values = np.array([value for own in lists for value in sorted(own)], np.int32)
        return cls(values, np.cumsum([0, *map(len, lists)]))

    def of(self, row: int) -> NDArray[np.int32]:
        return self.values[self.ends[row] : self.ends[row + 1]]

    def having(self, value: int) -> Integers:
        """The rows of the concepts that have it."""
        return np.searchsorted(self.ends, np.flatnonzero(self.values == value), side="right") - 1


@dataclass(frozen=True)
class Coverage:
    skills: Lists  # the rows of those that come with a concept: its near-equivalents, or what an occupation needs
    trades: Lists  # the ISCO minor groups whose occupations use a skill
    is_general: Mask


NO_ROWS = np.zeros(0, np.int32)


@dataclass(frozen=True)
class Catalogue:
    """The concepts that a model was trained on. A concept's row is its place in `ids`."""

    ids: list[str]
    labels: list[str]
    origins: list[str]
    isco: Integers
    rarity: Floats  # among jobs
    unseen_rarity: float
    essential: NDArray[np.int32]  # pairs of rows: an occupation, and an essential skill of it
    occupation_rows: Integers
    coverage: Coverage

    @cached_property
    def rows(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.ids)}


@dataclass(frozen=True)
class TextSpace:
    """Takes the encoder's vectors into the model's space."""

    mean: Doubles
    axes: Doubles

    def project(self, text_vectors: Floats) -> Floats:
        return unit((text_vectors - self.mean) @ self.axes)

    def project_packed(self, packed: Sequence[bytes]) -> Floats:
        return self.project(unpack(packed))


class Entry(NamedTuple):
    """A skill or occupation. `row` is -1 for one that the model has not seen."""

    row: int
    label: str
    origin: str
    rarity: float
    isco: int
    vector: Floats
    covers: NDArray[np.int32] = NO_ROWS
    trades: NDArray[np.int32] = NO_ROWS
    is_general: bool = False

    def is_foreign_to(self, isco: int) -> bool:
        """Whether the taxonomy gives this skill only to other kinds of work than that of an ISCO unit group."""
        return isco >= 0 and len(self.trades) > 0 and isco // 10 not in self.trades


def isco_code(concept: Concept) -> int:
    return int(concept.code[:4]) if concept.kind == "Occupation" and concept.code[:4].isdigit() else -1


def concept_text(encoder: Encoder, concepts: Sequence[Concept]) -> Floats:
    """The encoder's vector of each concept's label and description."""
    public = [concept for concept in concepts if not concept.invented]
    private = [concept for concept in concepts if concept.invented]  # these stay off the disk cache
    vectors: dict[str, Floats] = {}
    if public:
        both = encoder.cached([text for c in public for text in (c.label, c.description or c.label)])
        vectors.update(zip((c.id for c in public), unit(both[::2] + both[1::2]), strict=True))
    if private:
        vectors.update(zip((c.id for c in private), encoder.encode([c.label for c in private]), strict=True))
    return np.array([vectors[concept.id] for concept in concepts])


class Embedder:
    """`table` has a vector for each row of the catalogue. `lookup` finds concepts that came after training."""

    def __init__(
        self,
        *,
        catalogue: Catalogue,
        text: TextSpace,
        table: Floats,
        student: Network,
        encoder: Encoder,
        lookup: Lookup,
    ) -> None:
        self.catalogue, self.text, self.table, self.student, self.encoder = catalogue, text, table, student, encoder
        self._lookup = lookup
        self.known: dict[str, Entry] = {}
        self._works: dict[str, Floats] = {}

    def entries(self, ids: Iterable[str], extra: Iterable[Concept] = ()) -> dict[str, Entry]:
        """A concept that came after training is placed by its text alone. `extra` are ones that the graph lacks."""
        found, unseen = {}, []
        for id_ in set(ids):
            if id_ in self.known:
                found[id_] = self.known[id_]
            elif id_ in self.catalogue.rows:
                found[id_] = self.known[id_] = self._trained(self.catalogue.rows[id_])
            else:
                unseen.append(id_)
        if unseen:
            stored = self._placed(list(self._lookup(unseen)))
            self.known |= stored
            found |= self._placed([c for c in extra if c.id in unseen and c.id not in stored]) | stored
        return found

    def entries_of(self, entities: Iterable[Entity], extra: Iterable[Concept] = ()) -> dict[str, Entry]:
        return self.entries((link.id for entity in entities for link in entity.links), extra)

    def work_of(self, entry: Entry) -> Floats:
        """The encoder's vector of an occupation's line of work. One that the model has not seen may be private."""
        if entry.label not in self._works:
            encode = self.encoder.cached if entry.row >= 0 else self.encoder.encode
            self._works[entry.label] = work_vectors(encode, [line_of_work(entry.label)])[0]
        return self._works[entry.label]

    def _trained(self, row: int) -> Entry:
        catalogue = self.catalogue
        return Entry(
            row=row,
            label=catalogue.labels[row],
            origin=catalogue.origins[row],
            rarity=float(catalogue.rarity[row]),
            isco=int(catalogue.isco[row]),
            vector=self.table[row],
            covers=catalogue.coverage.skills.of(row),
            trades=catalogue.coverage.trades.of(row),
            is_general=bool(catalogue.coverage.is_general[row]),
        )

    def _placed(self, concepts: Sequence[Concept]) -> dict[str, Entry]:
        if not concepts:
            return {}
        vectors = self.text.project(concept_text(self.encoder, concepts))
        return {
            concept.id: Entry(
                row=-1,
                label=concept.label,
                origin=concept.origin,
                rarity=self.catalogue.unseen_rarity,
                isco=isco_code(concept),
                vector=vector,
            )
            for concept, vector in zip(concepts, vectors, strict=True)
        }

    def embed(self, sums: Doubles) -> Floats:
        """Vectors from weighted sums of shape (rows, CHANNELS, DIMENSION). An empty profile gives zero."""
        lengths = np.sqrt(np.einsum("bcd,bcd->bc", sums, sums))
        # Skills count as a direction. Occupations keep their weight, up to that of one stated outright.
        return unit(self.student(sums / np.maximum(lengths, [TINY, 1.0, TINY])[..., None]))
