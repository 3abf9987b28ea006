"""Every route, against every role, a stranger, and a counsellor whose client it is not."""

import re
from contextlib import ExitStack

import httpx
import pytest

from cypher.core.accounts import Actor
from cypher.core.errors import ConflictError
from recommender.actions import accounts
from recommender.actions.loading import load_and_rank, own_client
from recommender.web import routes
from recommender.web.examples import EXAMPLES
from recommender.web.views import accounts as account_pages
from recommender.web.views import clients, manual, matches, vacancies
from tests.recommender.staff import PASSWORD, STAFF, hire, signed_in
from tests.support import NURSE_CV, held, service

ADMIN = {"ada"}
OWNER = {"ada", "cleo"}  # user_1 and user_2 are cleo's
COUNSELLORS = {"ada", "cleo", "otto"}
RECRUITERS = {"ada", "rex"}
ALL = set(STAFF)
HERS = {"user": "user_1", "back": "user=user_1"}
EVENT = {"user": "user_1", "job": "job_1", "kind": "applied"}
CV = {"file": ("cv.txt", NURSE_CV)}

# Who may, the request, and what it carries. `{name}` is whoever asks. Those that end something come last.
TABLE = [
    (ALL, "GET /api/health", {}),
    (ALL, "GET /api/suggest?q=sql", {}),
    (ALL, "GET /api/jobs", {}),
    (ALL, "GET /api/job?job=job_1", {}),
    (ALL, "GET /api/candidates?job=job_1", {}),
    (RECRUITERS, "PUT /api/jobs", {"json": [{"id": "new", "title": "Chef", "skills": ["plan menus"]}]}),
    (RECRUITERS, "PATCH /api/job?job=job_2", {"json": {"positions": 2}}),
    (RECRUITERS, "POST /api/job/close?job=job_2", {}),
    (RECRUITERS, "POST /api/job/open?job=job_2", {}),
    (ADMIN, "PUT /api/users", {"json": [{"id": "loaded", "skills": ["SQL"]}]}),
    (ADMIN, "POST /api/user/assign?user=user_1&counsellor=cleo", {}),
    (ADMIN, "GET /api/audit", {}),
    (COUNSELLORS, "GET /api/users", {}),
    (COUNSELLORS, "POST /api/recommend", {"json": {"skills": ["SQL"]}}),
    (COUNSELLORS, "POST /api/extract", {"files": CV}),
    (COUNSELLORS, "POST /api/cv", {"files": CV}),
    (COUNSELLORS, "POST /api/user", {"json": {"skills": ["SQL"]}}),
    (OWNER, "POST /api/cv", {"files": CV, "data": {"user": "user_2", "replace": "true"}}),
    (OWNER, "GET /api/recommend?user=user_1", {}),
    (OWNER, "GET /api/explain?user=user_1&job=job_1&method=paths", {}),
    (OWNER, "GET /api/advise?user=user_1", {}),
    (OWNER, "GET /api/user?user=user_1", {}),
    (OWNER, "PATCH /api/user?user=user_1", {"json": {"add": ["SQL"]}}),
    (OWNER, "POST /api/user/status?user=user_1&status=active", {}),
    (OWNER, "GET /api/user/export?user=user_1", {}),
    (OWNER, "GET /api/user/log?user=user_1", {}),
    (OWNER, "POST /api/feedback", {"json": EVENT}),
    (OWNER, "GET /api/feedback?user=user_1", {}),
    (OWNER, "DELETE /api/feedback?user=user_1&job=job_1", {}),
    (OWNER, "DELETE /api/user?user=user_1", {}),
    (ALL, "GET /", {}),
    (ALL, "GET /docs", {}),
    (ALL, "GET /openapi.json", {}),
    (ALL, "GET /page.js", {}),
    (ALL, "GET /jobs", {}),
    (ALL, "GET /job?job=job_1", {}),
    (RECRUITERS, "GET /job/new", {}),
    (RECRUITERS, "POST /job/new", {"data": {"title": "Chef"}}),
    (RECRUITERS, "GET /job/edit?job=job_2", {}),
    (RECRUITERS, "POST /job/edit", {"data": {"job": "job_2", "title": "Chef"}}),
    (RECRUITERS, "POST /job/status", {"data": {"job": "job_2"}}),
    (COUNSELLORS, "GET /new", {}),
    (COUNSELLORS, "POST /upload", {"files": CV}),
    (COUNSELLORS, "POST /enter", {"data": {"role": "Chef"}}),
    (OWNER, "POST /upload", {"files": CV, "data": {"user": "user_2", "replace": "true"}}),
    (OWNER, "GET /person?user=user_1", {}),
    (OWNER, "GET /match?user=user_1&job=job_1", {}),
    (OWNER, "GET /plan?user=user_1", {}),
    (OWNER, "GET /history?user=user_1", {}),
    (OWNER, "GET /data?user=user_1", {}),
    (OWNER, "POST /fact", {"data": HERS | {"kind": "level", "value": "senior"}}),
    (OWNER, "POST /fact", {"data": HERS | {"kind": "level", "value": "senior", "was": "senior"}}),
    (OWNER, "POST /correct", {"data": HERS | {"add": "SQL"}}),
    (OWNER, "POST /status", {"data": HERS | {"status": "active"}}),
    (ADMIN, "POST /assign", {"data": HERS | {"counsellor": "cleo"}}),
    (OWNER, "POST /feedback", {"data": HERS | EVENT}),
    (OWNER, "POST /feedback/undo", {"data": HERS | EVENT}),
    (OWNER, "GET /erase?user=user_1", {}),
    (OWNER, "POST /erase", {"data": HERS}),
    (ADMIN, "GET /audit", {}),
    (ADMIN, "GET /accounts", {}),
    (ADMIN, "POST /accounts/add", {"data": {"name": "new", "role": "admin", "password": PASSWORD}}),
    (ADMIN, "POST /accounts/change", {"data": {"name": "new", "role": "recruiter"}}),
    (ALL, "GET /account", {}),
    (ALL, "POST /account", {"data": {"label": "crm", "password": PASSWORD}}),
    (OWNER, "POST /account/revoke", {"data": {"key": "{key}"}}),
    (ALL, "POST /account/password", {"data": {"current": PASSWORD, "new": PASSWORD}}),
    (ALL, "POST /sign-out", {}),
]


def operation(request):
    method, address = request.split()
    return method, address.partition("?")[0]


def test_the_table_and_the_api_page_have_every_route():
    routers = [module.router for module in (routes, account_pages, clients, manual, matches, vacancies)]
    served = {(method, route.path) for router in routers for route in router.routes for method in route.methods}
    assert served - {("GET", "/sign-in"), ("POST", "/sign-in")} == {operation(row[1]) for row in TABLE} - {
        ("GET", "/openapi.json")
    }
    assert {(each.method, each.path) for each in EXAMPLES} == {each for each in served if each[1].startswith("/api/")}
    for example in EXAMPLES:
        allowed = next(names for names, request, _ in TABLE if operation(request) == (example.method, example.path))
        assert {STAFF[name] for name in allowed} == set(example.right.roles if example.right else STAFF.values())


def test_each_route_lets_in_only_its_roles_and_a_refusal_changes_nothing(small):
    graph = small.workspace.graph
    hire(small)
    small.assign(["user_1", "user_2"], "cleo")

    def prepare(request):
        """What the request needs, and the one before may have used up."""
        if small.readmit_user("user_1"):
            small.ingest(users=[{"id": "user_1", "skills": ["SQL"]}], counsellor="cleo")
        if request.startswith("DELETE /api/feedback"):
            small.feedback(**EVENT)
        return accounts.add_key(small.workspace, "cleo", "hers").id if "revoke" in request else None

    with service(small) as url, ExitStack() as stack:
        people = {name: stack.enter_context(signed_in(url, name)) for name in STAFF}
        people["stranger"] = stack.enter_context(httpx.Client(base_url=url))
        for allowed, request, carried in TABLE:
            for name in people:
                key, before = prepare(request), graph.state().revision
                if request == "POST /sign-out" and name != "stranger":  # the new password has ended the last
                    people[name] = stack.enter_context(signed_in(url, name))
                answer = people[name].request(*request.split(), **({"data": {"key": key}} if key else carried))
                case = (name, request, answer.status_code, answer.text[:200])
                if name in allowed:
                    assert answer.status_code in (200, 204, 303), case
                    assert "then=" not in answer.headers.get("location", ""), case
                    continue
                assert graph.state().revision == before, case
                if name == "stranger":
                    assert answer.status_code == 401 or answer.headers["location"].startswith("/sign-in"), case
                elif "files" in carried and name == "otto":
                    assert "is taken" in answer.text, case
                else:
                    is_hidden = allowed == OWNER and (name == "otto" or key)
                    assert answer.status_code == (404 if is_hidden else 403), case


def test_a_counsellor_learns_nothing_of_another_s_clients(small):
    hire(small)
    best = small.candidates("job_1", 3).candidates
    small.assign([best[2].user], "cleo")
    with service(small) as url, signed_in(url, "cleo") as cleo:
        for path, key in (("/api/users?counsellor=otto", "clients"), ("/api/candidates?job=job_1", "candidates")):
            assert [each["user"] for each in cleo.get(path).json()[key]] == [best[2].user]
        real, unreal = (
            cleo.get("/api/user", params={"user": user}).json()["detail"] for user in (best[0].user, "user_0")
        )
        assert real.replace(best[0].user, "user_0") == unreal
        assert set(re.findall(r"user_\d+", cleo.get("/").text + cleo.get("/job?job=job_1").text)) == {best[2].user}


def test_no_spelling_of_a_reference_reaches_another_s_client(small):
    hire(small)
    small.ingest(users=[{"id": "101", "skills": ["SQL"]}], counsellor="cleo")
    with service(small) as url, signed_in(url, "otto") as otto:
        for spelling in ("101.0", " 101", "101\u200b"):
            assert otto.post("/api/cv", files=CV, data={"user": spelling, "replace": "true"}).status_code == 409
            assert otto.post("/api/user", json={"user": spelling, "skills": ["Python"]}).status_code == 409
    workspace = small.for_actor(Actor("otto", "counsellor")).workspace
    with pytest.raises(ConflictError):  # as if she had added them after the check
        load_and_rank(workspace, own_client(workspace, {"id": "101", "text": NURSE_CV}, replace=True))
    assert held(small, "101") == {"SQL"}


def test_a_recruiter_sees_candidates_without_the_cv_s_words_or_history(small):
    hire(small)
    cv = NURSE_CV.replace("Registered Nurse,", "Registered Nurse on Larkspur Ward,")
    small.ingest(users=[{"id": "n", "text": cv}], counsellor="cleo")
    small.ingest(jobs=[{"id": "j", "title": "Registered Nurse", "skills": ["wound care"]}])
    small.correct("n", facts={"role": "Bank Registered Nurse, since 2024"}, forget={"role": ""})
    with service(small) as url, signed_in(url, "rex") as rex, signed_in(url, "cleo") as cleo:
        assert "Bank Registered" in cleo.get("/api/candidates?job=j").text
        for path in ("/api/candidates?job=j&k=50", "/job?job=j&k=50"):
            shown = rex.get(path).text
            assert "cleo" in shown
            assert not re.search(
                "Bank Registered|Larkspur|infection control|their (role|work) as|looked at|/match", shown
            )
