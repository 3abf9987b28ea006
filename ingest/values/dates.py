"""Dates as people write them."""

import re
import warnings
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from ingest.languages import english

_NUMERIC = re.compile(r"(?<![\d/.:\-])(\d{1,2})([/.\- ])\s?(\d{1,2})\2\s?(\d{4}|\d{2})(?![\d/:\-]|\.\d)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?=$|[T ]\d)")
_LONGEST = 60  # characters
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class AmbiguousDateError(ValueError):
    """The day and the month could be either way round."""


def date_order(values: Iterable[str]) -> str | None:
    """Either "dmy" or "mdy", if the values of a column allow only one of them."""
    orders = set()
    for value in values:
        if match := _NUMERIC.search(value[:_LONGEST]):
            first, second = int(match[1]), int(match[3])
            if 12 < first <= 31 or match[2] == ".":
                orders.add("dmy")
            if 12 < second <= 31:
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


def is_ambiguous(text: str) -> bool:
    numeric = _NUMERIC.search(text[:_LONGEST])
    if not numeric or date_order([text]):
        return False
    return int(numeric[1]) != int(numeric[3]) and max(int(numeric[1]), int(numeric[3])) <= 12


@lru_cache(maxsize=4096)
def parse_date(text: str, order: str | None = None) -> date | None:
    """None where the text says that there is no date. Raises ValueError where it is not a whole date."""
    if not text or english.NO_DATE.fullmatch(text):
        return None
    if re.fullmatch(r"[3-7]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(float(text)))
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    if len(text) > _LONGEST:
        raise ValueError(text)
    if not order and is_ambiguous(text):
        raise AmbiguousDateError(text)
    numeric, order = _NUMERIC.search(text), order or date_order([text])
    if iso := _ISO.match(text):
        return date.fromisoformat(iso[0])
    from dateutil.parser import parse

    # A part that the text lacks comes from the default, so two defaults show that it is missing.
    with warnings.catch_warnings(action="ignore"):
        try:
            readings = {
                parse(text, dayfirst=bool(numeric) and order == "dmy", default=default, ignoretz=True).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            }
        except ArithmeticError as error:
            raise ValueError(text) from error
    if len(readings) > 1:
        raise ValueError(text)
    return readings.pop()
