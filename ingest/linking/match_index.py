"""Works out, once for each taxonomy, the vectors and word lists that matching needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from cypher.core.concepts import Concept, Edge
from cypher.core.local_files import Bundle, fields_of
from cypher.core.vectors import Floats, Integers, unit
from ingest.languages import english
from ingest.linking import config
from ingest.linking.encoder import Encoder
from ingest.linking.vocabulary import Vocabulary, bare
from ingest.linking.wording import phrase_key, stems_of, title_stems, tokens
from ingest.parsing.cv.private import Privacy

_PRIVACY = "privacy."
# How far a name is trusted to mean its skill: a taxonomy's alias, a label, a tool's name, or the user's own alias.
ALIAS, LABEL, TOOL, OWN_ALIAS = range(4)
Name = tuple[int, int, str]  # the skill's row, the trust, and the spelling that it needs if it is an everyday word
Posting = tuple[float, list[int], list[float]]  # a stem's IDF, the occupations that have it, and its weight in each


@dataclass(frozen=True)
class Words:
    skills: list[tuple[str, str, str]]  # id, label and origin
    occupations: list[tuple[str, str, str]]  # id, label and code
    groups: dict[str, str]  # the ids of ISCO's groups, by code
    names: dict[str, list[Name]]  # by phrase key
    idf: dict[str, float]  # of the stems in skills' labels
    vocabulary: list[str]  # every word of the taxonomy, and its stem
    titles: list[str]
    title_words: list[str]
    heads: list[str]  # words that end titles
    generic: list[str]  # heads that alone stand for no occupation
    title_stems: dict[str, Posting]


@dataclass(frozen=True)
class Vectors:
    skills: Floats
    trades: Floats  # for each skill, the occupations that use it
    occupations: Floats
    names: Floats  # of every occupation, one after another
    starts: Integers  # where each occupation's names begin


@dataclass(frozen=True)
class MatchIndex:
    words: Words
    vectors: Vectors
    privacy: Privacy

    def to_bundle(self) -> Bundle:
        privacy = {f"{_PRIVACY}{name}": array for name, array in fields_of(self.privacy).items()}
        return Bundle(fields_of(self.words), fields_of(self.vectors) | privacy)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        vectors = {name: array for name, array in bundle.arrays.items() if not name.startswith(_PRIVACY)}
        privacy = {name.removeprefix(_PRIVACY): array for name, array in bundle.arrays.items() if name not in vectors}
        return cls(Words(**bundle.document), Vectors(**vectors), Privacy(**privacy))


class _Described(NamedTuple):
    concepts: Floats
    names: Floats
    starts: Integers


def compile_index(vocabulary: Vocabulary, edges: Sequence[Edge]) -> MatchIndex:
    skills = vocabulary.of_kind("Skill")
    occupations = [concept for concept in vocabulary.of_kind("Occupation") if not concept.invented]
    generic = vocabulary.generic_titles
    return MatchIndex(
        words=_words(skills, occupations, vocabulary.of_kind("IscoGroup"), generic),
        vectors=_vectors(vocabulary.encoder, skills, occupations, generic, edges),
        privacy=Privacy.fit(vocabulary.encoder.cached),
    )


def _vectors(
    encoder: Encoder, skills: list[Concept], occupations: list[Concept], generic: set[str], edges: Sequence[Edge]
) -> Vectors:
    of_skills = _describe(encoder, skills, set(), config.SKILL_LABEL_WEIGHT)
    of_occupations = _describe(encoder, occupations, generic, config.OCCUPATION_LABEL_WEIGHT)
    uses = _uses(skills, occupations, edges)
    trades = unit(uses.T @ of_occupations.concepts)  # where a skill is used says what its label means
    return Vectors(
        skills=unit(of_skills.concepts + config.TRADE_WEIGHT * trades),
        trades=trades,
        occupations=unit(of_occupations.concepts + config.SKILLS_WEIGHT * unit(uses @ of_skills.concepts)),
        names=of_occupations.names,
        starts=of_occupations.starts,
    )


def _uses(skills: list[Concept], occupations: list[Concept], edges: Sequence[Edge]) -> Any:
    """A sparse matrix of occupations by skills: 2 for an essential skill, and 1 for an optional one."""
    from scipy.sparse import csr_array

    rows = {concept.id: row for row, concept in enumerate(occupations)}
    columns = {concept.id: column for column, concept in enumerate(skills)}
    links = sorted(
        (rows[edge.source], columns[edge.target], 2 if edge.relation == "essential_skill" else 1)
        for edge in edges
        if edge.source in rows and edge.target in columns
    )
    row, column, weight = np.array(links, int).reshape(-1, 3).T
    return csr_array((weight.astype(np.float32), (row, column)), shape=(len(rows), len(columns)))


def _describe(encoder: Encoder, concepts: Sequence[Concept], generic: set[str], label_weight: int) -> _Described:
    """One vector a concept, from its label, description and aliases."""
    if not concepts:
        nothing = encoder.cached(["none"])[:0]
        return _Described(nothing, nothing, np.zeros(0, np.int64))
    names = [[c.label, *(a for a in c.aliases if a.lower() not in generic), *c.own_aliases] for c in concepts]
    starts = np.cumsum([0, *map(len, names)], dtype=np.int64)[:-1]
    texts = [name for some in names for name in some] + [c.description or c.label for c in concepts]
    personal = {concept.label for concept in concepts if concept.invented}  # these stay off the disk cache
    vectors = encoder.cached(["none" if text in personal else text for text in texts])
    if own := [i for i, text in enumerate(texts) if text in personal]:
        vectors[own] = encoder.encode([texts[i] for i in own])
    each, descriptions = vectors[: -len(concepts)], vectors[-len(concepts) :]
    whole = unit(label_weight * each[starts] + descriptions + unit(np.add.reduceat(each, starts)))
    return _Described(whole, each, starts)


def _words(skills: list[Concept], occupations: list[Concept], groups: list[Concept], generic: set[str]) -> Words:
    written: set[str] = set()
    for concept in (*skills, *occupations):
        if not concept.invented:
            written.update(
                tokens(" ".join([concept.label, concept.description, *concept.aliases, *concept.own_aliases]))
            )
    stems = Counter(stem for concept in skills for stem in stems_of(bare(concept.label)))
    titles = [name.lower() for c in occupations for name in (c.label, *c.aliases, *c.own_aliases)]
    in_titles = Counter(word for title in titles for word in tokens(title))
    return Words(
        skills=[(c.id, c.label, c.origin) for c in skills],
        occupations=[(c.id, c.label, c.code) for c in occupations],
        groups={c.code: c.id for c in groups if c.code},
        names=_names(skills, written),
        idf={stem: float(np.log(1 + len(skills) / count)) for stem, count in stems.items()},
        vocabulary=sorted({part for word in written for part in (word.lower(), word.lower()[:6])}),
        titles=sorted(set(titles)),
        title_words=sorted(in_titles),
        heads=_heads(occupations, titles, in_titles),
        generic=sorted(generic),
        title_stems=_title_postings(occupations),
    )


def _names(skills: list[Concept], written: set[str]) -> dict[str, list[Name]]:
    names: dict[str, list[Name]] = {}
    for row, concept in enumerate(skills):
        for name in dict.fromkeys([bare(concept.label), *concept.own_aliases, *map(bare, concept.aliases)]):
            names.setdefault(phrase_key(name), []).append((row, _trust(concept, name), _spelling(name, written)))
    return names


def _trust(concept: Concept, name: str) -> int:
    if name != bare(concept.label) and name not in concept.own_aliases:
        return ALIAS
    if concept.origin == "tool":
        return TOOL
    return OWN_ALIAS if name in concept.own_aliases else LABEL


def _spelling(name: str, written: set[str]) -> str:
    """A name that is also an everyday word, or very short, counts only as it is capitalised. Others give ""."""
    words = tokens(name)
    if len(words) != 1 or name.islower():
        return ""
    word = words[0]
    return word if len(word) < 3 or word.lower() in written or word.lower() in english.EVERYDAY_PRODUCTS else ""


def _heads(occupations: list[Concept], titles: list[str], in_titles: Counter[str]) -> list[str]:
    endings: Counter[str] = Counter()
    for title in titles:
        if tokens(title[0]):
            endings.update(tokens(english.END_OF_TITLE_HEAD.split(title)[0])[-1:])
    ends_a_label = {concept.label.lower().split()[-1] for concept in occupations}
    return sorted(
        word
        for word, count in endings.items()
        if count > config.HEAD_SHARE * in_titles[word] and (count >= config.HEAD_FROM or word in ends_a_label)
    )


def _title_postings(occupations: Sequence[Concept]) -> dict[str, Posting]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not occupations:
        return {}
    tfidf = TfidfVectorizer(analyzer=title_stems, sublinear_tf=True)
    weights = tfidf.fit_transform(" ".join([c.label, c.label, *c.aliases]) for c in occupations).T.tolil()
    return {stem: (float(tfidf.idf_[i]), weights.rows[i], weights.data[i]) for stem, i in tfidf.vocabulary_.items()}
