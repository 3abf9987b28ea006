"""Skills, occupations, their groups, and the links among them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from more_itertools import chunked
from neo4j import ManagedTransaction

from cypher.graph import LINKS, Graph
from cypher.progress import progress

KINDS = ("Skill", "Occupation", "SkillGroup", "IscoGroup")
RELATIONS = ("essential_skill", "optional_skill", "broader")
Edge = tuple[str, str, str]  # source id, relation, target id


@dataclass(frozen=True, slots=True)
class Concept:
    """`aliases` are a taxonomy's, and count only where the context agrees. `own_aliases` are the user's, and always do.

    `origin` is "esco", "file" (a skills file) or "record" (named by a person or a job, and in no taxonomy).
    """

    id: str
    kind: str
    label: str
    origin: str
    description: str = ""
    code: str = ""
    aliases: tuple[str, ...] = ()
    own_aliases: tuple[str, ...] = ()


def read_concepts(graph: Graph, ids: Sequence[str] | None = None) -> list[Concept]:
    """All concepts, or those named, in a fixed order."""
    concepts = [
        Concept(
            id_, kind, label or id_, origin or "file", description or "", code or "", tuple(a or ()), tuple(o or ())
        )
        for kind in KINDS
        for id_, label, origin, description, code, a, o in graph.stream(
            f"MATCH (c:{kind}) {'' if ids is None else 'WHERE c.id IN $ids'} "
            "RETURN c.id, c.label, c.origin, c.description, c.code, c.aliases, c.own_aliases",
            ids=ids,
        )
    ]
    return sorted(concepts, key=lambda concept: (KINDS.index(concept.kind), concept.id))


def read_edges(graph: Graph) -> Iterator[Edge]:
    for relation in RELATIONS:
        for source, targets in graph.stream(
            f"MATCH (a:{'|'.join(KINDS)})-[:{relation}]->(b:{'|'.join(KINDS)}) RETURN a.id, collect(b.id)"
        ):
            yield from ((source, relation, target) for target in targets)


def _merge_concepts(tx: ManagedTransaction, concepts: Sequence[Concept], overwrite: bool) -> None:
    for kind in {concept.kind for concept in concepts}:
        rows = [
            {name: getattr(concept, name) or None for name in Concept.__annotations__ if name != "kind"}
            for concept in concepts
            if concept.kind == kind
        ]
        query = f"UNWIND $rows AS row MERGE (c:{kind} {{id: row.id}}) {'' if overwrite else 'ON CREATE'} SET c += row"
        tx.run(query, rows=rows).consume()


def _stamp(tx: ManagedTransaction, token: str) -> None:
    """Record that the taxonomy changed, so that local copies of it go stale."""
    tx.run("MATCH (g:CareerKG) SET g.taxonomy = $token", token=token).consume()


def add_invented(tx: ManagedTransaction, concepts: Sequence[Concept], revision: int) -> None:
    """Add concepts that records name and the graph lacks, and record that local lists of concepts are stale."""
    _merge_concepts(tx, concepts, overwrite=False)
    tx.run("MATCH (g:CareerKG) SET g.invented = $revision", revision=revision).consume()


def fingerprint(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def write_taxonomy(graph: Graph, concepts: Sequence[Concept], edges: Iterable[Edge], kinds: Mapping[str, str]) -> None:
    """Add or update concepts, and add edges that the graph lacks. `kinds` gives the label of every id."""
    token = fingerprint(graph.state().taxonomy, concepts, edges)
    groups: dict[tuple[str, str, str], dict[str, list[str]]] = {}
    for source, relation, target in edges:
        groups.setdefault((kinds[source], relation, kinds[target]), {}).setdefault(source, []).append(target)
    batches = [(shape, batch) for shape, links in groups.items() for batch in chunked(links.items(), 1000)]

    def write(tx: ManagedTransaction, _: int) -> None:
        _merge_concepts(tx, concepts, overwrite=True)
        for (source, relation, target), batch in progress(batches, "Writing the taxonomy"):
            tx.run(
                f"UNWIND $rows AS row MATCH (a:{source} {{id: row[0]}}) "
                f"WITH a, row, [(a)-[:{relation}]->(old) | old.id] AS present "
                "UNWIND [id IN row[1] WHERE NOT id IN present] AS id "
                f"MATCH (b:{target} {{id: id}}) CREATE (a)-[:{relation}]->(b)",
                rows=batch,
            ).consume()
        _stamp(tx, token)

    graph.exclusively(write)


def absorb(graph: Graph, moves: Sequence[tuple[Concept, str]]) -> None:
    """Move the links of concepts that records invented to the taxonomy's concept of the same name."""

    def write(tx: ManagedTransaction, revision: int) -> None:
        for concept, target in moves:
            for relation in (LINKS["User"][concept.kind], LINKS["Job"][concept.kind], "rejected"):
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
