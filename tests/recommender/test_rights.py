import json

import pytest

from cypher.errors import InputError, NotFoundError
from recommender import Filters, Person, demo
from recommender.web.service import recommend_and_log
from tests.support import cli, cli_json, jobs_of, stored_ranking


def test_feedback_and_corrections_take_effect_and_survive_a_load(small, tmp_path):
    best, second = jobs_of(small.recommend("user_1", 2))
    (events := tmp_path / "events.csv").write_text(f"User;Job;Event\nuser_1;{best};Dismissed\nuser_1;{second};liked\n")
    with pytest.raises(InputError, match="row 3"):
        small.feedback_file(events)
    assert jobs_of(small.recommend("user_1"))[0] == best
    events.write_text(events.read_text().replace("liked", "applied"))
    assert small.feedback_file(events) == 2
    assert best not in stored_ranking(small, "user_1")
    removed = small.profile("user_1").skills[0].label
    small.correct("user_1", add=["typography"], remove=[removed])

    record = demo.sample(seed=1, people=1)[0][0]
    small.ingest(users=[record | {"location": "Paris"}], source="sample")
    small.train()
    skills = {skill.label for skill in small.profile("user_1").skills}
    assert "typography" in skills
    assert removed not in skills
    assert best not in jobs_of(small.recommend("user_1", 200)) + stored_ranking(small, "user_1")
    assert "user_1" not in [candidate.user for candidate in small.candidates(best, 100).candidates]


def test_export_gives_everything_and_erase_leaves_nothing(small, shared_home):
    record = {"id": "person-to-erase", "skills": ["SQL", "a very private pastime"], "location": "1 High Street, Leeds"}
    small.ingest(users=[record])
    small.feedback(record["id"], "job_1", "viewed")
    small.train()
    recommend_and_log(small, Person(record["id"]), 3, Filters())
    small.candidates("job_1")
    small.extract_text("SQL")
    held = cli_json(shared_home, "user", "export", record["id"])
    assert {link["type"] for link in held["links"]} == {"has_skill", "feedback", "recommended"}
    assert (len(held["served_rankings"]), held["properties"]["location"]) == (1, "Leeds, GB")

    cli(shared_home, "user", "erase", record["id"], status=1)  # asks first
    cli(shared_home, "user", "erase", record["id"], "--yes")
    with pytest.raises(NotFoundError):
        small.recommend(record["id"])
    assert record["id"] not in [candidate.user for candidate in small.candidates("job_1", 100).candidates]
    everything = json.dumps(small.query("MATCH (n:!ModelChunk) RETURN n")).encode()
    everything += b"".join(path.read_bytes() for path in (shared_home / "cache").iterdir())
    assert b"person-to-erase" not in everything
    assert b"private pastime" not in everything
    assert small.ingest(users=[record]).added == 0
    assert small.readmit_user(record["id"])
    assert small.ingest(users=[record]).added == 1
