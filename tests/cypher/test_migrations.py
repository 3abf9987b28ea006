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
from recommender.demo.sample import bare_records
from tests.support import cli, cli_json, held, jobs_of, load_taxonomy, start, wipe

# Everything that users stored, which is all but our own bookkeeping and what a model gives.
CONTENT = """
MATCH (n:!CareerKG&!TrainingLease&!Model&!ModelChunk)
WITH n, ['digest', 'content_digest', 'reader', 'status', 'point', 'county', 'former_region', 'embedding',
         'embedded_for', 'recommended_jobs', 'q_values', 'model_version', 'ranked_at', 'ranked_for'] AS ours
WITH n, [key IN keys(n) WHERE NOT key IN ours OR n:Erasure OR n:ServedRanking] AS kept
RETURN labels(n), COLLECT { UNWIND kept AS key RETURN [key, n[key]] ORDER BY key },
       COLLECT { MATCH (n)-[r:!recommended]->(m) RETURN [type(r), m.id, properties(r)] ORDER BY type(r), m.id, r.kind }
ORDER BY labels(n), n.id
"""
# Rows, and what release 0.1.0 stored for them.
NAMED = [
    {
        "id": "shift",
        "title": "Packer",
        "salary": "£26,000 night or day shift",
        "location": "Hull",
        "skills": ["soup"],
        "closes": "2031-01-31",
    },
    {"id": "bavaria", "title": "Cook", "location": "Augsburg, Germany", "status": "Ended", "employer": "A kitchen"},
    {"id": "feed", "title": "Baker", "content": "Make soup."},
]
UNNAMED = [{"title": "Chef", "salary": "DOE + 401k", "location": town} for town in ("Leeds", "York, UK")]
PEOPLE = [{"id": "u", "salary": "20-25 lakhs", "location": "Regensburg", "skills": ["soup"]}]
STORED = """
CREATE (:User {id: 'u', digest: 'a0f4ba659d00a025426915a1', location: 'Regensburg, DE', country: 'DE',
               region: 'DE-Bavaria', city: 'Regensburg', salary_min: 20.0, salary_max: 25.0, salary_currency: 'EUR'}),
       (:Job {id: 'shift', digest: 'd0616a38a2afe5e3b960ca10', title: 'Packer', open: false, closed_by_hand: true,
              location: 'Hull', country: 'CA', region: 'CA-ON', city: 'Hull', closes: date('2031-01-31'),
              salary_min: 26000.0, salary_max: 26000.0, salary_period: 'day', salary_currency: 'GBP',
              salary_yearly: 6760000.0}),
       (:Job {id: 'bavaria', digest: 'c3a5ce7d79ae96ae1380cb48', title: 'Cook', open: true,
              location: 'Augsburg, Germany', country: 'DE', region: 'DE-Bavaria', city: 'Augsburg'}),
       (:Job {id: 'feed', digest: '38b0f7996561f722207b43d8', title: 'Baker', open: true})
FOREACH (row IN [['390b0e9258af457f21e776c8', 'Leeds', 'Leeds'], ['ac0689a78c1222d03992b41e', 'York, UK', 'York']] |
  CREATE (:Job {id: 'job_' + left(row[0], 10), digest: row[0], title: 'Chef', open: true, location: row[1],
                country: 'GB', region: 'GB-ENG', city: row[2], salary_min: 401000.0, salary_max: 401000.0,
                salary_period: 'year', salary_currency: 'GBP', salary_yearly: 401000.0}))
"""
TO_FORMAT_1 = [
    "MATCH (n:User|Job) SET n.digest = coalesce(n.content_digest, n.digest) "
    "REMOVE n.content_digest, n.reader, n.read_with, n.only_cv, n.point, n.county",
    "DROP INDEX job_words",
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
        assert kg.query("MATCH (u:User) RETURN DISTINCT u.status AS status") == [{"status": "active"}]
        assert kg.recommend("user_1").model_version == stored[0]["version"]
        assert kg.recommend("user_99").recommendations[0].title in ("Accountant", "Bookkeeper")
        assert kg.query("MATCH (n:User|Job) WHERE n.city IS NOT NULL AND n.point IS NULL RETURN n") == []
        assert kg.search_jobs("nurse registered").total == 5
        people, jobs = bare_records()
        summary = kg.ingest(users=people, jobs=jobs)  # by a load that owns none of them
        assert (summary.added, summary.updated, summary.skipped) == (0, 329, 1)
        assert "nursing registration" in kg.search_jobs("nurse registered").jobs[0].asks
        assert "1 erased people" in summary.warnings[0]
        with pytest.raises(ConflictError):
            kg.ingest(jobs=[{"id": "v1", "title": "Something else"}], source="demo")
        assert held(kg, "user_99") & {"SQL", "credit control"} == {"SQL"}
        assert not {"job_14", "job_55", "job_96"} & set(jobs_of(kg.recommend("user_99", 1000)))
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
    empty.workspace.graph.update_schema()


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
        assert kg.query("MATCH (n:User|Job) WHERE n.point IS NULL OR n.content_digest IS NULL RETURN n.id") == []


def test_todays_reader_recognises_and_mends_what_format_1_misread(empty, as_format_1):
    load_taxonomy(empty)
    empty.workspace.graph.write(STORED)
    with CareerKG(as_format_1()) as kg:
        assert kg.query("MATCH (n {country: 'DE'}) RETURN DISTINCT n.region AS region") == [{"region": "DE-BY"}]
        for change in ({"salary": "£27,000 night or day shift"}, {"skills": ["bread"]}, {"location": "Derby"}):
            with pytest.raises(ConflictError):
                kg.ingest(jobs=[NAMED[0] | change])
        assert (kg.ingest(jobs=NAMED, users=PEOPLE).updated, kg.ingest(jobs=UNNAMED).updated) == (4, 2)
        rows = kg.query(
            "MATCH (n:User|Job) RETURN n.id AS id, [n.country, n.salary_yearly, n.open, n.description] AS n"
        )
        assert {row["id"]: row["n"] for row in rows} == {
            "u": ["DE", 2_500_000, None, None],
            "shift": ["GB", 26_000, False, None],
            "bavaria": ["DE", None, False, None],
            "feed": [None, None, True, "Make soup."],
            **{id_: ["GB", None, True, None] for id_ in ("job_390b0e9258", "job_ac0689a78c")},
        }
        assert (kg.ingest(jobs=NAMED, users=PEOPLE).skipped, kg.ingest(jobs=UNNAMED).skipped) == (4, 2)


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
