import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.settings import Settings
from cypher.store.named_queries import NamedQuery, named_queries
from recommender import CareerKG
from recommender.demo.sample import roles
from tests.support import cli_json, copy_of, jobs_of, load_taxonomy, restore, wipe


@pytest.fixture(scope="module")
def market(shared_home):
    """A graph that is small enough to work out each query's answer by hand."""
    with CareerKG(Settings(shared_home)) as kg:
        wipe(kg)
        load_taxonomy(kg)
        analyst = {"title": "Data Analyst", "occupations": ["data analyst"]}
        people = [
            {"id": "ana", "skills": ["SQL", "statistics"], "occupations": ["data analyst"], "town": "Leeds"},
            {"id": "twin", "skills": ["SQL", "statistics", "Python"], "occupations": ["data analyst"]},
            {"id": "welder", "skills": ["MIG welding"]},
        ]
        jobs = [
            {
                "id": "near",
                "location": "Leeds",
                "skills": ["SQL", "statistics"],
                "optional_skills": ["Power BI"],
                **analyst,
            },
            {
                "id": "next",
                "location": "London or Bradford",
                "languages": "cy",
                "skills": ["SQL", "Power BI", "clean data"],
                **analyst,
            },
            {
                "id": "weld",
                "title": "Welder",
                "location": "Hull, UK",
                "languages": "cy",
                "skills": ["MIG welding"],
                "occupations": ["welder"],
            },
            {"id": "shut", "skills": ["SQL", "Python"], "status": "filled", **analyst},
            {"id": "past", "skills": ["SQL", "Python"], "closes": "2020-01-01", **analyst},
        ]
        kg.ingest(users=people, jobs=jobs)
        kg.train()
        kg.ingest(jobs=[{"id": "late", "title": "Cook", "skills": ["juggling"]}])
        return copy_of(kg)


def ids(path):
    return [node["id"] for node in path[::2]]


ANSWERS = {
    "recommendations": (lambda row: (row["rank"], row["job"]), [(1, "near"), (2, "next"), (3, "weld")]),
    "person-graph": (
        lambda row: (ids(row["ranked"])[1], row["shared"] and ids(row["shared"])[1]),
        {
            *(("near", shared) for shared in ("skill:sql", "skill:statistics", "occupation:data analyst")),
            *(("next", shared) for shared in ("skill:sql", "occupation:data analyst")),
            ("weld", None),
        },
    ),
    "why-this-job": (
        lambda row: (row["skill"], row["held"], row["essential"]),
        [("SQL", True, True), ("statistics", True, True), ("Power BI", False, False)],
    ),
    "skill-gaps": (lambda row: (row["skill"], row["jobs"]), [("Power BI", 2), ("MIG welding", 1), ("clean data", 1)]),
    "skills-together": (
        lambda row: (row["skill"], row["jobs"]),
        [("Power BI", 2), ("clean data", 1), ("statistics", 1)],
    ),
    "jobs-by-occupation": (lambda row: tuple(row.values()), [("data analyst", 2, 2), ("chef", 1, 0), ("welder", 1, 0)]),
    "supply-and-demand": (
        lambda row: (row["skill"], row["gap"]),
        [
            *[("Power BI", 0.5), ("clean data", 0.25), ("juggling", 0.25)],
            *[("MIG welding", -0.083), ("SQL", -0.167), ("statistics", -0.417)],
        ],
    ),
    "similar-people": (lambda row: row["user"], ["twin", "welder"]),
    "similar-jobs": (lambda row: (row["job"], row["cosine"] > 0.8), {("next", True), ("weld", False), ("late", False)}),
    "jobs-near": (lambda row: (row["job"], row["km"]), [("near", 0), ("next", 13)]),
    "requirements": (lambda row: tuple(row.values()), [("language", "Welsh", 2)]),
    "unseen-jobs": (lambda row: row["job"], ["late"]),
}


def test_each_named_query_gives_the_answer_worked_out_by_hand_both_by_name_and_as_pasted(market, empty, shared_home):
    restore(empty, market)

    def answer(name):
        query = named_queries()[name]
        given = {"user": "ana", "job": "near", "skill": "sql", "occupation": "data analyst"}
        values = {key: value for key, value in given.items() if key in query.examples}
        rows = cli_json(shared_home, "query", name, *(f"--param={key}={value}" for key, value in values.items()))
        assert empty.query(query.inlined(**values)) == rows
        return rows

    assert set(named_queries()) == {*ANSWERS, "paths", "occupation-moves", "employers", "trends", "career-moves"}
    for name, (essence, expected) in ANSWERS.items():
        assert type(expected)(map(essence, answer(name))) == expected, name

    paths = [ids(row["path"])[1:-1] for row in answer("paths")]
    assert paths[:3] == [["occupation:data analyst"], ["skill:sql"], ["skill:statistics"]]
    assert ["occupation:data analyst", "skill:power bi"] in paths[3:]

    by_label = {role.label: role for role in roles()}
    known = {*by_label["data analyst"].essential, *by_label["data analyst"].common}
    moves = answer("occupation-moves")
    assert len(moves) > 1
    for move in moves:
        needed = set(by_label[move["occupation"]].essential)
        assert (move["shared"], move["to_learn"]) == (len(needed & known), len(needed - known))


def test_the_queries_on_employers_trends_and_career_moves(empty):
    def answer(name):
        rows = empty.query(name)
        assert empty.query(named_queries()[name].inlined()) == rows
        return [tuple(row.values()) for row in rows]

    load_taxonomy(empty)
    posts = [
        ("Chef", "2026-01-05", 2),
        ("Chef", "2026-06-01", 1),
        ("Chef", "2026-06-30", 1),
        ("Welder", "2026-02-01", 1),
    ]
    jobs = [
        {"id": n, "title": title, "employer": f"{title}s Ltd", "posted": day, "positions": positions}
        for n, (title, day, positions) in enumerate(posts, 1)
    ]
    histories = ["Chef, since 2020; Welder, 2015 - 2020"] * 5 + ["Welder, since 2020; Chef, 2015 - 2020"] * 4
    empty.ingest(jobs=jobs, users=[{"id": f"p{n}", "history": own} for n, own in enumerate(histories)])
    for job in "12":
        empty.feedback("p0", job, "applied")
    assert answer("employers") == [("Chefs Ltd", 3, 4, 1), ("Welders Ltd", 1, 1, 0)]
    assert answer("trends") == [("chef", 1, 2, 1), ("welder", 1, 0, -1)]
    assert answer("career-moves") == [("welder", "chef", 5)]


def test_queries_agree_with_the_api(sample):
    best = sample.recommend("user_99").recommendations[0]
    rows = sample.query("why-this-job", {"user": "user_99", "job": best.job})
    assert {row["skill"] for row in rows if row["held"]} == set(best.matched_skills)
    assert {row["skill"] for row in rows if not row["held"]} >= {*best.missing_skills, *best.covered_skills}


@given(
    st.text(st.characters(codec="utf-8")) | st.sampled_from(['" RETURN 1 //', "\\u0022 + 1 + \\u0022", "a&b#c", "\\"])
)
def test_an_inlined_parameter_stays_text(sample, text):
    assert sample.query(NamedQuery("", "", {}, "RETURN $user AS user", "").inlined(user=text)) == [{"user": text}]


def test_py2neo_reads_the_graph(sample):
    connection = sample.workspace.graph.connection
    command = [sys.executable, Path(__file__).parents[2] / "docs" / "py2neo_example.py", "user_99"]
    environment = os.environ | {"NEO4J_URI": connection.uri, "NEO4J_PASSWORD": connection.password}
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert [line.split()[1] for line in lines] == jobs_of(sample.recommend("user_99", 20))
