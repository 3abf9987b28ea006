"""What each route of the HTTP API does, beside the Python call that it stands for."""

from dataclasses import asdict

import httpx
import pytest

from recommender import Filters, Person
from tests.support import NURSE_CV, held, jobs_of, service


@pytest.fixture(scope="module")
def reading(sample):
    with service(sample) as url, httpx.Client(base_url=f"{url}/api", timeout=60) as client:
        yield client


@pytest.fixture
def http(small):
    with service(small) as url, httpx.Client(base_url=f"{url}/api", timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "python"),
    [
        (
            "/recommend?user=user_99&k=3&location=Leeds&salary=20000&with_skill=SQL",
            lambda kg: kg.recommend(Person("user_99", ["SQL"]), 3, Filters(location="Leeds", salary="20000")),
        ),
        ("/candidates?job=job_12&k=2&location=Bristol", lambda kg: kg.candidates("job_12", 2, Filters("Bristol"))),
        (
            "/explain?user=user_99&job=job_12&method=lime&remote=false",
            lambda kg: kg.explain("user_99", "job_12", "lime", Filters(remote=False)),
        ),
        ("/advise?user=user_99&target=accountant&k=2", lambda kg: kg.advise("user_99", "accountant", 2)),
        ("/user?user=user_99", lambda kg: kg.profile("user_99")),
    ],
    ids=["recommend", "candidates", "explain", "advise", "user"],
)
def test_a_question_gets_the_python_apis_answer(reading, sample, path, python):
    assert reading.get(path).json() == asdict(python(sample))


def test_a_profile_or_a_cv_is_answered_and_not_stored(reading, sample):
    before = sample.workspace.graph.state()
    profile = {"skills": ["first aid"], "text": NURSE_CV, "location": "Leeds"}
    assert reading.post("/recommend?k=2", json=profile).json() == asdict(sample.recommend(Person(**profile), 2))
    extracted = reading.post("/extract", files={"file": ("cv.txt", NURSE_CV)}).json()
    assert extracted == asdict(sample.extract_text(NURSE_CV))
    assert "wound care" in [skill["label"] for skill in extracted["skills"]]
    assert sample.workspace.graph.state() == before
    assert reading.get("/health").json() == {"status": "ok", "model_version": before.model_version}


def test_a_persons_life_from_loading_to_erasure(http, small):
    def terms():
        return small.query("MATCH (u:User {id: 'p'}) RETURN [u.city, u.salary_yearly, u.employment_type] AS t")[0]["t"]

    def upload(**form):
        return http.post("/cv", files={"file": ("cv.txt", NURSE_CV)}, data={"user": "p", **form})

    person = {"id": "p", "skills": ["SQL"], "location": "Leeds", "salary": "£30k", "employment_type": "part-time"}
    assert http.put("/users", json=[person]).json()["added"] == 1
    assert http.put("/users?source=another", json=[person | {"skills": ["Python"]}]).status_code == 409
    assert (upload().status_code, upload(replace=True, location="Nowhereton").status_code) == (409, 422)
    assert held(small, "p") == {"SQL"}
    assert "wound care" in [skill["label"] for skill in upload(replace=True).json()["skills"]]
    assert terms() == ["Leeds", 30_000, "part-time"]
    upload(replace=True, location="Bristol")
    assert terms() == ["Bristol", 30_000, "part-time"]

    corrected = http.patch("/user?user=p", json={"add": ["typography"], "remove": ["wound care"]}).json()
    assert {skill["label"] for skill in corrected["skills"]} & {"typography", "wound care"} == {"typography"}
    best = jobs_of(small.recommend("p"))[0]
    assert http.post("/feedback", json={"user": "p", "job": best, "kind": "dismissed"}).status_code == 204
    served = [job["job"] for job in http.get("/recommend?user=p").json()["recommendations"]]
    assert best not in served
    assert [entry["jobs"] for entry in http.get("/user/log?user=p").json()] == [served]
    assert http.get("/user/export?user=p").json() == small.export_user("p")

    assert http.delete("/user?user=p").status_code == 204
    assert (http.get("/user?user=p").status_code, upload().status_code) == (404, 422)


def test_a_jobs_life_from_loading_to_leaving_its_feed(http, small):
    def offered():
        return {"v1", "v2"} & set(jobs_of(small.recommend("user_1", 200)))

    feed = [{"id": id_, "title": "Data Analyst", "description": "Build dashboards in SQL."} for id_ in ("v1", "v2")]
    assert http.put("/jobs", json=feed).json()["added"] == 2
    assert (http.post("/job/close?job=v1").status_code, offered()) == (204, {"v2"})
    assert (http.post("/job/open?job=v1").status_code, offered()) == (204, {"v1", "v2"})
    assert (http.put("/jobs?full_feed=true", json=feed[:1]).json()["closed"], offered()) == (1, {"v1"})
    assert http.post("/job/close?job=v3").status_code == 404
    assert "record 1" in http.put("/jobs", json=[{"id": "v3"}]).json()["detail"]
