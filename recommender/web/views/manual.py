"""The API's manual, and the pages' script."""

from importlib.resources import files

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from cypher.core import limits
from cypher.core.accounts import ROLES
from recommender.actions.loading import field_names
from recommender.web.bodies import MOST_ROWS
from recommender.web.examples import EXAMPLES
from recommender.web.service import ERRORS, MAX_K
from recommender.web.views.common import page

router = APIRouter()


@router.get("/docs")
def docs(request: Request) -> HTMLResponse:
    """FastAPI's own page would load scripts from outside."""
    return page(
        request,
        "docs.html",
        api=request.app.openapi(),
        examples=EXAMPLES,
        roles=ROLES,
        errors=ERRORS,
        limits=limits,
        most={"k": MAX_K, "rows": MOST_ROWS},
        headers={"a person": field_names("User"), "a job": field_names("Job")},
    )


@router.get("/page.js")
def script() -> Response:
    return Response(files("recommender").joinpath("templates/page.js").read_bytes(), media_type="text/javascript")
