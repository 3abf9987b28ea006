"""What a second load may change: a better reader, other options, and a CV that replaces an earlier one."""

import pytest

from cypher.core.errors import ConflictError
from ingest.record import READER_VERSION
from tests.support import NURSE_CV, held, load_taxonomy, read_pay_better

JOB = {"id": "j", "title": "Cook", "salary": "30 grand", "employer": "A kitchen"}
TERMS = "MATCH (u:User) RETURN [u.location, u.salary_yearly, u.employment_type, u.remote] AS terms"


def jobs(kg):
    return [row["j"] for row in kg.query("MATCH (j:Job) RETURN j {.salary_max, .source, .open, .city} AS j")]


@pytest.mark.parametrize("row", [JOB, {name: JOB[name] for name in ("title", "salary")}], ids=["with an id", "without"])
def test_a_better_reader_fills_in_an_unchanged_file_and_takes_nothing_over(empty, monkeypatch, row):
    empty.ingest(jobs=[row], source="feed")
    empty.ingest(jobs=[{"id": "other", "title": "Chef"}], source="feed", full_feed=True)
    empty.query("MATCH (j:Job {id: 'other'}) DETACH DELETE j", write=True)
    assert jobs(empty) == [{"salary_max": None, "source": "feed", "open": False, "city": None}]
    read_pay_better(monkeypatch)
    assert empty.ingest(jobs=[row], source="someone else").updated == 1
    assert jobs(empty) == [{"salary_max": 30_000, "source": "feed", "open": False, "city": None}]
    assert empty.ingest(jobs=[row]).skipped == 1


def test_a_better_reader_does_not_let_a_changed_record_through(empty, monkeypatch):
    empty.ingest(jobs=[JOB])
    read_pay_better(monkeypatch)
    with pytest.raises(ConflictError):
        empty.ingest(jobs=[JOB | {"salary": "31 grand"}])


def test_a_newer_reader_links_an_unchanged_text_again(empty, monkeypatch):
    load_taxonomy(empty)
    empty.ingest(users=[{"id": "u", "text": NURSE_CV}])
    empty.correct("u", add=["typography"], remove=["wound care"])
    corrected = held(empty, "u")
    empty.query("MATCH ()-[r:has_skill]->() WHERE r.by_hand IS NULL DELETE r", write=True)  # what it missed
    monkeypatch.setattr("ingest.staging.READER_VERSION", READER_VERSION + 1)
    assert empty.ingest(users=[{"id": "u", "text": NURSE_CV}]).updated == 1
    assert held(empty, "u") == corrected > {"typography"}


def test_a_change_in_a_column_that_is_not_read_changes_nothing(empty):
    empty.ingest(jobs=[JOB | {"exported": "Monday"}])
    assert empty.ingest(jobs=[JOB | {"exported": "Tuesday"}]).skipped == 1


def test_adding_a_default_location_fills_in_and_forgetting_it_loses_nothing(empty):
    rows = [{"title": "Cook", "location": "1 High Street"}]
    empty.ingest(jobs=rows)
    assert empty.ingest(jobs=rows, default_location="Leeds").updated == 1
    with pytest.raises(ConflictError):
        empty.ingest(jobs=rows)
    assert empty.ingest(jobs=[{"Job title": "Cook", "Place": "1 High Street"}], default_location="Leeds").skipped == 1
    assert [job["city"] for job in jobs(empty)] == ["Leeds"]


def test_another_choice_of_columns_is_a_change(empty):
    empty.ingest(jobs=[JOB], source="feed")
    with pytest.raises(ConflictError):
        empty.ingest(jobs=[JOB], columns={"title": "employer"})


def test_a_cv_replaces_only_what_a_cv_says(empty, tmp_path):
    load_taxonomy(empty)
    person = {"id": "u", "skills": ["SQL"], "town": "Leeds", "salary": "£30k", "job type": "part time", "remote": "y"}
    empty.ingest(users=[person])
    (cv := tmp_path / "u.txt").write_text(NURSE_CV)
    empty.ingest(users=cv, replace=True, default_location="London")
    assert held(empty, "u") & {"wound care", "SQL"} == {"wound care"}
    assert empty.query(TERMS) == [{"terms": ["Leeds, GB", 30_000, "part-time", True]}]
    row = {"id": "u", "text": NURSE_CV}
    empty.ingest(users=[row | {"location": "12 Acacia Avenue"}], replace=True, default_location="London")
    assert empty.query(TERMS)[0]["terms"][0] == "Leeds, GB"
    empty.ingest(users=cv, replace=True)
    empty.ingest(users=[row | {"salary": ""}], replace=True)  # a row with more columns is the whole person
    assert empty.query(TERMS) == [{"terms": [None] * 4}]
    for town in ("York", "Bristol"):
        empty.ingest(users=cv, replace=True, default_location=f"{town}, UK")
        assert empty.query(TERMS)[0]["terms"][0] == f"{town}, GB"
    empty.ingest(users=[row | {"location": "Leeds (remote)"}], replace=True)
    assert empty.query(TERMS) == [{"terms": ["Leeds, GB", None, None, True]}]
