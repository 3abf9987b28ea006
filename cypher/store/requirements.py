"""A job's requirements and its employer, as nodes that jobs share."""

from collections.abc import Mapping, Sequence
from typing import Any

from neo4j import ManagedTransaction

from cypher.core.entities import Job, Requirement
from cypher.store.graph import Graph
from cypher.store.shared_nodes import SharedNodes, link_shared, unlink_shared

RELATIONS = ("requires", "posted_by")
# Cypher for what `requirements_from` takes, of the job n.
REQUIREMENTS = (
    "[(n)-[r:requires]->(q:Requirement) WHERE q.careerkg_id IS NOT NULL | [q.kind, q.value, q.label, "
    "coalesce(r.evidence, ''), coalesce(r.basis, 'column'), coalesce(r.essential, true), "
    "coalesce(r.or_experience, false), coalesce(r.one_of, false)]]"
)
_ORDER = ("restriction", "level", "years", "education", "licence", "language")


def requirement_id(kind: str, value: str) -> str:
    return f"{kind}:{value}"


def requirements_from(rows: Sequence[Sequence[Any]]) -> list[Requirement]:
    return in_order([Requirement(*row) for row in rows])


def in_order(requirements: Sequence[Requirement]) -> list[Requirement]:
    return sorted(requirements, key=lambda each: (not each.essential, _ORDER.index(each.kind), each.value))


def link_requirements(tx: ManagedTransaction, by_job: Mapping[str, Sequence[Requirement]]) -> None:
    nodes: SharedNodes = {}
    for job, requirements in by_job.items():
        for each in requirements:
            node = {"kind": each.kind, "value": each.value, "label": each.label}
            link = {"evidence": each.evidence, "basis": each.basis, "essential": each.essential}
            flags = {name: True for name in ("or_experience", "one_of") if getattr(each, name)}
            nodes.setdefault(requirement_id(each.kind, each.value), (node, []))[1].append([job, link | flags])
    link_shared(tx, "Job", "requires", "Requirement", nodes)


def link_employers(tx: ManagedTransaction, jobs: Sequence[Job]) -> None:
    nodes: SharedNodes = {}
    for job in jobs:
        if name := job.posting.employer:
            nodes.setdefault(name.casefold(), ({"name": name}, []))[1].append([job.id, {}])
    link_shared(tx, "Job", "posted_by", "Employer", nodes)


def unlink(tx: ManagedTransaction, jobs: Sequence[str], kind: str | None = None) -> None:
    """Remove these jobs' links, or only their requirements of one kind."""
    unlink_shared(tx, "Job", RELATIONS, jobs, kind)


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
