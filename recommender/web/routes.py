"""The HTTP API. Ids go in the query or the body, since they may hold any character."""

import dataclasses
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request

from cypher.core.errors import InputError
from recommender.actions import accounts, overview
from recommender.actions.loading import store_cv
from recommender.actions.recommending import recommend_and_log
from recommender.results import (
    Advice,
    AuditEntry,
    Candidates,
    ClientSearch,
    Explanation,
    Found,
    JobSearch,
    JobView,
    ProfileView,
    Reaction,
    Recommendations,
    Summary,
)
from recommender.subjects import Person
from recommender.web.bodies import (
    Correction,
    Document,
    Event,
    JobFields,
    Kind,
    NewPerson,
    Profile,
    Rows,
    Text,
    TypedFact,
    Upload,
)
from recommender.web.service import KG, MAX_K, SOURCE, Filtering, Id, K, Page, Search, Tried, upload_text


async def _refuse_unknown_parameters(request: Request) -> None:
    operation = request.app.openapi()["paths"][request.scope["path"]][request.method.lower()]
    known = [each["name"] for each in operation.get("parameters", ())]
    if unknown := [name for name in request.query_params if name not in known]:
        takes = f"This takes {', '.join(known)}." if known else "This takes none."
        raise InputError(f"The parameter {unknown[0][:60]!r} is not known. {takes}")


router = APIRouter(prefix="/api", dependencies=[Depends(_refuse_unknown_parameters)])
MULTIPART = "multipart/form-data"
Status = Literal["active", "paused", "placed"]
Source = Annotated[
    str, Query(min_length=1, max_length=100, description="Only this feed may change these records later.")
]


def _pairs(facts: list[TypedFact]) -> list[tuple[str, str]]:
    return [(fact.kind, fact.value) for fact in facts]


@router.get("/health")
def health(kg: KG) -> dict[str, str | None]:
    """Whether the database answers, and which model is published."""
    return {"status": "ok", "model_version": overview.model_version(kg.workspace)}


@router.get("/recommend")
def recommend(kg: KG, user: Id, filters: Filtering, k: K = 5, with_skill: Tried = ()) -> Recommendations:
    """Ranked jobs for a stored person, with reasons. The ranking is logged."""
    return recommend_and_log(kg.workspace, Person(user, with_skill), k, filters)


@router.post("/recommend")
def recommend_for_profile(kg: KG, profile: Profile, filters: Filtering, k: K = 5) -> Recommendations:
    """Ranked jobs for skills or a CV's text. Nothing is stored."""
    return kg.recommend(Person(None, **profile.model_dump()), k, filters)


@router.get("/candidates")
def candidates(kg: KG, job: Id, filters: Filtering, k: K = 5) -> Candidates:
    """Ranked people for a job, with reasons."""
    return kg.candidates(job, k, filters)


@router.get("/explain")
def explain(
    kg: KG,
    user: Id,
    job: Id,
    filters: Filtering,
    method: Literal["all", "paths", "shap", "lime"] = "all",
    with_skill: Tried = (),
) -> Explanation:
    """Why this job, or why not. Filters decide only its place in the list."""
    return kg.explain(Person(user, with_skill), job, method, filters)


@router.get("/advise")
def advise(
    kg: KG, user: Id, filters: Filtering, target: Annotated[str, Query(max_length=300)] = "", k: K = 5
) -> Advice:
    """The skills and qualifications that would open jobs, and the steps towards a target occupation."""
    return kg.advise(user, target, k, filters)


@router.get("/suggest")
def suggest(kg: KG, q: Search, occupations: bool = False, k: K = 8) -> list[Found]:
    """The skills, or the occupations, that some typed words may mean or begin."""
    return kg.suggest(q, k, occupations=occupations)


@router.post("/extract")
def extract(kg: KG, form: Annotated[Document, Form(media_type=MULTIPART)]) -> ProfileView:
    """What is read from a CV (PDF, DOCX, text, JSON Resume or Europass). Nothing is stored."""
    return kg.extract_text(upload_text(form.file))


@router.post("/cv")
def upload_cv(kg: KG, form: Annotated[Upload, Form(media_type=MULTIPART)]) -> ProfileView:
    """Store a person from their CV. Without `user`, they get a random id."""
    return kg.profile(store_cv(kg.workspace, upload_text(form.file), form.user, form.location, form.replace))


@router.put("/users")
def put_users(kg: KG, users: Rows, source: Source = SOURCE, replace: bool = False) -> Summary:
    """Add or change people. The fields are those of a people file."""
    return kg.ingest(users=users, source=source, replace=replace)


@router.get("/users")
def search_users(
    kg: KG, q: Search = "", status: Status | None = None, counsellor: Search = "", page: Page = 1, k: K = 20
) -> ClientSearch:
    """People with all these words in their id, town, roles, goals or licences, the newest first."""
    return kg.search_users(q, status=status, counsellor=counsellor, page=page, k=k)


@router.post("/user/status", status_code=204)
def set_status(kg: KG, user: Id, status: Status) -> None:
    """Only active people are candidates, or get a digest."""
    kg.set_status(user, status)


@router.post("/user/assign", status_code=204)
def assign(kg: KG, user: Id, counsellor: Search) -> None:
    """Make a person that account's client or, with an empty name, nobody's."""
    kg.assign([user], counsellor)


@router.get("/user")
def profile(kg: KG, user: Id) -> ProfileView:
    """A person's facts, skills and occupations."""
    return kg.profile(user)


@router.post("/user")
def add_user(kg: KG, person: NewPerson) -> ProfileView:
    """Enter a person who has no CV. Without `user`, they get a random id."""
    stored_as = kg.add_user(person.user, _pairs(person.facts), person.skills)
    return dataclasses.replace(kg.profile(stored_as), notes=kg.readings(person.skills))


@router.patch("/user")
def correct(kg: KG, user: Id, correction: Correction) -> ProfileView:
    """Add or remove skills and facts by hand. Later loads keep the correction."""
    facts, forget = _pairs(correction.facts), _pairs(correction.forget)
    kg.correct(user, correction.add, correction.remove, occupations=correction.occupations, facts=facts, forget=forget)
    notes = kg.readings([*correction.add, *correction.remove], occupations=correction.occupations)
    return dataclasses.replace(kg.profile(user), notes=notes)


@router.delete("/user", status_code=204)
def erase(kg: KG, user: Id) -> None:
    """Erase a person for good."""
    kg.erase_user(user)


@router.get("/user/export")
def export(kg: KG, user: Id) -> dict[str, Any]:
    """Everything that is held on a person."""
    return kg.export_user(user)


@router.get("/user/log")
def served_rankings(kg: KG, user: Id) -> list[dict[str, Any]]:
    """The rankings that the service has given a person, newest first."""
    return [dict(entry) for entry in kg.served_rankings(user)]


@router.put("/jobs")
def put_jobs(
    kg: KG,
    jobs: Rows,
    source: Source = SOURCE,
    replace: bool = False,
    full_feed: bool = False,
    confirm_closing: Annotated[bool, Query(description="Let `full_feed` close more than half of them.")] = False,
    keep: Annotated[tuple[Text, ...], Query(max_length=50, description="Further fields to keep.")] = (),
) -> Summary:
    """Add or change jobs, as rows of a jobs file, JobPostings or a feed's own objects.

    `full_feed` closes the source's other jobs.
    """
    return kg.ingest(
        jobs=jobs, source=source, replace=replace, full_feed=full_feed, confirm_closing=confirm_closing, keep=keep
    )


@router.get("/jobs")
def search_jobs(kg: KG, q: Search = "", page: Page = 1, k: K = 20, closed: bool = False) -> JobSearch:
    """Open jobs with all these words, in any order, with a count and pages."""
    return kg.search_jobs(q, page=page, k=k, closed=closed)


@router.get("/job")
def job(kg: KG, job: Id) -> JobView:
    """A job's advert, employer, way to apply, requirements and copies."""
    return kg.job(job)


@router.patch("/job")
def edit_job(kg: KG, job: Id, fields: JobFields) -> JobView:
    """Change some of a job's fields by hand. Later loads keep the change."""
    kg.edit_job(job, fields.model_dump(exclude_none=True))
    return kg.job(job)


@router.post("/job/close", status_code=204)
def close_job(kg: KG, job: Id) -> None:
    """Stop offering a job. Later loads do not reopen it."""
    kg.close_job(job)


@router.post("/job/open", status_code=204)
def open_job(kg: KG, job: Id) -> None:
    """Offer a closed job again."""
    kg.open_job(job)


@router.post("/feedback", status_code=204)
def feedback(kg: KG, event: Event) -> None:
    """Record what a person did with a job. One that they applied for or dismissed leaves their list."""
    kg.feedback(**event.model_dump())


@router.get("/feedback")
def reactions(kg: KG, user: Id) -> list[Reaction]:
    """For each job that a person reacted to, the event that stands, newest first."""
    return kg.reactions(user)


@router.delete("/feedback", status_code=204)
def undo_feedback(kg: KG, user: Id, job: Id, kind: Kind | None = None) -> None:
    """Take back a person's event of that kind for a job, or all of them."""
    kg.undo_feedback(user, job, kind)


@router.get("/audit")
def audit(kg: KG, user: Search = "", account: Search = "", page: Page = 1, k: K = MAX_K) -> list[AuditEntry]:
    """Who saw or changed whom, newest first."""
    return accounts.trail(kg.workspace, user, account, page, k)
