"""What the API's routes and the pages share: the graph, filters from a query, and the log of served rankings."""

import secrets
from dataclasses import asdict
from datetime import date
from typing import Annotated

import orjson
from fastapi import Depends, Query, Request, UploadFile

from cypher.errors import ConflictError, InputError
from cypher.people import erased, log_ranking
from ingest.documents import document_text
from models.facets import Filters
from recommender.api import CareerKG
from recommender.people import Person
from recommender.results import Recommendations

MAX_K = 100
SOURCE = "service"


async def _graph(request: Request) -> CareerKG:
    kg: CareerKG = request.app.state.kg
    return kg


async def _filters(
    location: Annotated[str, Query(max_length=200)] = "",
    remote: bool | None = None,
    salary: Annotated[str, Query(max_length=100, description="The least a job pays, or the most a person asks.")] = "",
    employment_type: Annotated[str, Query(max_length=50)] = "",
    as_of: date | None = None,
) -> Filters:
    return Filters(location or None, remote, salary or None, employment_type or None, as_of)


KG = Annotated[CareerKG, Depends(_graph)]
Filtering = Annotated[Filters, Depends(_filters)]
K = Annotated[int, Query(ge=1, le=MAX_K)]
Id = Annotated[str, Query(min_length=1, max_length=500)]
Tried = Annotated[tuple[str, ...], Query(max_length=20, description="Skills to try as if they were learnt.")]


def recommend_and_log(kg: CareerKG, person: Person, k: int, filters: Filters) -> Recommendations:
    result = kg.recommend(person, k, filters)
    if result.user is not None:
        request = {
            name: value
            for name, value in (asdict(filters) | {"with_skill": list(person.skills) or None}).items()
            if value is not None
        }
        jobs, q_values = [r.job for r in result.recommendations], [r.q_value for r in result.recommendations]
        entry = {"user": result.user, "jobs": jobs, "q_values": q_values, "model_version": result.model_version}
        log_ranking(kg.graph, entry | {"request": orjson.dumps(request).decode()})
    return result


def upload_text(file: UploadFile) -> str:
    return document_text(file.filename or "the upload", file.file.read())


def store_cv(kg: CareerKG, file: UploadFile, user: str, location: str, replace: bool) -> str:
    """Store a CV's skills under `user`, or under a new random id, since a file's name is often a person's."""
    user = user.strip() or f"cv_{secrets.token_hex(4)}"
    try:
        summary = kg.ingest(
            users=[{"id": user, "text": upload_text(file)}], default_location=location.strip(), replace=replace
        )
    except ConflictError as error:
        raise ConflictError(
            f"Someone is already stored as {user!r}. Choose another reference, or replace their CV."
        ) from error
    if summary.skipped and erased(kg.graph, [user]):
        raise InputError(f"{user!r} was erased and cannot be stored again. Choose another reference.")
    return user
