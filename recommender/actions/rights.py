"""A person's rights over their data: export, the log and its expiry, and erasure."""

from pathlib import Path

from cypher.core.errors import DiskError
from cypher.local.backup import kept_copies
from cypher.store import erasure, people, served
from cypher.store.graph import Row
from cypher.store.records import require
from models.serving import MODEL_FILE
from recommender.workspace import Workspace

_IMPERSONAL_FILES = (MODEL_FILE, "Job", "edges", "linker")


def export(workspace: Workspace, user: str) -> Row:
    require(workspace.graph, "User", user)
    return people.export(workspace.graph, user)


def served_rankings(workspace: Workspace, user: str) -> list[served.LogEntry]:
    require(workspace.graph, "User", user)
    return served.read_log(workspace.graph, user)


def expire_log(workspace: Workspace, days: int) -> None:
    served.expire_log(workspace.graph, days)


def erase(workspace: Workspace, user: str) -> None:
    require(workspace.graph, "User", user)
    try:
        workspace.files.clear(keep=_IMPERSONAL_FILES)  # first, so that a failure can be put right by erasing again
    except DiskError as error:
        raise DiskError(f"{user!r} was not erased. {error}") from error
    erasure.erase(workspace.graph, user)
    workspace.files.clear(keep=_IMPERSONAL_FILES)  # another command may have written one meanwhile


def automatic_backups(workspace: Workspace) -> list[Path]:
    """These still hold whoever is erased after they were made."""
    return kept_copies(workspace.settings)


def readmit(workspace: Workspace, user: str) -> bool:
    return erasure.readmit(workspace.graph, user)
