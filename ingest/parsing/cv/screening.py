"""Takes out of a CV's lines who the person is, their private life, and their wishes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from more_itertools import take

from cypher.core.facts import Fact
from ingest.languages import english_cvs
from ingest.parsing import redaction
from ingest.parsing.cv import identity, private
from ingest.parsing.cv.history import is_header
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import WITHOUT_A_SECTION, Line
from ingest.parsing.cv.periods import POINT, RANGE
from ingest.parsing.cv.qualifications import degrees_in
from ingest.parsing.cv.titles import KNOWN, LIKELY, find_title
from ingest.parsing.cv.wishes import find_wishes
from ingest.parsing.requirements.languages import named_languages
from ingest.parsing.requirements.levels import title_nouns

ITEM_WORDS = 4  # in an item of a list
_LISTS = ("skills", "education", "licences", "languages")


class Screened(NamedTuple):
    """Each line has its sentences one below the other. `breaks` are the lines that only name time out of work."""

    lines: list[Line]
    breaks: set[int]
    wishes: list[Fact]


class _Split(NamedTuple):
    """Each line's sentences, without wishes. The `doubtful` ones may be private, and come with their sections."""

    lines: list[Line]
    sentences: list[list[str]]
    wishes: list[Fact]
    doubtful: dict[str, str]


def screen(cvs: Sequence[Sequence[Line]], lexicon: Lexicon, privacy: private.Privacy) -> list[Screened]:
    """What is private goes as if it had never been there."""
    split = [_split(_anonymous(lines, lexicon), lexicon) for lines in cvs]
    vectors = iter(lexicon.encode([text for cv in split for text in cv.doubtful]))
    screened = []
    for cv in split:
        texts = list(cv.doubtful)
        listed = {text for text, section in cv.doubtful.items() if _names_skills(text, section, lexicon)}
        unsafe = privacy.among(texts, np.array(take(len(texts), vectors)), listed) if texts else set()
        screened.append(_without(unsafe, cv, lexicon))
    return screened


def _split(lines: list[Line], lexicon: Lexicon) -> _Split:
    split = _Split(lines, [], [], {})
    for line in lines:
        found = [find_wishes(sentence, line.section, lexicon) for sentence in _sentences(line, lexicon)]
        split.wishes.extend(fact for each in found for fact in each.facts)
        split.sentences.append([each.rest for each in found if each.rest.strip()])
        for text in split.sentences[-1]:
            if not (_is_a_title(text, lexicon) or _is_a_qualification(text, line.section)):
                split.doubtful[text] = line.section
    return split


def _without(unsafe: set[str], cv: _Split, lexicon: Lexicon) -> Screened:
    screened = Screened([], set(), _safe_wishes(cv.wishes, lexicon))
    for line, some in zip(cv.lines, cv.sentences, strict=True):
        safe = [text for text in some if text not in unsafe]
        if english_cvs.BREAK.match(RANGE.sub("", line.text)):
            if not POINT.search(line.text):  # its dates may stand in the next line
                screened.breaks.add(len(screened.lines))
                screened.lines.append(line)
        elif sum(bool(POINT.search(text)) for text in safe) > 1 and not line.is_item:  # a career told in prose
            screened.lines.extend(
                replace(line, text=text, is_first=line.is_first and not at) for at, text in enumerate(safe)
            )
        elif safe:
            screened.lines.append(replace(line, text="\n".join(safe)))
    return screened


def _safe_wishes(wishes: Sequence[Fact], lexicon: Lexicon) -> list[Fact]:
    """A wish to be a prison officer is one, but not a wish for asylum."""
    kept: dict[str, Fact] = {}
    for fact in wishes:
        evidence = fact.evidence or ""
        if not english_cvs.SENSITIVE.search(evidence) or _is_a_title(fact.value, lexicon):
            kept.setdefault(fact.key, replace(fact, evidence=redaction.scrub(evidence, lexicon.words)))
    return list(kept.values())


def _anonymous(lines: Sequence[Line], lexicon: Lexicon) -> list[Line]:
    """Without the name, addresses, labelled personal details and referees."""
    name = identity.find_name(lines, lexicon)
    kept = []
    for line in lines:
        if line.section == "references" or english_cvs.OTHERS_LABEL.match(line.text):
            continue
        text = line.text
        if line.section in WITHOUT_A_SECTION:
            text = english_cvs.CV_TITLE.sub("", text)
            if english_cvs.NAME_LABEL.match(text) or text.strip(" #*_") in name.split():
                continue
            text = text.replace(name, redaction.GAP, 1) if " " in name else text
        if not RANGE.search(text):
            text = _without_details(text)
        text = redaction.impersonal(identity.without_name(text, name, lexicon))
        if re.search(r"\w", text):
            kept.append(replace(line, text=text))
    return kept


def _without_details(text: str) -> str:
    """A label's value may stand in the next cell of its row."""
    if english_cvs.HOME_LABEL.match(text) and len(text) < 120:
        return ""
    parts = re.split(r"\s*[|•·]\s*", text)
    return " | ".join(
        part for part in parts if not (english_cvs.PRIVATE_LABEL.match(part) or identity.is_address(part))
    )


def _names_skills(text: str, section: str, lexicon: Lexicon) -> bool:
    items = [item.strip(" .") for item in text.split(",")]
    if section in _LISTS and (
        max(len(item.split()) for item in items) <= ITEM_WORDS or not english_cvs.SENSITIVE.search(text)
    ):
        return True
    products = [word.strip(".,") for word in text.split()[1:] if word[0].isupper() and not named_languages(word)]
    return any(map(lexicon.is_skill, [*(item for item in items if " " in item), *products]))


def _is_a_qualification(text: str, section: str) -> bool:
    """A degree in any subject, or a language."""
    if section == "languages":
        return bool(named_languages(text)) and not english_cvs.SENSITIVE.search(text)
    return section == "education" and bool(degrees_in(text, False)) and not english_cvs.FIRST_PERSON.search(text)


def _sentences(line: Line, lexicon: Lexicon) -> list[str]:
    """Of interests, only volunteering is work."""
    sentences = [part.strip() for part in english_cvs.BETWEEN_SENTENCES.split(line.text) if part and part.strip()]
    if line.section == "interests":
        return [text for text in sentences if english_cvs.VOLUNTEERING.search(text) or _is_a_dated_role(text, lexicon)]
    if line.section == "personal":
        return [
            text for text in sentences if _is_a_dated_role(text, lexicon) or english_cvs.OF_USE_AT_WORK.search(text)
        ]
    return sentences


def _is_a_dated_role(text: str, lexicon: Lexicon) -> bool:
    return bool(RANGE.search(text)) and _is_a_title(text, lexicon)


def _is_a_title(text: str, lexicon: Lexicon) -> bool:
    """Whether a line names a role. "Prison Officer" and "Nurse, Cancer Centre" say nothing private."""
    undated = RANGE.sub("\t", text).strip()
    if not re.search(r"[^\W\d]", undated):
        return True
    if not is_header(undated) or private.is_plainly_private(undated.lstrip("\t ,:-–")):
        return False
    title, is_dated = find_title(undated, lexicon), bool(RANGE.search(text))
    noun = title_nouns(title.text)[0].rpartition(" ")[2] if title and title_nouns(title.text) else ""
    if title is None or not (title.sureness >= LIKELY or (is_dated and lexicon.ends_a_title(noun))):
        return is_dated and undated.istitle() and not english_cvs.SENSITIVE.search(text)
    is_no_job = noun in english_cvs.NO_JOB_NOUNS and (title.sureness < KNOWN or english_cvs.SENSITIVE.search(text))
    return (title.is_whole or is_dated) and not is_no_job
