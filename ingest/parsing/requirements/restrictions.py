"""Whether only some people may apply."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from cypher.core.entities import Basis, Requirement
from ingest.languages import english
from ingest.languages.patterns import pattern
from ingest.parsing.requirements.statements import Statement

_GROUPS = {group: pattern(regex, re.I) for group, regex in english.RESTRICTED_GROUPS.items()}
_REACH = 120  # characters from a word such as "only" to the group


def restricted_to(group: str, evidence: str, basis: Basis = "text") -> Requirement:
    return Requirement("restriction", group, f"only for {english.RESTRICTION_LABELS[group]}", evidence, basis)


def find_restriction(title: str, statements: Sequence[Statement]) -> list[Requirement]:
    stated = filter(None, map(restriction_in, statements))
    titled = (group for group, regex in english.RESTRICTING_TITLES.items() if re.search(regex, title, re.I))
    return list(islice(chain(stated, (restricted_to(group, title, "title") for group in titled)), 1))


def restriction_in(statement: Statement) -> Requirement | None:
    text = statement.text
    for group, regex in _GROUPS.items() if english.RESTRICTING.search(text) else ():
        for found in regex.finditer(text):
            near = text[max(0, found.start() - _REACH) : found.end() + _REACH // 2]
            is_aside = english.NOT_RESTRICTING.search(near) or english.TELLING_US.search(text, 0, found.start())
            if english.RESTRICTING.search(near) and not is_aside:
                return restricted_to(group, statement.evidence(found))
    return None
