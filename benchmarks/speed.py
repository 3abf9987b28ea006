"""Every feature through the CLI, Python and HTTP, at three sizes: python -m benchmarks.speed [--paper] [SIZE ...]."""

import argparse
import html
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from implicit.cpu.als import AlternatingLeastSquares
from more_itertools import chunked

from benchmarks.common import DATA, ESCO, FILES, home, median_seconds, table, timed
from benchmarks.processes import run, service
from benchmarks.synthetic import write_market
from cypher.core.filters import Filters
from cypher.store.records import read_ids
from ingest.notes import Notes
from ingest.reading import ReadOptions, RecordReader
from models.write_back import people_in_batches
from recommender import CareerKG, Person

USERS = [f"user_{n}" for n in range(1, 201)]
CV = (
    "Experience\nData Analyst, 2020 - present\nBuilt dashboards and cleaned data "
    "with SQL and Python.\nSkills\nExcel, statistics"
)


def questions(kg, client, cv):
    """Each feature's command, Python call and HTTP call, and how many times to repeat the calls."""

    def get(path, **query):
        return client.get(f"/api/{path}", params=query).raise_for_status()

    def post(path, **request):
        return client.post(f"/api/{path}", **request).raise_for_status()

    event = {"job": "job_9", "kind": "viewed"}
    return {
        "recommend": (["recommend", "--user", "user_7"], kg.recommend, lambda u: get("recommend", user=u), 200),
        "recommend, filtered": (
            ["recommend", "--user", "user_7", "--location", "London"],
            lambda u: kg.recommend(u, filters=Filters("London")),
            lambda u: get("recommend", user=u, location="London"),
            30,
        ),
        "recommend for a CV": (
            ["recommend", "--cv", cv],
            lambda _: kg.recommend(Person(text=CV)),
            lambda _: post("recommend", json={"text": CV}),
            10,
        ),
        "extract": (
            ["extract", cv],
            lambda _: kg.extract(cv),
            lambda _: post("extract", files={"file": ("cv.txt", CV)}),
            10,
        ),
        "candidates": (
            ["candidates", "--job", "job_7"],
            lambda _: kg.candidates("job_7"),
            lambda _: get("candidates", job="job_7"),
            5,
        ),
        "explain": (
            ["explain", "--user", "user_7", "--job", "job_7"],
            lambda u: kg.explain(u, "job_7"),
            lambda u: get("explain", user=u, job="job_7"),
            10,
        ),
        "advise": (["advise", "--user", "user_7"], kg.advise, lambda u: get("advise", user=u), 10),
        "job search": (
            ["job", "search", "sales", "manager"],
            lambda _: kg.search_jobs("sales manager"),
            lambda _: get("jobs", q="sales manager"),
            10,
        ),
        "job search, no words": (["job", "search"], lambda _: kg.search_jobs(), lambda _: get("jobs"), 5),
        "job show": (["job", "show", "job_7"], lambda _: kg.job("job_7"), lambda _: get("job", job="job_7"), 10),
        "user search": (
            ["user", "search", "manager"],
            lambda _: kg.search_users("manager"),
            lambda _: get("users", q="manager"),
            5,
        ),
        "job edit, the advert": (
            ["job", "edit", "job_8", "--set", "description=Build dashboards in SQL."],
            lambda u: kg.edit_job("job_8", {"description": f"Build dashboards for {u}."}),
            lambda u: client.patch(
                "/api/job?job=job_8", json={"description": f"Write SQL for {u}."}
            ).raise_for_status(),
            5,
        ),
        "user show": (["user", "show", "user_7"], kg.profile, lambda u: get("user", user=u), 10),
        "user correct, a role": (
            ["user", "correct", "user_7", "--role", "Data Analyst, 2019 - 2024"],
            lambda u: kg.correct(u, facts={"role": "Data Analyst, 2019 - 2024"}),
            lambda u: client.patch(
                "/api/user", params={"user": u}, json={"facts": [{"kind": "role", "value": "Chef, 2010 - 2012"}]}
            ).raise_for_status(),
            5,
        ),
        "named query": (
            ["query", "skill-gaps", "--param", "user=user_7"],
            lambda u: kg.query("skill-gaps", {"user": u}),
            None,
            10,
        ),
        "feedback": (
            ["feedback", "--user", "user_7", "--job", "job_9", "--kind", "viewed"],
            lambda u: kg.feedback(u, **event),
            lambda u: post("feedback", json={"user": u, **event}),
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


def against_implicit(kg):
    """Top ten for everyone, from profiles in memory, against implicit's exact search on the same vectors."""
    scorer = kg.workspace.scorer()
    batches = [
        scorer.profiles(people)
        for people in people_in_batches(kg.workspace.graph, read_ids(kg.workspace.graph, "User"))
    ]
    allowed, peer = scorer.eligible(Filters()), AlternatingLeastSquares(factors=128)
    ours, ranked = timed(lambda: [scorer.rank(profiles, 10, allowed) for profiles in batches])
    peer.user_factors, peer.item_factors = (
        kg.workspace.serving.people(scorer.model).table.vectors.copy(),
        scorer.jobs.table.vectors.copy(),
    )
    users = np.arange(len(peer.user_factors))
    theirs, _ = timed(lambda: peer.recommend(users, None, N=10, filter_already_liked_items=False))
    exact = replace(scorer, exact=True).rank(batches[0], 10, allowed)
    agreement = np.mean(
        [len(set(a.ranking.rows) & set(b.ranking.rows)) / 10 for a, b in zip(exact, ranked[0], strict=True)]
    )
    return (
        f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.2f} times as "
        f"fast, agreeing {agreement:.1%} with exact search"
    )


def against_cypher(kg, path):
    """Loading the same jobs again under new ids: careerkg, one UNWIND a thousand jobs, and single MERGEs."""
    jobs = [json.loads(line) for line in path.read_bytes().splitlines()[:10_000]]
    merge = "MERGE (j:Job {id: row.id}) SET j.title = row.title, j.location = row.location WITH j, row "
    links = "UNWIND row.skills AS id MATCH (s:Skill {id: id}) MERGE (j)-[:requires_skill]->(s)"

    def load(name, work, count=None):
        copy = path.with_name("copy.jsonl")
        copy.write_text(
            "".join(json.dumps({**job, "id": name + job["id"], "occupations": []}) + "\n" for job in jobs[:count])
        )
        seconds, _ = timed(lambda: work(copy))
        kg.workspace.graph.write("MATCH (j:Job) WHERE j.id STARTS WITH $name DETACH DELETE j", name=name)
        return seconds / len(jobs[:count])

    def unwind(copy):
        for rows in chunked(map(json.loads, copy.read_bytes().splitlines()), 1000):
            kg.workspace.graph.write(f"UNWIND $rows AS row {merge}{links}", rows=rows)

    def by_link(copy):
        for row in map(json.loads, copy.read_bytes().splitlines()):
            for skill in row["skills"]:
                kg.workspace.graph.write(f"WITH $row AS row {merge}{links}", row=row | {"skills": [skill]})

    def by_job(copy):
        for row in map(json.loads, copy.read_bytes().splitlines()):
            kg.workspace.graph.write(f"WITH $row AS row {merge}{links}", row=row)

    kg.workspace.knowledge().vocabulary  # noqa: B018
    bare, ours = load("b", unwind), load("o", lambda copy: kg.ingest(jobs=copy))
    per_link, per_job = load("m", by_link, 100), load("n", by_job, 500)
    return (
        f"{per_link / ours:.0f} times as fast as one MERGE a link, {per_job / ours:.0f} times as one a job; "
        f"{ours / bare:.2f} times the time of a bare UNWIND loop"
    )


def feeds_against_csv(folder):
    """Reading the same real adverts as a table, a workbook and each kind of feed. The graph's part is the same."""
    jobs = [json.loads(line) for line in FILES["text"]["jobs"].read_bytes().splitlines()]
    jobs = pd.DataFrame(jobs).replace(r"[\x00-\x08\x0b-\x1f]", " ", regex=True)
    jobs.to_csv(folder / "feed.csv", index=False)
    jobs.to_excel(folder / "feed.xlsx", index=False)
    jobs.to_xml(folder / "feed.xml", index=False, row_name="job")
    greenhouse = [
        {"id": job.id, "title": job.title, "content": html.escape(f"<p>{job.description}</p>")}
        | {"location": {"name": job.location}, "absolute_url": f"https://example.org/{job.id}"}
        for job in jobs.fillna("").itertuples()
    ]
    (folder / "feed.json").write_text(json.dumps({"jobs": greenhouse}))

    def read(suffix):
        return list(RecordReader("Job", ReadOptions(), Notes()).read(folder / f"feed.{suffix}"))

    csv = median_seconds(read, ["csv"])
    kinds = {"XLSX": "xlsx", "XML": "xml", "Greenhouse, with HTML": "json"}
    ratios = [f"{name} {median_seconds(read, [suffix]) / csv:.1f} times" for name, suffix in kinds.items()]
    return f"{csv:.1f} s as CSV; {'; '.join(ratios)}"


def one_size(size, paper, ratios):
    rows = {}
    with home() as settings, CareerKG(settings) as kg:
        kg.ingest(esco=ESCO)
        files = [DATA / "linked"]
        if size != "real":
            write_market(settings.home, kg.workspace.knowledge(), int(size))
            files = ["--users", settings.home / "users.jsonl", "--jobs", settings.home / "jobs.jsonl"]
        (cv := settings.home / "cv.txt").write_text(CV)
        ingest = run(settings, "ingest", *files)
        if size == "real":
            ratios["Reading the real adverts"] = feeds_against_csv(settings.home)
        if size == "10000":
            ratios["Structured ingest of 10,000 jobs"] = against_cypher(kg, settings.home / "jobs.jsonl")
        train = run(settings, "train")
        whole = {
            "ingest": ingest,
            "train, with write-back": train,
            "recommend --all": run(settings, "recommend", "--all", "--json"),
            "digest": run(settings, "digest", "--out", settings.home / "digest"),
            "evaluate --quick": run(settings, "evaluate", "--quick"),
        }
        rows |= {name: f"{seconds:.1f} s, {own:.1f} GB" for name, (seconds, own, _) in whole.items()}
        if size == "real" and paper:
            slow = run(settings, "train", "--recipe", "paper")[0]
            ratios["train against --recipe paper"] = (
                f"{train[0]:.0f} s against {slow:.0f} s: {slow / train[0]:.1f} times as fast"
            )
        if size != "real":
            ratios[f"Top ten for {size} people against implicit"] = against_implicit(kg)
        bare = median_seconds(lambda _: subprocess.run([sys.executable, "-c", "import neo4j"], check=True), range(5))
        whole_process = median_seconds(lambda user: run(settings, "recommend", "--user", user), USERS[:5])
        ratios[f"recommend --user against import neo4j, {size}"] = f"{whole_process / bare:.2f} times the time"
        with service(settings) as (client, process):
            client.get("/api/explain", params={"user": "user_7", "job": "job_7"})  # waits until it has warmed up
            for name, (command, python, http, count) in questions(kg, client, cv).items():
                warm = [
                    f"{1000 * median_seconds(call, USERS[:count]):.0f} ms" if call else "-" for call in (python, http)
                ]
                rows[name] = " / ".join(
                    ["{:.1f} s, {:.1f} GB".format(*run(settings, *command)) if command else "-", *warm]
                )
            rows["memory of serve"] = f"{process.memory_info().rss / 1e9:.1f} GB"
        rows["ingest and train together"] = (
            f"{ingest[0] + train[0]:.0f} s, {max(ingest[2], train[2]):.1f} GB with Neo4j"
        )
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["real", "10000", "100000"])
    parser.add_argument("--paper", action="store_true", help="also time the paper's recipe, which takes many minutes")
    arguments, ratios = parser.parse_args(), {}
    columns = []
    for size in arguments.sizes:
        columns.append(one_size(size, arguments.paper, ratios))
        print(f"Done with {size}: {columns[-1]} {ratios}", file=sys.stderr)
    table(
        ["CLI / Python / HTTP", *arguments.sizes],
        [[name, *(column[name] for column in columns)] for name in columns[0]],
    )
    table(["Ratio", "Result"], list(ratios.items()))


if __name__ == "__main__":
    main()
