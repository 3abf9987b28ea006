"""The work that a title names, as text and as a vector. A person's titles and a job's are compared in this form."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from cypher.core.facts import TITLED, Fact
from cypher.core.vectors import Floats, pack, unit
from ingest.languages import english, english_cvs
from ingest.linking.encoder import Encoder
from ingest.linking.wording import clean_title, tokens
from ingest.parsing.refused_work import refused_words

WORDING_WEIGHTS = (1.0, 1.0, 0.5)  # of a line of work, its field, and the field of its first part
_SHORT = re.compile(rf"\b(?:{'|'.join(sorted(english_cvs.SHORT_IN_TITLES, key=len, reverse=True))})\b")


def in_full_words(title: str) -> str:
    """Without short forms, and without the words of its terms."""
    plain = clean_title(english_cvs.TERMS_IN_A_TITLE.sub(" ", title).strip() or title)
    return _SHORT.sub(lambda short: english_cvs.SHORT_IN_TITLES[short[0]], plain)


def line_of_work(title: str) -> str:
    """Also without the words of its level, so that a head chef and a trainee chef are alike."""
    whole = in_full_words(title)
    return " ".join(english.RANK_IN_A_TITLE.sub(" ", whole).split()).strip(" ,-") or whole


def is_bare(work: str) -> bool:
    """Whether a title, such as "manager", names no line of work."""
    return english_cvs.BARE_TITLES.issuperset(tokens(work.lower()))


def rank_of(title: str) -> str | None:
    """By its last word of rank before "of", so that an assistant manager manages."""
    words = tokens(english.END_OF_TITLE_HEAD.split(title.lower())[0])
    return next((rank for word in reversed(words) for rank, nouns in english_cvs.RANKS.items() if word in nouns), None)


def differ_in_rank(title: str, label: str) -> bool:
    own, other = rank_of(title), rank_of(label)
    return own != other and not (own is None and other == "helps" and english_cvs.MAY_HELP.search(title))


def work_vectors(encode: Callable[[Sequence[str]], Floats], works: Sequence[str]) -> Floats:
    """Of each line of work and its field together, so that "payroll officer" is nearer to payroll than to officers."""
    wordings = [(work, _field(work), _field(_first_part(work))) for work in works]
    texts = list(dict.fromkeys(chain(*wordings)))
    vectors = dict(zip(texts, encode(texts), strict=True))
    return unit(np.array([np.dot(WORDING_WEIGHTS, [vectors[text] for text in own]) for own in wordings]))


def _field(work: str) -> str:
    return " ".join(word for word in work.split() if word.strip(",/") not in english_cvs.GENERIC_IN_TITLES) or work


def _first_part(work: str) -> str:
    """The first that names any work. Later ones are as often a place, a team or the pay."""
    return next((part.strip() for part in english.BETWEEN_TITLE_PARTS.split(work) if not is_bare(part)), work)


def with_vectors(encoder: Encoder, facts: Sequence[Fact]) -> list[Fact]:
    """Each role, goal and refusal with the vector of its work. A role with a bare title has none."""

    def vector(fact: Fact) -> bytes | None:
        work = line_of_work(refused_words(fact.value) if fact.kind == "refusal" else fact.value)
        return None if fact.kind == "role" and is_bare(work) else _vector(encoder, work)

    return [replace(fact, vector=vector(fact)) if fact.kind in TITLED else fact for fact in facts]


@lru_cache(maxsize=8192)
def _vector(encoder: Encoder, work: str) -> bytes:
    """Remembered in memory only, since it is a person's text."""
    return pack(work_vectors(encoder.encode, [work])[0])
