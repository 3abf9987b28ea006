"""What a counsellor reads aloud about a match."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.store.records import read_person
from models.attribution import Game
from recommender import Person
from recommender.reasons.match import MOST_MISSING
from tests.support import chromium_page, service

BOOKKEEPER = "Experience\nBookkeeper, 2015 - present\nProcess invoices every week.\nSkills\nXero, Git"


def job(id_, **fields):
    return {"id": id_, "title": "Bookkeeper", "location": "Leeds, UK"} | fields


@pytest.fixture
def clerk(small):
    small.ingest(users=[{"id": "c", "text": BOOKKEEPER, "location": "Bradford, UK"}])
    return small


def test_a_reason_names_the_role_the_level_the_distance_and_the_checks(clerk):
    text = "Process invoices.\nYou must be a qualified accountant."
    clerk.ingest(jobs=[job("j", title="Senior Bookkeeper", description=text)])
    why = clerk.explain("c", "j", "paths")
    assert why.sentence == (
        "Senior Bookkeeper is a fair match. It is the same line of work as your role as Bookkeeper. "
        f"It is a step up and {why.distance_km:.0f} km from your home. It asks for “process invoices”, which you have. "
        "Check first: accountant's qualification."
    )
    (need,) = [need for need in why.needs if need.status == "matched"]
    assert (need.asks, need.held.evidence) == ("Process invoices.", "Process invoices every week.")
    (listed,) = [each for each in clerk.candidates("j", 50).candidates if each.user == "c"]
    assert "their role as Bookkeeper" in listed.reason


def test_what_an_occupation_takes_for_granted_is_covered_in_the_words_and_in_the_score(clerk):
    clerk.ingest(jobs=[job("j", skills=["credit control", "Tableau"], optional_skills=["Jira"])])
    why = clerk.explain("c", "j", "paths")
    assert {need.label: need.status for need in why.needs} == {"credit control": "occupation", "Tableau": "missing"}
    scorer = clerk.workspace.scorer()
    (profile,) = scorer.profiles([read_person(clerk.workspace.graph, "c")])
    bare = replace(profile, items=[item._replace(covers=item.covers[:0]) for item in profile.items])
    covered, uncovered = scorer.score_jobs([profile, bare], [scorer.jobs.row("j")]).fits[:, 0]
    assert covered > uncovered


def test_of_a_choice_one_is_enough_and_a_few_at_most_are_missing(clerk):
    tools = "We use Tableau.\nWe use Docker.\nWe use Jira.\nWe use Figma.\nWe use Revit.".replace(
        "We use", "You must know"
    )
    clerk.ingest(
        jobs=[job("either", description="Experience with Xero or QuickBooks."), job("many", description=tools)]
    )
    clerk.ingest(jobs=[job("example", description="Track your work with tools such as Jira.")])
    assert clerk.explain("c", "example", "paths").missing_skills == []
    either, many = clerk.explain_many("c", ["either", "many"], "paths")
    assert ([skill.label for skill in either.matched_skills], either.missing_skills) == (["Xero"], [])
    assert len(many.missing_skills) == MOST_MISSING


@given(st.integers(1, 120), st.randoms(use_true_random=False))
def test_masking_items_covers_what_removing_them_does(sample, number, random):
    scorer = sample.workspace.scorer()
    (profile,) = scorer.profiles([read_person(sample.workspace.graph, f"user_{number}")])
    rows = random.sample(range(len(scorer.jobs.ids)), 20)
    mask = [at == 0 or random.random() < 0.5 for at in range(len(profile.items))]
    kept = replace(profile, items=[item for item, keep in zip(profile.items, mask, strict=True) if keep])
    masked = Game(scorer, profile, rows)._compared(np.array([mask], float))
    removed = Game(scorer, kept, rows)._compared(np.ones((1, sum(mask))))
    assert masked.skill_shares == pytest.approx(replace(removed, masks=None).skill_shares)


def test_a_skill_that_is_near_one_of_the_persons_is_covered(esco):
    wanted = ["human resource management", "Java (computer programming)", "work in teams", "petroleum"]
    advert = {"id": "j", "title": "HR Officer", "skills": wanted[:3], "optional_skills": wanted[3:]}
    esco.ingest(jobs=[advert])
    esco.train()
    why = esco.explain(Person(skills=["personnel management", "Python"]), "j", "paths")
    assert [(pair.wanted, pair.held.label) for pair in why.related_skills] == [(wanted[0], "personnel management")]
    assert why.missing_skills == [wanted[1]]


def test_pages_for_clients_keep_the_workings_until_they_are_asked_for(sample):
    best = sample.recommend("user_99")
    jargon = ("Q-value", "SHAP", "LIME", best.model_version)
    with service(sample) as url, chromium_page() as page:
        for path in ("person?", "plan?", "history?", f"match?job={best.recommendations[0].job}&"):
            page.goto(f"{url}/{path}user=user_99")
            assert [word for word in jargon if word in page.locator("body").inner_text()] == []
        page.get_by_text("How the score was worked out").click()
        assert all(word in page.locator("body").inner_text() for word in jargon)


def test_what_an_employer_tells_of_its_own_doing_is_never_missing(clerk):
    texts = {"told": "We keep our reports in Tableau.", "asked": "We need you to know Tableau."}
    clerk.ingest(jobs=[job(id_, description=text) for id_, text in texts.items()])
    assert [clerk.explain("c", id_, "paths").missing_skills for id_ in texts] == [[], ["Tableau"]]
