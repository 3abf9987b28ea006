"""The paths in the graph that join a person to a job."""

from collections.abc import Mapping, Sequence

from cypher.core.entities import Job
from cypher.store.graph import Graph
from cypher.store.neighbourhood import bridges
from models.ranking.embedder import Embedder
from recommender.reasons.match import Match
from recommender.results import GraphPath, Node, Relation
from recommender.subjects import Subject

PATHS_OF_A_KIND = 3
RELATED_FROM = 0.55  # the cosine of two skills in the model; ESCO's groups alone are too wide
SHARED, RELATED, OCCUPATION = "shared skill", "related skill", "occupation"


def find_paths(
    graph: Graph, embedder: Embedder, subject: Subject, job: Job, match: Match, credit: Mapping[str, float]
) -> list[GraphPath]:
    """Those through the items with the most `credit` come first."""
    person = subject.person
    entries = embedder.entries_of([job, person], subject.extra)
    start, end = Node(subject.user or "", subject.user or "you", "User"), Node(job.id, job.name, "Job")

    def path(kind: str, nodes: Sequence[Node], relations: Sequence[Relation] = ()) -> GraphPath:
        first = Relation(f"has_{nodes[0].kind.lower()}", forward=True)
        last = Relation(f"requires_{nodes[-1].kind.lower()}", forward=False)
        return GraphPath(kind, [start, *nodes, end], [first, *relations, last])

    paths = [path(SHARED, [Node(skill.id, skill.label, "Skill")]) for skill in match.matched]
    if match.occupation:
        paths.append(path(OCCUPATION, [Node(match.occupation.id, match.occupation.label, "Occupation")]))
    shared = {skill.id for skill in match.matched}
    for bridge in bridges(
        graph,
        held=[link.id for link in person.skills if link.id in entries and link.id not in shared],
        wanted=[link.id for link in job.skills if link.id in entries and link.id not in shared],
        own_occupations=[link.id for link in person.occupations],
        job_occupations=[link.id for link in job.occupations],
    ):
        nodes = [Node(*node) for node in bridge.nodes]
        if bridge.kind != RELATED or entries[nodes[0].id].vector @ entries[nodes[-1].id].vector >= RELATED_FROM:
            paths.append(path(bridge.kind, nodes, [Relation(*relation) for relation in bridge.relations]))
    paths.sort(key=lambda path: (-credit.get(path.nodes[1].id, 0), len(path.nodes)))

    by_kind = ([path for path in paths if path.kind == kind] for kind in (SHARED, RELATED, OCCUPATION))
    return [path for some in by_kind for path in some[:PATHS_OF_A_KIND]]
