"""What someone needs who integrates from the API page alone."""

import html
import os
import re
import shutil
import subprocess

import httpx
import pytest

from recommender.web.examples import EXAMPLES
from tests.support import NURSE_CV, service, write_pdf


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_page_s_examples_work_as_they_are_shown(small, tmp_path):
    write_pdf(tmp_path / "cv.pdf", NURSE_CV)
    token = "a-token-for-these-tests"
    with service(small, token) as url:
        shown = html.unescape(httpx.get(f"{url}/docs", auth=("", token)).text)
        for example in EXAMPLES:
            assert example.command() in shown
            command = f"{example.command()} --silent --fail-with-body --noproxy '*'"
            environment = os.environ | {"URL": url, "KEY": token}
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, (command, done.stdout, done.stderr)


def test_unknown_fields_are_named(small):
    with service(small) as url, httpx.Client(base_url=f"{url}/api") as http:
        for answer in (
            http.get("/recommend?user=user_1&radius=5"),
            http.post("/recommend", json={"skills": ["SQL"], "radius": 5}),
            http.post("/cv", files={"file": ("cv.txt", NURSE_CV)}, data={"radius": "5"}),
            http.patch("/user?user=user_1", json={"facts": [{"kind": "level", "value": "senior", "radius": 5}]}),
        ):
            assert (answer.status_code, "radius" in answer.json()["detail"]) == (422, True)
        for path in ("/users", "/jobs"):
            answer = http.put(path, json=[{"id": "x", "skills": ["SQL"], "radius": 5}])
            assert "'radius'" in answer.json()["warnings"][0]


def test_no_message_names_the_command_line(small):
    job = {"id": "v", "title": "Chef"}
    german = "Ich habe viele Jahre als Koch in einem Restaurant gearbeitet und suche eine neue Stelle. " * 5
    with service(small) as url, httpx.Client(base_url=f"{url}/api", timeout=60) as http:
        http.delete("/user?user=user_2")
        answers = [
            http.put("/jobs", json=[job | {"id": "job_1"}]),
            http.put("/jobs", json=[{"name of post": "Chef"}]),
            http.put(
                "/jobs", json=[{"title": "Chef", "wages": "9", "location": "12 Nowhere Row", "posted": "1/2/2026"}]
            ),
            http.put("/jobs", json=[job | {"closes": "1/2/2031"}]),
            http.put("/jobs", json=[job | {"skills": ["http://example.org/skill"]}]),
            http.put("/jobs?keep=team", json=[job]),
            http.put("/jobs?source=sample&full_feed=true", json=[job]),
            http.put("/users", json=[{"id": "user_2", "skills": ["SQL"]}]),
            http.post("/cv", files={"file": ("cv.txt", german)}),
            http.post("/feedback", json={"user": "user_1", "job": "job_1", "kind": "viewed", "at": "1/2/2026"}),
            http.get("/health", headers={"Host": "elsewhere.example"}),
        ]
        small.query("MATCH (n:User|Job) DETACH DELETE n", write=True)
        answers += [http.get("/user?user=x"), http.post("/recommend", json={"skills": ["SQL"]})]
        small.query("MATCH (n) DETACH DELETE n", write=True)
        answers += [http.get("/candidates?job=x"), http.post("/extract", files={"file": ("cv.txt", NURSE_CV)})]
    for answer in answers:
        said = str(answer.json().get("detail") or answer.json()["warnings"][0:])
        assert len(said) > 10
        assert not re.search(r"--\w|`careerkg|`serve", said)
