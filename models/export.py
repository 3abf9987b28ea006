"""From Neo4j to PyTorch Geometric."""

from collections.abc import Iterator, Sequence

import torch
from torch_geometric.data import HeteroData

from cypher.graph import LINKS, Graph, Side
from cypher.neighbourhood import neighbourhood
from cypher.taxonomy import KINDS
from ingest.knowledge import Knowledge
from models.snapshot import Snapshot, read_snapshot, read_some


def to_pyg(graph: Graph, around: Sequence[str] | None = None, hops: int = 2) -> HeteroData:
    """The whole graph, or everything within `hops` links of the nodes with the ids in `around`.

    Node types are the graph's labels and edge types its relationships. `data["Job"].ids` lists the nodes in row order.
    """
    knowledge = Knowledge(graph, graph.state())
    if around is None:
        return hetero_data(read_snapshot(graph, knowledge, limit=None))
    ids = neighbourhood(graph, around, hops)
    concepts = [concept for concept in knowledge.concepts if concept.id in ids[concept.kind]]
    users, jobs = read_some(graph, "User", sorted(ids["User"])), read_some(graph, "Job", sorted(ids["Job"]))
    return hetero_data(Snapshot(concepts, knowledge.edges, users, jobs))


def hetero_data(snapshot: Snapshot) -> HeteroData:
    """Links to nodes outside the snapshot are left out."""
    ids = {kind: [concept.id for concept in snapshot.concepts if concept.kind == kind] for kind in KINDS}
    concept = {id_: (kind, row) for kind in KINDS for row, id_ in enumerate(ids[kind])}
    pairs: dict[tuple[str, str, str], list[tuple[int, int]]] = {}
    for source, relation, target in _links(snapshot, concept):
        if source and target:
            pairs.setdefault((source[0], relation, target[0]), []).append((source[1], target[1]))
    data = HeteroData()
    for kind, some in (ids | {"User": [u.id for u in snapshot.users], "Job": [j.id for j in snapshot.jobs]}).items():
        data[kind].ids, data[kind].num_nodes = some, len(some)
    for edge_type in sorted(pairs):
        data[edge_type].edge_index = torch.tensor(pairs[edge_type]).T.contiguous()
    return data


_Node = tuple[str, int]


def _links(snapshot: Snapshot, concept: dict[str, _Node]) -> Iterator[tuple[_Node | None, str, _Node | None]]:
    for source, relation, target in snapshot.edges:
        yield concept.get(source), relation, concept.get(target)
    sides: tuple[Side, Side] = ("User", "Job")
    for side, entities in zip(sides, (snapshot.users, snapshot.jobs), strict=True):
        for row, entity in enumerate(entities):
            for kind, links in (("Skill", entity.skills), ("Occupation", entity.occupations)):
                yield from (((side, row), LINKS[side][kind], concept.get(link.id)) for link in links)


def triples(data: HeteroData) -> torch.Tensor:
    """(head, relation, tail) rows. Nodes are numbered through the types in order: concepts, people, jobs."""
    offsets = data.node_offsets
    names = sorted({relation for _, relation, _ in data.edge_types})
    parts = [
        torch.stack(
            [index[0] + offsets[source], torch.full_like(index[0], names.index(relation)), index[1] + offsets[target]],
            1,
        )
        for (source, relation, target), index in (data.edge_index_dict.items() if data.edge_types else ())
    ]
    return torch.cat(parts) if parts else torch.zeros((0, 3), dtype=torch.long)
