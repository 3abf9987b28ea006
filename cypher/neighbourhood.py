"""The nodes near given ones, and the paths between a person and a job."""

from collections.abc import Sequence

from cypher.errors import NotFoundError
from cypher.graph import LINKS, Graph, Row
from cypher.taxonomy import KINDS, RELATIONS

_LABELS = ("User", "Job", *KINDS)
_RELATIONS = "|".join([*RELATIONS, *(name for links in LINKS.values() for name in links.values())])


def neighbourhood(graph: Graph, ids: Sequence[str], hops: int) -> dict[str, set[str]]:
    """Ids by label, within `hops` links of `ids` in either direction."""
    reached = {
        label: {row[0] for row in graph.stream(f"MATCH (n:{label}) WHERE n.id IN $ids RETURN n.id", ids=list(ids))}
        for label in _LABELS
    }
    if unknown := set(ids).difference(*reached.values()):
        raise NotFoundError(f"No node has the id {min(unknown)!r}.")
    frontier = {label: set(found) for label, found in reached.items()}
    for _ in range(hops):
        found: dict[str, set[str]] = {label: set() for label in _LABELS}
        for label, some in frontier.items():
            query = f"MATCH (n:{label})-[:{_RELATIONS}]-(m) WHERE n.id IN $ids WITH DISTINCT m RETURN labels(m), m.id"
            for labels, id_ in graph.stream(query, ids=list(some)):
                for name in set(labels) & set(_LABELS):
                    found[name].add(id_)
        frontier = {label: found[label] - reached[label] for label in _LABELS}
        reached = {label: reached[label] | found[label] for label in _LABELS}
    return reached


def bridges(
    graph: Graph,
    held: Sequence[str],
    wanted: Sequence[str],
    job_occupations: Sequence[str],
    own_occupations: Sequence[str],
) -> list[Row]:
    """Paths through the taxonomy from a person's skills and occupations to a job's.

    Each has `nodes` (id, label, kind) and `relations` (type, and whether it points along the path).
    """
    return graph.read(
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
        RETURN kind, [n IN nodes(p) | {id: n.id, label: n.label, kind: labels(n)[0]}] AS nodes,
               [i IN range(0, length(p) - 1) |
                {type: type(relationships(p)[i]), forward: startNode(relationships(p)[i]) = nodes(p)[i]}] AS relations
        ORDER BY [n IN nodes(p) | n.id]
        """,
        held=held,
        wanted=wanted,
        job_occupations=job_occupations,
        own_occupations=own_occupations,
    )


def skill_statistics(graph: Graph) -> list[Row]:
    """For each skill in use, how many people hold it and how many open jobs ask for it."""
    return graph.read(
        "MATCH (s:Skill) WITH s, COUNT { (s)<-[:has_skill]-() } AS people, "
        "COUNT { (s)<-[:requires_skill]-(j {open: true}) WHERE coalesce(j.closes >= date(), true) } AS jobs "
        "WHERE people + jobs > 0 RETURN s.label AS skill, people, jobs ORDER BY skill"
    )


def skills_per_person(graph: Graph) -> list[int]:
    return [row[0] for row in graph.stream("MATCH (u:User) RETURN COUNT { (u)-[:has_skill]->() }")]
