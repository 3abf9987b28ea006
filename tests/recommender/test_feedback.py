from datetime import UTC, datetime

import httpx
import pytest

from cypher.core.errors import InputError, NotFoundError
from ingest.values.dates import parse_time
from tests.support import cli, cli_json, jobs_of, service, stored_ranking


def standing(kg, user):
    return [(each.job, each.kind) for each in kg.reactions(user)]


def test_the_latest_event_wins_and_any_can_be_taken_back(small, shared_home):
    before = small.recommend("user_1", 10)
    first, second = jobs_of(before)[:2]
    small.feedback("user_1", first, "applied")
    small.feedback("user_1", first, "viewed")
    small.feedback("user_1", second, "dismissed")
    assert not {first, second} & {*jobs_of(small.recommend("user_1", 200)), *stored_ranking(small, "user_1")}
    assert "applied for it" in small.explain("user_1", first, "paths").why_not
    assert "user_1" in [each.user for each in small.candidates(first, 50).candidates]

    small.feedback("user_1", second, "viewed", at="2020-05-01")
    assert standing(small, "user_1") == [(second, "dismissed"), (first, "applied")]
    for kind, is_offered in (("viewed", True), ("dismissed", False)):
        small.feedback("user_1", second, kind)
        assert (second in jobs_of(small.recommend("user_1", 20))) == is_offered
        assert ("user_1" in [each.user for each in small.candidates(second, 50).candidates]) == is_offered

    assert cli_json(shared_home, "feedback", "--undo", "--user", "user_1", "--job", second) == {"removed": 2}
    with service(small) as url:
        asked = {"user": "user_1", "job": first, "kind": "applied"}
        assert [httpx.delete(f"{url}/api/feedback", params=asked).status_code for _ in range(2)] == [204, 404]
    assert "viewed" in cli(shared_home, "user", "feedback", "user_1").stdout
    assert small.undo_feedback("user_1", first) == 1
    assert small.recommend("user_1", 10) == before
    with pytest.raises(NotFoundError, match="no feedback"):
        small.undo_feedback("user_1", first)


def test_a_file_gives_times_or_else_its_order(small, tmp_path):
    (file := tmp_path / "events.csv").write_text(
        "User;Job;Event;Timestamp\nuser_1;job_1;viewed;25/03/2026 09:00 UTC\nuser_1;job_1;dismiss;02/03/2026 18:00 UTC"
    )
    small.feedback_file(file)
    assert [(each.kind, each.at) for each in small.reactions("user_1")] == [("viewed", "2026-03-25T09:00:00+00:00")]

    file.write_text(
        "user,job,kind\nuser_2,job_1,viewed\nuser_2,job_1,dismissed\nuser_2,job_2,dismissed\nuser_2,job_2,viewed"
    )
    small.feedback_file(file)
    assert standing(small, "user_2") == [("job_2", "viewed"), ("job_1", "dismissed")]
    file.write_text("user,job,kind\nuser_2,job_2,dismissed")
    small.feedback_file(file)
    assert standing(small, "user_2")[0] == ("job_2", "dismissed")

    for time, problem in (
        ("01/02/2026", "either way round"),
        ("2026-02-01 09:00 CST", "not a time"),
        ("2099-01-01", "in the future"),
    ):
        file.write_text(f"user,job,kind,at\nuser_3,job_1,viewed,2026-01-01\nuser_3,job_2,viewed,{time}")
        with pytest.raises(InputError, match=f"row 3: .*{problem}"):
            small.feedback_file(file)
    assert small.reactions("user_3") == []


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-25T14:30:00Z",
        "2026-03-25 16:30+02:00",
        "25 March 2026 2:30 pm UTC",
        "25/03/2026 16:30 UTC+2",
        "1774449000",
        "1774449000000",
    ],
)
def test_a_time_is_read_in_its_usual_spellings(text):
    assert parse_time(text) == datetime(2026, 3, 25, 14, 30, tzinfo=UTC)


def test_someone_with_only_views_gets_jobs_like_those_and_near_them(small):
    towns = {"seen": "Truro", "near": "Falmouth", "far": "Inverness"}
    jobs = [{"id": id_, "title": "Lifeguard", "location": f"{town}, UK"} for id_, town in towns.items()]
    small.ingest(users=[{"id": "visitor"}], jobs=jobs)
    small.feedback("visitor", "seen", "viewed")
    result = small.recommend("visitor", 2)
    assert jobs_of(result) == ["near", "far"]
    assert "looked at" in result.notes[0]
    assert [c.label for c in small.explain("visitor", "near", "shap").contributions] == ["viewed: Lifeguard"]
    assert small.advise("visitor").skills == []
