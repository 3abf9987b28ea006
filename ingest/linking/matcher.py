"""Scores a phrase against every skill, or a title against every occupation, by meaning and by wording."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from more_itertools import split_into

from cypher.core.concepts import Concept
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, Integers, Mask, top_columns, unit
from ingest.languages import english
from ingest.linking import config
from ingest.linking.encoder import Encoder
from ingest.linking.match_index import ALIAS, LABEL, MatchIndex, with_own_skills
from ingest.linking.support import Support
from ingest.linking.vocabulary import bare
from ingest.linking.wording import (
    TOKEN,
    clean_title,
    fold,
    in_taxonomys_words,
    phrase_key,
    stems_of,
    title_stems,
    tokens,
)
from ingest.parsing.cv.lexicon import Lexicon

EXACT = -1  # in place of a clause, for a skill that the phrase names
_FEWEST_PHRASES, _MOST_PHRASES = 16, 256  # for one thread


class Skill(NamedTuple):
    id: str
    label: str
    origin: str


class Occupation(NamedTuple):
    id: str
    label: str
    code: str


@dataclass(frozen=True, slots=True)
class Reading:
    """One phrase's candidate skills, best first. `clauses` says which clause each fits best, or is EXACT.

    `mentions` are the skills whose name stands in it, each with the trust of that name.
    """

    vector: Floats
    skills: Integers
    scores: Floats
    clauses: Integers
    mentions: dict[int, int]


class _Label(NamedTuple):
    shares: dict[str, float]  # of its stems
    proper_names: set[str]
    is_name: bool  # of a product or a language, as a whole

    def lacks_its_name(self, words: set[str], mentioned: bool) -> bool:
        """Whether a phrase with these words only sounds like a name that is not there."""
        return not mentioned if self.is_name else not self.proper_names <= words


class Matcher:
    def __init__(self, encoder: Encoder, index: MatchIndex) -> None:
        self.encoder, self.index = encoder, index
        self.skills = list(map(Skill._make, index.words.skills))
        self.occupations = list(map(Occupation._make, index.words.occupations))
        self.words = {part for word in index.words.spellings for part in (word, word[:6])}
        self.support = Support(index.name_words, index.words.spellings)
        self.titles = set(index.words.titles)
        self.title_words = set(index.words.title_words)
        self.heads = set(index.words.heads)
        self.generic = set(index.words.generic)
        self._labels: dict[Skill, _Label] = {}
        self._depth = np.array([occupation.code.count(".") for occupation in self.occupations], np.float32)

    def with_own_skills(self, skills: Sequence[Concept]) -> Matcher:
        """It shares the rest, which is slow to make."""
        other = copy.copy(self)
        other.index = with_own_skills(self.index, skills)
        other.skills = [*self.skills, *(Skill(concept.id, concept.label, concept.origin) for concept in skills)]
        return other

    def is_skill(self, text: str) -> bool:
        return phrase_key(text) in self.index.words.names

    def is_named(self, skill: int, text: str, reading: Reading) -> bool:
        """Whether the text has the name of this product or language, or the user's own alias for this skill."""
        trust, label = reading.mentions.get(skill), self._label(skill)
        if trust is None or (trust <= LABEL and not label.is_name):
            return False
        return trust > ALIAS or not label.proper_names.isdisjoint(tokens(text.lower()))  # "Photoshop", and not "PS"

    def names_a_product(self, reading: Reading) -> bool:
        return any(self._label(skill).is_name for skill in reading.skills[reading.clauses == EXACT].tolist())

    def lexicon(self, encode: Callable[[Sequence[str]], Floats]) -> Lexicon:
        return Lexicon(self.words, self.titles, self.title_words, self.heads, self.is_skill, encode)

    def encode(self, texts: Sequence[str]) -> list[Floats]:
        """For each phrase, its own vector and then each of its clauses', from the token vectors of one pass."""
        is_mark = _marks(self.encoder)

        def whole_and_clauses(ids: Integers, states: Floats) -> Iterator[Floats]:
            cut = is_mark[ids]
            cut[:, [0, -1]] = True
            for clause, own in zip(np.where(cut, 0, np.cumsum(cut, axis=1)), states, strict=True):
                members = clause == np.array(sorted(set(clause.tolist())))[:, None]
                members[0] = True
                yield unit(members.astype(np.float32) @ own)

        return self.encoder.states(texts, whole_and_clauses)

    def read(self, texts: Sequence[str], encoded: Mapping[str, Floats] = MappingProxyType({})) -> list[Reading]:
        """Rank skills for each phrase. `encoded` has what `encode` has given already."""

        def read_some(some: Sequence[str]) -> Iterator[Reading]:
            new = iter(self.encode([text for text in some if text not in encoded]))
            vectors = [encoded[text] if text in encoded else next(new) for text in some]
            wholes = np.array([phrase[0] for phrase in vectors])
            nearest = top_columns(wholes @ self.index.vectors.skills[:-1].T, config.SHORTLIST)
            return self._rescored(some, list(map(self._by_meaning, some, vectors, nearest, strict=True)))

        by_length = sorted(set(texts), key=lambda text: (len(text), text))  # so that a share has few lengths
        readings = in_threads(read_some, by_length, least=_FEWEST_PHRASES, most=_MOST_PHRASES)
        return list(map(dict(zip(by_length, readings, strict=True)).__getitem__, texts))

    def _by_meaning(self, text: str, vectors: Floats, nearest: Integers) -> Reading:
        """The nearest skills and those that the phrase names, in the order of their rows."""
        mentions = self._mentions(text)
        skills = np.array(sorted({*nearest.tolist(), *mentions}))
        cosines = self.index.vectors.skills.take(skills, axis=0, mode="clip") @ vectors.T
        scores = (1 - config.CLAUSE_WEIGHT) * cosines[:, 0] + config.CLAUSE_WEIGHT * cosines.max(1)
        clauses = cosines[:, 1:].argmax(1) if len(vectors) > 1 else np.zeros(len(skills), np.int64)
        kept = np.zeros(len(skills), bool)
        kept[(-scores).argsort(kind="stable")[: config.RESCORED]] = True
        kept[skills.searchsorted(list(mentions))] = True
        return Reading(vectors[0], skills[kept], scores[kept], clauses[kept], mentions)

    def _rescored(self, texts: Sequence[str], readings: Sequence[Reading]) -> Iterator[Reading]:
        sizes = [len(reading.skills) for reading in readings]
        skills = np.concatenate([reading.skills for reading in readings])
        share, lacking, together = self.support(texts, np.repeat(np.arange(len(texts)), sizes), skills)
        by_words = config.SUPPORT_WEIGHT * (share - config.NEUTRAL_SUPPORT) - config.LACKING_PENALTY * lacking
        by_words += config.TOGETHER_WEIGHT * (together - config.NEUTRAL_TOGETHER)
        bonuses = (by_words + config.BREADTH_WEIGHT * self.index.vectors.breadth.take(skills, mode="clip")).tolist()
        return map(self._by_names, texts, readings, split_into(bonuses, sizes), strict=True)

    def _by_names(self, text: str, reading: Reading, bonuses: list[float]) -> Reading:
        stems, words, clauses = stems_of(text), set(tokens(text.lower())), reading.clauses
        for i, skill in enumerate(reading.skills.tolist()):
            label, trust = self._label(skill), reading.mentions.get(skill)
            bonus = config.WORDING_WEIGHT * sum(part for stem, part in label.shares.items() if stem in stems)
            if trust is not None:
                bonus += config.EXACT_BONUS if trust > ALIAS else config.ALIAS_BONUS
            if trust is not None and trust > ALIAS:
                clauses[i] = EXACT
                if label.is_name or trust > LABEL:  # a product or language, or the user's own alias
                    bonus = max(bonus, config.CERTAIN_LIFT - config.CERTAIN_LIFT * reading.scores[i])
            elif label.lacks_its_name(words, mentioned=trust is not None):
                bonus -= config.ABSENT_NAME_PENALTY
            bonuses[i] += bonus
        scores = reading.scores + np.array(bonuses, np.float32)
        order = (-scores).argsort(kind="stable")
        return Reading(reading.vector, reading.skills[order], scores[order], clauses[order], reading.mentions)

    def _label(self, row: int) -> _Label:
        skill = self.skills[row]
        if skill not in self._labels:
            text, origin = bare(skill.label), skill.origin
            weights = {stem: self.index.words.idf.get(stem, 1.0) for stem in sorted(stems_of(text))}
            shares = {stem: weight / sum(weights.values()) for stem, weight in weights.items()}
            words = tokens(text)
            proper = {word.lower() for word in words if not word.islower() and word != "ICT"}
            if origin == "esco":
                self._labels[skill] = _Label(shares, proper, is_name=len(proper) == len(words))
            elif origin == "file":
                self._labels[skill] = _Label(shares, set(), is_name=len(words) == len(proper) == 1)
            else:
                self._labels[skill] = _Label(shares, set(), is_name=True)
        return self._labels[skill]

    def _mentions(self, text: str) -> dict[int, int]:
        """Skills whose label or alias stands in the text, each with the trust of that name. The longest name wins."""
        found = list(TOKEN.finditer(text))
        folded = [fold(token[0]) for token in found]
        index = self.index.words.names
        mentions: dict[int, int] = {}
        covered = 0
        for start, token in enumerate(found):
            for end in range(min(len(found), start + config.LONGEST_NAME), max(start, covered), -1):
                names = index.get(" ".join(folded[start:end]))
                if not names:
                    continue
                trusts = [
                    (skill, trust)
                    for skill, trust, spelling in names
                    if not spelling or _is_named(text, token, spelling)
                ]
                top = max((trust for _, trust in trusts), default=ALIAS)
                for skill, trust in trusts:
                    if trust == top:
                        mentions[skill] = max(trust, mentions.get(skill, ALIAS))
                if top > ALIAS:
                    covered = end
        return mentions

    def read_titles(self, titles: Sequence[str]) -> tuple[Floats, Floats]:
        """Each title's vector, and its fit to each occupation: as a whole, to its nearest name, and in wording."""
        known, titles = self.index.vectors, list(map(in_taxonomys_words, titles))
        vectors = self.encoder.encode([clean_title(title) for title in titles])
        nearest_name = np.maximum.reduceat(vectors @ known.names.T, known.starts, axis=1)
        whole = vectors @ known.occupations.T
        scores = (1 - config.NEAREST_NAME_WEIGHT) * whole + config.NEAREST_NAME_WEIGHT * nearest_name
        scores -= config.SPECIALITY_PENALTY * self._depth
        by_stem = self.index.words.title_stems
        for row, title in zip(scores, titles, strict=True):
            postings = [by_stem[stem] for stem in sorted(set(title_stems(title))) if stem in by_stem]
            length = sum(idf**2 for idf, _, _ in postings) ** 0.5
            for idf, occupations, weights in postings:
                row[occupations] += config.TITLE_WORDING_WEIGHT * idf / length * np.array(weights)
        return vectors, np.asarray(scores, np.float32)


@cache
def _marks(encoder: Encoder) -> Mask:
    """By id, the tokens that end a clause."""
    return encoder.is_one_of((*",;:()/.&", *english.CONJUNCTIONS))


def _is_named(text: str, token: re.Match[str], name: str) -> bool:
    """Whether an everyday word is used as a product's name: as an item of a list, or capitalised within a sentence."""
    if name.endswith(("#", "+")):  # no everyday word does
        return True
    before, after = text[: token.start()].rstrip(), text[token.end() :]
    listed = bool(english.BEFORE_A_LIST_ITEM.search(before) and english.AFTER_A_LIST_ITEM.match(after))
    if len(name) >= 3 and not name.isupper():
        capitalised = token[0][0].isupper() and (bool(before) or listed)
        return capitalised or (listed and "," in text)
    if token[0] != name or re.match(r"[-'’]|\.\s?\w", after):  # part of a longer word, or an initial
        return False
    if len(name) == 1 and (re.search(r"\b\w/$", before) or re.match(r"/\w(?![\w+#])", after)):  # such as "A/R"
        return False
    in_use = english.BEFORE_A_PRODUCT.search(before) or english.AFTER_A_PRODUCT.match(after)
    return listed or len(name) > 2 or bool(in_use)
