"""Which section of a CV a line opens."""

import re
from typing import NamedTuple

from ingest.languages import english_cvs

NEW_COLUMN = "\f"  # a line of its own, above a sidebar or a footer
LONGEST = 6  # words
_BY_NOUN = {noun: section for section, nouns in english_cvs.HEADING_NOUNS.items() for noun in nouns.split()}
_BY_NAME = {name: section for section, names in english_cvs.HEADINGS.items() for name in names.split(", ")}


class Heading(NamedTuple):
    """`rest` is what follows it on its line. One that is not `plain`, such as "Customer Experience", may be a skill."""

    section: str
    rest: str
    is_plain: bool
    is_marked: bool  # by capitals, a colon or Markdown


def heading_of(line: str) -> Heading | None:
    if english_cvs.REFERENCES_LATER.match(line):
        return Heading("references", "", True, False)
    label, mark, rest = re.split(r"(:|\t|$)", line, maxsplit=1)
    bare = label.replace("(s)", "").strip(" #*_=-–—.")
    words = bare.lower().split()
    if not 0 < len(words) <= LONGEST or re.search(r"[\d.(]", bare):
        return None
    rest, is_marked = rest.strip(" \t*_."), mark == ":" or bare.isupper() or label.startswith(("#", "**"))
    parts = [part.split() for part in re.split(r" and |[&,/]", " ".join(words)) if part.strip()]
    if section := _BY_NAME.get(" ".join(words)):
        return Heading(section, rest, True, is_marked)
    sections = [_BY_NAME.get(" ".join(part)) or _BY_NOUN.get(part[-1]) for part in parts]
    is_plain = all(sections) and all(english_cvs.HEADING_MODIFIERS.issuperset(part[:-1]) for part in parts)
    is_capitalised = all(word[0].isupper() or len(word) < 4 for word in bare.split())
    section = next(filter(None, sections), None)
    if words[-1] in english_cvs.ONE_LICENCE and not is_plain:
        return None
    if section and (is_plain or (len(words) <= 4 and (is_marked or is_capitalised))):
        return Heading(section, rest, is_plain, is_marked)
    return None


def opens_a_section(line: str) -> bool:
    """Surely, and not only a part of a role."""
    heading = heading_of(line)
    return heading is not None and heading.is_plain and not heading.rest and heading.section != "duties"
