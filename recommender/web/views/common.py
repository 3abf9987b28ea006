"""What pages share: rendering, filters as typed, messages that survive a redirect, and forms sent twice."""

import secrets
import threading
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, fields
from typing import Annotated, Any
from urllib.parse import quote, unquote, urlsplit

from cachetools import TTLCache
from fastapi import Depends, Form, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import ValidationError, validate_call

from cypher.core.entities import EMPLOYMENT_TYPES
from cypher.core.errors import InputError, NotReadyError
from cypher.core.filters import Filters
from recommender.pages import link, render
from recommender.permits import Right, has
from recommender.web.service import Page, read_filters

Field = Annotated[str, Form(max_length=2000)]
Ticked = Annotated[bool, Form()]
PageNumber = Annotated[Page, Query(alias="page")]
Showing = Annotated[str, Form(alias="once", max_length=100)]
# A slip in a form or a filter, an empty profile or no model yet: the page stays, so that it can be put right.
MENDABLE = (InputError, NotReadyError)
_MESSAGE, _LONGEST_MESSAGE = "careerkg_message", 400  # characters, of which a cookie holds no more
_FILTER_NAMES = {"location": "place", "salary": "pay", "employment_type": "type", "as_of": "date", "within": "distance"}
_checked_filters = validate_call(read_filters)


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    actor = request.state.actor
    common = {
        "demo": request.app.state.kg.workspace.settings.demo,
        "types": EMPLOYMENT_TYPES,
        "actor": actor,
        "may": {right.name.lower(): bool(actor) and has(actor, right) for right in Right},
        "alert": unquote(request.cookies.get(_MESSAGE, "")),
        "once": secrets.token_hex(8),
    }
    response = HTMLResponse(render(template, **common | values), status)
    if _MESSAGE in request.cookies:
        response.delete_cookie(_MESSAGE)
    return response


def go_to(path: str, **parameters: Any) -> RedirectResponse:
    return RedirectResponse(link(path, **parameters), 303)


def own_address(address: str) -> str:
    """Its path and query alone, so that no link of ours leads to another site."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return "/"
    return f"/{parts.path.lstrip('/\\')}?{parts.query}".removesuffix("?")


def back_with(request: Request, message: str) -> RedirectResponse | None:
    """To the page whose form this is, which then shows the message. None if that page is not known."""
    if "referer" not in request.headers:
        return None
    response = RedirectResponse(own_address(request.headers["referer"]), 303)
    response.set_cookie(_MESSAGE, quote(message[:_LONGEST_MESSAGE]), max_age=60, httponly=True, samesite="strict")
    return response


@dataclass(frozen=True)
class TypedFilters:
    """`typed` goes back into the form and the links, so that a slip costs neither the page nor the other filters."""

    typed: dict[str, str]

    def read(self) -> Filters:
        try:
            return _checked_filters(**{name: text for name, text in self.typed.items() if text})  # type: ignore[arg-type]
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            words = _FILTER_NAMES.get(name, name)
            raise InputError(
                f"The {words} {self.typed[name][:60]!r} cannot be used. {error.errors()[0]['msg']}."
            ) from error


async def _typed_filters(request: Request) -> TypedFilters:
    return TypedFilters({each.name: request.query_params.get(each.name, "").strip() for each in fields(Filters)})


Filtering = Annotated[TypedFilters, Depends(_typed_filters)]


class Once:
    """A form that is sent twice, as by a double click, is acted on once and answered twice."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # the work is loading, which takes turns in any case
        self._done: MutableMapping[object, str] = TTLCache(maxsize=1000, ttl=600)

    def __call__(self, request: Request, form: str, content: object, work: Callable[[], str]) -> str:
        """`form` tells one showing of a form from the next."""
        key = (request.state.actor.name, form, hash(content))
        with self._lock:
            if not form or key not in self._done:
                self._done[key] = work()
            return self._done[key]


once = Once()
