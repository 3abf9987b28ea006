"""Typed values as the properties of a node, and back. A value of None removes its property."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import orjson
from neo4j.spatial import WGS84Point

from cypher.core.entities import Conditions, Job, Pay, Place, Point, Posting, Properties

KEPT_PREFIX = "kept_"


def _point(point: Point | None) -> WGS84Point | None:
    return WGS84Point((point.longitude, point.latitude)) if point else None


def _several(values: Sequence[Any]) -> list[Any] | None:
    return list(values) if len(values) > 1 else None


def area_properties(place: Place) -> Properties:
    return place._asdict() | {"point": _point(place.point)}


def place_properties(conditions: Conditions) -> Properties:
    """The first place has properties of its own. The lists are there only if there are more."""
    properties = area_properties(conditions.place) | {"location": conditions.location}
    if places := _several(conditions.places):
        return properties | {
            "locations": [place.name for place in places],
            "points": [_point(place.point) for place in places if place.point] or None,
            "other_places": orjson.dumps(places[1:], default=list).decode(),
        }
    return properties | dict.fromkeys(("locations", "points", "other_places"))


def terms_properties(conditions: Conditions) -> Properties:
    pay = conditions.pay
    return {
        "remote": conditions.remote,
        "remote_in": list(conditions.remote_in) or None,
        "employment_type": conditions.employment_type,
        "employment_types": _several(conditions.employment_types),
        "salary_min": pay.low,
        "salary_max": pay.high,
        "salary_period": pay.period,
        "salary_currency": pay.currency,
        "salary_yearly": pay.yearly,
    }


def kept_property(header: str) -> str:
    """ "Hours/Shift" is kept as kept_hours_shift."""
    return KEPT_PREFIX + "_".join(re.findall(r"[^\W_]+", header.casefold()))


def job_properties(job: Job) -> Properties:
    posting, years, restricted_to = job.posting, job.required("years"), job.required("restriction")
    return {
        "title": job.title,
        "closes": job.closes,
        "open": job.open,
        "text_vector": job.text_vector,
        "description": job.description,
        "advert": job.advert,
        "shifts": list(job.shifts) or None,
        **posting._asdict(),
        "kept": [header for header, _ in posting.kept] or None,
        **{kept_property(header): text for header, text in posting.kept},
        "level": job.required("level"),
        "min_years": orjson.loads(years) if years else None,
        "education": job.required("education"),
        "restricted": restricted_to is not None,
        "restricted_to": restricted_to,
    }


# Cypher for what `conditions_from` and `posting_from` take, of the node n.
CONDITIONS = (
    "[n.location, n.country, n.region, n.city, n.county, n.point.latitude, n.point.longitude, n.other_places, "
    "n.remote, "
    "n.remote_in, n.employment_type, n.employment_types, n.salary_min, n.salary_max, n.salary_period, "
    "n.salary_currency]"
)
POSTING = (
    "[n.employer, n.url, n.how_to_apply, toString(n.posted), n.positions, n.kept, CASE WHEN n.kept IS NOT NULL "
    f"THEN [key IN keys(n) WHERE key STARTS WITH '{KEPT_PREFIX}' | [key, toString(n[key])]] END]"
)


def conditions_from(values: Sequence[Any]) -> Conditions:
    location, country, region, city, county, latitude, longitude, others, remote, remote_in, type_, types, *pay = values
    point = None if latitude is None else Point(latitude, longitude)
    places = [Place(country, region, city, county, point)] if country else []
    for *names, point in orjson.loads(others) if others else ():
        places.append(Place(*names)._replace(point=point and Point(*point)))
    if not types or types[0] != type_:  # the first was changed in Cypher
        types = [type_] if type_ else []
    return Conditions(location, tuple(places), remote, tuple(remote_in or ()), tuple(types), Pay(*pay))


def posting_from(values: Sequence[Any]) -> Posting:
    employer, url, how_to_apply, posted, positions, headers, kept = values
    texts: Mapping[str, str] = dict(kept or ())
    pairs = tuple((header, texts[kept_property(header)]) for header in headers or () if kept_property(header) in texts)
    return Posting(employer, url, how_to_apply, day_from(posted), positions, pairs)


def day_from(text: str | None) -> date | None:
    """None also for what a user's own Cypher left there, if it is no date."""
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        return None
