"""Languages."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from cypher.core.entities import Basis, Requirement
from ingest.languages import english
from ingest.parsing.requirements.statements import Statement, firmest

_REACH = 70  # characters from a word such as "fluent" to the language


@cache
def _languages() -> tuple[dict[str, str], dict[str, str]]:
    """ISO 639-1 codes by lower-case name, and names by code."""
    import pycountry

    labels = {
        each.alpha_2: re.sub(r"^Modern | \(.*", "", each.name)
        for each in pycountry.languages
        if hasattr(each, "alpha_2")
    }
    return {label.lower(): code for code, label in labels.items()} | english.LANGUAGE_NAMES, labels


def language_label(code: str) -> str:
    return _languages()[1].get(code, code)


def named_languages(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each word that is a language's name, after its code."""
    codes = _languages()[0]
    words = re.finditer(r"\b[A-Z]\w+|\b[a-z]+(?:ish|ese|ian|ench|man|rin|bic)\b", text)
    return [(codes[word[0].lower()], word) for word in words if word[0].lower() in codes]


def asking_language(
    code: str, evidence: str, basis: Basis, essential: bool = True, one_of: bool = False
) -> Requirement:
    return Requirement("language", code, language_label(code), evidence, basis, essential, one_of=one_of)


def languages_in_cell(name: str) -> list[Requirement]:
    """One item of a publisher's list: a code, a name, or names such as "French or German"."""
    codes, labels = _languages()
    found = (
        [name.lower()] if name.lower() in labels else [codes[w] for w in re.findall(r"\w+", name.lower()) if w in codes]
    )
    one_of = len(found) > 1 and bool(english.ALTERNATIVES.search(name))
    return [asking_language(code, name, "column", not english.OPTIONAL.search(name), one_of) for code in found]


def find_languages(title: str, statements: Sequence[Statement]) -> list[Requirement]:
    stated = [*_in_statement(Statement(title), "title")]
    stated += [requirement for statement in statements for requirement in _in_statement(statement, "text")]
    return list(firmest(stated).values())


def _in_statement(statement: Statement, basis: Basis) -> Iterator[Requirement]:
    text, codes = statement.text, _languages()[0]
    named = [word for _, word in named_languages(text) if is_a_language(word)]
    choices = named  # but in "English and either French or German", English is no alternative
    if len(named) > 1 and not english.ALTERNATIVES.search(text, named[0].end(), named[1].start()):
        choices = [word for word in named if codes[word[0].lower()] != "en"]
    is_choice = len(choices) > 1 and bool(english.ALTERNATIVES.search(text, 0, choices[-1].start()))
    for word in named:
        if (firmness := statement.firmness(word)) != "waived":
            one_of = is_choice and word in choices
            yield asking_language(
                codes[word[0].lower()], statement.evidence(word), basis, firmness == "required", one_of
            )


def is_a_language(word: re.Match[str]) -> bool:
    """Not "the German market", nor "teach English"."""
    text, codes = word.string, _languages()[0]
    following = text[word.end() :].split()[:1]
    ends_well = english.AFTER_A_LANGUAGE.match(text, word.end()) or following[0].lower().strip(".,") in codes
    if not ends_well or english.NOT_SPOKEN.search(text, max(0, word.start() - _REACH), word.start()):
        return False
    near = text[max(0, word.start() - _REACH) : word.end() + _REACH]
    return bool(english.KNOWING_A_LANGUAGE.search(near) or english.MARK_AFTER.search(text[word.end() :][:20]))
