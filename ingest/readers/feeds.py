"""The jobs in the public replies of Greenhouse, Lever, Ashby and Adzuna, as flat rows under our own field names."""

import re
from html import escape
from typing import Any

from ingest.languages import english
from ingest.readers import job_posting
from ingest.readers.frames import Row
from ingest.readers.nested import at, each
from ingest.values.cells import number

_LEVER_PERIODS = {
    **{"per-year-salary": "year", "per-month-salary": "month", "bi-week-salary": "fortnight"},
    **{"per-week-salary": "week", "per-day-wage": "day", "per-hour-wage": "hour"},
}
_ASHBY_PERIODS = {
    **{"1 YEAR": "year", "1 MONTH": "month", "2 WEEK": "fortnight"},
    **{"1 WEEK": "week", "1 DAY": "day", "1 HOUR": "hour"},
}


def flatten(row: Row) -> Row | None:
    """None for a row that is in none of these formats, and no JobPosting."""
    if job_posting.is_job_posting(row):
        return job_posting.flatten(row)
    if "absolute_url" in row and isinstance(row.get("location"), dict):
        return _greenhouse(row)
    if "text" in row and isinstance(row.get("categories"), dict):
        return _lever(row)
    if "jobUrl" in row and not row.keys().isdisjoint(("isListed", "secondaryLocations", "descriptionHtml")):
        return _ashby(row)
    if "redirect_url" in row and isinstance(row.get("location"), dict):
        return _adzuna(row)
    return None


def _board_name(url: Any, host: str) -> str | None:
    """These replies name the employer only in the address of its board."""
    found = re.match(rf"https://[\w.-]*{re.escape(host)}/([^/?#]+)/", str(url))
    return " ".join(re.split("-|%20", found[1])).title() if found else None


def _amounts(ranges: list[Any], end: str) -> list[float]:
    cents = (number(at(one, end)) for one in ranges)
    return [amount / 100 for amount in cents if amount]


def _greenhouse(job: Row) -> Row:
    ranges = each(job.get("pay_input_ranges"))
    currency = at(ranges, "currency_type")
    comparable = [one for one in ranges if at(one, "currency_type") == currency]
    custom = {str(at(field, "name")).lower(): at(field, "value") for field in each(job.get("metadata"))}
    return {
        "id": job.get("id"),
        "title": job.get("title"),
        "description": job.get("content"),
        "location": at(job, "location", "name"),
        "salary_min": min(_amounts(comparable, "min_cents"), default=None),
        "salary_max": max(_amounts(comparable, "max_cents"), default=None),
        "salary_period": at(ranges, "title"),
        "currency": currency,
        "employment_type": custom.get("employment type"),
        "closes": job.get("application_deadline"),
        "employer": job.get("company_name") or _board_name(job["absolute_url"], "greenhouse.io"),
        "url": job["absolute_url"],
        "posted": job.get("first_published") or job.get("updated_at"),
    }


def _lever(job: Row) -> Row:
    lists = [
        f"<h3>{escape(str(at(one, 'text') or ''))}</h3><ul>{at(one, 'content') or ''}</ul>"
        for one in each(job.get("lists"))
    ]
    texts = [
        job.get("description") or job.get("descriptionPlain"),
        *lists,
        job.get("additional") or job.get("additionalPlain"),
    ]
    places = each(at(job, "categories", "allLocations")) or each(at(job, "categories", "location"))
    interval = str(at(job, "salaryRange", "interval"))
    period, times = ("month", 2) if interval == "semi-month-salary" else (_LEVER_PERIODS.get(interval), 1)
    low, high = (period and times * (number(at(job, "salaryRange", end)) or 0) for end in ("min", "max"))
    url = job.get("hostedUrl") or job.get("applyUrl")
    return {
        "id": job.get("id"),
        "title": job["text"],
        "description": texts,
        "location": [{"location": places[0], "country": job.get("country")}] if len(places) == 1 else places,
        "remote": job.get("workplaceType"),
        "salary_min": low or None,
        "salary_max": high or None,
        "salary_period": period,
        "currency": at(job, "salaryRange", "currency"),
        "employment_type": at(job, "categories", "commitment"),
        "employer": _board_name(url, "lever.co"),
        "url": url,
        "posted": job.get("createdAt"),
        "level": at(job, "categories", "level"),
    }


def _ashby_place(place: Any) -> Any:
    """The address is fuller than the name, which may be an office's."""
    address = at(place, "address", "postalAddress") or at(place, "address")
    parts = {"city": "addressLocality", "region": "addressRegion", "country": "addressCountry"}
    found = {field: at(address, key) for field, key in parts.items()}
    name = at(place, "location")
    if english.REMOTE.search(str(name)):  # the address is then only the employer's
        return {"location": name}
    return found if found["city"] else found | {"location": name}


def _ashby(job: Row) -> Row:
    parts = each(at(job, "compensation", "summaryComponents"))
    salary = next((part for part in parts if at(part, "compensationType") == "Salary"), None)
    period = _ASHBY_PERIODS.get(str(at(salary, "interval")))
    pay = salary if period else None
    return {
        "id": job.get("id") or job["jobUrl"],
        "title": job.get("title"),
        "description": job.get("descriptionHtml") or job.get("descriptionPlain"),
        "location": [_ashby_place(place) for place in (job, *each(job.get("secondaryLocations")))],
        "remote": job.get("workplaceType") or job.get("isRemote"),  # isRemote is also true of hybrid work
        "salary_min": at(pay, "minValue"),
        "salary_max": at(pay, "maxValue"),
        "salary_period": period,
        "currency": at(pay, "currencyCode"),
        "employment_type": job.get("employmentType"),
        "open": job.get("isListed"),
        "employer": _board_name(job["jobUrl"], "ashbyhq.com"),
        "url": job["jobUrl"],
        "posted": job.get("publishedAt"),
    }


def _adzuna(job: Row) -> Row:
    """Pay that Adzuna has only estimated is left out."""
    pay = {} if str(job.get("salary_is_predicted")) == "1" else job
    place = {
        "location": at(job, "location", "display_name"),
        "country": next(iter(each(at(job, "location", "area"))), None),
        "latitude": job.get("latitude"),
        "longitude": job.get("longitude"),
    }
    return {
        "id": job.get("id"),
        "title": job.get("title"),
        "description": job.get("description"),
        "location": [place],
        "salary_min": pay.get("salary_min"),
        "salary_max": pay.get("salary_max"),
        "salary_period": "year",
        "employment_type": [job.get("contract_type"), job.get("contract_time")],
        "employer": at(job, "company", "display_name"),
        "url": job["redirect_url"],
        "posted": job.get("created"),
    }
