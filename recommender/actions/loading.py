"""Loading the taxonomy, people and jobs."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cypher.core.entities import Side
from cypher.core.errors import ConflictError, InputError
from cypher.core.facts import TITLED
from cypher.store.caseload import counsellors_of
from cypher.store.erasure import erased_among
from cypher.store.graph import Row
from cypher.store.statistics import counts
from ingest.languages import english
from ingest.linking.linker import Document, Linked, Linker
from ingest.loader import LinkDocuments, Load, Loaded, run_load
from ingest.parsing.cv.language import check_language
from ingest.summary import Summary
from ingest.values.cells import identifier
from models import write_back
from models.cluster import linker
from recommender.actions.caseload import counsellor_named
from recommender.permits import Right, note, own_counsellor, permit
from recommender.subjects import home_place
from recommender.workspace import Workspace

NOTHING_READ = "No role, goal or skill was found in that file, so nothing was stored. Is it a CV?"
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
    permit(workspace, Right.EVERYONE if load.users or not load.jobs else Right.VACANCIES)
    if load.counsellor:
        load = replace(load, counsellor=counsellor_named(workspace, load.counsellor))
    loaded = load_and_rank(workspace, load, linker(ray))
    if loaded.people:
        note(workspace, "loaded", loaded.people)
    if load.jobs:
        note(workspace, "loaded jobs", subject=load.source)
    return loaded.summary


def load_and_rank(workspace: Workspace, load: Load, link: LinkDocuments = Linker.link) -> Loaded:
    graph = workspace.graph
    with workspace.loading:
        loaded = run_load(graph, load, workspace.knowledge(), link)
    if not load.dry_run and graph.state().model_version and counts(graph).jobs:
        scorer = workspace.scorer()
        write_back.write_new_embeddings(graph, scorer)
        if 0 < len(loaded.people) <= RANKED_AT_ONCE:
            write_back.write_rankings(graph, scorer, users=loaded.people)
    return loaded


def field_names(side: Side) -> dict[str, list[str]]:
    """The fields of a record, each with the names by which it is known."""
    return {field: [name.strip() for name in names.split(",")] for field, names in english.HEADERS[side].items()}


def id_for(typed: str, prefix: str = "cv") -> str:
    """The id under which a load would store it, so that what is checked is what is written. Or else a random one."""
    while (read := identifier(typed)) != typed:
        typed = read
    return typed or f"{prefix}_{secrets.token_hex(4)}"


def refuse_if_erased(workspace: Workspace, user: str) -> None:
    if erased_among(workspace.graph.read, [user]):
        raise InputError(f"{user!r} was erased and cannot be stored again. Choose another reference.")


def own_client(workspace: Workspace, row: Row, replace: bool = False) -> Load:
    """A load of one person, which for a counsellor can touch no other's client."""
    counsellor = own_counsellor(workspace)
    return Load(users=[[row]], replace=replace, counsellor=counsellor, is_confined=counsellor is not None)


def store_cv(workspace: Workspace, text: str, user: str, location: str, replace: bool) -> str:
    """Store what a CV says under `user`, or under a new random id, since a file's name is often a person's."""
    permit(workspace, Right.CLIENTS)
    user, counsellor = id_for(user), own_counsellor(workspace)
    stored = counsellors_of(workspace.graph, [user])
    if stored and counsellor not in (None, stored[user]):
        raise ConflictError(f"The reference {user!r} is taken. Choose another.")
    refuse_if_erased(workspace, user)
    check_language("The upload", text, lambda: workspace.knowledge().vocabulary.languages)
    if not text.strip():
        raise InputError(NOTHING_READ)
    row = {"id": user, "text": text}
    if location.strip():
        home_place(workspace, location)
        row["location"] = location
    try:
        load_and_rank(workspace, own_client(workspace, row, replace), _link_or_refuse)
    except ConflictError as error:
        raise ConflictError(
            f"Someone is already stored as {user!r}. Choose another reference, or replace their CV."
        ) from error
    note(workspace, "replaced the CV of" if stored else "added", [user])
    return user


def _link_or_refuse(linker: Linker, documents: Sequence[Document]) -> list[Linked]:
    """Linking comes before writing, so the wrong file neither makes a client nor empties one."""
    (linked,) = linker.link(documents)
    if not (linked.skills or linked.occupations or any(fact.kind in TITLED for fact in linked.facts)):
        raise InputError(NOTHING_READ)
    return [linked]
