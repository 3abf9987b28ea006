"""Removes who a person is from their text, before anything is read from it."""

import re
from collections.abc import Callable, Container

from ingest.segments import is_heading

GAP = "…"
_WORD = r"[^\W\d_][\w'’.-]*"
_PERSONAL = re.compile(
    r"(?im)(?:^|(?<=[|•;,.]))[ \t]*(?:(?:full |first |last |sur|family |given )?name"
    r"|date of birth|birth ?date|place of birth|d\.?o\.?b\.?"
    r"|age|sex|gender|pronouns|nationality|citizenship|marital status|religion"
    r"|ethnicity|address|caste|e-?mail(?=:.*@)|(?:phone|tel|mobile)(?=\W*\d))"
    r"[ \t]*[:\t].*?(?=[|•;]|\. |$)"
)
_CONTACT = re.compile(
    r"(?i)(?<!\S)(?:\S{0,64}@\S+|https?://\S+|www\.\S+|[\w.-]{1,64}\.(?:com|org|io|me)/\S*)|\+\d[\d ().-]{6,20}"
)
_TRAITS = re.compile(
    r"\b(?i:\d+[ -]years?[ -]old|aged? \d+|born (?:in|on) [^,.;\n]{1,40}"
    r"|(?:fe)?male|(?:wo)?man|married|divorced|widowed)\b"
    r"|\b[A-Z]\w+ (?i:citizen(?:ship)?|nationality|passport|national(?=\s*(?:[,.;\n]|$|with|and|who)))\b"
    r"|\b(?:Mr|Mrs|Ms|Miss|Mx|Dr)\b\.?(?! (?:Excel|Word|Office|Project|Access"
    r"|Outlook|Power|SQL))(?: [A-Z][\w'’-]+){1,3}"
)
_PRONOUN = re.compile(
    r"(?i)\b(?:(s?he)|they)(?:['’](?:s|re|ve))?(?: (?:is|are|was|were|has|have)\b| (?:also |currently )?([a-z]+)\b|\b)"
    r"|\b(?:his|hers?|him|theirs?|them|(?:him|her|them)sel(?:f|ves))\b"
)
_GENDERED = {
    "waitress": "waiter",
    "actress": "actor",
    "hostess": "host",
    "stewardess": "steward",
    "headmistress": "headmaster",
}
_NUMBER = re.compile(r"(?<![\w+#])[$£€#]?\d[\d,./:–-]*(?:%|\+|[kKmM]\b|st\b|nd\b|rd\b|th\b)?(?!\w)|\d{3,}")


def _without_pronoun(found: re.Match[str]) -> str:
    """ "She manages" and "they manage" both become "manage"."""
    verb = found[2] or ""
    plain = re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", re.sub(r"ies$", "y", verb)) if found[1] else verb
    return f"{GAP} {plain}"


def _name(text: str, is_known: Callable[[str], bool]) -> str:
    """The name at the top of a CV: labelled as such, or the first short line that is no title or skill."""
    if labelled := re.search(rf"(?im)^\s*(?:full )?name[ \t]*[:\t][ \t]*({_WORD}(?: {_WORD}){{0,4}})", text[:2000]):
        return labelled[1]
    lines = [line for raw in text.strip().split("\n", 6)[:-1] if (line := raw.strip(" #*\t"))]
    for line in lines[:3]:
        line = re.sub(r"(?i)^(curriculum vitae|cv|r[eé]sum[eé])\b\W*(of )?", "", line)
        first = re.split(r"\s*[|,–—(\t]| - |\s{2,}", line)[0]
        if is_heading(line):
            break
        if first and not is_known(first):
            first = " ".join(first.split()[:2]) if first.isupper() and len(first.split()) > 4 else first  # then letters
            shaped = re.fullmatch(rf"{_WORD}(?: {_WORD}){{0,4}}", first) and not first.endswith(".")
            return first if shaped and not first[0].islower() and not first.split()[-1].islower() else ""
    return ""


def anonymise(text: str, words: Container[str], is_known: Callable[[str], bool]) -> str:
    """Drop the name, contacts, age, sex, nationality and pronouns. `words` are those of the taxonomy."""
    name = _name(text, is_known)
    text = _TRAITS.sub(GAP, _CONTACT.sub(GAP, _PERSONAL.sub("", text)))
    if name:
        text = re.sub(rf"(?i)\b{re.escape(name)}(?:['’]s)?(?!\w)", GAP, text)
        for part in (re.escape(part) for part in name.split() if len(part) > 2):
            # "Baker" or "Ruby" may also be the person's trade, so they go only where they act as a name.
            as_name = r"(?:['’]s\b|(?= (?:is|has|was|also|led|[a-z]+ed|[a-z]+[^\Ws]s)\b))"
            pattern = (
                rf"(?:^|(?<=[.!?] ))(?i:{part}){as_name}" if part.lower() in words else rf"(?i:\b{part}\b)(?:['’]s)?"
            )
            text = re.sub(pattern, GAP, text, flags=re.M)
    text = re.sub(rf"(?i)\b({'|'.join(_GENDERED)})\b", lambda found: _GENDERED[found[1].lower()], text)
    return _PRONOUN.sub(_without_pronoun, re.sub(r"(?<=[a-z]{3})woman\b", "man", text))


def scrub(phrase: str, words: Container[str] | None = None) -> str:
    """A phrase without contacts and numbers and, given the taxonomy's `words`, without names that it does not know."""
    phrase = _NUMBER.sub(GAP, _CONTACT.sub(GAP, phrase))
    if words is not None:

        def keep(found: re.Match[str]) -> str:
            word = found[0].lower()
            return (
                found[0]
                if word in words or word[:6] in words or (word.endswith(("ed", "ing")) and found.start() == 0)
                else GAP
            )

        phrase = re.sub(r"\b[^\W\d_a-z][^\W\d_A-Z]{2,}\b|\b[A-Z]{5,}\b", keep, phrase)
    return " ".join(re.sub(rf"{GAP}(?:[\s,.'’/()-]*{GAP})+", GAP, phrase).split()).strip(f"{GAP} ,;:-–—*•|/")
