"""A person's education, licences and languages."""

import re
from collections.abc import Iterator, Sequence

from cypher.core.entities import EDUCATION
from cypher.core.facts import Fact
from ingest.languages import english, english_cvs
from ingest.languages.patterns import pattern
from ingest.parsing.cv.lines import Line
from ingest.parsing.cv.private import starts_with_a_duty
from ingest.parsing.requirements.languages import is_a_language, language_label, named_languages
from ingest.parsing.requirements.licences import LicenceTable, is_a_colleague

LONGEST_EVIDENCE = 100  # characters
_DEGREES = {level: pattern(regex) for level, regex in english_cvs.DEGREES.items()}
_SHORT_DEGREES = {level: pattern(regex) for level, regex in english_cvs.SHORT_DEGREES.items()}
_NEAR = 60  # characters from a qualification to a word such as "expected"
_LISTED_WORDS = 6


def degrees_in(text: str, is_education: bool) -> list[tuple[str, re.Match[str]]]:
    """In their order, each with its level."""
    tables = (_DEGREES, _SHORT_DEGREES) if is_education else (_DEGREES,)
    found = [(level, each) for table in tables for level, regex in table.items() for each in regex.finditer(text)]
    return sorted(found, key=lambda mention: mention[1].start())


def find_education(lines: Sequence[Line]) -> list[Fact]:
    """The highest that is finished. The evidence has neither its dates nor its school."""
    held = []
    for at, line in enumerate(lines):
        is_education = line.section in ("education", "licences")
        mentions = degrees_in(line.text, is_education)
        for number, (level, found) in enumerate(mentions):
            start = mentions[number - 1][1].end() if number else 0
            end = next((later.start() for each, later in mentions[number + 1 :] if each != level), len(line.text))
            before, after = line.text[start : found.start()], line.text[found.end() : end]
            if is_education and end == len(line.text):
                after += _remark_below(lines[at + 1 : at + 3])
            is_unfinished = english_cvs.UNFINISHED.search(
                f"{before[-_NEAR // 2 :] if not number else ''} {after[: 2 * _NEAR]}"
            )
            if not (is_unfinished or _is_denied(before)) and (is_education or _is_own(line, found)):
                held.append(Fact("education", level, level, _named(line.text, found)))
    return sorted(held, key=lambda fact: -EDUCATION.index(fact.value))[:1]


def _remark_below(lines: Sequence[Line]) -> str:
    """A line such as "Expected 2028" belongs to the degree above it."""
    remark = ""
    for line in lines:
        if line.section != "education" or degrees_in(line.text, True) or not english_cvs.A_REMARK.match(line.text):
            break
        remark += f" {line.text}"
    return remark


def _is_denied(before: str) -> bool:
    return bool(english.NEGATION.search(re.split(r"[,;:(]|\bbut\b", before)[-1][-_NEAR:]))


def _is_own(line: Line, found: re.Match[str]) -> bool:
    """Outside their education, a person may write of the high school that they taught at."""
    if english.NOT_ITS_OWN_EDUCATION.match(line.text, found.end()):
        return False
    if english_cvs.A_FULL_DEGREE.match(line.text, found.start()) and not starts_with_a_duty(line.text):
        return True
    if line.section == "history":
        return False
    is_school = _DEGREES["school"].fullmatch(found[0]) and not english_cvs.A_SCHOOL_CERTIFICATE.match(
        line.text, found.start()
    )
    is_held = found.start() < 3 or english_cvs.HOLDING_A_DEGREE.search(line.text, 0, found.start())
    return not is_school and bool(is_held or line.section == "top")


def _named(text: str, found: re.Match[str]) -> str:
    end = english_cvs.END_OF_A_QUALIFICATION.search(text, found.end())
    return " ".join(text[found.start() : end.start() if end else None][:LONGEST_EVIDENCE].split()).strip(" :.-")


def _around(text: str, found: re.Match[str]) -> str:
    """The item of a list that a match stands in, without years."""
    start = max(text.rfind(mark, 0, found.start()) for mark in ",;|\t") + 1
    item = re.split(r"[,;|\t]", text[max(start, found.start() - _NEAR) :])[0][:LONGEST_EVIDENCE]
    return " ".join(re.sub(r"\b(?:\d\d?/)*(?:19|20)\d\d\b", "…", item).split()).strip(" .…")


def find_licences(lines: Sequence[Line], titles: Sequence[str], table: LicenceTable) -> list[Fact]:
    """A title such as "Registered Nurse" names one, but none is implied: it may be another country's."""
    facts = [
        Fact("licence", licence.id, licence.label, title)
        for title in titles
        for licence, found in table.named(title)
        if not english.IN_TRAINING.search(title) and not english_cvs.WORKING_FOR.match(title, found.end())
    ]
    facts += [fact for line in lines for fact in _licences_in(line, table)]
    implied = next(filter(None, map(table.implied_by, titles)), None)
    denials = filter(None, (english_cvs.UNLICENSED.search(line.text) for line in lines))
    facts += [Fact("no_licence", implied.id, implied.label, denial[0]) for denial in denials if implied]
    by_key = {fact.key: fact for fact in reversed(facts)}
    return list((by_key | {fact.key: fact for fact in facts if fact.kind == "no_licence"}).values())[::-1]


def _licences_in(line: Line, table: LicenceTable) -> Iterator[Fact]:
    """Among duties, a licence is more often someone else's."""
    text = line.text
    is_named = len(text.split()) <= _LISTED_WORDS and english.A_DOCUMENT.search(text)
    if line.section == "history" and not (
        is_named or english_cvs.HOLDING_A_LICENCE.search(text) or english_cvs.DOES_NOT_DRIVE.search(text)
    ):
        return
    if denial := english_cvs.DOES_NOT_DRIVE.search(text):
        yield Fact("no_licence", "driving", table.label("driving"), denial[0])
    for licence, found in table.named(text):
        item = _around(text, found)
        is_a_lesson = line.section == "education" and len(found[0]) == 2 and not english.HOLDING.search(item)  # PE
        is_unfinished = english_cvs.UNFINISHED.search(english_cvs.STILL_VALID.sub("", item))
        is_held = line.section == "licences" or len(item.split()) <= _LISTED_WORDS or english.HOLDING.search(item)
        if _is_denied(text[: found.start()]) or english.DISCLAIMED.match(item):
            yield Fact("no_licence", licence.id, licence.label, item)
        elif is_held and not (is_a_lesson or is_unfinished or is_a_colleague(found)):
            is_after_a_name = line.section == "top" and item.endswith(found[0]) and found[0].isupper()
            yield Fact("licence", licence.id, licence.label, found[0] if is_after_a_name else item)


def find_languages(lines: Sequence[Line]) -> list[Fact]:
    """Those that the person could work in, so not a few words of one."""
    facts: dict[str, Fact] = {}
    for line in lines:
        for code, word in named_languages(line.text):
            before, after = line.text[: word.start()], line.text[word.end() :]
            is_item = line.section in ("skills", "licences") and _around(line.text, word) == word[0]
            is_slight = english_cvs.PARTLY_KNOWN.match(after) or english_cvs.PARTLY_KNOWN_BEFORE.search(before)
            is_a_lesson = line.section == "education" and not english_cvs.FLUENT.search(line.text)
            is_spoken = line.section == "languages" or is_item or (is_a_language(word) and not is_a_lesson)
            if is_spoken and not (is_slight or _is_denied(before)):
                facts.setdefault(code, Fact("language", code, language_label(code), _as_a_language(line.text, word)))
    return list(facts.values())


def _as_a_language(text: str, word: re.Match[str]) -> str:
    """That one is native would tell where the person is from."""
    item = _around(text, word)
    return word[0] if english_cvs.NATIVE.search(item) or word[0] not in item else item
