"""Skills and occupations in everyday words, wherever they are typed or loaded."""

import httpx
import pytest

from cypher.core.errors import NotFoundError
from recommender import Person
from tests.support import chromium_page, cli, held, service

MEANINGS = {"sales": "sales activities", "Payroll": "manage payroll", "teamwork": "teamwork principles"}
NURSE = "nurse responsible for general care"


def test_table_cells_are_read_by_meaning_and_the_rest_become_their_own(esco):
    skills = [*MEANINGS, "quillet tuning", "public speaking"]
    summary = esco.ingest(users=[{"id": "p", "skills": skills, "occupations": ["Registered Nurse"]}])
    assert held(esco, "p") == {*MEANINGS.values(), "quillet tuning", "public speaking"}  # and not teaching that
    assert summary.read_as == {name.lower(): label for name, label in MEANINGS.items()} | {"registered nurse": NURSE}


def test_corrections_say_how_each_word_was_read(esco, esco_home):
    esco.add_user("p", skills=["sales"])
    said = cli(esco_home, "user", "correct", "p", "--add", "payroll", "--add", "quillet tuning", "--remove", "sales")
    assert "'payroll' is read as 'manage payroll'" in said.stdout
    assert "'quillet tuning' is in no taxonomy" in said.stdout
    assert held(esco, "p") == {"manage payroll", "quillet tuning"}
    with pytest.raises(NotFoundError, match="Nearest: Python"):
        esco.correct("p", add=["Pyhton"])
    with pytest.raises(NotFoundError, match=r"Nearest: .*teacher"):
        esco.correct("p", add=["teacher"], occupations=True)
    with service(esco) as url:
        answer = httpx.patch(f"{url}/api/user?user=p", json={"add": ["registered nurse"], "occupations": True}).json()
    assert answer["notes"] == [f"'registered nurse' is read as '{NURSE}'."]


@pytest.mark.parametrize(
    ("typed", "first"),
    [("sales", "sales activities"), ("pyhton", "Python (computer programming)"), ("project man", "project management")],
)
def test_suggestions_go_by_meaning_by_the_start_of_a_word_and_by_spelling(esco, typed, first):
    labels = [each.label for each in esco.suggest(typed)]
    assert labels[0] == first
    assert "shale gas" not in labels


def test_typed_skills_and_targets(sample):
    result = sample.recommend(Person(skills=["payroll"]), 1)
    assert result.notes == ["'payroll' is read as 'run payroll'."]
    advice = sample.advise("user_1", "software engineer")
    assert advice.route[-1].id == "occupation:software developer"
    assert advice.notes[0].startswith("'software engineer' is read as 'software developer'.")


def test_the_page_suggests_as_people_type_and_says_how_it_read_them(small):
    small.ingest(users=[{"id": "p", "skills": ["SQL", "payroll whispering"]}])
    with service(small) as url, chromium_page() as page:
        page.goto(f"{url}/person?user=user_1")
        page.get_by_label("Add a skill").press_sequentially("payroll")
        page.locator("#skills option[value='run payroll']").wait_for(state="attached")
        assert "whispering" not in page.content()
        page.keyboard.press("Enter")
        page.get_by_text("'payroll' is read as 'run payroll'.").wait_for()
