"""What ESCO and a user's own skills file would change in the graph's taxonomy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cypher.errors import InputError
from cypher.taxonomy import Concept, Edge
from ingest.columns import Columns
from ingest.esco import read_esco
from ingest.knowledge import Knowledge
from ingest.records import ReadOptions, cell, names
from ingest.tables import read_table
from ingest.vocabulary import Vocabulary, key, own_id


@dataclass
class TaxonomyChange:
    """`concepts` is the whole taxonomy after the change; `changed` and `edges` are what must be written."""

    concepts: dict[str, Concept]
    changed: list[Concept] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    skipped_links: int = 0


def plan_taxonomy(
    knowledge: Knowledge, esco: Sequence[Path], skills: Sequence[Path], options: ReadOptions, overwrite: bool
) -> TaxonomyChange:
    stored = {concept.id: concept for concept in knowledge.concepts}
    change = TaxonomyChange(dict(stored))
    named: dict[str, None] = {}
    if esco:
        concepts, edges = read_esco(esco, have_esco=any(concept.origin == "esco" for concept in stored.values()))
        for concept in concepts:
            own = stored[concept.id].own_aliases if concept.id in stored else ()
            change.concepts[concept.id] = replace(concept, own_aliases=own)
            named[concept.id] = None
        whole = [edge for edge in edges if edge[0] in change.concepts and edge[2] in change.concepts]
        change.skipped_links = len(edges) - len(whole)
        change.edges = sorted(set(whole) - set(knowledge.edges))
    for path in skills:
        named |= _read_skills(
            path, Vocabulary(change.concepts.values(), knowledge.encoder), change.concepts, options, overwrite
        )
    for concept in (change.concepts[id_] for id_ in sorted(named)):
        verdict = "added" if concept.id not in stored else "skipped" if stored[concept.id] == concept else "updated"
        if concept.kind in ("Skill", "Occupation"):
            change.counts.setdefault(f"{concept.kind.lower()}s", Counter())[verdict] += 1
        if verdict != "skipped":
            change.changed.append(concept)
    return change


def _read_skills(
    path: Path, vocabulary: Vocabulary, concepts: dict[str, Concept], options: ReadOptions, overwrite: bool
) -> dict[str, None]:
    """Add a file's skills to `concepts`. A row that names an existing skill adds aliases to it."""
    columns = Columns("Skill", options.columns)
    mappings: dict[tuple[str, ...], dict[str, list[str]]] = {}
    seen: dict[str, None] = {}
    for where, row in read_table(path, columns):
        mapping = mappings.get(tuple(row)) or mappings.setdefault(tuple(row), columns.mapping(row))
        values = {name: row[headers[0]] for name, headers in mapping.items()}
        id_, label, description = (" ".join(cell(values.get(name)).split()) for name in ("id", "label", "description"))
        old = concepts.get(id_) if id_ else vocabulary.find("Skill", label)
        old = concepts.get(old.id, old) if old else concepts.get(own_id("Skill", label)) if not id_ else None
        if not (label or old) or len(label) > 300 or (old and old.kind != "Skill"):
            raise InputError(
                f"{where}: a skill needs a short label, and an id that no occupation "
                f"has. Name the column with --column label=HEADER."
            )
        if (
            old
            and old.origin == "file"
            and id_
            and label
            and key(label) != key(old.label)
            and (id_ in seen or not overwrite)
        ):
            raise InputError(
                f"{where}: the skill {id_} is already called {old.label!r}. Give "
                f"it another id, or rename it with --replace."
            )
        concept = old or Concept(id_ or own_id("Skill", label), "Skill", label, "file")
        if concept.origin != "esco":
            concept = replace(
                concept,
                origin="file",
                label=label if id_ and label else concept.label,
                description=description or concept.description,
            )
        aliases = {*concept.own_aliases, *names(values.get("aliases"))}
        concepts[concept.id] = replace(concept, own_aliases=tuple(sorted(aliases)))
        seen[concept.id] = None
    if not seen:
        raise InputError(f"{path}: the file has no skills.")
    return seen


def superseded(change: TaxonomyChange, knowledge: Knowledge) -> list[tuple[Concept, str]]:
    """Concepts that records invented and that the taxonomy now has, each with the id that takes over."""
    vocabulary = Vocabulary((c for c in change.concepts.values() if c.origin in ("esco", "file")), knowledge.encoder)
    found = ((c, vocabulary.find(c.kind, c.label)) for c in change.concepts.values() if c.origin in ("record", "tool"))
    return [(old, new.id) for old, new in found if new and new.id in vocabulary.stored]
