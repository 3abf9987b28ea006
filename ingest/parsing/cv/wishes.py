"""What a person wants: goals, refused kinds of work, hours, and whether they would move."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cypher.core.facts import YES, Fact
from ingest.languages import english, english_cvs
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.titles import LIKELY, find_title

LONGEST_GOAL = 5  # words
_OWN_WORDS = ("top", "summary", "goals", "contact", "personal", "other")


class Wishes(NamedTuple):
    """`rest` is what the sentence says before it comes to wishes."""

    facts: list[Fact]
    rest: str


def find_wishes(text: str, section: str, lexicon: Lexicon) -> Wishes:
    """Among duties, "seeking new clients" is no wish, and "part-time" tells of a past job."""
    refusal, wish = english_cvs.REFUSAL.search(text), english_cvs.WISH.search(text)
    is_own = section in _OWN_WORDS or bool(english_cvs.FIRST_PERSON.search(text))
    if not (is_own or (wish and not wish.start() and english_cvs.OWN_WISH.search(text[:60]))):
        refusal = wish = None
    if wish and refusal and refusal.start() <= wish.start() <= refusal.end():
        wish = english_cvs.WISH.search(text, refusal.end() + len(" to"))
    facts = [*_refusals(text, lexicon)] if refusal else []
    if wish:
        end = refusal.start() if refusal and refusal.start() > wish.start() else len(text)
        facts += _wanted("goal", text[:end], wish, lexicon)
    elif section == "goals" and not (refusal or english_cvs.HOURS.search(text) or text.endswith(".")):
        facts += _wanted("goal", text, None, lexicon)
    terms = []
    if is_own or len(text) < 60:
        terms = [*_hours(text, is_wanted=bool(wish) or section == "goals"), *_shifts(text), *_moving(text)]
    starts = [found.start() for found in (wish, refusal) if found]
    is_all_wishes = (section == "goals" and (facts or not starts) and len(text) < 80) or (terms and not starts)
    return Wishes(facts + terms, "" if is_all_wishes else text[: min(starts, default=len(text))])


def _refusals(text: str, lexicon: Lexicon) -> Iterator[Fact]:
    for refusal in english_cvs.REFUSAL.finditer(text):
        if not english_cvs.NOT_LEAVING.match(text, refusal.end()):
            yield from _wanted("refusal", text, refusal, lexicon)


def _wanted(kind: str, text: str, verb: re.Match[str] | None, lexicon: Lexicon) -> Iterator[Fact]:
    """The kinds of work that follow the verb. The evidence ends with them, since a reason may be private."""
    after = text[verb.end() if verb else 0 :][:200]
    start = lead.end() if (lead := english_cvs.BEFORE_A_GOAL.match(after)) else 0
    end = stop.start() if (stop := english_cvs.AFTER_A_GOAL.search(after, start)) else len(after)
    is_said_to_be_work = bool(
        english_cvs.JOB_WORD.search(after, 0, end) or english_cvs.INTO_A_FIELD.search(after, 0, start)
    )
    names_work = kind == "refusal" or verb is None or is_said_to_be_work
    evidence = f"{verb[0] if verb else ''}{after[:end]}".strip(" ,")
    for part in english_cvs.BETWEEN_GOALS.split(after[start:end]):
        part = english_cvs.BEFORE_A_GOAL.sub("", part).strip(" .,!").removesuffix(" field")
        if part.partition(" ")[0].lower() in english_cvs.COMMON_WORDS:  # "cannot work with …" names no kind of work
            continue
        title = find_title(english_cvs.AFTER_A_TITLE.sub("", part), lexicon)
        if title and title.sureness >= LIKELY and title.is_whole:
            part = title.text
        elif not (
            english_cvs.KINDS_OF_WORK.search(part)
            or _is_refused_work(kind, part, after)
            or (names_work and _is_a_field(part, lexicon))
        ):
            continue
        if english_cvs.BARE_TITLES.issuperset(part.lower().split()) and not english_cvs.KINDS_OF_WORK.search(part):
            continue
        if kind == "refusal":
            label = f"{part} work" if not (title and title.sureness >= LIKELY) and part[-1] != "s" else part
            yield Fact("refusal", label, label, evidence)
        else:
            yield Fact("goal", part, part, evidence)


def _is_refused_work(kind: str, part: str, text: str) -> bool:
    """ "Any bakery work" is a kind of work, whatever the taxonomy knows."""
    is_short = 0 < len(part.split()) <= 2 and not english_cvs.HOURS.search(part)
    return kind == "refusal" and is_short and bool(english_cvs.JOB_WORD.match(text.partition(f"{part} ")[2]))


def _is_a_field(text: str, lexicon: Lexicon) -> bool:
    """Such as "retail", and not "a dynamic company"."""
    words = [word for word in text.lower().split() if word not in english.CONJUNCTIONS]
    if not 0 < len(words) <= LONGEST_GOAL - 2 or not english_cvs.NO_FIELD.isdisjoint(words):
        return False
    return all(
        lexicon.is_title_word(word) or word in english_cvs.SHIFTS for word in words
    ) and not english_cvs.HOURS.search(text)


def _hours(text: str, is_wanted: bool) -> Iterator[Fact]:
    """Either kind of hours is no preference."""
    named = list(english_cvs.HOURS.finditer(text))
    if not named or not (is_wanted or english_cvs.AVAILABLE.search(text)) or len({bool(n["full"]) for n in named}) > 1:
        return
    is_denied = bool(english.NEGATION.search(text[max(0, named[0].start() - 25) : named[0].start()]))
    value = "full-time" if bool(named[0]["full"]) != is_denied else "part-time"
    yield Fact("hours", value, value, "not " * is_denied + ", ".join(each[0] for each in named[:2]))


def _moving(text: str) -> Iterator[Fact]:
    found = english_cvs.WOULD_MOVE.search(text)
    if found and not english.NEGATION.search(text[max(0, found.start() - 25) : found.start()]):
        yield Fact("would_move", YES, YES, found[0])


def _shifts(text: str) -> Iterator[Fact]:
    if days := english_cvs.DAYS_ONLY.search(text):
        yield Fact("refusal", english_cvs.NIGHT_WORK, english_cvs.NIGHT_WORK, days[0])
    elif refused := english_cvs.NO_SUCH_WORK.search(text):
        yield Fact("refusal", refused[1].lower(), refused[1].lower(), refused[0])
