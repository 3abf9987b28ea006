"""What ESCO and a user's own skills file would change in the graph's taxonomy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cypher.core.concepts import Concept, Edge
from cypher.core.errors import InputError
from cypher.store.graph import Graph
from cypher.store.taxonomy import absorb, read_edges, write_taxonomy
from ingest import esco_update
from ingest.knowledge import Knowledge
from ingest.linking.encoder import Encoder
from ingest.linking.vocabulary import Vocabulary, key, own_id
from ingest.readers.columns import Columns
from ingest.readers.esco import read_esco
from ingest.readers.tables import read_table
from ingest.values.cells import names, one_line

MAX_LABEL_CHARACTERS = 300


@dataclass
class TaxonomyChange:
    """`concepts` is the whole taxonomy after a change. `changed` and the edges are what must be written."""

    concepts: dict[str, Concept]
    changed: list[Concept] = field(default_factory=list)
    new_edges: list[Edge] = field(default_factory=list)
    stale_edges: list[Edge] = field(default_factory=list)
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    skipped_links: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.new_edges or self.stale_edges)


def plan_taxonomy(
    graph: Graph, knowledge: Knowledge, esco: Sequence[Path], skills: Sequence[Path], columns: Columns, overwrite: bool
) -> TaxonomyChange:
    if not (esco or skills):
        return TaxonomyChange({})
    stored = {concept.id: concept for concept in knowledge.concepts}
    change = TaxonomyChange(dict(stored))
    named = _add_esco(change, esco, graph, knowledge) if esco else set()
    for path in skills:
        named |= _add_skills(change, path, columns, knowledge.encoder, overwrite)
    for id_ in sorted(named):
        concept = change.concepts[id_]
        if concept == stored.get(id_):
            verdict = "skipped"
        else:
            verdict = "updated" if id_ in stored else "added"
            change.changed.append(concept)
        if concept.kind in ("Skill", "Occupation"):
            change.counts.setdefault(f"{concept.kind.lower()}s", Counter())[verdict] += 1
    return change


def _add_esco(change: TaxonomyChange, paths: Sequence[Path], graph: Graph, knowledge: Knowledge) -> set[str]:
    """Returns the ids that the files name."""
    concepts = change.concepts
    esco = read_esco(paths, have_esco=any(concept.origin == "esco" for concept in concepts.values()))
    merged = esco_update.merge_concepts(concepts, esco.concepts)
    concepts |= merged
    whole = {edge for edge in esco.edges if edge.source in concepts and edge.target in concepts}
    change.skipped_links = len(esco.edges) - len(whole)
    change.new_edges = sorted(whole - set(knowledge.edges))
    change.stale_edges = esco_update.stale_edges(read_edges(graph, origin="esco"), whole, concepts)
    return set(merged)


def _add_skills(change: TaxonomyChange, path: Path, columns: Columns, encoder: Encoder, overwrite: bool) -> set[str]:
    """A row that names an existing skill adds aliases to it. Returns the ids that the file names."""
    concepts = change.concepts
    vocabulary = Vocabulary(concepts.values(), encoder)
    named: set[str] = set()
    for where, row in read_table(path, columns):
        values = columns.values(row)
        id_, label = one_line(values.get("id")), one_line(values.get("label"))
        old = concepts.get(id_) if id_ else _by_label(label, concepts, vocabulary)
        if not (label or old) or len(label) > MAX_LABEL_CHARACTERS or (old and old.kind != "Skill"):
            raise InputError(
                f"{where}: a skill needs a short label, and an id that no occupation has. "
                "Name the column with --column label=HEADER."
            )
        concept = old or Concept(id_ or own_id("Skill", label), "Skill", label, "file")
        new_label = label if id_ and label else concept.label
        may_rename = overwrite and id_ not in named
        if concept.origin == "file" and key(new_label) != key(concept.label) and not may_rename:
            raise InputError(
                f"{where}: the skill {id_} is already called {concept.label!r}. "
                "Give it another id, or rename it with --replace."
            )
        if concept.origin != "esco":
            description = one_line(values.get("description")) or concept.description
            concept = replace(concept, origin="file", label=new_label, description=description)
        aliases = {*concept.own_aliases, *names(values.get("aliases"))}
        concepts[concept.id] = replace(concept, own_aliases=tuple(sorted(aliases)))
        named.add(concept.id)
    if not named:
        raise InputError(f"{path}: the file has no skills.")
    return named


def _by_label(label: str, concepts: dict[str, Concept], vocabulary: Vocabulary) -> Concept | None:
    """`concepts` also has what earlier rows of the file changed, which `vocabulary` lacks."""
    if found := vocabulary.find("Skill", label):
        return concepts.get(found.id, found)
    return concepts.get(own_id("Skill", label))


def apply_change(graph: Graph, change: TaxonomyChange, knowledge: Knowledge) -> Knowledge:
    """Write the change. The taxonomy then takes over the links of invented concepts that it now has."""
    kinds = {concept.id: concept.kind for concept in change.concepts.values()}
    write_taxonomy(graph, change.changed, change.new_edges, kinds, change.stale_edges)
    knowledge = knowledge.current()
    taxonomy = Vocabulary((concept for concept in change.concepts.values() if concept.in_taxonomy), knowledge.encoder)
    moves = []
    for concept in change.concepts.values():
        successor = None if concept.in_taxonomy else taxonomy.find(concept.kind, concept.label)
        if concept.invented and not successor:
            successor = knowledge.everyday.meant(concept.kind, concept.label)
        if successor and successor.in_taxonomy:
            moves.append((concept, successor.id))
    if moves:
        absorb(graph, moves)
    return knowledge.current()
