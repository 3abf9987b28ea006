"""Setting up the demo's graph."""

from cypher.store.taxonomy import write_taxonomy
from ingest.loader import Load
from recommender.actions import loading, training
from recommender.demo import sample
from recommender.workspace import Workspace

USER = "user_99"


def load_taxonomy(workspace: Workspace) -> None:
    concepts, edges = sample.taxonomy()
    write_taxonomy(workspace.graph, concepts, edges, {concept.id: concept.kind for concept in concepts})


def prepare(workspace: Workspace) -> None:
    """Load the sample and train, unless that is done already."""
    if workspace.graph.state().model_version:
        training.refresh(workspace)
        return
    load_taxonomy(workspace)
    people, jobs = sample.records()
    loading.ingest(workspace, Load(users=[people], jobs=[jobs], source="demo"))
    training.train(workspace, seed=0, tuned=False, qrels=None, ray=None)
