"""The roles in a CV, each with the lines under it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ingest.languages import english, english_cvs
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import Line
from ingest.parsing.cv.periods import RANGE, Period, find_period
from ingest.parsing.cv.private import starts_with_a_duty
from ingest.parsing.cv.titles import GUESSED, KNOWN, LABELLED, LIKELY, Title, find_title, parts_of

HEADER_WORDS = 14  # in a line that names a role, its employer and its place
REACH = 2  # lines from a role's dates to its title
_NO_ROLES = ("education", "licences", "languages", "goals", "references", "clubs")


@dataclass
class Entry:
    """A role, or with no title some other stretch of work. `header` are the lines that name it, by their numbers.

    `duties` has what those lines go on to say.
    """

    title: str | None
    period: Period
    header: range
    duties: list[str] = field(default_factory=list)


class _Dated(NamedTuple):
    """`rest` is the line without its dates."""

    period: Period
    rest: str


def is_header(text: str) -> bool:
    """Whether a line only names things, as one with an employer does, and says nothing that was done."""
    words = text.split()
    common = [word for word in words if word.islower() and len(word) > 3]
    is_sentence = text.endswith(".") and bool(common) and len(words) > 2
    has_verb = starts_with_a_duty(text) and len(words) > 1 and words[1].islower()
    most_common = HEADER_WORDS // 2 if text.islower() and RANGE.search(text) else max(3, len(words) // 3)
    return len(words) <= HEADER_WORDS and len(common) <= most_common and not (is_sentence or has_verb)


def find_entries(lines: Sequence[Line], lexicon: Lexicon, breaks: Container[int] = ()) -> list[Entry]:
    """In the CV's order. `breaks` are the lines that name time out of work, whose dates belong to no role."""
    dated = {at: found for at, line in enumerate(lines) if (found := _dated(line))}
    entries: list[Entry] = []
    side, free_from = -1, 0
    for at, own in dated.items():
        if at < free_from:
            continue
        near = _header_lines(lines, at, free_from, dated)
        titles = {
            number: title
            for number in near
            if (title := _title_of(own.rest if number == at else lines[number].text, lexicon, number in breaks))
        }
        chosen = max(titles, key=lambda n: (_weight(titles[n], n - at, side), -n), default=None)
        if not _is_a_role(lines[at], own, titles.get(-1 if chosen is None else chosen)):
            continue
        side = side if chosen is None or chosen == at else 1 if chosen > at else -1
        header = _header(near, at, chosen, titles, lines)
        free_from = header.stop
        if chosen in breaks:
            entries.append(Entry(None, Period(), header))
            continue
        duties = [
            _duty_in(own.rest if n == at else lines[n].text, titles.get(n) if n == chosen else None) for n in header
        ]
        entries.append(
            Entry(None if chosen is None else titles[chosen].text, own.period, header, [*filter(None, duties)])
        )
    return sorted(entries + _undated(lines, entries, lexicon), key=lambda entry: entry.header.start)


def _dated(line: Line) -> _Dated | None:
    if line.within in _NO_ROLES or line.section in _NO_ROLES:
        return None
    text = english_cvs.FIELD_LABEL.sub("", line.text)
    found = find_period(text, may_be_one_date=line.within == "history" and not line.is_item and is_header(text))
    if found is None:
        return None
    period, dates = found
    return _Dated(period, f"{text[: dates.start()]}\t{text[dates.end() :]}".strip(" \t"))


def _title_of(text: str, lexicon: Lexicon, is_a_break: bool) -> Title | None:
    if is_a_break:
        return Title(text, len(text), KNOWN)
    if worked := english_cvs.WORKED_AS.search(text[:120]) or english_cvs.WAS_A.search(text[:120]):
        title = find_title(text[worked.end() :], lexicon)
        return (
            title._replace(end=worked.end() + title.end, is_whole=True) if title and title.sureness > GUESSED else None
        )
    title = find_title(text, lexicon)
    if title and title.is_whole and text.islower() and not starts_with_a_duty(text):
        return title
    if title and starts_with_a_duty(text) and text.split()[1:2] and not is_header(text[: title.end]):
        return None
    if title and not is_header(text) and not is_header(" ".join(text[: title.end].split()[-4:])):
        return None
    if title and not is_header(text) and not title.text.split()[0][0].isupper():
        return title._replace(sureness=GUESSED)  # in a sentence
    return title if title and (title.sureness > GUESSED or is_header(text)) else None


def _weight(title: Title, distance: int, side: int) -> float:
    """A CV keeps its titles on one `side` of the dates."""
    is_usual = distance * side > 0
    sureness = min(title.sureness, LIKELY + 0.4) if title.sureness < LABELLED else title.sureness
    return sureness + 0.8 * (distance == 0) + 0.45 * is_usual - 0.1 * abs(distance)


def _header_lines(lines: Sequence[Line], at: int, free_from: int, dated: Container[int]) -> range:
    """Those around the dates that could name the role. The last may go on into its duties."""

    def may_belong(number: int) -> bool:
        return number not in dated and lines[number].section == lines[at].section and not lines[number].is_item

    first = last = at
    while first > max(free_from, at - REACH) and not lines[first].is_first and may_belong(first - 1):
        if not is_header(lines[first - 1].text):
            break
        first -= 1
    while last < min(len(lines) - 1, at + REACH) and may_belong(last + 1) and not lines[last + 1].is_first:
        if last > at and not is_header(lines[last].text):
            break
        last += 1
    return range(first, last + 1)


def _is_a_role(line: Line, own: _Dated, title: Title | None) -> bool:
    """Dates also stand in duties, and beside courses and prizes."""
    if english_cvs.A_FULL_DEGREE.search(own.rest) and not (title and title.sureness >= KNOWN):
        return False
    if line.within != "history":
        return title is not None and title.sureness >= LIKELY and not _is_a_qualification(own.rest)
    if title and title.sureness >= LIKELY and title.text in own.rest:
        return title.is_whole or not (line.is_item or starts_with_a_duty(own.rest))
    opening = " ".join(own.rest.split()[:4])
    has_range = own.period.start != own.period.end
    return not line.is_item and (has_range or bool(title and title.sureness >= LIKELY)) and is_header(opening)


def _is_a_qualification(text: str) -> bool:
    return bool(english.A_DOCUMENT.search(text)) or any(degree.search(text) for degree in english_cvs.DEGREE_NAMES)


def _header(near: range, at: int, chosen: int | None, titles: dict[int, Title], lines: Sequence[Line]) -> range:
    """The dates, the title and the employer. A second title belongs to the next role, or is a duty."""

    def names_a_firm(number: int) -> bool:
        if number not in near:
            return False
        has_title = number in titles and titles[number].sureness >= LIKELY and titles[number].is_whole
        words = [word for word in lines[number].text.split() if len(word) > 3]
        is_capitalised = 2 * sum(word.islower() for word in words) < len(words) or not words
        return is_header(lines[number].text) and is_capitalised and not has_title

    first, last = min(at, at if chosen is None else chosen), max(at, at if chosen is None else chosen)
    while names_a_firm(first - 1):
        first -= 1
    while names_a_firm(last + 1):
        last += 1
    return range(first, last + 1)


def _duty_in(text: str, title: Title | None) -> str:
    """What a line says after the title, the employer and the place."""
    rest = text[title.end :] if title else text
    for start, end in parts_of(rest):
        words = rest[start:end].split()
        first = next((at for at, word in enumerate(words) if word.islower() and at and words[at - 1].istitle()), None)
        if first is not None and len(rest[start:].split()) - first >= 3 and not is_header(rest[start:]):
            return " ".join(rest[start:].split()[first - 1 :])
        if words and words[0].islower() and len(words) > 4:
            return rest[start:]
    return ""


def _undated(lines: Sequence[Line], entries: Sequence[Entry], lexicon: Lexicon) -> list[Entry]:
    """Among roles with dates, one without must be a known title that has its employer beside it."""
    taken = {number for entry in entries for number in entry.header}
    found = []
    for at, line in enumerate(lines):
        is_prose = line.section not in _NO_ROLES and (not entries or line.section == "top")
        is_told = is_prose and english_cvs.WORKED_AS.search(line.text[:120])
        is_sure = is_told or not entries or english_cvs.A_DURATION.search(line.text)
        is_named = line.section == "history" and is_header(line.text) and not (line.is_item and entries)
        title = _title_of(line.text, lexicon, False) if at not in taken and (is_told or is_named) else None
        if title is None or title.sureness < (LIKELY if is_sure else KNOWN):
            continue
        if not (title.is_whole or (line.is_first and is_named)) or english_cvs.A_FULL_DEGREE.search(line.text):
            continue
        has_an_employer = line.text.startswith(title.text) and title.end < len(line.text) - 2
        if is_sure or title.sureness == LABELLED or has_an_employer:
            duties = [*filter(None, [_duty_in(line.text, title)])]
            found.append(Entry(title.text, Period(), range(at, at + 1), duties))
    return found
