"""A call of each of the API's operations, in an order in which they work."""

import json
import shlex
from typing import NamedTuple

from recommender.permits import Right


class Example(NamedTuple):
    """`body` is sent as JSON. `form` is sent as a form, in which `file` names a file. `right` is what it needs."""

    right: Right | None
    method: str
    address: str
    body: object = None
    form: dict[str, str] | None = None

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    def command(self) -> str:
        words = ["curl", *(["-X", self.method] if self.method != "GET" else []), '-H "Authorization: Bearer $KEY"']
        words.append(f'"$URL{self.address}"')
        if self.body is not None:
            words += ["\\\n  --json", shlex.quote(json.dumps(self.body, ensure_ascii=False))]
        for name, value in (self.form or {}).items():
            words.append(f"-F {name}={'@' * (name == 'file')}{shlex.quote(value)}")
        return " ".join(words)


_JOB = {
    "id": "v1",
    "title": "Data Analyst",
    "description": "Build dashboards in SQL.",
    "employer": "Example Ltd",
    "location": "Leeds, UK",
    "salary": "£30,000 - £35,000 a year",
    "url": "https://example.org/jobs/v1",
}
_PERSON = {
    "id": "c1",
    "history": [{"title": "Data Analyst", "start": "2021-03", "end": None}],
    "skills": ["SQL"],
    "location": "Leeds, UK",
}
EXAMPLES = (
    Example(None, "GET", "/api/health"),
    Example(Right.VACANCIES, "PUT", "/api/jobs?source=our-board", [_JOB]),
    Example(None, "GET", "/api/jobs?q=data+analyst&page=1"),
    Example(None, "GET", "/api/job?job=v1"),
    Example(Right.VACANCIES, "PATCH", "/api/job?job=v1", {"positions": 2, "how_to_apply": "Send a CV."}),
    Example(Right.VACANCIES, "POST", "/api/job/close?job=v1"),
    Example(Right.VACANCIES, "POST", "/api/job/open?job=v1"),
    Example(Right.EVERYONE, "PUT", "/api/users?source=our-crm", [_PERSON]),
    Example(
        Right.CLIENTS, "POST", "/api/user", {"user": "c2", "facts": [{"kind": "role", "value": "Chef, 2019 - 2024"}]}
    ),
    Example(Right.CLIENTS, "POST", "/api/cv", form={"file": "cv.pdf", "user": "c3"}),
    Example(Right.CLIENTS, "POST", "/api/extract", form={"file": "cv.pdf"}),
    Example(Right.CLIENTS, "GET", "/api/users?q=analyst&status=active"),
    Example(Right.CLIENTS, "GET", "/api/user?user=c1"),
    Example(
        Right.CLIENTS,
        "PATCH",
        "/api/user?user=c1",
        {"add": ["Tableau"], "facts": [{"kind": "level", "value": "senior"}]},
    ),
    Example(Right.CLIENTS, "POST", "/api/user/status?user=c2&status=placed"),
    Example(Right.EVERYONE, "POST", "/api/user/assign?user=c2&counsellor="),
    Example(Right.CLIENTS, "GET", "/api/recommend?user=c1&k=3&within=50"),
    Example(Right.CLIENTS, "POST", "/api/recommend?k=3", {"skills": ["SQL", "statistics"], "location": "Leeds, UK"}),
    Example(Right.CLIENTS, "GET", "/api/explain?user=c1&job=v1"),
    Example(Right.CLIENTS, "GET", "/api/advise?user=c1&target=data+scientist"),
    Example(None, "GET", "/api/candidates?job=v1&k=3"),
    Example(None, "GET", "/api/suggest?q=payroll"),
    Example(Right.CLIENTS, "POST", "/api/feedback", {"user": "c1", "job": "v1", "kind": "applied"}),
    Example(Right.CLIENTS, "GET", "/api/feedback?user=c1"),
    Example(Right.CLIENTS, "DELETE", "/api/feedback?user=c1&job=v1&kind=applied"),
    Example(Right.CLIENTS, "GET", "/api/user/log?user=c1"),
    Example(Right.CLIENTS, "GET", "/api/user/export?user=c1"),
    Example(Right.EVERYONE, "GET", "/api/audit?user=c1"),
    Example(Right.CLIENTS, "DELETE", "/api/user?user=c1"),
)
