"""Tells a statement about a person's own life from one about their work.

A few forms are private whatever they say. The rest are judged by kernel ridge regression on the examples in
`english_statements.tsv`, over the encoder's vector and some marks of grammar.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cypher.core.vectors import Floats
from ingest.languages import english, english_cvs
from ingest.parsing.examples import likeness, read_examples, ridge_weights

MARKS_WEIGHT = 0.25
# A statement is private above these, on a scale from work, at -1, to private, at 1.
ON_A_SENSITIVE_TOPIC = -0.3
IN_THE_FIRST_PERSON = -0.05
DONE_FOR_OTHERS = 0.2
OTHERWISE = 0.15
LISTED_LENIENCE = 0.3  # added for what is likely to name skills or qualifications
LABEL_WORDS = 4


def is_plainly_private(text: str) -> bool:
    patterns = (
        english_cvs.PRIVATE_LABEL.match,
        english_cvs.OWN_LIFE.search,
        english_cvs.OWN_NEED.match,
        english_cvs.BREAK.match,
    )
    return any(pattern(text) for pattern in patterns)


def is_private_title(title: str) -> bool:
    """Such as "union steward" or "member of", and not "prison officer"."""
    words = [word for word in title.lower().split() if word not in english_cvs.COMMON_WORDS]
    is_no_job = not english_cvs.NO_JOB_NOUNS.isdisjoint(words[-1:]) and bool(english_cvs.SENSITIVE.search(title))
    return is_plainly_private(title) or is_no_job or english_cvs.KINDS_OF_PEOPLE.issuperset(words)


def starts_with_a_duty(text: str) -> bool:
    words = [word for word in text.lower().split()[:3] if word not in ("i", "…") and not word.endswith("ly")]
    verb = words[0].strip(english.PUNCTUATION) if words else ""
    is_verb = verb.endswith(english.VERB_ENDINGS) or verb in english_cvs.IRREGULAR_VERBS
    return (is_verb or verb.removesuffix("s") in english_cvs.PLAIN_VERBS) and verb not in english_cvs.OWN_VERBS


class _Marks(NamedTuple):
    is_sensitive: bool
    is_own: bool
    is_duty: bool
    for_others: bool

    @classmethod
    def of(cls, text: str) -> _Marks:
        patterns = (english_cvs.SENSITIVE, english_cvs.FIRST_PERSON, english_cvs.FOR_OTHERS)
        is_sensitive, is_own, for_others = (bool(each.search(text)) for each in patterns)
        is_duty = starts_with_a_duty(text) and not english_cvs.SENSITIVE.match(text)  # "Hearing" is no verb
        return cls(is_sensitive, is_own, is_duty, for_others)

    @property
    def features(self) -> list[bool]:
        is_sensitive, is_own, is_duty, for_others = self
        is_bare = is_sensitive and not (is_duty or for_others)
        return [is_sensitive, is_own and is_sensitive, is_duty, for_others, is_duty and for_others, is_bare]

    @property
    def threshold(self) -> float:
        """Losing a sentence costs little, unless it tells of work."""
        if self.is_duty and self.for_others:
            return DONE_FOR_OTHERS
        if self.is_sensitive and not (self.is_duty or self.for_others):
            return ON_A_SENSITIVE_TOPIC
        return IN_THE_FIRST_PERSON if self.is_own or (self.is_sensitive and not self.is_duty) else OTHERWISE


def _labels_a_person(text: str, is_an_item: bool) -> bool:
    """A few words such as "Hearing aid user" or, where they are no skill, "Depression and anxiety"."""
    words = text.lower().strip(english.PUNCTUATION).split()
    if not 0 < len(words) <= LABEL_WORDS:
        return False
    return words[-1] in english_cvs.KINDS_OF_PEOPLE or (
        not is_an_item and bool(english_cvs.SENSITIVE.fullmatch(words[-1]))
    )


@dataclass(frozen=True)
class Privacy:
    """The examples' vectors and marks, and the weight of each."""

    vectors: Floats
    marks: Floats
    weights: Floats

    @classmethod
    def fit(cls, encode: Callable[[Sequence[str]], Floats]) -> Privacy:
        """`encode` is given only the examples, and may cache them."""
        texts, is_private = read_examples("english_statements.tsv", "private")
        vectors, marks = encode(texts), np.array([_Marks.of(text).features for text in texts], np.float32)
        kernel = cls(vectors, marks, vectors[:0])._kernel(vectors, marks)
        return cls(vectors, marks, ridge_weights(kernel, is_private))

    def _kernel(self, vectors: Floats, marks: Floats) -> Floats:
        return np.asarray(likeness(vectors, self.vectors) * (1 + MARKS_WEIGHT * marks @ self.marks.T))

    def among(self, texts: Sequence[str], vectors: Floats, listed: Container[str] = ()) -> set[str]:
        """Those that are private. The `listed` ones are likely to name skills or qualifications."""
        marks = list(map(_Marks.of, texts))
        scores = self._kernel(vectors, np.array([each.features for each in marks], np.float32)) @ self.weights
        private = set()
        for text, own, score in zip(texts, marks, scores.tolist(), strict=True):
            is_an_item = text in listed and not own.is_own
            is_a_label = own.threshold == ON_A_SENSITIVE_TOPIC and _labels_a_person(text, is_an_item)
            if is_plainly_private(text) or is_a_label or score > own.threshold + LISTED_LENIENCE * is_an_item:
                private.add(text)
        return private
