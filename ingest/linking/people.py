"""Links a person's CV and stated facts: duties to skills, and titles to occupations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cypher.core.entities import Link
from cypher.core.facts import Fact, in_order
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, pack
from ingest.linking import config
from ingest.linking.matcher import Matcher, Reading
from ingest.linking.roles import Duties, Match, RoleLinker, TitleFit, as_work, fit_titles
from ingest.linking.skills import Document, Hit, Linked, find_hits, may_state_a_skill, skill_links, summed
from ingest.linking.wording import fold, stems_of, tokens
from ingest.parsing.cv.career import recencies
from ingest.parsing.cv.parser import ParsedCV, Role, parse_cvs
from ingest.parsing.cv.periods import Period
from ingest.parsing.requirements.languages import named_languages

_WISHES = ("goal", "refusal")
_FEW_WORDS = 4
_FEWEST_PEOPLE, _MOST_PEOPLE = 2, 10  # for one thread


class _Read(NamedTuple):
    cv: ParsedCV
    readings: dict[str, Reading]


class _Matched(NamedTuple):
    """`vector` is the title's."""

    match: Match | None
    vector: bytes | None


class _Titles:
    """Matches the titles of one batch. A table of people has the same ones many times, so each is worked out once."""

    def __init__(self, matcher: Matcher, demand: Mapping[str, int]) -> None:
        self._matcher, self._roles = matcher, RoleLinker(matcher, demand)
        self._fits: dict[str, TitleFit] = {}
        self._without_duties: dict[str, Match | None] = {}

    def read(self, titles: Iterable[str]) -> None:
        """Together, which is quicker than one by one."""
        works = (as_work(title, self._matcher) for title in dict.fromkeys(titles))
        self._fits.update(fit_titles(self._matcher, [work for work in works if work not in self._fits]))

    def match(self, title: str, duties: Duties) -> _Matched:
        """For a title that has been read."""
        work = as_work(title, self._matcher)
        if (fit := self._fits.get(work)) is None:
            return _Matched(None, None)
        if duties.text:
            return _Matched(self._roles.match(work, fit, duties), pack(fit.vector))
        if work not in self._without_duties:
            self._without_duties[work] = self._roles.match(work, fit, duties)
        return _Matched(self._without_duties[work], pack(fit.vector))


def link_people(matcher: Matcher, documents: Sequence[Document]) -> list[Linked]:
    titles = _Titles(matcher, documents[0].demand)

    def link_some(some: Sequence[Document]) -> list[Linked]:
        read = _read(matcher, some)
        roles = [role.title for cv, _ in read for role in cv.roles]
        titles.read(roles + [fact.value for cv, _ in read for fact in cv.facts if fact.kind in _WISHES])
        return [_person(matcher, each, titles) for each in read]

    return in_threads(link_some, documents, least=_FEWEST_PEOPLE, most=_MOST_PEOPLE)


def _read(matcher: Matcher, documents: Sequence[Document]) -> list[_Read]:
    encoded: dict[str, Floats] = {}

    def encode(texts: Sequence[str]) -> Floats:
        new = [text for text in dict.fromkeys(texts) if text not in encoded]
        encoded.update(zip(new, matcher.encode(new), strict=True))
        return np.array([encoded[text][0] for text in texts])

    texts = [document.text for document in documents if document.text]
    parsed = iter(parse_cvs(texts, matcher.lexicon(encode), matcher.index.privacy))
    cvs = [_with_stated(next(parsed) if document.text else ParsedCV(), document.facts) for document in documents]
    phrases = [segment.text for cv in cvs for segment in cv.phrases]
    readings = dict(zip(phrases, matcher.read(phrases, encoded), strict=True))
    return [_Read(cv, readings) for cv in cvs]


def _with_stated(cv: ParsedCV, facts: Sequence[Fact]) -> ParsedCV:
    """What the record states of a kind takes the place of what its text says."""
    stated = {fact.kind for fact in facts}
    cv.facts = [fact for fact in cv.facts if fact.kind not in stated]
    cv.facts += [fact for fact in facts if fact.kind != "role"]
    if roles := [fact for fact in facts if fact.kind == "role"]:
        ages = recencies([Period(role.start, role.end) for role in roles])
        cv.roles = [Role(role.value, age, fact=role) for role, age in zip(roles, ages, strict=True)]
    return cv


def _person(matcher: Matcher, read: _Read, titles: _Titles) -> Linked:
    cv, readings = read
    linked = _skills(matcher, read)
    links: dict[str, Link] = {}
    for role in cv.roles:
        phrases = role.duties if role.fact else [segment.text for segment in cv.phrases]
        found, vector = titles.match(role.title, Duties(" ".join(phrases), summed(phrases, readings)))
        if role.fact:
            linked.facts.append(replace(role.fact, occupation=found.id if found else None))
        if found and not found.is_group:
            first = links.get(
                found.id, Link(found.id, found.confidence, recency=0, mentions=0, evidence=role.title, vector=vector)
            )
            links[found.id] = first._replace(mentions=first.mentions + 1, recency=max(first.recency, role.recency))
    for fact in cv.facts:
        found = titles.match(fact.value, Duties()).match if fact.kind in _WISHES else None
        linked.facts.append(replace(fact, occupation=found.id) if found else fact)
    linked.occupations = sorted(links.values(), key=lambda link: -link.recency)[: config.MAX_ROLES]
    linked.facts, linked.statements = in_order(linked.facts), cv.statements
    return linked


def _skills(matcher: Matcher, read: _Read) -> Linked:
    """A phrase that states no skill has no part in the others' links, whatever it is about."""
    cv, readings = read
    phrases = [segment for segment in cv.phrases if may_state_a_skill(readings[segment.text])]
    spoken = {fact.value for fact in cv.facts if fact.kind == "language"}
    hits = {}
    context = summed([segment.text for segment in phrases], readings)
    for skill, some in find_hits(matcher, phrases, readings, context, config.SHORT_CV_THRESHOLD).items():
        label = matcher.skills[skill].label
        sound = [hit for hit in some if not _only_looks_alike(matcher, hit.segment.text, label)]
        if sound and spoken.issuperset(code for code, _ in named_languages(label)):  # not so for "French cuisine"
            hits[skill] = sound
    return skill_links(matcher, "User", _surest(matcher, hits, readings), readings)


def _surest(matcher: Matcher, hits: dict[int, list[Hit]], readings: dict[str, Reading]) -> dict[int, list[Hit]]:
    """Those that are sure. A short CV in everyday words has few, and so keeps its next best too."""

    def sureness(skill: int) -> float:
        texts = (hit.segment.text for hit in hits[skill])
        is_named = any(matcher.is_named(skill, text, readings[text]) for text in texts)
        return 1.0 if is_named else max(hit.confidence for hit in hits[skill])

    ranked = sorted(((sureness(skill), skill) for skill in hits), reverse=True)
    return {
        skill: hits[skill]
        for place, (score, skill) in enumerate(ranked)
        if score >= config.CV_THRESHOLD or place < config.FEWEST_CV_SKILLS
    }


def _only_looks_alike(matcher: Matcher, phrase: str, label: str) -> bool:
    """The encoder takes "curtainsiders" for curtains, and "DBS" for databases."""
    words, own = tokens(phrase), [word for word in map(fold, tokens(label)) if len(word) > _FEW_WORDS]
    for word in map(str.lower, words):
        if word not in matcher.words and any(
            word.startswith(part) and len(word) > len(part) + _FEW_WORDS for part in own
        ):
            return True
    initials = [word for word in words if word.isupper() and 1 < len(word) <= _FEW_WORDS]
    is_unknown = bool(initials) and not any(map(matcher.is_skill, (phrase, *initials)))
    return is_unknown and len(words) <= _FEW_WORDS and stems_of(phrase).isdisjoint(stems_of(label))
