"""Whether a phrase has the words of a skill's name, or words that mean the same.

The encoder finds "manage zoo staff" very like "managed staff". Word by word, nothing in that phrase stands for "zoo".
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cypher.core.concepts import Concept
from cypher.core.vectors import TINY, Floats, Integers, spans, starts_of
from ingest.languages import english
from ingest.linking import config
from ingest.linking.encoder import Encoder
from ingest.linking.vocabulary import bare
from ingest.linking.wording import content_words, fold, long_stem

_UNKNOWN = -2  # the row, and the stem, of a word that the taxonomy lacks


@dataclass(frozen=True)
class NameWords:
    """The words of each skill's label and then of its aliases, one name after another.

    One more skill has no words, and stands for all that records invented.
    """

    vectors: Floats  # of each spelling in the taxonomy
    words: Integers
    weights: Floats  # 1 for a word that no other skill has
    name_sizes: Integers  # in words
    skill_sizes: Integers  # in names

    @classmethod
    def of(cls, encoder: Encoder, skills: Sequence[Concept], spellings: Sequence[str]) -> NameWords:
        rows = {word: row for row, word in enumerate(spellings)}
        names = [[bare(name) for name in (skill.label, *skill.aliases, *skill.own_aliases)] for skill in skills]
        texts = (" ".join([skill.description, *own]) for skill, own in zip(skills, names, strict=True))
        uses = Counter(word for text in texts for word in set(map(fold, content_words(text))))

        def weighted(name: str) -> list[tuple[int, float]]:
            words = [word for word in content_words(name) if word in rows]
            weights = [1 - np.log(uses[fold(word)]) / np.log(len(skills) + 1) for word in words]
            if len(words) > 1:  # mostly a verb, for which people have many other words
                weights[0] *= config.FIRST_WORD_WEIGHT
            return list(zip(map(rows.__getitem__, words), weights, strict=True)) or [(0, 0.0)]

        names.append([""])
        each = [weighted(name) for own in names for name in own]
        return cls(
            vectors=encoder.cached([*spellings, "none"]),  # one more, since there may be none
            words=np.array([row for name in each for row, _ in name], np.int64),
            weights=np.array([weight for name in each for _, weight in name], np.float32),
            name_sizes=np.array(list(map(len, each)), np.int64),
            skill_sizes=np.array(list(map(len, names)), np.int64),
        )


class Supported(NamedTuple):
    """For each skill: the share of its label that a phrase has, and the weight that its nearest name still lacks.

    `together` is 1 if all the words of one of its names stand close to each other there.
    """

    share: Floats
    lacking: Floats
    together: Floats


class Support:
    def __init__(self, names: NameWords, spellings: Sequence[str]) -> None:
        self._names = names
        self._rows = {word: row for row, word in enumerate(spellings)}
        self._stem_rows = {long_stem(word): row for word, row in self._rows.items()}
        self._stems = np.array([*(self._stem_rows[long_stem(word)] for word in spellings), -1])
        self._oversees = np.array([word in english.OVERSEEING for word in (*spellings, "")], np.float32)
        self._light = [self._rows[word] for word in english.LIGHT_WORDS if word in self._rows]
        self._first_names, self._first_words = starts_of(names.skill_sizes), starts_of(names.name_sizes)

    def __call__(self, texts: Sequence[str], phrases: Integers, skills: Integers) -> Supported:
        """For pairs of a phrase, by its place in `texts`, and a skill. They are in the order of the phrases."""
        known = self._names
        skills = skills.clip(max=len(known.skill_sizes) - 1)
        counts = known.skill_sizes[skills]
        names = spans(self._first_names[skills], counts)
        sizes = known.name_sizes[names]
        entries = spans(self._first_words[names], sizes)
        keys = np.repeat(np.repeat(phrases, counts), sizes) * len(known.vectors) + known.words[entries]
        distinct, places = np.unique(keys, return_inverse=True)
        owners, words = np.divmod(distinct, len(known.vectors))
        weights, starts, labels = known.weights[entries], starts_of(sizes), starts_of(counts)
        likeness = self._likeness(texts, owners, words)
        presence = likeness.max(0)
        lacking = np.add.reduceat(weights * (1 - presence[places]), starts)
        whole = np.add.reduceat(weights, starts)[labels]
        openings = places[starts[labels]]
        oversight = config.OVERSIGHT_WEIGHT * self._oversees[words[openings]] * (1 - presence[openings])
        return Supported(
            share=np.asarray(1 - lacking[labels] / np.maximum(whole, TINY), np.float32),
            lacking=np.minimum.reduceat(lacking, labels) + oversight,
            together=np.maximum.reduceat(_together(likeness, places, sizes), labels),
        )

    def knows(self, text: str) -> bool:
        """Whether the taxonomy has each of its words, in some form."""
        return all(word in self._rows or long_stem(word) in self._stem_rows for word in content_words(text))

    def says_the_same(self, text: str, skill: int) -> bool:
        """Whether one of a skill's names has each word of the text, and no other that matters.

        The label must not open with a new word either: to supervise data entry is not to do it.
        """
        known, first = self._names, self._first_names[skill]
        for name in range(first, first + known.skill_sizes[skill]):
            words = known.words[self._first_words[name] :][: known.name_sizes[name]]
            are_alike = self._likeness([text], np.zeros_like(words), words).T >= config.SAME_WORD_FROM
            is_said = are_alike.any(1) | np.isin(words, self._light)
            if name == first and not is_said[0]:
                return False
            if is_said.all() and are_alike.any(0).all():
                return True
        return False

    def _likeness(self, texts: Sequence[str], owners: Integers, words: Integers) -> Floats:
        """Of the texts' words, by their place, to `words`: 1 for the same stem, and less for a like meaning.

        `owners` say which text each of `words` is set beside.
        """
        own = [list(map(self._row_and_stem, content_words(text) or [""])) for text in texts]
        padded = np.full((len(texts), max(map(len, own)), 2), _UNKNOWN)
        cosines = np.zeros((padded.shape[1], len(words)), np.float32)
        bounds = np.searchsorted(owners, np.arange(len(texts) + 1)).tolist()
        vectors = self._names.vectors
        for row, pairs, (start, end) in zip(padded, own, pairwise(bounds), strict=True):
            row[: len(pairs)] = pairs
            cosines[: len(pairs), start:end] = vectors[row[: len(pairs), 0]] @ vectors.take(words[start:end], axis=0).T
        rows, stems = padded.T
        cosines *= (rows >= 0).take(owners, axis=1)
        cosines[stems.take(owners, axis=1) == self._stems[words]] = 1
        low, high = config.LIKE_A_WORD
        return np.asarray((cosines.clip(low, high) - low) / (high - low))

    def _row_and_stem(self, word: str) -> tuple[int, int]:
        stem = self._stem_rows.get(long_stem(word), _UNKNOWN)
        return self._rows.get(word, stem), stem


def _together(likeness: Floats, words: Integers, sizes: Integers) -> Floats:
    """For each name, how far all its words stand within a few words of the phrase. `words` are columns."""
    padded = np.pad(likeness, ((0, max(config.CLOSE_WORDS - len(likeness), 0)), (0, 0)))
    by_window = sliding_window_view(padded, config.CLOSE_WORDS, axis=0).max(2)
    starts, together = starts_of(sizes), np.zeros(len(sizes), np.float32)
    for size in np.unique(sizes).tolist():
        names = np.flatnonzero(sizes == size)
        together[names] = by_window.take(words[starts[names] + np.arange(size)[:, None]], axis=1).min(1).max(0)
    return together
