"""Adding a job by hand, editing it, closing it, and opening it again."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from cypher.core.entities import Job
from cypher.core.errors import ConflictError
from cypher.store import jobs
from cypher.store.records import absent, read_descriptions, read_job, require
from recommender.permits import Right, note, permit
from recommender.reasons.vacancy import fields_as_typed
from recommender.workspace import Workspace


def set_open(workspace: Workspace, job: str, is_open: bool) -> None:
    permit(workspace, Right.VACANCIES)
    require(workspace.graph, "Job", job)
    jobs.set_open(workspace.graph, job, is_open)
    note(workspace, "reopened the job" if is_open else "closed the job", subject=job)


def add(workspace: Workspace, job: str, fields: Mapping[str, str]) -> str:
    """Returns its id, which is a random one if `job` is empty. It has no source, so no feed closes it."""
    from ingest.editing import check_fields
    from ingest.loader import Load
    from recommender.actions.loading import id_for, load_and_rank

    permit(workspace, Right.VACANCIES)
    job = id_for(job, "vacancy")
    if not absent(workspace.graph, "Job", [job]):
        raise ConflictError(f"There is already a job with the reference {job!r}. Choose another, or edit that one.")
    check_fields(workspace.graph, {"title": "", **fields}, {})
    load_and_rank(workspace, Load(jobs=[[{"id": job, "posted": date.today().isoformat(), **fields}]]))
    note(workspace, "added the job", subject=job)
    return job


def fields_of(workspace: Workspace, job: str) -> dict[str, str]:
    """Those that can be edited, as they would be typed."""
    permit(workspace, Right.VACANCIES)
    return fields_as_typed(_whole(workspace, job))


def edit(workspace: Workspace, job: str, fields: Mapping[str, str]) -> None:
    """Only what differs changes. An empty text clears a field."""
    from ingest.editing import edit_job

    permit(workspace, Right.VACANCIES)
    with workspace.loading:
        stored = _whole(workspace, job)
        before = fields_as_typed(stored)
        typed = {
            name: text for name, text in fields.items() if name not in before or text.split() != before[name].split()
        }
        if typed:
            edit_job(workspace.graph, workspace.knowledge(), stored, typed, before)
            note(workspace, "edited the job", subject=job)


def revert(workspace: Workspace, job: str) -> None:
    """Let the next load of the job's record undo the edits."""
    permit(workspace, Right.VACANCIES)
    require(workspace.graph, "Job", job)
    jobs.forget_edits(workspace.graph, job)
    note(workspace, "gave up the edits to the job", subject=job)


def _whole(workspace: Workspace, job: str) -> Job:
    return replace(read_job(workspace.graph, job), description=read_descriptions(workspace.graph, [job]).get(job))
