"""Scores a phrase against every skill, or a title against every occupation, by meaning and by wording."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from cypher.core.vectors import Floats, Integers, top_columns, unit
from ingest.languages import english
from ingest.linking import config
from ingest.linking.encoder import Encoder
from ingest.linking.match_index import ALIAS, LABEL, MatchIndex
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
_PHRASE_BATCH = 512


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
    """One phrase's candidate skills, best first. `clauses` says which clause each fits best, or is EXACT."""

    vector: Floats
    skills: Integers
    scores: Floats
    clauses: Integers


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
        self._labels: dict[int, _Label] = {}
        self._depth = np.array([occupation.code.count(".") for occupation in self.occupations], np.float32)

    def is_skill(self, text: str) -> bool:
        return phrase_key(text) in self.index.words.names

    def is_named(self, skill: int, text: str) -> bool:
        """Whether the text has the name of this product or language, or the user's own alias for this skill."""
        trust, label = self._mentions(text).get(skill), self._label(skill)
        if trust is None or (trust <= LABEL and not label.is_name):
            return False
        return trust > ALIAS or not label.proper_names.isdisjoint(tokens(text.lower()))  # "Photoshop", and not "PS"

    def names_a_product(self, reading: Reading) -> bool:
        return any(self._label(skill).is_name for skill in reading.skills[reading.clauses == EXACT].tolist())

    def lexicon(self, encode: Callable[[Sequence[str]], Floats]) -> Lexicon:
        return Lexicon(self.words, self.titles, self.title_words, self.heads, self.is_skill, encode)

    def encode(self, texts: Sequence[str]) -> list[Floats]:
        """For each phrase, its own vector and then each of its clauses', from the token vectors of one pass."""
        tokenizer = self.encoder.tokenizer
        marks = [tokenizer.token_to_id(mark) for mark in (*",;:()/.&", *english.CONJUNCTIONS)]
        is_mark = np.zeros(tokenizer.get_vocab_size() + 1, bool)
        is_mark[[mark for mark in marks if mark is not None]] = True

        def whole_and_clauses(ids: Integers, states: Floats) -> Floats:
            cut = is_mark[ids]
            cut[[0, -1]] = True
            clause = np.where(cut, 0, np.cumsum(cut))
            members = clause == np.unique(clause)[:, None]
            members[0] = True
            return unit(members.astype(np.float32) @ states)

        return self.encoder.states(texts, whole_and_clauses)

    def read(self, texts: Sequence[str], encoded: Mapping[str, Floats] = MappingProxyType({})) -> list[Reading]:
        """Rank skills for each phrase. `encoded` has what `encode` has given already."""
        new = iter(self.encode([text for text in texts if text not in encoded]))
        vectors = [encoded[text] if text in encoded else next(new) for text in texts]
        readings: list[Reading] = []
        for start in range(0, len(texts), _PHRASE_BATCH):
            batch = slice(start, start + _PHRASE_BATCH)
            wholes = np.array([phrase[0] for phrase in vectors[batch]])
            nearest = top_columns(wholes @ self.index.vectors.skills.T, config.SHORTLIST)
            readings += map(self._rescore, texts[batch], vectors[batch], nearest, strict=True)
        return readings

    def _rescore(self, text: str, vectors: Floats, nearest: Integers) -> Reading:
        mentions, stems, words = self._mentions(text), stems_of(text), set(tokens(text.lower()))
        best = np.argsort(-_by_meaning(self.index.vectors.skills[nearest] @ vectors.T), kind="stable")
        skills = np.array(sorted({*nearest[best[: config.RESCORED]].tolist(), *mentions}))
        cosines = self.index.vectors.skills[skills] @ vectors.T
        scores = _by_meaning(cosines)
        clauses = cosines[:, 1:].argmax(1) if len(vectors) > 1 else np.zeros(len(skills), np.int64)
        share, lacking, together = self.support(text, skills)
        by_words = config.SUPPORT_WEIGHT * (share - config.NEUTRAL_SUPPORT) - config.LACKING_PENALTY * lacking
        by_words += config.TOGETHER_WEIGHT * (together - config.NEUTRAL_TOGETHER)
        bonuses = (by_words + config.BREADTH_WEIGHT * self.index.vectors.breadth[skills]).tolist()
        for i, skill in enumerate(skills.tolist()):
            label, trust = self._label(skill), mentions.get(skill)
            bonus = config.WORDING_WEIGHT * sum(part for stem, part in label.shares.items() if stem in stems)
            if trust is not None:
                bonus += config.EXACT_BONUS if trust > ALIAS else config.ALIAS_BONUS
            if trust is not None and trust > ALIAS:
                clauses[i] = EXACT
                if label.is_name or trust > LABEL:  # a product or language, or the user's own alias
                    bonus = max(bonus, config.CERTAIN_LIFT - config.CERTAIN_LIFT * scores[i])
            elif label.lacks_its_name(words, mentioned=trust is not None):
                bonus -= config.ABSENT_NAME_PENALTY
            bonuses[i] += bonus
        scores += np.array(bonuses, np.float32)
        order = np.argsort(-scores, kind="stable")
        return Reading(vectors[0], skills[order], scores[order], clauses[order])

    def _label(self, skill: int) -> _Label:
        if skill not in self._labels:
            text, origin = bare(self.skills[skill].label), self.skills[skill].origin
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


def _by_meaning(cosines: Floats) -> Floats:
    """From skills' cosines with a phrase and then with each of its clauses."""
    return np.asarray((1 - config.CLAUSE_WEIGHT) * cosines[:, 0] + config.CLAUSE_WEIGHT * cosines.max(1))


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
