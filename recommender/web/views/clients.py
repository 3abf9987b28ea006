"""The caseload: finding, adding and correcting clients, and their rights over their data."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from cypher.core.entities import STATUSES
from cypher.core.errors import NotFoundError
from recommender.actions import caseload, overview, rights
from recommender.actions.loading import store_cv
from recommender.pages import render
from recommender.permits import Right, has, permit
from recommender.web.service import KG, Id, Search, upload_text
from recommender.web.views.common import MENDABLE, Field, PageNumber, Showing, Ticked, go_to, once, page

PEOPLE_LISTED = 20
HISTORY_SHOWN = 200

router = APIRouter()


def _back(query: str, anchor: str) -> RedirectResponse:
    return RedirectResponse(f"/person?{query}#{anchor}", 303)


@router.get("/")
def home(
    request: Request, kg: KG, q: Search = "", status: Search = "", counsellor: Search = "", number: PageNumber = 1
) -> Response:
    if not has(request.state.actor, Right.CLIENTS):
        return go_to("/jobs")
    return page(
        request,
        "home.html",
        found=kg.search_users(q, status=status, counsellor=counsellor, page=number, k=PEOPLE_LISTED),
        asked={"q": q, "status": status, "counsellor": counsellor},
        statuses=STATUSES,
        counsellors=caseload.counsellors(kg.workspace) if has(request.state.actor, Right.EVERYONE) else [],
        counts=overview.counts(kg.workspace),
    )


@router.get("/new")
def new(request: Request, kg: KG) -> HTMLResponse:
    permit(kg.workspace, Right.CLIENTS)
    return page(request, "new.html", typed={})


@router.post("/upload")
def upload(
    request: Request,
    kg: KG,
    file: UploadFile,
    user: Field = "",
    location: Field = "",
    replace: Ticked = False,
    form: Showing = "",
) -> Response:
    try:
        text = upload_text(file)
        content = (text, user, location, replace)
        stored_as = once(request, form, content, lambda: store_cv(kg.workspace, text, user, location, replace))
    except MENDABLE as error:
        typed = {"cv_user": user, "location": location, "replace": replace}
        return page(request, "new.html", 422, alert=str(error), typed=typed)
    return go_to("/person", user=stored_as)


@router.post("/enter")
def enter(
    request: Request, kg: KG, user: Field = "", role: Field = "", goal: Field = "", home: Field = "", form: Showing = ""
) -> Response:
    typed = {"role": role, "goal": goal, "home": home}
    facts = {kind: text for kind, text in typed.items() if text.strip()}
    try:
        stored_as = once(request, form, (user, role, goal, home), lambda: kg.add_user(user, facts))
    except MENDABLE as error:
        return page(request, "new.html", 422, alert=str(error), typed=typed | {"user": user})
    return go_to("/person", user=stored_as)


@router.post("/fact")
def fact(
    kg: KG, user: Field, back: Field, kind: Field, value: Field = "", was: Field = "", remove: Ticked = False
) -> RedirectResponse:
    """`was` is the fact that is changed or removed. One that is saved as it stands is confirmed."""
    is_replaced = was and (remove or value != was)
    kg.correct(user, facts=[] if remove else [(kind, value)], forget=[(kind, was)] if is_replaced else [])
    return _back(back, "facts")


@router.post("/correct")
def correct(
    kg: KG,
    user: Field,
    back: Field,
    add: Annotated[str, Form(max_length=200)] = "",
    remove: Field = "",
    occupations: Ticked = False,
) -> RedirectResponse:
    kg.correct(user, [add] if add else [], [remove] if remove else [], occupations=occupations)
    kind = "occupation" if occupations else "skill"
    return _back(f"{back}&{urlencode({f'added_{kind}': add})}" if add else back, f"{kind}s")


@router.post("/status")
def set_status(kg: KG, user: Field, back: Field, status: Field) -> RedirectResponse:
    kg.set_status(user, status)
    return _back(back, "case")


@router.post("/assign")
def assign(kg: KG, user: Field, back: Field, counsellor: Field = "") -> RedirectResponse:
    kg.assign([user], counsellor)
    return _back(back, "case")


@router.post("/feedback")
def feedback(
    kg: KG, user: Field, job: Field, kind: Annotated[Literal["applied", "dismissed"], Form()], back: Field
) -> RedirectResponse:
    kg.feedback(user, job, kind)
    return _back(back, "jobs")


@router.post("/feedback/undo")
def undo_feedback(kg: KG, user: Field, job: Field, kind: Field, back: Field) -> RedirectResponse:
    if any(each.job == job for each in kg.reactions(user)):
        with suppress(NotFoundError):  # a second click
            kg.undo_feedback(user, job, kind)
    return _back(back, "jobs")


@router.get("/history")
def history(request: Request, kg: KG, user: Id) -> HTMLResponse:
    entries = rights.history(kg.workspace, user, HISTORY_SHOWN)
    return page(request, "history.html", user=user, entries=entries, days=request.app.state.log_days)


@router.get("/data")
def data(request: Request, kg: KG, user: Id, download: bool = False) -> HTMLResponse:
    held = kg.export_user(user)
    values = {
        "held": held,
        "trail": [entry | {"day": entry["at"][:10]} for entry in held["audit_trail"]],
        "terms": rights.terms(kg.workspace, user),
        "client": caseload.client(kg.workspace, user),
        "profile": kg.profile(user),
        "reactions": kg.reactions(user),
        "entries": rights.history(kg.workspace, user),
        "today": date.today(),
    }
    if not download:
        return page(request, "data.html", 200, **values)
    headers = {"Content-Disposition": 'attachment; filename="your-data.html"'}
    return HTMLResponse(render("data.html", standalone=True, **values), headers=headers)


@router.get("/erase")
def confirm_erasure(request: Request, kg: KG, user: Id) -> HTMLResponse:
    return page(request, "erase.html", client=caseload.client(kg.workspace, user))


@router.post("/erase")
def erase(request: Request, kg: KG, user: Field, form: Showing = "") -> HTMLResponse:
    def work() -> str:
        kg.erase_user(user)
        return user

    once(request, form, user, work)
    return page(request, "erase.html", client=None)
