"""Reading and writing the taxonomy, and the concepts that records bring with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from more_itertools import chunked
from neo4j import ManagedTransaction

from cypher.core.concepts import KINDS, RELATIONS, Concept, Edge, Wording
from cypher.core.entities import Properties
from cypher.core.hashing import fingerprint
from cypher.core.progress import progress
from cypher.store.graph import Graph
from cypher.store.schema import LINKS

_EDGE_BATCH = 1000  # sources
_ADD_EDGES = """
UNWIND $rows AS row MATCH (a:{source} {{id: row[0]}})
WITH a, row, [(a)-[:{relation}]->(old) | old.id] AS present
UNWIND [id IN row[1] WHERE NOT id IN present] AS id
MATCH (b:{target} {{id: id}}) CREATE (a)-[:{relation} {{origin: a.origin}}]->(b)
"""
_REMOVE_EDGES = """
UNWIND $rows AS row MATCH (:{source} {{id: row[0]}})-[old:{relation}]->(b:{target})
WHERE b.id IN row[1] AND old.origin = 'esco' DELETE old
"""


def read_concepts(graph: Graph, ids: Sequence[str] | None = None) -> list[Concept]:
    """All concepts, or those named, in a fixed order."""
    return _read(graph, KINDS, "" if ids is None else "WHERE c.id IN $values", ids)


def read_brought(graph: Graph) -> list[Concept]:
    """Those that came with records, and with no taxonomy."""
    return _read(graph, ("Skill", "Occupation"), "WHERE c.origin IN $values", ["record", "tool"])


def _read(graph: Graph, kinds: Sequence[str], where: str, values: Sequence[str] | None) -> list[Concept]:
    concepts: list[Concept] = []
    for kind in kinds:
        rows = graph.read(
            f"MATCH (c:{kind}) {where} "
            "RETURN c.id, c.label, c.origin, c.description, c.code, c.aliases, c.own_aliases, c.language, "
            "[other IN c.other_languages | "
            "[other, c['label_' + other], c['description_' + other], c['aliases_' + other]]]",
            values=values,
        )
        concepts += sorted((_concept(kind, row) for row in rows), key=lambda concept: concept.id)
    return concepts


def _concept(kind: str, row: Sequence[Any]) -> Concept:
    id_, label, origin, description, code, aliases, own_aliases, language, translations = row
    return Concept(
        id=id_,
        kind=kind,
        label=label or id_,
        origin=origin or "file",
        description=description or "",
        code=code or "",
        aliases=tuple(aliases or ()),
        own_aliases=tuple(own_aliases or ()),
        language=language or "",
        translations=tuple(
            Wording(other, name, text or "", tuple(names or ())) for other, name, text, names in translations or ()
        ),
    )


def _properties(concept: Concept) -> Properties:
    properties: Properties = {
        "id": concept.id,
        "label": concept.label,
        "origin": concept.origin,
        "description": concept.description,
        "code": concept.code,
        "aliases": concept.aliases,
        "own_aliases": concept.own_aliases,
        "language": concept.language,
        "other_languages": [wording.language for wording in concept.translations],
    }
    for wording in concept.translations:
        properties[f"label_{wording.language}"] = wording.label
        properties[f"description_{wording.language}"] = wording.description
        properties[f"aliases_{wording.language}"] = wording.aliases
    return {name: value or None for name, value in properties.items()}


def read_edges(graph: Graph, origin: str | None = None) -> Iterator[Edge]:
    """All, or those with this `origin`. One that was made in Cypher has none."""
    labels, where = "|".join(KINDS), "WHERE r.origin = $origin" if origin else ""
    for relation in RELATIONS:
        query = f"MATCH (a:{labels})-[r:{relation}]->(b:{labels}) {where} RETURN a.id, collect(b.id)"
        for source, targets in graph.read(query, origin=origin):
            yield from (Edge(source, relation, target) for target in targets)


def _merge(tx: ManagedTransaction, concepts: Sequence[Concept], overwrite: bool) -> dict[str, int]:
    """Returns how many of each kind were new."""
    created = {}
    for kind in {concept.kind for concept in concepts}:
        rows = [_properties(concept) for concept in concepts if concept.kind == kind]
        query = f"UNWIND $rows AS row MERGE (c:{kind} {{id: row.id}}) {'' if overwrite else 'ON CREATE'} SET c += row"
        created[kind] = tx.run(query, rows=rows).consume().counters.nodes_created
    return created


def _stamp(tx: ManagedTransaction, token: str) -> None:
    """Record that the taxonomy changed, so that local copies of it go stale."""
    tx.run("MATCH (g:CareerKG) SET g.taxonomy = $token", token=token).consume()


def _stamp_invented(tx: ManagedTransaction, revision: int) -> None:
    tx.run("MATCH (g:CareerKG) SET g.invented = $revision", revision=revision).consume()


def add_missing(tx: ManagedTransaction, concepts: Sequence[Concept], revision: int) -> int:
    """Add those of these concepts that the graph lacks. Returns how many of them are skills."""
    created = _merge(tx, concepts, overwrite=False)
    if any(created.values()):
        _stamp_invented(tx, revision)
    return created.get("Skill", 0)


def drop_unused(tx: ManagedTransaction, revision: int) -> None:
    """Delete concepts that records invented and that nothing names any more. Their labels are personal data."""
    deleted = 0
    for kind in ("Skill", "Occupation"):
        query = f"MATCH (c:{kind} {{origin: 'record'}}) WHERE NOT EXISTS {{ (c)--() }} DELETE c"
        deleted += tx.run(query).consume().counters.nodes_deleted
    if deleted:
        _stamp_invented(tx, revision)


def count_demand(graph: Graph) -> dict[str, int]:
    """The number of jobs of each occupation that has any."""
    query = (
        f"MATCH (o:Occupation) WITH o, COUNT {{ (o)<-[:{LINKS['Job']['Occupation']}]-() }} AS jobs WHERE jobs > 0 "
        "RETURN collect([o.id, jobs])"
    )
    return dict(graph.column(query)[0])


def named_by_jobs(graph: Graph, kind: str) -> set[str]:
    """The ids of the invented concepts that some job names, and that are therefore nobody's secret."""
    query = f"MATCH (c:{kind} {{origin: 'record'}}) WHERE EXISTS {{ (c)<-[:{LINKS['Job'][kind]}]-() }} RETURN c.id"
    return set(graph.column(query))


def _statements(template: str, edges: Iterable[Edge], kinds: Mapping[str, str]) -> Iterator[tuple[str, list[Any]]]:
    """`template` for each shape of edge, with batches of rows: a source, and its targets."""
    by_statement: dict[tuple[str, str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for edge in edges:
        by_statement[kinds[edge.source], edge.relation, kinds[edge.target]][edge.source].append(edge.target)
    for (source, relation, target), targets in by_statement.items():
        for rows in chunked(targets.items(), _EDGE_BATCH):
            yield template.format(source=source, relation=relation, target=target), rows


def write_taxonomy(
    graph: Graph,
    concepts: Sequence[Concept],
    edges: Sequence[Edge],
    kinds: Mapping[str, str],
    stale_edges: Sequence[Edge] = (),
) -> None:
    """Add or update concepts, add `edges` and remove `stale_edges`, all at once. `kinds` has the label of every id."""
    token = fingerprint(graph.state().taxonomy, concepts, edges, stale_edges)
    statements = [*_statements(_REMOVE_EDGES, stale_edges, kinds), *_statements(_ADD_EDGES, edges, kinds)]

    def write(tx: ManagedTransaction, _: int) -> None:
        _merge(tx, concepts, overwrite=True)
        for query, rows in progress(statements, "Writing the taxonomy"):
            tx.run(query, rows=rows).consume()
        _stamp(tx, token)

    graph.exclusively(write)


def absorb(graph: Graph, moves: Sequence[tuple[Concept, str]]) -> None:
    """Move the links of concepts that records invented to the taxonomy's concept of the same name."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        for concept, target in moves:
            for relation in (LINKS["User"][concept.kind], LINKS["Job"][concept.kind], "rejected", "teaches"):
                tx.run(
                    f"MATCH (n)-[old:{relation}]->(:{concept.kind} {{id: $id}}), (c:{concept.kind} {{id: $target}}) "
                    f"MERGE (n)-[new:{relation}]->(c) ON CREATE SET new = properties(old) SET n.revision = $revision",
                    id=concept.id,
                    target=target,
                    revision=revision,
                ).consume()
            tx.run(f"MATCH (c:{concept.kind} {{id: $id}}) DETACH DELETE c", id=concept.id).consume()
        _stamp(tx, fingerprint(moves, revision))

    graph.change(write)
