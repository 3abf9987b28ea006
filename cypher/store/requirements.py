"""A job's requirements and its employer, as nodes that jobs share.

Users may have nodes of their own with these labels, so ours are those with a `careerkg_id`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from neo4j import ManagedTransaction

from cypher.core.entities import Job, Requirement
from cypher.store.graph import Graph

RELATIONS = ("requires", "posted_by")
# Cypher for what `requirements_from` takes, of the job n.
REQUIREMENTS = (
    "[(n)-[r:requires]->(q:Requirement) WHERE q.careerkg_id IS NOT NULL | [q.kind, q.value, q.label, "
    "coalesce(r.evidence, ''), coalesce(r.basis, 'column'), coalesce(r.essential, true), "
    "coalesce(r.or_experience, false), coalesce(r.one_of, false)]]"
)
_ORDER = ("restriction", "level", "years", "education", "licence", "language")


def requirements_from(rows: Sequence[Sequence[Any]]) -> list[Requirement]:
    return in_order([Requirement(*row) for row in rows])


def in_order(requirements: Sequence[Requirement]) -> list[Requirement]:
    return sorted(requirements, key=lambda each: (not each.essential, _ORDER.index(each.kind), each.value))


def link_requirements(tx: ManagedTransaction, by_job: Mapping[str, Sequence[Requirement]]) -> None:
    nodes: dict[str, tuple[dict[str, str], list[Any]]] = {}
    for job, requirements in by_job.items():
        for each in requirements:
            node = {"kind": each.kind, "value": each.value, "label": each.label}
            link = {"evidence": each.evidence, "basis": each.basis, "essential": each.essential}
            flags = {name: True for name in ("or_experience", "one_of") if getattr(each, name)}
            nodes.setdefault(f"{each.kind}:{each.value}", (node, []))[1].append([job, link | flags])
    _link(tx, "Requirement", "requires", nodes)


def link_employers(tx: ManagedTransaction, jobs: Sequence[Job]) -> None:
    nodes: dict[str, tuple[dict[str, str], list[Any]]] = {}
    for job in jobs:
        if name := job.posting.employer:
            nodes.setdefault(name.casefold(), ({"name": name}, []))[1].append([job.id, {}])
    _link(tx, "Employer", "posted_by", nodes)


def _link(tx: ManagedTransaction, label: str, relation: str, nodes: Mapping[str, tuple[Any, Any]]) -> None:
    """`nodes` has each one's properties, and its jobs with the properties of their links."""
    if nodes:
        tx.run(
            f"UNWIND $rows AS row MERGE (c:{label} {{careerkg_id: row[0]}}) ON CREATE SET c += row[1] "
            f"WITH c, row UNWIND row[2] AS link MATCH (j:Job {{id: link[0]}}) CREATE (j)-[r:{relation}]->(c) SET r "
            f"= link[1]",
            rows=[(id_, *node) for id_, node in nodes.items()],
        ).consume()


def unlink(tx: ManagedTransaction, jobs: Sequence[str], kind: str | None = None) -> None:
    """Remove these jobs' links, or only their requirements of one kind, and then the nodes that no job has."""
    tx.run(
        f"MATCH (j:Job)-[r:{'|'.join(RELATIONS)}]->(c) WHERE j.id IN $jobs AND c.careerkg_id IS NOT NULL "
        "AND ($kind IS NULL OR c.kind = $kind) DELETE r WITH DISTINCT c WHERE NOT EXISTS { (c)--() } DELETE c",
        jobs=jobs,
        kind=kind,
    ).consume()


def replace_licences(graph: Graph, by_job: Mapping[str, Sequence[Requirement]]) -> None:
    def write(tx: ManagedTransaction, revision: int) -> None:
        unlink(tx, list(by_job), "licence")
        link_requirements(tx, by_job)
        tx.run(
            "MATCH (j:Job) WHERE j.id IN $jobs SET j.revision = $revision", jobs=list(by_job), revision=revision
        ).consume()

    graph.change(write)


def own_licences(graph: Graph) -> str | None:
    """The user's table of licences, as JSON."""
    return next(iter(graph.column("MATCH (g:CareerKG) RETURN g.licences")), None)


def keep_own_licences(graph: Graph, table: str) -> None:
    graph.write_exclusively("MATCH (g:CareerKG) SET g.licences = $table", table=table)
