import json
import subprocess
import sys

import pytest

from tests.support import NURSE_CV, cli, cli_json, process


def test_a_command_run_too_early_names_the_one_to_run_first(home, empty, shared_home):
    assert "careerkg demo" in cli(home, "recommend", "--user", "u", status=1).stderr
    assert not home.exists()
    assert "careerkg ingest" in cli(shared_home, "train", status=1).stderr
    empty.ingest(users=[{"id": "u", "skills": ["SQL"]}])
    assert "careerkg train" in cli(shared_home, "recommend", "--user", "u", status=1).stderr


def test_an_unknown_id_gets_one_line_with_the_nearest(demo_home):
    errors = cli(demo_home, "--demo", "recommend", "--user", "user_9999", status=1).stderr
    assert errors.count("\n") == 1
    assert "user_99," in errors


@pytest.mark.parametrize(
    "arguments",
    [["recommend"], ["recommend", "--user", "a", "--all"], ["ingest"], ["feedback"], ["recommend", "--all", "-k", "0"]],
)
def test_wrong_usage_exits_with_2(home, arguments):
    assert "Usage" in cli(home, *arguments, status=2).stderr


def test_json_holds_the_promised_fields(demo_home, tmp_path):
    (cv := tmp_path / "cv.txt").write_text(NURSE_CV)
    job = cli_json(demo_home, "recommend", "--cv", cv, "--explain")["recommendations"][0]
    assert job.keys() >= {"job", "title", "rank", "q_value", "matched_skills", "missing_skills"}
    assert job["title"] == "Registered Nurse"
    assert job["explanation"].keys() >= {"q_value", "baseline", "contributions"}
    assert cli_json(demo_home, "extract", cv)["occupations"][0].keys() >= {"id", "label", "confidence", "evidence"}
    assert cli_json(demo_home, "candidates", "--job", "job_1")["candidates"][0].keys() >= {"user", "rank"}
    assert (
        len([json.loads(line)["user"] for line in cli(demo_home, "recommend", "--all", "--json").stdout.splitlines()])
        == 120
    )


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["recommend", "--skills", "SQL, clean data", "--with-skill", "Power BI"], "Data Analyst"),
        (["explain", "--user", "user_99", "--job", "job_12", "--method", "lime"], "█"),
        (["candidates", "--job", "job_12"], "their"),
        (["advise", "--user", "user_99", "--target", "accountant"], "Route from"),
        (["user", "show", "user_99"], "Confidence"),
        (["query"], "supply-and-demand"),
    ],
)
def test_tables(demo_home, arguments, expected):
    assert expected in cli(demo_home, *arguments).stdout


def test_users_text_does_not_steer_the_terminal(demo_home):
    output = cli(demo_home, "query", "RETURN $t AS t", "--param", "t=[red]x[/oops]\x1b]0;y\x07").stdout
    assert "[red]x[/oops]]0;y" in output


def test_answering_imports_neither_torch_nor_pykeen(demo_home):
    script = (
        "import sys; from pathlib import Path; from recommender import CareerKG, Settings; "
        f"kg = CareerKG(Settings(Path({str(demo_home)!r})), demo=True); import recommender.web.app; "
        "kg.recommend('user_99'); kg.explain('user_99', 'job_1'); kg.advise('user_99'); "
        "print({'torch', 'pykeen'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_demo_and_the_users_graph_hold_nothing_of_each_other(empty, shared_home, demo_home, tmp_path, request):
    home, first = shared_home, json.loads(process(demo_home, "demo", "--json")[0])
    (home / "demo").symlink_to(demo_home / "demo")
    request.addfinalizer((home / "demo").unlink)
    assert "uses the demo" in cli(home, "recommend", "--user", "user_99").stderr
    (people := tmp_path / "people.csv").write_text("id,skills\nuser_99,juggling\n")
    cli(home, "ingest", "--users", people)
    assert cli_json(home, "demo") == first
    assert cli_json(home, "query", "MATCH (n:User|Job|Skill) RETURN n.id AS id ORDER BY id") == [
        {"id": "skill:juggling"},
        {"id": "user_99"},
    ]
    assert cli_json(home, "query", "--demo", "MATCH (s:Skill {label: 'juggling'}) RETURN s") == []
