"""Place and terms of people and jobs as arrays, and the filters over them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from cypher.errors import InputError
from cypher.graph import Row, Side
from cypher.local_files import Arrays
from ingest.pay import Pay, parse_pay
from ingest.places import find_place
from ingest.records import EMPLOYMENT_TYPES, employment_type

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Filters:
    """`salary` is text such as "40000", "£35k" or "20 USD an hour": the least a job pays, or the most a person asks."""

    location: str | None = None
    remote: bool | None = None
    salary: str | None = None
    employment_type: str | None = None
    as_of: date | None = None


def code(text: str | None) -> int:
    return zlib.crc32(text.encode()) + 1 if text else 0


def place_codes(fields: Row) -> list[int]:
    """Country, region and city as numbers, zero where unknown."""
    country, region, city = (fields.get(name) for name in ("country", "region", "city"))
    return [code(country), code(region), code(city and f"{region or country}/{city}")]


def facet_arrays(side: Side, rows: Sequence[Row]) -> Arrays:
    def yearly(row: Row) -> float:  # the most that a job offers, or the least that a person asks
        amount = row.get("salary_max") if side == "Job" else row.get("salary_min") or row.get("salary_max")
        return Pay(amount, amount, row.get("salary_period")).yearly or 0.0

    return {
        "place": np.array([place_codes(row) for row in rows], np.int64).reshape(-1, 3),
        "remote": np.array([row.get("remote", -1) for row in rows], np.int32),
        "type": np.array([code(row.get("employment_type")) for row in rows], np.int64),
        "yearly": np.array([yearly(row) for row in rows], np.float64),
        "currency": np.array([int(row.get("salary_currency") or "0", 36) for row in rows], np.int64),
        "last_day": np.array(
            [date.fromisoformat(row.get("closes", "9999-12-31")).toordinal() * row.get("open", True) for row in rows],
            np.int32,
        ),
    }


def locality(
    place: NDArray[np.int64], job_place: NDArray[np.int64], job_remote: NDArray[np.int32]
) -> NDArray[np.float32]:
    """1 where the job is in the person's own place or can be done from it, and less in their region or country."""
    country, region, city = ((job_place[..., i] == place[..., i]) & (place[..., i] != 0) for i in range(3))
    here = np.where(place[..., 2] != 0, city, np.where(place[..., 1] != 0, region, country))
    from_home = (job_remote == 1) & (place[..., 0] != 0)
    levels = [here | (from_home & (country | (job_place[..., 0] == 0))), region, from_home, country]
    return np.select(levels, np.array([1.0, 0.6, 0.4, 0.25], np.float32), np.float32(0))


def comparable_pay(arrays: Arrays, salary: str) -> tuple[float, Mask]:
    """The filter's yearly amount, and whose pay can be compared with it."""
    pay = parse_pay(salary)
    if not pay.yearly:
        raise InputError(f"Cannot read {salary!r} as pay. Write it as 40000, '£35k' or '20 USD an hour'.")
    known = arrays["yearly"] > 0
    if pay.currency:
        return pay.yearly, known & (arrays["currency"] == int(pay.currency, 36))
    if len(currencies := np.unique(arrays["currency"][known & (arrays["currency"] > 0)])) > 1:
        names = [np.base_repr(int(number), 36) for number in currencies]
        raise InputError(f"Pay is stored in {', '.join(names)}. Say which you mean, as in '{salary} {names[0]}'.")
    return pay.yearly, known


def eligible(side: Side, arrays: Arrays, filters: Filters) -> Mask:
    """Unknown pay passes. An unknown place does not. Terms that a job leaves unsaid fail; a person's pass."""
    mask: Mask = arrays["last_day"] >= (filters.as_of or date.today()).toordinal()
    if filters.location:
        place = find_place(filters.location)
        if not place.country:
            raise InputError(
                f"{filters.location!r} is not a place that I know. Try a larger town, a region or a country."
            )
        codes = place_codes(place._asdict())
        level = max(i for i in range(3) if codes[i])
        mask &= arrays["place"][:, level] == codes[level]
    if filters.remote is not None:
        remote = arrays["remote"]
        mask &= (remote == 1) == filters.remote if side == "Job" else remote != int(not filters.remote)
    if filters.employment_type:
        if not (kind := employment_type(filters.employment_type)):
            raise InputError(
                f"{filters.employment_type!r} is not an employment type. Choose from {', '.join(EMPLOYMENT_TYPES)}."
            )
        mask &= (arrays["type"] == code(kind)) | ((arrays["type"] == 0) & (side == "User"))
    if filters.salary:
        amount, comparable = comparable_pay(arrays, filters.salary)
        mask &= ~comparable | (arrays["yearly"] >= amount if side == "Job" else arrays["yearly"] <= amount)
    return mask
