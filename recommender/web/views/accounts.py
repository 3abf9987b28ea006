"""Signing in and out, accounts, API keys and the audit trail."""

from itertools import groupby

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from cypher.core.accounts import ROLES
from cypher.core.errors import InputError, TooSoonError
from recommender.actions import accounts, signing_in
from recommender.web.access import COOKIE
from recommender.web.guard import SIGN_IN
from recommender.web.service import KG, Search
from recommender.web.views.common import Field, PageNumber, Ticked, go_to, own_address, page

ENTRIES_LISTED = 300

router = APIRouter()


@router.get(SIGN_IN)
def signing_in_page(request: Request, then: str = "") -> HTMLResponse:
    return page(request, "sign_in.html", then=then, name="")


@router.post(SIGN_IN)
def sign_in(request: Request, name: Field = "", password: Field = "", then: Field = "") -> Response:
    try:
        secret = signing_in.sign_in(request.app.state.kg.workspace, request.app.state.guesses, name, password)
    except (InputError, TooSoonError) as error:
        status = 429 if isinstance(error, TooSoonError) else 422
        return page(request, "sign_in.html", status, alert=str(error), then=then, name=name)
    response = RedirectResponse(own_address(then), 303)
    # Behind a proxy our own scheme is http, but the browser names its own.
    is_secure = request.headers.get("origin", request.url.scheme).startswith("https")
    response.set_cookie(COOKIE, secret, httponly=True, samesite="lax", secure=is_secure)
    return response


@router.post("/sign-out")
def sign_out(request: Request, kg: KG) -> RedirectResponse:
    signing_in.sign_out(kg.workspace, request.cookies.get(COOKIE, ""))
    response = go_to(SIGN_IN)
    response.delete_cookie(COOKIE)
    return response


@router.get("/account")
def own_account(request: Request, kg: KG) -> HTMLResponse:
    return page(request, "account.html", keys=accounts.keys(kg.workspace), new_key=None)


@router.post("/account/password")
def change_password(request: Request, kg: KG, current: Field = "", new: Field = "") -> RedirectResponse:
    signing_in.change_password(kg.workspace, request.app.state.guesses, current, new)
    return go_to(SIGN_IN)


@router.post("/account")
def add_key(request: Request, kg: KG, label: Field = "", password: Field = "") -> HTMLResponse:
    name = signing_in.confirm(kg.workspace, request.app.state.guesses, password)
    new_key = accounts.add_key(kg.workspace, name, label)
    return page(request, "account.html", keys=accounts.keys(kg.workspace), new_key=new_key)


@router.post("/account/revoke")
def revoke_key(kg: KG, key: Field) -> RedirectResponse:
    accounts.revoke_key(kg.workspace, key)
    return go_to("/account")


@router.get("/accounts")
def every_account(request: Request, kg: KG) -> HTMLResponse:
    return page(request, "accounts.html", accounts=accounts.listed(kg.workspace), roles=ROLES)


@router.post("/accounts/add")
def add_account(kg: KG, name: Field, role: Field, password: Field) -> RedirectResponse:
    accounts.add(kg.workspace, name, role, password)
    return go_to("/accounts")


@router.post("/accounts/change")
def change_account(
    kg: KG, name: Field, role: Field, password: Field = "", disabled: Ticked = False
) -> RedirectResponse:
    accounts.change(kg.workspace, name, role, password or None, disabled)
    return go_to("/accounts")


@router.get("/audit")
def audit(request: Request, kg: KG, user: Search = "", account: Search = "", number: PageNumber = 1) -> HTMLResponse:
    entries = accounts.trail(kg.workspace, user, account, number, ENTRIES_LISTED)
    asked = {"user": user, "account": account}
    has_more = len(entries) == ENTRIES_LISTED
    requests = [list(own) for _, own in groupby(entries, lambda each: (each.at, each.actor, each.deed))]
    return page(request, "audit.html", entries=requests, asked=asked, number=number, has_more=has_more)
