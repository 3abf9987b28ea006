"""Years of work."""

import re
from collections.abc import Iterator, Sequence

from cypher.core.entities import Basis, Requirement
from ingest.languages import english
from ingest.parsing.requirements.education import highest_named
from ingest.parsing.requirements.statements import Statement

MOST_YEARS = 15  # more is an employer's own age


def years_of(found: re.Match[str]) -> float:
    written = found["number"].lower().replace(",", ".")
    number = float(english.NUMBERS.get(written, written))
    return round(number / 12, 1) if found["unit"].lower().startswith("m") else number


def asking_years(
    years: float, evidence: str, basis: Basis = "text", essential: bool = True, one_of: bool = False
) -> Requirement:
    amount = f"{round(12 * years)} months" if years < 1 else f"{years:g} year{'s' * (years != 1)}"
    label = f"{amount} of experience" if years else "no experience needed"
    return Requirement("years", f"{years:g}", label, evidence, basis, essential, one_of=one_of)


def find_years(statements: Sequence[Statement]) -> list[Requirement]:
    """The most that any statement requires, and a preference for more."""
    found = [requirement for statement in statements for requirement in _in_statement(statement)]

    def most(among: list[Requirement]) -> list[Requirement]:
        return sorted(among, key=lambda each: (each.one_of, -float(each.value)))[:1]

    required = most([each for each in found if each.essential])
    least = float(required[0].value) if required else 0
    return required + most([each for each in found if not each.essential and float(each.value) > least])


def _in_statement(statement: Statement) -> Iterator[Requirement]:
    text = statement.text
    if none := english.NO_EXPERIENCE.search(text):
        yield asking_years(0, statement.evidence(none))
    spans = [*filter(_is_of_work, english.YEARS.finditer(text)), *english.YEARS_AFTER_EXPERIENCE.finditer(text)]
    spans = [each for each in spans if _is_asked(each)]
    for firmness in ("required", "preferred") if spans else ():
        own = [each for each in spans if statement.firmness(each) == firmness]
        # An applicant needs all that one route asks, and takes the easiest route.
        if hardest := [max(asked, key=years_of) for route in statement.routes() if (asked := _within(route, own))]:
            easiest = min(hardest, key=years_of)
            yield asking_years(
                years=years_of(easiest),
                evidence=statement.evidence(easiest),
                essential=firmness == "required",
                one_of=_degree_would_do(statement, easiest, spans),
            )


def _within(route: tuple[int, int], spans: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    return [each for each in spans if route[0] <= each.start() < route[1]]


def _degree_would_do(statement: Statement, years: re.Match[str], spans: Sequence[re.Match[str]]) -> bool:
    """As in "a degree or four years", and "a master's, or a bachelor's and two years"."""
    text = statement.text
    if english.OR_YEARS.search(text, 0, years.start()):
        return highest_named(text[: years.start()]) >= 0
    education = {route: highest_named(text[route[0] : route[1]]) for route in statement.routes()}
    own = next(rank for route, rank in education.items() if _within(route, [years]))
    return any(rank > own and not _within(route, spans) for route, rank in education.items())


def _is_of_work(found: re.Match[str]) -> bool:
    """ "3+ years" and "at least 3 years" are, whatever follows."""
    is_least = found["more"] or found["range"] or english.AT_LEAST.search(found.string, 0, found.start())
    is_in_years = found["unit"].lower().startswith("y")
    return bool((is_least and is_in_years) or english.OF_WORK.match(found.string, found.end()))


def _is_asked(found: re.Match[str]) -> bool:
    before = found.string[: found.start("number")]
    return not (
        years_of(found) > MOST_YEARS or english.AT_MOST.search(before[-30:]) or english.SUBSTITUTION.search(before)
    )
