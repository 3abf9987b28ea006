"""How ESCO's files join the ESCO that a graph already has: another language, or a newer release."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from more_itertools import map_reduce

from cypher.core.concepts import Concept, Edge, Wording

RELEASE_SHARE = 0.5  # a table with at least this share of the links that the graph has is a release, and not a patch


def merge_concepts(stored: Mapping[str, Concept], loaded: Sequence[Concept]) -> dict[str, Concept]:
    """The loaded concepts, each with its wordings in all languages. Its label is in the graph's first language."""
    first = _first_language(stored, loaded)
    merged: dict[str, Concept] = {}
    for concept in loaded:
        old = merged.get(concept.id) or stored.get(concept.id)
        wordings: dict[str, Wording] = {}
        if old and old.origin == "esco":
            wordings = {wording.language: wording for wording in (*old.translations, _wording(old, first))}
        new = _wording(concept, first)
        wordings[new.language] = new
        main = wordings.pop(first if first in wordings else min(wordings))
        merged[concept.id] = replace(
            concept,
            label=main.label,
            description=main.description,
            aliases=main.aliases,
            language=main.language,
            translations=tuple(sorted(wordings.values())),
            code=concept.code or (old.code if old else ""),
            own_aliases=old.own_aliases if old else (),
        )
    return merged


def _wording(concept: Concept, default_language: str) -> Wording:
    return Wording(concept.language or default_language, concept.label, concept.description, concept.aliases)


def _first_language(stored: Mapping[str, Concept], loaded: Sequence[Concept]) -> str:
    """The language of the graph's labels. A new graph takes English if it is among the files."""
    in_graph = Counter(concept.language for concept in stored.values() if concept.origin == "esco")
    by_language: dict[str, list[Concept]] = map_reduce(loaded, lambda concept: concept.language)
    if not in_graph:
        return "en" if "en" in by_language else min(by_language, default="")
    if known := in_graph.most_common(1)[0][0]:
        return known
    for language, concepts in by_language.items():  # it is unknown, until files come that have the same labels
        same = sum(concept.id in stored and stored[concept.id].label == concept.label for concept in concepts)
        if same > len(concepts) / 2:
            return language
    return ""


def stale_edges(stored: Iterable[Edge], loaded: set[Edge], concepts: Mapping[str, Concept]) -> list[Edge]:
    """Those of ESCO's `stored` links that the loaded ones replace.

    A patch replaces the link between each pair that it names. A release replaces all links of each concept it names.
    """

    def table_of(edge: Edge) -> tuple[bool, bool]:
        return edge.relation == "broader", concepts[edge.source].kind in ("Skill", "SkillGroup")

    before = map_reduce(stored, table_of)
    stale = []
    for table, edges in map_reduce(loaded, table_of).items():
        present = before.get(table, [])
        dropped = [edge for edge in present if edge not in loaded]
        if len(edges) >= RELEASE_SHARE * len(present):
            sources = {edge.source for edge in edges}
            stale += [edge for edge in dropped if edge.source in sources]
        else:
            pairs = {(edge.source, edge.target) for edge in edges}
            stale += [edge for edge in dropped if (edge.source, edge.target) in pairs]
    return sorted(stale)
