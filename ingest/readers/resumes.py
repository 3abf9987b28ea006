"""A CV in JSON Resume or Europass, as the text of a plain one. Names, contacts and referees are never read."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.languages import english_cvs
from ingest.readers.json_rows import parse_json
from ingest.readers.markup import parse_xml
from ingest.readers.nested import at, each, is_too_deep
from ingest.values.cells import cell, one_line

SUFFIXES = (".json", ".xml")


class _Role(NamedTuple):
    title: Any
    start: Any
    end: Any
    duties: Any


def resume_text(name: str, content: str) -> str:
    document = (
        _tree(name, parse_xml(name, content), limits.MAX_NESTING)
        if name.lower().endswith(".xml")
        else parse_json(name, content)
    )
    text = None if is_too_deep(document, limits.MAX_NESTING) else as_text(document)
    if text is None:
        raise InputError(f"{name}: this is neither a JSON Resume nor a Europass CV. Save it as PDF, DOCX or TXT.")
    return text


def _tree(name: str, element: Element, levels: int) -> Any:
    """XML in the shape of JSON. Europass has the same names in both, but for its lists and the capitals of dates."""
    if levels < 0:
        raise InputError(f"{name}: nested deeper than the limit of {limits.MAX_NESTING} levels.")
    text = (element.text or "").strip()
    if not len(element):
        return text or {key.title(): value for key, value in element.attrib.items() if key in ("year", "month")} or None
    tree: dict[str, list[Any]] = {}
    for child in element:
        tag = child.tag.rpartition("}")[2]
        for own in child if tag.endswith("List") else [child]:
            tree.setdefault(own.tag.rpartition("}")[2], []).append(_tree(name, own, levels - 1))
    return {tag: values[0] if len(values) == 1 else values for tag, values in tree.items()}


def as_text(document: Any) -> str | None:
    """None for a record in none of these formats."""
    if not isinstance(document, dict):
        return None
    if isinstance(document.get("basics"), dict) or at(document, "work", "position"):
        return _json_resume(document)
    if learner := document.get("LearnerInfo") or at(document, "SkillsPassport", "LearnerInfo"):
        return _europass_3(learner)
    return _europass(document) if "CandidateProfile" in document else None


def _written(home: Iterable[Any], headline: Any, roles: Iterable[_Role], **sections: Iterable[Any]) -> str:
    labels = english_cvs.WRITTEN
    lines = [labels["top"], one_line(headline)]
    if place := ", ".join(filter(None, map(one_line, home))):
        lines.append(f"{labels['home']}: {place}")
    history = []
    for role in roles:
        dates = f"{one_line(role.start)} - {one_line(role.end) or labels['now']}" if cell(role.start) else ""
        history += [one_line(role.title) and f"{labels['title']}: {one_line(role.title)}", dates, *_items(role.duties)]
    listed = {"history": history} | {name: _items(list(items)) for name, items in sections.items()}
    for name in sorted(listed, key=lambda name: name != "summary"):
        lines += [labels[name], *listed[name]] if any(listed[name]) else []
    return "\n".join(filter(None, lines))


def _items(value: Any) -> list[str]:
    return [f"• {line}" for line in cell(value).splitlines() if line.strip()]


def _every(value: Any, *path: str) -> list[Any]:
    found = each(value)
    for key in path:
        found = [item for one in found if isinstance(one, dict) for item in each(one.get(key))]
    return found


def _joined(*parts: Any) -> str:
    return " ".join(filter(None, map(one_line, parts)))


def _unless_done(is_going_on: Any) -> str:
    return english_cvs.WRITTEN["unfinished"] if str(is_going_on).lower() == "true" else ""


def _json_resume(resume: dict[str, Any]) -> str:
    def studied(course: Any) -> str:
        is_going_on = one_line(at(course, "endDate")) > date.today().isoformat()
        return _joined(at(course, "studyType"), at(course, "area"), _unless_done(is_going_on))

    return _written(
        home=[at(resume, "basics", "location", key) for key in ("city", "region", "countryCode")],
        headline=at(resume, "basics", "label"),
        roles=[
            _Role(
                at(job, "position"),
                at(job, "startDate"),
                at(job, "endDate"),
                [at(job, "summary"), at(job, "highlights")],
            )
            for job in (*_every(resume, "work"), *_every(resume, "volunteer"))
        ],
        summary=[at(resume, "basics", "summary")],
        education=[*map(studied, _every(resume, "education")), *_every(resume, "education", "courses")],
        licences=_every(resume, "certificates", "name"),
        skills=[*_every(resume, "skills", "name"), *_every(resume, "skills", "keywords")],
        languages=[_joined(at(one, "language"), at(one, "fluency")) for one in _every(resume, "languages")],
        other=[text for key in ("description", "highlights", "keywords") for text in _every(resume, "projects", key)],
    )


def _europass_3(learner: Any) -> str:
    """Europass until 2020, in XML or JSON."""

    def day(point: Any) -> str:
        year, month = cell(at(point, "Year")), cell(at(point, "Month")).strip("-")
        return f"{year}-{month.zfill(2)}" if year and month else year

    def studied(course: Any) -> str:
        level = cell(at(course, "Level", "Code"))
        return _joined(
            at(course, "Title"), level and f"(EQF level {level})", _unless_done(at(course, "Period", "Current"))
        )

    contact, skills = at(learner, "Identification", "ContactInfo", "Address", "Contact"), at(learner, "Skills")
    jobs = [(job, at(job, "Period")) for job in _every(learner, "WorkExperience")]
    is_a_wish = at(learner, "Headline", "Type", "Code") in ("preferred_job", "job_applied_for")
    headline = at(learner, "Headline", "Description", "Label")
    foreign = _every(skills, "Linguistic", "ForeignLanguage")
    return _written(
        home=[at(contact, "Municipality"), at(contact, "Country", "Code")],
        headline=None,
        roles=[
            _Role(
                title=at(job, "Position", "Label"),
                start=day(at(period, "From")),
                end=None if _unless_done(at(period, "Current")) else day(at(period, "To") or at(period, "From")),
                duties=at(job, "Activities"),
            )
            for job, period in jobs
        ],
        summary=[] if is_a_wish else [headline],
        goals=[headline] if is_a_wish else [],
        education=map(studied, _every(learner, "Education")),
        licences=[
            english_cvs.WRITTEN["driving"]
            for category in _every(skills, "Driving", "Description")
            if "B" in cell(category).split()
        ],
        skills=[
            at(skills, kind, "Description") for kind in ("JobRelated", "Organisational", "Communication", "Computer")
        ],
        languages=[
            *_every(skills, "Linguistic", "MotherTongue", "Description", "Label"),
            *(
                _joined(at(one, "Description", "Label"), at(one, "ProficiencyLevel", "SpokenInteraction"))
                for one in foreign
            ),
        ],
    )


def _europass(candidate: dict[str, Any]) -> str:
    """Europass since 2020, whose XML is that of HR-XML's Candidate."""
    person, profile = candidate.get("CandidatePerson"), candidate.get("CandidateProfile")
    address = next(iter(_every(person, "Communication", "Address")), None)
    competences = _every(profile, "PersonQualifications", "PersonCompetency")

    def spoken(competence: Any) -> str:
        scores = sorted(map(cell, _every(competence, "CompetencyDimension", "Score", "ScoreText")))
        return _joined(_language(at(competence, "CompetencyID")), *scores[-1:])

    return _written(
        home=[at(address, "CityName"), cell(at(address, "CountryCode")).upper()],
        headline=None,
        roles=[
            _Role(
                title=at(job, "PositionTitle"),
                start=at(job, "EmploymentPeriod", "StartDate", "FormattedDateTime"),
                end=at(job, "EmploymentPeriod", "EndDate", "FormattedDateTime"),
                duties=at(job, "Description"),
            )
            for job in _every(profile, "EmploymentHistory", "EmployerHistory", "PositionHistory")
        ],
        summary=[at(profile, "ExecutiveSummary")],
        education=[
            _joined(
                at(course, "EducationDegree", "DegreeName"), _unless_done(at(course, "AttendancePeriod", "Ongoing"))
            )
            for course in _every(profile, "EducationHistory", "EducationOrganizationAttendance")
        ],
        licences=[
            english_cvs.WRITTEN["driving"]
            for code in _every(profile, "Licenses", "License", "LicenseTypeCode")
            if code == "B"
        ],
        skills=_every(profile, "Skills", "PersonCompetency", "CompetencyName"),
        languages=[
            *map(_language, _every(person, "PrimaryLanguageCode")),
            *(spoken(one) for one in competences if at(one, "TaxonomyID") == "language"),
        ],
    )


def _language(code: Any) -> str:
    """From ISO 639-2, in either of its forms."""
    import pycountry

    text = one_line(code)
    language = pycountry.languages.get(alpha_3=text) or pycountry.languages.get(bibliographic=text)
    return str(language.name) if language else text
