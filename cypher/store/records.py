"""Reading people and jobs, with their links."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from more_itertools import chunked
from neo4j import Record

from cypher.core.audience import either
from cypher.core.entities import FEEDBACK_KINDS, Event, Job, Link, Person, Side, in_time_order
from cypher.core.errors import NotFoundError
from cypher.store.facts import FACTS, facts_from
from cypher.store.graph import Graph
from cypher.store.ownership import NOUN
from cypher.store.properties import CONDITIONS, POSTING, conditions_from, day_from, posting_from
from cypher.store.requirements import REQUIREMENTS, requirements_from
from cypher.store.schema import LINKS

PAGE = 2000  # records in one read, which bounds the memory
# Cypher for the Events of the person n.
EVENTS = (
    f"[(n)-[f:feedback]->(j:Job) WHERE f.kind IN {list(FEEDBACK_KINDS)} | [j.id, f.kind, "
    "CASE WHEN f.at IS :: ZONED DATETIME NOT NULL THEN f.at.epochSeconds + f.at.microsecond / 1e6 ELSE 0.0 END]]"
)
_LINK = (
    "[c.id, coalesce(r.confidence, 1.0), coalesce(r.essential, true), coalesce(r.recency, 1.0), "
    "coalesce(r.mentions, 1), r.evidence, r.vector, coalesce(r.prominence, 1.0)]"
)
_stated_link = lru_cache(1 << 15)(Link)  # records share them


def read_people(graph: Graph, ids: Sequence[str]) -> Iterator[Person]:
    """Those that exist, in order of id. Their links are sorted by id too."""
    for row in _read(graph, "User", ids, f"n.status, {EVENTS}, {FACTS}"):
        id_, skills, occupations, conditions, status, events, *facts = row
        yield Person(
            id=id_,
            skills=_links(skills),
            occupations=_links(occupations),
            conditions=conditions_from(conditions),
            feedback=in_time_order(Event(*event) for event in events),
            facts=facts_from(*facts),
            status=status,
        )


def read_jobs(graph: Graph, ids: Sequence[str]) -> Iterator[Job]:
    """Those that exist, in order of id. Their links are sorted by id too."""
    more = f"n.title, toString(n.closes), coalesce(n.open, true), n.text_vector, {POSTING}, {REQUIREMENTS}, "
    more += "n.advert, n.shifts"
    for row in _read(graph, "Job", ids, more):
        id_, skills, occupations, conditions, title, closes, is_open, text_vector, posting, *rest = row
        requirements, advert, shifts = rest
        yield Job(
            id=id_,
            skills=_links(skills),
            occupations=_links(occupations),
            conditions=conditions_from(conditions),
            title=title,
            closes=day_from(closes),
            open=is_open,
            text_vector=text_vector,
            posting=posting_from(posting),
            requirements=requirements_from(requirements),
            advert=advert,
            shifts=tuple(shifts or ()),
        )


def read_descriptions(graph: Graph, jobs: Sequence[str]) -> dict[str, str]:
    query = "MATCH (j:Job) WHERE j.id IN $jobs AND j.description IS NOT NULL RETURN j.id, j.description"
    return dict(graph.read(query, jobs=jobs))


def _read(graph: Graph, side: Side, ids: Sequence[str], more: str) -> Iterator[Record]:
    links = ", ".join(
        f"[(n)-[r:{relation}]->(c:{kind}) | CASE WHEN r.evidence IS NULL AND r.essential IS NULL THEN c.id "
        f"ELSE {_LINK} END]"
        for kind, relation in LINKS[side].items()
    )
    query = f"MATCH (n:{side}) WHERE n.id IN $ids RETURN n.id, {links}, {CONDITIONS}, {more}"
    for page in chunked(sorted(set(ids)), PAGE):
        yield from sorted(graph.read(query, ids=page), key=lambda row: row[0])


def _links(rows: list[Any]) -> list[Link]:
    links = [_stated_link(row) if isinstance(row, str) else Link(*row) for row in rows]
    return sorted(links, key=attrgetter("id"))


def read_person(graph: Graph, id_: str) -> Person:
    for person in read_people(graph, [id_]):
        return person
    raise _unknown(graph, "User", id_)


def read_job(graph: Graph, id_: str) -> Job:
    for job in read_jobs(graph, [id_]):
        return job
    raise _unknown(graph, "Job", id_)


def require(graph: Graph, side: Side, id_: str) -> None:
    """Raise unless the person or job exists."""
    if absent(graph, side, [id_]):
        raise _unknown(graph, side, id_)


def _unknown(graph: Graph, side: Side, id_: str) -> NotFoundError:
    from rapidfuzz import fuzz, process

    nearest = [match[0] for match in process.extract(id_[:200], read_ids(graph, side), scorer=fuzz.ratio, limit=3)]
    hint = (
        f"Nearest ids: {', '.join(nearest)}."
        if nearest
        else either("None is loaded yet: run `careerkg ingest`.", "There is none yet.")
    )
    return NotFoundError(f"No {NOUN[side]} has the id {id_!r}. {hint}")


def absent(graph: Graph, side: Side, ids: Sequence[str]) -> set[str]:
    query = f"UNWIND $ids AS id WITH id WHERE NOT EXISTS {{ (:{side} {{id: id}}) }} RETURN id"
    return set(graph.column(query, ids=ids))


def read_ids(graph: Graph, side: Side, since: int | None = None) -> list[str]:
    """All ids in order, or those of the records that changed after the revision `since`."""
    where = "" if since is None else "WHERE n.revision > $since"
    return sorted(graph.column(f"MATCH (n:{side}) {where} RETURN collect(n.id)", since=since)[0])
