"""What the API's routes and the pages share: the graph, and values from a request."""

from datetime import date
from typing import Annotated

from fastapi import Depends, Query, Request, UploadFile
from pydantic import BeforeValidator, Field

from cypher.core.filters import MAX_KM, Filters
from cypher.core.limits import MAX_ID_CHARACTERS
from recommender.actions.reading import document_text
from recommender.api import CareerKG

MAX_K = 100
SOURCE = "service"
Kilometres = Annotated[float, Field(ge=0, le=MAX_KM)]


async def _graph(request: Request) -> CareerKG:
    kg: CareerKG = request.app.state.kg
    return kg


async def _filters(
    location: Annotated[str, Query(max_length=200)] = "",
    remote: bool | None = None,
    salary: Annotated[str, Query(max_length=100, description="The least a job pays, or the most a person asks.")] = "",
    employment_type: Annotated[str, Query(max_length=50)] = "",
    as_of: date | None = None,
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
Filtering = Annotated[Filters, Depends(_filters)]
K = Annotated[int, Query(ge=1, le=MAX_K)]
Id = Annotated[str, Query(min_length=1, max_length=MAX_ID_CHARACTERS)]
Search = Annotated[str, Query(max_length=200)]
Page = Annotated[int, Query(ge=1, le=100_000)]
Tried = Annotated[tuple[str, ...], Query(max_length=20, description="Skills to try as if they were learnt.")]


def upload_text(file: UploadFile) -> str:
    return document_text(file.filename or "the upload", file.file.read())
