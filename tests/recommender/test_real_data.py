"""The main job on ESCO, real CVs and real postings."""

import json
import os
from datetime import date

import openpyxl

from recommender import Filters, Person
from tests.support import NURSE_CV, cli, cli_json, jobs_of, start, write_pdf


def train_within_4_gb(home):
    running = start(home, "train")
    _, status, usage = os.wait4(running.pid, 0)
    assert status == 0, running.stderr.read()
    assert usage.ru_maxrss < 4_000_000


def measures(home, data):
    return cli_json(home, "evaluate", "--quick", "--qrels", data / "qrels.tsv")["rankers"]["careerkg"]


def test_linked_files(esco, esco_home, data):
    cli(esco_home, "ingest", data / "linked")
    train_within_4_gb(esco_home)
    totals = (
        "RETURN [COUNT { (:User) }, COUNT { (:Job) }, COUNT { ()-[:has_skill]->() "
        "}, COUNT { ()-[:requires_skill]->() }] AS n"
    )
    assert esco.query(totals) == [{"n": [280, 5540, 11_317, 94_241]}]
    for user in esco.query("MATCH (u:User) RETURN u.id AS id, u.recommended_jobs AS jobs, u.q_values AS q"):
        live = esco.recommend(user["id"], 20).recommendations
        assert (user["jobs"], user["q"]) == ([job.job for job in live], [job.q_value for job in live])
    assert "Q-value" in cli(esco_home, "recommend", "--user", "user_99").stdout
    assert measures(esco_home, data)["ndcg"]["mean"] >= 0.50


def test_real_cvs_as_text(esco, esco_home, data):
    """Against the linked jobs, since linking all the adverts is left to the benchmarks."""
    esco.ingest(users=data / "reach" / "cvs.jsonl", jobs=data / "linked" / "jvs.json")
    esco.train()
    # Comparing two titles gets 0.54. These jobs have no text, so only their titles say what they require.
    assert measures(esco_home, data / "reach")["ndcg"]["mean"] >= 0.56
    stored = esco.query(
        "MATCH (:User)-[r:has_skill]->() RETURN max(size(r.evidence)) AS longest, max(r.evidence CONTAINS '@') AS mail"
    )
    assert stored[0]["longest"] <= 150
    assert not stored[0]["mail"]


def test_publishers_own_files_load_with_no_option(esco, data):
    nyc = esco.ingest(jobs=data / "raw" / "nyc-jobs.csv")
    dated = esco.query("MATCH (j:Job) WHERE j.closes IS NOT NULL RETURN collect(j.id) AS ids")[0]["ids"]
    assert (nyc.added, nyc.expired) == (300, len(dated))
    assert len(dated) > 100
    assert esco.query("MATCH (j:Job) WHERE j.employer IS NULL OR j.positions IS NULL RETURN j.id") == []
    assert esco.ingest(jobs=data / "raw" / "emscad-jobs.csv").added == 300
    gap = esco.ingest(
        users=[{"id": "u", "skills": ["Kubernetes", "Nomad"]}],
        jobs=[{"id": "k", "title": "Platform Engineer", "skills": ["kubernetes", "nomad"]}],
    )
    esco.train()
    best = esco.recommend("u").recommendations[0]
    assert (best.job, sorted(best.matched_skills)) == ("k", ["Kubernetes", "nomad"])
    assert gap.new_skills >= 1
    analyst = Person(skills=["SQL"])
    assert not set(jobs_of(esco.recommend(analyst, 1000))) & set(dated)
    assert set(jobs_of(esco.recommend(analyst, 1000, Filters(as_of=date(2010, 1, 1))))) >= set(dated)


def test_a_newcomers_journey(esco, esco_home, empty, shared_home, tmp_path):
    (cvs := tmp_path / "cvs").mkdir()
    write_pdf(cvs / "nurse.pdf", NURSE_CV)
    write_pdf(
        cvs / "coder.pdf",
        "Experience\nSoftware Developer, 2018 - present\nBuilt web services in Python and SQL, shipped with Docker.",
    )
    book = openpyxl.Workbook()
    for row in (
        ["Ref", "Job title", "Job description", "Town"],
        ["V1", "Staff Nurse", "Administer medication and care for patients on a busy ward.", "Leeds"],
        ["V2", "Backend Engineer", "Write Python services and SQL queries.", "Leeds"],
        ["V3", "Head Chef", "Plan menus and run the kitchen.", "York"],
    ):
        book.active.append(row)
    book.save(jobs := tmp_path / "adverts.xlsx")

    too_early = cli(shared_home, "ingest", "--users", cvs, "--jobs", jobs, status=1)
    assert "careerkg ingest --esco download" in too_early.stderr
    home = esco_home
    loaded = cli(home, "ingest", "--users", cvs, "--jobs", jobs)
    assert "title = Job title" in loaded.stdout
    assert "careerkg train" in loaded.stderr
    assert "careerkg recommend --user" in cli(home, "train").stderr
    results = map(json.loads, cli(home, "recommend", "--all", "--json").stdout.splitlines())
    assert {result["user"]: result["recommendations"][0]["job"] for result in results} == {"nurse": "V1", "coder": "V2"}
