"""A person as weighted items. Every input to their score is an item that can be shown and removed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cypher.core.entities import NOWHERE, Link, Person, Place
from cypher.core.vectors import Doubles, Floats, Integers, Mask, batched_product
from models.ranking import config
from models.ranking.embedder import CHANNELS, DIMENSION, TITLE, Embedder, Entry

# The first three are in the order of the student's channels. A person has no title, so feedback is summed in its place.
SKILL, OCCUPATION, FEEDBACK, LOCATION = KINDS = range(4)
KIND_NAMES = ("skill", "occupation", "feedback", "location")


class Item(NamedTuple):
    kind: int
    id: str
    label: str
    weight: float
    vector: Floats
    evidence: str | None = None
    row: int = -1
    isco: int = -1


@dataclass(frozen=True)
class Profile:
    """`barred` are the rows of jobs that must not be listed for the person."""

    id: str
    items: list[Item] = field(default_factory=list)
    place: Place = NOWHERE
    barred: list[int] = field(default_factory=list)

    @property
    def skill_rows(self) -> list[int]:
        return [item.row for item in self.items if item.kind == SKILL and item.row >= 0]


def link_weight(link: Link) -> float:
    weight = link.confidence * link.mentions**config.MENTIONS_POWER
    weight = weight * (config.RECENCY_FLOOR + link.recency) / (config.RECENCY_FLOOR + 1)
    weight *= link.prominence**config.PROMINENCE_POWER
    return float(weight if link.essential else weight * config.OPTIONAL_WEIGHT)


def concept_items(embedder: Embedder, person: Person, entries: Mapping[str, Entry]) -> list[Item]:
    """Skills, occupations and titles. The phrase that shows one is part of its vector, and goes when it is removed."""
    packed = [link.vector for link in person.links if link.vector and link.id in entries]
    phrases = iter(embedder.text.project_packed(packed) if packed else ())
    items = []
    for kind, links in ((SKILL, person.skills), (OCCUPATION, person.occupations)):
        for link in links:
            if (entry := entries.get(link.id)) is None:
                continue
            vector = entry.vector
            if link.vector:
                vector = (1 - config.PHRASE_SHARE) * vector + config.PHRASE_SHARE * next(phrases)
            weight = (entry.rarity if kind == SKILL else _role_weight(link)) * link_weight(link)
            items.append(
                Item(kind, link.id, entry.label, weight, vector, link.evidence, row=entry.row, isco=entry.isco)
            )
    for link in person.titles:
        vector, title = embedder.text.project_packed([link.vector or b""])[0], link.evidence or ""
        items.append(Item(OCCUPATION, link.id, title, _role_weight(link) * link_weight(link), vector, title))
    return items


def _role_weight(link: Link) -> float:
    return config.ROLE_WEIGHT * link.recency**config.ROLE_RECENCY_POWER if link.evidence else 1.0


@dataclass(frozen=True)
class Batch:
    """Profiles as arrays padded to one length: (profiles, items, ...). A batch of one can take many masks."""

    kinds: Mask  # profiles, kind, items
    weights: Doubles
    vectors: Doubles
    rows: Integers
    isco: Integers
    places: list[Place]

    @classmethod
    def of(cls, profiles: Sequence[Profile]) -> "Batch":
        sizes = np.array([len(profile.items) for profile in profiles], np.int64)
        filled = np.arange(sizes.max(initial=1)) < sizes[:, None]
        numbers, vectors = np.full((*filled.shape, 4), -1.0), np.zeros((*filled.shape, DIMENSION))
        if items := [item for profile in profiles for item in profile.items]:
            numbers[filled] = [(item.kind, item.weight, item.row, item.isco) for item in items]
            vectors[filled] = np.concatenate([item.vector for item in items]).reshape(len(items), -1)
        kinds, weights, rows, isco = np.moveaxis(numbers, -1, 0)
        return cls(
            kinds=kinds[:, None] == np.array(KINDS)[:, None],
            weights=weights,
            vectors=vectors,
            rows=rows.astype(np.int64),
            isco=isco.astype(np.int64),
            places=[profile.place for profile in profiles],
        )


class Encoded(NamedTuple):
    """Each profile's vector, and its taste: the jobs that it liked, less those that it dismissed."""

    vectors: Floats
    tastes: Floats


def encode_people(embedder: Embedder, batch: Batch, masks: Doubles | None = None) -> Encoded:
    """With `masks`, the batch's one profile is encoded once for each row, with only the items that the row keeps."""
    weights = batch.weights if masks is None else batch.weights * masks
    sums = batched_product(batch.kinds[:, :CHANNELS] * weights[:, None], batch.vectors).astype(np.float64)
    liked = sums[:, FEEDBACK]
    tastes = liked / np.maximum(np.linalg.norm(liked, axis=1, keepdims=True), config.FULL_TASTE)
    sums[:, TITLE] = 0
    return Encoded(embedder.embed(sums), tastes.astype(np.float32))
