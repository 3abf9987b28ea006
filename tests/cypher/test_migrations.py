import json
import os
import signal
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from benchmarks.common import DATA
from cypher import migrations
from cypher.core.errors import ConflictError
from cypher.core.settings import Settings
from cypher.local import backup
from cypher.opening import connect
from recommender import CareerKG
from recommender.demo.sample import records
from tests.support import cli, cli_json, held, jobs_of, read_pay_better, start, wipe

# Everything that users stored, which is all but our own bookkeeping.
CONTENT = """
MATCH (n:!CareerKG&!TrainingLease)
WITH n, ['digest', 'content_digest', 'reader', 'layout', 'features'] AS ours
WITH n, [key IN keys(n) WHERE NOT key IN ours OR n:Erasure] AS kept
RETURN labels(n), COLLECT { UNWIND kept AS key RETURN [key, n[key]] ORDER BY key },
       COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), m.id, properties(r)] ORDER BY type(r), m.id, r.kind }
ORDER BY labels(n), n.id, n.position
"""
TO_FORMAT_1 = [
    "MATCH (n:User|Job) SET n.digest = n.content_digest REMOVE n.content_digest, n.reader, n.read_with, n.only_cv",
    "MATCH (m:Model) REMOVE m.layout, m.features",
    "MATCH (c:Skill|Occupation) REMOVE c.language",
    "MATCH (g:CareerKG) SET g.format = 1",
]


@pytest.fixture
def released():
    path = DATA.parent / "released" / "format-1.dump"
    if not path.is_file():
        pytest.skip("needs released/format-1.dump beside the folder CAREERKG_DATA")
    return path


def check_the_released_sample(home):
    """What was done to the demo before it was dumped is still in force."""
    with CareerKG(Settings(home)) as kg:
        assert kg.workspace.graph.state().format == 2
        stored = kg.query("MATCH (u:User) RETURN u.id AS id, u.model_version AS version")
        assert len(stored) == 120
        assert kg.recommend("user_1").model_version == stored[0]["version"]  # the model still fits, and so stays
        people, jobs = records()
        summary = kg.ingest(users=people, jobs=jobs)  # by a load that owns none of them
        assert (summary.added, summary.updated, summary.skipped) == (0, 0, 330)
        assert "1 erased people" in summary.warnings[0]
        with pytest.raises(ConflictError):
            kg.ingest(jobs=[{"id": "v1", "title": "Something else"}], source="demo")
        assert held(kg, "user_99") & {"SQL", "credit control"} == {"SQL"}
        assert not {"job_14", "job_96"} & set(jobs_of(kg.recommend("user_99", 1000)))
        events = kg.query("MATCH (:User {id: 'user_99'})-[f:feedback]->(j) RETURN j.id AS job, f.kind AS kind")
        assert {row["job"]: row["kind"] for row in events} == {"job_14": "dismissed", "job_55": "applied"}
        assert len(kg.served_rankings("user_99")) == 1


def test_the_released_dump_is_upgraded_as_it_is_loaded(released, home):
    assert "Upgrading the graph to format 2" in cli(home, "db", "load", released).stderr
    check_the_released_sample(home)


def test_a_released_home_is_backed_up_and_upgraded_whole_despite_kills_and_two_commands_at_once(released, home):
    with backup.restoring(Settings(home), released):
        pass
    with closing(connect(Settings(home))) as graph:
        assert graph.state().format == 1
        before = graph.read(CONTENT)

    command = ["recommend", "--user", "user_1", "--json"]
    killed = start(home, *command)
    assert any("Backing up" in line for line in killed.stderr)
    while not list((home / "backups").iterdir()):
        assert killed.poll() is None
    os.kill(killed.pid, signal.SIGKILL)
    killed.communicate()
    answers = [running.communicate() for running in [start(home, *command) for _ in range(2)]]
    assert json.loads(answers[0][0]) == json.loads(answers[1][0]), answers

    with closing(connect(Settings(home))) as graph:
        assert graph.read(CONTENT) == before
    (dump,) = backup.kept_copies(Settings(home))
    assert dump.name.startswith("format-1-")
    assert dump.stat().st_size > released.stat().st_size / 2
    check_the_released_sample(home)
    assert str(dump) in cli(home, "user", "erase", "user_1", "--yes").stderr


@pytest.fixture
def as_format_1(empty):
    """Turns the shared graph into format 1, and gives settings that reach it as an outside server."""

    def downgrade():
        for statement in TO_FORMAT_1:
            empty.workspace.graph.write(statement)
        return replace(empty.workspace.settings, connection=empty.workspace.graph.connection)

    yield downgrade
    wipe(empty)


def test_an_upgrade_that_is_cut_short_after_any_step_carries_on(small, as_format_1, monkeypatch):
    def cut(_):
        raise KeyboardInterrupt

    expected, steps = small.recommend("user_1"), migrations.STEPS[2]
    settings = as_format_1()
    for done in range(len(steps) + 1):
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setitem(migrations.STEPS, 2, (*steps[:done], cut))
            CareerKG(settings)
        state = small.workspace.graph.state()
        assert (state.format, state.upgrading_from) == (2, 1)  # which the earlier release refuses
    with CareerKG(settings) as kg:
        assert kg.workspace.graph.state().upgrading_from is None
        assert kg.recommend("user_1") == expected
        people, jobs = records(seed=1, people=42, jobs=126)
        assert kg.ingest(users=people, jobs=jobs).skipped == 42 + 126
        assert kg.query("MATCH (n:User|Job) WHERE n.digest IS NULL RETURN n.id") == []


def test_a_better_reader_recognises_what_format_1_stored(empty, as_format_1, monkeypatch):
    named = [{"id": "j", "title": "Cook", "salary": "30 grand", "skills": ["soup"], "closes": "2031-01-31"}]
    unnamed = [{"title": "Chef", "salary": "40 grand", "location": town} for town in ("Leeds", "York")]
    people = [{"id": "u", "salary": "20 grand", "skills": ["soup"]}]
    empty.ingest(jobs=named, users=people)
    empty.ingest(jobs=unnamed)
    empty.close_job("j")
    towns = "MATCH (j:Job) RETURN j.id, j.location ORDER BY j.id"
    before = empty.query(towns)
    with CareerKG(as_format_1()) as kg:
        with pytest.raises(ConflictError):  # while the reader is the same, any difference is a change
            kg.ingest(jobs=[named[0] | {"salary": "31 grand"}])
        read_pay_better(monkeypatch)
        with pytest.raises(ConflictError):
            kg.ingest(jobs=[named[0] | {"skills": ["bread"]}])
        assert (kg.ingest(jobs=named, users=people).updated, kg.ingest(jobs=unnamed).updated) == (2, 2)
        rows = kg.query("MATCH (n:User|Job) RETURN [n.salary_max, n.open] AS n ORDER BY n")
        assert [row["n"] for row in rows] == [[20_000, None], [30_000, False], [40_000, True], [40_000, True]]
        assert kg.ingest(jobs=unnamed).skipped == 2
        assert kg.query(towns) == before


def test_labels_that_format_1_left_behind_are_removed_and_esco_is_marked(empty, as_format_1):
    empty.workspace.graph.write(
        "CREATE (:Skill {id: 'left', label: 'a private matter', origin: 'record'}), "
        "(:Skill {id: 's', label: 'bake', origin: 'esco', description: 'Mix the dough and heat it.'})"
        "<-[:essential_skill]-(:Occupation {id: 'o', label: 'baker', origin: 'esco'})"
    )
    with CareerKG(as_format_1()) as kg:
        assert kg.query("MATCH (s:Skill) RETURN s.id AS id, s.language AS language") == [{"id": "s", "language": "en"}]
        assert kg.query("MATCH ()-[r]->() RETURN r.origin AS origin") == [{"origin": "esco"}]


@pytest.mark.parametrize("change", ["m.features = m.features + 'withdrawn'", "m.layout = 0"])
def test_a_model_that_no_longer_fits_is_trained_again_with_its_seed(small, shared_home, change):
    version = small.train(seed=3).model_version
    small.workspace.graph.write(
        f"MATCH (g:CareerKG), (m:Model {{version: g.model_version}}) "
        f"SET {change}, m.version = 'old', g.model_version = 'old'"
    )
    assert cli_json(shared_home, "recommend", "--user", "user_1")["model_version"] == version
