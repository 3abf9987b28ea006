"""People and jobs as weighted items. Every input to a person's score is an item that can be shown and removed."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.local_files import Arrays
from cypher.records import Entity, Link
from cypher.taxonomy import Concept
from ingest.encoder import Floats
from models.facets import code, facet_arrays, place_codes
from models.model import CHANNELS, DIMENSION, Entry, Model

SKILL, OCCUPATION, FEEDBACK, LOCATION = KINDS = range(4)
KIND_NAMES = ("skill", "occupation", "feedback", "location")
FEEDBACK_VALUE = {"viewed": 0.2, "applied": 1.0, "hired": 1.0, "dismissed": -0.5}
ROLE_WEIGHT = 0.15  # of a CV's latest role, against an occupation stated outright: its skills are counted already
SIGNATURE_WORDS = 8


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
    id: str
    items: list[Item]
    place: list[int]
    dismissed: list[int]


def link_weight(link: Link) -> float:
    return float(
        link.confidence
        * link.mentions**0.5
        * (0.3 + link.recency)
        / 1.3
        * link.prominence**1.5
        * (1.0 if link.essential else 0.6)
    )


def entries_of(model: Model, entities: Sequence[Entity], extra: Iterable[Concept] = ()) -> dict[str, Entry]:
    return model.entries((link.id for entity in entities for link in (*entity.skills, *entity.occupations)), extra)


def person_items(model: Model, person: Entity, entries: dict[str, Entry]) -> list[Item]:
    """Skills and occupations. The phrase that shows one is part of its vector, and goes when it is removed."""
    links = [
        (kind, link)
        for kind, some in ((SKILL, person.skills), (OCCUPATION, person.occupations))
        for link in some
        if link.id in entries
    ]
    packed = [link.vector for _, link in links if link.vector]
    phrases = iter(model.project_packed(packed) if packed else ())
    items = []
    for kind, link in links:
        entry = entries[link.id]
        vector = 0.5 * (entry.vector + next(phrases)) if link.vector else entry.vector
        scale = entry.rarity if kind == SKILL else ROLE_WEIGHT * link.recency**2 if link.evidence else 1.0
        items.append(
            Item(kind, link.id, entry.label, scale * link_weight(link), vector, link.evidence, entry.row, entry.isco)
        )
    return items


@dataclass(frozen=True)
class Batch:
    """Profiles as arrays padded to one length: (profiles, items, ...). A batch of one can take many masks."""

    kinds: NDArray[np.bool_]  # profiles, kind, items
    weights: NDArray[np.float64]
    vectors: NDArray[np.float64]
    rows: NDArray[np.int64]
    isco: NDArray[np.int64]
    place: NDArray[np.int64]

    @classmethod
    def of(cls, profiles: Sequence[Profile]) -> "Batch":
        sizes = np.array([len(profile.items) for profile in profiles])
        filled = np.arange(max(sizes.max(), 1)) < sizes[:, None]
        items = [item for profile in profiles for item in profile.items]
        numbers, vectors = np.full((*filled.shape, 4), -1.0), np.zeros((*filled.shape, DIMENSION))
        if items:
            numbers[filled] = [(item.kind, item.weight, item.row, item.isco) for item in items]
            vectors[filled] = np.concatenate([item.vector for item in items]).reshape(len(items), -1)
        kinds = numbers[:, None, :, 0] == np.array(KINDS)[:, None]
        rows, isco = numbers[..., 2].astype(np.int64), numbers[..., 3].astype(np.int64)
        return cls(
            kinds, numbers[..., 1], vectors, rows, isco, np.array([profile.place for profile in profiles], np.int64)
        )


def batched_product(left: NDArray[np.floating], right: NDArray[np.floating]) -> NDArray[np.floating]:
    """`left @ right` over a leading batch axis. Where many masks share one `right`, it is a single large product."""
    if len(right) == 1 < len(left):
        return np.reshape(left.reshape(-1, left.shape[-1]) @ right[0], (*left.shape[:-1], -1))
    return left @ right


def encode_people(model: Model, batch: Batch, masks: NDArray[np.floating] | None = None) -> tuple[Floats, Floats]:
    """Each profile's vector, and its taste: the jobs it liked less those it dismissed. `masks` switch items off."""
    weights = batch.kinds[:, :CHANNELS] * (batch.weights if masks is None else batch.weights * masks)[:, None]
    sums = batched_product(weights, batch.vectors).astype(np.float64)
    taste = sums[:, FEEDBACK] / np.maximum(np.linalg.norm(sums[:, FEEDBACK], axis=1, keepdims=True), 2.0)
    sums[:, FEEDBACK] = 0  # the title's channel, and a person has none
    return model.embed(sums), taste.astype(np.float32)


def people_arrays(model: Model, people: Sequence[Entity]) -> Arrays:
    entries = entries_of(model, people)
    batch = Batch.of([Profile(p.id, person_items(model, p, entries), place_codes(p.fields), []) for p in people])
    return {"vectors": encode_people(model, batch)[0], **facet_arrays("User", [person.fields for person in people])}


def job_arrays(model: Model, jobs: Sequence[Entity], late: dict[str, int]) -> Arrays:
    """`late` numbers the concepts that came after training, and grows."""
    entries = entries_of(model, jobs)

    def row(id_: str) -> int:
        return entries[id_].row if entries[id_].row >= 0 else late.setdefault(id_, len(model.rows) + len(late))

    sums = np.zeros((len(jobs), CHANNELS, DIMENSION))
    signatures = np.zeros((len(jobs), 64 * SIGNATURE_WORDS), bool)
    bits = {id_: zlib.crc32(id_.encode()) % signatures.shape[1] for id_ in entries}
    occupations = np.full((len(jobs), 2), -1, np.int64)
    skills: list[int] = []
    shares = [np.zeros(0)]
    for i, job in enumerate(jobs):
        if job.skills:
            weights = np.array([entries[link.id].rarity * link_weight(link) for link in job.skills])
            sums[i, 0] = weights @ np.array([entries[link.id].vector for link in job.skills])
            signatures[i, [bits[link.id] for link in job.skills]] = True
            skills += [row(link.id) for link in job.skills]
            shares.append(weights / weights.sum())
        if job.occupations:
            sums[i, 1] = np.sum([entries[link.id].vector for link in job.occupations], axis=0)
            occupations[i] = row(job.occupations[0].id), entries[job.occupations[0].id].isco
    if texts := [i for i, job in enumerate(jobs) if "text_vector" in job.fields]:
        lengths = np.linalg.norm(sums[texts, 0], axis=1, keepdims=True)
        sums[texts, 0] += 0.5 * lengths * model.project_packed([jobs[i].fields["text_vector"] for i in texts])
    titled = [i for i, job in enumerate(jobs) if job.fields.get("title")]
    if titled:
        sums[titled, 2] = model.project(model.encoder.cached([jobs[i].fields["title"] for i in titled]))
    vectors = model.embed(sums)
    titles = vectors.copy()
    titles[titled] = sums[titled, 2]
    facets = facet_arrays("Job", [job.fields for job in jobs])
    facets["last_day"] *= vectors.any(1)
    return facets | {
        "vectors": vectors,
        "titles": titles,
        "cells": (vectors.astype(np.float64) @ model.arrays["cells"].T).argmax(1),
        "title_codes": np.array([code(job.fields.get("title", "").casefold()) for job in jobs], np.int64),
        "signatures": np.packbits(signatures, axis=1),
        "occupations": occupations,
        "sizes": np.array([len(job.skills) for job in jobs], np.int64),
        "skills": np.array(skills, np.int32),
        "shares": np.concatenate(shares).astype(np.float32),
    }
