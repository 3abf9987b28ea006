"""Words, stems and titles, in the one form in which labels and users' text are compared."""

import re

from ingest.languages import english

TOKEN = re.compile(r"\w+(?:&\w+)*[+#]*")


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def fold(word: str) -> str:
    word = word.lower()
    return word[:-1] if len(word) > 4 and word[-1] == english.PLURAL_ENDING else word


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
