"""Which header means which field."""

import re
from collections.abc import Iterable, Mapping

from cypher.errors import InputError

_PLACE = {
    "location": "location, job location, work location, place, based in, address",
    "city": "city, town, locality",
    "region": "region, state, province, county",
    "country": "country, country code",
}
_SKILLS = "skills, skill, skill ids, key skills, competences, competencies, skill set"
_OCCUPATIONS = "occupations, occupation, occupation ids, esco occupation"
# Within a field, an earlier name wins over a later one. A field in JOINED takes all of its headers.
_NAMES = {
    "User": {
        "id": "id, user id, person id, candidate id, client id, applicant id, cv id, resume id, jobseeker id, user, "
        "candidate, client, reference, ref, client number, candidate number, number, no",
        "text": "text, cv, resume, cv text, resume text, resume str, description, summary, profile, experience, "
        "work history, work experience, education, about",
        "skills": _SKILLS,
        "occupations": (
            f"{_OCCUPATIONS}, job title, current title, current role, current job, role, profession, position"
        ),
        **_PLACE,
        "remote": "remote, open to remote, remote ok",
        "salary": "expected salary, desired salary, salary expectation, minimum salary, salary",
        "currency": "currency, salary currency",
        "employment_type": "employment type, job type, desired employment type",
    },
    "Job": {
        "id": "id, job id, vacancy id, posting id, advert id, job ref, job reference, vacancy ref, vacancy reference, "
        "reference, reference number, ref, ref no, requisition id, req id, "
        "job number, job no, vacancy number, identifier",
        "title": (
            "title, job title, business title, position title, vacancy title, position, role, job name, vacancy, job"
        ),
        "text": "description, job description, text, advert, advert text, ad "
        "text, details, job details, body, summary, "
        "job summary, about the role, duties, responsibilities, requirements, job requirements, qualifications, "
        "minimum qualifications, minimum qual requirements, person specification, experience requirements, "
        "education requirements, essential criteria",
        "optional_text": "preferred skills, preferred qualifications, desirable, desirable skills, desirable criteria, "
        "nice to have",
        "skills": f"{_SKILLS}, required skills, skills required, essential skills",
        "optional_skills": "optional skills",
        "occupations": f"{_OCCUPATIONS}, required occupations",
        **_PLACE,
        "remote": "remote, telecommuting, is remote, remote work, work from home, workplace type, work mode",
        "salary": (
            "salary, salary range, pay, pay range, wage, compensation, pay rate, rate, annual salary, hourly rate"
        ),
        "salary_min": "salary min, min salary, minimum salary, salary from, salary range from, pay from, min pay",
        "salary_max": "salary max, max salary, maximum salary, salary to, salary range to, pay to, max pay",
        "salary_period": "salary period, salary frequency, pay period, pay frequency, salary unit, per",
        "currency": "currency, salary currency, pay currency",
        "employment_type": "employment type, job type, contract type, full time part "
        "time indicator, full time part time, "
        "work type, contract, type, hours",
        "closes": "closes, closing date, close date, closing, post until, valid "
        "through, deadline, application deadline, "
        "apply by, expires, expiry, expiry date, expiration date",
        "open": "open, status, job status, active, is open",
    },
    "Skill": {
        "id": "id, skill id, uri, concept uri",
        "label": "label, name, skill, skill name, preferred label, title",
        "aliases": "aliases, alias, alt labels, synonyms",
        "description": "description",
    },
    "Feedback": {
        "user": "user, user id, person, person id, candidate id, client id",
        "job": "job, job id, vacancy id",
        "kind": "kind, event, action, feedback, type, status",
    },
    "Group": {"id": "id, user, user id, person, person id, candidate id, client id"},
}
JOINED = ("text", "optional_text", "skills", "occupations", "employment_type")


def normal(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.casefold().replace("é", "e"))


_KNOWN = {
    kind: {field: [normal(name) for name in names.split(",")] for field, names in fields.items()}
    for kind, fields in _NAMES.items()
}


class Columns:
    """Maps the headers of one kind of file. `chosen` holds the user's FIELD=HEADER choices."""

    def __init__(self, kind: str, chosen: Iterable[tuple[str, str]] = ()) -> None:
        self.kind = kind
        self.chosen = [(field, header) for field, header in chosen if field in _KNOWN[kind]]

    def mapping(self, headers: Iterable[str]) -> dict[str, list[str]]:
        whole = {header: normal(header) for header in headers}
        bare = {header: normal(re.sub(r"\(.*\)", "", header)) for header in whole}  # "Salary (GBP)"
        mapping: dict[str, list[str]] = {}
        for field, wanted in self.chosen:
            if found := [header for header in whole if whole[header] == normal(wanted)]:
                mapping.setdefault(field, []).extend(found)
        taken = {header for found in mapping.values() for header in found}
        for field, names in _KNOWN[self.kind].items():
            found = [h for name in names for h in whole if h not in taken and name in (whole[h], bare[h])]
            if found and field not in mapping:
                mapping[field] = list(dict.fromkeys(found)) if field in JOINED else found[:1]
        return mapping


def check_fields(chosen: Iterable[tuple[str, str]]) -> None:
    fields = list(dict.fromkeys([*_KNOWN["Job"], *_KNOWN["User"], *_KNOWN["Skill"]]))
    for field, _ in chosen:
        if field not in fields:
            raise InputError(f"--column: there is no field {field!r}. The fields are {', '.join(fields)}.")


def describe(mapping: Mapping[str, list[str]]) -> dict[str, str]:
    return {field: " + ".join(headers) for field, headers in mapping.items()}
