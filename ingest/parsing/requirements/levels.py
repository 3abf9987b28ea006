"""A job's level, from intern to director."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cypher.core.entities import Basis, Requirement
from ingest.languages import english
from ingest.parsing.requirements.statements import Statement

SENIOR_YEARS = 6
SENIOR_MANAGER_YEARS = 5
EXPERIENCED_YEARS = 2  # for work that is usually a first job
_USUAL = {word: level for level, words in english.USUAL_LEVELS.items() for word in words.split()}


def at_level(level: str, evidence: str, basis: Basis) -> Requirement:
    return Requirement("level", level, f"{level} level", evidence, basis)


def _parts(title: str) -> list[str]:
    parts = (" ".join(re.findall(r"[^\W_]+", part)) for part in english.BETWEEN_TITLE_PARTS.split(title.lower()))
    return [part for part in parts if part]


def title_nouns(title: str) -> list[str]:
    """Each part of a title up to its main noun: "Nurse II for Schools" gives "nurse"."""
    return [english.AFTER_A_TITLES_NOUN.sub("", english.END_OF_A_TITLES_NOUN.split(part)[0]) for part in _parts(title)]


@lru_cache(maxsize=4096)
def marked_level(title: str) -> str | None:
    """By words such as "senior". Those of someone else, as in "Assistant to the Director", do not count."""
    own = [english.NOT_THE_POSTS_OWN.sub("", part).strip() for part in _parts(title)]
    return next(
        (level for level, pattern in english.TITLE_LEVELS if any(re.search(pattern, part) for part in own)), None
    )


@lru_cache(maxsize=4096)
def trade_of(title: str) -> str | None:
    """The word that says what kind of worker it is."""
    words = (word.removesuffix(english.PLURAL_ENDING) for noun in title_nouns(title) for word in reversed(noun.split()))
    return next((word for word in words if word in _USUAL), None)


def usual_level(title: str) -> str | None:
    return _USUAL.get(trade_of(title) or "")


def find_level(title: str, statements: Sequence[Statement], years: Requirement | None) -> list[Requirement]:
    """By the title, the text, the years that it asks for, and lastly by what such a job usually is."""
    if level := marked_level(title):
        return [at_level(level, title, "title")]
    for statement in statements:
        if found := english.TEXT_LEVELS.search(statement.text):
            return [at_level(found.lastgroup or "", statement.evidence(found), "text")]
    trade, usual = trade_of(title), usual_level(title)
    if years and (by_years := _by_years(float(years.value), trade, usual)) != usual:
        return [at_level(by_years, years.evidence, "implied")]
    return [at_level(usual, title, "implied")] if usual else []


def _by_years(years: float, trade: str | None, usual: str | None) -> str:
    if years >= (SENIOR_MANAGER_YEARS if trade == english.MANAGER else SENIOR_YEARS):
        return "senior"
    if usual == "entry":
        return "experienced" if years >= EXPERIENCED_YEARS else "entry"
    return "experienced" if years >= 1 else "entry"
