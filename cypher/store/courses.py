"""Courses, and what they teach. Users may have `Course` nodes of their own, so ours are those with a `careerkg_id`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from neo4j import ManagedTransaction

from cypher.core.concepts import Concept
from cypher.core.courses import Course, Syllabus
from cypher.store.graph import Graph
from cypher.store.requirements import requirement_id
from cypher.store.taxonomy import add_missing, drop_unused

_UNLINK = """
MATCH (n:Course)-[r:teaches]->(c) WHERE n.careerkg_id IN $ids DELETE r
WITH DISTINCT c WHERE c:Requirement AND c.careerkg_id IS NOT NULL AND NOT EXISTS { (c)--() } DELETE c
"""
_WRITE = """
UNWIND $rows AS row MERGE (n:Course {careerkg_id: row.properties.id}) SET n += row.properties
WITH n, row
CALL (n, row) { UNWIND row.skills AS id MATCH (s:Skill {id: id}) CREATE (n)-[:teaches]->(s) }
CALL (n, row) {
  UNWIND row.qualifications AS each MERGE (q:Requirement {careerkg_id: each[0]}) ON CREATE SET q += each[1]
  CREATE (n)-[:teaches]->(q)
}
"""
_TEACHING = """
CALL () {
  MATCH (n:Course)-[:teaches]->(c:Skill) WHERE c.id IN $ids RETURN n
  UNION
  MATCH (n:Course)-[:teaches]->(c:Requirement) WHERE c.careerkg_id IN $ids RETURN n
}
WITH n WHERE n.careerkg_id IS NOT NULL AND coalesce(n.open, true)
RETURN n.careerkg_id, coalesce(n.title, n.careerkg_id), n.provider, n.url, n.details,
  [(n)-[:teaches]->(c) | coalesce(c.careerkg_id, c.id)]
ORDER BY n.careerkg_id
"""


class Taught(NamedTuple):
    """`ids` are those of its skills and its requirements."""

    course: Course
    ids: set[str]


def judge_courses(graph: Graph, digests: dict[str, str]) -> Counter[str]:
    """How many of these, each an id with the digest of its row, are added, updated and skipped."""
    query = "MATCH (n:Course) WHERE n.careerkg_id IN $ids RETURN n.careerkg_id, n.digest"
    stored: dict[str, str] = dict(graph.read(query, ids=list(digests)))
    return Counter(
        "added" if id_ not in stored else "skipped" if stored[id_] == digest else "updated"
        for id_, digest in digests.items()
    )


def write_courses(
    graph: Graph, syllabuses: Sequence[Syllabus], digests: dict[str, str], concepts: Sequence[Concept]
) -> int:
    """Each replaces the stored course with its id. Returns how many of `concepts` were new skills."""
    rows = [
        {
            "properties": asdict(each.course) | {"open": each.is_open, "digest": digests[each.course.id]},
            "skills": each.skills,
            "qualifications": [
                [requirement_id(q.kind, q.value), {"kind": q.kind, "value": q.value, "label": q.label}]
                for q in each.qualifications
            ],
        }
        for each in syllabuses
    ]

    def write(tx: ManagedTransaction, revision: int) -> int:
        new_skills = add_missing(tx, concepts, revision)
        tx.run(_UNLINK, ids=[each.course.id for each in syllabuses]).consume()
        tx.run(_WRITE, rows=rows).consume()
        drop_unused(tx, revision)
        return new_skills

    return graph.change(write)


def courses_teaching(graph: Graph, ids: Sequence[str]) -> list[Taught]:
    """The open courses that teach any of these skills or requirements."""
    return [Taught(Course(*fields), set(taught)) for *fields, taught in graph.read(_TEACHING, ids=ids)]
