"""Words, stems and titles, in the one form in which labels and users' text are compared."""

import re
from functools import lru_cache

from ingest.languages import english

TOKEN = re.compile(r"\w+(?:&\w+)*[+#]*")
_REMEMBERED_WORDS = 1 << 15
_EMPTY_WORDS = {*english.FUNCTION_WORDS, *english.CONJUNCTIONS, *english.PREPOSITIONS, english.PLURAL_ENDING}


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


@lru_cache(_REMEMBERED_WORDS)
def fold(word: str) -> str:
    word = word.lower()
    is_plural = len(word) > 4 and word[-1] == english.PLURAL_ENDING and not word.endswith(english.FIELD_ENDING)
    return word[:-1] if is_plural else word


def content_words(text: str) -> list[str]:
    return [word for word in tokens(text.lower()) if word not in _EMPTY_WORDS]


@lru_cache(_REMEMBERED_WORDS)
def long_stem(word: str) -> str:
    return fold(word)[:6]


def phrase_key(text: str) -> str:
    return " ".join(map(fold, tokens(text)))


def stems_of(text: str) -> set[str]:
    return {word[:5] for word in tokens(text.lower())}


def clean_title(title: str) -> str:
    return " ".join(english.TITLE_NOISE.sub(" ", title).split()).strip(" -–,/").lower() or title.lower()


def in_taxonomys_words(title: str) -> str:
    return english.SOFTWARE_SPECIALITY.sub(english.SOFTWARE, title)


def title_stems(title: str) -> list[str]:
    return [word[:6] for word in tokens(title.lower())]
