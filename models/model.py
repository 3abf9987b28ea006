"""A trained model as serving sees it: tables and two ONNX networks, with no torch."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.local_files import Arrays
from cypher.taxonomy import Concept
from ingest.encoder import Encoder, Floats, onnx_session, unit, unpack

DIMENSION = 128
CHANNELS = 3  # skills, occupations, title
Network = Callable[[NDArray[np.float64]], NDArray[Any]]
Lookup = Callable[[list[str]], Iterable[Concept]]


class Entry(NamedTuple):
    """A skill or occupation. `row` is -1 for one that the model has not seen."""

    row: int
    label: str
    origin: str
    rarity: float
    isco: int
    vector: Floats


def isco_code(concept: Concept) -> int:
    return int(concept.code[:4]) if concept.kind == "Occupation" and concept.code[:4].isdigit() else -1


def concept_text(encoder: Encoder, concepts: Sequence[Concept]) -> Floats:
    """The encoder's vector of each concept's label and description."""
    public = [c for c in concepts if c.origin != "record"]
    private = [c for c in concepts if c.origin == "record"]  # one person may have named it, so not in the disk cache
    vectors: dict[Concept, Floats] = {}
    if public:
        both = encoder.cached([text for c in public for text in (c.label, c.description or c.label)])
        vectors |= dict(zip(public, unit(both[::2] + both[1::2]), strict=True))
    if private:
        vectors |= dict(zip(private, encoder.encode([c.label for c in private]), strict=True))
    return np.array([vectors[concept] for concept in concepts])


class Model:
    """`data` has the concepts' ids and labels and the model card. `lookup` finds concepts that came after training."""

    def __init__(self, version: str, data: dict[str, Any], arrays: Arrays, encoder: Encoder, lookup: Lookup) -> None:
        self.version, self.data, self.arrays, self.encoder, self._lookup = version, data, arrays, encoder, lookup
        self.rows = {id_: row for row, id_ in enumerate(data["ids"])}
        self.known: dict[str, Entry] = {}

    def _network(self, name: str) -> Network:
        session = onnx_session(self.arrays[name].tobytes())
        return lambda x: session.run(None, {"input": x})[0]

    @cached_property
    def student(self) -> Network:
        return self._network("student")

    @cached_property
    def fit(self) -> Network:
        return self._network("fit")

    def project(self, text_vectors: Floats) -> Floats:
        """The encoder's vectors in the model's space."""
        return unit((text_vectors - self.arrays["text_mean"]) @ self.arrays["text_axes"])

    def project_packed(self, packed: Sequence[bytes]) -> Floats:
        return self.project(unpack(packed))

    def entries(self, ids: Iterable[str], extra: Iterable[Concept] = ()) -> dict[str, Entry]:
        """A concept that came after training is placed by its text alone. `extra` are ones that the graph lacks."""
        found, unseen = {}, []
        for id_ in set(ids):
            if entry := self.known.get(id_):
                found[id_] = entry
            elif (row := self.rows.get(id_)) is not None:
                rarity, isco, vector = (self.arrays[name][row] for name in ("rarity", "isco", "table"))
                entry = Entry(
                    row, self.data["labels"][row], self.data["origins"][row], float(rarity), int(isco), vector
                )
                found[id_] = self.known[id_] = entry
            else:
                unseen.append(id_)
        if unseen:
            stored = list(self._lookup(unseen))
            concepts = list(({c.id: c for c in extra if c.id in unseen} | {c.id: c for c in stored}).values())
            for concept, vector in zip(
                concepts, self.project(concept_text(self.encoder, concepts)) if concepts else (), strict=True
            ):
                found[concept.id] = Entry(
                    -1, concept.label, concept.origin, self.data["unseen_rarity"], isco_code(concept), vector
                )
            self.known |= {concept.id: found[concept.id] for concept in stored}
        return found

    def embed(self, sums: NDArray[np.float64]) -> Floats:
        """Vectors from weighted sums of shape (rows, CHANNELS, DIMENSION). An empty profile gives zero."""
        lengths = np.sqrt(np.einsum("bcd,bcd->bc", sums, sums))
        # Skills count as a direction. Occupations keep their weight, up to that of one stated outright.
        return unit(self.student(sums / np.maximum(lengths, [1e-9, 1.0, 1e-9])[..., None]))

    def strength(self, fit: float) -> str:
        fair, strong = self.data["strength"]["thresholds"]
        return "strong" if fit >= strong else "fair" if fit >= fair else "weak"
