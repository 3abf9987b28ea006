"""Splits an advert, or a line of a CV, into the short phrases that may state a skill."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass

from ingest.languages import english
from ingest.languages.patterns import pattern

MAX_WORDS = 32
_LONGEST_HEADING = 45  # characters
_UNREAD = ("private", "skip")
_HEADING = pattern(
    "(?i)[#*_ ]*(?:"
    + "|".join(f"(?P<{n}>{p})" for n, p in english.SECTIONS.items())
    + r")[*_ ]*(?::[*_ ]*(?P<rest>.*)|)"
)


@dataclass(frozen=True, slots=True)
class Segment:
    """`recency` is that of the role that it stands under, in a CV."""

    text: str
    section: str = ""
    essential: bool = True
    recency: float = 1.0
    may_be_stock: bool = False


def heading_of(line: str) -> tuple[str, str] | None:
    """The section that a line opens, and the text after its colon."""
    if heading := _HEADING.fullmatch(line):
        return next(name for name in english.SECTIONS if heading[name]), heading["rest"] or ""
    return None


def may_be_heading(line: str) -> bool:
    """Whether a line among an employer's own words opens another section, by its form or by turning to the job."""
    is_short = len(line) < _LONGEST_HEADING and line[-1] not in ".,;!"
    return is_short and (line.endswith(":") or _is_shouted(line) or bool(english.ABOUT_THE_JOB.search(line)))


def _is_shouted(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and line.isupper() and ":" not in line[:-1] and " " in line


def joined_lines(text: str) -> list[str]:
    """Lines, with those that a page's width broke joined again."""
    lines: list[str] = []
    for line in unicodedata.normalize("NFKC", text).replace("...", "…").splitlines():
        if not (line := line.strip()):
            continue
        if lines and line[0].islower() and 50 < len(lines[-1]) < 2000 and lines[-1][-1] not in ".:;":
            lines[-1] += " " + line
        else:
            lines.append(line)
    return lines


def phrases_of(line: str, words: Container[str], is_advert: bool = False) -> Iterator[str]:
    def unglue(found: re.Match[str]) -> str:  # "DatabasesIndependent", where a feed lost its line breaks
        return found[0] if found[0].lower() in words else re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})", "•", found[0])

    for piece in english.PHRASE_BREAK.split(re.sub(r"\b[A-Za-z]{1,40}[a-z]{2}[A-Z][a-z]{2}\w*", unglue, line)):
        if is_advert and english.BOILERPLATE.search(piece[:1000]):
            continue
        tokens = piece.split()
        while tokens:
            ends = [i + 1 for i, token in enumerate(tokens[:MAX_WORDS]) if i > 8 and token.endswith(",")]
            cut = len(tokens) if len(tokens) <= MAX_WORDS else ends[-1] if ends else MAX_WORDS * 2 // 3
            yield " ".join(tokens[:cut])[:400]
            del tokens[:cut]


def without_denials(phrase: str) -> str:
    return english.NEGATED.sub("", english.DISCLAIMED.sub("", phrase)).strip(" ,")


def split(text: str, words: Container[str], section: str = "") -> list[Segment]:
    """An advert's phrases, without headings, boilerplate and what is negated. `words` are those of the taxonomy."""
    segments, skipped = [], 0
    for line in joined_lines(text):
        within = section
        if heading := heading_of(line):
            within, line = heading
            if not line or section == "skip":
                section, skipped = within, 0
        elif section in _UNREAD and (
            (skipped := skipped + 1) > 15 or (may_be_heading if section == "skip" else _is_shouted)(line)
        ):
            section = within = "other"  # a heading that we do not know must not cost the rest of the text
        for phrase in phrases_of(line, words, is_advert=True) if within not in _UNREAD else ():
            essential = within != "optional" and not english.OPTIONAL.search(phrase)
            if re.search(r"[^\W\d]", phrase := without_denials(phrase)):
                segments.append(Segment(phrase, within, essential))
    return segments
