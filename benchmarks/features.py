"""Every feature, as a command, a Python call and an HTTP call, and the service under load."""

import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import FILES, records, timed
from cypher.core.filters import Filters
from cypher.store.records import read_ids
from recommender import Person

SAMPLED = 100
CLIENTS = 16
# Of each ten requests under load
MIX = (*["recommend"] * 5, *["recommend, filtered"] * 2, "candidates", "job show", "feedback")
UPLOADS = 7


class Sample(NamedTuple):
    """People at random, and for each a job and a real CV."""

    users: list[str]
    jobs: dict[str, str]
    cvs: dict[str, str]
    cv_file: Path

    @classmethod
    def of(cls, kg):
        rng, scorer = random.Random(0), kg.workspace.scorer()
        users = rng.sample(read_ids(kg.workspace.graph, "User"), SAMPLED)
        jobs = [id_ for id_, is_open in zip(scorer.jobs.ids, scorer.eligible(Filters()), strict=True) if is_open]
        cvs = [cv["text"] for cv in rng.sample(list(records(FILES["reach"]["users"]).values()), SAMPLED)]
        file = kg.workspace.settings.home / "cv.txt"
        file.write_text(cvs[0], encoding="utf-8")
        return cls(
            users, dict(zip(users, rng.sample(jobs, SAMPLED), strict=True)), dict(zip(users, cvs, strict=True)), file
        )


def questions(kg, client, sample):
    """Each feature's command, Python call and HTTP call, and how many times to repeat the calls.

    A call is given a person's id, and asks about that person's own job and CV in the sample.
    """
    user, jobs, cvs, cv = sample.users[0], sample.jobs, sample.cvs, sample.cv_file
    job, edited = jobs[user], jobs[sample.users[-1]]

    def get(path, **query):
        return client.get(f"/api/{path}", params=query).raise_for_status()

    def post(path, **request):
        return client.post(f"/api/{path}", **request).raise_for_status()

    return {
        "recommend": (["recommend", "--user", user], kg.recommend, lambda u: get("recommend", user=u), 100),
        "recommend, filtered": (
            ["recommend", "--user", user, "--location", "New York, NY"],
            lambda u: kg.recommend(u, filters=Filters("New York, NY")),
            lambda u: get("recommend", user=u, location="New York, NY"),
            30,
        ),
        "recommend for a CV": (
            ["recommend", "--cv", cv],
            lambda u: kg.recommend(Person(text=cvs[u])),
            lambda u: post("recommend", json={"text": cvs[u]}),
            10,
        ),
        "extract": (
            ["extract", cv],
            lambda u: kg.extract_text(cvs[u]),
            lambda u: post("extract", files={"file": ("cv.txt", cvs[u])}),
            10,
        ),
        "candidates": (
            ["candidates", "--job", job],
            lambda u: kg.candidates(jobs[u]),
            lambda u: get("candidates", job=jobs[u]),
            30,
        ),
        "explain": (
            ["explain", "--user", user, "--job", job],
            lambda u: kg.explain(u, jobs[u]),
            lambda u: get("explain", user=u, job=jobs[u]),
            10,
        ),
        "advise": (["advise", "--user", user], kg.advise, lambda u: get("advise", user=u), 10),
        "job search": (
            ["job", "search", "sales", "manager"],
            lambda u: kg.search_jobs("sales manager"),
            lambda u: get("jobs", q="sales manager"),
            10,
        ),
        "job search, no words": (["job", "search"], lambda u: kg.search_jobs(), lambda u: get("jobs"), 5),
        "job show": (["job", "show", job], lambda u: kg.job(jobs[u]), lambda u: get("job", job=jobs[u]), 10),
        "user search": (
            ["user", "search", "manager"],
            lambda u: kg.search_users("manager"),
            lambda u: get("users", q="manager"),
            5,
        ),
        "job edit, the advert": (
            ["job", "edit", edited, "--set", "description=Build dashboards in SQL."],
            lambda u: kg.edit_job(edited, {"description": f"Build dashboards for {u}."}),
            lambda u: client.patch(
                "/api/job", params={"job": edited}, json={"description": f"Write SQL for {u}."}
            ).raise_for_status(),
            5,
        ),
        "user show": (["user", "show", user], kg.profile, lambda u: get("user", user=u), 10),
        "user correct, a role": (
            ["user", "correct", user, "--role", "Data Analyst, 2019 - 2024"],
            lambda u: kg.correct(u, facts={"role": "Data Analyst, 2019 - 2024"}),
            lambda u: client.patch(
                "/api/user", params={"user": u}, json={"facts": [{"kind": "role", "value": "Chef, 2010 - 2012"}]}
            ).raise_for_status(),
            5,
        ),
        "named query": (
            ["query", "skill-gaps", "--param", f"user={user}"],
            lambda u: kg.query("skill-gaps", {"user": u}),
            None,
            10,
        ),
        "feedback": (
            ["feedback", "--user", user, "--job", job, "--kind", "viewed"],
            lambda u: kg.feedback(u, jobs[u], "viewed"),
            lambda u: post("feedback", json={"user": u, "job": jobs[u], "kind": "viewed"}),
            10,
        ),
        "add a job, then recommend": (
            None,
            lambda u: (kg.ingest(jobs=[{"id": f"a_{u}", "title": "Analyst", "skills": ["SQL"]}]), kg.recommend(u)),
            lambda u: (
                client.put(
                    "/api/jobs", json=[{"id": f"b_{u}", "title": "Analyst", "skills": ["SQL"]}]
                ).raise_for_status(),
                get("recommend", user=u),
            ),
            5,
        ),
    }


def under_load(kg, client, sample):
    """The same requests from one client, and then from many. Any error ends the benchmark."""
    calls = {name: http for name, (_, _, http, _) in questions(kg, client, sample).items()}
    rng = random.Random(0)
    requests = [(calls[rng.choice(MIX)], user) for user in sample.users * 4]

    def rate(clients):
        with ThreadPoolExecutor(clients) as pool:
            return len(requests) / timed(lambda: list(pool.map(lambda pair: pair[0](pair[1]), requests)))[0]

    rate(CLIENTS)
    one, many = rate(1), rate(CLIENTS)
    return f"{many:.0f} a second against {one:.0f}: {many / one:.1f} times, with no error"


def upload_after_a_new_label(client, process, sample):
    """The service's processor time for a CV, after a job that names a new skill and after one that does not."""

    def cpu(user, skill):
        name = f"{skill} {user}"
        client.put("/api/jobs", json=[{"id": name, "title": "Analyst", "skills": [skill]}]).raise_for_status()
        before = sum(process.cpu_times()[:2])
        client.post("/api/cv", files={"file": ("cv.txt", sample.cvs[user])}).raise_for_status()
        return sum(process.cpu_times()[:2]) - before

    pairs = [(cpu(user, f"Zq{user}"), cpu(user, "SQL")) for user in sample.users[:UPLOADS]]
    new, known = map(statistics.median, zip(*pairs, strict=True))
    return f"{1000 * new:.0f} ms against {1000 * known:.0f} ms: {new / known:.1f} times"
