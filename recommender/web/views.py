"""The counsellor's pages."""

from contextlib import suppress
from dataclasses import asdict
from importlib.resources import files
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from cypher.core.entities import EMPLOYMENT_TYPES
from cypher.core.errors import InputError, NotFoundError, NotReadyError
from cypher.core.filters import Filters
from recommender.actions import overview
from recommender.actions.loading import store_cv
from recommender.actions.recommending import recommend_and_log
from recommender.pages import link, render
from recommender.results import FACT_NAMES
from recommender.subjects import Person
from recommender.web.service import KG, MAX_K, Filtering, Id, K, Page, Search, Tried, upload_text

PEOPLE_LISTED = 12
JOBS_LISTED = 20
JOBS_IN_PLAN = 5
SKILLS_ADVISED = 4
HISTORY_SHOWN = 200

router = APIRouter(include_in_schema=False)
Field = Annotated[str, Form(max_length=2000)]


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    demo = request.app.state.kg.workspace.settings.demo
    return HTMLResponse(render(template, demo=demo, types=EMPLOYMENT_TYPES, **values), status)


def _view(user: str, filters: Filters, tried: tuple[str, ...]) -> dict[str, Any]:
    """The query that brings a person's page back as it is."""
    return {"user": user, **asdict(filters), "with_skill": [skill for skill in tried if skill]}


def _back(query: str, anchor: str) -> RedirectResponse:
    return RedirectResponse(f"/person?{query}#{anchor}", 303)


@router.get("/")
def home(request: Request, kg: KG, q: Search = "") -> HTMLResponse:
    people = overview.search_people(kg.workspace, q, PEOPLE_LISTED)
    return page(request, "home.html", q=q, people=people, counts=overview.counts(kg.workspace))


@router.post("/upload")
def upload(
    kg: KG, file: UploadFile, user: Field = "", location: Field = "", replace: Annotated[bool, Form()] = False
) -> RedirectResponse:
    stored_as = store_cv(kg.workspace, upload_text(file), user, location, replace)
    return RedirectResponse(link("/person", user=stored_as), 303)


@router.post("/enter")
def enter(kg: KG, user: Field = "", role: Field = "", goal: Field = "", home: Field = "") -> RedirectResponse:
    typed = {"role": role, "goal": goal, "home": home}
    stored_as = kg.add_user(user, {kind: text for kind, text in typed.items() if text.strip()})
    return RedirectResponse(link("/person", user=stored_as), 303)


@router.post("/fact")
def fact(kg: KG, user: Field, back: Field, kind: Field = "", value: Field = "", forget: Field = "") -> RedirectResponse:
    """`forget` is a kind and a value, with = between them."""
    forgotten, _, words = forget.partition("=")
    kg.correct(user, facts=[] if forget else [(kind, value)], forget=[(forgotten, words)] if forget else [])
    return _back(back, "facts")


@router.get("/person")
def person(
    request: Request,
    kg: KG,
    user: Id,
    filters: Filtering,
    k: K = 10,
    with_skill: Tried = (),
    added_skill: Search = "",
    added_occupation: Search = "",
) -> HTMLResponse:
    view, profile = _view(user, filters, with_skill), kg.profile(user)
    result, advice, before, problem = None, None, {}, None
    try:
        result = recommend_and_log(kg.workspace, Person(user, view["with_skill"]), k, filters)
        advice = kg.advise(user, k=SKILLS_ADVISED, filters=filters)
        if view["with_skill"]:
            before = {job.job: job.rank for job in kg.recommend(user, MAX_K, filters).recommendations}
    except InputError as error:  # a mistyped filter or an empty profile: the page stays, so that it can be put right
        problem = str(error)
    return page(
        request,
        "person.html",
        view=view,
        profile=profile,
        kinds=FACT_NAMES,
        readings={
            "Skill": kg.readings([added_skill] if added_skill else []),
            "Occupation": kg.readings([added_occupation] if added_occupation else [], occupations=True),
        },
        result=result,
        advice=advice,
        before=before,
        problem=problem,
        settled=[each for each in kg.reactions(user) if each.kind != "viewed"],
    )


@router.post("/correct")
def correct(
    kg: KG,
    user: Field,
    back: Field,
    add: Annotated[str, Form(max_length=200)] = "",
    remove: Field = "",
    occupations: Annotated[bool, Form()] = False,
) -> RedirectResponse:
    kg.correct(user, [add] if add else [], [remove] if remove else [], occupations=occupations)
    kind = "occupation" if occupations else "skill"
    return _back(f"{back}&{urlencode({f'added_{kind}': add})}" if add else back, f"{kind}s")


@router.post("/feedback")
def feedback(
    kg: KG, user: Field, job: Field, kind: Annotated[Literal["applied", "dismissed"], Form()], back: Field
) -> RedirectResponse:
    kg.feedback(user, job, kind)
    return _back(back, "jobs")


@router.post("/feedback/undo")
def undo_feedback(kg: KG, user: Field, job: Field, kind: Field, back: Field) -> RedirectResponse:
    with suppress(NotFoundError):  # a second click
        kg.undo_feedback(user, job, kind)
    return _back(back, "jobs")


@router.get("/match")
def match(request: Request, kg: KG, user: Id, job: Id, filters: Filtering, with_skill: Tried = ()) -> HTMLResponse:
    view = _view(user, filters, with_skill)
    return page(
        request, "explanation.html", view=view, e=kg.explain(Person(user, view["with_skill"]), job, filters=filters)
    )


@router.get("/plan")
def plan(request: Request, kg: KG, user: Id, filters: Filtering, target: Search = "") -> HTMLResponse:
    try:
        advice, problem = kg.advise(user, target, SKILLS_ADVISED, filters), None
    except NotFoundError as error:
        advice, problem = kg.advise(user, None, SKILLS_ADVISED, filters), str(error)
    result = recommend_and_log(kg.workspace, Person(user), JOBS_IN_PLAN, filters)
    return page(
        request,
        "plan.html",
        view=_view(user, filters, ()),
        result=result,
        advice=advice,
        advised=SKILLS_ADVISED,
        target=target,
        problem=problem,
    )


@router.get("/history")
def history(request: Request, kg: KG, user: Id) -> HTMLResponse:
    return page(
        request,
        "history.html",
        user=user,
        entries=kg.served_rankings(user)[:HISTORY_SHOWN],
        days=request.app.state.log_days,
    )


@router.get("/jobs")
def jobs(
    request: Request, kg: KG, q: Search = "", number: Annotated[Page, Query(alias="page")] = 1, closed: bool = False
) -> HTMLResponse:
    return page(request, "jobs.html", closed=closed, found=kg.search_jobs(q, page=number, k=JOBS_LISTED, closed=closed))


@router.get("/job")
def job(request: Request, kg: KG, job: Id, filters: Filtering, k: K = 10) -> HTMLResponse:
    vacancy, result, problem = kg.job(job), None, None
    try:
        result = kg.candidates(job, k, filters)
    except (InputError, NotReadyError) as error:  # a closed job or a mistyped filter: the advert is still shown
        problem = str(error)
    return page(request, "job.html", view=asdict(filters), job=vacancy, result=result, problem=problem)


@router.get("/docs")
def docs(request: Request) -> HTMLResponse:
    """FastAPI's own page would load scripts from outside."""
    return page(request, "docs.html", api=request.app.openapi())


@router.get("/page.js")
def script() -> Response:
    return Response(files("recommender").joinpath("templates/page.js").read_bytes(), media_type="text/javascript")
