"""Removes who a person is from their text, before anything is read from it."""

import re
from collections.abc import Callable, Container

from ingest.languages import english
from ingest.parsing.segments import is_heading

GAP = "…"
_WORD = r"[^\W\d_][\w'’.-]*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}"
_CONTACT = re.compile(
    r"(?i)(?<!\S)(?:\S{0,64}@\S+|https?://\S+|www\.\S+|[\w.-]{1,64}\.(?:com|org|io|me)/\S*)|\+\d[\d ().-]{6,20}"
)
_NUMBER = re.compile(r"(?<![\w+#])[$£€#]?\d[\d,./:–-]*(?:%|\+|[kKmM]\b|st\b|nd\b|rd\b|th\b)?(?!\w)|\d{3,}")


def _without_pronoun(found: re.Match[str]) -> str:
    """ "She manages" and "they manage" both become "manage"."""
    verb = found[2] or ""
    if found[1]:
        for ending, plain in english.THIRD_PERSON_ENDINGS:
            verb = ending.sub(plain, verb)
    return f"{GAP} {verb}"


def _name(text: str, is_known: Callable[[str], bool]) -> str:
    """The name at the top of a CV: labelled as such, or the first short line that is no title or skill."""
    if labelled := re.search(rf"(?im)^\s*{english.NAME_LABEL}[ \t]*[:\t][ \t]*({_NAME})", text[:2000]):
        return labelled[1]
    lines = [line for raw in text.strip().split("\n", 6)[:-1] if (line := raw.strip(" #*\t"))]
    for line in lines[:3]:
        line = english.CV_HEADING.sub("", line)
        first = re.split(r"\s*[|,–—(\t]| - |\s{2,}", line)[0]
        if is_heading(line):
            break
        if first and not is_known(first):
            first = " ".join(first.split()[:2]) if first.isupper() and len(first.split()) > 4 else first  # then letters
            shaped = re.fullmatch(_NAME, first) and not first.endswith(".")
            return first if shaped and not first[0].islower() and not first.split()[-1].islower() else ""
    return ""


def anonymise(text: str, words: Container[str], is_known: Callable[[str], bool]) -> str:
    """Drop the name, contacts, age, sex, nationality and pronouns. `words` are those of the taxonomy."""
    name = _name(text, is_known)
    text = english.TRAITS.sub(GAP, _CONTACT.sub(GAP, english.PERSONAL_DETAIL.sub("", text)))
    if name:
        text = re.sub(rf"(?i)\b{re.escape(name)}(?:{english.POSSESSIVE})?(?!\w)", GAP, text)
        for part in (re.escape(part) for part in name.split() if len(part) > 2):
            # "Baker" or "Ruby" may also be the person's trade, so they go only where they act as a name.
            as_name = rf"(?:{english.POSSESSIVE}\b|(?={english.VERB_AFTER_A_NAME}))"
            pattern = (
                rf"(?:^|(?<=[.!?] ))(?i:{part}){as_name}"
                if part.lower() in words
                else rf"(?i:\b{part}\b)(?:{english.POSSESSIVE})?"
            )
            text = re.sub(pattern, GAP, text, flags=re.M)
    neutral = english.GENDERED_TITLES
    text = re.sub(rf"(?i)\b({'|'.join(neutral)})\b", lambda found: neutral[found[1].lower()], text)
    return english.PRONOUN.sub(_without_pronoun, english.WOMAN_SUFFIX.sub(english.MAN_SUFFIX, text))


def scrub(phrase: str, words: Container[str] | None = None) -> str:
    """A phrase without contacts and numbers and, given the taxonomy's `words`, without names that it does not know."""
    phrase = _NUMBER.sub(GAP, _CONTACT.sub(GAP, phrase))
    if words is not None:

        def keep(found: re.Match[str]) -> str:
            word = found[0].lower()
            return (
                found[0]
                if word in words or word[:6] in words or (word.endswith(english.VERB_ENDINGS) and found.start() == 0)
                else GAP
            )

        phrase = re.sub(r"\b[^\W\d_a-z][^\W\d_A-Z]{2,}\b|\b[A-Z]{5,}\b", keep, phrase)
    return " ".join(re.sub(rf"{GAP}(?:[\s,.'’/()-]*{GAP})+", GAP, phrase).split()).strip(f"{GAP} ,;:-–—*•|/")
