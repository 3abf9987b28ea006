"""The part of the graph that training reads, in an order that does not depend on how it was loaded."""

import zlib
from dataclasses import dataclass

from more_itertools import chunked

from cypher.graph import Graph, Side
from cypher.records import Entity, read_entities, read_ids
from cypher.taxonomy import Concept, Edge
from ingest.knowledge import Knowledge

TRAINING_SAMPLE = 10_000  # people, and as many jobs; the networks are small, and more adds only time
HOLD_OUT_FROM = 50


@dataclass(frozen=True)
class Snapshot:
    concepts: list[Concept]
    edges: list[Edge]
    users: list[Entity]
    jobs: list[Entity]


def shuffled(ids: list[str]) -> list[str]:
    """A fixed order that looks random, for samples that stay the same as the graph grows."""
    return sorted(ids, key=lambda id_: (zlib.crc32(id_.encode()), id_))


def is_held_out(job: str, job_count: int) -> bool:
    """One job in twenty is hidden from the networks, so that evaluation has unseen ones."""
    return job_count >= HOLD_OUT_FROM and zlib.crc32(job.encode()) % 20 == 0


def read_some(graph: Graph, side: Side, ids: list[str]) -> list[Entity]:
    return sorted((e for some in chunked(ids, 5000) for e in read_entities(graph, side, some)), key=lambda e: e.id)


def read_snapshot(graph: Graph, knowledge: Knowledge, limit: int | None = TRAINING_SAMPLE) -> Snapshot:
    """With a `limit`, a sample of the people, those with feedback first, and of the jobs, with those they
    reacted to.
    """
    active = set(read_ids(graph, "User", with_feedback=True))
    user_ids = sorted(shuffled(read_ids(graph, "User")), key=lambda id_: id_ not in active)
    users = read_some(graph, "User", user_ids[:limit])
    judged = sorted({job for user in users for job, _ in user.feedback})
    jobs = read_some(graph, "Job", sorted({*shuffled(read_ids(graph, "Job"))[:limit], *shuffled(judged)[:limit]}))
    concepts = knowledge.concepts
    if {link.id for e in (*users, *jobs) for link in (*e.skills, *e.occupations)} - {c.id for c in concepts}:
        concepts = Knowledge(graph, graph.state()).concepts  # a load named new skills while we read
    return Snapshot(concepts, knowledge.edges, users, jobs)
