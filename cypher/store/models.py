"""Trained models in the graph: immutable, in chunks, published by one pointer under a lease."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.core.audience import run_command
from cypher.core.errors import CareerKGError, DatabaseError
from cypher.store.graph import Graph

CHUNK_BYTES = 1 << 20
LEASE_SECONDS = 6


class Manifest(NamedTuple):
    """What a model needs of the code that serves it: its stored layout, and the features that it was trained on."""

    layout: int
    features: list[str]


def _hold(graph: Graph, owner: str) -> tuple[bool, int]:
    """Take or renew the lease if it is ours or has lapsed. Returns whether we hold it, and until when it runs."""
    row = graph.write(
        """
        MERGE (l:TrainingLease {id: 'training'}) SET l.lock = true REMOVE l.lock
        FOREACH (_ IN CASE WHEN l.owner IS NULL OR l.owner = $owner OR l.until < timestamp() THEN [1] END |
          SET l.owner = $owner, l.until = timestamp() + $milliseconds)
        RETURN l.owner = $owner AS held, l.until AS until
        """,
        owner=owner,
        milliseconds=LEASE_SECONDS * 1000,
    )[0]
    return row["held"], row["until"]


@contextmanager
def training_lease(graph: Graph, *, wait: bool = False) -> Iterator[str]:
    """Admit one trainer. We always wait for the lease of a killed one to lapse, and with `wait` for a live one too."""
    owner = uuid.uuid4().hex
    held, first = _hold(graph, owner)
    while not held:
        time.sleep(0.5)
        held, until = _hold(graph, owner)
        if not held and until != first and not wait:
            raise CareerKGError("Another `train` or `refresh` is running on this graph. Wait for it to finish.")
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 5):
            with suppress(CareerKGError):  # the trainer meets the same fault itself, and reports it
                _hold(graph, owner)

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield owner
    finally:
        done.set()
        thread.join()
        with suppress(CareerKGError):
            graph.write("MATCH (l:TrainingLease {owner: $owner}) DELETE l", owner=owner)


def publish(graph: Graph, owner: str, version: str, manifest: Manifest, content: bytes) -> None:
    """Store a model and point the graph at it, in one transaction. The one before stays for readers in flight."""
    chunks = [content[start : start + CHUNK_BYTES] for start in range(0, len(content), CHUNK_BYTES)]

    def write(tx: ManagedTransaction, _: int) -> None:
        if not tx.run("MATCH (l:TrainingLease {owner: $owner}) RETURN 1", owner=owner).single():
            raise CareerKGError("Another trainer took over while this one was stalled. Nothing was published.")
        if not tx.run("MATCH (m:Model {version: $version}) RETURN 1", version=version).single():
            tx.run(
                "CREATE (m:Model {version: $version, published_at: datetime()}) SET m += $manifest WITH m "
                "UNWIND range(0, size($chunks) - 1) AS i "
                "CREATE (m)-[:has_chunk]->(:ModelChunk {position: i, content: $chunks[i]})",
                version=version,
                manifest=manifest._asdict(),
                chunks=chunks,
            ).consume()
        tx.run(
            "MATCH (g:CareerKG) WITH g, [g.model_version, $version] AS kept SET g.model_version = $version "
            "WITH kept MATCH (m:Model)-[:has_chunk]->(c) WHERE NOT m.version IN kept DETACH DELETE m, c",
            version=version,
        ).consume()

    graph.exclusively(write)


def fetch(graph: Graph, version: str) -> bytes:
    query = "MATCH (:Model {version: $version})-[:has_chunk]->(c) RETURN c.content ORDER BY c.position"
    if content := b"".join(graph.column(query, version=version)):
        return content
    raise DatabaseError(f"Model {version} is no longer in the graph. {run_command('train', 'train')}")


def read_manifest(graph: Graph, version: str) -> Manifest | None:
    rows = graph.read("MATCH (m:Model {version: $version}) RETURN m.layout, m.features", version=version)
    return Manifest(*rows[0]) if rows else None


def write_note(graph: Graph, name: str, text: str) -> None:
    """Keep a small JSON document with the graph, such as the trials of `tune`."""
    graph.write("MATCH (g:CareerKG) SET g += $note", note={name: text})


def read_note(graph: Graph, name: str) -> str | None:
    return next(iter(graph.column("MATCH (g:CareerKG) RETURN g[$name]", name=name)), None)
