"""Whether work is remote, its types, and whether a job is still open."""

import re
from functools import lru_cache

from ingest.languages import english

_HOURS = {"full-time", "part-time"}
_LONGEST = 300  # characters


def _words(text: str) -> str:
    """FULL_TIME and Full-Time are "full time"."""
    return " ".join(re.findall(r"[^\W_]+", text[:_LONGEST].lower()))


def _types_in(text: str, patterns: dict[str, str]) -> set[str]:
    return {name for name, pattern in patterns.items() if re.search(pattern, _words(text))}


@lru_cache(maxsize=4096)
def employment_types(cells: str, title: str = "") -> tuple[str, ...]:
    """Each line of `cells` is a cell. The title gives the hours, or the kind of contract, where they give none."""
    stated = {name for cell in cells.splitlines() for name in _types_in(cell, english.EMPLOYMENT_TYPES)}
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
    limits = (english.NEGATION, english.PARTLY, english.ON_SITE)
    if offers:
        return any(not any(limit.search(offer) for limit in limits) for offer in offers)
    return False if english.ON_SITE.search(text) else None


def remote_cells(cells: str) -> bool | None:
    """Each line is a cell. "Hybrid" beside a bare "true" means not wholly remote."""

    def says(cell: str) -> bool | None:
        if english.YES.fullmatch(cell) or english.NO.fullmatch(cell):
            return bool(english.YES.fullmatch(cell))
        return False if english.NEGATION.match(cell) else says_remote(cell)

    answers = {says(cell) for cell in cells.splitlines()} - {None}
    return all(answers) if answers else None


def remote_title(title: str) -> bool | None:
    """ "Analyst (Remote)", but not "Remote Sensing Analyst"."""
    parts = english.BETWEEN_TITLE_PARTS.split(title)
    return any(english.REMOTE_AS_A_TITLE_PART.fullmatch(part.strip()) for part in parts) or None


def is_open(status: str) -> bool | None:
    """None for a status that we do not know."""
    text = _words(status)
    if english.YES.fullmatch(text) or english.NO.fullmatch(text):
        return bool(english.YES.fullmatch(text))
    is_negated = bool(english.NEGATION.search(text))
    if closed := english.CLOSED.search(text):
        return bool(english.NEGATION.search(text, 0, closed.start())) and not english.OPEN.search(
            text, 0, closed.start()
        )
    return not is_negated if english.OPEN.search(text) else None
