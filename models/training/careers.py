"""Roles, career moves and events, as further triples for TransE and further edges for the GAT."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import torch
from torch_geometric.data import HeteroData

from cypher.core.entities import Event, Job, latest_events
from models.training import config
from models.training.snapshot import Snapshot

_Pairs = list[tuple[int, int]]


def career_triples(snapshot: Snapshot, data: HeteroData) -> torch.Tensor:
    """Numbered as `export.triples` are, with relations of their own. Moves and interests join two occupations."""
    offsets = data.node_offsets
    nodes = {kind: {id_: offsets[kind] + row for row, id_ in enumerate(data[kind].ids)} for kind in data.node_types}
    works, jobs = nodes["Occupation"] | nodes["IscoGroup"], {job.id: job for job in snapshot.jobs}
    pairs: dict[str, _Pairs] = {name: [] for name in ("role", "goal", "liked", "dismissed")}
    moves, interests = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for person in snapshot.users:
        own = nodes["User"][person.id]
        for fact in person.facts:
            if fact.kind in pairs and fact.occupation in works:
                pairs[fact.kind].append((own, works[fact.occupation]))
        events = [event for event in latest_events(person.feedback).values() if event.job in jobs]
        for event in events:
            pairs["dismissed" if event.kind == "dismissed" else "liked"].append((own, nodes["Job"][event.job]))
        roles = [works[fact.occupation] for fact in person.facts if fact.kind == "role" and fact.occupation in works]
        moves.update({(older, newer) for newer, older in pairwise(roles)})
        interests.update({(role, liked) for role in roles[:1] for liked in _liked_work(events, jobs, works)})
    for name, counts in (("move", moves), ("interest", interests)):
        pairs[name] = sorted(
            pair for pair, count in counts.items() if count >= config.FEWEST_MOVERS and len({*pair}) > 1
        )
    first = len({relation for _, relation, _ in data.edge_types})
    rows = [(head, first + number, tail) for number, some in enumerate(pairs.values()) for head, tail in some]
    return torch.tensor(rows, dtype=torch.long).reshape(-1, 3)


def _liked_work(events: Sequence[Event], jobs: Mapping[str, Job], works: Mapping[str, int]) -> Iterator[int]:
    for event in events:
        if event.kind != "dismissed":
            yield from (works[link.id] for link in jobs[event.job].occupations if link.id in works)
