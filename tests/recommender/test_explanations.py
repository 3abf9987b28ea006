import re
from dataclasses import replace

import pytest

from benchmarks.explanations import exact_shapley, game_for, path_exists
from cypher.store.records import read_person
from models.attribution import shap_values
from recommender import Person
from tests.support import cli, jobs_of


@pytest.mark.parametrize("user", ["user_1", "user_50", "user_99"])
def test_an_explanation_adds_up_and_cites_only_what_exists(sample, user):
    listed, profile = sample.recommend(user, 8), sample.profile(user)
    own = {found.id for found in (*profile.skills, *profile.occupations)} | {"location", "redundancy"}
    for job, explanation in zip(listed.recommendations, sample.explain_many(user, jobs_of(listed)), strict=True):
        checks = {f"check:{check.kind}" for check in job.checks} | {"check:step down"}
        assert (explanation.rank, explanation.q_value) == (job.rank, job.q_value)
        assert explanation.baseline + sum(c.value for c in explanation.contributions) == pytest.approx(
            job.q_value, abs=1e-4
        )
        assert {c.id for c in (*explanation.contributions, *explanation.lime)} <= own | checks
        assert [skill.label for skill in explanation.matched_skills] == job.matched_skills
        assert all(skill.evidence for skill in explanation.matched_skills)
        assert all(path_exists(sample, path) for path in explanation.paths)
        through_shared = [path.nodes[1].label for path in explanation.paths if path.kind == "shared skill"]
        assert len(set(through_shared) & set(job.matched_skills)) == min(3, len(job.matched_skills))


def test_every_kind_of_path_is_cited_and_a_false_one_would_be_noticed(sample):
    explanations = sample.explain_many("user_99", jobs_of(sample.recommend("user_99", 20)), "paths")
    paths = {path.kind: path for explanation in explanations for path in explanation.paths}
    assert set(paths) == {"shared skill", "related skill", "occupation"}
    for path in paths.values():
        assert path_exists(sample, path)
        turned = [replace(relation, forward=not relation.forward) for relation in path.relations]
        assert not path_exists(sample, replace(path, relations=turned))


def test_shap_is_exact_on_a_small_profile(sample):
    scorer = sample.workspace.scorer()
    profile = scorer.profiles([read_person(sample.workspace.graph, "user_99")])[0]
    del profile.items[9:]
    game = game_for(scorer, profile)
    assert shap_values(game) == pytest.approx(exact_shapley(game), abs=1e-5)


def test_the_same_question_gets_the_same_answer(sample):
    person = Person("user_99", ["wound care", "typography", "drive a van"])  # large enough to need sampling
    first = sample.explain(person, "job_1")
    sample.explain("user_1", "job_2")
    assert sample.explain(person, "job_1") == first


def test_why_not(sample):
    welder = sample.query("MATCH (j:Job) WHERE j.title CONTAINS 'Welder' RETURN j.id AS id")[0]["id"]
    explanation = sample.explain("user_99", welder)
    assert explanation.strength == "weak"
    assert "which you do not list" in explanation.why_not


def test_the_page_of_an_explanation_is_self_contained(sample, demo_home, tmp_path):
    job = sample.recommend("user_99").recommendations[0]
    cli(demo_home, "explain", "--user", "user_99", "--job", job.job, "--html", tmp_path / "why.html")
    page = (tmp_path / "why.html").read_text()
    assert all(text in page for text in (f"Q-value {job.q_value:.3f}", *job.matched_skills, *job.missing_skills))
    assert not any(mark in page for mark in ('src="http', 'href="/', "<script"))
    assert re.findall(r'href="(http.*?)"', page) == [job.url]
