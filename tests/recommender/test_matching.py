from datetime import date

import pytest

from cypher.core.errors import InputError
from recommender import Filters, Person
from tests.support import jobs_of, load_taxonomy, stored_ranking

ANALYST = ["SQL", "clean data", "statistics"]


def analyst_job(id_, **fields):
    return {"id": id_, "title": "Data Analyst", "skills": ANALYST, **fields}


def test_the_demo_offers_people_their_own_line_of_work(sample):
    own = [
        sample.profile(result.user).occupations
        and any(
            o.label.lower() in result.recommendations[0].title.lower() for o in sample.profile(result.user).occupations
        )
        for result in sample.recommend_all()
    ]
    assert sum(map(bool, own)) >= 0.95 * len(own)


def test_what_is_stored_equals_the_live_answer(sample):
    stored = {row["u"]["id"]: row["u"] for row in sample.query("MATCH (u:User) RETURN u")}
    for user, node in stored.items():
        live = sample.recommend(user, 20)
        assert node["recommended_jobs"] == jobs_of(live)
        assert node["q_values"] == [job.q_value for job in live.recommendations]
        assert (node["model_version"], len(node["embedding"])) == (live.model_version, 128)
    assert stored_ranking(sample, "user_99") == stored["user_99"]["recommended_jobs"]
    assert sample.query("MATCH (n:Job|Skill|Occupation) WHERE n.embedding IS NULL RETURN n") == []


def test_people_jobs_and_skills_added_after_training_rank_at_once(small):
    summary = small.ingest(
        users=[
            {"id": "new", "skills": ["beekeeping", "harvest honey"]},
            {"id": "blank"},
            {"id": "odd", "skills": ["zzqx"]},
        ],
        jobs=[{"id": "bees", "title": "Beekeeper", "skills": ["Beekeeping", "harvest honey"]}],
    )
    best = small.recommend("new").recommendations[0]
    assert (best.job, len(best.matched_skills), summary.new_skills, summary.empty) == ("bees", 2, 3, ["blank"])
    assert small.candidates("bees").candidates[0].user == "new"
    for user in ("blank", "odd"):
        with pytest.raises(InputError, match="no known skill or occupation"):
            small.recommend(user)
    assert (stored_ranking(small, "new")[0], stored_ranking(small, "blank")) == ("bees", [])


def test_a_closed_job_leaves_every_answer_at_once(empty):
    load_taxonomy(empty)
    empty.ingest(
        users=[{"id": "u", "skills": ANALYST}],
        jobs=[analyst_job(f"j{n}", skills=ANALYST[: n % 3 + 1]) for n in range(4)],
    )
    empty.train()
    best, *others = jobs_of(empty.recommend("u", 4))
    empty.close_job(best)
    assert set(jobs_of(empty.recommend("u", 3))) == set(others)
    assert (
        stored_ranking(empty, "u")
        == empty.query("MATCH (u:User) RETURN u.recommended_jobs AS jobs")[0]["jobs"]
        == others
    )
    assert best not in [row["job"] for row in empty.query("similar-jobs", {"job": others[0]})]
    assert "closed" in empty.explain("u", best).why_not
    empty.open_job(best)
    assert jobs_of(empty.recommend("u"))[0] == best


def test_refresh_catches_up_with_a_change_in_cypher(small):
    def vector(user):
        return small.query("MATCH (u:User {id: $user}) RETURN u.embedding AS v", {"user": user})[0]["v"]

    best, before = stored_ranking(small, "user_1")[0], vector("user_2")
    small.query("MATCH (j:Job {id: $job}) SET j.open = false", {"job": best}, write=True)
    assert best not in small.query("MATCH (u:User {id: 'user_1'}) RETURN u.recommended_jobs AS jobs")[0]["jobs"]
    small.query("MATCH (:User {id: 'user_2'})-[r:has_skill]->() WITH r LIMIT 3 DELETE r", write=True)
    assert small.refresh().people_ranked == 42
    stored = small.query("MATCH (u:User) RETURN u.id AS id, u.recommended_jobs AS jobs")
    assert {row["id"]: row["jobs"] for row in stored} == {r.user: jobs_of(r) for r in small.recommend_all(20)}
    assert vector("user_2") != before
    assert small.refresh().people_ranked == 0


def test_filters(empty):
    load_taxonomy(empty)
    jobs = [
        analyst_job("hourly", salary="£25 an hour", location="GB, LND, London", type="Part time"),
        analyst_job("low", salary="£30,000", location="Leeds", closes="2031-05-31"),
        analyst_job("unknown", salary="0-0", location="US, CA"),
        analyst_job("dollars", salary="$20,000", location="CA, ON", remote="yes"),
        analyst_job("past", closes="2020-01-31"),
    ]
    people = [
        {"id": "local", "skills": ANALYST, "location": "Leeds", "salary": "£60k"},
        {"id": "far", "skills": ANALYST, "location": "Paris"},
    ]
    assert empty.ingest(jobs=jobs, users=people).expired == 1
    empty.train()

    def offered(**filters):
        return set(jobs_of(empty.recommend("far", 10, Filters(**filters))))

    assert offered() == {"hourly", "low", "unknown", "dollars"}
    assert "past" in offered(as_of=date(2020, 1, 31)) - offered(as_of=date(2020, 2, 1))
    assert offered(location="London, UK") == offered(employment_type="part-time") == {"hourly"}
    assert offered(location="California") == {"unknown"}
    assert offered(location="Canada") == offered(remote=True) == {"dollars"}
    paid = empty.recommend("far", 10, Filters(salary="£40k")).recommendations
    assert {job.job: job.terms.salary_comparable for job in paid} == {
        "hourly": True,
        "unknown": False,
        "dollars": False,
    }
    with pytest.raises(InputError, match="Say which you mean"):
        offered(salary="40000")
    assert jobs_of(empty.recommend("local"))[0] == "low"
    assert [c.user for c in empty.candidates("low").candidates] == ["local", "far"]
    for only_far in (Filters(location="France"), Filters(salary="£40k")):
        assert [c.user for c in empty.candidates("low", 5, only_far).candidates] == ["far"]


def test_a_candidates_fit_is_their_own_q_value(sample):
    best = sample.recommend("user_99").recommendations[0]
    fits = {candidate.user: candidate.fit for candidate in sample.candidates(best.job, 20).candidates}
    assert fits["user_99"] == pytest.approx(best.q_value, abs=1e-5)


def test_it_says_when_nothing_fits_and_which_skills_it_does_not_know(sample):
    result = sample.recommend(Person(skills=["MIG welding", "Pythn"]), 1, Filters(remote=True))
    assert result.recommendations[0].strength == "weak"
    assert "Nearest: Python" in result.notes[0]
    assert "Nothing fits well" in result.notes[1]


def test_a_new_label_is_read_in_text_and_gets_a_vector_without_loading_the_taxonomy_again(small):
    support = small.workspace.knowledge().linker.matcher.support
    small.ingest(jobs=[analyst_job("new", skills=["Quuxomatic"])])
    assert "Quuxomatic" in [skill.label for skill in small.extract_text("Analyst\nUse Quuxomatic.", job=True).skills]
    assert small.workspace.knowledge().linker.matcher.support is support
    assert small.query("MATCH (n:Job|Skill) WHERE n.embedding IS NULL RETURN n.id") == []
