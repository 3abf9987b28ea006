"""A person's facts. Those that they have one of are properties, and the rest are links to nodes that people share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from neo4j import ManagedTransaction

from cypher.core.entities import Properties
from cypher.core.facts import ONE_OF_EACH, Fact, FactKind, in_order
from cypher.store.graph import Run
from cypher.store.requirements import requirement_id
from cypher.store.shared_nodes import SharedNodes, link_shared, unlink_shared

Imply = Callable[[Sequence[Fact]], list[Fact]]  # adds the facts that follow from the others
_LINKS: dict[FactKind, tuple[str, str]] = {
    "role": ("held_role", "Role"),
    "goal": ("wants", "Role"),
    "refusal": ("refuses", "Role"),
    "licence": ("holds", "Requirement"),
    "no_licence": ("lacks", "Requirement"),
    "language": ("speaks", "Requirement"),
}
_OF_A_ROLE = ("start", "end", "occupation", "vector", "recency", "is_main")
RELATIONS = [relation for relation, _ in _LINKS.values()]
_PROPERTIES: dict[FactKind, str] = {kind: kind for kind in ONE_OF_EACH}
_PROPERTIES |= {"hours": "employment_type", "home": "location"}


class Held(NamedTuple):
    """`removed` are the marks of facts that were taken away by hand."""

    facts: Sequence[Fact] = ()
    removed: Sequence[str] = ()


# Cypher for what `facts_from` takes, of the person n.
_OWN = ", ".join(f"[toString(n.{name}), n.{kind}_evidence, n.{kind}_basis]" for kind, name in _PROPERTIES.items())
FACTS = (
    f"[{_OWN}], [(n)-[r:{'|'.join(RELATIONS)}]->(c) WHERE c.careerkg_id IS NOT NULL "
    "| [type(r), coalesce(r.title, c.value, c.label), coalesce(r.title, c.label), properties(r)]]"
)
_KINDS = {relation: kind for kind, (relation, _) in _LINKS.items()}


def facts_from(values: Sequence[Any], links: Sequence[Any]) -> list[Fact]:
    facts = [
        Fact(kind, value, value, evidence, basis or "column")
        for kind, (value, evidence, basis) in zip(_PROPERTIES, values, strict=True)
        if value is not None
    ]
    for relation, value, label, link in sorted(links, key=lambda row: row[3].get("position", len(links))):
        more = {name: link[name] for name in ("evidence", "basis", *_OF_A_ROLE) if name in link}
        facts.append(Fact(_KINDS[relation], value, label, **more))
    return in_order(facts)


def read_facts(run: Run, users: Sequence[str]) -> dict[str, Held]:
    rows = run(f"MATCH (n:User) WHERE n.id IN $users RETURN n.id, n.removed_facts, {FACTS}", users=users)
    return {user: Held(facts_from(values, links), removed or ()) for user, removed, values, links in rows}


def merged(stored: Held, loaded: Sequence[Fact], only_cv: bool, imply: Imply) -> list[Fact]:
    """What was entered or removed by hand stays so. A CV also leaves alone what it does not speak of."""
    loaded = [fact for fact in loaded if fact.mark not in stored.removed]
    kinds = {fact.kind for fact in loaded}

    def stays(fact: Fact) -> bool:
        is_not_the_cvs = fact.basis == "column" or fact.kind in ("home", "hours")
        return fact.basis == "hand" or (only_cv and is_not_the_cvs and fact.kind not in kinds)

    kept = list(filter(stays, stored.facts))
    keys = {fact.key for fact in kept}
    facts = imply([*kept, *(fact for fact in loaded if fact.key not in keys)])
    return [fact for fact in facts if fact.mark not in stored.removed or fact.basis == "hand"]


def fact_properties(facts: Sequence[Fact]) -> Properties:
    """A place has more properties than its name, and hours that a column gave are among the person's terms."""
    properties: Properties = {}
    by_kind: dict[str, Fact] = {fact.kind: fact for fact in facts}
    for kind in ONE_OF_EACH:
        fact = by_kind.get(kind)
        is_plain = fact is None or fact.basis == "column"
        properties[f"{kind}_evidence"] = fact and fact.evidence
        properties[f"{kind}_basis"] = None if fact is None or is_plain else fact.basis
        if kind not in ("home", "hours"):
            properties[kind] = fact and (int(fact.value) if kind == "years" else fact.value)
        elif fact and kind == "hours" and not is_plain:
            properties |= {"employment_type": fact.value, "employment_types": None}
    return properties


def link_facts(tx: ManagedTransaction, by_user: Mapping[str, Sequence[Fact]]) -> None:
    nodes: dict[FactKind, SharedNodes] = {}
    for user, facts in by_user.items():
        for position, fact in enumerate(fact for fact in facts if fact.kind in _LINKS):
            link = {"evidence": fact.evidence, "basis": fact.basis, "position": position}
            if _LINKS[fact.kind][1] == "Role":
                id_, node = fact.value.casefold(), {"label": fact.value}
                link |= {"title": fact.value} | {name: getattr(fact, name) for name in _OF_A_ROLE}
            else:
                kind = fact.kind.removeprefix("no_")
                id_, node = requirement_id(kind, fact.value), {"kind": kind, "value": fact.value, "label": fact.label}
            nodes.setdefault(fact.kind, {}).setdefault(id_, (node, []))[1].append([user, link])
    for kind, some in nodes.items():
        relation, label = _LINKS[kind]
        link_shared(tx, "User", relation, label, some)


def unlink_facts(tx: ManagedTransaction, users: Sequence[str]) -> None:
    unlink_shared(tx, "User", RELATIONS, users)
