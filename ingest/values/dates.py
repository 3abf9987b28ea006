"""Dates as people write them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from ingest.languages import english

ORDERS = ("dmy", "mdy")
MIXED = "mixed"  # the order of a file that has dates both ways round
EARLIEST_YEAR = 2000  # an earlier one is a misprint, or a program's empty date such as 1899-12-30
_LONGEST = 60  # characters
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_SPREADSHEET_DAYS = re.compile(r"[3-7]\d{4}([.,]\d+)?")
_SINCE_1970 = re.compile(r"1\d{9}(\d{3})?(\.\d+)?")  # seconds or milliseconds
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?=$|T\d| \d\d?:)")
_YEAR_FIRST = re.compile(r"\D*(?:\d{8}|\d{4}\D+\d\d?\D+\d\d?)\D*")
_YEAR_LAST = re.compile(r"\D*(?P<date>(?P<first>\d\d?)(?P<mark>\W+)(?P<second>\d\d?)\W+(?P<year>\d{4}|\d\d))\D*")
_DAY_AND_YEAR = re.compile(r"\D*\d{1,4}\D+\d{1,4}\D*")
_DOTTED_TIME = re.compile(r"(?<![\d./:\-])(\d\d?)\.(\d\d)(?![\d./\-])")
_TIME = re.compile(
    r"(?i)(?:(?<!\d)\d\d?(?::\d\d)+(?:[.,]\d+)?|(?<!\d)\d\d?(?= ?(?:[ap]\.?m|h)\b)|(?<=\d)T\d{4,6})"
    r"(?:[ a-z]*[+-]\d\d?(?::?\d\d)?)?"  # its offset from UTC
)


class AmbiguousDateError(ValueError):
    """The day and the month could be either way round."""


class _Readings(NamedTuple):
    """The days that three numbers such as 01/02/2027 can mean. Any other text has none."""

    by_order: dict[str, date]
    has_dots: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.by_order.values())) > 1


def date_order(values: Iterable[str]) -> str | None:
    """The order that a file's dates show: "dmy", "mdy", MIXED, or None if none of them shows one."""
    readings = [_readings(value) for value in values]
    telling = [each for each in readings if len(each.by_order) == 1]
    orders = {order for each in telling for order in each.by_order}
    has_open_dots = any(each.has_dots and each.is_ambiguous for each in readings)
    if orders and has_open_dots and not any(each.has_dots for each in telling):
        orders.add("dmy")  # 04/25/2031 does not show that 03.04.2031 is month first
    if len(orders) > 1:
        return MIXED
    return next(iter(orders), None)


def is_ambiguous(text: str) -> bool:
    """Whether the order of its file can change its meaning."""
    return _readings(text).is_ambiguous


@lru_cache(maxsize=4096)
def parse_date(text: str, order: str | None = None) -> date | None:
    """None where the text says that there is no date. Raises ValueError where it is not a whole date.

    With no order, a date with dots is day first.
    """
    if not text or english.NO_DATE.fullmatch(text):
        return None
    if len(text) > _LONGEST:
        raise ValueError(text)
    readings = _readings(text)
    if not readings.by_order:
        return _unordered(_tidied(text))
    if not readings.is_ambiguous:
        return next(iter(readings.by_order.values()))
    if order is None and readings.has_dots:
        order = "dmy"
    if order not in ORDERS:
        raise AmbiguousDateError(text)
    return readings.by_order[order]


def parse_time(text: str, order: str | None = None) -> datetime | None:
    """As `parse_date`, with the time of day, or else midnight. A time with no zone is this machine's."""
    day = parse_date(text, order)
    if day is None:
        return None
    if _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(float(text) / (1000 if len(text.partition(".")[0]) > 10 else 1), UTC)
    if _SPREADSHEET_DAYS.fullmatch(text):
        return (datetime.combine(day, time()) + timedelta(days=float(text.replace(",", ".")) % 1)).astimezone(UTC)
    try:
        clock = datetime.fromisoformat(text).timetz()
    except ValueError:
        clock = _clock(_tidied(text))
    return datetime.combine(day, clock).astimezone(UTC)


def _clock(text: str) -> time:
    """A zone such as CST names several, and is refused."""
    from dateutil.parser import parse

    def zone(name: str | None, offset: int | None) -> timezone | None:
        if name and offset is None:
            raise ValueError(text)
        return None if offset is None else timezone(timedelta(seconds=offset))

    if not _TIME.search(text):
        return time()
    return parse(re.sub(r"(?:UTC|GMT)(?=[+-]\d)", "", text), tzinfos=zone).timetz()  # it would turn the sign of UTC+2


def _tidied(text: str) -> str:
    return _DOTTED_TIME.sub(r"\1:\2", " ".join(unicodedata.normalize("NFKC", text).split()))


@lru_cache(maxsize=4096)
def _readings(text: str) -> _Readings:
    text = _tidied(text[:_LONGEST])
    numeric = _YEAR_LAST.fullmatch(_TIME.sub(" ", text))
    if numeric is None:
        return _Readings({})
    by_order = {}
    for order in ORDERS:
        with suppress(ValueError):
            by_order[order] = _in_order(text, numeric, order)
    return _Readings(by_order, has_dots=numeric["mark"].strip() == ".")


def _in_order(text: str, numeric: re.Match[str], order: str) -> date:
    form = "%d %m" if order == "dmy" else "%m %d"
    year = "%Y" if len(numeric["year"]) == 4 else "%y"
    day = datetime.strptime(" ".join(numeric.group("first", "second", "year")), f"{form} {year}").date()
    if _spelt(text.replace(numeric["date"], day.isoformat())) != day:  # the words around it are not a date's
        raise ValueError(text)
    return day


def _unordered(text: str) -> date:
    """A date that needs no order: a count of days or seconds, one with its year first, or one that names its month."""
    if _SPREADSHEET_DAYS.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    if _SINCE_1970.fullmatch(text):
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    # dateutil finds a use for any further number, and would take the 12 of "4 March at 12" for a year.
    bare = re.sub(r"(?i)\bat \d\d?$", "", _TIME.sub(" ", text))
    if not (_YEAR_FIRST.fullmatch(bare) or _DAY_AND_YEAR.fullmatch(bare)):
        raise ValueError(text)
    return _spelt(text)


def _spelt(text: str) -> date:
    iso = _ISO.match(text)
    day = date.fromisoformat(iso[0]) if iso else _by_dateutil(text)
    if day.year < EARLIEST_YEAR:
        raise ValueError(text)
    return day


def _by_dateutil(text: str) -> date:
    from dateutil.parser import parse

    # A part that the text lacks comes from the default, so two defaults show that it is missing.
    with warnings.catch_warnings(action="ignore"):
        try:
            days = {
                parse(text, default=default, ignoretz=True).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            }
        except ArithmeticError as error:
            raise ValueError(text) from error
    if len(days) > 1:
        raise ValueError(text)
    return days.pop()
