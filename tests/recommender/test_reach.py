"""Jobs that a person can get, can reach and wants."""

import httpx
import pytest

from cypher.core.entities import Job
from cypher.core.errors import InputError
from cypher.core.facts import Fact
from ingest.linking.titles import with_vectors
from ingest.parsing.requirements.levels import find_level
from models.ranking.index import JobIndex
from recommender import Filters, Person
from tests.support import cli, cli_json, jobs_of, load_taxonomy, service

SKILLS = ["double-entry bookkeeping", "process invoices", "reconcile accounts"]
CLIENT = {
    "id": "client",
    "history": "Bookkeeper, 2019 - 2024",
    "skills": SKILLS,
    "education": "vocational",
    "location": "Exeter, UK",
}
CHEF = """Objective
I would like to become a web developer, and I do not want any kitchen work.
Experience
Head Chef, 2012 - 2025
Plan menus, and cook to order.
"""


def vacancy(id_, **fields):
    return {"id": id_, "title": "Bookkeeper", "skills": SKILLS, "location": "Exeter, UK", **fields}


def listed(kg, user="client", **filters):
    """In the list's order."""
    return {job.job: job for job in kg.recommend(user, 200, Filters(**filters)).recommendations}


def statuses(job):
    return {check.kind: check.status for check in job.checks}


def test_an_unmet_requirement_ranks_lower_is_never_strong_and_says_why(small):
    unmet = {
        "level": {"level": "director"},
        "years": {"min_years": 10},
        "education": {"education": "master"},
        "licence": {"licences": "driving licence"},
        "restriction": {"description": "This post is open to existing staff only."},
        "hours": {"employment_type": "full-time"},
        "pay": {"salary": "£15,000 a year"},
        "place": {"location": "Lyon, France"},
    }
    terms = {"employment_type": "part-time", "salary": "£24,000 a year"}
    jobs = [vacancy(kind, **terms | fields) for kind, fields in unmet.items()]
    jobs += [vacancy("open", **terms), vacancy("polish", **terms, languages="Polish")]
    jobs += [vacancy("either", **terms, description="You must be fluent in Welsh or Irish.", location="Wales")]
    small.ingest(jobs=jobs, users=[CLIENT | terms | {"licences": "no driving licence"}])
    answers = listed(small)
    assert (next(iter(answers)), answers["open"].strength) == ("open", "strong")
    assert (statuses(answers["polish"])["language"], answers["polish"].strength) == ("unknown", "fair")
    assert [check.asks for check in answers["either"].checks[:2]] == ["Welsh or Irish", "distance not known"]
    assert list(answers)[-1] == "place"
    for kind, why in zip(unmet, small.explain_many("client", list(unmet), "shap"), strict=True):
        job, (candidate,) = answers[kind], (c for c in small.candidates(kind, 50).candidates if c.user == "client")
        assert [each for each, status in statuses(job).items() if status == "unmet"] == [kind]
        assert job.checks == why.checks == candidate.checks
        assert job.strength == why.strength == candidate.strength == "weak"
        assert f"Not met: {job.checks[0].asks}" in job.reason
        assert why.contributions[-1].id == ("location" if kind == "place" else f"check:{kind}")
        assert why.baseline + sum(c.value for c in why.contributions) == pytest.approx(why.q_value, abs=1e-4)

    cost = small.explain("client", "licence", "shap").contributions[-1].value
    fit = small.candidates("licence", 50).candidates
    small.correct("client", facts={"licence": "driving licence"})
    before, after = (
        next(c.fit for c in some if c.user == "client") for some in (fit, small.candidates("licence").candidates)
    )
    assert after - before == pytest.approx(-cost, abs=1e-4)


def test_a_step_down_is_a_preference_that_never_counts_against_a_candidate(small):
    people = [CLIENT | {"level": "director"}, CLIENT | {"id": "peer", "level": "entry"}]
    small.ingest(jobs=[vacancy("junior", level="entry")], users=people)
    low = listed(small)["junior"]
    assert (low.checks[0].status, low.checks[0].note, low.strength) == ("met", "a step down from director", "fair")
    fits = {each.user: each.fit for each in small.candidates("junior", 10).candidates}
    assert fits["client"] == fits["peer"] > low.q_value
    small.correct("client", facts={"step_down": "yes"})
    assert (listed(small)["junior"].q_value, small.profile("client").step_down) == (fits["client"], True)


def test_distance_is_shown_scored_and_filtered(small, shared_home):
    towns = {"here": "Exeter", "near": "Exmouth", "further": "Plymouth", "far": "Inverness"}
    jobs = [vacancy(id_, location=f"{town}, UK", skills=[]) for id_, town in towns.items()]
    jobs += [vacancy("abroad", location="Calais, France", skills=[]), vacancy("remote", location="UK", remote=True)]
    small.ingest(jobs=jobs, users=[CLIENT, CLIENT | {"id": "homeless", "location": "UK"}])
    answers = listed(small)
    assert [id_ for id_ in answers if id_ in towns] == list(towns)
    assert [round(answers[id_].distance_km, -1) for id_ in towns] == [0, 10, 60, 750]
    assert (answers["remote"].distance_km, answers["far"].strength, list(answers)[-1]) == (None, "weak", "abroad")
    assert answers["far"].reason.endswith("Check first: moving home.")

    own = {job["id"] for job in jobs}
    assert own & set(listed(small, location="Exeter")) == {"here", "near"}
    assert own & set(listed(small, location="Exeter", within=0)) == {"here"}
    assert own & set(listed(small, within=70)) == {"here", "near", "further", "remote"}
    answer = cli_json(shared_home, "recommend", "--user", "client", "--location", "Plymouth, UK", "--within", 5)
    assert ([job["job"] for job in answer["recommendations"]], answer["place"][-15:]) == (
        ["further"],
        "and 5 km around",
    )
    assert "60 km away" in cli(shared_home, "recommend", "--user", "client", "-k", 20).stdout.replace("58", "60")
    assert [each.user for each in small.candidates("near", 5, Filters(within=20)).candidates] == ["client"]
    everyone = {result.user: result for result in small.recommend_all(50, Filters(within=20))}
    assert own & set(jobs_of(everyone["client"])) == {"here", "near", "remote"}
    assert (jobs_of(everyone["homeless"]), everyone["homeless"].notes[0][:23]) == ([], "A distance needs a town")
    for user, filters in (("homeless", Filters(within=5)), ("client", Filters(location="France", within=5))):
        with pytest.raises(InputError, match="needs a town"):
            small.recommend(user, 5, filters)
    with service(small) as url:
        replies = [httpx.get(f"{url}/api/recommend?user=client&within={km}") for km in ("", "0", "-1", "nan")]
    assert [reply.status_code for reply in replies] == [200, 200, 422, 422]
    assert [job["job"] for job in replies[1].json()["recommendations"] if job["job"] in towns] == ["here"]

    small.correct("client", facts={"would_move": "yes"})
    moving = listed(small)
    assert (moving["abroad"].strength, statuses(moving["abroad"])["place"]) == ("strong", "unknown")
    assert small.explain("client", "abroad", "shap").contributions[0].id == "would_move"


def test_neither_a_label_nor_a_fit_depends_on_the_filters(sample):
    for user in ("user_3", "user_99"):
        whole = listed(sample, user)
        for filters in ({"location": "Leeds"}, {"remote": True}, {"employment_type": "part-time"}):
            some = listed(sample, user, **filters)
            assert all(job.strength == whole[id_].strength for id_, job in some.items() if id_ in whole)
            best = next(iter(some.values()))
            why = sample.explain(user, best.job, "shap")
            assert sum(c.value for c in why.contributions if c.kind != "redundancy") == pytest.approx(
                best.q_value, abs=1e-4
            )


def test_a_goal_outweighs_the_past_and_refused_work_is_left_out(small):
    titles = ["Junior Web Developer", "Senior Web Developer", "Kitchen Porter", "Sous Chef", "Night Baker"]
    small.ingest(jobs=[{"id": title, "title": title} for title in titles], users=[{"id": "chef", "text": CHEF}])
    answers = listed(small, "chef")
    first = next(iter(answers.values()))
    assert ("Web Developer" in first.title, first.reason[:36]) == (True, "It is the kind of work that you want")
    assert "experience in" not in first.reason
    assert list(answers).index("Junior Web Developer") < list(answers).index("Senior Web Developer")
    assert answers["Senior Web Developer"].checks[0].words == "senior level (new to this work)"
    assert not [job.title for job in answers.values() if "Chef" in job.title or "Kitchen" in job.title]
    assert "work that you do not want" in small.explain("chef", "Sous Chef", "paths").why_not
    assert "chef" not in [each.user for each in small.candidates("Sous Chef", 50).candidates]
    assert small.explain("chef", first.job, "shap").contributions[0].label == "wants: web developer"
    assert jobs_of(small.recommend(Person(text=CHEF), 10)) == list(answers)[:10]

    small.correct("chef", forget={"refusal": ""}, facts={"refusal": "night work"})
    answers = listed(small, "chef")
    assert ("Web Developer" in next(iter(answers.values())).title, "Sous Chef" in answers) == (True, True)
    assert "Night Baker" not in answers


@pytest.mark.parametrize(
    ("role", "refusal", "hidden", "kept"),
    [
        ("Auditor", "management roles", ["Depot Manager"], ["Auditor", "Accountant"]),
        ("Auditor", "sales", ["Field Sales Agent"], ["Auditor", "Accountant"]),
        ("Night Packer", "no nights", ["Packer (Nights)", "Overnight Stocker"], ["Packer", "Packer, days (no nights)"]),
        ("Care Assistant", "nursing", ["Ward Nurse"], ["Care Assistant"]),
        ("Teaching Assistant", "teacher", ["History Teacher"], ["Teaching Assistant"]),
        ("Chef", "head chef", ["Head Chef"], ["Chef", "Pastry Chef"]),
        ("Chef", "kitchen work", ["Cook", "Kitchen Assistant"], ["Waiter"]),
        ("Joiner", "apprenticeships", ["Apprentice Joiner"], ["Joiner"]),
        ("Porter", "driving", ["Van Driver", "Bus Drivers"], ["Porter"]),
    ],
)
def test_a_refusal_hides_that_work_and_no_other(sample, role, refusal, hidden, kept):
    model = sample.workspace.scorer().model
    jobs = [Job(title, title=title, requirements=find_level(title, [], None)) for title in (*hidden, *kept)]
    index = JobIndex.of(model.embedder, model.cells, jobs)
    facts = with_vectors(model.embedder.encoder, [Fact("role", role, role), Fact("refusal", refusal, refusal)])
    assert {index.ids[row] for row in index.refusals.rows(facts)} == set(hidden)


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("I do not want to leave care work.", []),
        ("I am happy to relocate.", ["would_move"]),
        ("I am not willing to relocate.", []),
        ("Great team player who likes a challenge.", []),
    ],
)
def test_a_summary_gives_only_the_wishes_and_titles_that_it_states(sample, sentence, facts):
    read = sample.extract_text(f"Profile\n{sentence}\nExperience\n2019 - 2024\nPersonal care, and monitor vital signs.")
    assert [fact.kind for fact in read.facts] == facts


def test_the_latest_role_comes_first_and_a_goal_alone_is_enough(small):
    people = [
        {"id": "moved", "history": "Plumber, 2023 - 2026; Receptionist, 2005 - 2023", "licences": "Gas Safe"},
        {"id": "hoping", "goals": ["graphic designer"]},
        {"id": "leaver", "goals": ["apprenticeship"], "years": 0},
    ]
    assert small.ingest(users=people, jobs=[{"id": "learn", "title": "Apprentice Joiner"}]).empty == []
    best = {person["id"]: small.recommend(person["id"]).recommendations[0] for person in people}
    assert (best["moved"].title, best["moved"].strength) == ("Plumber", "strong")
    assert ("Graphic Designer" in best["hoping"].title, best["leaver"].job) == (True, "learn")


def test_a_nurse_with_no_licence_gets_assistants_posts_first_and_the_licence_is_named(small):
    facts = [("role", "Staff Nurse, 2014 - 2024"), ("no_licence", "RN"), ("goal", "healthcare assistant")]
    jobs = list(listed(small, small.add_user(facts=facts)).values())
    nursing = [job for job in jobs if "Nurse" in job.title]
    assert [job.title for job in jobs[:2]] == ["Healthcare Assistant"] * 2
    assert nursing
    assert all(job.strength == "weak" and "nursing registration" in job.reason for job in nursing)


def test_an_advert_that_states_its_hours_only_in_its_text_has_them(empty):
    load_taxonomy(empty)
    texts = {
        "This is a permanent, part-time post.": ["part-time"],
        "We are looking for a full time clerk.": ["full-time"],
        "Hours: Part time": ["part-time"],
        "You will train our full-time and part-time staff.": [],
    }
    empty.ingest(jobs=[{"id": text, "title": "Clerk", "description": text} for text in texts])
    assert {text: empty.job(text).terms.employment_types for text in texts} == texts


def test_a_refused_shift_is_known_from_an_advert_that_says_it_is_worked(small):
    adverts = {
        "stated": "Permanent night shifts, 10pm to 6am.",
        "listed": "You must be able to work evenings, nights and weekends.",
        "denied": "There are no night shifts.",
        "perhaps": "You may be asked to work nights.",
        "choice": "Choose day or night shifts.",
        "other": "Weekend work is part of the job.",
    }
    small.ingest(jobs=[{"id": id_, "title": "Baker", "description": text} for id_, text in adverts.items()])
    user = small.add_user(facts={"role": "Baker, since 2015", "refusal": "night work"})
    offered = {job.job for job in small.recommend(user, 200).recommendations}
    assert adverts.keys() - offered == {"stated", "listed"}
