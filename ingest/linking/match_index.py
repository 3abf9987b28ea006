"""Works out, once for each taxonomy, the vectors and word lists that matching needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from cypher.core.concepts import Concept, Edge
from cypher.core.local_files import Arrays, Bundle, fields_of
from cypher.core.vectors import Floats, Integers, unit
from ingest.languages import english
from ingest.linking import config
from ingest.linking.demand import Demand
from ingest.linking.encoder import Encoder
from ingest.linking.support import NameWords
from ingest.linking.vocabulary import Vocabulary, bare
from ingest.linking.wording import phrase_key, stems_of, title_stems, tokens
from ingest.parsing.cv.private import Privacy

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
    spellings: list[str]  # every word of the taxonomy, in lower case
    titles: list[str]
    title_words: list[str]
    heads: list[str]  # words that end titles
    generic: list[str]  # heads that alone stand for no occupation
    title_stems: dict[str, Posting]


@dataclass(frozen=True)
class Vectors:
    """The last row for skills is blank. Take rows with `mode="clip"`, and it stands for all beyond it."""

    skills: Floats
    trades: Floats  # for each skill, the occupations that use it
    breadth: Floats  # for each skill, from 0 to 1: how many those are
    occupations: Floats
    names: Floats  # of every occupation, one after another
    starts: Integers  # where each occupation's names begin


@dataclass(frozen=True)
class MatchIndex:
    words: Words
    vectors: Vectors
    name_words: NameWords
    privacy: Privacy
    demand: Demand

    def to_bundle(self) -> Bundle:
        parts = {part: fields_of(value) for part, value in fields_of(self).items()}
        words = parts.pop("words")
        return Bundle(words, {f"{part}.{name}": own[name] for part, own in parts.items() for name in own})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Self:
        def part(prefix: str) -> Arrays:
            return {name.removeprefix(prefix): each for name, each in bundle.arrays.items() if name.startswith(prefix)}

        return cls(
            words=Words(**bundle.document),
            vectors=Vectors(**part("vectors.")),
            name_words=NameWords(**part("name_words.")),
            privacy=Privacy(**part("privacy.")),
            demand=Demand(**part("demand.")),
        )


class _Described(NamedTuple):
    concepts: Floats
    names: Floats
    starts: Integers


def compile_index(vocabulary: Vocabulary, edges: Sequence[Edge]) -> MatchIndex:
    """Of the taxonomy and the common tools. Nothing in it is personal."""
    skills = [concept for concept in vocabulary.of_kind("Skill") if not concept.invented]
    occupations = [concept for concept in vocabulary.of_kind("Occupation") if not concept.invented]
    generic = vocabulary.generic_titles
    words = _words(skills, occupations, vocabulary.of_kind("IscoGroup"), generic)
    return MatchIndex(
        words=words,
        vectors=_vectors(vocabulary.encoder, skills, occupations, generic, edges),
        name_words=NameWords.of(vocabulary.encoder, skills, words.spellings),
        privacy=Privacy.fit(vocabulary.encoder.cached),
        demand=Demand.fit(vocabulary.encoder.cached),
    )


def with_own_skills(index: MatchIndex, skills: Sequence[Concept]) -> MatchIndex:
    """Skills that records invented link only by name, and so all share the blank row."""
    words = index.words
    names = _names(skills, set(words.spellings), first_row=len(words.skills))
    return replace(
        index,
        words=replace(
            words,
            skills=[*words.skills, *((c.id, c.label, c.origin) for c in skills)],
            names=words.names | {name: [*words.names.get(name, ()), *own] for name, own in names.items()},
        ),
    )


def _vectors(
    encoder: Encoder, skills: list[Concept], occupations: list[Concept], generic: set[str], edges: Sequence[Edge]
) -> Vectors:
    of_skills = _describe(encoder, skills, set(), config.SKILL_LABEL_WEIGHT)
    of_occupations = _describe(encoder, occupations, generic, config.OCCUPATION_LABEL_WEIGHT)
    uses = _uses(skills, occupations, edges)
    trades = unit(uses.T @ of_occupations.concepts)  # where a skill is used says what its label means
    breadth = np.log1p((uses > 0).sum(0)) / np.log(len(occupations) + 2)
    return Vectors(
        skills=np.pad(unit(of_skills.concepts + config.TRADE_WEIGHT * trades), ((0, 1), (0, 0))),
        trades=np.pad(trades, ((0, 1), (0, 0))),
        breadth=np.pad(breadth.astype(np.float32), (0, 1)),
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
    vectors = encoder.cached(texts)
    each, descriptions = vectors[: -len(concepts)], vectors[-len(concepts) :]
    whole = unit(label_weight * each[starts] + descriptions + unit(np.add.reduceat(each, starts)))
    return _Described(whole, each, starts)


def _words(skills: list[Concept], occupations: list[Concept], groups: list[Concept], generic: set[str]) -> Words:
    written: set[str] = set()
    for concept in (*skills, *occupations):
        written.update(tokens(" ".join([concept.label, concept.description, *concept.aliases, *concept.own_aliases])))
    stems = Counter(stem for concept in skills for stem in stems_of(bare(concept.label)))
    titles = [name.lower() for c in occupations for name in (c.label, *c.aliases, *c.own_aliases)]
    in_titles = Counter(word for title in titles for word in tokens(title))
    return Words(
        skills=[(c.id, c.label, c.origin) for c in skills],
        occupations=[(c.id, c.label, c.code) for c in occupations],
        groups={c.code: c.id for c in groups if c.code},
        names=_names(skills, written),
        idf={stem: float(np.log(1 + len(skills) / count)) for stem, count in stems.items()},
        spellings=sorted(set(map(str.lower, written))),
        titles=sorted(set(titles)),
        title_words=sorted(in_titles),
        heads=_heads(occupations, titles, in_titles),
        generic=sorted(generic),
        title_stems=_title_postings(occupations),
    )


def _names(skills: Sequence[Concept], written: set[str], first_row: int = 0) -> dict[str, list[Name]]:
    names: dict[str, list[Name]] = {}
    for row, concept in enumerate(skills, first_row):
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
    if not (word.istitle() or word.isupper()):  # no everyday word is written as "JavaScript" is
        return ""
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
