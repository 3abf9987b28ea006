"""Licences and registrations: those that an advert names, and those that its title implies."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cypher.core.entities import Basis, Requirement
from ingest.languages import english
from ingest.parsing.requirements.levels import marked_level, title_nouns
from ingest.parsing.requirements.statements import Statement, firmest
from ingest.values.cells import names

_TOKEN = re.compile(r"\w+(?:[.&+'’]\w+)*")
_LISTED_WORDS = 6  # a statement this short is an item of a list, and needs no word such as "must"
_ANY_WORD = "*"  # at the end of a title in the table
_LONGEST_LABEL = 80  # characters


class Licence(NamedTuple):
    """A job whose title ends in one of `titles`, and holds none of `not_titles`, needs it without saying so."""

    id: str
    label: str
    names: Sequence[str] = ()
    titles: Sequence[str] = ()
    not_titles: Sequence[str] = ()

    def asked(self, evidence: str, basis: Basis = "text", essential: bool = True) -> Requirement:
        return Requirement("licence", self.id, self.label, evidence, basis, essential)


@cache
def common_licences() -> list[Licence]:
    with (Path(__file__).parents[2] / "licences.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    return [Licence(id_, label, *map(names, lists)) for id_, label, *lists in rows]


def _word(token: str) -> str:
    word = re.sub("[.'’]", "", token.lower())
    return english.OTHER_SPELLINGS.get(word, word)


def _key(name: str) -> tuple[str, ...]:
    return tuple(map(_word, _TOKEN.findall(name)))


def _title_key(title: str) -> tuple[str, ...]:
    return (*_key(title), _ANY_WORD) if title.endswith(_ANY_WORD) else _key(title)


def unlisted(name: str) -> Licence:
    """A licence that no table has."""
    label = name[:_LONGEST_LABEL]
    return Licence("-".join(_key(label)) or label, label)


class LicenceTable:
    """The common licences and a user's own. One of theirs with a common one's id or name adds to it."""

    def __init__(self, own: Iterable[Licence] = ()) -> None:
        self._by_name: dict[tuple[str, ...], Licence] = {}
        self._by_title: dict[tuple[str, ...], Licence] = {}
        self._not_titles: dict[str, set[tuple[str, ...]]] = {}
        self._abbreviations: set[tuple[str, ...]] = set()
        self._by_id: dict[str, Licence] = {}
        for row in (*common_licences(), *own):
            licence = self._by_id.setdefault(row.id, self._by_name.get(_key(row.label), row))
            self._by_name |= {_key(name): licence for name in (row.label, *row.names)}
            self._by_title |= {_title_key(title): licence for title in row.titles}
            self._not_titles.setdefault(licence.id, set()).update(map(_key, row.not_titles))
            self._abbreviations.update(_key(name) for name in row.names if name.isupper())
        self._longest = max(map(len, self._by_name))
        self._first_words = {key[0] for key in self._by_name if key}

    def label(self, id_: str) -> str:
        return self._by_id[id_].label

    def in_cell(self, name: str) -> list[Requirement]:
        """What one item of a publisher's list names, such as "CPA or ACCA"."""
        known = (
            [self._by_id[name.lower()]] if name.lower() in self._by_id else [each for each, _ in self.named(name, True)]
        )
        licences = list({each.id: each for each in known}.values()) or [unlisted(name)]
        one_of = len(licences) > 1 and bool(english.ALTERNATIVES.search(name))
        return [replace(licence.asked(name, "column"), one_of=one_of) for licence in licences]

    def find(self, title: str, statements: Sequence[Statement]) -> list[Requirement]:
        """What the text says of a licence outweighs what the title implies, unless it only prefers that."""
        found = firmest(each for statement in statements for each in self._in_statement(statement))
        implied = self.implied_by(title)
        if implied and not (implied.id in found and found[implied.id].essential):
            found[implied.id] = implied.asked(title, "implied")
        return list(found.values())

    def implied_by(self, title: str) -> Licence | None:
        if marked_level(title) == "intern" or english.IN_TRAINING.search(title):
            return None
        noun = _key("".join(title_nouns(title)[:1]))
        first = _key(english.NOT_THE_POSTS_OWN.sub("", english.BETWEEN_TITLE_PARTS.split(title.lower())[0]))
        endings = [noun[start:] for start in range(len(noun))]
        endings += [(*ending[:-1], _ANY_WORD) for ending in endings]
        # A name such as "director of nursing" goes on beyond its noun.
        endings += [first[start:] for start in range(len(first)) if english.OF in first[start + 1 :]]
        licence = next((self._by_title[ending] for ending in endings if ending in self._by_title), None)
        whole = f" {' '.join(_key(title))} "
        if licence is None or any(f" {' '.join(key)} " in whole for key in self._not_titles[licence.id]):
            return None
        return licence

    def named(self, text: str, any_case: bool = False) -> Iterator[tuple[Licence, re.Match[str]]]:
        """The longest names, each with its first word."""
        tokens = list(_TOKEN.finditer(text))
        words = tuple(_word(token[0]) for token in tokens)
        end = 0
        for start in (i for i, word in enumerate(words) if word in self._first_words):
            for size in range(self._longest, 0, -1) if start >= end else ():
                key = words[start : start + size]
                if key in self._by_name and (any_case or key not in self._abbreviations or tokens[start][0].isupper()):
                    end = start + len(key)
                    yield self._by_name[key], tokens[start]
                    break

    def _in_statement(self, statement: Statement) -> Iterator[Requirement]:
        text = statement.text
        if not english.HOLDING.search(text) and text.count(" ") >= _LISTED_WORDS:
            return
        named = [(each, found) for each, found in self.named(text) if not is_a_colleague(found)]
        if not named:
            named = [(unlisted(found["name"]), found) for found in english.OTHER_LICENCE.finditer(text)]
        is_choice = len({each.id for each, _ in named}) > 1
        one_of = is_choice and bool(english.ALTERNATIVES.search(text, named[0][1].start(), named[-1][1].start()))
        for licence, found in named:
            if (firmness := statement.firmness(found)) != "waived":
                yield replace(licence.asked(statement.evidence(found), essential=firmness == "required"), one_of=one_of)


def is_a_colleague(found: re.Match[str]) -> bool:
    """ "Works with a registered nurse" asks for nothing, but "registered with the NMC" does."""
    before = found.string[max(0, found.start() - 80) : found.start()]
    is_document = english.A_DOCUMENT.search(found.string[found.start() :][:60]) or english.A_DOCUMENT.search(
        before[-30:]
    )
    return bool(english.WORKING_WITH.search(before)) and not is_document
