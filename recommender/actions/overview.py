"""What a graph holds."""

from cypher.store import rankings, statistics
from recommender.workspace import Workspace


def counts(workspace: Workspace) -> statistics.Counts:
    return statistics.counts(workspace.graph)


def model_version(workspace: Workspace) -> str | None:
    """Fails at once if the database does not answer."""
    workspace.graph.ping()
    return workspace.graph.state().model_version


def someone_ranked(workspace: Workspace) -> str | None:
    return rankings.someone_ranked(workspace.graph)
