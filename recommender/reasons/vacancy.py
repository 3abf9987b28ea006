"""A job, and the terms of a job or a person, as answers show them."""

import re
from typing import Any

from cypher.core.entities import Entity, Job, Pay
from cypher.core.filters import SURROUNDINGS_KM, Filters
from ingest.values.pay import parse_pay
from ingest.values.places.areas import Area, Kind
from ingest.values.places.gazetteer import name_of
from models.ranking.eligibility import areas_of
from models.ranking.facets import Facets
from recommender.results import Terms


def vacancy_fields(job: Job) -> dict[str, Any]:
    """Those of a `Vacancy`. A link is checked here too, since Cypher can store anything."""
    posting = job.posting
    return {
        "job": job.id,
        "title": job.name,
        "employer": posting.employer,
        "url": posting.url if re.match(r"(?i)https?://|mailto:", str(posting.url)) else None,
        "how_to_apply": posting.how_to_apply,
        "posted": posting.posted.isoformat() if posting.posted else None,
        "positions": posting.positions,
        "kept": dict(posting.kept),
        "requirements": job.requirements,
    }


def place_as_read(facets: Facets, filters: Filters) -> str | None:
    def in_words(area: Area) -> str:
        km = SURROUNDINGS_KM if filters.within is None else filters.within
        return f"{area.label} and {km:g} km around" if area.kind == Kind.TOWN and km else area.label

    return "; ".join(map(in_words, areas_of(facets, filters))) or None


def terms_of(entity: Entity, filters: Filters) -> Terms:
    conditions, pay = entity.conditions, entity.conditions.pay
    comparable = None
    if filters.salary:
        comparable = pay.period is not None and parse_pay(filters.salary).currency in (None, pay.currency)
    return Terms(
        location=conditions.location,
        remote=conditions.remote,
        remote_in=list(conditions.remote_in),
        places=[name_of(place) for place in conditions.places],
        employment_type=conditions.employment_type,
        employment_types=list(conditions.employment_types),
        salary=pay_in_words(pay),
        salary_comparable=comparable,
        closes=entity.closes.isoformat() if isinstance(entity, Job) and entity.closes else None,
    )


def pay_in_words(pay: Pay) -> str | None:
    amounts = [f"{amount:,.2f}".removesuffix(".00") for amount in (pay.low, pay.high) if amount is not None]
    if not amounts:
        return None
    words = ["up to"] if pay.low is None else []
    words.append("–".join(dict.fromkeys(amounts)))
    if pay.currency:
        words.append(pay.currency)
    if pay.period:
        words.append(f"per {pay.period}")
    return " ".join(words)


def fields_as_typed(job: Job) -> dict[str, str]:
    conditions, posting = job.conditions, job.posting
    fields = {
        "title": job.name,
        "employer": posting.employer,
        "location": conditions.location,
        "remote": {True: "yes", False: "no", None: ""}[conditions.remote],
        "salary": pay_in_words(conditions.pay),
        "employment_type": ", ".join(conditions.employment_types),
        "positions": posting.positions,
        "closes": job.closes,
        "url": posting.url,
        "how_to_apply": posting.how_to_apply,
        "description": job.description,
    }
    return {name: str(value or "") for name, value in fields.items()}


def filters_in_words(filters: Filters, place: str | None = None) -> list[str]:
    """`place` is how the filter's location was read, where that is known."""
    around = f" and {filters.within:g} km around" if filters.within else ""
    words = [
        filters.location and f"in {place or filters.location + around}",
        None if filters.radius is None else f"within {filters.radius:g} km of home",
        {True: "remote", False: "not remote", None: None}[filters.remote],
        filters.employment_type,
        filters.salary and f"pay from {filters.salary}",
        filters.as_of and f"open on {filters.as_of}",
    ]
    return [word for word in words if word]
