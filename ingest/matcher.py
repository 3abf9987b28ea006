"""Scores a phrase against every skill, or a title against every occupation, by meaning and by wording."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher.taxonomy import Concept, Edge
from ingest.encoder import Encoder, Floats, unit
from ingest.vocabulary import Vocabulary, bare

SHORTLIST = 24
EXACT_BONUS = 0.15
WORDING_WEIGHT = 0.1
_TOKEN = re.compile(r"\w+(?:&\w+)*[+#]*")
_TITLE_NOISE = re.compile(
    r"(?i)\([^()]*\)|\b(senior|sr|junior|jr|entry.level|experienced|(full|part).time"
    r"|remote|temporary|urgent|i{1,3}|iv|\d+)\b\.?"
)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def _fold(word: str) -> str:
    word = word.lower()
    return word[:-1] if len(word) > 4 and word[-1] == "s" else word


def phrase_key(text: str) -> str:
    return " ".join(map(_fold, tokens(text)))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in tokens(text.lower())}


def clean_title(title: str) -> str:
    return " ".join(_TITLE_NOISE.sub(" ", title).split()).strip(" -–,/").lower() or title.lower()


def compile_index(vocabulary: Vocabulary, edges: Sequence[Edge]) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """What matching needs, as plain data and arrays that can be kept on disk."""
    from scipy.sparse import csr_array

    skills = vocabulary.of_kind("Skill")
    occupations = [concept for concept in vocabulary.of_kind("Occupation") if concept.origin != "record"]
    generic = vocabulary.generic_titles
    skill_vectors, _, _ = _describe(vocabulary.encoder, skills, set(), label_weight=2)
    occupation_vectors, names, starts = _describe(vocabulary.encoder, occupations, generic, label_weight=1)
    row, column = {c.id: i for i, c in enumerate(occupations)}, {c.id: i for i, c in enumerate(skills)}
    links = np.array(
        sorted(
            (row[a], column[b], 1 + (kind == "essential_skill")) for a, kind, b in edges if a in row and b in column
        ),
        int,
    ).reshape(-1, 3)
    uses = csr_array((links[:, 2].astype(np.float32), (links[:, 0], links[:, 1])), shape=(len(row), len(column)))
    trades = unit(uses.T @ occupation_vectors)  # where a skill is used says what its label means

    concepts = [*skills, *occupations]
    texts = [
        text for c in concepts if c.origin != "record" for text in (c.label, c.description, *c.aliases, *c.own_aliases)
    ]
    written = Counter(word for text in texts for word in tokens(text))
    exact: dict[str, list[tuple[int, int, str]]] = {}
    for i, concept in enumerate(skills):
        trusted = [bare(concept.label), *concept.own_aliases]
        for name in dict.fromkeys([*trusted, *map(bare, concept.aliases)]):
            # A name that is also an everyday word, or very short, counts only as it is capitalised.
            everyday = (
                len(words := tokens(name)) == 1
                and not name.islower()
                and (len(words[0]) < 3 or written[words[0].lower()] > 0 or words[0].lower() in _EVERYDAY)
            )
            trust = (
                0 if name not in trusted else 2 if concept.origin == "tool" else 3 if name in concept.own_aliases else 1
            )
            exact.setdefault(phrase_key(name), []).append((i, trust, words[0] if everyday else ""))
    frequency = Counter(stem for concept in skills for stem in _stems(bare(concept.label)))
    titles = [name.lower() for c in occupations for name in (c.label, *c.aliases, *c.own_aliases)]
    heads = Counter(
        tokens(re.split(r" (?:of|in|for) |[,(]", title)[0] or "x")[-1] for title in titles if tokens(title[0])
    )
    in_titles = Counter(word for title in titles for word in tokens(title))
    labels = {concept.label.lower().split()[-1] for concept in occupations}
    data = {
        "skills": [(c.id, c.label, c.origin) for c in skills],
        "occupations": [(c.id, c.label, c.code.count(".")) for c in occupations],
        "exact": exact,
        "idf": {stem: float(np.log(1 + len(skills) / count)) for stem, count in frequency.items()},
        "words": sorted({part for word in written for part in (word.lower(), word.lower()[:6])}),
        "title_words": sorted(in_titles),
        "titles": sorted(set(titles)),
        "heads": sorted(
            word for word, count in heads.items() if count > 0.5 * in_titles[word] and (count > 2 or word in labels)
        ),
        "generic": sorted(generic),
    }
    arrays: dict[str, NDArray[Any]] = {
        "skills": unit(skill_vectors + 0.15 * trades),
        "trades": trades,
        "occupations": unit(occupation_vectors + 0.4 * unit(uses @ skill_vectors)),
        "names": names,
        "starts": starts,
    }
    return data, arrays


_EVERYDAY = {
    "swift",
    "excel",
    "react",
    "sage",
    "flask",
    "confluence",
    "snowflake",
    "workday",
    "azure",
    "bash",
    "tableau",
    "groovy",
    "rust",
}


def _describe(
    encoder: Encoder, concepts: Sequence[Concept], generic: set[str], label_weight: int
) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """One vector a concept, from its label, description and aliases; also each name's vector, and where each
    concept's begin.
    """
    if not concepts:
        nothing = encoder.cached(["none"])[:0]
        return nothing, nothing, np.zeros(0, np.int64)
    names = [[c.label, *(a for a in c.aliases if a.lower() not in generic), *c.own_aliases] for c in concepts]
    starts = np.cumsum([0, *map(len, names)], dtype=np.int64)[:-1]
    texts = [name for some in names for name in some] + [c.description or c.label for c in concepts]
    personal = {
        c.label for c in concepts if c.origin == "record"
    }  # these may come from one person, so stay off the disk cache
    vectors = encoder.cached(["none" if text in personal else text for text in texts])
    if own := [i for i, text in enumerate(texts) if text in personal]:
        vectors[own] = encoder.encode([texts[i] for i in own])
    each, descriptions = vectors[: -len(concepts)], vectors[-len(concepts) :]
    return unit(label_weight * each[starts] + descriptions + unit(np.add.reduceat(each, starts))), each, starts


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
        return clean_title(text) in self.titles or (" " in text and phrase_key(text) in self._exact)

    def _wording(self, skill: int) -> tuple[dict[str, float], set[str], bool]:
        """A label's stems with their shares, the proper names in it, and whether it is a name as a whole."""
        if skill not in self._wordings:
            label = bare(self.skills[skill][1])
            weights = {stem: self._idf[stem] for stem in sorted(_stems(label))}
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
        found = list(_TOKEN.finditer(text))
        folded = [_fold(token[0]) for token in found]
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
        mentions, stems, words = self._mentions(text), _stems(text), set(tokens(text.lower()))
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

    def title_scores(self, vectors: Floats) -> Floats:
        """Titles by occupations: the mean of the fit to the occupation as a whole and to its nearest name."""
        nearest = np.maximum.reduceat(vectors @ self.arrays["names"].T, self.arrays["starts"], axis=1)
        scores: Floats = (
            0.5 * (vectors @ self.arrays["occupations"].T + nearest) - 0.012 * self._depth
        )  # prefer the general
        return scores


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
