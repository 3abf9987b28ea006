"""The nodes near given ones, and the paths between a person and a job."""

from collections.abc import Sequence
from typing import NamedTuple

from cypher.core.concepts import KINDS, RELATIONS
from cypher.core.errors import NotFoundError
from cypher.store.graph import Graph
from cypher.store.schema import LINKS

_LABELS = ("User", "Job", *KINDS)
_RELATIONS = "|".join([*RELATIONS, *LINKS["User"].values(), *LINKS["Job"].values()])


class Bridge(NamedTuple):
    """A path through the taxonomy. `kind` is related skill or occupation."""

    kind: str
    nodes: list[tuple[str, str, str]]  # id, label and kind
    relations: list[tuple[str, bool]]  # type, and whether it points along the path


def neighbourhood(graph: Graph, ids: Sequence[str], hops: int) -> dict[str, set[str]]:
    """Ids by label, within `hops` links of `ids` in either direction."""
    reached = {
        label: set(graph.column(f"MATCH (n:{label}) WHERE n.id IN $ids RETURN n.id", ids=list(ids)))
        for label in _LABELS
    }
    if unknown := set(ids).difference(*reached.values()):
        raise NotFoundError(f"No node has the id {min(unknown)!r}.")
    frontier = reached
    for _ in range(hops):
        found = _neighbours(graph, frontier)
        frontier = {label: found[label] - reached[label] for label in _LABELS}
        reached = {label: reached[label] | found[label] for label in _LABELS}
    return reached


def _neighbours(graph: Graph, nodes: dict[str, set[str]]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {label: set() for label in _LABELS}
    for label, ids in nodes.items():
        query = f"MATCH (n:{label})-[:{_RELATIONS}]-(m) WHERE n.id IN $ids WITH DISTINCT m RETURN labels(m), m.id"
        for labels, id_ in graph.read(query, ids=list(ids)):
            for name in found.keys() & labels:
                found[name].add(id_)
    return found


def bridges(
    graph: Graph,
    *,
    held: Sequence[str],
    wanted: Sequence[str],
    own_occupations: Sequence[str],
    job_occupations: Sequence[str],
) -> list[Bridge]:
    """Paths from a person's skills and occupations to a job's."""
    rows = graph.read(
        """
        CALL () {
          MATCH (a:Skill) WHERE a.id IN $held
          MATCH p = (a)-[:broader]-(b:Skill) WHERE b.id IN $wanted RETURN p, 'related skill' AS kind
          UNION ALL
          MATCH (b:Skill) WHERE b.id IN $wanted
          MATCH p = (a:Skill)-[:broader]->()<-[:broader]-(b) WHERE a.id IN $held RETURN p, 'related skill' AS kind
          UNION ALL
          MATCH (o:Occupation) WHERE o.id IN $job_occupations
          MATCH p = (a:Skill)<-[:essential_skill|optional_skill]-(o) WHERE a.id IN $held RETURN p, 'occupation' AS kind
          UNION ALL
          MATCH (a:Occupation) WHERE a.id IN $own_occupations
          MATCH p = (a)-[:broader*1..2]-(o:Occupation) WHERE o.id IN $job_occupations RETURN p, 'occupation' AS kind
        }
        RETURN kind, [n IN nodes(p) | [n.id, n.label, labels(n)[0]]],
               [i IN range(0, length(p) - 1) |
                [type(relationships(p)[i]), startNode(relationships(p)[i]) = nodes(p)[i]]]
        ORDER BY [n IN nodes(p) | n.id]
        """,
        held=held,
        wanted=wanted,
        job_occupations=job_occupations,
        own_occupations=own_occupations,
    )
    return [Bridge(*row) for row in rows]
