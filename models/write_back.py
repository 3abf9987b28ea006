"""Copies vectors and rankings onto nodes, for Cypher users. An interrupted run carries on where it stopped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date
from functools import partial

from more_itertools import chunked

from cypher import rankings
from cypher.graph import Graph, Row
from cypher.progress import progress
from cypher.records import Entity, read_entities
from cypher.taxonomy import fingerprint
from ingest.encoder import Floats
from models.facets import Filters
from models.profiles import Profile, people_arrays
from models.scoring import Scorer

STORED = 20
BATCH = 1000
RankBatches = Callable[[Scorer, Iterable[list[Entity]], int, Filters], Iterable[list[Row]]]


def q_value(value: float) -> float:
    """As printed and stored."""
    return round(float(value), 6)


def rank_profiles(scorer: Scorer, profiles: list[Profile], k: int, filters: Filters) -> list[Row]:
    """For each: `id`, and `jobs` with their `q_values` and `fits`."""
    ids = scorer.jobs.ids
    return [
        {
            "id": p.id,
            "jobs": [ids[row] for row in r.rows.tolist()],
            "q_values": list(map(q_value, r.q_values.tolist())),
            "fits": r.fits.tolist(),
        }
        for p, r in zip(profiles, scorer.rank(profiles, k, scorer.eligible(filters)), strict=True)
    ]


def rank_batch(scorer: Scorer, people: list[Entity], k: int, filters: Filters) -> list[Row]:
    return rank_profiles(scorer, scorer.profiles(people), k, filters)


def rank_batches(scorer: Scorer, batches: Iterable[list[Entity]], k: int, filters: Filters) -> Iterator[list[Row]]:
    return (rank_batch(scorer, people, k, filters) for people in batches)


def people_in_batches(graph: Graph, ids: Sequence[str]) -> Iterator[list[Entity]]:
    for some in chunked(ids, BATCH):
        if people := sorted(read_entities(graph, "User", some), key=lambda person: person.id):
            yield people


def _overlapped(writes: Iterable[Callable[[], None]]) -> None:
    """Let Neo4j write one batch while we work out the next."""
    with ThreadPoolExecutor(1) as writer:
        pending: Future[None] | None = None
        for write in writes:
            if pending:
                pending.result()
            pending = writer.submit(write)
        if pending:
            pending.result()


def write_embeddings(
    graph: Graph, scorer: Scorer, labels: Sequence[str] = ("Job", "User", "Skill", "Occupation")
) -> None:
    model, jobs = scorer.model, scorer.jobs

    def vectors(label: str, ids: list[str]) -> dict[str, Floats]:
        if label == "Job":
            return {id_: jobs.arrays["vectors"][row] for id_ in ids if (row := jobs.row(id_)) is not None}
        if label == "User":
            people = list(read_entities(graph, "User", ids))
            return dict(
                zip([p.id for p in people], people_arrays(model, people)["vectors"] if people else (), strict=True)
            )
        return {id_: entry.vector for id_, entry in model.entries(ids).items()}

    def writes(label: str) -> Iterator[Callable[[], None]]:
        revisions = rankings.unembedded(graph, label, model.version)
        batches = list(chunked((id_ for id_, at in revisions.items() if at <= jobs.revision), 2 * BATCH))
        for ids in progress(batches, f"Writing {label} vectors") if len(batches) > 1 else batches:
            rows = [
                (id_, vector.tolist() if vector.any() else None, revisions[id_])
                for id_, vector in vectors(label, ids).items()
            ]
            yield partial(rankings.write_embeddings, graph, label, rows, model.version)

    _overlapped(write for label in labels for write in writes(label))


def write_rankings(graph: Graph, scorer: Scorer, rank: RankBatches = rank_batches) -> int:
    """Store everyone's top 20. Returns how many people were ranked."""
    revision = scorer.jobs.revision
    token = fingerprint(scorer.model.version, revision, date.today())
    ids = rankings.unranked_users(graph, token)
    ranked = rank(scorer, people_in_batches(graph, ids), STORED, Filters())
    shown = progress(ranked, f"Ranking jobs for {len(ids):,} people", -(-len(ids) // BATCH))
    _overlapped(partial(rankings.write_rankings, graph, rows, scorer.model.version, token, revision) for rows in shown)
    return len(ids)
