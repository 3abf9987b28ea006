"""Advice that opens jobs, the courses that teach it, and routes."""

import pytest

from cypher.core.entities import LEVELS
from cypher.core.errors import InputError, NotFoundError
from cypher.store.moves import FEWEST_MOVERS
from recommender import Filters, Person
from recommender.actions.advising import NOTHING_OPENS
from tests.support import cli

IN_YORK = Filters(location="York, UK", within=5)
COURSES = """Courses for the spring
Course name;Provider;Link;Skills taught;Duration;Status
Dashboards from scratch;Example College;https://example.org/tableau;Tableau;6 weeks;open
Last year's dashboards;Example College;;Tableau;;closed
ACCA exam preparation;Example Institute;javascript:alert(1);;;
"""


def vacancy(id_, *skills, **fields):
    return {"id": id_, "title": "Bookkeeper", "location": "York, UK", "skills": ["process invoices", *skills]} | fields


@pytest.fixture
def clerk(small):
    small.add_user("c", {"role": "Bookkeeper, since 2015", "home": "York, UK"}, ["process invoices"])
    return small


@pytest.fixture
def market(clerk):
    clerk.ingest(
        jobs=[
            *(vacancy(f"tableau {n}", "Tableau") for n in range(2)),
            vacancy("both", "Tableau", "Jira"),
            *(vacancy(f"licensed {n}", licences="ACCA") for n in range(3)),
            vacancy("closed group", "Figma", restricted="internal"),
            vacancy("other work", title="Welder", skills=["MIG welding"], licences="forklift licence"),
        ]
    )
    return clerk


def test_advice_names_what_opens_the_most_jobs_within_reach_with_those_jobs(market):
    openings = market.advise("c", filters=IN_YORK).openings
    assert [(each.kind, each.label, each.jobs_asking, sorted(job.job for job in each.jobs)) for each in openings] == [
        ("licence", "accountant's qualification", 3, ["licensed 0", "licensed 1", "licensed 2"]),
        ("skill", "Tableau", 3, ["tableau 0", "tableau 1"]),
    ]


def test_advice_is_what_gaining_it_really_does(market):
    assert market.explain("c", "licensed 0", "paths").strength == "fair"
    market.correct("c", add=["Tableau"], facts={"licence": "ACCA"})
    licensed, tableau = market.explain_many("c", ["licensed 0", "tableau 0"], "paths")
    assert (licensed.strength, tableau.missing_skills) == ("strong", [])
    assert [each.label for each in market.advise("c", filters=IN_YORK).openings] == []


def test_it_says_when_nothing_would_open_a_job(clerk):
    clerk.ingest(jobs=[vacancy("j", "credit control")])
    advice = clerk.advise("c", filters=IN_YORK)
    assert (advice.openings, advice.notes) == ([], [NOTHING_OPENS])


def test_advice_names_the_courses_that_teach_it(market, shared_home, tmp_path):
    path = tmp_path / "courses.csv"
    path.write_text(COURSES)
    assert market.ingest(courses=path, dry_run=True).counts["courses"]["added"] == 3
    summary = market.ingest(courses=path)
    assert summary.counts["courses"]["added"] == 3
    assert "row 5: its link is not a web address" in summary.warnings[0]
    licence, skill = market.advise("c", filters=IN_YORK).openings
    assert [(course.title, course.url) for course in licence.courses] == [("ACCA exam preparation", None)]
    assert [course.words for course in skill.courses] == ["Dashboards from scratch, Example College, 6 weeks"]
    assert "https://example.org/tableau" in cli(shared_home, "advise", "--user", "c").stdout

    assert market.ingest(courses=path).counts["courses"]["skipped"] == 3
    path.write_text(COURSES.replace("Tableau;6", "Figma;6"))
    assert market.ingest(courses=path).counts["courses"]["updated"] == 1
    assert market.advise("c", filters=IN_YORK).skills[0].courses == []


def test_a_course_that_lists_nothing_is_read_and_a_bad_table_stores_none(small, tmp_path):
    path = tmp_path / "courses.csv"
    path.write_text("title,description\nEvening class,You will learn to run payroll.\n,No title\n")
    with pytest.raises(InputError, match="row 3: a course needs a title"):
        small.ingest(courses=path)
    assert small.query("MATCH (c:Course) RETURN c") == []
    path.write_text("title,description\nEvening class,You will learn to run payroll.\nQuillets,\n")
    assert "never advised: 1, such as 'Quillets'" in small.ingest(courses=path).warnings[0]
    assert small.query("MATCH (:Course)-[:teaches]->(s) RETURN s.label AS s") == [{"s": "run payroll"}]


def test_a_route_is_mostly_one_step_from_the_current_role_and_names_the_licence(small):
    roles = [("role", "Chef, 2010 - 2018"), ("role", "Healthcare Assistant, since 2018")]
    advice = small.advise(small.add_user(facts=roles), "registered nurse")
    (step,) = advice.route
    assert (advice.start.label, step.label) == ("Healthcare Assistant", "registered nurse")
    assert step.licences == ["nursing registration"]
    assert step.skills_to_gain
    assert "monitor vital signs" not in step.skills_to_gain


def test_no_route_passes_through_a_level_above_its_target(sample):
    targets = [row["o"] for row in sample.query("MATCH (o:Occupation) RETURN o.label AS o ORDER BY o")]
    for number, target in enumerate(targets, 1):
        *before, last = sample.advise(f"user_{number}", target, 1).route
        assert last.label == target
        assert all(LEVELS.index(step.level) <= LEVELS.index(last.level) for step in before)


def test_a_route_prefers_the_moves_that_five_people_made(small):
    def movers(numbers):
        history = "Financial Analyst, since 2022; Accountant, 2018 - 2022; Payroll Officer, 2014 - 2018"
        small.ingest(users=[{"id": f"mover {n}", "history": history} for n in numbers])
        route = small.advise(Person(occupations=["payroll officer"]), "financial analyst").route
        return [(step.label, step.movers) for step in route]

    small.query("MATCH (u:User) DETACH DELETE u", write=True)
    assert movers(range(FEWEST_MOVERS - 1)) == [("financial analyst", None)]
    assert movers([FEWEST_MOVERS]) == [("accountant", 5), ("financial analyst", 5)]


def test_a_target_keeps_the_level_that_it_states_and_may_be_a_title_of_no_occupation(clerk):
    step = clerk.advise("c", "senior accountant").route[-1]
    assert (step.label, step.level, step.education) == ("senior accountant", "senior", "bachelor's degree")
    with pytest.raises(NotFoundError, match="not a known occupation"):
        clerk.advise("c", "beekeeper")
    clerk.ingest(jobs=[{"id": "b", "title": "Beekeeper", "skills": ["keep bees"]}])
    assert [(step.label, step.open_jobs) for step in clerk.advise("c", "beekeeper").route] == [("beekeeper", 1)]


def test_a_target_has_the_jobs_of_its_own_rank_and_a_director_s_is_reached_by_promotion(clerk):
    titles = ["Bookkeeping Manager", "Bookkeeping Intern", "Bookkeeper", "Senior Bookkeeper", "Bookkeeping Director"]
    clerk.ingest(jobs=[vacancy(title, title=title) for title in titles])
    assert clerk.advise("c", "bookkeeping manager", filters=IN_YORK).route[-1].open_jobs == 1
    route = clerk.advise("c", "bookkeeping director", filters=IN_YORK).route
    assert [(step.label, step.level) for step in route] == [
        ("Senior Bookkeeper", "senior"),
        ("bookkeeping director", "director"),
    ]


def test_a_route_starts_from_the_role_that_is_still_held(small):
    cv = "CHEF\nExperience\nHealthcare Assistant, 2018 - present\nWound care.\nChef, 2010 - 2018\nPlan menus.\n"
    assert small.advise(Person(text=cv), "registered nurse").start.label == "Healthcare Assistant"


def test_a_practical_nurse_s_title_does_not_stand_for_a_registered_nurse_s_licence(small):
    user = small.add_user(facts={"role": "Staff Nurse, since 2015", "licence": "LVN"})
    assert small.advise(user, "registered nurse").route[-1].licences == ["nursing registration"]
