"""Each role's work in Chromium, with real postings, at a desk and on a phone."""

from datetime import date
from pathlib import Path

import pypdfium2
import pytest
from axe_playwright_python.base import AXE_SCRIPT

from benchmarks.common import records
from recommender.actions import accounts
from tests.recommender.staff import PASSWORD, hire, sign_in_on_screen
from tests.support import NURSE_CV, chromium_page, service, write_pdf

WIDTHS = (1280, 375)


@pytest.fixture(scope="module")
def office(_esco, data):
    graph = _esco.workspace.graph
    graph.run("MATCH (n:User|Job) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", {}, write=True)
    postings = list(records(data / "text" / "jobs.jsonl").values())
    nursing = [job for job in postings if "nurse" in job["title"].lower()]
    hire(_esco)
    _esco.ingest(jobs=[*nursing, *postings[::70]])
    _esco.ingest(users=list(records(data / "reach" / "cvs.jsonl").values())[:25], counsellor="cleo")
    _esco.train()
    with service(_esco) as url:
        yield _esco, url
    graph.write("MATCH (n:CareerKGAccount|CareerKGSecret|CareerKGAudit) DELETE n")


@pytest.fixture(params=WIDTHS)
def page(request):
    with chromium_page(viewport={"width": request.param, "height": 900}) as opened:
        yield opened


def check(page, heading):
    """The page has that heading, fits the screen, and has no serious fault of accessibility."""
    page.get_by_role("heading", name=heading, level=1).wait_for()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], heading
    page.evaluate(AXE_SCRIPT)
    findings = page.evaluate("axe.run()")["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], heading


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def test_a_counsellor_s_week(office, page, tmp_path):
    (kg, url), client = office, f"client {page.viewport_size['width']}"
    page.goto(url)
    check(page, "Sign in")
    sign_in_on_screen(page, url, "cleo")
    check(page, "Your clients")
    press(page, "Next", "link")
    page.get_by_text("Page 2 of 2").wait_for()

    press(page, "New client", "link")
    check(page, "New client")
    page.get_by_label("Drop a PDF").set_input_files(write_pdf(tmp_path / "cv.pdf", NURSE_CV))
    page.get_by_label("Client reference").fill(client)
    page.evaluate("addEventListener('submit', () => sessionStorage.shown = document.getElementById('wait').innerText)")
    page.get_by_role("button", name="Find jobs").dblclick()
    check(page, f"Jobs for {client}")
    assert "Reading the CV" in page.evaluate("sessionStorage.shown")

    role = page.locator("details.fact", has_text="Role:")
    role.locator("summary").click()
    role.get_by_role("textbox").fill("School Nurse, since 2018")
    press(page, "Change")
    assert [(each.title, each.start) for each in kg.profile(client).roles] == [("School Nurse", "2018")]
    page.get_by_label("Enter").select_option("Level")
    page.get_by_label("Value").fill("wizard")
    press(page, "Save")
    assert "'wizard' is not one of" in page.get_by_role("alert").inner_text()

    title = page.locator("ol h3").first.inner_text().removeprefix("1. ")
    press(page, "Why this job?", "link")
    page.get_by_text("How the score was worked out").click()
    check(page, title)
    press(page, "Mark applied")
    press(page, "Undo: applied")
    press(page, "One-page plan", "link")
    check(page, "Plan for")
    page.go_back()
    press(page, "History", "link")
    check(page, "Jobs shown to")
    assert page.get_by_role("link", name=title).count()
    page.go_back()
    page.get_by_label("Status").select_option("placed")
    press(page, "Set")
    assert kg.search_users(client, status="placed").total == 1

    press(page, "Their data", "link")
    check(page, "The data that we hold on you")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    held = Path(download.value.path()).read_text()
    assert all(words in held for words in ("School Nurse", "placed", "cleo: ")) and 'href="/' not in held
    page.go_back()
    press(page, "Erase…", "link")
    check(page, f"Erase {client}?")
    press(page, "Erase for good")
    check(page, "The client is erased")
    assert kg.search_users().total == 25


def test_a_recruiter_s_week(office, page):
    (kg, url), reference = office, f"new {page.viewport_size['width']}"
    sign_in_on_screen(page, url, "rex")
    page.get_by_label("Words in the title").fill("school nurse")
    press(page, "Search")
    check(page, "Jobs")
    assert page.locator("h2.item").count() == min(kg.search_jobs("nurse school").total, 20) > 2
    page.locator("h2.item a").first.click()
    check(page, "Nurse")
    press(page, "Edit", "link")
    press(page, "Save")
    assert kg.query("MATCH (j:Job) WHERE j.edited IS NOT NULL AND j.title CONTAINS 'Nurse' RETURN j.id") == []

    press(page, "Jobs", "link")
    press(page, "New vacancy", "link")
    typed = {"Title": "Staff Accountant", "Reference": reference, "Place": "Boston, MA", "Pay": "plenty"}
    for label, text in (typed | {"The advert": "Prepare financial statements.\nReconcile accounts."}).items():
        page.get_by_label(label).fill(text)
    press(page, "Save")
    check(page, "New vacancy")
    assert "'plenty'" in page.get_by_role("alert").inner_text()
    page.get_by_label("Pay").fill("$60,000 a year")
    press(page, "Save")
    check(page, "Staff Accountant")
    assert page.get_by_text("counsellor: cleo").count() == 10
    press(page, "Edit", "link")
    page.get_by_label("Positions").fill("3")
    press(page, "Save")
    press(page, "Close")
    assert (kg.job(reference).positions, kg.job(reference).open) == (3, False)
    press(page, "Reopen")
    assert kg.job(reference).open
    page.goto(f"{url}/new")
    check(page, "That did not work")


def test_an_admin_s_week(office, page):
    (kg, url), name = office, f"new{page.viewport_size['width']}"
    sign_in_on_screen(page, url, "ada")
    press(page, "Accounts", "link")
    form = page.get_by_role("form", name="New account")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(PASSWORD)
    press(page, "Add")
    page.get_by_text(name, exact=True).click()
    check(page, "Accounts")

    press(page, "Clients", "link")
    page.locator("h2.item a").first.click()
    page.get_by_label("Counsellor").select_option(name)
    press(page, "Assign")
    (client,) = kg.search_users(counsellor=name).clients
    kg.assign([client.user], "cleo")
    press(page, "Audit trail", "link")
    check(page, "Audit trail")
    assert page.get_by_role("row", name=f"ada assigned {client.user} {name}").count() == 1

    press(page, "ada", "link")
    page.get_by_label("What will use").fill("crm")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Make a key")
    check(page, "Your account")
    assert page.locator("#new-key").inner_text().startswith("ckg_")
    press(page, "Revoke crm")
    assert accounts.keys(kg.workspace) == []
    press(page, "API", "link")
    page.get_by_text("/api/recommend").first.click()
    check(page, "HTTP API")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_plan_is_one_page_with_its_date_its_filters_a_tried_skill_and_how_to_apply(office, paper):
    kg, url = office

    def printed(query):
        page.goto(f"{url}/plan?{query}")
        (sheet,) = pypdfium2.PdfDocument(page.pdf(format=paper))
        return " ".join(sheet.get_textpage().get_text_range().split())

    long = {"title": "Chef " + "of many things " * 20, "skills": ["plan menus"], "location": "Paris, France"}
    long |= {
        "licences": "; ".join(f"permit number {n}" for n in range(12)),
        "salary": "€30,000",
        "closes": "2040-01-01",
    }
    how = f"{'Write to us at length. ' * 90} Send it to jobs@example.org."
    kg.ingest(jobs=[long | {"id": f"long{n}", "employer": f"Firm {n} " * 50, "how_to_apply": how} for n in range(5)])
    with chromium_page() as page:
        sign_in_on_screen(page, url, "cleo")
        for client in kg.search_users(k=6).clients:
            assert printed(f"user={client.user}&target=marketing+director").count("Apply:") >= 1
        words = printed(f"user={client.user}&target=finance+director&location=France&salary=€20k&with_skill=Tableau")
    assert f"{date.today()} · Filters: in France, pay from €20k · As if Tableau were learnt" in words
    assert words.count("jobs@example.org") == 5
