from pathlib import Path

import pytest

from cypher.core.errors import InputError, NotFoundError
from recommender import Filters, Person
from recommender.actions.recommending import recommend_and_log
from recommender.demo.sample import records
from tests.support import cli, cli_json, everything_stored, held, jobs_of, stored_ranking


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

    record = records(seed=1, people=1)[0][0]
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
    recommend_and_log(small.workspace, Person(record["id"]), 3, Filters())
    small.candidates("job_1")
    small.extract_text("SQL")
    export = cli_json(shared_home, "user", "export", record["id"])
    assert {link["type"] for link in export["links"]} == {"has_skill", "feedback", "recommended"}
    assert (len(export["served_rankings"]), export["properties"]["location"]) == (1, "Leeds, GB")

    cli(shared_home, "user", "erase", record["id"], status=1)  # asks first
    cli(shared_home, "user", "erase", record["id"], "--yes")
    with pytest.raises(NotFoundError):
        small.recommend(record["id"])
    assert record["id"] not in [candidate.user for candidate in small.candidates("job_1", 100).candidates]
    everything = everything_stored(small)
    assert b"person-to-erase" not in everything
    assert b"private pastime" not in everything
    assert small.ingest(users=[record]).added == 0
    assert small.readmit_user(record["id"])
    assert small.ingest(users=[record]).added == 1


def test_a_label_goes_with_the_last_record_that_names_it_and_is_never_suggested_to_others(small):
    def notes():
        return small.recommend(Person(skills=["SQL", "Quillet transplant recipent", "Brontal framwork"])).notes

    small.ingest(
        users=[{"id": "p", "skills": ["SQL", "Quillet transplant recipient"]}],
        jobs=[{"id": "j", "title": "Analyst", "skills": ["Brontal framework"]}],
    )
    assert "recipient" not in notes()[0]
    assert "Nearest: Brontal framework" in notes()[1]
    small.extract_text("SQL")
    small.ingest(users=[{"id": "p", "skills": ["SQL"]}], replace=True)
    assert small.query("MATCH (s:Skill {origin: 'record'}) RETURN s.label AS s") == [{"s": "Brontal framework"}]
    small.erase_user("p")
    assert b"quillet" not in everything_stored(small).lower()


def test_a_label_that_one_batch_drops_and_a_later_one_names_is_kept(empty, monkeypatch):
    monkeypatch.setattr("ingest.loader.BATCH", 1)
    empty.ingest(users=[{"id": "a", "skills": ["juggling"]}])
    empty.ingest(users=[{"id": "a", "skills": ["mime"]}, {"id": "b", "skills": ["juggling"]}], replace=True)
    assert held(empty, "b") == {"juggling"}


def test_a_model_trained_on_people_alone_holds_none_of_their_labels(empty):
    empty.ingest(users=[{"id": f"p{n}", "skills": [f"Quillet condition {n}"]} for n in range(3)])
    empty.train()
    empty.erase_user("p1")
    assert b"quillet condition 1" not in everything_stored(empty).lower()


def test_an_erasure_fails_loudly_if_a_local_file_cannot_be_deleted(small, shared_home, monkeypatch):
    def in_use(path, missing_ok=False):  # as Windows answers for a file that another program has open
        raise PermissionError(13, "The file is being used by another process", str(path))

    small.candidates("job_1")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", in_use)
        errors = cli(shared_home, "user", "erase", "user_1", "--yes", status=1).stderr
    assert "'user_1' was not erased" in errors
    assert str(shared_home / "cache") in errors
    cli(shared_home, "user", "erase", "user_1", "--yes")
    assert list((shared_home / "cache").glob("User.*")) == []
