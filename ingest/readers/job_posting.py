"""A schema.org JobPosting as a flat row."""

from typing import Any

_TEXT = ("description", "responsibilities", "qualifications", "experienceRequirements", "educationRequirements")


def is_job_posting(row: dict[str, Any]) -> bool:
    return "JobPosting" in str(row.get("@type", ""))


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _part(value: Any, *keys: str) -> Any:
    """Most properties may be plain values, objects, or lists of either."""
    value = _first(value)
    return next((value[key] for key in keys if key in value), None) if isinstance(value, dict) else value


def _field(value: Any, key: str) -> Any:
    value = _first(value)
    return value.get(key) if isinstance(value, dict) else None


def flatten(posting: dict[str, Any]) -> dict[str, Any]:
    address = _part(posting.get("jobLocation"), "address", "name")
    salary = posting.get("baseSalary") or posting.get("estimatedSalary")
    amount = _field(salary, "value") or salary
    texts = [
        _part(part, "description", "name")
        for key in _TEXT
        for part in (posting[key] if isinstance(posting.get(key), list) else [posting.get(key)])
    ]
    id_ = _part(posting.get("identifier"), "value") or posting.get("@id") or posting.get("url")
    return ({"id": id_} if id_ else {}) | {
        "title": posting.get("title") or posting.get("name"),
        "description": "\n".join(str(text) for text in texts if text),
        "skills": posting.get("skills"),
        "location": address if isinstance(address, str) else None,
        "city": _field(address, "addressLocality"),
        "region": _part(_field(address, "addressRegion"), "name"),
        "country": _part(_field(address, "addressCountry"), "name"),
        "remote": posting.get("jobLocationType"),
        "salary": _part(amount, "value"),
        "salary_min": _field(amount, "minValue"),
        "salary_max": _field(amount, "maxValue"),
        "salary_period": _field(amount, "unitText") or _field(salary, "unitText"),
        "currency": _field(salary, "currency") or posting.get("salaryCurrency"),
        "employment_type": _first(posting.get("employmentType")),
        "closes": posting.get("validThrough"),
    }
