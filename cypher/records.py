"""People and jobs: writing them under the rule of ownership, and reading them with their links."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from neo4j import ManagedTransaction

from cypher.errors import ConflictError, NotFoundError
from cypher.graph import LINKS, Graph, Row, Side
from cypher.rankings import withdraw
from cypher.taxonomy import Concept, add_invented

Verdict = Literal["added", "updated", "skipped", "erased", "conflict"]
PLACE = ("location", "country", "region", "city")
TERMS = ("remote", "employment_type", "salary_min", "salary_max", "salary_period", "salary_currency", "salary_yearly")
FIELDS: dict[Side, tuple[str, ...]] = {
    "User": (*PLACE, *TERMS),
    "Job": ("title", *PLACE, *TERMS, "closes", "open", "text_vector"),
}
NOUN: dict[Side, str] = {"User": "person", "Job": "job"}


class Link(NamedTuple):
    """A skill or occupation of a person or job. One found in text has `evidence`, the phrase that shows it.

    On a CV, `recency` falls with the age of the role, and `prominence` with how far down it is first mentioned.
    """

    id: str
    confidence: float = 1.0
    essential: bool = True
    recency: float = 1.0
    mentions: int = 1
    evidence: str | None = None
    vector: bytes | None = None
    prominence: float = 1.0


@dataclass(slots=True)
class Entity:
    """A person or a job as the graph holds it. `fields` has the names in FIELDS; dates are ISO text."""

    id: str
    skills: list[Link] = field(default_factory=list)
    occupations: list[Link] = field(default_factory=list)
    fields: Row = field(default_factory=dict)
    feedback: list[tuple[str, str]] = field(default_factory=list)  # a person's (job, kind)


@dataclass(frozen=True)
class Ownership:
    """Who is loading. `taxonomy` lets `replace` link an unchanged text again once the taxonomy has changed."""

    source: str | None = None
    replace: bool = False
    taxonomy: str = ""

    def judge(self, digest: str, stored: Row | None) -> Verdict:
        if stored is None:
            return "added"
        owns = self.source is not None and stored["source"] == self.source
        if stored["digest"] != digest:
            return "updated" if owns or self.replace else "conflict"
        if self.replace and (
            stored["linked_with"] not in (None, self.taxonomy) or self.source not in (None, stored["source"])
        ):
            return "updated"
        return "updated" if owns and stored["delisted"] else "skipped"


def erasure_digest(user: str) -> str:
    return hashlib.sha256(user.encode()).hexdigest()


def judge(
    run: Callable[..., Iterable[Any]], side: Side, digests: dict[str, str], owner: Ownership
) -> dict[str, Verdict]:
    """What loading these records would do. `run` runs a query, inside a transaction or outside one."""
    query = f"MATCH (n:{side}) WHERE n.id IN $ids RETURN n.id, n {{.digest, .source, .linked_with, .delisted}}"
    stored = {row[0]: row[1] for row in run(query, ids=list(digests))}
    verdicts = {id_: owner.judge(digest, stored.get(id_)) for id_, digest in digests.items()}
    if side == "User":
        new = {erasure_digest(id_): id_ for id_ in digests if id_ not in stored}
        for row in run("MATCH (e:Erasure) WHERE e.digest IN $digests RETURN e.digest", digests=list(new)):
            verdicts[new[row[0]]] = "erased"
    return verdicts


def conflict(side: Side, places: Sequence[str]) -> Exception:
    return ConflictError.listing(
        f"These would change a stored {NOUN[side]} that this load does not own. To update them, give the "
        "--source that wrote them, or --replace. If they are different records, give them other ids.",
        places,
    )


def _link_rows(links: list[Link]) -> list[Any]:
    """Properties are stored only where they differ from a stated link's, which keeps the graph small."""
    return [
        [link.id, link._asdict() | {"id": None} if link.evidence else {} if link.essential else {"essential": False}]
        for link in links
    ]


def write_entities(
    graph: Graph,
    side: Side,
    entities: Sequence[Entity],
    digests: dict[str, str],
    concepts: Sequence[Concept],
    owner: Ownership,
) -> dict[str, Verdict]:
    """Write one batch whole or not at all. Corrections, closures and erasures made by hand stay."""

    def write(tx: ManagedTransaction, revision: int) -> dict[str, Verdict]:
        verdicts = judge(tx.run, side, digests, owner)  # again, now that we hold the lock
        if clashes := [id_ for id_, verdict in verdicts.items() if verdict == "conflict"]:
            raise conflict(side, clashes)
        if concepts:
            add_invented(tx, concepts, revision)
        for verdict in ("added", "updated"):
            rows = [
                {
                    "id": entity.id,
                    "fields": dict.fromkeys(FIELDS[side] if verdict == "updated" else ())
                    | entity.fields
                    | {"digest": digests[entity.id]},
                    "linked": any(link.evidence for link in (*entity.skills, *entity.occupations)),
                    "Skill": _link_rows(entity.skills),
                    "Occupation": _link_rows(entity.occupations),
                }
                for entity in entities
                if verdicts[entity.id] == verdict
            ]
            if rows:
                query = _write_query(side, verdict == "added")
                tx.run(query, rows=rows, revision=revision, source=owner.source, taxonomy=owner.taxonomy).consume()
        if side == "Job":
            withdraw(tx, [id_ for id_, verdict in verdicts.items() if verdict == "updated"])
        return verdicts

    return graph.change(write)


def _write_query(side: Side, new: bool) -> str:
    query = f"UNWIND $rows AS row {'CREATE' if new else 'MATCH'} (n:{side} {{id: row.id}}) "
    query += "SET n += row.fields, n.revision = $revision, n.source = coalesce($source, n.source), "
    query += "n.linked_with = CASE WHEN row.linked THEN $taxonomy END "
    if side == "Job":
        query += "SET n.closes = date(row.fields.closes), n.open = row.fields.open AND n.closed_by_hand IS NULL "
    if not new:
        query += "REMOVE n.delisted WITH n, row "
        query += f"CALL (n) {{ MATCH (n)-[r:{'|'.join(LINKS[side].values())}]->() WHERE r.by_hand IS NULL DELETE r }} "
    for kind, relation in LINKS[side].items():
        decided = "" if new or side == "Job" else f"WHERE NOT (n)-[:rejected|{relation}]->(c) "
        query += (
            f"WITH n, row CALL (n, row) {{ UNWIND row.{kind} AS link MATCH (c:{kind} {{id: link[0]}}) {decided}"
            f"CREATE (n)-[r:{relation}]->(c) SET r = link[1] }} "
        )
    return query


def read_entities(
    graph: Graph, side: Side, ids: Sequence[str] | None = None, since: int | None = None
) -> Iterator[Entity]:
    """Stream everyone, those named, or those changed after revision `since`. Links come sorted by id."""
    where = "WHERE n.id IN $ids" if ids is not None else "WHERE n.revision > $since" if since is not None else ""
    links = ", ".join(
        f"[(n)-[r:{relation}]->(c:{kind}) | CASE WHEN r.evidence IS NULL AND r.essential IS NULL THEN c.id "
        "ELSE r {id: c.id, .confidence, .essential, .recency, .mentions, .evidence, .vector, .prominence} END]"
        for kind, relation in LINKS[side].items()
    )
    fields = ", ".join("toString(n.closes)" if name == "closes" else f"n.{name}" for name in FIELDS[side])
    feedback = "[(n)-[f:feedback]->(j:Job) | [j.id, f.kind]]" if side == "User" else "[]"
    query = f"MATCH (n:{side}) {where} RETURN n.id, {links}, [{fields}], {feedback}"
    for id_, skills, occupations, values, events in graph.stream(query, ids=ids, since=since):
        known = {name: value for name, value in zip(FIELDS[side], values, strict=True) if value is not None}
        yield Entity(id_, _links(skills), _links(occupations), known, sorted(map(tuple, events)))


def _links(rows: list[Any]) -> list[Link]:
    links = (
        Link(row) if isinstance(row, str) else Link(**{k: v for k, v in row.items() if v is not None}) for row in rows
    )
    return sorted(links, key=lambda link: link.id)


def read_ids(graph: Graph, side: Side, with_feedback: bool = False) -> list[str]:
    where = "WHERE EXISTS { (n)-[:feedback]-() }" if with_feedback else ""
    return sorted(row[0] for row in graph.stream(f"MATCH (n:{side}) {where} RETURN n.id"))


def search_ids(graph: Graph, side: Side, text: str, limit: int) -> list[Row]:
    return graph.read(
        f"MATCH (n:{side}) WHERE (toLower(n.id) CONTAINS $text OR toLower(n.title) CONTAINS $text) "
        "AND coalesce(n.open, true) AND coalesce(n.closes >= date(), true) "
        "WITH n ORDER BY size(n.id), n.id LIMIT $limit "
        "RETURN n.id AS id, n.title AS title, n.location AS location, "
        "COLLECT { MATCH (n)-[r:has_occupation]->(o) RETURN o.label ORDER BY r.recency DESC LIMIT 1 }[0] AS occupation",
        text=text.lower(),
        limit=limit,
    )


def read_entity(graph: Graph, side: Side, id_: str) -> Entity:
    """One person or job, or an error that names the nearest ids."""
    for entity in list(read_entities(graph, side, [id_])):
        return entity
    from rapidfuzz import fuzz, process

    nearest = [match[0] for match in process.extract(id_[:200], read_ids(graph, side), scorer=fuzz.ratio, limit=3)]
    hint = f"Nearest ids: {', '.join(nearest)}." if nearest else "None is loaded yet: run `careerkg ingest`."
    raise NotFoundError(f"No {NOUN[side]} has the id {id_!r}. {hint}")


def set_open(graph: Graph, job: str, is_open: bool) -> None:
    """Close a job by hand, which later loads respect, or open it again."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        tx.run(
            "MATCH (j:Job {id: $job}) SET j.open = $open, j.revision = $revision, "
            "j.closed_by_hand = CASE WHEN NOT $open THEN true END",
            job=job,
            open=is_open,
            revision=revision,
        ).consume()
        withdraw(tx, [job])

    graph.change(write)


def open_jobs_of(graph: Graph, source: str) -> set[str]:
    return {row[0] for row in graph.stream("MATCH (j:Job {source: $source, open: true}) RETURN j.id", source=source)}


def delist(graph: Graph, jobs: Sequence[str]) -> None:
    """Close jobs that their feed has dropped. They open again if it lists them again."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        query = "MATCH (j:Job) WHERE j.id IN $jobs SET j.open = false, j.delisted = true, j.revision = $revision"
        tx.run(query, jobs=jobs, revision=revision).consume()
        withdraw(tx, jobs)

    graph.change(write)


def pin_encoder(graph: Graph, name: str) -> None:
    """Stored text vectors only compare with those of the same encoder, so the graph remembers its first."""
    graph.write("MATCH (g:CareerKG) SET g.encoder = coalesce(g.encoder, $name)", name=name)
