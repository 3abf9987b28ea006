"""Finding, seeing, adding and changing vacancies."""

from itertools import starmap
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from cypher.core.hashing import fingerprint
from recommender.actions import job_editing
from recommender.permits import Right, permit
from recommender.web.bodies import JobFields
from recommender.web.service import KG, Id, K, Search
from recommender.web.views.common import MENDABLE, Field, Filtering, PageNumber, Ticked, go_to, once, page

JOBS_LISTED = 20

router = APIRouter()


def _mark(name: str, text: str) -> str:
    return fingerprint(name, text.split())


class JobForm(JobFields):
    """`shown` has a mark of each field as the form first showed it."""

    job: Field = ""
    once: Field = ""
    shown: Field = ""

    def typed(self) -> dict[str, str]:
        return {name: getattr(self, name) or "" for name in JobFields.model_fields}

    def changed(self) -> dict[str, str]:
        """So that saving does not undo what a feed or a colleague has changed meanwhile."""
        return {name: text for name, text in self.typed().items() if _mark(name, text) not in self.shown}


@router.get("/jobs")
def jobs(request: Request, kg: KG, q: Search = "", number: PageNumber = 1, closed: bool = False) -> HTMLResponse:
    return page(request, "jobs.html", closed=closed, found=kg.search_jobs(q, page=number, k=JOBS_LISTED, closed=closed))


@router.get("/job")
def job(request: Request, kg: KG, job: Id, filtering: Filtering, k: K = 10) -> HTMLResponse:
    vacancy, result, problem = kg.job(job), None, None
    try:
        result = kg.candidates(job, k, filtering.read())
    except MENDABLE as error:  # a closed job or a mistyped filter: the advert is still shown
        problem = str(error)
    return page(request, "job.html", view=filtering.typed, job=vacancy, result=result, problem=problem)


@router.get("/job/new")
def new(request: Request, kg: KG) -> HTMLResponse:
    permit(kg.workspace, Right.VACANCIES)
    return page(request, "job_form.html", shown=None, job="", typed=JobForm().typed())


@router.post("/job/new")
def add(request: Request, kg: KG, form: Annotated[JobForm, Form()]) -> Response:
    typed = form.typed()
    try:
        content = (form.job, *typed.values())
        stored_as = once(request, form.once, content, lambda: job_editing.add(kg.workspace, form.job, typed))
    except MENDABLE as error:
        return page(request, "job_form.html", 422, alert=str(error), shown=None, job=form.job, typed=typed)
    return go_to("/job", job=stored_as)


@router.get("/job/edit")
def editing(request: Request, kg: KG, job: Id) -> HTMLResponse:
    typed = job_editing.fields_of(kg.workspace, job)
    return page(request, "job_form.html", shown=" ".join(starmap(_mark, typed.items())), job=job, typed=typed)


@router.post("/job/edit")
def edit(request: Request, kg: KG, form: Annotated[JobForm, Form()]) -> Response:
    try:
        kg.edit_job(form.job, form.changed())
    except MENDABLE as error:
        return page(request, "job_form.html", 422, alert=str(error), shown=form.shown, job=form.job, typed=form.typed())
    return go_to("/job", job=form.job)


@router.post("/job/status")
def set_open(kg: KG, job: Field, is_open: Ticked = False) -> RedirectResponse:
    job_editing.set_open(kg.workspace, job, is_open)
    return go_to("/job", job=job)
