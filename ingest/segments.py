"""Splits a CV or an advert into the short phrases that may state a skill, and finds a CV's work history."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass

MAX_WORDS = 32
HALF_LIFE_YEARS = 6
_SECTIONS = {
    "private": r"references?|referees|personal (details|information|data)|(hobbies|interests)( (and|&) \w+)?",
    "skip": r"about us|about (the|our) (company|agency|organi[sz]ation)|who we are|(how )?to apply|what we offer"
    r"|we offer|(company |our )?(benefits|perks|compensation)( (and|&) \w+| package| include)?|what.s in it for you"
    r"|equal (employment )?opportunit(y|ies)( employer| statement)?|why (join|work).*",
    "optional": r"(preferred|desirable|desired)( \w+){0,3}|nice.to.haves?|bonus( points| skills)?|pluses",
    "history": (
        r"((work|professional|employment|relevant|career|additional"
        r"|other) )?(experience|history|background)|employment"
    ),
    "education": r"education( (and|&) \w+)?|training|academic \w+|certifications?|licen[sc]es|courses",
    "summary": (
        r"((professional|executive|career|personal) )?(summary|profile"
        r"|objective|overview|focus|statement)|about me"
    ),
    "skills": r"((key|core|technical|computer|it|other|additional|professional|required) )?(skills?"
    r"|competenc\w+|qualifications|strengths)"
    r"( (and|&) \w+| highlights)?|highlights|areas of expertise|expertise|tools|technologies|languages",
    "other": r"((key|core|main|job|minimum|essential) )?(responsibilities|duties"
    r"|requirements|accomplishments|achievements|description"
    r"|qualifications)|(about )?(the|this|your) (role|job|position)|about you"
    r"|who you are|what (you|we).{0,20}(do|need|bring|for)"
    r"|projects|awards|publications|affiliations|additional information|volunteering|curriculum vitae"
    r"|contacts?( details| information)?|essential( criteria| skills)?|required|must.haves?",
}
_UNREAD = ("private", "skip")
_HEADING = re.compile(
    "(?i)[#*_ ]*(?:" + "|".join(f"(?P<{n}>{p})" for n, p in _SECTIONS.items()) + r")[*_ ]*(?::[*_ ]*(?P<rest>.*)|)"
)
_BOILERPLATE = re.compile(
    r"(?i)equal (employment )?opportunit|affirmative action|regard(less)? (to"
    r"|of) (race|age|gender|sex)|sexual orientation"
    r"|gender identity|veteran status|reasonable accommodation|free from discrimination"
    r"|diverse workforce|401 ?\(?k|paid (time off|holiday|vacation|leave)"
    r"|(dental|medical|health|life|vision)\b.{0,25}\b(insurance|plan|coverage"
    r"|benefits)\b.{0,25}\b(dental|vision|pension|paid)"
    r"|benefits? (package|include)|competitive (salary|pay|compensation|benefits)"
    r"|\bwe offer\b|loan forgiveness|pension scheme"
    r"|(send|submit|email)\b.{0,30}\b(cv|r[eé]sum[eé])|cover letter|apply (online|now"
    r"|today|at)|to apply\b[,:]|will be contacted|click (here|on|the)"
)
_OPTIONAL = re.compile(
    r"(?i)\b(preferred|preferably|desirable|desired|a (big |huge )?(plus|bonus)"
    r"|an? (advantage|asset)|nice to have|ideally)\b"
)
_KNOWING = r"(?:experience|knowledge|background|familiar\w*)"
_TURN = r"\bbut\b|, (?:strong|good|solid|expert|extensive|only)\b|$"
_NEGATED = re.compile(
    rf"(?i)\b(?:no|without|lack(?:s|ing)?|not|\w+n['’]t)(?: \w+){{0,3}} {_KNOWING} (?:with|in|of)\b.*?(?={_TURN})"
    rf"|\b(?:no|without) [^,]{{1,25}}(?:(?<!experience), [^,]{{1,25}}){{0,6}}? {_KNOWING}\b"
    r"|\b(?:no|never|lack(?:s|ing)?|not(?! only| just| limited| for profit)|\w+n['’]t)\b(?!-)[^,]*?(?=,|\bbut\b|$)"
)
_DISCLAIMED = re.compile(r"(?i)(?:^|(?<=,))[^,]*(?:\bnot (?:required|needed|necessary)|: *(?:none|no)\W*$)")
_BREAK = re.compile(
    r"[•·▪●◦■➢✓\uf0a7\uf0b7|;\t]|\s[*o-]\s{2,}|\s\*\s?|\s{3,}|,? (?=ideally |preferably )"
    r"|(?<=[\w)+#][.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?:\s+|(?<=[a-z]{2}.)(?=[A-Z][a-z]))"
)
_YEAR = r"(?:19[6-9]|20[0-9])\d"
DATES = re.compile(
    rf"(?i)(?:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? +|\b\d\d?[/.])?\b({_YEAR})\b"
    r"|\b(present|current|now|today|date)\b"
)
_RANGE = re.compile(
    rf"(?i)\b{_YEAR}\s*(?:[-–—]|to|until)\s*(?:[a-z]{{3,9}}\.? +|\d\d?[/.])?({_YEAR}"
    rf"|present|current|now|today|date)\b|\bsince {_YEAR}"
)


@dataclass(frozen=True, slots=True)
class Segment:
    """`recency` halves for every six years between the role that it stands under and the newest role."""

    text: str
    section: str = ""
    essential: bool = True
    recency: float = 1.0
    dated: bool = False


def is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line))


def _may_be_heading(line: str, section: str) -> bool:
    shouted = line.isupper() and ":" not in line[:-1] and " " in line
    return len(line) < 40 and (shouted or (line.endswith(":") and section == "skip"))


def _lines(text: str) -> list[str]:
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


def _phrases(line: str, words: Container[str]) -> Iterator[str]:
    def unglue(found: re.Match[str]) -> str:  # "DatabasesIndependent", where a feed lost its line breaks
        return found[0] if found[0].lower() in words else re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})", "•", found[0])

    for piece in _BREAK.split(re.sub(r"\b[A-Za-z]{1,40}[a-z]{2}[A-Z][a-z]{2}\w*", unglue, line)):
        if _BOILERPLATE.search(piece[:1000]):
            continue
        tokens = piece.split()
        while tokens:
            ends = [i + 1 for i, token in enumerate(tokens[:MAX_WORDS]) if i > 8 and token.endswith(",")]
            cut = len(tokens) if len(tokens) <= MAX_WORDS else ends[-1] if ends else MAX_WORDS * 2 // 3
            yield " ".join(tokens[:cut])[:400]
            del tokens[:cut]


def split(text: str, words: Container[str], section: str = "") -> list[Segment]:
    """Phrases in order, without headings, boilerplate and what is negated. `words` are those of the taxonomy."""
    lines = _lines(text)
    ranges = {i: found[1] or "" for i, line in enumerate(lines) if (found := _RANGE.search(line))}
    # A current role ends in the latest year that the CV names, so that a CV reads the same in any year.
    newest = max((int(found[1]) for i in ranges for found in DATES.finditer(lines[i]) if found[1]), default=0)
    segments, recency, skipped = [], 1.0, 0
    for i, line in enumerate(lines):
        within = section
        if heading := _HEADING.fullmatch(line):
            within = next(name for name in _SECTIONS if heading[name])
            line = heading["rest"] or ""
            if not line or section == "skip":  # "Languages: ..." among personal details does not end them
                section, recency, skipped = within, 1.0, 0
        elif section in _UNREAD and ((skipped := skipped + 1) > 15 or _may_be_heading(line, section)):
            section = within = "other"  # a heading that we do not know must not cost the rest of the text
        near = [j for j in (i, i + 1, i - 1) if j in ranges and (j == i or len(line) < 80)]
        if near and within != "education":
            end = ranges[near[0]]
            recency = round(0.5 ** (max(newest - int(end), 0) / HALF_LIFE_YEARS), 2) if end.isdigit() else 1.0
        for phrase in _phrases(line, words) if within not in _UNREAD else ():
            essential = within != "optional" and not _OPTIONAL.search(phrase)
            phrase = _NEGATED.sub("", _DISCLAIMED.sub("", phrase)).strip(" ,")
            if re.search(r"[^\W\d]", phrase):
                segments.append(Segment(phrase, within, essential, recency, bool(near)))
    return segments
