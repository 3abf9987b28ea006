"""Headings that are in no list, where missing one would cost the text below it."""

from collections.abc import Sequence
from dataclasses import replace

from ingest.languages import english_cvs
from ingest.parsing.cv.headings import LONGEST
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import Line
from ingest.parsing.cv.periods import RANGE

LIKENESS = 0.5  # of a heading's vector to an example's
ABOVE_DATES_LIKENESS = 0.4
_EXAMPLES = [(section, text) for section, texts in english_cvs.HEADING_EXAMPLES.items() for text in texts]
_UNREAD = ("personal", "interests", "references")
_WITHOUT_ROLES = (*_UNREAD, "education", "licences", "languages", "goals", "clubs")


def with_unknown_headings(lines: Sequence[Line], lexicon: Lexicon) -> list[Line]:
    result, section = [], None
    for at, line in enumerate(lines):
        section = None if line.is_first else section
        if (
            line.within in _WITHOUT_ROLES
            and not line.is_first
            and (opened := _opened_by(line, lines[at + 1 : at + 4], lexicon))
        ):
            section, is_first = opened, True
        elif section:
            own = section if line.section == line.within else line.section
            result.append(replace(line, section=own, within=section, is_first=is_first))
            is_first = False
        else:
            result.append(line)
    return result


def _opened_by(line: Line, following: Sequence[Line], lexicon: Lexicon) -> str | None:
    """A referee's name may be in capitals too, so among referees only its meaning makes a heading."""
    words = line.text.strip("#*_: ")
    if line.is_item or len(words.split()) > LONGEST or not words.replace(" ", "").replace("'", "").isalpha():
        return None
    is_above_dates = any(RANGE.search(each.text) and not each.is_first for each in following)
    if not (line.within in _UNREAD or is_above_dates):
        return None
    vectors = lexicon.encode([words.lower(), *(text for _, text in _EXAMPLES)])
    likeness, section = max(
        zip((vectors[1:] @ vectors[0]).tolist(), (section for section, _ in _EXAMPLES), strict=True)
    )
    if likeness >= (ABOVE_DATES_LIKENESS if is_above_dates and section == "history" else LIKENESS):
        is_a_title = any(map(lexicon.ends_a_title, words.split()))
        return section if (line.within in _UNREAD or section == "history") and not is_a_title else None
    is_marked = words != line.text or words.isupper()
    return "other" if is_marked and line.within in ("personal", "interests") and following else None
