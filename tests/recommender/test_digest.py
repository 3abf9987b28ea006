"""The weekly run, and answers as spreadsheets and DataFrames."""

import csv
import io
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.ranking import config
from models.ranking.spreading import spread
from recommender import Filters, sheets, to_frame
from recommender.actions import rights
from recommender.actions.digest import page_name
from tests.support import cli, cli_json, jobs_of


def rows_in(folder):
    with (folder / "digest.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pairs(rows):
    return {(row["user"], row["job"]) for row in rows}


def test_each_active_client_gets_a_page_of_jobs_that_are_new_not_weak_and_logged(small, shared_home, tmp_path):
    small.set_status("user_2", "placed")
    small.add_user("../No/Work")
    cli(shared_home, "digest", "--out", tmp_path, "--dry-run")
    tried = rows_in(tmp_path / "preview")
    assert not (tmp_path / "digest.csv").exists()
    done = cli_json(shared_home, "digest", "--out", tmp_path)
    first = rows_in(tmp_path)
    assert (first, done["people"], len(list(tmp_path.glob("*.html")))) == (tried, 42, 42)
    assert "No new job fits" in (tmp_path / page_name("../No/Work")).read_text()
    assert {row["strength"] for row in first} == {"strong", "fair"}
    assert "user_2" not in {row["user"] for row in first}
    own = [row for row in first if row["user"] == "user_1"]
    assert [row["job"] for row in own] == jobs_of(small.recommend("user_1"))[: len(own)]
    assert all(row["title"] in (tmp_path / row["page"]).read_text() for row in own)
    (logged,) = rights.history(small.workspace, "user_1")
    assert (logged.is_digest, [job.job for job in logged.jobs]) == (True, [row["job"] for row in own])

    small.workspace.graph.write("MATCH (r:ServedRanking) DELETE r")  # as when the log expires
    again = small.digest(tmp_path)
    assert again.jobs_sent
    assert pairs(rows_in(tmp_path)).isdisjoint(pairs(first))
    assert rows_in(tmp_path / again.earlier) == first


@pytest.mark.parametrize("at_once", [1000, 40], ids=["together", "in groups"])
def test_the_cap_counts_positions_copies_and_the_whole_week(small, tmp_path, monkeypatch, at_once):
    monkeypatch.setattr(config, "SHARED_AT_ONCE", at_once)

    def run():
        small.digest(tmp_path, k=1, cap=2, filters=Filters("Paris, France"))
        return Counter(row["employer"] for row in rows_in(tmp_path))

    job = {"title": "Chef", "skills": ["plan menus"], "location": "Paris, France"}
    small.ingest(
        users=[{"id": f"chef {n}", "history": "Chef, since 2015", "location": "Paris, France"} for n in range(12)],
        jobs=[
            job | {"id": id_, "employer": id_[0], "positions": seats} for id_, seats in (("a1", 1), ("a2", 1), ("b", 3))
        ],
    )
    assert (run(), run()) == ({"a": 2, "b": 6}, {})
    small.workspace.graph.write("MATCH ()-[s:sent]->() SET s.at = s.at - duration({days: 7})")
    assert run() == {"a": 2, "b": 6}


OFFERS = st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 2)), st.integers(0, 20), min_size=1, max_size=8)
ROOM = st.lists(st.integers(0, 3), min_size=3, max_size=3).map(np.array)


def columns_of(offers):
    return *np.array(sorted(offers)).T, np.array([offers[pair] for pair in sorted(offers)]) / 10


@given(offers=OFFERS, room=ROOM, k=st.integers(1, 3), at_once=st.integers(1, 3))
def test_groups_keep_within_the_limits_and_leave_no_seat_that_someone_could_have(offers, room, k, at_once):
    people, jobs, values = columns_of(offers)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config, "SHARED_AT_ONCE", at_once)
        kept = spread(np.bincount(people), jobs, values, room, k)
    short, free = k - np.bincount(people[kept], minlength=4), room - np.bincount(jobs[kept], minlength=3)
    assert min(*short, *free) >= 0
    assert not (~kept & (short[people] > 0) & (free[jobs] > 0)).any()


@given(offers=OFFERS, room=ROOM, k=st.integers(1, 3))
def test_the_assignment_is_the_best_that_keeps_within_the_limits(offers, room, k):
    people, jobs, values = columns_of(offers)

    def worth(kept):
        counts = np.bincount(people[kept], minlength=1)
        if counts.max() > k or (np.bincount(jobs[kept], minlength=3) > room).any():
            return -1
        return (values - values.min())[kept].sum() + sum(
            config.FIRST_JOB_WORTH / n for own in counts for n in range(1, own + 1)
        )

    best = max(worth(np.array(kept)) for kept in product([False, True], repeat=len(offers)))
    assert worth(spread(np.bincount(people), jobs, values, room, k)) == pytest.approx(best, abs=1e-3)


@given(st.text(), st.text())
def test_no_two_people_share_a_page_on_any_file_system(a, b):
    assert (page_name(a).casefold() == page_name(b).casefold()) == (a == b)
    assert page_name(a).isascii() and "/" not in page_name(a) and len(page_name(a)) < 100


@given(st.text(' =+-@\t\r\n;,"a1'), st.sampled_from(",;\t"))
def test_no_text_becomes_a_formula_whichever_separator_the_spreadsheet_takes(text, separator):
    file = io.StringIO()
    sheets.write_csv(file, ["a", "b", "q"], [{"a": text, "b": text, "q": None}])
    cells = [cell for row in csv.reader(io.StringIO(file.getvalue()), delimiter=separator) for cell in row]
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


def test_csv_and_dataframes_have_the_answer_s_rows(small, shared_home):
    def printed(*arguments):
        return pd.read_csv(io.StringIO(cli(shared_home, *arguments, "--csv").stdout))

    small.edit_job(jobs_of(small.recommend("user_1"))[0], {"employer": "=1+1"})
    for frame, sheet in (
        (to_frame(small.recommend("user_1")), printed("recommend", "--user", "user_1")),
        (to_frame(small.recommend_all(2)), printed("recommend", "--all", "-k", 2)),
        (to_frame(small.candidates("job_1")), printed("candidates", "--job", "job_1")),
    ):
        assert list(frame.columns) == list(sheet.columns)
        assert len(frame) and frame[["user", "job", "reason"]].equals(sheet[["user", "job", "reason"]])
    assert "=1+1" in set(to_frame(small.recommend("user_1")).employer)
    assert "'=1+1" in set(printed("recommend", "--user", "user_1").employer)


def test_dataframes_load_as_their_rows_do(small):
    jobs = pd.DataFrame(
        {
            "Job ID": [7, 8, None],
            "Title": ["Chef", "Welder", None],
            "skills": [np.array(["plan menus"]), ["MIG welding"], None],
            "positions": [2, np.nan, np.nan],
            "closes": pd.to_datetime(["2031-02-01", None, None]),
        }
    )
    assert small.ingest(jobs=jobs, users=pd.DataFrame({"id": ["p"], "skills": ["SQL"]}).set_index("id")).added == 3
    read = [(job.positions, job.terms.closes, job.skills[0].label) for job in map(small.job, "78")]
    assert read == [(2, "2031-02-01", "plan menus"), (None, None, "MIG welding")]
    assert small.feedback_file(pd.DataFrame({"user": ["p"], "job": [7], "kind": ["applied"]})) == 1
