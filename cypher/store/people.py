"""Corrections to a person, and everything that is held on them."""

from collections.abc import Sequence
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.core.concepts import Concept
from cypher.core.entities import Conditions, Link, Place
from cypher.core.facts import Fact, value_of
from cypher.store import facts
from cypher.store.graph import Graph, Row, plain
from cypher.store.properties import place_properties
from cypher.store.schema import LINKS
from cypher.store.served import read_log
from cypher.store.taxonomy import add_missing

_LINKED = "|".join(LINKS["User"].values())


def correct(graph: Graph, user: str, add: Sequence[Concept], remove: Sequence[Concept]) -> None:
    """Add or remove skills and occupations by hand. Later loads respect this."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        def relink(concept: Concept, old: str, new: str) -> None:
            tx.run(
                f"MATCH (u:User {{id: $user}}), (c:{concept.kind} {{id: $id}}) "
                f"MERGE (u)-[r:{new}]->(c) SET r.by_hand = true, u.revision = $revision "
                f"WITH u, c MATCH (u)-[old:{old}]->(c) DELETE old",
                user=user,
                id=concept.id,
                revision=revision,
            ).consume()

        add_missing(tx, [concept for concept in add if not concept.in_taxonomy], revision)
        for concept in add:
            relink(concept, old="rejected", new=LINKS["User"][concept.kind])
        for concept in remove:
            relink(concept, old=LINKS["User"][concept.kind], new="rejected")

    graph.change(write)


class FactChange(NamedTuple):
    """`home` is the place of an entered home."""

    entered: Sequence[Fact]
    forgotten: Sequence[Fact]
    home: Place | None
    imply: facts.Imply


def correct_facts(graph: Graph, user: str, change: FactChange) -> None:
    """Later loads respect this."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        held = facts.read_facts(tx.run, [user])[user]
        marks, keys = {fact.mark for fact in change.forgotten}, {fact.key for fact in change.entered}
        removed = sorted({*held.removed, *marks} - {fact.mark for fact in change.entered})
        kept = [fact for fact in held.facts if fact.mark not in marks and fact.key not in keys]
        entered = {fact.key: fact for fact in change.entered}.values()
        own = [fact for fact in change.imply([*kept, *entered]) if fact.mark not in removed]
        kinds = {fact.kind for fact in change.forgotten}
        properties = dict.fromkeys(["employment_type", "employment_types"] if "hours" in kinds else [])
        if change.home or "home" in kinds:
            home = Conditions(value_of(own, "home"), (change.home,)) if change.home else Conditions()
            properties |= place_properties(home) | {"default_place": None}
        properties |= facts.fact_properties(own) | {"removed_facts": removed or None, "revision": revision}
        tx.run("MATCH (u:User {id: $user}) SET u += $properties", user=user, properties=properties).consume()
        facts.unlink_facts(tx, [user])
        facts.link_facts(tx, {user: own})
        before, after = _occupations_of(held.facts), _occupations_of(own)
        if before != after:
            _relink_roles(tx, user, before, after)

    graph.change(write)


def _occupations_of(own: Sequence[Fact]) -> list[Link]:
    roles = (fact for fact in reversed(own) if fact.kind == "role")
    links = (Link(r.occupation, recency=r.recency or 0.0, evidence=r.value) for r in roles if r.occupation)
    return list({link.id: link for link in links}.values())


def _relink_roles(tx: ManagedTransaction, user: str, before: Sequence[Link], after: Sequence[Link]) -> None:
    gone = list({link.id for link in before} - {link.id for link in after})
    tx.run(
        "MATCH (:User {id: $user})-[r:has_occupation]->(o) WHERE o.id IN $gone AND r.evidence IS NOT NULL DELETE r",
        user=user,
        gone=gone,
    ).consume()
    tx.run(
        "MATCH (u:User {id: $user}) UNWIND $links AS link MATCH (o:Occupation {id: link.id}) "
        "WHERE NOT (u)-[:rejected]->(o) MERGE (u)-[r:has_occupation]->(o) "
        "ON CREATE SET r.evidence = link.evidence, r.by_hand = true "
        "WITH r, link WHERE r.evidence IS NOT NULL SET r.recency = link.recency",
        user=user,
        links=[link._asdict() for link in after],
    ).consume()


def export(graph: Graph, user: str) -> Row:
    """Every property of the person and of each of their relationships, and their log."""
    properties, links = graph.read(
        "MATCH (u:User {id: $user}) RETURN properties(u), COLLECT { MATCH (u)-[r]-(n) "
        "RETURN {type: type(r), id: n.id, label: coalesce(n.label, n.title), properties: properties(r)} "
        "ORDER BY type(r), n.id, r.position }",
        user=user,
    )[0]
    return {
        "user": user,
        "properties": plain(properties),
        "links": plain(links),
        "served_rankings": read_log(graph, user),
    }


def format_1_with_phrases(graph: Graph) -> list[str]:
    """The people who have not been read again since, and whose links have evidence."""
    return graph.column(
        f"MATCH (u:User {{reader: 1}}) WHERE EXISTS {{ (u)-[r:{_LINKED}]->() WHERE r.evidence IS NOT NULL }} "
        "RETURN u.id"
    )


def phrases_of(graph: Graph, users: Sequence[str]) -> tuple[list[str], list[str]]:
    """The evidence of their skills, and of their occupations."""
    query = "MATCH (u:User)-[r:%s]->() WHERE u.id IN $users AND r.evidence IS NOT NULL RETURN DISTINCT r.evidence"
    skills, titles = (graph.column(query % relation, users=users) for relation in LINKS["User"].values())
    return skills, titles


def remove_phrases(graph: Graph, users: Sequence[str], phrases: Sequence[str]) -> int:
    """With their links, and the vector and ranking that those shaped. A link that was confirmed by hand stays.

    Returns how many phrases went.
    """

    def write(tx: ManagedTransaction, revision: int) -> int:
        counts = tx.run(
            f"MATCH (u:User)-[r:{_LINKED}]->() WHERE u.id IN $users AND r.evidence IN $phrases "
            "WITH u, collect(r) AS links, count(DISTINCT r.evidence) AS count "
            "FOREACH (r IN [r IN links WHERE r.by_hand] | SET r = {by_hand: true}) "
            "FOREACH (r IN [r IN links WHERE r.by_hand IS NULL] | DELETE r) "
            "FOREACH (r IN [(u)-[r:recommended]->() | r] | DELETE r) "
            "SET u.revision = $revision REMOVE u.embedding, u.recommended_jobs, u.q_values, u.ranked_for RETURN count",
            users=users,
            phrases=phrases,
            revision=revision,
        )
        return sum(row[0] for row in counts)

    return graph.change(write) if phrases else 0
