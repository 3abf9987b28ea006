"""What the API's routes and the pages share: the graph, and values from a request."""

from datetime import date
from typing import Annotated

from fastapi import Depends, Query, Request, UploadFile
from pydantic import BeforeValidator, Field

from cypher.core.entities import EMPLOYMENT_TYPES
from cypher.core.filters import MAX_KM, Filters
from cypher.core.limits import MAX_ID_CHARACTERS
from recommender.actions.reading import document_text
from recommender.api import CareerKG

MAX_K = 100
SOURCE = "service"
ERRORS = {
    400: "The request cannot be read, or its Host is unknown",
    401: "The key is missing, wrong or revoked",
    403: "The key's role does not allow this, or the request comes from another site's page",
    404: "No such id. To a counsellor, another's client has none",
    409: "The id is taken, the record is another source's, or there is no model yet",
    413: "The request is too large",
    422: "A field or a parameter is unknown, missing or unreadable. Nothing was stored"
    " (but an unknown field of a record is only a warning)",
    503: "The database does not answer, or its disk is full. Try again later",
}
Kilometres = Annotated[float, Field(ge=0, le=MAX_KM)]


async def _graph(request: Request) -> CareerKG:
    kg: CareerKG = request.app.state.kg
    return kg.for_actor(request.state.actor)


def read_filters(
    location: Annotated[
        str, Query(max_length=200, description="A country, region or county, or a town and its surroundings.")
    ] = "",
    remote: Annotated[bool | None, Query(description="Only remote work, or none.")] = None,
    salary: Annotated[str, Query(max_length=100, description="The least a job pays, or the most a person asks.")] = "",
    employment_type: Annotated[str, Query(max_length=50, description=f"One of {', '.join(EMPLOYMENT_TYPES)}.")] = "",
    as_of: Annotated[date | None, Query(description="Judge closing dates as on this day.")] = None,
    within: Annotated[
        Kilometres | None,
        BeforeValidator(lambda text: text or None),
        Query(description="Kilometres from that town, or else between home and job."),
    ] = None,
) -> Filters:
    return Filters(
        location=location or None,
        remote=remote,
        salary=salary or None,
        employment_type=employment_type or None,
        as_of=as_of,
        within=within,
    )


KG = Annotated[CareerKG, Depends(_graph)]
Filtering = Annotated[Filters, Depends(read_filters)]
K = Annotated[int, Query(ge=1, le=MAX_K, description="How many results.")]
Id = Annotated[str, Query(min_length=1, max_length=MAX_ID_CHARACTERS)]
Search = Annotated[str, Query(max_length=200)]
Page = Annotated[int, Query(ge=1, le=100_000)]
Tried = Annotated[tuple[str, ...], Query(max_length=20, description="Skills to try as if they were learnt.")]


def upload_text(file: UploadFile) -> str:
    return document_text(file.filename or "the upload", file.file.read())
