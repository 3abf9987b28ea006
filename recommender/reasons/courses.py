"""The courses that teach what advice names."""

from collections.abc import Collection, Sequence

import numpy as np

from cypher.core.courses import Course
from cypher.store.courses import courses_teaching
from cypher.store.graph import Graph
from cypher.store.requirements import requirement_id
from models.ranking.embedder import Embedder

MOST_COURSES = 3


def courses_for_skill(graph: Graph, embedder: Embedder, skill: str) -> list[Course]:
    """Those that teach it come before those that teach a near-equivalent, and the more focused first."""
    catalogue = embedder.catalogue
    covering = np.setdiff1d(catalogue.coverage.skills.having(catalogue.rows.get(skill, -1)), catalogue.occupation_rows)
    taught = courses_teaching(graph, [skill, *(catalogue.ids[row] for row in covering)])
    taught.sort(key=lambda each: (skill not in each.ids, len(each.ids)))
    return [each.course for each in taught[:MOST_COURSES]]


def courses_for_qualification(graph: Graph, kind: str, value: str, subjects: Collection[str]) -> list[Course]:
    """A degree must teach one of the skills in `subjects`, since one in any subject would not do."""
    taught = courses_teaching(graph, [requirement_id(kind, value)])
    if kind == "education":
        taught = [each for each in taught if not each.ids.isdisjoint(subjects)]
    taught.sort(key=lambda each: -len(each.ids.intersection(subjects)))
    return [each.course for each in taught[:MOST_COURSES]]


def distinct(courses: Sequence[Course]) -> list[Course]:
    return list(dict.fromkeys(courses))[:MOST_COURSES]
