"""Education."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cypher.core.entities import EDUCATION, Basis, Requirement
from ingest.languages import english
from ingest.languages.patterns import pattern
from ingest.parsing.requirements.statements import Statement

_LEVELS = "|".join(f"(?P<{level}>{regex})" for level, regex in english.EDUCATION.items())
_ANY = pattern(rf"\b(?=\w)(?:{_LEVELS})")  # trying it only where a word starts is three times as fast


def highest_named(text: str) -> int:
    """Its place in EDUCATION, or -1."""
    return max((EDUCATION.index(level) for level, _ in _mentions(text)), default=-1)


def asking_education(level: str, evidence: str, basis: Basis = "text", essential: bool = True) -> Requirement:
    return Requirement("education", level, english.EDUCATION_LABELS[level], evidence, basis, essential)


def find_education(statements: Sequence[Statement]) -> list[Requirement]:
    """The highest that is required whatever the experience, and any higher that is preferred or can be made up for."""
    found: list[Requirement] = []
    for statement, following in zip(statements, [*statements[1:], Statement("")], strict=False):
        found += _in_statement(statement, following)
    kept: list[Requirement] = []
    for essential, or_experience in ((True, False), (True, True), (False, False)):
        alike = [each for each in found if (each.essential, each.or_experience) == (essential, or_experience)]
        best = max(alike, key=_rank, default=None)
        if best and all(_rank(best) > _rank(each) for each in kept):
            kept.append(best)
    return kept


def _rank(requirement: Requirement) -> int:
    return EDUCATION.index(requirement.value)


def _mentions(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each with its level. A bare "degree" is a bachelor's."""
    named = [(found.lastgroup or "", found) for found in _ANY.finditer(text)]
    named = named or [("bachelor", found) for found in english.ANY_DEGREE.finditer(text)]
    if not (named and english.ABOUT_EDUCATION.search(text)):
        return []
    return [(level, found) for level, found in named if not english.NOT_ITS_OWN_EDUCATION.match(text, found.end())]


def _in_statement(statement: Statement, following: Statement) -> Iterator[Requirement]:
    """Several levels in one statement are alternatives, so the lowest counts."""
    mentions = [
        (level, found)
        for level, found in _mentions(statement.text)
        if not english.SUBSTITUTION.search(statement.text) or english.OR_EXPERIENCE.search(statement.text)
    ]
    for firmness in ("required", "preferred") if mentions else ():
        if own := [(level, found) for level, found in mentions if statement.firmness(found) == firmness]:
            level, found = min(own, key=lambda mention: EDUCATION.index(mention[0]))
            requirement = asking_education(level, statement.evidence(found), essential=firmness == "required")
            waivers = (statement.text[found.start() :], following.text if highest_named(following.text) < 0 else "")
            can_be_waived = requirement.essential and any(map(english.OR_EXPERIENCE.search, waivers))
            yield replace(requirement, or_experience=can_be_waived)
