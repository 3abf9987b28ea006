"""When a role was held."""

import re
from typing import NamedTuple

from ingest.languages import english_cvs
from ingest.languages.patterns import pattern

_YEAR = r"(?:19[5-9]|20[0-9])\d"
_NAMED = rf"(?:{english_cvs.MONTH}|{'|'.join(english_cvs.SEASONS)})"
_POINT = (
    rf"(?:(?:\d\d?(?:st|nd|rd|th)? )?{_NAMED}[.,]?\s*(?:\d\d?, )?[/-]?{_YEAR}|{_NAMED}\.?[ '’-]{{1,2}}\d\d"
    rf"|(?:\d\d? ?[/.-] ?){{1,2}}{_YEAR}|{_YEAR}[/.-](?:0[1-9]|1[0-2])(?:[/.-]\d\d)?(?![/.]?\d)|{_YEAR}"
    rf"|[01]\d/\d\d)(?!\d)"
)
_DASH = r"[-–—‐‑−~→]+"
RANGE = pattern(
    rf"(?i)(?<![\w/$£€])(?:(?:{english_cvs.SINCE} )?(?P<start>{_POINT}|{_NAMED})\s*"
    rf"(?:{_DASH}(?: ?{english_cvs.UNTIL})?|{english_cvs.UNTIL}\b)\s*"
    rf"(?:(?P<end>{_POINT}|(?<=\d{{4}}.)\d\d(?![\d/])|(?:(?<=\d{{4}} . )|(?<=\d{{4}} to ))\d\d$)"
    rf"|{english_cvs.PRESENT}\b"
    rf"|(?<=[\d ][-–—])(?= *(?:$|\t|\))))"
    rf"|since (?P<since>{_POINT}))"
)
POINT = pattern(rf"(?i)(?<![\w/$£€.,-])(?![01]\d/\d\d\b(?!/)){_POINT}(?![\w%+])")
_CENTURY_TURNS = 50


class Period(NamedTuple):
    """Dates are such as "2019" or "2019-03". With a start and no end, it still goes on."""

    start: str | None = None
    end: str | None = None


def find_period(text: str, may_be_one_date: bool = False) -> tuple[Period, re.Match[str]] | None:
    if not re.search(r"\d\d", text):
        return None
    for found in RANGE.finditer(text):
        end = date_of(found["end"] or "")
        start = date_of(found["start"] or found["since"], end)
        if start and (end is None or start[:4] <= end[:4]):
            return Period(start, end), found
        if start and end and re.search(_YEAR, found["end"]):  # written with the newest first
            return Period(end, start), found
    if may_be_one_date and (point := POINT.search(text)):
        return Period(date_of(point[0]), date_of(point[0])), point
    return None


def date_of(text: str, later: str | None = None) -> str | None:
    """`later` gives the year of a month that has none, as in "May - July 2019"."""
    name = re.search(rf"(?i){_NAMED}", text)
    numbers = re.findall(r"\d+", text)
    years = [number for number in numbers if len(number) == 4]
    if years:
        year = years[0]
        numbers.remove(year)
    elif numbers:
        short = numbers.pop()
        year = ("19" if int(short) >= _CENTURY_TURNS else "20") + short.zfill(2)[-2:]
    elif name and later:
        year = later[:4]
    else:
        return None
    if name:
        months = [month[:3] for month in english_cvs.MONTHS]
        month = english_cvs.SEASONS.get(name[0].lower()) or months.index(name[0][:3].lower()) + 1
        return f"{year}-{month:02}"
    possible = {int(number) for number in numbers[: 1 if text.startswith(year) else 2] if 1 <= int(number) <= 12}
    return f"{year}-{possible.pop():02}" if len(possible) == 1 else year  # 03/04/2019 is sure only of its year
