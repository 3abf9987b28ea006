"""Loading the taxonomy, people and jobs."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cypher.core.errors import ConflictError, InputError
from cypher.store.erasure import erased_among
from cypher.store.statistics import counts
from ingest.loader import Load, run_load
from ingest.parsing.cv.language import check_language
from ingest.summary import Summary
from models import write_back
from models.cluster import linker
from recommender.subjects import home_place
from recommender.workspace import Workspace

RANKED_AT_ONCE = 1000  # people; after a larger load, their stored rankings wait for `refresh` or `train`


class PaperFiles(NamedTuple):
    users: Sequence[Path] = ()
    jobs: Sequence[Path] = ()
    skills: Sequence[Path] = ()


def paper_files(folder: Path) -> PaperFiles:
    """The paper's three files in a folder."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Give a single file with --users, --jobs or --skills.")

    def named(name: str) -> list[Path]:
        return [path for path in folder.iterdir() if path.name.lower() == name]

    found = PaperFiles(users=named("cvs.json"), jobs=named("jvs.json"), skills=named("skills.json"))
    if not any(found):
        raise InputError(
            f"{folder}: no cvs.json, jvs.json or skills.json here. For a folder of CVs, use --users {folder}."
        )
    return found


def ingest(workspace: Workspace, load: Load, ray: str | None = None) -> Summary:
    graph = workspace.graph
    with workspace.loading:
        loaded = run_load(graph, load, workspace.knowledge(), linker(ray))
    if not load.dry_run and graph.state().model_version and counts(graph).jobs:
        scorer = workspace.scorer()
        write_back.write_embeddings(graph, scorer)
        if 0 < len(loaded.people) <= RANKED_AT_ONCE:
            write_back.write_rankings(graph, scorer, users=loaded.people)
    return loaded.summary


def new_id() -> str:
    return f"cv_{secrets.token_hex(4)}"


def store_cv(workspace: Workspace, text: str, user: str, location: str, replace: bool) -> str:
    """Store what a CV says under `user`, or under a new random id, since a file's name is often a person's."""
    user = user.strip() or new_id()
    check_language("The upload", text, lambda: workspace.knowledge().vocabulary.languages)
    row = {"id": user, "text": text}
    if location.strip():
        home_place(workspace, location)
        row["location"] = location
    try:
        summary = ingest(workspace, Load(users=[[row]], replace=replace))
    except ConflictError as error:
        raise ConflictError(
            f"Someone is already stored as {user!r}. Choose another reference, or replace their CV."
        ) from error
    if summary.skipped and erased_among(workspace.graph.read, [user]):
        raise InputError(f"{user!r} was erased and cannot be stored again. Choose another reference.")
    return user
