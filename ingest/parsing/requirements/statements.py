"""An advert as statements, and how firmly a statement asks for what it names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from cypher.core.entities import Requirement
from ingest.languages import english
from ingest.parsing import segments
from ingest.parsing.excerpts import excerpt

EVIDENCE_CHARACTERS = 200
_LEAD = 60  # characters of evidence before the words that matter
_LONGEST = 3000  # characters in a statement, which bounds the work on text with no stops
_REACH = 160  # characters from a mark such as "preferred" to what it is about
_WAIVER_REACH = 12

Firmness = Literal["required", "preferred", "waived"]


class Statement(NamedTuple):
    """A sentence or a list item. Those that "or" joins are one. `section` is "optional", "skip" or neither."""

    text: str
    section: str = ""

    def evidence(self, found: re.Match[str]) -> str:
        """The statement, or as much around the match as is short enough to show."""
        return excerpt(self.text, found.start() - _LEAD, EVIDENCE_CHARACTERS)

    def firmness(self, found: re.Match[str]) -> Firmness:
        """By the mark that follows the match, or else the one before it, or else its section."""
        if self.section == "skip" or english.OF_THE_EMPLOYER.search(self.text, 0, found.end()):
            return "waived"
        default: Firmness = "preferred" if self.section == "optional" else "required"
        return self._mark_after(found) or self._mark_before(found) or default

    def _mark_after(self, found: re.Match[str]) -> Firmness | None:
        after = re.sub(r"\((?=[^)]*\w+ \w+)(?!(?:strongly|highly|not|is) ).*?\)", "", self.text[found.end() :][:_REACH])
        mark = english.MARK_AFTER.search(after)
        if mark is None or english.OWN_SUBJECT.search(after, 0, mark.start()):
            return None
        if mark["required"] and english.MARK_BEFORE.search(
            self.text, max(0, found.start() - _WAIVER_REACH), found.start()
        ):
            return None  # "no degree required"
        if mark["waived"] and english.MARK_AFTER.search(after, mark.end()):  # "not required but preferred"
            return "preferred"
        return _firmness(mark)

    def _mark_before(self, found: re.Match[str]) -> Firmness | None:
        start = max(0, found.start() - _REACH)
        for mark in reversed(list(english.MARK_BEFORE.finditer(self.text, start, found.start()))):
            between = self.text[mark.end() : found.start()]
            if ";" in between or between.count(")") > between.count("("):
                return None
            if mark["preferred"] and between.startswith((",", ".")):  # it was about what came before it
                return None
            if not mark["waived"] or len(between) <= _WAIVER_REACH:
                is_weak = mark["required"] and mark[0].lower() != "must"  # "ideally at least two years"
                if not is_weak:
                    return _firmness(mark)
        return None

    def routes(self) -> list[tuple[int, int]]:
        """Where each of its alternatives starts and ends, as in "a degree; or four years of work"."""
        cuts = [0, *(found.start() for found in english.BETWEEN_ROUTES.finditer(self.text)), len(self.text)]
        return list(pairwise(cuts))


def _firmness(mark: re.Match[str]) -> Firmness:
    return "waived" if mark["waived"] else "preferred" if mark["preferred"] else "required"


def firmest(stated: Iterable[Requirement]) -> dict[str, Requirement]:
    """By value, the first of those that ask for it most firmly."""
    found: dict[str, Requirement] = {}
    for requirement in sorted(stated, key=lambda each: (not each.essential, each.one_of)):
        found.setdefault(requirement.value, requirement)
    return found


def statements_of(text: str) -> list[Statement]:
    statements: list[Statement] = []
    for statement in _pieces(unicodedata.normalize("NFKC", text)):
        last = statements[-1].text if statements else ""
        continues = english.ENDS_IN_OR.search(last[-20:]) or english.STARTS_WITH_OR.match(statement.text)
        if last and continues and len(last) < _LONGEST:
            statements[-1] = statements[-1]._replace(text=f"{last} {statement.text}")
        else:
            statements.append(statement)
    return statements


def _pieces(text: str) -> Iterator[Statement]:
    section = ""
    for line in segments.joined_lines(text):
        within, rest = segments.heading_of(line) or (section, line)
        if not rest or within != section == "skip":
            section = within
        elif section == "skip" and segments.may_be_heading(line):
            section = within = ""
        for piece in english.BETWEEN_STATEMENTS.split(english.INLINE_HEADING.sub("\n\\g<0>", rest and line)):
            piece = " ".join(piece.split()).lstrip("-–*: ")
            if heading := english.INLINE_HEADING.match(piece):
                within = "optional" if heading["optional"] else ""
            yield from (Statement(piece[i : i + _LONGEST], within) for i in range(0, len(piece), _LONGEST))
