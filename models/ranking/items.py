"""A person as weighted items. Every input to their score is an item, or a check, that can be shown and removed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import NOWHERE, Link, Pay, Person, Place
from cypher.core.facts import Fact
from cypher.core.vectors import Doubles, Floats, Integers, Mask, batched_product, unit, unpack
from models.ranking import config
from models.ranking.checks import Applicant
from models.ranking.embedder import CHANNELS, DIMENSION, NO_ROWS, OCCUPATIONS, SKILLS, Embedder, Entry

SKILL, OCCUPATION, GOAL, FEEDBACK, LOCATION, MOVING = KINDS = range(6)
KIND_NAMES = ("skill", "occupation", "goal", "feedback", "location", "would_move")
TITLE_PREFIX, GOAL_PREFIX = "role:", "goal:"  # of the ids of a role that has no occupation, and of a goal
NO_VECTOR = np.zeros(DIMENSION, np.float32)


class Item(NamedTuple):
    """`vector` is in the model's space, and `work` in the encoder's. For roles, its length is their weight.

    `row` is a concept's, or for feedback a job's. `covers` are the rows of the further skills that come with it.
    """

    kind: int
    id: str
    label: str
    weight: float = 0.0
    vector: Floats = NO_VECTOR
    evidence: str | None = None
    row: int = -1
    isco: int = -1
    work: Floats | None = None
    covers: NDArray[np.int32] = NO_ROWS


@dataclass(frozen=True)
class Profile:
    """Items that have a `work` come first. `barred` are the rows of jobs that must not be listed for the person."""

    id: str
    items: list[Item] = field(default_factory=list)
    place: Place = NOWHERE
    barred: list[int] = field(default_factory=list)
    applicant: Applicant = field(default_factory=Applicant)
    pay: Pay = field(default_factory=Pay)

    def of_kind(self, kind: int) -> list[Item]:
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self) -> list[list[Item]]:
        kinds: list[list[Item]] = [[] for _ in KINDS]
        for item in self.items:
            kinds[item.kind].append(item)
        return kinds

    @property
    def skill_rows(self) -> list[int]:
        return [item.row for item in self.of_kind(SKILL) if item.row >= 0]

    @cached_property
    def works(self) -> list[Floats]:
        return [item.work for item in self.items if item.work is not None]


def link_weight(link: Link) -> float:
    weight = link.confidence * link.mentions**config.MENTIONS_POWER
    weight = weight * (config.RECENCY_FLOOR + link.recency) / (config.RECENCY_FLOOR + 1)
    weight *= link.prominence**config.PROMINENCE_POWER
    return float(weight if link.essential else weight * config.OPTIONAL_WEIGHT)


def concept_items(embedder: Embedder, person: Person, entries: Mapping[str, Entry]) -> list[Item]:
    """Occupations, roles, goals and skills. The phrase that shows one is part of its vector, and goes with it."""
    shown = [link for link in person.links if link.vector and link.id in entries]
    blended: dict[str, Floats] = {}
    if shown:
        phrases = embedder.text.project_packed([link.vector or b"" for link in shown])
        concepts = np.array([entries[link.id].vector for link in shown])
        vectors = (1 - config.PHRASE_SHARE) * concepts + config.PHRASE_SHARE * phrases
        blended = dict(zip((link.id for link in shown), vectors, strict=True))

    def item(kind: int, link: Link) -> Item:
        entry = entries[link.id]
        weight = (entry.rarity if kind == SKILL else _role_weight(link)) * link_weight(link)
        vector = blended.get(link.id, entry.vector)
        return Item(
            kind, link.id, entry.label, weight, vector, link.evidence, entry.row, entry.isco, covers=entry.covers
        )

    skills = [item(SKILL, link) for link in person.skills if link.id in entries]
    links = {link.id: link for link in person.occupations if link.id in entries}
    roles = _roles_by_item(person.facts, links)
    occupations = [
        item(OCCUPATION, link)._replace(work=_work(embedder, link, entries[id_], roles.pop(id_, [])))
        for id_, link in links.items()
    ]
    titles = [_title_item(embedder, id_, own) for id_, own in roles.items() if own[0][0].vector]
    goals = [_goal_item(embedder, fact) for fact in person.facts if fact.kind == "goal" and fact.vector]
    return [*occupations, *titles, *goals, *skills]


_Roles = list[tuple[Fact, float]]  # the main one and then the newest, each with the weight of its title


def _roles_by_item(facts: Sequence[Fact], occupations: Mapping[str, Link]) -> dict[str, _Roles]:
    """By their occupation if the person has that, and otherwise by their title."""
    roles: dict[str, _Roles] = {}
    held = sorted((fact for fact in facts if fact.kind == "role"), key=lambda role: not role.is_main)
    for place, role in enumerate(held, start=int(bool(held) and held[0].is_main is False)):
        if role.vector or role.occupation in occupations:
            id_ = str(role.occupation) if role.occupation in occupations else TITLE_PREFIX + role.value.casefold()
            recency = 1.0 if role.recency is None or role.is_main else max(role.recency, config.LEAST_RECENCY)
            roles.setdefault(id_, []).append((role, recency * config.EARLIER_ROLE**place))
    return roles


def _work(embedder: Embedder, link: Link, entry: Entry, roles: _Roles) -> Floats:
    """That of the occupation's roles. Its label stands in for a title that says nothing."""

    def vector(packed: bytes | None) -> Floats:
        return unpack([packed])[0] if packed else embedder.work_of(entry)

    if not roles:
        return np.float32(max(link.recency, config.LEAST_RECENCY)) * vector(link.vector)
    return np.asarray(np.sum([weight * vector(role.vector) for role, weight in roles], axis=0), np.float32)


def _title_item(embedder: Embedder, id_: str, roles: _Roles) -> Item:
    newest = roles[0][0]
    link = Link(id_, recency=newest.recency or 0.0, evidence=newest.value)
    work = unpack([newest.vector or b""])[0]
    return Item(
        kind=OCCUPATION,
        id=id_,
        label=newest.value,
        weight=_role_weight(link) * link_weight(link),
        vector=embedder.text.project(work),
        evidence=newest.value,
        work=work * np.float32(sum(weight for _, weight in roles)),
    )


def _goal_item(embedder: Embedder, goal: Fact) -> Item:
    work = unpack([goal.vector or b""])[0]
    id_ = GOAL_PREFIX + goal.value.casefold()
    return Item(GOAL, id_, goal.value, config.GOAL_WEIGHT, embedder.text.project(work), goal.evidence, work=work)


def _role_weight(link: Link) -> float:
    return config.ROLE_WEIGHT * link.recency**config.ROLE_RECENCY_POWER if link.evidence else 1.0


def wanted_titles(embedder: Embedder, profiles: Sequence[Profile]) -> tuple[Floats, Floats]:
    """In the model's space: each person's roles as one, at most of length one, and the sum of their goals."""
    roles = np.zeros((len(profiles), len(embedder.text.mean)), np.float32)
    goals = np.zeros((len(profiles), DIMENSION), np.float32)
    for i, profile in enumerate(profiles):
        roles[i] = sum(item.work for item in profile.of_kind(OCCUPATION) if item.work is not None)
        goals[i] = sum(item.vector for item in profile.of_kind(GOAL))
    lengths = np.minimum(np.linalg.norm(roles, axis=1, keepdims=True), np.float32(1))
    return embedder.text.project(unit(roles)) * lengths, goals


@dataclass(frozen=True)
class Batch:
    """Profiles as arrays padded to one length: (profiles, items, ...). A batch of one can take many masks."""

    profiles: Sequence[Profile]
    kinds: Mask  # profiles, kind, items
    weights: Doubles
    vectors: Doubles
    rows: Integers
    isco: Integers

    @classmethod
    def of(cls, profiles: Sequence[Profile]) -> Batch:
        sizes = np.array([len(profile.items) for profile in profiles], np.int64)
        filled = np.arange(sizes.max(initial=1)) < sizes[:, None]
        numbers, vectors = np.full((*filled.shape, 4), -1.0), np.zeros((*filled.shape, DIMENSION))
        if items := [item for profile in profiles for item in profile.items]:
            numbers[filled] = [(item.kind, item.weight, item.row, item.isco) for item in items]
            vectors[filled] = np.concatenate([item.vector for item in items]).reshape(len(items), -1)
        kinds, weights, rows, isco = np.moveaxis(numbers, -1, 0)
        return cls(
            profiles=profiles,
            kinds=kinds[:, None] == np.array(KINDS)[:, None],
            weights=weights,
            vectors=vectors,
            rows=rows.astype(np.int64),
            isco=isco.astype(np.int64),
        )


def encode_people(embedder: Embedder, batch: Batch, masks: Doubles | None = None) -> Floats:
    """With `masks`, the batch's one profile is encoded once for each row, with only the items that the row keeps."""
    weights = batch.weights if masks is None else batch.weights * masks
    channels = np.zeros((len(batch.kinds), CHANNELS, batch.kinds.shape[2]), bool)  # a person has no title
    channels[:, SKILLS] = batch.kinds[:, SKILL]
    channels[:, OCCUPATIONS] = batch.kinds[:, OCCUPATION] | batch.kinds[:, GOAL]
    return embedder.embed(batched_product(channels * weights[:, None], batch.vectors).astype(np.float64))
