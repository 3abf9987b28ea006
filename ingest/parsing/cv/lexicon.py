"""What parsing knows of the taxonomy, and its encoder."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from cypher.core.vectors import Floats
from ingest.languages import english, english_cvs

_USUAL_NOUNS = {word for words in english.USUAL_LEVELS.values() for word in words.split()} | english_cvs.TITLE_NOUNS


@dataclass(frozen=True)
class Lexicon:
    """All in lower case. `heads` are the words that end titles."""

    words: Container[str]
    titles: Container[str]
    title_words: Container[str]
    heads: Container[str]
    is_skill: Callable[[str], bool]
    encode: Callable[[Sequence[str]], Floats]

    def ends_a_title(self, word: str) -> bool:
        parts = set(word.lower().split("-")) - english_cvs.NOT_TITLE_NOUNS
        singular = (part for part in parts if not re.search(r"[^su]s$", part))
        return any(part in self.heads or part in _USUAL_NOUNS for part in singular)

    def is_title_word(self, word: str) -> bool:
        parts = re.findall(r"\w+", word.lower())
        return all(
            part in self.title_words or part in english_cvs.BARE_TITLES or self.ends_a_title(part) for part in parts
        )

    def is_title(self, text: str) -> bool:
        return " ".join(english.TITLE_NOISE.sub(" ", text).lower().split()) in self.titles

    def is_one_skill(self, before: str, after: str) -> bool:
        """Whether a skill's name starts in one line and ends in the next."""
        last, first = before.split()[-2:], after.split()[:2]
        if not (last and first) or self.is_skill(after) or self.is_skill(before):
            return False
        return any(self.is_skill(" ".join(last[-i:] + first[:j])) for i in (1, 2) for j in (1, 2))
