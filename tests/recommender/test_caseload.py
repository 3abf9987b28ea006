"""Finding clients, their status, forms that fail or come twice, and editing vacancies."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from cypher.core.errors import InputError
from recommender import Filters
from tests.support import NURSE_CV, cli, cli_json, held, service


@pytest.fixture
def http(small):
    with service(small) as url, httpx.Client(base_url=url, timeout=60) as client:
        yield client


def test_clients_are_found_by_any_words_newest_first_and_a_page_at_a_time(small, shared_home):
    for user in ("first", "second"):
        small.add_user(user, {"role": "Lighthouse Keeper, since 2020", "home": "York, UK"})
    assert [each.user for each in small.search_users("york KEEPER").clients] == ["second", "first"]
    assert small.search_users("KEEPER york").clients == small.search_users("york KEEPER").clients
    assert small.search_users("user_1").clients[0].user == "user_1"
    pages = [cli_json(shared_home, "user", "search", "--page", number) for number in (1, 2, 3)]
    assert (pages[0]["total"], pages[0]["pages"], pages[0]["clients"][0]["work"]) == (44, 3, "Lighthouse Keeper")
    assert len({client["user"] for page in pages for client in page["clients"]}) == 44


@pytest.mark.parametrize("status", ["paused", "placed"])
def test_only_active_clients_are_offered_and_a_load_does_not_change_that(small, shared_home, status):
    def offered():
        return "p" in [each.user for each in small.candidates("job_1", 100).candidates]

    small.ingest(users=[{"id": "p", "skills": ["SQL"]}])
    assert offered()
    cli(shared_home, "user", "status", "p", status)
    small.ingest(users=[{"id": "p", "skills": ["SQL", "Python"]}], replace=True)
    assert not offered()
    assert [each.user for each in small.search_users(status=status).clients] == ["p"]
    small.set_status("p", "Active")
    assert offered()


def test_a_file_gives_the_status_when_it_changes_and_its_repeats_undo_nothing(small):
    def load(status):
        summary = small.ingest(users=[{"id": "p", "skills": ["SQL"], "Client status": status}], source="crm")
        return small.search_users("p", k=1).clients[0].status, len(summary.warnings)

    assert [load(each) for each in ("Paused", "PLACED", "single")] == [("paused", 0), ("placed", 0), ("placed", 1)]
    small.set_status("p", "active")
    assert [load("placed"), load("paused")] == [("active", 0), ("paused", 0)]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/upload", {"files": {"file": ("cv.txt", NURSE_CV)}, "data": {"once": "a"}}),
        ("/enter", {"data": {"once": "b", "role": "Chef"}}),
        ("/enter", {"data": {"once": "c", "role": "Chef", "user": "typed"}}),
    ],
)
def test_a_double_click_makes_one_client(http, small, path, form):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: http.post(path, **form).headers["location"], range(2))
    assert (first, small.search_users().total) == (second, 43)


@pytest.mark.parametrize(("content", "town"), [("Buy milk, and ring the vet.", ""), (NURSE_CV, "Nowhereton")])
def test_a_failed_upload_stores_nobody_and_empties_nobody(http, small, content, town):
    before = held(small, "user_1")
    for form in ({"user": "new one"}, {"user": "user_1", "replace": "true"}):
        answer = http.post("/upload", files={"file": ("cv.txt", content)}, data=form | {"location": town})
        assert (answer.status_code, f'value="{form["user"]}"' in answer.text) == (422, True)
    assert (small.search_users().total, held(small, "user_1")) == (42, before)


def test_each_kind_of_fact_can_be_changed_from_the_words_that_show_it(http, small):
    typed = {"role": "Chef, 2019 - 2024", "level": "senior", "years": "4", "education": "bachelor", "licence": "CDL"}
    typed |= {"no_licence": "forklift licence", "language": "Polish", "goal": "baker", "refusal": "night work"}
    typed |= {"hours": "part-time", "home": "York, UK", "would_move": "yes", "step_down": "yes"}
    small.add_user("p", typed)
    before = [(fact.kind, fact.value, fact.label) for fact in small.profile("p").facts]
    assert {kind for kind, _, _ in before} == set(typed)
    for kind, _, label in before:
        form = {"user": "p", "back": "user=p", "kind": kind, "was": label, "value": f"{label} "}
        assert http.post("/fact", data=form).status_code == 303, kind
    assert [(fact.kind, fact.value, fact.label) for fact in small.profile("p").facts] == before


@pytest.mark.parametrize(
    "page", ["/person?user=user_1", "/plan?user=user_1", "/match?user=user_1&job=job_1", "/job?job=job_1"]
)
def test_a_mistyped_filter_keeps_the_page(http, page):
    for slip in ("within=far", "location=Leedz+Town", "salary=lots", "as_of=soon"):
        answer = http.get(f"{page}&{slip}")
        assert (answer.status_code, "That did not work" in answer.text) == (200, False)
        assert re.search(rf'class="note[^<]*{slip.partition("=")[2][:5]}', answer.text), slip


FEED = {
    "id": "v",
    "title": "Bookkeeper",
    "description": "Process invoices.",
    "skills": ["Xero"],
    "licences": "ACCA",
    "location": "Leeds, UK",
    "salary": "£30,000 a year",
    "Team": "Ledgers",
}


def test_an_edit_changes_only_its_fields_and_outlasts_the_feed(small, shared_home):
    def facts():
        job = small.job("v")
        licences = [each.value for each in job.requirements if each.kind == "licence"]
        return job.terms.salary, job.terms.location, {skill.label for skill in job.skills}, licences, job.kept

    small.ingest(jobs=[FEED], source="board", keep="Team")
    edits = ["--set", "salary=£32k", "--set", "description=Run payroll."]
    cli(shared_home, "job", "edit", "v", *edits)
    edited = ("32,000 GBP per year", "Leeds, UK", {"Xero", "run payroll"}, ["accounting"], {"Team": "Ledgers"})
    assert facts() == edited
    assert small.ingest(jobs=[FEED], keep="Team").skipped == 1
    small.ingest(jobs=[FEED | {"location": "York, UK"}], source="board", keep="Team")
    assert facts() == (edited[0], "York, UK", *edited[2:])
    small.edit_job("v", {"salary": ""})
    assert small.job("v").terms.salary is None
    cli(shared_home, "job", "revert", "v")
    small.ingest(jobs=[FEED | {"location": "York, UK"}], source="board", keep="Team")
    assert facts()[:3] == ("30,000 GBP per year", "York, UK", {"Xero", "process invoices"})


def test_a_corrected_title_does_not_hold_back_the_feed_s_new_advert(small):
    small.ingest(jobs=[FEED | {"title": "Bookeeper"}], source="board")
    small.edit_job("v", {"title": "Bookkeeper"})
    small.ingest(jobs=[FEED | {"title": "Bookeeper", "description": "Run payroll."}], source="board")
    job = small.job("v")
    assert (job.title, {skill.label for skill in job.skills}) == ("Bookkeeper", {"Xero", "run payroll"})


def test_a_field_that_decides_another_is_not_lost(small):
    small.ingest(jobs=[FEED])
    small.edit_job("v", {"how_to_apply": "https://example.org/apply", "location": "Remote (UK)"})
    assert (small.job("v").url, small.job("v").terms.remote) == ("https://example.org/apply", True)


def test_a_form_that_lay_open_undoes_nothing_and_no_feed_closes_a_typed_vacancy(http, small):
    http.post("/job/new", data={"job": "v", "title": "Chef", "employer": "Old"})
    assert http.post("/job/new", data={"job": "v\u200b", "title": "Welder"}).status_code == 422
    shown = re.search(r'name="shown" value="(.*?)"', http.get("/job/edit?job=v").text)[1]
    small.edit_job("v", {"employer": "New"})
    http.post("/job/edit", data={"job": "v", "shown": shown, "title": "Chef", "employer": "Old", "positions": "2"})
    http.put("/api/jobs?full_feed=true", json=[{"id": "other", "title": "Chef"}]).raise_for_status()
    job = small.job("v")
    assert (job.title, job.employer, job.positions, job.open) == ("Chef", "New", 2, True)


def test_a_plan_stays_when_there_is_no_role_for_its_route_to_start_from(http, small):
    small.add_user("p", {"goal": "chef"})
    assert "Jobs to apply for" in http.get("/plan?user=p&target=accountant").text


@pytest.mark.parametrize(
    "slip",
    [
        {"salary": "lots"},
        {"url": "javascript:alert(1)"},
        {"closes": "1/2/2031"},
        {"title": " "},
        {"pay": "1"},
        {"location": "Xqzt"},
    ],
)
def test_an_edit_that_cannot_be_read_changes_nothing(small, slip):
    before = small.job("job_1")
    with pytest.raises(InputError):
        small.edit_job("job_1", {"employer": "Another"} | slip)
    assert small.job("job_1") == before


def test_the_log_has_only_the_jobs_that_a_plan_shows(http, small):
    job = {"skills": ["plan menus"], "location": "Paris, France"}
    small.ingest(jobs=[job | {"id": "chef", "title": "Chef"}, {"id": "welder", "title": "Welder", "location": "Paris"}])
    small.add_user("p", {"role": "Chef, since 2015"})
    assert [job.strength for job in small.recommend("p", filters=Filters("France")).recommendations][1:] == ["weak"]
    assert "Reference welder" not in http.get("/plan?user=p&location=France").text
    assert [entry["jobs"] for entry in small.served_rankings("p")] == [["chef"]]
