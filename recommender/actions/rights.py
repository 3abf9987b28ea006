"""A person's rights over their data: export, the log and its expiry, and erasure."""

from pathlib import Path

import orjson
from more_itertools import unique_everseen

from cypher.core.errors import DiskError
from cypher.core.filters import NO_FILTERS, Filters
from cypher.local.backup import kept_copies
from cypher.store import erasure, people, served
from cypher.store.audit import read_trail
from cypher.store.graph import Row
from cypher.store.records import read_jobs, read_person, require
from models.serving import MODEL_FILE
from recommender.permits import note, require_client, see_client
from recommender.reasons.vacancy import filters_in_words, terms_of
from recommender.results import OpenedJob, Shown, Terms
from recommender.workspace import Workspace

AUDIT_DAYS = 730
_IMPERSONAL_FILES = (MODEL_FILE, "Job", "edges", "linker")


def export(workspace: Workspace, user: str) -> Row:
    require_client(workspace, user)
    note(workspace, "exported", [user])
    trail = [{"at": each.at, "actor": each.actor, "deed": each.deed} for each in read_trail(workspace.graph, user)]
    return people.export(workspace.graph, user) | {"audit_trail": trail}


def served_rankings(workspace: Workspace, user: str) -> list[served.LogEntry]:
    see_client(workspace, user)
    require(workspace.graph, "User", user)
    return served.read_log(workspace.graph, user)


def terms(workspace: Workspace, user: str) -> Terms:
    see_client(workspace, user)
    return terms_of(read_person(workspace.graph, user), NO_FILTERS)


def history(workspace: Workspace, user: str, most: int | None = None) -> list[Shown]:
    """The log in words. A list that was shown again on the same day stands once."""
    entries = served_rankings(workspace, user)
    entries = list(unique_everseen(entries, lambda each: (each["at"][:10], each["request"], *each["jobs"])))[:most]
    ids = [job for entry in entries for job in entry["jobs"]]
    jobs = {
        job.id: OpenedJob(job.id, job.name, job.posting.employer, job.conditions.location)
        for job in read_jobs(workspace.graph, ids)
    }
    shown = []
    for entry in entries:
        request = orjson.loads(entry["request"])
        is_digest, tried = request.pop("digest", False), request.pop("with_skill", [])
        asked = filters_in_words(Filters(**request)) + [f"as if {skill} were learnt" for skill in tried]
        listed = [jobs.get(job) or OpenedJob(job, job, None) for job in entry["jobs"]]
        shown.append(Shown(entry["at"], is_digest, asked, listed, entry["model_version"]))
    return shown


def expire_logs(workspace: Workspace, days: int) -> None:
    """`days` is for the rankings."""
    served.expire(workspace.graph, "ServedRanking", days)
    served.expire(workspace.graph, "CareerKGAudit", AUDIT_DAYS)


def erase(workspace: Workspace, user: str) -> None:
    require_client(workspace, user)
    try:
        workspace.files.clear(keep=_IMPERSONAL_FILES)  # first, so that a failure can be put right by erasing again
    except DiskError as error:
        raise DiskError(f"{user!r} was not erased. {error}") from error
    erasure.erase(workspace.graph, user)
    note(workspace, "erased", [user])
    workspace.files.clear(keep=_IMPERSONAL_FILES)  # another command may have written one meanwhile


def automatic_backups(workspace: Workspace) -> list[Path]:
    """These still hold whoever is erased after they were made."""
    return kept_copies(workspace.settings)


def readmit(workspace: Workspace, user: str) -> bool:
    return erasure.readmit(workspace.graph, user)
