"""The facts that a person's row states, or that someone types."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

import orjson

from cypher.core.entities import EDUCATION, HOURS, LEVELS, STATUSES
from cypher.core.facts import NO, YES, Fact, FactKind, years_fact
from ingest.languages import english, english_cvs
from ingest.parsing.cv.periods import POINT, RANGE, Period, date_of, find_period
from ingest.parsing.cv.private import is_plainly_private
from ingest.parsing.cv.qualifications import degrees_in
from ingest.parsing.requirements.languages import languages_in_cell
from ingest.readers.columns import Columns
from ingest.rows.cells import Cells
from ingest.values import terms
from ingest.values.cells import cell, names, number, one_line

LONGEST = 120  # characters in a title, a goal or a licence
MOST = 100  # of one kind
COLUMNS: dict[str, FactKind] = {
    "history": "role",
    "goals": "goal",
    "refusals": "refusal",
    "licences": "licence",
    "languages": "language",
    "level": "level",
    "years": "years",
    "education": "education",
    "would_move": "would_move",
    "step_down": "step_down",
}
_ROLE_COLUMNS = Columns("Role")
_EXPECTED = {
    "role": 'a title, and perhaps its dates, such as "Chef, 2019 - 2024"',
    "level": f"one of {', '.join(LEVELS)}",
    "years": "a number of years",
    "education": f"one of {', '.join(EDUCATION)}, or a qualification's name",
    "language": "a language's name or its ISO 639-1 code",
    "hours": "full-time or part-time",
    "would_move": "yes or no",
    "step_down": "yes or no",
}


class UnreadableFactError(ValueError):
    def __init__(self, kind: str, text: str) -> None:
        super().__init__(f"{text[:60]!r} is not {_EXPECTED.get(kind, 'a short name')}")


def read_facts(cells: Cells) -> tuple[list[Fact], list[str]]:
    """Also what is in doubt. A licence is still as it was written."""
    facts: dict[str, Fact] = {}
    doubts = []
    for column, kind in COLUMNS.items():
        for item in _items(column, cells.values.get(column))[:MOST] if column in cells.text else ():
            try:
                facts |= {fact.key: fact for fact in read_fact(kind, item)}
            except UnreadableFactError as error:
                if column != "education" or len(cell(item)) < LONGEST:  # a longer one is read as part of the text
                    doubts.append(f"{error}, so it is left out.")
    return list(facts.values()), doubts


def read_status(cells: Cells, doubts: list[str]) -> str | None:
    text = cells.text.get("status", "")
    if text and text.lower() not in STATUSES:
        doubts.append(f"the status {text[:60]!r} is none of {', '.join(STATUSES)}, so it is left out.")
    return text.lower() if text.lower() in STATUSES else None


def _items(column: str, value: Any) -> list[Any]:
    if column == "history":
        return value if isinstance(value, list) else [value] if isinstance(value, dict) else _listed_roles(cell(value))
    return names(value) if column in ("goals", "refusals", "licences", "languages") else [value]


def _listed_roles(text: str) -> list[Any]:
    """A spreadsheet's cell may hold the JSON list."""
    if text.startswith("[{"):
        with suppress(orjson.JSONDecodeError):
            return list(orjson.loads(text))
    if len(RANGE.findall(text)) > 1 and not re.search(r"[;|\n]|^\W*\d", text):  # only their dates part them
        text = RANGE.sub(r"\g<0>;", text)
    return [part.strip(" ,") for part in re.split(r"[;|\n]", text) if re.search(r"\w", part)]


def read_fact(kind: FactKind, value: Any) -> list[Fact]:
    """Empty for a break from work, or what is otherwise private."""
    text = one_line(value)
    if kind == "role":
        return list(_role(value))
    if (
        not text
        or (kind == "licence" and english.NO.fullmatch(text))
        or (english.UNSTATED.fullmatch(text) and kind != "hours")
    ):
        return []
    if kind == "language":
        is_slight = english_cvs.PARTLY_KNOWN.search(text.partition(" ")[2]) or english_cvs.PARTLY_KNOWN.match(text)
        found = [Fact(kind, each.value, each.label, basis="column") for each in languages_in_cell(text)]
        if found and is_slight:
            return []
    elif kind == "years":
        years = number(re.sub(r"(?i) ?\+? ?y\w*$|\+$", "", text))
        found = [years_fact(int(years), None, "column")] if years is not None and 0 <= years < 100 else []
    elif kind in ("level", "education", "hours", "would_move", "step_down"):
        found = [Fact(kind, choice, choice, basis="column") for choice in _choices(kind, text)[:1]]
    elif kind == "licence" and (denial := english.NEGATION.match(text)):
        found = [Fact("no_licence", name, name, basis="column") for name in [text[denial.end() :].strip()] if name]
    elif is_plainly_private(text):
        return []
    else:
        found = [Fact(kind, text, text, basis="column")] if len(text) <= LONGEST else []
    if not found:
        raise UnreadableFactError(kind, text)
    return found


def _choices(kind: FactKind, text: str) -> list[str]:
    if kind in ("would_move", "step_down"):
        return [answer for answer, regex in ((YES, english.YES), (NO, english.NO)) if regex.fullmatch(text)]
    if kind == "hours":
        return [each for each in terms.employment_types(text) if each in HOURS]
    if kind == "level":
        return [level for level, pattern in english.LEVELS_IN_A_CELL.items() if re.search(pattern, text, re.I)]
    if len(text) >= LONGEST or english_cvs.UNFINISHED.search(text):
        return []
    named = sorted((level for level, _ in degrees_in(text, True)), key=EDUCATION.index, reverse=True)
    return named or [level for level, pattern in english.EDUCATION_IN_A_CELL.items() if re.search(pattern, text, re.I)]


def _role(value: Any) -> Iterator[Fact]:
    if isinstance(value, dict):
        fields = _ROLE_COLUMNS.values(value)
        title, period = one_line(fields.get("title")), Period(_day(fields.get("start")), _day(fields.get("end")))
        if str(fields.get("end")).strip().lower() == english_cvs.UNKNOWN:  # but not current
            period = Period(period.start, period.start)
    else:
        title, period = one_line(value), Period()
        if found := find_period(title, may_be_one_date=True):
            period, dates = found
            title = (title[: dates.start()].strip(" ,:(-–") or title[dates.end() :]).strip(" ,:)-–")
        title = re.split(r", | at ", title)[0]  # and then the employer
    if len(title) > LONGEST or (not title and not isinstance(value, dict)):
        raise UnreadableFactError("role", title or one_line(value))
    if period.start and period.start[:4] > str(date.today().year + 1):
        raise UnreadableFactError("role", f"{title}, {period.start}")
    if period.start and period.end and period.start[:4] > period.end[:4]:
        period = Period(period.end, period.start)
    if title and not is_plainly_private(title):
        yield Fact("role", title, title, basis="column", start=period.start, end=period.end)


def _day(value: Any) -> str | None:
    text = one_line(value)
    if not text or re.fullmatch(english_cvs.PRESENT, text, re.I):
        return None
    if found := POINT.search(re.sub(r"(?<=\d)T\d.*", "", text)):
        return date_of(found[0])
    raise UnreadableFactError("role", text)
