"""Whether work is remote, its types, and whether a job is still open."""

import re
from functools import lru_cache

from cypher.core.entities import HOURS
from ingest.languages import english

_HOURS = set(HOURS)
FULL_WEEK, FULL_TIME_FROM, LEAST_HOURS = 36, 30, 6  # hours; a smaller number is more likely a code
_LONGEST = 300  # characters


def _words(text: str) -> str:
    """FULL_TIME and Full-Time are "full time"."""
    return " ".join(re.findall(r"[^\W_]+", text[:_LONGEST].lower()))


def _types_in(text: str, patterns: dict[str, str]) -> set[str]:
    return {name for name, pattern in patterns.items() if re.search(pattern, _words(text))}


def _by_hours(text: str) -> str | None:
    if hours := english.WEEKLY_HOURS.search(text.strip()):
        weekly = float(hours[1] or hours[2])
    elif share := english.SHARE_OF_FULL_TIME.search(text):
        weekly = float(share[1]) * FULL_WEEK
    else:
        return None
    return None if weekly < LEAST_HOURS else "part-time" if weekly < FULL_TIME_FROM else "full-time"


@lru_cache(maxsize=4096)
def employment_types(cells: str, title: str = "") -> tuple[str, ...]:
    """Each line of `cells` is a cell. The title gives the hours, or the kind of contract, where they give none."""
    items = re.split(r"[\n,;]", re.sub(r"(?<=\d),(?=\d)", ".", cells[:_LONGEST]))  # "0,5 FTE" is one item
    stated = {name for item in items for name in _types_in(item, english.EMPLOYMENT_TYPES)}
    if stated.isdisjoint(_HOURS):
        stated.update(filter(None, map(_by_hours, items)))
    is_permanent = bool(english.PERMANENT.search(_words(cells)))
    parts = english.BETWEEN_TITLE_PARTS.split(title)
    titled = {name for part in parts for name in _types_in(part, english.TYPES_IN_A_TITLE)}
    kinds = stated - _HOURS or (set() if is_permanent else titled - _HOURS)
    hours = stated & _HOURS or titled & _HOURS or ({"full-time"} if is_permanent and not kinds else set())
    return tuple(name for name in english.EMPLOYMENT_TYPES if name in hours | kinds)


def says_remote(text: str) -> bool | None:
    """False for work that is remote only in part, as in "hybrid" or "remote 1 day a week"."""
    text = text[:_LONGEST].replace("_", " ")
    offers = [each for each in english.ALTERNATIVE.split(text) if english.REMOTE.search(each)]
    limits = (english.NOT_REMOTE, english.PARTLY, english.ON_SITE)
    if offers:
        return any(not any(limit.search(offer) for limit in limits) for offer in offers)
    return False if english.ON_SITE.search(text) else None


def with_stated_hours(types: tuple[str, ...], advert: str) -> tuple[str, ...]:
    """With the hours that the advert's text states, if these have none."""
    if not _HOURS.isdisjoint(types):
        return types
    stated = (found["hours"] for regex in english.HOURS_IN_A_TEXT for found in regex.finditer(advert))
    hours = {name for text in stated for name in _types_in(text, english.TYPES_IN_A_TITLE)}
    return tuple(name for name in english.EMPLOYMENT_TYPES if name in hours or name in types)


def remote_cells(cells: str) -> bool | None:
    """Each line is a cell. "Hybrid" beside a bare "true" means not wholly remote."""

    def says(cell: str) -> bool | None:
        if english.YES.fullmatch(cell) or english.NO.fullmatch(cell):
            return bool(english.YES.fullmatch(cell))
        return False if english.NEGATION.match(cell) else says_remote(cell)

    answers = {says(cell) for cell in cells.splitlines()} - {None}
    return all(answers) if answers else None


def remote_part(title: str) -> str:
    """A title from where it says that the work is remote: "Analyst (Remote, UK)", but not "Remote Sensing Analyst"."""
    parts = [part.strip() for part in english.BETWEEN_TITLE_PARTS.split(title)]
    first = next((i for i, part in enumerate(parts) if english.REMOTE_AS_A_TITLE_PART.fullmatch(part)), None)
    return "" if first is None else ", ".join(filter(None, parts[first : first + 2 if first else 1]))


def is_open(status: str) -> bool | None:
    """None for a status that we do not know."""
    text = _words(status)
    if english.YES.fullmatch(text) or english.NO.fullmatch(text):
        return bool(english.YES.fullmatch(text))
    verdicts = []
    for clause in map(_words, re.split(r"[,;:(]| [-–] ", status[:_LONGEST])):
        words = filter(None, (english.OPEN.search(clause), english.CLOSED.search(clause)))
        if word := min(words, key=lambda found: found.start(), default=None):
            is_negated = bool(english.NEGATION.search(clause, 0, word.start()))
            verdicts.append((is_negated, (word.re.pattern == english.OPEN.pattern) != is_negated))
    # The first clause decides, but "not filled" says less than a later "withdrawn".
    return min(verdicts, key=lambda verdict: verdict == (True, True))[1] if verdicts else None
