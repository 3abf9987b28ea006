"""All that a job asks: its publisher's own columns first, and its text for the rest."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from more_itertools import map_reduce, unique_everseen

from cypher.core.entities import EDUCATION, Requirement, RequirementKind
from ingest.languages import english
from ingest.parsing.requirements.education import asking_education, find_education
from ingest.parsing.requirements.experience import asking_years, find_years, years_of
from ingest.parsing.requirements.languages import find_languages, languages_in_cell
from ingest.parsing.requirements.levels import at_level, find_level, marked_level
from ingest.parsing.requirements.licences import LicenceTable
from ingest.parsing.requirements.restrictions import find_restriction, restricted_to
from ingest.parsing.requirements.statements import EVIDENCE_CHARACTERS, Statement, statements_of
from ingest.values.cells import names

FIELDS = ("level", "min_years", "education", "licences", "languages", "restricted")
_LONGEST_VALUE = 40  # characters; a longer cell is prose
Stated = dict[RequirementKind, list[Requirement]]


def requirements_of(title: str, text: str, cells: Mapping[str, str], licences: LicenceTable) -> list[Requirement]:
    """`cells` are the job's FIELDS."""
    stated, statements = _read_columns(cells, licences), statements_of(text)

    if english.MID_OR_SENIOR.search(cells.get("level", "")) and marked_level(title) == "senior":
        stated.pop("level", None)  # the column allows either, and the title says which

    def of(kind: RequirementKind, find: Callable[[], list[Requirement]]) -> list[Requirement]:
        return stated.get(kind) or find()

    years = of("years", lambda: find_years(statements))
    asked_years = next((each for each in years if not each.one_of), None)
    return [
        *of("level", lambda: find_level(title, statements, asked_years)),
        *years,
        *of("education", lambda: find_education(statements)),
        *of("licence", lambda: licences.find(title, statements)),
        *of("language", lambda: find_languages(title, statements)),
        *of("restriction", lambda: find_restriction(title, statements)),
    ]


def unreadable(cells: Mapping[str, str]) -> list[str]:
    """The fields whose cells we cannot read. Any name can be a licence's."""
    return [field for field, cell in cells.items() if field != "licences" and _in_cell(field, cell) == ()]


def restricts(cell: str) -> bool:
    return bool(_in_cell("restricted", cell))


def _read_columns(cells: Mapping[str, str], licences: LicenceTable) -> Stated:
    """By kind, since publishers put a level or years under the same headers."""
    found = [each for field, cell in cells.items() if field != "licences" for each in _in_cell(field, cell) or ()]
    listed = [name for name in names(cells.get("licences")) if not (_says_nothing(name) or english.YES.fullmatch(name))]
    found += [each for name in listed for each in licences.in_cell(name)]
    return map_reduce(unique_everseen(found, lambda each: (each.kind, each.value)), lambda each: each.kind)


def _says_nothing(cell: str) -> bool:
    is_denial = len(cell) <= _LONGEST_VALUE and english.NEGATION.match(cell)
    return bool(is_denial or english.UNSTATED.fullmatch(cell) or english.NO.fullmatch(cell))


@lru_cache(maxsize=4096)
def _in_cell(field: str, cell: str) -> tuple[Requirement, ...] | None:
    """None if it has nothing to say, and empty if we cannot read it."""
    is_silent = _says_nothing(cell) and (field, cell) != ("min_years", "0")
    if is_silent or (field == "level" and english.GRADE.fullmatch(cell)):
        return None
    if field == "restricted" and english.OPEN_TO_ALL.search(cell):
        return None
    return tuple(_requirements_in(field, cell if field == "languages" else cell[:EVIDENCE_CHARACTERS]))


def _requirements_in(field: str, cell: str) -> list[Requirement]:
    if field == "languages":
        return [requirement for name in names(cell) for requirement in languages_in_cell(name)]
    if field == "restricted":
        group = _first(english.RESTRICTED_IN_A_CELL, cell)
        return [restricted_to(group, cell, "column")] if group else []
    if field == "education":
        return _education(cell)
    if len(cell) > _LONGEST_VALUE:
        return [replace(each, basis="column") for each in find_years(statements_of(cell))]
    if years := english.YEARS_IN_A_CELL.search(cell):
        return [asking_years(0 if english.AT_MOST.search(cell, 0, years.start()) else years_of(years), cell, "column")]
    level = _first(english.LEVELS_IN_A_CELL, cell)
    return [at_level(level, cell, "column")] if level else []


def _education(cell: str) -> list[Requirement]:
    if cell.lower() not in EDUCATION and (found := find_education([Statement(cell)])):
        return [replace(each, basis="column") for each in found]
    level = _first(english.EDUCATION_IN_A_CELL, cell)
    return [asking_education(level, cell, "column")] if level else []


def _first(patterns: Mapping[str, str], cell: str) -> str | None:
    return next((name for name, pattern in patterns.items() if re.search(pattern, cell, re.I)), None)
