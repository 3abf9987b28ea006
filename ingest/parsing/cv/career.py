"""What follows from a person's roles: their years of work, their level, and how long ago each role was."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from cypher.core.facts import Fact, in_order, value_of, years_fact
from ingest.languages import english, english_cvs
from ingest.parsing.cv.periods import Period
from ingest.parsing.requirements.levels import marked_level, trade_of, usual_level

EXPERIENCED_YEARS = 4
SENIOR_MANAGER_YEARS = 8
HALF_LIFE_YEARS = 4  # of work done since a role ended
CURRENT_ROLE_YEARS = 2  # that a current role counts for at the least, so that a CV reads the same in any year
_MIDYEAR = 6


def _month(day: str) -> int:
    return 12 * int(day[:4]) + int(day[5:7] or _MIDYEAR)


def _months(period: Period, now: int) -> range:
    """A role within one year, with no months given, counts as half of it."""
    if period.start is None:
        return range(0)
    start, end = _month(period.start), min(_month(period.end) if period.end else now, now)
    return range(start, max(end, start + (_MIDYEAR if len(period.start) == 4 else 1)))


def recencies(periods: Sequence[Period]) -> list[float]:
    """1 for the newest. Only time in work counts, so that a break changes nothing."""
    now = max((_month(day) for period in periods for day in period if day), default=0)
    current = [_month(period.start) for period in periods if period.start and not period.end]
    now = max([now, *(start + 12 * CURRENT_ROLE_YEARS for start in current)])
    worked = {month for period in periods for month in _months(period, now)}
    ages = [sum(month >= _month(period.end) for month in worked) if period.end else 0 for period in periods]
    newest = min((age for age, period in zip(ages, periods, strict=True) if period.start), default=0)
    return [round(0.5 ** (max(age - newest, 0) / 12 / HALF_LIFE_YEARS), 2) for age in ages]


def with_implied(facts: Sequence[Fact], today: date) -> list[Fact]:
    """With each role's recency, and the years and the level that the roles give, where those are not stated."""
    if not facts:
        return []
    facts = in_order([fact for fact in facts if fact.basis != "implied"])
    roles = [fact for fact in facts if fact.kind == "role"]
    ages = iter(recencies([Period(role.start, role.end) for role in roles]))
    facts = [replace(fact, recency=next(ages)) if fact.kind == "role" else fact for fact in facts]
    if roles and roles[0].is_main is False:  # the newest work is not among them, so they would say too little
        return facts
    now = 12 * today.year + today.month
    worked = {month for role in roles for month in _months(Period(role.start, role.end), now)}
    if worked and value_of(facts, "years") is None:
        facts.append(years_fact(len(worked) // 12, "the dates of the roles", "implied"))
    years = value_of(facts, "years")
    if value_of(facts, "level") is None:
        if roles and (level := level_of(roles[0].value, None if years is None else int(years))):
            facts.append(Fact("level", level, level, roles[0].value, "implied"))
        elif years == "0":
            facts.append(Fact("level", "entry", "entry", "no years of work", "implied"))
    return in_order(facts)


def level_of(title: str, years: int | None) -> str | None:
    """Of two titles in one, the first counts."""
    title = first if trade_of(first := title.partition("/")[0]) else title
    if english_cvs.STUDYING.search(title):
        return "intern"
    if english_cvs.FIRST_JOBS.search(title):
        return "entry"
    if marked := marked_level(title):
        return marked
    if trade_of(title) == english.MANAGER:
        return "senior" if years is None or years >= SENIOR_MANAGER_YEARS else "experienced"
    usual = "experienced" if english_cvs.PERSONAL_ASSISTANT.search(title) else usual_level(title)
    if years is None or usual == "entry":
        return usual
    return "experienced" if years >= EXPERIENCED_YEARS else "entry"
