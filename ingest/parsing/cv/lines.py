"""A CV's text as whole lines, each in its section."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from textwrap import wrap

from ingest.languages import english, english_cvs
from ingest.parsing.cv.headings import NEW_COLUMN, Heading, heading_of
from ingest.parsing.cv.periods import RANGE

FULL_LINE = 45  # characters, from which a line may have been broken by the page's width
_LONGEST_LINE = 3000
_BULLET = re.compile(r"(?:[•·▪●◦■□➢➤►✓✔❖♦\ue000-\uf8ff]|[-–—*+>o](?=\s)|\*(?=\w[^*]*$)|\d\d?[.)](?=\s))\s*")
_ENDS_OPEN = re.compile(rf"(?i)(?:,|\b(?:{'|'.join((*english.CONJUNCTIONS, *english_cvs.COMMON_WORDS, 'in', 'a'))}))$")
WITHOUT_A_SECTION = ("top", "contact", "personal")  # where a line's own label does not hold on to the next


@dataclass(slots=True)
class Line:
    """`within` is the section that it stands in, and `section` differs where a label of its own says more."""

    text: str
    section: str = "top"
    within: str = "top"
    is_item: bool = False  # it has a bullet
    is_first: bool = False  # below a heading


def lines_of(text: str, is_one_name: Callable[[str, str], bool] = lambda before, after: False) -> list[Line]:
    """Without the headings. `is_one_name` says whether a name, such as a skill's, runs from one line into the next."""
    lines: list[Line] = []
    section, is_first = "top", True
    joined = list(_joined(_plain(text), is_one_name))
    for at, (line, is_item) in enumerate(joined):
        heading = Heading("top", "", True, True) if line == NEW_COLUMN else heading_of(line)
        if heading and not _is_meant(heading, is_item, section, [text for text, _ in joined[at + 1 : at + 4]]):
            heading = None
        own = section
        if heading:
            own = heading.section if heading.section != "duties" else section if section == "history" else "other"
            in_a_margin = "\t" in line and ":" not in line.partition("\t")[0] and heading.is_plain
            lasts = own in ("history", "education", "summary", "references") and section in WITHOUT_A_SECTION
            if not heading.rest or in_a_margin or lasts:
                section, is_first = own, is_first or heading.section != "duties"
            line = heading.rest
        if line:
            lines.append(Line(line, own, section, is_item, is_first))
            is_first = False
    return lines


def _is_meant(heading: Heading, is_item: bool, section: str, following: list[str]) -> bool:
    """ "Training" in a list of skills is a skill, and "Baker Street Studies" among the referees no heading."""
    if heading.rest:
        return (
            heading.is_plain and heading.section != "top" and not (heading.section == "personal" and section != "top")
        )
    if is_item:
        return heading.is_marked and heading.is_plain
    if heading.is_plain or heading.is_marked:
        return True
    if heading.section == "history":
        return any(RANGE.search(line) for line in following)
    return section not in ("skills", "history") or heading.section == "skills"


def _plain(text: str) -> list[str]:
    text = _shortened(text.encode(errors="ignore").decode())
    text = re.sub(r"(?<=[^\W\d])\xad\n?", "", text).replace("\xad", "-")  # some programs print a dash as a soft hyphen
    text = re.sub(r"\t[\r\n]{0,2} \xa0", " ", text)  # how Word for Mac's spaces come out of a PDF
    text = re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text)).replace("...", "…")
    lines: Iterator[str] = (line if line == NEW_COLUMN else line.strip() for line in re.split(r"\r\n?|\n", text))
    text = english_cvs.LABELLED_DATES.sub(r"\1 - ", "\n".join(filter(None, lines)))
    lines = iter(RANGE.sub(lambda found: found[0].replace("\n", " "), text).split("\n"))
    return [part for line in lines for part in (wrap(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else [line])]


def _shortened(text: str) -> str:
    """Without runs that no CV needs, on which patterns would take quadratic time."""
    text = re.sub(r"([^\w\s]|_)\1{3,}", r"\1\1\1", re.sub(r"[^\S\n\r\f]{8,}", "\t", text))
    return re.sub(r"(\S{150})(?=\S)", r"\1 ", text)


def _joined(lines: list[str], is_one_name: Callable[[str, str], bool]) -> Iterator[tuple[str, bool]]:
    """Each with whether it has a bullet."""
    last, is_item, has_bullet = "", False, False
    for line in lines:
        bullet = _BULLET.match(line)
        line, has_bullet = line[bullet.end() :] if bullet else line, has_bullet or bool(bullet)
        if not line:
            continue
        if last and not has_bullet and _runs_on(last, line, is_one_name):
            last = last + line if re.search(r"\w-$", last) else f"{last} {line}"
            continue
        if last:
            yield last, is_item
        last, is_item, has_bullet = line, has_bullet, False
    if last:
        yield last, is_item


def _runs_on(last: str, line: str, is_one_name: Callable[[str, str], bool]) -> bool:
    if last[-1] in ".:;!?\f" or len(last) > _LONGEST_LINE / 2 or line == NEW_COLUMN or "@" in line:
        return False
    if line[0] == ")":
        return True
    headings = filter(None, map(heading_of, (last, line)))
    if any(heading.is_plain and not heading.rest for heading in headings) and not line[0].islower():
        return False
    if (heading_of(last) and len(last.split()) < 3) or RANGE.search(line) or RANGE.search(last[-FULL_LINE:]):
        return False
    is_prose = last[0].isupper() and bool(re.search(r" [a-z]", last))
    if line[0].islower() and (is_prose or len(last) > FULL_LINE):
        return True
    return (bool(_ENDS_OPEN.search(last[-10:])) and (is_prose or len(last) > FULL_LINE)) or is_one_name(last, line)
