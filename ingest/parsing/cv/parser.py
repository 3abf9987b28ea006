"""Works out what each line of a CV is, and keeps only what is about work."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cypher.core.facts import Fact, years_fact
from ingest.languages import english, english_cvs
from ingest.parsing import redaction, segments
from ingest.parsing.cv import identity, private
from ingest.parsing.cv.career import recencies
from ingest.parsing.cv.history import Entry, find_entries, is_header
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import WITHOUT_A_SECTION, Line, lines_of
from ingest.parsing.cv.periods import POINT, RANGE, Period
from ingest.parsing.cv.qualifications import degrees_in, find_education, find_languages
from ingest.parsing.cv.sections import with_unknown_headings
from ingest.parsing.cv.titles import KNOWN, LIKELY, find_title
from ingest.parsing.cv.wishes import find_wishes
from ingest.parsing.requirements.languages import named_languages
from ingest.parsing.segments import Segment

PROSE_WORDS = 5
NAME_WORDS = 2
ITEM_WORDS = 4  # in an item of a list
_LISTS = ("skills", "education", "licences", "languages")


class Role(NamedTuple):
    """`duties` are the phrases under it. One with no `fact` is only what the person calls themselves."""

    title: str
    recency: float
    duties: Sequence[str] = ()
    fact: Fact | None = None


@dataclass
class ParsedCV:
    """Nothing in it is private. `phrases` may link to skills, and `statements` may name licences."""

    roles: list[Role] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    phrases: list[Segment] = field(default_factory=list)
    statements: list[Line] = field(default_factory=list)


def parse_cv(text: str, lexicon: Lexicon, privacy: private.Privacy) -> ParsedCV:
    lines = _anonymous(with_unknown_headings(lines_of(text, lexicon.is_one_skill), lexicon), lexicon)
    lines, breaks, wishes = _about_work(lines, lexicon, privacy)
    entries = find_entries(lines, lexicon, breaks)
    cv = ParsedCV(facts=wishes)
    duties: list[list[str]] = [[] for _ in entries]
    ages = recencies([entry.period for entry in entries])
    has_structure = bool(entries) or any(line.section != "top" for line in lines)
    for line, under in _statements(lines, entries, breaks):
        cv.statements.append(line)
        if under is not None or _may_link(line, has_structure):
            phrases = list(_phrases(line, lexicon, 1.0 if under is None else ages[under]))
            cv.phrases += phrases
            if under is not None:
                duties[under] += [phrase.text for phrase in phrases]
    cv.roles = _roles(entries, ages, duties, _own_title(cv.statements, lexicon))
    cv.facts += [*find_education(cv.statements), *find_languages(cv.statements), *_stated_years(cv)]
    return cv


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


def _about_work(
    lines: Sequence[Line], lexicon: Lexicon, privacy: private.Privacy
) -> tuple[list[Line], set[int], list[Fact]]:
    """The lines without their wishes and private sentences, which of them name a break, and the wishes."""
    wishes: list[Fact] = []
    sentences: list[list[str]] = []
    for line in lines:
        found = [find_wishes(sentence, line.section, lexicon) for sentence in _sentences(line, lexicon)]
        wishes += [
            fact
            for each in found
            for fact in each.facts
            if not english_cvs.SENSITIVE.search(fact.evidence or "") or _is_a_title(fact.value, lexicon)
        ]
        sentences.append([each.rest for each in found if each.rest.strip()])
    doubtful = list(dict.fromkeys(text for some in sentences for text in some if not _is_a_title(text, lexicon)))
    placed = [(text, line.section) for line, some in zip(lines, sentences, strict=True) for text in some]
    listed = {text for text, section in placed if _names_skills(text, section, lexicon)}
    degrees = {text for text, section in placed if section == "education" and _is_a_degree(text)}
    doubtful = [text for text in doubtful if text not in degrees]  # whatever their subject
    unsafe = privacy.among(doubtful, lexicon.encode(doubtful), listed) if doubtful else set()
    kept: list[Line] = []
    breaks: set[int] = set()
    for line, some in zip(lines, sentences, strict=True):
        safe = [text for text in some if text not in unsafe]
        if english_cvs.BREAK.match(RANGE.sub("", line.text)):
            if not POINT.search(line.text):
                breaks.add(len(kept))
                kept.append(line)
        elif safe:
            kept.append(replace(line, text="\n".join(safe)))
    safe_wishes = {
        fact.key: replace(fact, evidence=redaction.scrub(fact.evidence or "", lexicon.words))
        for fact in reversed(wishes)
    }
    return kept, breaks, list(safe_wishes.values())[::-1]


def _names_skills(text: str, section: str, lexicon: Lexicon) -> bool:
    items = [item.strip(" .") for item in text.split(",")]
    if section in _LISTS and (
        max(len(item.split()) for item in items) <= ITEM_WORDS or not english_cvs.SENSITIVE.search(text)
    ):
        return True
    products = [word.strip(".,") for word in text.split()[1:] if word[0].isupper() and not named_languages(word)]
    return any(map(lexicon.is_skill, [*(item for item in items if " " in item), *products]))


def _is_a_degree(text: str) -> bool:
    return bool(degrees_in(text, False)) and not english_cvs.FIRST_PERSON.search(text)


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
    title = find_title(undated, lexicon)
    if title is None or title.sureness < LIKELY:
        return bool(RANGE.search(text)) and not english_cvs.SENSITIVE.search(text) and undated.istitle()
    is_bare = title.text.lower().split()[-1] in english_cvs.NO_JOB_NOUNS
    return (title.is_whole or bool(RANGE.search(text))) and not (
        is_bare and (title.sureness < KNOWN or english_cvs.SENSITIVE.search(text))
    )


def _statements(lines: Sequence[Line], entries: Sequence[Entry], breaks: set[int]) -> Iterator[tuple[Line, int | None]]:
    """Each sentence, with the entry that it stands under. The lines that name a role are left out."""
    starts = {entry.header.start: number for number, entry in enumerate(entries)}
    headers = {at for entry in entries for at in entry.header}
    under = None
    for at, line in enumerate(lines):
        texts = [] if at in headers or at in breaks else line.text.split("\n")
        if at in starts:
            under = starts[at]
            texts = [text for duty in entries[under].duties for text in duty.split("\n")]
        elif line.is_first and at not in headers:
            under = None
        is_a_break = under is not None and entries[under].title is None and entries[under].period == Period()
        for text in texts if not is_a_break else ():
            is_a_duty = under is not None and line.section == line.within
            yield replace(line, text=text, section="history" if is_a_duty else line.section), under


def _may_link(line: Line, has_structure: bool) -> bool:
    """A few words at the top are a name or a place more often than a skill."""
    if line.section not in WITHOUT_A_SECTION:
        return line.section != "goals" or len(line.text.split()) >= PROSE_WORDS
    words = [word for word in line.text.split() if word != redaction.GAP]
    is_a_list = len(re.findall(r"[,|•·;\t]", line.text)) >= 2 and redaction.GAP not in line.text
    is_prose = len(words) >= 2 and (line.text.endswith(".") or private.starts_with_a_duty(line.text))
    has_label = ": " in line.text or sum(word.islower() for word in words) >= PROSE_WORDS - 2
    return is_a_list or is_prose or has_label or not has_structure


def _phrases(line: Line, lexicon: Lexicon, recency: float) -> Iterator[Segment]:
    text = english_cvs.FIELD_LABEL.sub("", POINT.sub(redaction.GAP, RANGE.sub(redaction.GAP, line.text)))
    if line.section == "education":  # its subject is knowledge, but neither its letters nor its school
        for _, degree in reversed(degrees_in(text, True)):
            text = text[: degree.start()] + redaction.GAP + text[degree.end() :]
        text = english_cvs.A_SCHOOL.sub(redaction.GAP, text)
    for phrase in segments.phrases_of(text, lexicon.words):
        scrubbed = redaction.scrub(segments.without_denials(phrase), lexicon.words)
        if re.search(r"[^\W\d]", scrubbed) and (lexicon.is_skill(scrubbed) or not _is_an_unknown_name(phrase, lexicon)):
            yield Segment(scrubbed, line.section, recency=recency)
            both = english_cvs.TWO_OBJECTS.fullmatch(scrubbed)  # the first would drown the second
            if both and private.starts_with_a_duty(scrubbed) and not private.starts_with_a_duty(both["second"]):
                yield Segment(f"{both['verb']} {redaction.GAP} {both['second']}", line.section, recency=recency)


def _is_an_unknown_name(phrase: str, lexicon: Lexicon) -> bool:
    """Such as "Digi card" or "BEd", whose meaning the encoder would guess from their letters."""
    words = re.findall(r"[^\W\d][\w+#]*", phrase)
    if len(words) > NAME_WORDS or (any(map(lexicon.is_skill, words)) and not degrees_in(phrase, False)):
        return False
    unknown = [
        word for word in words if word.lower() not in lexicon.words and word.lower() not in english_cvs.SHORT_IN_TITLES
    ]
    return bool(degrees_in(phrase, False)) or any(word[0].isupper() and len(word) < 6 for word in unknown)


def _own_title(statements: Sequence[Line], lexicon: Lexicon) -> str | None:
    """From the headline, or from the opening words of the summary."""
    for line in [line for line in statements if line.section in ("top", "summary")][:4]:
        text = english_cvs.BEING.sub("", line.text)
        title = find_title(" ".join(text.split()[:8]), lexicon)
        if title is None or title.sureness < LIKELY or english.NEGATION.search(text, 0, title.end):
            continue
        is_described = lexicon.is_title(title.text.partition(" ")[2])  # "Qualified accountant"
        if is_described or is_header(text[: title.end]) or not private.starts_with_a_duty(text):
            return title.text
    return None


def _roles(entries: Sequence[Entry], ages: Sequence[float], duties: Sequence[list[str]], own: str | None) -> list[Role]:
    """What the person calls themselves may be a wish, so it only names the newest work where that has no title."""
    roles: list[Role] = []
    for entry, recency, phrases in zip(entries, ages, duties, strict=True):
        is_newest = entry is entries[0] and entry.period.start and recency == 1
        if title := entry.title or (own if is_newest else None):
            fact = Fact("role", title, title, title, start=entry.period.start, end=entry.period.end)
            if all(role.fact != fact for role in roles):
                roles.append(Role(title, recency, phrases, fact))
    starts = [role.fact.start for role in roles if role.fact and role.fact.start]
    if starts == sorted(set(starts)) and len(starts) > 1:  # the CV has the oldest first
        roles.reverse()
    return roles or ([Role(own, 1.0)] if own else [])


def _stated_years(cv: ParsedCV) -> Iterator[Fact]:
    """Only where no role has dates."""
    if any(role.fact and role.fact.start for role in cv.roles):
        return
    for line in (line for line in cv.statements if line.section in ("top", "summary", "goals", "history")):
        if (none := english_cvs.NO_WORK_YET.search(line.text)) and not cv.roles:
            yield years_fact(0, none[0], "text")
            return
        found = english.YEARS.search(line.text)
        if found and found["unit"].lower().startswith("y") and english.OF_WORK.match(line.text, found.end()):
            number = found["number"].lower()
            yield years_fact(
                english.NUMBERS.get(number) or int(re.split("[.,]", number)[0]), "as the CV states", "text"
            )
            return
