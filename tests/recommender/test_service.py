import itertools
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pypdfium2
import pytest

from recommender import CareerKG
from tests.support import NURSE_CV, chromium_page, cli, service, wait_for, write_pdf

TOKEN = "a-token-for-these-tests"


def test_other_addresses_need_a_token(home):
    assert "CAREERKG_TOKEN" in cli(home, "serve", "--host", "0.0.0.0", status=1).stderr


def test_the_guard(sample):
    with service(sample, TOKEN) as url, httpx.Client(base_url=url) as client:
        assert {client.get(path).status_code for path in ("/", "/api/health", "/docs", "/openapi.json")} == {401}
        assert client.get("/", auth=("anyone", "wrong")).status_code == 401
        assert client.get("/", auth=("anyone", TOKEN)).status_code == 200
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        assert client.get("/docs").status_code == 200
        assert client.get("/api/health", headers={"Host": "elsewhere.example"}).status_code == 400
        assert (
            client.post("/api/job/close?job=job_1", headers={"Origin": "http://elsewhere.example"}).status_code == 403
        )
        assert client.get("/api/recommend?user=user_1&k=101").status_code == 422
        assert client.get("/api/recommend?user=nobody").status_code == 404
        assert client.post("/api/extract", files={"file": ("cv.txt", b"x" * (21 << 20))}).status_code == 413
        assert client.post("/api/recommend", content=itertools.repeat(b" " * (1 << 20), 21)).status_code == 413


def test_served_rankings_are_logged_and_expire(small):
    with service(small) as url:
        answer = httpx.get(f"{url}/api/recommend?user=user_1&location=Leeds").json()
        (entry,) = httpx.get(f"{url}/api/user/log?user=user_1").json()
    assert entry["jobs"] == [job["job"] for job in answer["recommendations"]]
    assert (entry["model_version"], entry["request"]) == (answer["model_version"], '{"location":"Leeds"}')
    small.workspace.graph.write("MATCH (r:ServedRanking) SET r.at = r.at - duration({days: 31})")
    with service(small, log_days=30):
        wait_for(lambda: not small.served_rankings("user_1"))


def test_the_counsellors_flow(small, tmp_path):
    markup = '<img src=x onerror="document.title=1">Nurse'
    small.ingest(
        jobs=[{"id": "a/b?c", "title": markup, "skills": ["wound care", "administer medication"], "location": "Paris"}]
    )
    with service(small) as url, chromium_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{url}/new")
        page.get_by_label("Drop a PDF").set_input_files(write_pdf(tmp_path / "cv.pdf", NURSE_CV))
        page.get_by_label("Client reference").fill("client 1")
        page.keyboard.press("Enter")
        page.get_by_role("heading", name="Jobs for client 1").wait_for()
        page.get_by_role("button", name="Remove infection control").click()
        page.get_by_label("Add a skill").fill("first aid")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        skills = {skill.label for skill in small.profile("client 1").skills}
        assert "first aid" in skills
        assert "infection control" not in skills

        page.get_by_role("textbox", name="Place").fill("France")
        page.get_by_role("button", name="Filter").click()
        assert page.locator("ol h3").all_inner_texts() == [f"1. {markup}"]
        page.get_by_role("link", name="Why this job?").click()
        page.get_by_text("How the score was worked out").click()
        page.locator("svg.paths").wait_for()
        assert page.locator("h1").inner_text() == markup
        assert page.locator(".bar i").count() > 3
        page.get_by_role("button", name="Dismiss").click()
        page.get_by_text("No open job passes the filters").wait_for()

        page.get_by_role("textbox", name="Place").fill("")
        page.get_by_role("button", name="Filter").click()
        page.get_by_role("button", name="Mark applied").first.click()
        page.get_by_role("button", name="Undo: applied").wait_for()
        with page.expect_navigation():
            page.get_by_role("button", name="Undo: dismissed").click()
        assert [each.kind for each in small.reactions("client 1")] == ["applied"]
        page.get_by_label("Try a skill").fill("dementia care")
        page.keyboard.press("Enter")
        page.get_by_text("As if dementia care were learnt").wait_for()

        page.set_viewport_size({"width": 375, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        page.get_by_role("link", name="One-page plan").click()
        page.get_by_label("Aiming for").fill("physiotherapist")
        page.keyboard.press("Enter")
        page.get_by_role("heading", name="Route from registered nurse").wait_for()
        assert len(pypdfium2.PdfDocument(page.pdf(format="A4"))) == 1

        page.goto(f"{url}/jobs?q=registered")
        page.get_by_role("link", name="Registered Nurse").first.click()
        assert any("client 1" in name for name in page.locator("ol h3").all_inner_texts())
        assert all(request.startswith(url) for request in requests)


def test_schemathesis_finds_no_server_error(small, tmp_path):
    known = '[parameters]\n"query.user" = "user_1"\n"query.job" = "job_1"\n'
    program = Path(sys.executable).with_name("schemathesis")
    with service(small) as url:
        for config in ("", known):  # with made-up ids, and then with real ones, which reach further
            (tmp_path / "schemathesis.toml").write_text(config)
            options = [
                "--checks=not_a_server_error",
                "--max-examples=10",
                "--seed=1",
                "--phases=fuzzing",
                "--exclude-method=DELETE" if config else "--workers=1",
            ]
            done = subprocess.run(
                [program, "run", f"{url}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stdout[-5000:]


def test_sixteen_clients_while_jobs_are_added_and_a_model_is_published(small):
    def scores(result):
        """A larger catalogue can move the sixth decimal. Another model moves far more."""
        return pytest.approx({job["job"]: job["q_value"] for job in result["recommendations"]}, abs=1e-5)

    done, asked = threading.Event(), {"user": "user_1", "location": "UK"}  # the new jobs are elsewhere

    def client(url):
        with httpx.Client(base_url=url, timeout=60) as http:
            answers = []
            while not done.wait(0.3):
                answers.append(http.get("/api/recommend", params=asked).raise_for_status().json())
            return answers

    with service(small) as url, ThreadPoolExecutor(16) as pool, CareerKG(small.workspace.settings) as trainer:
        before = httpx.get(f"{url}/api/recommend", params=asked).json()
        clients = [pool.submit(client, url) for _ in range(16)]
        try:
            for n in range(6):
                job = {"id": f"new{n}", "title": "Cook", "skills": [f"dish {n}"], "location": "Paris"}
                httpx.put(f"{url}/api/jobs", json=[job], timeout=60).raise_for_status()
                if n == 2:
                    trainer.train(seed=1)
        finally:
            done.set()
        answers = [answer for future in clients for answer in future.result()]
        after = httpx.get(f"{url}/api/recommend", params=asked).json()
    expected = {answer["model_version"]: scores(answer) for answer in (before, after)}
    assert scores(before).expected != scores(after)
    assert {answer["model_version"] for answer in answers} == set(expected)
    assert [answer for answer in answers if scores(answer).expected != expected[answer["model_version"]]] == []
