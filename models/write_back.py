"""Copies vectors and rankings onto nodes, for Cypher users. An interrupted run carries on where it stopped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from math import ceil

from more_itertools import chunked

from cypher.core.entities import Person
from cypher.core.filters import NO_FILTERS, Filters
from cypher.core.hashing import fingerprint
from cypher.core.progress import progress
from cypher.core.threads import write_behind
from cypher.core.vectors import Floats
from cypher.store import rankings
from cypher.store.graph import Graph
from cypher.store.rankings import Embedded, Ranked
from cypher.store.records import read_people
from models.ranking.items import Profile
from models.ranking.lists import q_value
from models.ranking.people import PeopleIndex
from models.ranking.scorer import Scorer

STORED = 20
BATCH = 2000
VECTOR_BATCH = 2000
RankBatches = Callable[[Scorer, Iterable[list[Person]], int, Filters], Iterable[list[Ranked]]]


def rank_profiles(scorer: Scorer, profiles: list[Profile], k: int, filters: Filters) -> list[Ranked]:
    return [
        Ranked(
            user=profile.id,
            jobs=[scorer.jobs.ids[row] for row in ranking.rows.tolist()],
            q_values=list(map(q_value, ranking.q_values.tolist())),
            verdicts=verdicts,
        )
        for profile, (ranking, verdicts) in zip(profiles, scorer.rank_within(profiles, k, filters), strict=True)
    ]


def rank_batches(scorer: Scorer, batches: Iterable[list[Person]], k: int, filters: Filters) -> Iterator[list[Ranked]]:
    return (rank_profiles(scorer, scorer.profiles(people), k, filters) for people in batches)


def people_in_batches(graph: Graph, ids: Sequence[str]) -> Iterator[list[Person]]:
    return chunked(read_people(graph, ids), BATCH)


def write_rankings(
    graph: Graph, scorer: Scorer, rank: RankBatches = rank_batches, users: Sequence[str] | None = None
) -> int:
    """Store the top 20 of `users`, or else of everyone whose copy is out of date. Returns how many were ranked."""
    version, revision = scorer.model.version, scorer.jobs.revision
    token = fingerprint(version, revision, date.today())
    ids = rankings.unranked_users(graph, token) if users is None else users
    batches = rank(scorer, people_in_batches(graph, ids), STORED, NO_FILTERS)
    if users is None:
        batches = progress(batches, f"Ranking jobs for {len(ids):,} people", ceil(len(ids) / BATCH))
    write_behind(partial(rankings.write_rankings, graph, version=version, token=token, revision=revision), batches)
    return len(ids)


def write_embeddings(graph: Graph, scorer: Scorer, people: PeopleIndex, since: int) -> None:
    """Write the vectors that are missing or out of date, which includes all from before the revision `since`."""
    _write_due(graph, scorer, people, since, after=None)


def write_new_embeddings(graph: Graph, scorer: Scorer) -> None:
    """Only those of what has changed since vectors were last written, which is quick to find."""
    _write_due(graph, scorer, None, since=0, after=rankings.embedded_up_to(graph, scorer.model.version))


def _write_due(graph: Graph, scorer: Scorer, people: PeopleIndex | None, since: int, after: int | None) -> None:
    version, taxonomy = scorer.model.version, graph.state().taxonomy
    for label in ("Job", "User", "Skill", "Occupation"):
        revisions = rankings.unembedded(graph, label, version, since, after)
        # A node that is newer than the index waits for the next run.
        due = {id_: revision for id_, revision in revisions.items() if revision <= scorer.jobs.revision}
        batches = _embedded(label, due, partial(_vectors, graph, scorer, people, label))
        write_behind(partial(rankings.write_embeddings, graph, label, version), batches)
    rankings.note_embedded(graph, version, taxonomy, scorer.jobs.revision)


def _embedded(
    label: str, revisions: dict[str, int], vectors_of: Callable[[list[str]], dict[str, Floats]]
) -> Iterator[list[Embedded]]:
    batches = list(chunked(revisions, VECTOR_BATCH))
    for ids in progress(batches, f"Writing {label} vectors") if len(batches) > 1 else batches:
        yield [Embedded(id_, v.tolist() if v.any() else None, revisions[id_]) for id_, v in vectors_of(ids).items()]


def _vectors(graph: Graph, scorer: Scorer, people: PeopleIndex | None, label: str, ids: list[str]) -> dict[str, Floats]:
    embedder, index = scorer.model.embedder, scorer.jobs if label == "Job" else people
    if label not in ("Job", "User"):
        return {id_: entry.vector for id_, entry in embedder.entries(ids).items()}
    index = index or PeopleIndex.empty(embedder).updated(embedder, read_people(graph, ids))
    return {id_: index.table.vectors[row] for id_ in ids if (row := index.row(id_)) is not None}
