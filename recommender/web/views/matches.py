"""A client's jobs, one match, and their plan."""

from datetime import date
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from cypher.core.entities import STATUSES
from cypher.core.errors import InputError, NotFoundError
from recommender.actions import caseload
from recommender.actions.recommending import recommend_and_log
from recommender.permits import Right, has
from recommender.reasons.vacancy import filters_in_words
from recommender.results import FACT_HINTS, FACT_NAMES
from recommender.subjects import Person
from recommender.web.service import KG, MAX_K, Id, K, Search, Tried
from recommender.web.views.common import MENDABLE, Filtering, TypedFilters, page

JOBS_IN_PLAN = 5
SKILLS_ADVISED = 4
OPENINGS_IN_PLAN = 3

router = APIRouter()


def _view(user: str, filters: TypedFilters, tried: tuple[str, ...]) -> dict[str, Any]:
    """The query that brings a person's page back as it is."""
    return {"user": user, **filters.typed, "with_skill": [skill for skill in tried if skill]}


@router.get("/person")
def person(
    request: Request,
    kg: KG,
    user: Id,
    filtering: Filtering,
    k: K = 10,
    with_skill: Tried = (),
    added_skill: Search = "",
    added_occupation: Search = "",
) -> HTMLResponse:
    view, profile = _view(user, filtering, with_skill), kg.profile(user)
    result, advice, before, problem = None, None, {}, None
    try:
        filters = filtering.read()
        result = recommend_and_log(kg.workspace, Person(user, view["with_skill"]), k, filters)
        advice = kg.advise(user, k=SKILLS_ADVISED, filters=filters)
        if view["with_skill"]:
            before = {job.job: job.rank for job in kg.recommend(user, MAX_K, filters).recommendations}
    except MENDABLE as error:
        problem = str(error)
    return page(
        request,
        "person.html",
        view=view,
        profile=profile,
        client=caseload.client(kg.workspace, user),
        statuses=STATUSES,
        counsellors=caseload.counsellors(kg.workspace) if has(request.state.actor, Right.EVERYONE) else [],
        kinds=FACT_NAMES,
        hints=FACT_HINTS,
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


@router.get("/match")
def match(request: Request, kg: KG, user: Id, job: Id, filtering: Filtering, with_skill: Tried = ()) -> HTMLResponse:
    view = _view(user, filtering, with_skill)
    whom = Person(user, view["with_skill"])
    try:
        return page(request, "explanation.html", view=view, e=kg.explain(whom, job, filters=filtering.read()))
    except InputError as error:  # filters decide only its place in the list
        return page(request, "explanation.html", view=view, e=kg.explain(whom, job), alert=str(error))


@router.get("/plan")
def plan(
    request: Request, kg: KG, user: Id, filtering: Filtering, target: Search = "", with_skill: Tried = ()
) -> HTMLResponse:
    caseload.client(kg.workspace, user)
    view = _view(user, filtering, with_skill)
    whom, result, advice, asked, problem = Person(user, view["with_skill"]), None, None, [], None
    try:
        filters = filtering.read()
        result = recommend_and_log(kg.workspace, whom, JOBS_IN_PLAN, filters, avoid_weak=True)
        asked = filters_in_words(filters, result.place)
        try:
            advice = kg.advise(whom, target, OPENINGS_IN_PLAN, filters)
        except (NotFoundError, InputError) as error:  # of the route alone
            advice, problem = kg.advise(whom, None, OPENINGS_IN_PLAN, filters), str(error)
    except MENDABLE as error:
        result, problem = None, str(error)
    return page(
        request,
        "plan.html",
        view=view,
        today=date.today(),
        asked=asked,
        result=result,
        advice=advice,
        advised=OPENINGS_IN_PLAN,
        target=target,
        problem=problem,
    )
