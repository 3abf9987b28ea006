"""Takes contacts, numbers, names and marks of sex out of a phrase."""

import re
from collections.abc import Container

from ingest.languages import english, english_cvs

GAP = "…"
CONTACT = re.compile(
    r"(?i)(?<!\S)(?:\S{0,64}@\S+|https?://\S+|www\.\S+|[\w.-]{1,64}\.(?:com|org|io|me)/\S*)|\+\d[\d ().-]{6,20}"
)
_NUMBER = re.compile(r"(?<![\w+#])[$£€#]?\d[\d,./:–-]*(?:%|\+|[kKmM]\b|st\b|nd\b|rd\b|th\b)?(?!\w)|\d{3,}")
_CAPITALISED = re.compile(r"\b(?:[^\W\d_a-z][^\W\d_A-Z]{2,}|[A-Z]{5,})\b")
_GENDERED = re.compile(rf"(?i)\b({'|'.join(english.GENDERED_TITLES)})\b")


def _without_pronoun(found: re.Match[str]) -> str:
    """ "She manages" and "they manage" both become "manage"."""
    verb = found[2] or ""
    if found[1]:
        for ending, plain in english.THIRD_PERSON_ENDINGS:
            verb = ending.sub(plain, verb)
    return f"{GAP} {verb}"


def impersonal(text: str) -> str:
    """Without contacts, streets, age, sex, nationality and pronouns."""
    text = english_cvs.STREET.sub(GAP, english_cvs.PHONE.sub(GAP, CONTACT.sub(GAP, text)))
    text = _GENDERED.sub(_neutral, english.TRAITS.sub(GAP, text))
    return english.PRONOUN.sub(_without_pronoun, english.WOMAN_SUFFIX.sub(english.MAN_SUFFIX, text))


def _neutral(title: re.Match[str]) -> str:
    neutral = english.GENDERED_TITLES[title[1].lower()]
    return neutral.upper() if title[1].isupper() else neutral.title() if title[1].istitle() else neutral


def scrub(phrase: str, words: Container[str] | None = None) -> str:
    """A phrase without contacts and numbers and, given the taxonomy's `words`, without names that it does not know."""
    phrase = _NUMBER.sub(GAP, CONTACT.sub(GAP, phrase))
    if words is not None:
        phrase = english_cvs.SOMEONE.sub(
            lambda found: found[0] if found[1] in words else GAP, _without_names(phrase, words)
        )
    return " ".join(re.sub(rf"{GAP}(?:[\s,.'’/()-]*{GAP})+", GAP, phrase).split()).strip(f"{GAP} ,;:-–—*•|/")


def _without_names(phrase: str, words: Container[str]) -> str:
    """After a first name, "Baker" is a name too."""
    name_ends = len(phrase)

    def keep(found: re.Match[str]) -> str:
        nonlocal name_ends
        word = found[0].lower()
        is_a_verb = word.endswith(english.VERB_ENDINGS) or word in english_cvs.IRREGULAR_VERBS
        is_known = word in words or word[:6] in words or (is_a_verb and found.start() == 0)
        if is_known and not (word in english_cvs.TRADE_NAMES and phrase[name_ends : found.start()] == " "):
            return found[0]
        name_ends = found.end()
        return GAP

    return _CAPITALISED.sub(keep, phrase)
