import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.errors import InputError
from cypher.named_queries import NamedQuery, named_queries
from tests.support import chromium_page, cli, cli_json, jobs_of


@pytest.mark.parametrize("name", named_queries())
def test_a_named_query_answers_by_name_and_as_pasted(sample, demo_home, name):
    query = named_queries()[name]
    values = {key: value for key, value in query.examples.items() if isinstance(value, str)}
    values |= {"job": sample.recommend("user_99").recommendations[0].job} if "job" in values else {}
    rows = cli_json(demo_home, "query", name, "--demo", *(f"--param={key}={value}" for key, value in values.items()))
    assert rows or name == "unseen-jobs"
    assert len(sample.query(query.inlined(**values))) == len(rows)


def test_queries_agree_with_the_api(sample):
    best = sample.recommend("user_99").recommendations[0]
    rows = sample.query("why-this-job", {"user": "user_99", "job": best.job})
    assert {row["skill"] for row in rows if row["held"]} == set(best.matched_skills)
    assert {row["skill"] for row in rows if not row["held"]} == set(best.missing_skills)
    assert best.title.split()[-1] in sample.query("similar-jobs", {"job": best.job})[0]["title"]


@given(
    st.text(st.characters(codec="utf-8")) | st.sampled_from(['" RETURN 1 //', "\\u0022 + 1 + \\u0022", "a&b#c", "\\"])
)
def test_an_inlined_parameter_stays_text(sample, text):
    assert sample.query(NamedQuery("", "", {}, "RETURN $user AS user", "").inlined(user=text)) == [{"user": text}]


def test_query_is_read_only_unless_asked(empty, shared_home):
    with pytest.raises(InputError, match="--write"):
        empty.query("CREATE (:Note)")
    assert "Invalid input" in cli(shared_home, "query", "MATCH (", status=1).stderr
    assert cli_json(shared_home, "query", "--write", "CREATE (n:Note {n: $n}) RETURN n.n AS n", "--param", "n=3") == [
        {"n": 3}
    ]


def test_py2neo_reads_the_graph(sample):
    connection = sample.graph.connection
    command = [sys.executable, Path(__file__).parents[2] / "docs" / "py2neo_example.py", "user_99"]
    environment = os.environ | {"NEO4J_URI": connection.uri, "NEO4J_PASSWORD": connection.password}
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert [line.split()[1] for line in lines] == jobs_of(sample.recommend("user_99", 20))


def test_browser_draws_a_persons_paths_in_our_style_and_plays_the_guide(sample, demo_home):
    person, guide = (
        cli_json(demo_home, "db", "browser", "--demo", *more)["url"] for more in (["--user", "user_99"], [])
    )
    with chromium_page() as page:
        page.route(lambda url: urlsplit(url).hostname != "localhost", lambda route: route.abort())
        page.goto(person)
        page.get_by_test_id("password").fill(sample.graph.connection.password)
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected").or_(page.get_by_text("Connected to Neo4j")).first.wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator('g.node circle[fill="#F2B134"]').wait_for()
        assert page.locator('g.node circle[fill="#1F6F8B"]').count() == 3
        for pasted, expected in (
            (f":play {parse_qs(urlsplit(guide).query)['arg'][0]}", "Each slide has one query"),
            (named_queries()["skill-gaps"].text, "requires_skill]->(s:Skill)"),
        ):
            page.locator("#monaco-main-editor textarea").focus()
            page.keyboard.insert_text(pasted)
            page.get_by_test_id("editor-Run").click()
            page.get_by_test_id("frame").first.get_by_text(expected[:14]).first.wait_for(state="attached")
