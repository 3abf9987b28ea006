"""Whether a job names work that someone refuses."""

import re
from functools import lru_cache

from ingest.languages import english, english_cvs
from ingest.parsing.requirements.levels import trade_of
from ingest.parsing.requirements.statements import statements_of


def refused_words(refusal: str) -> str:
    """Of "no kitchen work", only "kitchen"."""
    words = english_cvs.JOB_WORD.sub("", english_cvs.BEFORE_REFUSED_WORK.sub("", refusal))
    return " ".join(words.lower().split()) or refusal.lower()


def names_shifts(words: str) -> bool:
    return bool(english_cvs.A_SHIFT.search(words))


def shifts_asked(advert: str) -> tuple[str, ...]:
    """Those that it says are worked, and not those that only may be, or that are one of a choice."""
    if not english_cvs.WORKED_SHIFTS.search(advert):
        return ()
    asked = {
        shift
        for statement in statements_of(advert)
        for found in english_cvs.WORKED_SHIFTS.finditer(statement.text)
        if statement.firmness(found) == "required" and not english_cvs.NOT_ALWAYS.search(statement.evidence(found))
        for shift in english_cvs.A_SHIFT.findall(found[0].lower())
    }
    return tuple(sorted(asked))


def shift_bits(text: str) -> int:
    """One for each shift that the text names."""
    return sum(1 << at for at, name in enumerate(english_cvs.SHIFT_NAMES) if name in text)


def names_refused_work(title: str, words: str) -> bool:
    """In any form of its words, so that "driving" is a driver's. Whoever refuses to be a teacher may still help one."""
    title = title.lower()
    if shifts := english_cvs.A_SHIFT.findall(words):
        named = (found for found in english_cvs.A_SHIFT.finditer(title) if found[0] in shifts)
        return any(not english.NEGATION.search(title[max(0, found.start() - 8) : found.start()]) for found in named)
    wanted, is_a_trade = _stems(words)
    if not all(stem in title for stem in wanted) or not wanted <= set(map(_stem, re.findall(r"\w+", title))):
        return False
    return not (is_a_trade and english_cvs.A_HELPER.search(title) and not english_cvs.A_HELPER.search(words))


@lru_cache(maxsize=256)
def _stems(words: str) -> tuple[set[str], bool]:
    """Also whether they name a worker."""
    return set(map(_stem, re.findall(r"\w+", words))) or {words}, trade_of(words) is not None


def _stem(word: str) -> str:
    return english_cvs.WORK_ENDING.sub("", word)
