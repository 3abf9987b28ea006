"""Counts over the whole graph."""

from typing import NamedTuple

from cypher.store.graph import Graph
from cypher.store.rankings import UNAVAILABLE


class Counts(NamedTuple):
    users: int
    jobs: int
    skills: int
    occupations: int


class SkillUse(NamedTuple):
    """How many people hold a skill, and how many open jobs ask for it."""

    skill: str
    people: int
    jobs: int


class Exposure(NamedTuple):
    job: str
    title: str | None
    people: int


def counts(graph: Graph) -> Counts:
    return Counts(*graph.read("RETURN COUNT {(:User)}, COUNT {(:Job)}, COUNT {(:Skill)}, COUNT {(:Occupation)}")[0])


def skills_in_use(graph: Graph) -> list[SkillUse]:
    rows = graph.read(
        "MATCH (s:Skill) WITH s, COUNT { (s)<-[:has_skill]-() } AS people, "
        f"COUNT {{ (s)<-[:requires_skill]-(j) WHERE NOT {UNAVAILABLE} }} AS jobs "
        "WHERE people + jobs > 0 RETURN s.label AS skill, people, jobs ORDER BY skill"
    )
    return [SkillUse(*row) for row in rows]


def skills_per_person(graph: Graph) -> list[int]:
    return graph.column("MATCH (u:User) RETURN COUNT { (u)-[:has_skill]->() }")


def exposure(graph: Graph, k: int) -> list[Exposure]:
    """For each open job, how many people's stored top `k` it is in. The most shown come first."""
    rows = graph.read(
        f"MATCH (j:Job) WHERE NOT {UNAVAILABLE} RETURN j.id AS job, j.title, "
        "COUNT { (j)<-[r:recommended]-() WHERE r.rank <= $k } AS people ORDER BY people DESC, job",
        k=k,
    )
    return [Exposure(*row) for row in rows]
