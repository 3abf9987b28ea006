"""Scores a phrase against every skill, or a title against every occupation, by meaning and by wording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.encoder import Encoder, Floats, unit
from ingest.vocabulary import bare
from ingest.wording import TOKEN, clean_title, fold, phrase_key, stems_of, title_stems, tokens

SHORTLIST = 24
EXACT_BONUS = 0.15
WORDING_WEIGHT = 0.1
SPECIALITY_PENALTY = 0.012  # for each level down ESCO's tree, so that a tie goes to the general occupation


@dataclass(frozen=True, slots=True)
class Reading:
    """One phrase's candidate skills, best first. `clauses` says which clause each fits best, or -1 for an exact
    mention.
    """

    vector: Floats
    skills: NDArray[np.int64]
    scores: Floats
    clauses: NDArray[np.int64]


class Matcher:
    def __init__(self, encoder: Encoder, data: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> None:
        self.encoder, self.data, self.arrays = encoder, data, arrays
        self.skills: list[tuple[str, str, str]] = data["skills"]
        self.occupations: list[tuple[str, str, int]] = data["occupations"]
        self.words, self.title_words, self.titles, self.heads, self.generic = (
            set(data[name]) for name in ("words", "title_words", "titles", "heads", "generic")
        )
        self._exact: dict[str, list[tuple[int, int, str]]] = data["exact"]
        self._idf: dict[str, float] = data["idf"]
        self._wordings: dict[int, tuple[dict[str, float], set[str], bool]] = {}
        self._depth = np.array([depth for _, _, depth in self.occupations], np.float32)

    def is_name(self, text: str) -> bool:
        """Whether the text is just the name of an occupation, or of a skill of several words."""
        words = tokens(text.lower())
        if len(words) > 2 and words[-1] in self.heads and self.words.issuperset(words):
            return True
        return clean_title(text) in self.titles or (" " in text and phrase_key(text) in self._exact)

    def _wording(self, skill: int) -> tuple[dict[str, float], set[str], bool]:
        """A label's stems with their shares, the proper names in it, and whether it is a name as a whole."""
        if skill not in self._wordings:
            label = bare(self.skills[skill][1])
            weights = {stem: self._idf[stem] for stem in sorted(stems_of(label))}
            shares = {stem: weight / sum(weights.values()) for stem, weight in weights.items()}
            words = tokens(label)
            proper = {word.lower() for word in words if not word.islower() and word != "ICT"}
            named = self.skills[skill][2] in ("tool", "record") or (
                len(proper) == len(words) and self.skills[skill][2] == "esco"
            )
            is_own_name = self.skills[skill][2] == "file" and len(words) == 1 and bool(proper)
            self._wordings[skill] = shares, proper if self.skills[skill][2] == "esco" else set(), named or is_own_name
        return self._wordings[skill]

    def _mentions(self, text: str) -> dict[int, int]:
        """Skills whose label or alias stands in the text, each with the trust of that name. The longest name wins."""
        found = list(TOKEN.finditer(text))
        folded = [fold(token[0]) for token in found]
        mentions: dict[int, int] = {}
        covered = 0
        for start, token in enumerate(found):
            for end in range(min(len(found), start + 6), max(start, covered), -1):
                entries = self._exact.get(" ".join(folded[start:end]))
                if entries and (entries := [e for e in entries if not e[2] or _is_named(text, token, e[2])]):
                    top = max(trust for _, trust, _ in entries)
                    for skill, trust, _ in entries:
                        if trust == top:
                            mentions[skill] = max(trust, mentions.get(skill, 0))
                    covered = end if top else covered
        return mentions

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Rank skills for each phrase. Token vectors of one pass give the whole phrase and each of its clauses."""
        marks = [self.encoder.tokenizer.token_to_id(mark) for mark in [*",;:()/.&", "and", "or"]]
        is_mark = np.zeros(self.encoder.tokenizer.get_vocab_size() + 1, bool)
        is_mark[[mark for mark in marks if mark is not None]] = True

        def clauses(ids: NDArray[np.int64], states: Floats) -> Floats:
            cut = is_mark[ids]
            cut[[0, -1]] = True
            clause = np.where(cut, 0, np.cumsum(cut))
            members = clause == np.unique(clause)[:, None]
            members[0] = True
            return unit(members.astype(np.float32) @ states)

        vectors = self.encoder.states(texts, clauses)
        table, readings = self.arrays["skills"], list[Reading]()
        for start in range(0, len(texts), 512):
            some = vectors[start : start + 512]
            nearest = top_columns(np.array([v[0] for v in some]) @ table.T, SHORTLIST)
            readings += map(self._rescore, texts[start : start + 512], some, nearest)
        return readings

    def _rescore(self, text: str, vectors: Floats, nearest: NDArray[np.int64]) -> Reading:
        mentions, stems, words = self._mentions(text), stems_of(text), set(tokens(text.lower()))
        skills = np.array(sorted({*nearest.tolist(), *mentions}))
        cosines = self.arrays["skills"][skills] @ vectors.T
        scores = 0.5 * cosines[:, 0] + 0.5 * cosines.max(1)
        clauses = cosines[:, 1:].argmax(1) if len(vectors) > 1 else np.zeros(len(skills), np.int64)
        extra = []
        for i, skill in enumerate(skills.tolist()):
            shares, proper, named = self._wording(skill)
            trust = mentions.get(skill)
            bonus = WORDING_WEIGHT * sum(share for stem, share in shares.items() if stem in stems)
            bonus += EXACT_BONUS * (trust is not None)
            if trust and (named or trust > 1):  # a product or language, or the user's own alias: certain
                bonus, clauses[i] = max(bonus, 0.7 - 0.7 * scores[i]), -1
            elif trust:
                clauses[i] = -1
            elif (named and trust is None) or (not (trust is not None and named) and not proper <= words):
                bonus -= 0.5  # it only sounds like a name that is not there
            extra.append(bonus)
        scores += np.array(extra, np.float32)
        order = np.argsort(-scores, kind="stable")
        return Reading(vectors[0], skills[order], scores[order], clauses[order])

    def read_titles(self, titles: Sequence[str]) -> tuple[Floats, Floats]:
        """Each title's vector, and its fit to every occupation: to it as a whole, to its nearest name, and in
        wording.
        """
        vectors = self.encoder.encode([clean_title(title) for title in titles])
        nearest = np.maximum.reduceat(vectors @ self.arrays["names"].T, self.arrays["starts"], axis=1)
        scores = 0.5 * (vectors @ self.arrays["occupations"].T + nearest) - SPECIALITY_PENALTY * self._depth
        for row, title in zip(scores, titles, strict=True):
            postings = [
                found for stem in sorted(set(title_stems(title))) if (found := self.data["title_stems"].get(stem))
            ]
            length = sum(idf**2 for idf, _, _ in postings) ** 0.5
            for idf, occupations, weights in postings:
                row[occupations] += 0.15 * idf / length * np.array(weights)
        return vectors, scores


def _is_named(text: str, token: re.Match[str], name: str) -> bool:
    """Whether an everyday word is used as a product's name: as an item of a list, or capitalised within a sentence."""
    before, after = text[: token.start()].rstrip(), text[token.end() :]
    listed = (not before or before[-1] in ",:/(" or before.endswith((" and", " or"))) and re.match(
        r"\s*([,/)]|\.?$|and |or )", after
    )
    if len(name) < 3 or name.isupper():
        return (
            token[0] == name
            and not re.match(r"[-'’]|\.\s?\w", after)
            and bool(
                listed
                or re.search(r"(?i)\b(in|with|using)$", before)
                or len(name) > 2
                or re.match(r" (programm|develop)", after)
            )
        )
    return bool(token[0][0].isupper() and (before or listed)) or bool(listed and "," in text)


def top_columns(scores: Floats, count: int) -> NDArray[np.int64]:
    """For each row, the columns of its `count` largest values, in no order."""
    if scores.shape[1] <= count:
        return np.tile(np.arange(scores.shape[1]), (len(scores), 1))
    return np.argpartition(scores, -count, axis=1)[:, -count:]
