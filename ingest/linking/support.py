"""Whether a phrase has the words of a skill's name, or words that mean the same.

The encoder finds "manage zoo staff" very like "managed staff". Word by word, nothing in that phrase stands for "zoo".
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from cypher.core.concepts import Concept
from cypher.core.vectors import TINY, Floats, Integers, spans, starts_of
from ingest.languages import english
from ingest.linking import config
from ingest.linking.encoder import Encoder
from ingest.linking.vocabulary import bare
from ingest.linking.wording import content_words, fold, long_stem


@dataclass(frozen=True)
class NameWords:
    """The words of each skill's label and then of its aliases, one name after another."""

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

        each = [weighted(name) for own in names for name in own]
        return cls(
            vectors=encoder.cached([*spellings, "none"]),  # one more, since there may be none
            words=np.array([row for name in each for row, _ in name], np.int64),
            weights=np.array([weight for name in each for _, weight in name], np.float32),
            name_sizes=np.array(list(map(len, each)), np.int64),
            skill_sizes=np.array(list(map(len, names)), np.int64),
        )

    def with_wordless(self, count: int) -> NameWords:
        """With further skills, which no phrase lacks a word of."""
        return NameWords(
            vectors=self.vectors,
            words=np.pad(self.words, (0, count)),
            weights=np.pad(self.weights, (0, count)),
            name_sizes=np.pad(self.name_sizes, (0, count), constant_values=1),
            skill_sizes=np.pad(self.skill_sizes, (0, count), constant_values=1),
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

    def __call__(self, text: str, skills: Integers) -> Supported:
        known = self._names
        counts = known.skill_sizes[skills]
        names = spans(self._first_names[skills], counts)
        sizes = known.name_sizes[names]
        entries = spans(self._first_words[names], sizes)
        distinct, places = np.unique(known.words[entries], return_inverse=True)
        weights, starts, labels = known.weights[entries], starts_of(sizes), starts_of(counts)
        likeness = self._likeness(text, distinct)
        by_window = maximum_filter1d(likeness, config.CLOSE_WORDS, axis=1, mode="constant")
        presence = likeness.max(1)
        lacking = np.add.reduceat(weights * (1 - presence[places]), starts)
        whole = np.add.reduceat(weights, starts)[labels]
        openings = places[starts[labels]]
        oversight = config.OVERSIGHT_WEIGHT * self._oversees[distinct[openings]] * (1 - presence[openings])
        return Supported(
            share=np.asarray(1 - lacking[labels] / np.maximum(whole, TINY), np.float32),
            lacking=np.minimum.reduceat(lacking, labels) + oversight,
            together=np.maximum.reduceat(np.minimum.reduceat(by_window[places], starts).max(1), labels),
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
            are_alike = self._likeness(text, words) >= config.SAME_WORD_FROM
            is_said = are_alike.any(1) | np.isin(words, self._light)
            if name == first and not is_said[0]:
                return False
            if is_said.all() and are_alike.any(0).all():
                return True
        return False

    def _likeness(self, text: str, words: Integers) -> Floats:
        """Of those words to the text's: 1 for the same stem, and less for a like meaning."""
        own = content_words(text) or [""]
        stems = np.array([self._stem_rows.get(long_stem(word), -2) for word in own], np.int64)
        rows = np.array([self._rows.get(word, stem) for word, stem in zip(own, stems, strict=True)], np.int64)
        cosines = (self._names.vectors[words] @ self._names.vectors[rows].T) * (rows >= 0)
        cosines[self._stems[words][:, None] == stems] = 1
        low, high = config.LIKE_A_WORD
        return np.asarray((cosines.clip(low, high) - low) / (high - low))
