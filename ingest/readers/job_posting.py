"""A schema.org JobPosting as a flat row."""

from collections.abc import Iterator
from typing import Any

from ingest.readers.nested import at, each, name_of
from ingest.readers.rich_text import as_html

_TEXT = ("description", "responsibilities", "qualifications", "experienceRequirements", "educationRequirements")
_REFERRING = ("hiringOrganization", "jobLocation")
_ESCO = "http://data.europa.eu/esco/"


def is_job_posting(row: Any) -> bool:
    return isinstance(row, dict) and "JobPosting" in str(row.get("@type", ""))


def with_references(things: list[Any]) -> list[Any]:
    """A posting may name its employer or place only by the @id of another thing in the list."""
    by_id = {str(thing["@id"]): thing for thing in things if isinstance(thing, dict) and "@id" in thing}

    def whole(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(whole, value))
        return by_id.get(str(value.get("@id")), value) if isinstance(value, dict) else value

    return [
        thing | {key: whole(thing[key]) for key in _REFERRING if key in thing} if is_job_posting(thing) else thing
        for thing in things
    ]


def flatten(posting: dict[str, Any]) -> dict[str, Any]:
    """Most properties may be plain values, objects, or lists of either."""
    texts = [name_of(part, "description", "name", "@value") for key in _TEXT for part in each(posting.get(key))]
    skills = posting.get("skills")
    if not isinstance(skills, str):
        texts += [at(term, "description") for term in each(skills) if not _term(term)]
        skills = [name for term in each(skills) if (name := _term(term))]
    months = at(posting, "experienceRequirements", "monthsOfExperience")
    id_ = name_of(posting.get("identifier"), "value") or posting.get("@id") or posting.get("url")
    return ({"id": id_} if id_ else {}) | {
        "title": posting.get("title") or posting.get("name"),
        "description": "\n".join(as_html(str(text)) for text in texts if text),
        "skills": skills,
        "location": [address for place in each(posting.get("jobLocation")) for address in _addresses(place)],
        "remote": posting.get("jobLocationType"),
        "remote_in": [name_of(area) for area in each(posting.get("applicantLocationRequirements"))],
        **_pay(posting),
        "employment_type": posting.get("employmentType"),
        "closes": posting.get("validThrough"),
        "employer": name_of(posting.get("hiringOrganization"), "name", "legalName"),
        "url": posting.get("url"),
        "how_to_apply": name_of(posting.get("applicationContact"), "email", "url", "telephone"),
        "posted": posting.get("datePosted"),
        "positions": posting.get("totalJobOpenings"),
        "min_years": None if months is None else f"{months} months",
        "education": _education(posting),
    }


def _term(term: Any) -> Any:
    """A DefinedTerm's code means nothing outside its own set, unless it is ESCO's."""
    codes = (str(at(term, key)) for key in ("@id", "url", "termCode"))
    return next((code for code in codes if code.startswith(_ESCO)), None) or name_of(term)


def _addresses(place: Any) -> Iterator[dict[str, Any]]:
    """A Place has an address or several. Some publishers give the address itself."""
    point = {"latitude": at(place, "geo", "latitude"), "longitude": at(place, "geo", "longitude")}
    for address in each(at(place, "address")) or [place]:
        if not isinstance(address, dict):
            yield point | {"location": address}
            continue
        town = address.get("addressLocality")
        yield point | {
            "location": None if town else at(place, "name") or address.get("streetAddress"),
            "city": town,
            "region": name_of(address.get("addressRegion")),
            "country": name_of(address.get("addressCountry")),
        }


def _pay(posting: dict[str, Any]) -> dict[str, Any]:
    salary = posting.get("baseSalary") or posting.get("estimatedSalary")
    amount = at(salary, "value") or salary
    return {
        "salary": name_of(amount, "value"),
        "salary_min": at(amount, "minValue"),
        "salary_max": at(amount, "maxValue"),
        "salary_period": at(amount, "unitText") or at(salary, "unitText"),
        "currency": at(salary, "currency") or posting.get("salaryCurrency"),
    }


def _education(posting: dict[str, Any]) -> str:
    """Several credentials are alternatives."""
    credentials = [name_of(at(part, "credentialCategory")) for part in each(posting.get("educationRequirements"))]
    choices = [str(name) for name in credentials if name]
    if choices and str(posting.get("experienceInPlaceOfEducation")).lower() == "true":
        choices.append("equivalent experience")
    return " or ".join(choices)
