"""From format 1 to format 2."""

from more_itertools import chunked

from cypher.core.concepts import KINDS, RELATIONS
from cypher.store.graph import Graph
from cypher.store.taxonomy import drop_unused

BATCH = 1000


def _in_batches(graph: Graph, query: str, ids: list[str]) -> None:
    for batch in chunked(ids, BATCH):
        graph.write_exclusively(query, ids=batch)


def rename_digests(graph: Graph) -> None:
    """Format 1's digest is of the parsed content. That of the raw cells is filled in when a file is loaded again."""
    for side in ("User", "Job"):
        waiting = graph.column(f"MATCH (n:{side}) WHERE n.reader IS NULL RETURN collect(n.id)")[0]
        query = (
            f"MATCH (n:{side}) WHERE n.id IN $ids AND n.reader IS NULL "
            "SET n.content_digest = n.digest, n.reader = 1 REMOVE n.digest"
        )
        _in_batches(graph, query, waiting)


def add_manifests(graph: Graph) -> None:
    graph.write(
        "MATCH (m:Model) WHERE m.layout IS NULL SET m.layout = 1, m.features = $features",
        features=["cosine", "consensus", "coverage", "occupation", "locality", "taste"],
    )


def mark_english_labels(graph: Graph) -> None:
    """Format 1 did not keep ESCO's language. Any but English stays unknown, until its files are loaded again."""
    concepts = "MATCH (c:Skill|Occupation|SkillGroup|IscoGroup {origin: 'esco'})"
    english = graph.column(
        f"{concepts} WHERE c.description IS NOT NULL "
        "RETURN avg(toInteger(c.description CONTAINS ' the ' OR c.description CONTAINS ' and '))"
    )[0]
    if english is not None and english > 0.5:
        graph.write(f"{concepts} WHERE c.language IS NULL SET c.language = 'en'")


def mark_esco_links(graph: Graph) -> None:
    """A newer ESCO replaces only its own links. Format 1 did not say which those are, so all count that could be."""
    for kind in KINDS:
        sources = graph.column(f"MATCH (a:{kind} {{origin: 'esco'}}) RETURN a.id")
        query = (
            f"MATCH (a:{kind})-[r:{'|'.join(RELATIONS)}]->({{origin: 'esco'}}) "
            "WHERE a.id IN $ids AND r.origin IS NULL SET r.origin = 'esco'"
        )
        _in_batches(graph, query, sources)


def drop_leftover_labels(graph: Graph) -> None:
    """Format 1 kept a label after the only person who named it had been replaced or erased."""
    graph.change(drop_unused)


def outdate_vectors(graph: Graph) -> None:
    """Format 1 did not notice changes in Cypher, so the next `refresh` rewrites every vector."""
    graph.write_exclusively("MATCH (g:CareerKG) SET g.edited = g.revision")


def make_people_active(graph: Graph) -> None:
    waiting = graph.column("MATCH (u:User) WHERE u.status IS NULL RETURN collect(u.id)")[0]
    _in_batches(graph, "MATCH (u:User) WHERE u.id IN $ids SET u.status = coalesce(u.status, 'active')", waiting)


STEPS = (
    rename_digests,
    make_people_active,
    add_manifests,
    mark_english_labels,
    mark_esco_links,
    drop_leftover_labels,
    outdate_vectors,
)
