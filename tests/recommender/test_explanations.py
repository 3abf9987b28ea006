import pytest

from benchmarks.explanations import exact_shapley, game_for, path_exists
from cypher.records import read_entity
from models.attribution import shap_values
from recommender import Person
from recommender.advice import WITHIN_REACH
from tests.support import cli, jobs_of


@pytest.mark.parametrize("user", ["user_1", "user_50", "user_99"])
def test_an_explanation_adds_up_and_cites_only_what_exists(sample, user):
    listed, profile = sample.recommend(user, 8), sample.profile(user)
    own = {found.id for found in (*profile.skills, *profile.occupations)} | {"location", "redundancy"}
    for job, explanation in zip(listed.recommendations, sample.explain_many(user, jobs_of(listed)), strict=True):
        assert (explanation.rank, explanation.q_value) == (job.rank, job.q_value)
        assert explanation.baseline + sum(c.value for c in explanation.contributions) == pytest.approx(
            job.q_value, abs=1e-4
        )
        assert {c.id for c in (*explanation.contributions, *explanation.lime)} <= own
        assert [skill.label for skill in explanation.matched_skills] == job.matched_skills
        assert all(skill.evidence for skill in explanation.matched_skills)
        assert all(path_exists(sample, path) for path in explanation.paths)


def test_shap_is_exact_on_a_small_profile(sample):
    scorer = sample.serving.scorer()
    profile = scorer.profiles([read_entity(sample.graph, "User", "user_99")])[0]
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


def test_advice_is_what_adding_the_skill_really_does(sample):
    person = Person(skills=["process invoices", "run payroll", "data entry"])
    advice = sample.advise(person, "financial analyst")
    best = advice.skills[0]
    listed = sample.recommend(person, 200).recommendations
    asking = [r.job for r in listed if best.label in r.missing_skills and r.q_value >= WITHIN_REACH * listed[0].q_value]
    before, after = (
        sample.explain_many(p, asking, "paths") for p in (person, Person(skills=[*person.skills, best.label]))
    )
    order = ["weak", "fair", "strong"].index
    assert (best.jobs_asking, best.jobs_opened) == (
        len(asking),
        sum(order(b.strength) > order(a.strength) for a, b in zip(before, after, strict=True)),
    )
    assert advice.start.inferred
    assert advice.route[-1].label == "financial analyst"
    assert all(step.open_jobs and not set(step.skills_to_gain) & set(person.skills) for step in advice.route)


def test_pages_are_self_contained(demo_home, tmp_path):
    (groups := tmp_path / "groups.csv").write_text(
        "id,cohort\n" + "".join(f"user_{n},{'AB'[n % 2]}\n" for n in range(1, 121))
    )
    cli(demo_home, "explain", "--user", "user_99", "--job", "job_12", "--html", tmp_path / "why.html")
    cli(demo_home, "report", "--groups", groups, "-o", tmp_path / "report.html")
    why, report = ((tmp_path / name).read_text() for name in ("why.html", "report.html"))
    assert "What moves the score" in why
    assert all(text in report for text in ("Skills per person", "Model card", "Exposure per job", "by cohort"))
    assert not any(mark in why + report for mark in ('src="http', 'href="http', 'href="/', "<script"))
