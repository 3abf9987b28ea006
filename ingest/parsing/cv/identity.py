"""Who a CV's person is and where they live, so that only their town is kept."""

import re
from collections.abc import Iterator, Sequence

from ingest.languages import english, english_cvs
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import WITHOUT_A_SECTION, Line, lines_of
from ingest.parsing.cv.periods import RANGE
from ingest.parsing.redaction import CONTACT, GAP
from ingest.values.places.areas import SIZEABLE, Area, Kind, name_key
from ingest.values.places.mentions import read_mentions
from ingest.values.places.names import names_in

TOP_LINES = 12
_WORD = r"[^\W\d_][\w'’.-]*"
_NAME = re.compile(rf"{_WORD}(?: {_WORD}){{0,4}}")
_BETWEEN_DETAILS = re.compile(r"\s*(?:[|•·\t]|\s[-–—/]\s|\s{2,})\s*")


def details_of(line: str) -> list[str]:
    return [part for part in _BETWEEN_DETAILS.split(line) if part]


def is_address(text: str) -> bool:
    marks = (
        english_cvs.STREET.match,
        english_cvs.POSTCODE.search,
        english_cvs.FLAT.match,
        english_cvs.HOME_LABEL.match,
    )
    return any(mark(text) for mark in marks) and len(text.split()) <= 14 and not RANGE.search(text)


def _top(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines under no heading, and those of contact details. A role's dates end them."""
    count = 0
    for line in lines:
        count = 1 if line.is_first else count + 1
        if RANGE.search(line.text):
            count = TOP_LINES + 1
        if line.section in WITHOUT_A_SECTION and count <= TOP_LINES:
            yield line


def find_home(text: str) -> str:
    """The town as written, with its region or country, but not the street. Empty if the CV names none."""
    lines = lines_of(text)
    for number, line in enumerate(_top(lines)):
        is_other = english_cvs.PRIVATE_LABEL.match(line.text) or english_cvs.NAME_LABEL.match(line.text)
        details = details_of(english_cvs.PHONE.sub("|", CONTACT.sub("|", line.text)))
        for at, detail in enumerate(() if is_other else details):
            label = english_cvs.HOME_LABEL.match(detail)
            is_marked = is_address(detail) or bool(at and english_cvs.HOME_LABEL.match(f"{details[0]}:"))
            may_be_a_name = number < 2 and not at and all(" " not in each.text for each in lines[: number + 1])
            if town := _town_in(detail[label.end() if label else 0 :], is_marked, may_be_a_name):
                return town
    said = (english_cvs.LIVING_IN.search(line.text) for line in lines if line.section in ("top", "summary"))
    return next((town for found in said if found and (town := _town_in(found[1], False, False))), "")


def _town_in(text: str, is_marked: bool, may_be_a_name: bool) -> str:
    """Only names of places, from the first town on. Without the marks of an address, a bare one must be large."""
    if len(text) > 120 or ":" in text:
        return ""
    country = [english_cvs.BRITAIN] if english_cvs.BRITISH_POSTCODE.search(text) else []
    text = english_cvs.STREET.sub("", english_cvs.POSTCODE.sub(lambda code: re.sub(r"\w*\d\w*", "", code[0]), text))
    parts = [part for part in (re.sub(r"\S*\d\S*", "", part).strip(" .()…") for part in text.split(",")) if part]
    for start in range(len(parts) if is_marked else min(len(parts), 1)):
        towns = _towns_named(parts[start])
        around = [part for part in parts[start + 1 :] if _is_a_place(part)]
        if towns and (is_marked or len(around) == len(parts) - 1):
            own = [town for town in towns if name_key(parts[start]) in name_key(town.place.city or "")]  # no old name
            is_large = any(town.population >= SIZEABLE for town in own) and not may_be_a_name
            town = ", ".join(dict.fromkeys([parts[start], *around, *country]))
            if (is_marked or around or is_large) and not read_mentions(town).unknown:
                return town
    return ""


def _is_a_place(text: str) -> bool:
    """Every word of it belongs to a place's name."""
    names = names_in(text)
    return all(name.beside for name in names) and sum(len(name.text.split()) for name in names) == len(text.split())


def _towns_named(text: str) -> list[Area]:
    return [area for area in names_in(text)[0].beside if area.kind == Kind.TOWN] if _is_a_place(text) else []


def find_name(lines: Sequence[Line], lexicon: Lexicon) -> str:
    """By its label, or else the first short part at the top that is no title, skill or town."""
    for line in lines:
        label = english_cvs.NAME_LABEL.match(line.text) if line.section in WITHOUT_A_SECTION else None
        if label and (name := _NAME.match(line.text, label.end())):
            return name[0]
        if introduced := english_cvs.INTRODUCTION.search(line.text):
            return introduced[1].strip()
    parts = [
        english_cvs.LETTERS_AFTER_A_NAME.sub("", part.strip(" #*_"))
        for line in (_top(lines) if len(lines) > 1 else ())
        for detail in details_of(english_cvs.CV_TITLE.sub("", line.text))
        if not (CONTACT.search(detail) or is_address(detail) or _town_in(detail, False, True))
        for part in re.split("[,(]", detail)
        if part.strip()
    ]
    for at, part in enumerate(parts[:3]):
        if _may_be_a_name(part, lexicon):
            following = parts[at + 1 : at + 2] if " " not in part else []
            return " ".join([part, *(word for word in following if " " not in word and _may_be_a_name(word, lexicon))])
    return ""


def _may_be_a_name(text: str, lexicon: Lexicon) -> bool:
    words = text.lower().split()
    if (
        not _NAME.fullmatch(text)
        or (text.endswith(".") and len(words[-1]) > 3)
        or english_cvs.COMMON_WORDS & set(words)
    ):
        return False
    if words[-1] in english_cvs.TRADE_NAMES:
        is_described = words[0].endswith(english.VERB_ENDINGS) and words[0] in lexicon.words and len(words[0]) > 5
        return len(words) == 1 or not (lexicon.is_title(text) or is_described or words[0] in english_cvs.BARE_TITLES)
    nouns = [word for word in words if lexicon.ends_a_title(word) and word not in english_cvs.TRADE_NAMES]
    if nouns or lexicon.is_skill(text) or lexicon.is_title(text) or all(map(lexicon.is_title_word, words)):
        return False
    return any(word not in lexicon.words for word in words) or text.istitle() or text.isupper()


def without_name(text: str, name: str, lexicon: Lexicon) -> str:
    """ "Baker" or "Ruby" may also be the person's trade, so such a word goes only where it acts as a name."""
    parts = [part for part in name.split() if len(part) > 2]
    as_a_name = rf"(?:{english.POSSESSIVE}\b|(?={english.VERB_AFTER_A_NAME}))"
    if " " in name:
        may_be_a_title = lexicon.is_title_word(name.split()[0]) and lexicon.is_title_word(name.split()[-1])
        ending = as_a_name if may_be_a_title else rf"(?:{english.POSSESSIVE})?(?!\w)"
        text = re.sub(rf"(?i:\b{re.escape(name)}){ending}", GAP, text)
    for part in parts:
        word = re.escape(part)
        if part.lower() in lexicon.words or part.lower() in english_cvs.TRADE_NAMES:
            pattern = rf"(?:^|(?<=[.!?] ))(?i:{word}){as_a_name}"
        else:
            pattern = rf"(?i:\b{word}\b)(?:{english.POSSESSIVE})?"
        text = re.sub(pattern, GAP, text)
    return text
