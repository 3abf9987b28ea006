"""The graph's taxonomy in the forms that loading and linking need, kept on disk until it changes."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import cached_property

import numpy as np

from cypher.errors import InputError, NotReadyError
from cypher.graph import Graph, Side, State
from cypher.local_files import LocalFiles, to_bytes
from cypher.records import Entity, Link
from cypher.taxonomy import Concept, Edge, fingerprint, read_concepts, read_edges
from ingest.encoder import choose_encoder
from ingest.linker import Document, Linked, Linker
from ingest.match_index import compile_index
from ingest.matcher import Matcher
from ingest.records import Record, is_prose
from ingest.vocabulary import Vocabulary

NO_TAXONOMY = "Reading text needs a taxonomy. Run `careerkg ingest --esco download` first."
_FORMAT = 2


class Knowledge:
    def __init__(self, graph: Graph, state: State) -> None:
        self._graph, self._files = graph, LocalFiles(graph.settings)
        self.encoder = choose_encoder(state.encoder)
        self.taxonomy = state.taxonomy
        self._token, self._invented = fingerprint(_FORMAT, state.uuid, state.taxonomy), state.invented

    @cached_property
    def concepts(self) -> list[Concept]:
        def build() -> bytes:
            return to_bytes({"concepts": [astuple(concept) for concept in read_concepts(self._graph)]}, {})

        rows = self._files.get("concepts", fingerprint(self._token, self._invented), build)[0]["concepts"]
        return [Concept(*row[:6], tuple(row[6]), tuple(row[7])) for row in rows]  # type: ignore[call-arg]

    @cached_property
    def edges(self) -> list[Edge]:
        def build() -> bytes:
            edges = sorted(read_edges(self._graph))
            names = sorted({name for edge in edges for name in edge})
            numbers = {name: number for number, name in enumerate(names)}
            return to_bytes(
                {"names": names}, {"edges": np.array([numbers[name] for edge in edges for name in edge], np.int32)}
            )

        data, arrays = self._files.get("edges", self._token, build)
        flat = [data["names"][number] for number in arrays["edges"].tolist()]
        return list(zip(flat[::3], flat[1::3], flat[2::3], strict=True))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.concepts, self.encoder)

    @cached_property
    def linker(self) -> Linker:
        def build() -> bytes:
            vocabulary = Vocabulary(self.concepts, self.encoder)
            if not vocabulary.has_taxonomy:
                raise NotReadyError(NO_TAXONOMY)
            return to_bytes(*compile_index(vocabulary, self.edges))

        own_skills = [c.id for c in self.concepts if c.origin == "record" and c.kind == "Skill"]
        token = fingerprint(self._token, self.encoder.name, own_skills)
        return Linker(Matcher(self.encoder, *self._files.get("linker", token, build)))


def check_names(record: Record, vocabulary: Vocabulary) -> None:
    """An unknown label becomes a concept of its own, but an unknown URI has no label to give one."""
    for kind, names in (("Skill", record.skills + record.optional_skills), ("Occupation", record.occupations)):
        for name in names:
            if name.startswith(("http://", "https://")) and not vocabulary.find(kind, name):
                raise InputError(
                    f"{record.where}: the {kind.lower()} {name[:200]} is not in the taxonomy. "
                    "Load the ESCO release that has it with --esco, or list it in --skills."
                )


def document_of(side: Side, record: Record, vocabulary: Vocabulary) -> Document | None:
    """The text to link, if any. Prose in a list of skills counts as text."""

    def with_prose(text: str, names: Sequence[str]) -> str:
        prose = [name for name in names if is_prose(name) and not vocabulary.find("Skill", name)]
        return "\n".join([text, "Skills", *prose]) if prose else text

    text, optional = with_prose(record.text, record.skills), with_prose(record.optional_text, record.optional_skills)
    title = "" if record.occupations else record.fields.get("title", "")
    return Document(side, text, optional, title) if text or optional else None


def entity_of(record: Record, linked: Linked | None, vocabulary: Vocabulary) -> Entity:
    """What the record states, and then what its text adds."""

    def stated(kind: str, names: Sequence[str], essential: bool = True) -> dict[str, Link]:
        usable = (
            name for name in sorted(names) if kind == "Occupation" or not is_prose(name) or vocabulary.find(kind, name)
        )
        return {id_: Link(id_, essential=essential) for id_ in (vocabulary.resolve(kind, name).id for name in usable)}

    linked = linked or Linked()
    skills = {link.id: link for link in linked.skills}
    skills |= stated("Skill", record.optional_skills, essential=False) | stated("Skill", record.skills)
    occupations = {link.id: link for link in linked.occupations} | stated("Occupation", record.occupations)
    fields = record.fields | ({"text_vector": linked.vector} if linked.vector else {})
    return Entity(record.id, list(skills.values()), list(occupations.values()), fields)
