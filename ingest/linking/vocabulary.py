"""Ids and labels to concepts: the taxonomy, common tools that it lacks, and what records name themselves."""

import copy
import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from more_itertools import partition

from cypher.core.concepts import Concept
from ingest.linking import config
from ingest.linking.encoder import Encoder

TOOLS = Path(__file__).parents[1] / "tools.csv"
_REMEMBERED = 1 << 15  # labels
_ORIGINS = ("record", "tool", "esco", "file")  # where two concepts have one label, the later origin wins


@lru_cache(_REMEMBERED)
def bare(label: str) -> str:
    """A label without its note in brackets: "Python" for "Python (computer programming)"."""
    return re.sub(r"\s*\([^()]*\)$", "", label) or label


@lru_cache(_REMEMBERED)
def is_a_name(label: str, origin: str) -> bool:
    """Whether a skill is a product, a language or a record's own word, for which nothing like it can stand."""
    words = bare(label).split()
    return origin in ("tool", "record") or not any(map(str.islower, words))


def key(name: str) -> str:
    return " ".join(name.casefold().split())


def own_id(kind: str, label: str) -> str:
    return f"{kind.lower()}:{key(label)}"


def invent(kind: str, label: str) -> Concept:
    """The concept for a name that a record uses and no taxonomy has."""
    return Concept(own_id(kind, label), kind, label, origin="record")


@cache
def common_tools() -> list[Concept]:
    with TOOLS.open(encoding="utf-8") as file:
        return [
            Concept(
                id=own_id("Skill", bare(row["label"])),
                kind="Skill",
                label=row["label"],
                origin="tool",
                description=row["description"],
                own_aliases=tuple(filter(None, row["aliases"].split(";"))),
            )
            for row in csv.DictReader(file)
        ]


class _Names:
    """Some concepts, by kind and name."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self.by_id = {concept.id: concept for concept in concepts}

    @cached_property
    def labels(self) -> dict[tuple[str, str], Concept]:
        """Each line overrides those above it."""
        concepts = sorted(self.by_id.values(), key=lambda c: (_ORIGINS.index(c.origin), c.id))
        labels = {(c.kind, key(name)): c for c in concepts if c.origin == "tool" for name in c.own_aliases}
        labels |= {(c.kind, key(bare(c.label))): c for c in concepts}
        labels |= {(c.kind, key(c.label)): c for c in concepts if not c.invented}
        labels |= {(c.kind, key(name)): c for c in concepts if c.origin != "tool" for name in c.own_aliases}
        return labels

    @cached_property
    def translations(self) -> dict[tuple[str, str], Concept]:
        return {(c.kind, key(wording.label)): c for c in self.by_id.values() for wording in c.translations}

    @cached_property
    def aliases(self) -> dict[tuple[str, str], list[Concept]]:
        aliases: dict[tuple[str, str], list[Concept]] = {}
        for concept in self.by_id.values():
            for alias in concept.aliases:
                aliases.setdefault((concept.kind, key(alias)), []).append(concept)
        return aliases


class Vocabulary:
    """The graph's concepts, and the common tools, which join the graph when a record first uses them."""

    def __init__(self, stored: Iterable[Concept], encoder: Encoder) -> None:
        brought, taxonomy = map(list, partition(lambda concept: concept.in_taxonomy, stored))
        self.encoder = encoder
        self.has_taxonomy = bool(taxonomy)
        self.has_occupations = any(concept.kind == "Occupation" for concept in taxonomy)
        taken = {key(name) for c in taxonomy if c.kind == "Skill" for name in (bare(c.label), *c.own_aliases)}
        self._lasting = _Names([*(tool for tool in common_tools() if key(bare(tool.label)) not in taken), *taxonomy])
        self._bring(brought)

    def _bring(self, concepts: Sequence[Concept]) -> None:
        self._brought = _Names(concepts)
        self.by_id = self._lasting.by_id | self._brought.by_id
        self._resolved: dict[tuple[str, str], Concept | None] = {}

    def with_brought(self, concepts: Sequence[Concept]) -> Vocabulary:
        """With these in place of those that records brought. It shares the taxonomy's part, which is slow to make."""
        other = copy.copy(self)
        other._bring(concepts)
        return other

    @property
    def own_skills(self) -> list[Concept]:
        """Those that only records name."""
        return [c for c in self._brought.by_id.values() if c.kind == "Skill" and c.id not in self._lasting.by_id]

    @property
    def languages(self) -> set[str]:
        """Those of the labels that text is linked to."""
        return {concept.language for concept in self.by_id.values()}

    def of_kind(self, kind: str) -> list[Concept]:
        return sorted((concept for concept in self.by_id.values() if concept.kind == kind), key=lambda c: c.id)

    @cached_property
    def generic_titles(self) -> set[str]:
        """Words such as "driver", which end the names of several occupations and so stand for none."""
        labels = {key(concept.label) for concept in self._lasting.by_id.values() if concept.kind == "Occupation"}
        heads = Counter(label.split()[-1] for label in labels)
        return {head for head, count in heads.items() if count >= config.GENERIC_FROM} - labels

    def find(self, kind: str, name: str) -> Concept | None:
        """The concept with this id or label. A taxonomy's alias counts only where it means what its label means."""
        if (concept := self.by_id.get(name)) and concept.kind == kind:
            return concept
        if (kind, name) not in self._resolved:
            named = kind, key(name)
            concept = (
                self._lasting.labels.get(named)
                or self._by_alias(kind, name)
                or self._lasting.translations.get(named)
                or self._brought.labels.get(named)
            )
            self._resolved[kind, name] = concept and self.by_id[concept.id]
        return self._resolved[kind, name]

    def _by_alias(self, kind: str, name: str) -> Concept | None:
        owners = sorted(self._lasting.aliases.get((kind, key(name)), []), key=lambda concept: concept.id)
        if not owners or (kind == "Occupation" and (len(owners) > 1 or key(name) in self.generic_titles)):
            return None
        vectors = self.encoder.cached([key(name), *(owner.label for owner in owners)])
        agreement = vectors[1:] @ vectors[0]
        return owners[int(agreement.argmax())] if agreement.max() >= config.ALIAS_AGREEMENT else None
