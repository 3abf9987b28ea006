"""The graph's taxonomy in the forms that loading and linking need, kept on disk until it changes."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cypher.core.audience import run_command
from cypher.core.concepts import Concept, Edge, Wording
from cypher.core.errors import NotReadyError
from cypher.core.hashing import fingerprint
from cypher.core.local_files import Bundle, LocalFiles, fields_of
from cypher.store.graph import Graph, State
from cypher.store.taxonomy import read_concepts, read_edges
from ingest.linking.encoder import choose_encoder
from ingest.linking.vocabulary import Vocabulary
from ingest.record import READER_VERSION

if TYPE_CHECKING:
    from ingest.linking.everyday import Everyday
    from ingest.linking.linker import Linker


_FILE_LAYOUT = 7


class Knowledge:
    """Stands for one state of the taxonomy. `current` gives the one for the graph as it is now."""

    def __init__(self, graph: Graph, files: LocalFiles, state: State) -> None:
        self._graph, self._files, self._state = graph, files, state
        self._token = fingerprint(_FILE_LAYOUT, state.uuid, state.taxonomy)
        self.encoder = choose_encoder(state.encoder)
        self.taxonomy = state.taxonomy

    def current(self) -> Knowledge:
        old, new = self._state, self._graph.state()
        if (old.uuid, old.taxonomy, old.invented, old.encoder) == (new.uuid, new.taxonomy, new.invented, new.encoder):
            return self
        return Knowledge(self._graph, self._files, new)

    @cached_property
    def concepts(self) -> list[Concept]:
        def build() -> bytes:
            return Bundle({"concepts": [_to_row(concept) for concept in read_concepts(self._graph)]}).to_bytes()

        bundle = self._files.get("concepts", fingerprint(self._token, self._state.invented), build)
        return [_from_row(row) for row in bundle.document["concepts"]]

    @cached_property
    def edges(self) -> list[Edge]:
        def build() -> bytes:
            edges = sorted(read_edges(self._graph))
            names = sorted({name for edge in edges for name in edge})
            numbers = {name: number for number, name in enumerate(names)}
            flat = np.array([numbers[name] for edge in edges for name in edge], np.int32)
            return Bundle({"names": names}, {"edges": flat}).to_bytes()

        bundle = self._files.get("edges", self._token, build)
        names = bundle.document["names"]
        flat = [names[number] for number in bundle.arrays["edges"].tolist()]
        return list(map(Edge, flat[::3], flat[1::3], flat[2::3], strict=True))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.concepts, self.encoder)

    @cached_property
    def linker(self) -> Linker:
        from ingest.linking.linker import Linker  # most commands read no text
        from ingest.linking.match_index import MatchIndex, compile_index, with_own_skills
        from ingest.linking.matcher import Matcher

        def build() -> bytes:
            if not self.vocabulary.has_taxonomy:
                raise no_taxonomy()
            return compile_index(self.vocabulary, self.edges).to_bundle().to_bytes()

        bundle = self._files.get("linker", fingerprint(self._token, self.encoder.name, READER_VERSION), build)
        own_skills = [concept for concept in self.concepts if concept.invented and concept.kind == "Skill"]
        return Linker(Matcher(self.encoder, with_own_skills(MatchIndex.from_bundle(bundle), own_skills)))

    @cached_property
    def everyday(self) -> Everyday:
        from ingest.linking.everyday import Everyday

        return Everyday(self.vocabulary, lambda: self.linker.matcher)


def _to_row(concept: Concept) -> dict[str, Any]:
    return fields_of(concept) | {"translations": [list(wording) for wording in concept.translations]}


def _from_row(row: dict[str, Any]) -> Concept:
    row["aliases"], row["own_aliases"] = tuple(row["aliases"]), tuple(row["own_aliases"])
    row["translations"] = tuple(
        Wording(language, label, description, tuple(aliases))
        for language, label, description, aliases in row["translations"]
    )
    return Concept(**row)


def no_taxonomy() -> NotReadyError:
    return NotReadyError(f"Reading text needs a taxonomy. {run_command('ingest --esco download', 'load ESCO')}")
