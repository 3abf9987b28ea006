"""The graph's taxonomy in the forms that loading and linking need, kept on disk until it changes."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cypher.core.audience import run_command
from cypher.core.concepts import KINDS, Concept, Edge, Wording
from cypher.core.errors import NotReadyError
from cypher.core.hashing import fingerprint
from cypher.core.local_files import Bundle, LocalFiles, fields_of
from cypher.store.graph import Graph, State
from cypher.store.taxonomy import read_brought, read_concepts, read_edges
from ingest.linking.encoder import METHOD, choose_encoder
from ingest.linking.vocabulary import Vocabulary
from ingest.record import READER_VERSION

if TYPE_CHECKING:
    from ingest.linking.everyday import Everyday
    from ingest.linking.linker import Linker
    from ingest.linking.matcher import Matcher


_FILE_LAYOUT = 8


class _Taxonomy:
    """What lasts while records come and go, and is slow to load."""

    def __init__(self, graph: Graph, files: LocalFiles, state: State) -> None:
        self._graph, self._files = graph, files
        self._token = fingerprint(_FILE_LAYOUT, state.uuid, state.taxonomy)
        self.encoder = choose_encoder(state.encoder)

    @cached_property
    def concepts(self) -> list[Concept]:
        def build() -> bytes:
            rows = [_to_row(concept) for concept in read_concepts(self._graph) if concept.in_taxonomy]
            return Bundle({"concepts": rows}).to_bytes()

        return [_from_row(row) for row in self._files.get("concepts", self._token, build).document["concepts"]]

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
    def matcher(self) -> Matcher:
        from ingest.linking.match_index import MatchIndex, compile_index  # most commands read no text
        from ingest.linking.matcher import Matcher

        def build() -> bytes:
            if not self.vocabulary.has_taxonomy:
                raise no_taxonomy()
            return compile_index(self.vocabulary, self.edges).to_bundle().to_bytes()

        bundle = self._files.get("linker", fingerprint(self._token, self.encoder.name, METHOD, READER_VERSION), build)
        return Matcher(self.encoder, MatchIndex.from_bundle(bundle))


class Knowledge:
    """Stands for one state of the graph's concepts. `current` gives the one for the graph as it is now."""

    def __init__(self, graph: Graph, files: LocalFiles, state: State, lasting: _Taxonomy | None = None) -> None:
        self._graph, self._files, self._state = graph, files, state
        self._lasting = lasting or _Taxonomy(graph, files, state)
        self.encoder, self.taxonomy = self._lasting.encoder, state.taxonomy

    def current(self) -> Knowledge:
        old, new = self._state, self._graph.state()
        if (old.uuid, old.taxonomy) != (new.uuid, new.taxonomy) or choose_encoder(new.encoder) is not self.encoder:
            return Knowledge(self._graph, self._files, new)
        return self if old.invented == new.invented else Knowledge(self._graph, self._files, new, self._lasting)

    @cached_property
    def _brought(self) -> list[Concept]:
        return read_brought(self._graph)

    @cached_property
    def concepts(self) -> list[Concept]:
        """In a fixed order."""
        return sorted(self._lasting.concepts + self._brought, key=lambda c: (KINDS.index(c.kind), c.id))

    @property
    def edges(self) -> list[Edge]:
        return self._lasting.edges

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._lasting.vocabulary.with_brought(self._brought)

    @cached_property
    def linker(self) -> Linker:
        from ingest.linking.linker import Linker

        return Linker(self._lasting.matcher.with_own_skills(self.vocabulary.own_skills))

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
