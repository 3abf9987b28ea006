"""A schema.org JobPosting as a flat row."""

from typing import Any

from ingest.readers.nested import at, each, name_of

_TEXT = ("description", "responsibilities", "qualifications", "experienceRequirements", "educationRequirements")
_ESCO = "http://data.europa.eu/esco/"


def is_job_posting(row: Any) -> bool:
    return isinstance(row, dict) and "JobPosting" in str(row.get("@type", ""))


def flatten(posting: dict[str, Any]) -> dict[str, Any]:
    """Most properties may be plain values, objects, or lists of either."""
    texts = [name_of(part, "description", "name") for key in _TEXT for part in each(posting.get(key))]
    skills = posting.get("skills")
    if not isinstance(skills, str):
        texts += [at(term, "description") for term in each(skills) if not _term(term)]
        skills = [name for term in each(skills) if (name := _term(term))]
    months = at(posting, "experienceRequirements", "monthsOfExperience")
    id_ = name_of(posting.get("identifier"), "value") or posting.get("@id") or posting.get("url")
    return ({"id": id_} if id_ else {}) | {
        "title": posting.get("title") or posting.get("name"),
        "description": "\n".join(str(text) for text in texts if text),
        "skills": skills,
        "location": [_address(place) for place in each(posting.get("jobLocation"))],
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


def _address(place: Any) -> Any:
    address = name_of(place, "address", "name")
    point = {"latitude": at(place, "geo", "latitude"), "longitude": at(place, "geo", "longitude")}
    address = next(iter(each(address)), None)
    if not isinstance(address, dict):
        return {"location": address} | point
    return point | {
        "city": address.get("addressLocality"),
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
