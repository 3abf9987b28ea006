"""Writing people and jobs, under the rule of ownership."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from neo4j import ManagedTransaction

from cypher.core.concepts import Concept
from cypher.core.entities import ACTIVE, Entity, Job, Link, Person, Properties, Side
from cypher.core.facts import Fact
from cypher.store import facts, requirements
from cypher.store.graph import Graph
from cypher.store.ownership import STAMP, WRITTEN, Claim, Ownership, Stamp, Verdict, conflict, judge
from cypher.store.properties import job_properties, kept_property, place_properties, terms_properties
from cypher.store.rankings import withdraw
from cypher.store.schema import LINKS
from cypher.store.stock import unlink_stock_phrases
from cypher.store.taxonomy import add_missing, drop_unused

# A record's status counts when the record changes it, so that one which was set by hand outlasts its repeats.
_NEW_STATUS = (
    f"SET n.status = CASE WHEN row.status <> coalesce(n.loaded_status, '{ACTIVE}') THEN row.status ELSE n.status END "
    "SET n.loaded_status = coalesce(row.status, n.loaded_status) "
)


@dataclass(frozen=True, slots=True)
class Incoming:
    entity: Entity
    claim: Claim
    default_place: bool = False  # its place is the load's default, and not its own


@dataclass(frozen=True)
class Batch:
    """`concepts` are those that the records use and that no taxonomy brings. `imply` completes a person's facts."""

    side: Side
    records: Sequence[Incoming]
    concepts: Sequence[Concept]
    imply: facts.Imply = list


@dataclass(frozen=True)
class Written:
    verdicts: dict[str, Verdict]
    new_skills: int


def write_batch(graph: Graph, owner: Ownership, batch: Batch) -> Written:
    """Write one batch whole or not at all. Corrections, closures and erasures made by hand stay."""
    side = batch.side

    def write(tx: ManagedTransaction, revision: int) -> Written:
        claims = {record.entity.id: record.claim for record in batch.records}
        verdicts = judge(tx.run, side, claims, owner)  # again, now that we hold the lock
        if clashes := [id_ for id_, verdict in verdicts.items() if verdict == "conflict"]:
            raise conflict(side, clashes)
        new_skills = add_missing(tx, batch.concepts, revision)
        for verdict in WRITTEN:
            records = [record for record in batch.records if verdicts[record.entity.id] == verdict]
            if records:
                _write_records(tx, batch, records, verdict, owner, revision)
        if any(verdict != "added" for verdict in verdicts.values()):
            drop_unused(tx, revision)
        return Written(verdicts, new_skills)

    return graph.change(write)


def write_edit(graph: Graph, job: Job, concepts: Sequence[Concept], fields: Sequence[str], taxonomy: str) -> None:
    """The job keeps its source and its stamp, so that its unchanged record is still known when it is loaded again."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        stamp = tx.run(
            "MATCH (n:Job {id: $job}) WITH n, coalesce(n.edited, []) AS before "
            f"SET n.edited = before + [field IN $fields WHERE NOT field IN before] RETURN {STAMP}",
            job=job.id,
            fields=fields,
        ).single(strict=True)[0]
        records = [Incoming(job, Claim(Stamp(*stamp), None, None))]
        add_missing(tx, concepts, revision)
        _write_records(tx, Batch("Job", records, concepts), records, "reread", Ownership(taxonomy=taxonomy), revision)
        drop_unused(tx, revision)

    graph.change(write)


def edited_fields(graph: Graph, jobs: Sequence[str]) -> dict[str, list[str]]:
    return dict(
        graph.read("MATCH (j:Job) WHERE j.id IN $jobs AND j.edited IS NOT NULL RETURN j.id, j.edited", jobs=jobs)
    )


def _write_records(
    tx: ManagedTransaction, batch: Batch, records: list[Incoming], verdict: Verdict, owner: Ownership, revision: int
) -> None:
    places = _stored_places(
        tx, [record.entity.id for record in records if record.claim.stamp.only_cv and verdict != "added"]
    )
    jobs = [record.entity for record in records if isinstance(record.entity, Job)]
    once_kept = _kept_properties(tx, jobs) if verdict != "added" else {}
    people = [record.entity.id for record in records if batch.side == "User"]
    held = facts.read_facts(tx.run, people) if people and verdict != "added" else {}
    rows, by_user = [], {}
    for record in records:
        entity = record.entity
        properties = dict.fromkeys(["former_region", *once_kept.get(entity.id, ())])
        properties |= _properties(record, places.get(entity.id)) | record.claim.stamp.properties()
        occupations = entity.occupations
        if isinstance(entity, Person) and (entity.facts or entity.id in held):
            stored = held.get(entity.id, facts.Held())
            if record.claim.stamp.only_cv and "location" in properties:  # the row's own place is the newer
                stored = stored._replace(facts=[f for f in stored.facts if f.kind != "home" or f.basis == "hand"])
            own = by_user[entity.id] = facts.merged(stored, entity.facts, bool(record.claim.stamp.only_cv), batch.imply)
            properties = _with_facts(properties, entity, own)
            occupations = _still_held(entity, own)
        properties["revision"] = revision
        properties["linked_with"] = owner.taxonomy if any(link.evidence for link in entity.links) else None
        if verdict != "reread":
            properties |= {"delisted": None} | ({"source": owner.source} if owner.source else {})
        if verdict == "added":
            if isinstance(entity, Person):
                properties |= {
                    "status": entity.status or ACTIVE,
                    "loaded_status": entity.status,
                    "counsellor": owner.counsellor,
                }
            properties = {name: value for name, value in properties.items() if value is not None}
        links = {"Skill": _link_rows(entity.skills), "Occupation": _link_rows(occupations)}
        status = entity.status if isinstance(entity, Person) else None
        rows.append({"id": entity.id, "properties": properties, "status": status, **links})
    tx.run(_statement(batch.side, new=verdict == "added"), rows=rows).consume()
    if held:
        facts.unlink_facts(tx, list(held))
    facts.link_facts(tx, by_user)
    if jobs and verdict != "added":
        requirements.unlink(tx, [job.id for job in jobs])
        withdraw(tx, [job.id for job in jobs])
    requirements.link_requirements(tx, {job.id: job.requirements for job in jobs})
    requirements.link_employers(tx, jobs)
    unlink_stock_phrases(tx, jobs, revision)


def _with_facts(properties: Properties, person: Person, own: Sequence[Fact]) -> Properties:
    """A home that was entered by hand stays, and one that was removed by hand does not come back."""
    home, loaded = (next((fact for fact in some if fact.kind == "home"), None) for some in (own, person.facts))
    if (home and home.basis == "hand") or (loaded and home != loaded):
        of_the_place = {*place_properties(person.conditions), "default_place"}
        properties = {name: value for name, value in properties.items() if name not in of_the_place}
    return properties | facts.fact_properties(own)


def _still_held(person: Person, own: Sequence[Fact]) -> list[Link]:
    """The occupations, but for those whose only roles were removed by hand."""
    gone = {fact.occupation for fact in person.facts if fact.kind == "role"}
    gone -= {fact.occupation for fact in own if fact.kind == "role"}
    return [link for link in person.occupations if link.id not in gone or not link.evidence]


def _kept_properties(tx: ManagedTransaction, jobs: list[Job]) -> dict[str, list[str]]:
    query = "MATCH (j:Job) WHERE j.id IN $ids AND j.kept IS NOT NULL RETURN j.id, j.kept"
    rows = tx.run(query, ids=[job.id for job in jobs]) if jobs else ()
    return {id_: list(map(kept_property, headers)) for id_, headers in rows}


def _stored_places(tx: ManagedTransaction, users: list[str]) -> dict[str, bool]:
    """For those who have a place, whether it came from a load's default."""
    if not users:
        return {}
    query = "MATCH (u:User) WHERE u.id IN $ids AND u.country IS NOT NULL RETURN u.id, coalesce(u.default_place, false)"
    return {row[0]: row[1] for row in tx.run(query, ids=users)}


def _properties(record: Incoming, stored_is_default: bool | None) -> Properties:
    """The properties to set. A value of None removes one, and one that is left out stays as it is."""
    entity = record.entity
    place, terms = place_properties(entity.conditions), terms_properties(entity.conditions)
    if isinstance(entity, Job):
        return place | terms | job_properties(entity)
    place["default_place"] = record.default_place or None
    if not record.claim.stamp.only_cv:
        return place | terms
    stated = {name: value for name, value in terms.items() if value is not None}
    has_own_place = stored_is_default is False
    if not entity.conditions.place.country or (record.default_place and has_own_place):
        return stated
    return place | stated


def _link_rows(links: list[Link]) -> list[tuple[str, Properties]]:
    """Properties are stored only where they differ from a stated link's, which keeps the graph small."""
    rows = []
    for link in links:
        properties: dict[str, Any] = {}
        if link.evidence:
            properties = link._asdict()
            del properties["id"]
        elif not link.essential:
            properties = {"essential": False}
        rows.append((link.id, properties))
    return rows


def _statement(side: Side, new: bool) -> str:
    relations = LINKS[side]
    query = f"UNWIND $rows AS row {'CREATE' if new else 'MATCH'} (n:{side} {{id: row.id}}) SET n += row.properties "
    if new and side == "User":
        query += "SET n.added = datetime() "
    if not new:
        if side == "Job":
            query += "SET n.open = row.properties.open AND n.closed_by_hand IS NULL AND n.delisted IS NULL "
        else:
            query += _NEW_STATUS
        query += (
            f"WITH n, row CALL (n) {{ MATCH (n)-[r:{'|'.join(relations.values())}]->() "
            "WHERE r.by_hand IS NULL DELETE r } "
        )
    for kind, relation in relations.items():
        undecided = f"WHERE NOT (n)-[:rejected|{relation}]->(c) " if side == "User" and not new else ""
        query += (
            f"WITH n, row CALL (n, row) {{ UNWIND row.{kind} AS link MATCH (c:{kind} {{id: link[0]}}) {undecided}"
            f"CREATE (n)-[r:{relation}]->(c) SET r = link[1] }} "
        )
    return query


def note_stamps(graph: Graph, side: Side, stamps: Mapping[str, Stamp]) -> None:
    """Remember the cells that unchanged records now come from. Nothing else about them changes."""
    query = (
        f"UNWIND $rows AS row MATCH (n:{side} {{id: row[0]}}) "
        "WHERE n.content_digest = row[1].content_digest SET n += row[1]"
    )
    rows = [(id_, stamp.properties()) for id_, stamp in stamps.items()]
    graph.write_exclusively(query, rows=rows)


def generated_ids(graph: Graph) -> dict[str, str]:
    """The ids that were generated for jobs, by each of their two digests."""
    rows = graph.read("MATCH (j:Job) WHERE j.id =~ 'job_[0-9a-f]{10}' RETURN j.id, j.digest, j.content_digest")
    return {digest: id_ for id_, *digests in rows for digest in digests if digest}


def employers_of(graph: Graph, jobs: Sequence[str]) -> dict[str, str]:
    query = "MATCH (j:Job) WHERE j.id IN $jobs AND j.employer IS NOT NULL RETURN j.id, toString(j.employer)"
    return dict(graph.read(query, jobs=jobs))


class Format1Record(NamedTuple):
    """`values` are those that format 1 read from its cells, and took its digest of."""

    id: str
    digest: str
    values: Properties


def format_1_records(graph: Graph, side: Side, key: str, values: Sequence[str]) -> list[Format1Record]:
    """Those with such a `key` that have not been read again since, in order of id."""
    rows = graph.read(
        f"MATCH (n:{side}) WHERE n.{key} IN $values AND n.digest IS NULL RETURN n.id, n.content_digest, n {{"
        ".location, .country, .city, region: nullIf(coalesce(n.former_region, n.region), ''), .remote, "
        ".employment_type, "
        ".salary_min, .salary_max, .salary_period, .salary_currency, .salary_yearly, .title, closes: toString(n.closes)"
        "} ORDER BY n.id",
        values=values,
    )
    return [Format1Record(*row) for row in rows]


def pin_encoder(graph: Graph, name: str) -> None:
    """Stored text vectors only compare with those of the same encoder, so the graph remembers its first."""
    graph.write("MATCH (g:CareerKG) SET g.encoder = coalesce(g.encoder, $name)", name=name)
