"""The phrases of a CV's sentence that may state a skill."""

import re
from collections.abc import Iterator

from ingest.languages import english_cvs
from ingest.parsing import redaction, segments
from ingest.parsing.cv import private
from ingest.parsing.cv.lexicon import Lexicon
from ingest.parsing.cv.lines import WITHOUT_A_SECTION, Line
from ingest.parsing.cv.periods import POINT, RANGE
from ingest.parsing.cv.qualifications import degrees_in
from ingest.parsing.segments import Segment

PROSE_WORDS = 5
NAME_WORDS = 2


def may_link(line: Line, has_structure: bool) -> bool:
    """A few words at the top are a name or a place more often than a skill."""
    if line.section not in WITHOUT_A_SECTION:
        return line.section != "goals" or len(line.text.split()) >= PROSE_WORDS
    words = [word for word in line.text.split() if word != redaction.GAP]
    is_a_list = len(re.findall(r"[,|•·;\t]", line.text)) >= 2 and redaction.GAP not in line.text
    is_prose = len(words) >= 2 and (line.text.endswith(".") or private.starts_with_a_duty(line.text))
    has_label = ": " in line.text or sum(word.islower() for word in words) >= PROSE_WORDS - 2
    return is_a_list or is_prose or has_label or not has_structure


def phrases_in(line: Line, lexicon: Lexicon, recency: float) -> Iterator[Segment]:
    text = english_cvs.FIELD_LABEL.sub("", POINT.sub(redaction.GAP, RANGE.sub(redaction.GAP, line.text)))
    if line.section == "education":  # its subject is knowledge, but neither its letters nor its school
        for _, degree in reversed(degrees_in(text, True)):
            text = text[: degree.start()] + redaction.GAP + text[degree.end() :]
        text = english_cvs.A_SCHOOL.sub(redaction.GAP, text)
        text = re.sub(r", ([A-Z]{2,5})\b(?! \w)", lambda found: found[0] * lexicon.is_skill(found[1]), text)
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
