"""Words, stems and titles, in the one form in which labels and users' text are compared."""

import re

TOKEN = re.compile(r"\w+(?:&\w+)*[+#]*")
_TITLE_NOISE = re.compile(
    r"(?i)\([^()]*\)|\b(senior|sr|junior|jr|entry.level|experienced|(full|part).time"
    r"|remote|temporary|urgent|i{1,3}|iv|\d+)\b\.?"
)


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def fold(word: str) -> str:
    word = word.lower()
    return word[:-1] if len(word) > 4 and word[-1] == "s" else word


def phrase_key(text: str) -> str:
    return " ".join(map(fold, tokens(text)))


def stems_of(text: str) -> set[str]:
    return {word[:5] for word in tokens(text.lower())}


def clean_title(title: str) -> str:
    return " ".join(_TITLE_NOISE.sub(" ", title).split()).strip(" -–,/").lower() or title.lower()


def title_stems(title: str) -> list[str]:
    return [word[:6] for word in tokens(title.lower())]
