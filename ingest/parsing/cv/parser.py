"""Works out what each line of a CV is, and keeps only what is about work."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cypher.core.facts import Fact, in_order, years_fact
from ingest.languages import english, english_cvs
from ingest.parsing.cv import private
from ingest.parsing.cv.career import level_of, recencies
from ingest.parsing.cv.history import Entry, find_entries, is_header
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import Line, lines_of
from ingest.parsing.cv.periods import Period
from ingest.parsing.cv.phrases import may_link, phrases_in
from ingest.parsing.cv.qualifications import find_education, find_languages
from ingest.parsing.cv.screening import Screened, screen
from ingest.parsing.cv.sections import with_unknown_headings
from ingest.parsing.cv.titles import LIKELY, find_title
from ingest.parsing.segments import Segment


class Role(NamedTuple):
    """`duties` are the phrases under it. One with no `fact` is only what the person calls themselves."""

    title: str
    recency: float
    duties: Sequence[str] = ()
    fact: Fact | None = None


@dataclass
class ParsedCV:
    """Nothing in it is private. `phrases` may link to skills, and `statements` may name licences."""

    roles: list[Role] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    phrases: list[Segment] = field(default_factory=list)
    statements: list[Line] = field(default_factory=list)


def parse_cvs(texts: Sequence[str], lexicon: Lexicon, privacy: private.Privacy) -> list[ParsedCV]:
    """Several at once, since the encoder is faster on more sentences."""
    cvs = [with_unknown_headings(lines_of(text, lexicon.is_one_skill), lexicon) for text in texts]
    return [_parsed(screened, lexicon) for screened in screen(cvs, lexicon, privacy)]


def _parsed(screened: Screened, lexicon: Lexicon) -> ParsedCV:
    lines, breaks, wishes = screened
    entries = find_entries(lines, lexicon, breaks)
    cv = ParsedCV(facts=wishes)
    duties: list[list[str]] = [[] for _ in entries]
    ages = recencies([entry.period for entry in entries])
    has_structure = bool(entries) or any(line.section != "top" for line in lines)
    for line, under in _statements(lines, entries, breaks):
        cv.statements.append(line)
        if under is not None or may_link(line, has_structure):
            phrases = list(phrases_in(line, lexicon, 1.0 if under is None else ages[under]))
            cv.phrases += phrases
            if under is not None:
                duties[under] += [phrase.text for phrase in phrases]
    cv.roles = _roles(entries, ages, duties, _own_title(cv.statements, lexicon))
    _note_the_main_role(cv)
    cv.facts += [*find_education(cv.statements), *find_languages(cv.statements), *_stated_years(cv)]
    return cv


def _statements(lines: Sequence[Line], entries: Sequence[Entry], breaks: set[int]) -> Iterator[tuple[Line, int | None]]:
    """Each sentence, with the entry that it stands under. The lines that name a role are left out."""
    starts = {entry.header.start: number for number, entry in enumerate(entries)}
    headers = {at for entry in entries for at in entry.header}
    under = None
    for at, line in enumerate(lines):
        texts = [] if at in headers or at in breaks else line.text.split("\n")
        if at in starts:
            under = starts[at]
            texts = [text for duty in entries[under].duties for text in duty.split("\n")]
        elif line.is_first and at not in headers:
            under = None
        is_a_break = under is not None and entries[under].title is None and entries[under].period == Period()
        for text in texts if not is_a_break else ():
            is_a_duty = under is not None and line.section == line.within
            yield replace(line, text=text, section="history" if is_a_duty else line.section), under


def _own_title(statements: Sequence[Line], lexicon: Lexicon) -> str | None:
    """From the headline, or from the opening words of the summary."""
    for line in [line for line in statements if line.section in ("top", "summary")][:4]:
        text = english_cvs.BEING.sub("", line.text)
        title = find_title(" ".join(text.split()[:8]), lexicon)
        if title is None or title.sureness < LIKELY or english.NEGATION.search(text, 0, title.end):
            continue
        is_described = lexicon.is_title(title.text.partition(" ")[2])  # "Qualified accountant"
        if is_described or is_header(text[: title.end]) or not private.starts_with_a_duty(text):
            opens_the_line = title.is_whole or line.text.startswith(title.text)  # a department may follow
            is_a_headline = line.section == "top" and is_header(line.text) and opens_the_line
            return title.text if is_a_headline else _without_praise(title.text, lexicon)
    return None


def _without_praise(title: str, lexicon: Lexicon) -> str | None:
    """The known title that it ends in. "Hardworking cook" names work, and "great team player" does not."""
    words = title.split()
    start = next((at for at in range(len(words)) if lexicon.is_title(" ".join(words[at:]))), None)
    if start is None or english_cvs.GENERIC_IN_TITLES.issuperset(map(str.lower, words[start:])):
        return None
    while start and words[start - 1].istitle() and lexicon.is_title_word(words[start - 1]):
        start -= 1
    return " ".join(words[start:])


def _roles(entries: Sequence[Entry], ages: Sequence[float], duties: Sequence[list[str]], own: str | None) -> list[Role]:
    """What the person calls themselves may be a wish, so it only names the newest work where that has no title."""
    roles: list[Role] = []
    own = own and english_cvs.AFFILIATION.sub("", own)
    is_nameless = bool(entries) and not (entries[0].title or own) and bool(duties[0]) and ages[0] == 1
    for entry, recency, phrases in zip(entries, ages, duties, strict=True):
        is_newest = entry is entries[0] and entry.period.start and recency == 1 and phrases
        if title := english_cvs.AFFILIATION.sub("", entry.title or (own if is_newest else None) or ""):
            fact = Fact("role", title, title, title, start=entry.period.start, end=entry.period.end)
            if all(role.fact != fact for role in roles):
                roles.append(Role(title, recency, phrases, fact))
    if is_nameless:
        roles = [role._replace(fact=role.fact and replace(role.fact, is_main=False)) for role in roles]
    starts = [role.fact.start for role in roles if role.fact and role.fact.start]
    if starts == sorted(set(starts)) and len(starts) > 1:  # the CV has the oldest first
        roles.reverse()
    return roles or ([Role(own, 1.0)] if own else [])


def _note_the_main_role(cv: ParsedCV) -> None:
    """A headline that names one of the roles says which is the main one, though a sideline may be newer."""
    roles = in_order([role.fact for role in cv.roles if role.fact])
    headline = next((line.text for line in cv.statements[:1] if line.section == "top" and is_header(line.text)), "")
    named = [role for role in roles if role.value.casefold() in headline.casefold()]
    if not named or roles[0] in named:
        return
    main = named[0]
    cv.roles = [role._replace(fact=replace(main, is_main=True)) if role.fact == main else role for role in cv.roles]
    if level := level_of(headline, None):
        cv.facts.append(Fact("level", level, level, main.value))


def _stated_years(cv: ParsedCV) -> Iterator[Fact]:
    """Only where no role has dates."""
    if any(role.fact and role.fact.start for role in cv.roles):
        return
    for line in (line for line in cv.statements if line.section in ("top", "summary", "goals", "history")):
        if (none := english_cvs.NO_WORK_YET.search(line.text)) and not cv.roles:
            yield years_fact(0, none[0], "text")
            return
        found = english.YEARS.search(line.text)
        if found and found["unit"].lower().startswith("y") and english.OF_WORK.match(line.text, found.end()):
            number = found["number"].lower()
            yield years_fact(
                english.NUMBERS.get(number) or int(re.split("[.,]", number)[0]), "as the CV states", "text"
            )
            return
