"""Ids and labels to concepts: the taxonomy, common tools that it lacks, and what records name themselves."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from cypher.taxonomy import Concept
from ingest.encoder import Encoder

ALIAS_AGREEMENT = 0.65  # the cosine between a taxonomy's alias and its label, from which it stands for the label


def bare(label: str) -> str:
    """ "Python (computer programming)" is written "Python"."""
    return re.sub(r"\s*\([^()]*\)$", "", label) or label


def key(name: str) -> str:
    return " ".join(name.casefold().split())


def own_id(kind: str, label: str) -> str:
    return f"{kind.lower()}:{key(label)}"


@cache
def common_tools() -> list[Concept]:
    with Path(__file__).with_name("tools.csv").open(encoding="utf-8") as file:
        return [
            Concept(
                own_id("Skill", bare(row["label"])),
                "Skill",
                row["label"],
                "tool",
                row["description"],
                own_aliases=tuple(filter(None, row["aliases"].split(";"))),
            )
            for row in csv.DictReader(file)
        ]


class Vocabulary:
    """`stored` are the graph's concepts. Tools and invented concepts join the graph when a record first uses them."""

    def __init__(self, stored: Iterable[Concept], encoder: Encoder) -> None:
        self.encoder = encoder
        self.by_id = {concept.id: concept for concept in stored}
        self.stored = set(self.by_id)
        self.has_taxonomy = any(concept.origin in ("esco", "file") for concept in self.by_id.values())
        taken = {
            key(name)
            for concept in self.by_id.values()
            if concept.kind == "Skill" and concept.origin in ("esco", "file")
            for name in (bare(concept.label), *concept.own_aliases)
        }
        self.by_id |= {t.id: t for t in common_tools() if t.id not in self.by_id and key(bare(t.label)) not in taken}
        self._resolved: dict[tuple[str, str], Concept | None] = {}

    def of_kind(self, kind: str) -> list[Concept]:
        return sorted((concept for concept in self.by_id.values() if concept.kind == kind), key=lambda c: c.id)

    @cached_property
    def _labels(self) -> dict[tuple[str, str], Concept]:
        """Later entries win: a taxonomy over tools and inventions, a whole label over a bare one, the user's
        aliases over all.
        """
        concepts = sorted(self.by_id.values(), key=lambda c: (["record", "tool", "esco", "file"].index(c.origin), c.id))
        labels = {(c.kind, key(name)): c for c in concepts if c.origin == "tool" for name in c.own_aliases}
        labels |= {(c.kind, key(bare(c.label))): c for c in concepts}
        labels |= {(c.kind, key(c.label)): c for c in concepts if c.origin != "record"}
        return labels | {(c.kind, key(name)): c for c in concepts if c.origin != "tool" for name in c.own_aliases}

    @cached_property
    def _aliases(self) -> dict[tuple[str, str], list[Concept]]:
        aliases: dict[tuple[str, str], list[Concept]] = {}
        for concept in self.by_id.values():
            for alias in concept.aliases:
                aliases.setdefault((concept.kind, key(alias)), []).append(concept)
        return aliases

    @cached_property
    def generic_titles(self) -> set[str]:
        """Words such as "driver", which end the names of several occupations and so stand for none."""
        labels = {key(concept.label) for concept in self.of_kind("Occupation")}
        return {head for head, count in Counter(label.split()[-1] for label in labels).items() if count > 2} - labels

    def find(self, kind: str, name: str) -> Concept | None:
        """The concept with this id or label. A taxonomy's alias counts only where it means what its label means."""
        if (concept := self.by_id.get(name)) and concept.kind == kind:
            return concept
        if (kind, name) not in self._resolved:
            concept = self._labels.get((kind, key(name)))
            if concept is None or concept.origin == "record":
                concept = self._by_alias(kind, name) or concept
            self._resolved[kind, name] = concept
        return self._resolved[kind, name]

    def _by_alias(self, kind: str, name: str) -> Concept | None:
        owners = sorted(self._aliases.get((kind, key(name)), []), key=lambda concept: concept.id)
        if not owners or (kind == "Occupation" and key(name) in self.generic_titles):
            return None
        vectors = self.encoder.cached([key(name), *(owner.label for owner in owners)])
        agreement = vectors[1:] @ vectors[0]
        return owners[int(agreement.argmax())] if agreement.max() >= ALIAS_AGREEMENT else None

    def resolve(self, kind: str, name: str) -> Concept:
        """Like `find`, but a name that nothing has becomes a concept of its own."""
        if concept := self.find(kind, name):
            return concept
        return self.by_id.setdefault(own_id(kind, name), Concept(own_id(kind, name), kind, name, "record"))
