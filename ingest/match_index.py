"""Works out, once for each taxonomy, the vectors and word lists that matching needs."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher.taxonomy import Concept, Edge
from ingest.encoder import Encoder, Floats, unit
from ingest.vocabulary import Vocabulary, bare
from ingest.wording import phrase_key, stems_of, title_stems, tokens

# Names of products that are also ordinary words, where ESCO's own text does not show that.
_EVERYDAY = set(tokens("azure bash confluence excel flask groovy react rust sage snowflake swift tableau workday"))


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
    frequency = Counter(stem for concept in skills for stem in stems_of(bare(concept.label)))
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
        "title_stems": _title_postings(occupations),
    }
    arrays: dict[str, NDArray[Any]] = {
        "skills": unit(skill_vectors + 0.15 * trades),
        "trades": trades,
        "occupations": unit(occupation_vectors + 0.4 * unit(uses @ skill_vectors)),
        "names": names,
        "starts": starts,
    }
    return data, arrays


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


def _title_postings(occupations: Sequence[Concept]) -> dict[str, tuple[float, list[int], list[float]]]:
    """For each stem in the occupations' names: its IDF, and the occupations that have it, with their TF-IDF weights."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not occupations:
        return {}
    tfidf = TfidfVectorizer(analyzer=title_stems, sublinear_tf=True)
    weights = tfidf.fit_transform(" ".join([c.label, c.label, *c.aliases]) for c in occupations).T.tolil()
    return {stem: (float(tfidf.idf_[i]), weights.rows[i], weights.data[i]) for stem, i in tfidf.vocabulary_.items()}
