"""From Neo4j to PyTorch Geometric."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import torch
from torch_geometric.data import HeteroData

from cypher.core.concepts import KINDS
from cypher.core.entities import Entity, Side
from cypher.store.graph import Graph
from cypher.store.neighbourhood import neighbourhood
from cypher.store.records import read_jobs, read_people
from cypher.store.schema import LINKS
from ingest.knowledge import Knowledge
from models.training.snapshot import Snapshot, read_snapshot

_Node = tuple[str, int]  # its type, and its row


def to_pyg(graph: Graph, knowledge: Knowledge, around: Sequence[str] | None = None, hops: int = 2) -> HeteroData:
    """The whole graph, or everything within `hops` links of the nodes with the ids in `around`.

    Node types are the graph's labels and edge types its relationships. `data["Job"].ids` lists the nodes in row order.
    """
    if around is None:
        return hetero_data(read_snapshot(graph, knowledge, limit=None))
    ids = neighbourhood(graph, around, hops)
    near = Snapshot(
        concepts=[concept for concept in knowledge.concepts if concept.id in ids[concept.kind]],
        edges=knowledge.edges,
        users=list(read_people(graph, list(ids["User"]))),
        jobs=list(read_jobs(graph, list(ids["Job"]))),
    )
    return hetero_data(near)


def hetero_data(snapshot: Snapshot) -> HeteroData:
    """Links to nodes outside the snapshot are left out."""
    ids = {kind: [concept.id for concept in snapshot.concepts if concept.kind == kind] for kind in KINDS}
    concepts = {id_: (kind, row) for kind in KINDS for row, id_ in enumerate(ids[kind])}
    ids["User"] = [user.id for user in snapshot.users]
    ids["Job"] = [job.id for job in snapshot.jobs]
    pairs: dict[tuple[str, str, str], list[tuple[int, int]]] = defaultdict(list)
    for source, relation, target in _links(snapshot, concepts):
        if source and target:
            pairs[source[0], relation, target[0]].append((source[1], target[1]))
    data = HeteroData()
    for kind, own in ids.items():
        data[kind].ids, data[kind].num_nodes = own, len(own)
    for edge_type in sorted(pairs):
        data[edge_type].edge_index = torch.tensor(pairs[edge_type]).T.contiguous()
    return data


def _links(snapshot: Snapshot, concepts: dict[str, _Node]) -> Iterator[tuple[_Node | None, str, _Node | None]]:
    for source, relation, target in snapshot.edges:
        yield concepts.get(source), relation, concepts.get(target)
    sides: dict[Side, Sequence[Entity]] = {"User": snapshot.users, "Job": snapshot.jobs}
    for side, entities in sides.items():
        for row, entity in enumerate(entities):
            for kind, links in (("Skill", entity.skills), ("Occupation", entity.occupations)):
                for link in links:
                    yield (side, row), LINKS[side][kind], concepts.get(link.id)


def triples(data: HeteroData) -> torch.Tensor:
    """(head, relation, tail) rows. Nodes are numbered through the types in order: concepts, people, jobs."""
    offsets = data.node_offsets
    relations = sorted({relation for _, relation, _ in data.edge_types})
    parts = [torch.zeros((0, 3), dtype=torch.long)]
    for source, relation, target in data.edge_types:
        heads, tails = data[source, relation, target].edge_index
        numbers = torch.full_like(heads, relations.index(relation))
        parts.append(torch.stack([heads + offsets[source], numbers, tails + offsets[target]], 1))
    return torch.cat(parts)
