"""Commands and Neo4j are killed for real, part of the way through."""

import json
import os
import random
import signal

import psutil
import pytest

from cypher.core.errors import CareerKGError
from cypher.core.settings import Settings
from cypher.local.server import LocalServer
from cypher.store.models import training_lease
from recommender import CareerKG
from recommender.demo.sample import records, roles
from tests.support import cli, cli_json, copy_of, load_taxonomy, restore, start, wait_for, wipe

PEOPLE = 4000
CONTENT = """
MATCH (n:User|Job) WITH n ORDER BY n.id
RETURN n {.id, .digest, .open, .recommended_jobs, .q_values, .model_version, vector: n.embedding[..3]} AS node,
       COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), m.id, r.rank] ORDER BY type(r), m.id } AS links
"""
HALF_WRITTEN = """
MATCH (u:User)
WHERE coalesce(u.recommended_jobs, []) <> COLLECT { MATCH (u)-[r:recommended]->(j) RETURN j.id ORDER BY r.rank }
RETURN u.id
"""


def count(settings, pattern):
    with CareerKG(settings) as kg:
        return kg.workspace.graph.read(f"RETURN COUNT {{ {pattern} }} AS n")[0]["n"]


@pytest.fixture(scope="module")
def before(shared_home):
    """A graph with jobs and a model, into which the people are then loaded."""
    with CareerKG(Settings(shared_home)) as kg:
        wipe(kg)
        load_taxonomy(kg)
        kg.ingest(users=[{"id": "first", "skills": ["SQL"]}], jobs=records(people=0, jobs=84)[1])
        return kg.train(seed=5).model_version, copy_of(kg)


@pytest.fixture(scope="module")
def undisturbed(before, shared_home, tmp_path_factory):
    rng, path = random.Random(0), tmp_path_factory.mktemp("faults") / "people.json"
    chosen = rng.choices(roles(), k=PEOPLE)
    path.write_text(
        json.dumps([{"id": f"p{n}", "skills": rng.sample(role.essential, 3)} for n, role in enumerate(chosen)])
    )
    with CareerKG(Settings(shared_home)) as kg:
        kg.ingest(users=path)
        version = kg.train().model_version
        return path, version, kg.query(CONTENT)


@pytest.mark.parametrize("victim", ["the command", "Neo4j"])
def test_killed_in_ingest_training_and_write_back(shared_home, before, undisturbed, victim):
    settings, (people, new_version, expected) = Settings(shared_home), undisturbed
    old_version, copy = before
    with CareerKG(settings) as kg:
        wipe(kg)
        restore(kg, copy)

    def interrupt(arguments, line, written=None):
        running = start(shared_home, *arguments)
        assert any(line in said for said in running.stderr)
        if written:
            with CareerKG(settings) as kg:
                wait_for(lambda: kg.workspace.graph.read(f"MATCH {written} RETURN 1 LIMIT 1"))
        os.kill(running.pid if victim == "the command" else LocalServer(settings).status().pid, signal.SIGKILL)
        errors = running.communicate()[1]
        assert running.returncode == -signal.SIGKILL or (
            running.returncode == 1 and "Neo4j" in errors and "Traceback" not in errors
        )
        with CareerKG(settings) as kg:
            assert kg.query(HALF_WRITTEN) == []
            return kg.recommend("first").model_version

    assert interrupt(["ingest", "--users", people], "Loading", "(:User {id: 'p0'})") == old_version
    assert count(settings, "(u:User) WHERE NOT (u)-[:has_skill]->()") == 0
    cli(shared_home, "ingest", "--users", people)
    assert interrupt(["train"], "Training the GAT") == old_version
    assert interrupt(["train"], "Ranking jobs", f"(:User {{id: 'p0', model_version: '{new_version}'}})") == new_version
    assert 0 < cli_json(shared_home, "train")["people_ranked"] < PEOPLE  # it carried on
    with CareerKG(settings) as kg:
        assert kg.query(CONTENT) == expected


def test_a_second_trainer_is_turned_away(small):
    with training_lease(small.workspace.graph), pytest.raises(CareerKGError, match="Another `train`"):
        small.train()
    assert small.refresh().people_ranked == 0


def test_a_dump_gives_identical_answers_in_an_empty_home(small, shared_home, home, tmp_path, monkeypatch):
    dump, everyone = tmp_path / "graph.dump", ["recommend", "--all", "--json"]
    monkeypatch.setattr(psutil.Process, "terminate", psutil.Process.kill)  # as on Windows, if Ctrl+C cannot be sent
    small.feedback("user_1", "job_100", "viewed")
    expected = cli(shared_home, *everyone).stdout
    cli(shared_home, "db", "dump", dump)
    cli(home, "db", "load", dump)
    assert cli(home, *everyone).stdout == expected
    assert "--replace" in cli(home, "db", "load", dump, status=1).stderr
    (broken := tmp_path / "broken.dump").write_bytes(dump.read_bytes()[:5000])
    assert "nothing changed" in cli(home, "db", "load", broken, "--replace", status=1).stderr
    assert cli(home, *everyone).stdout == expected
