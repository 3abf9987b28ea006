"""Whether a CV is in a language that we can read."""

import re
from collections.abc import Callable, Container
from functools import cache
from typing import Any

from cypher.core.audience import either
from cypher.core.errors import InputError
from ingest.languages import english_cvs
from ingest.parsing.cv.headings import opens_a_section
from ingest.parsing.requirements.languages import language_label

LEAST_SMALL_WORDS = 3  # between others, as sentences have and lists do not
LEAST_LETTERS = 30  # that English lacks
ENGLISH_SHARE = 0.04  # of the commonest English words, from which a text is English
LEAST_PROBABILITY = 0.99
_SAMPLE = 5000  # characters


class ForeignLanguageError(InputError):
    """Neither its duties nor its private statements could be told."""


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def check_language(where: str, text: str, readable: Callable[[], Container[str]]) -> None:
    """`readable` gives the languages of the taxonomy, besides English. A list of products is in no language."""
    sample = text[:_SAMPLE]
    words = re.findall(r"[^\W\d_]+", sample)
    common = sum(word.lower() in english_cvs.COMMON_WORDS for word in words)
    small_words = len(re.findall(r"(?<= )[^\W\dA-Z]{2,4}(?= \w)", sample))
    is_prose = (
        small_words >= LEAST_SMALL_WORDS or sum(not letter.isascii() for letter in "".join(words)) >= LEAST_LETTERS
    )
    if not is_prose or common >= ENGLISH_SHARE * len(words):
        return
    if sum(opens_a_section(line.strip()) for line in sample.splitlines()) >= 2 and common:
        return
    code, probability = _identifier().classify(sample)
    if code != "en" and code not in readable() and probability >= LEAST_PROBABILITY:
        raise ForeignLanguageError(
            f"{where}: the CV is in {language_label(code)}, which this graph cannot read, so nothing is taken from it. "
            f"Give an English version, or enter the person by hand{either(' with `careerkg user add`', '')}."
        )
