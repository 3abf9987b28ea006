"""A user's table of courses."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from more_itertools import chunked, unique_everseen

from cypher.core import limits
from cypher.core.courses import Course, Syllabus
from cypher.core.entities import EDUCATION, Requirement
from cypher.core.errors import InputError
from cypher.core.hashing import fingerprint
from cypher.store.courses import write_courses
from cypher.store.graph import Graph
from ingest.knowledge import Knowledge
from ingest.linking.vocabulary import key
from ingest.notes import Notes
from ingest.parsing.cv.qualifications import degrees_in
from ingest.parsing.requirements.education import asking_education
from ingest.parsing.requirements.licences import LicenceTable
from ingest.readers.columns import Columns, describe
from ingest.readers.rich_text import plain_text
from ingest.readers.tables import read_table
from ingest.resolving import Resolver
from ingest.summary import Summary
from ingest.values import terms
from ingest.values.cells import LinkedText, cell, names, one_line, web_address

_BATCH = 250
_LONGEST = 300  # characters, in a title or another short cell
_DETAILS = ("starts", "length", "cost", "location")


class Listing(NamedTuple):
    """A course as its row has it. `teaches` are names."""

    course: Course
    is_open: bool
    teaches: list[str]
    text: str


def read_courses(paths: Sequence[Path], columns: Columns, notes: Notes) -> list[Listing]:
    listings: dict[str, tuple[str, Listing]] = {}
    for path in paths:
        rows = list(read_table(path, columns, notes.warn))
        if not rows:
            raise InputError(f"{path}: the file has no records.")
        notes.columns[str(path)] = describe(columns.mapping(rows[0][1]))
        for where, row in rows:
            listing = _listing(where, columns.values(row), notes)
            first, same = listings.setdefault(listing.course.id, (where, listing))
            if same != listing:
                notes.problems.append(f"{where}: the course is also at {first}, with other content. Give each an id.")
    return [listing for _, listing in listings.values()]


def _listing(where: str, values: Mapping[str, Any], notes: Notes) -> Listing:
    title, provider = one_line(values.get("title")), one_line(values.get("provider"))
    if not title:
        raise InputError(f"{where}: a course needs a title. Name its column with --column title=HEADER.")
    details = [text for name in _DETAILS if (text := one_line(values.get(name)))]
    id_ = one_line(values.get("id"))
    teaches, text = names(values.get("teaches")), cell(values.get("description"))
    is_too_long = any(len(each) > _LONGEST for each in (id_, title, provider, *details, *teaches))
    if is_too_long or len(text) > limits.MAX_TEXT_CHARACTERS or len(teaches) > limits.MAX_LINKS:
        raise InputError(
            f"{where}: a course may have {limits.MAX_TEXT_CHARACTERS:,} characters of description, "
            f"{limits.MAX_LINKS:,} things that it teaches, and {_LONGEST} characters in any other value."
        )
    written = one_line(values.get("url"))
    linked = (each.address for name in ("url", "title") if isinstance(each := values.get(name), LinkedText))
    url = next(filter(None, map(web_address, (written, *linked))), None)
    if written and not url:
        notes.doubt(where, "its link is not a web address, so the course has none.")
    status = one_line(values.get("open"))
    is_open = terms.is_open(status) if status else True
    if is_open is None:
        notes.doubt(where, "its status is not recognised, so the course stays open.")
    id_ = id_ or f"course_{fingerprint(key(provider), key(title), key(one_line(values.get('location'))))[:10]}"
    course = Course(id_, title, provider or None, url, ", ".join(details) or None)
    return Listing(course, is_open is not False, teaches, plain_text(text))


def digests_of(listings: Sequence[Listing]) -> dict[str, str]:
    return {listing.course.id: fingerprint(listing) for listing in listings}


def load_courses(
    graph: Graph, listings: Sequence[Listing], knowledge: Knowledge, licences: LicenceTable, summary: Summary
) -> None:
    """A course that does not list what it teaches is read as an advert is."""
    untaught = []
    for batch in chunked(listings, _BATCH):
        resolver = Resolver(knowledge, licences, summary.read_as)
        syllabuses = [_syllabus(listing, resolver, knowledge, licences) for listing in batch]
        summary.new_skills += write_courses(graph, syllabuses, digests_of(batch), list(resolver.concepts.values()))
        untaught += [each.course.title for each in syllabuses if not (each.skills or each.qualifications)]
    if untaught:
        summary.warnings.append(
            f"Courses that teach nothing that is recognised, and so are never advised: {len(untaught):,}, such as "
            f"{untaught[0]!r}. List their skills in a column called teaches."
        )


def _syllabus(listing: Listing, resolver: Resolver, knowledge: Knowledge, licences: LicenceTable) -> Syllabus:
    by_name = {name: list(_qualifications(name, licences)) for name in (listing.course.title, *listing.teaches)}
    vocabulary = knowledge.vocabulary
    named = [name for name in listing.teaches if not by_name[name] or vocabulary.find("Skill", name)]
    skills = list(resolver.stated("Skill", named))
    if not listing.teaches and vocabulary.has_taxonomy:
        linked = knowledge.linker.link_course(listing.course.title, listing.text)
        skills = list(resolver.found(linked.skills))
    found = unique_everseen((each for some in by_name.values() for each in some), lambda each: (each.kind, each.value))
    return Syllabus(listing.course, listing.is_open, skills, list(found))


def _qualifications(name: str, licences: LicenceTable) -> Iterator[Requirement]:
    yield from (licence.asked(name) for licence, _ in licences.named(name, any_case=True))
    levels = [name.lower()] if name.lower() in EDUCATION else [level for level, _ in degrees_in(name, True)]
    yield from (asking_education(level, name) for level in levels)
