import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.linking.linker import Document
from tests.ingest.reading import labels


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("Led R&D; less travel; swift delivery", [], ["R", "LESS", "Swift"]),
        ("I excel at work and react quickly. Go the extra mile.", [], ["Microsoft Excel", "React", "Go"]),
        ("Skills: R,SQL,PHP", ["R", "SQL", "PHP"], []),
        ("C++17 and C#.", ["C++", "C#"], ["C"]),
        ("Built apps in Swift and React, shipped with Docker.", ["Swift", "React", "Docker"], []),
        ("No Java experience. Python daily.", ["Python"], ["Java"]),
        ("No experience with Java, SQL or PHP, but strong Python", ["Python"], ["Java", "SQL", "PHP"]),
        ("I have never used Java, SQL or PHP.\nUnfamiliar with Ruby.", [], ["Java", "SQL", "PHP", "Ruby"]),
        ("Moved the site with no outage using Docker and Python.", ["Docker", "Python"], []),
        ("Ann Example\nTools: c#, c++", ["C#", "C++"], []),
        ("Skills\nMicrosoft\nExcel\nfirst\naid", ["Microsoft Excel", "first aid"], []),
        ("Experience\nCooked French dishes and baked German bread.", [], ["French", "German"]),
        ("Experience\nBarista, Java Corner, 2019 - 2024\nBookkeeper\nRuby Lettings\n2015 - 2019", [], ["Java", "Ruby"]),
        ("Hobbies\nYoga\nMY TOOLBOX\nPython", ["Python"], ["teach yoga"]),
        ("References\nPAT JONES\nHead of SQL\nWhat I can do\nPython", ["Python"], ["SQL"]),
        ("Mobile: Swift, Python\nMobile: 07700 900123", ["Swift", "Python"], []),
        ("JavaScript developer", ["JavaScript"], ["Java"]),
        ("Follows policies and procedures; maintains equipment", [], ["compile airport certification manuals"]),
        ("Nationality: Polish\nLanguages: French, German", ["French", "German"], ["Polish"]),
    ],
)
def test_what_a_phrase_states(linker, text, present, absent):
    found = labels(linker, text)
    assert found >= set(present)
    assert not found & set(absent)


def test_headings_and_boilerplate_state_nothing(linker):
    assert labels(linker, "Work History\nExperience\nEducation") == set()
    advert = "Write SQL queries."
    ending = (
        "\nWe are an equal opportunity employer and value diversity.\nBenefits\nHealth insurance\nYoga classes\nPension"
    )
    assert labels(linker, advert + ending, "Job") == labels(linker, advert, "Job")


def test_a_loose_title_needs_its_context(linker):
    assert labels(linker, "", "Job", "driver") == labels(linker, "", "Job", "teacher") == set()
    assert "car and van delivery driver" in labels(linker, "Deliver parcels by van to customers.", "Job", "Driver")
    assert "politics lecturer" not in labels(linker, "Teach maths to pupils.", "Job", "Teacher")


def test_loose_aliases_in_structured_records(vocabulary_and_linker):
    find = vocabulary_and_linker[0].find
    assert find("Occupation", "driver") is find("Occupation", "teacher") is None
    assert find("Skill", "python").label == "Python (computer programming)"


def test_recency_and_optional_skills(linker):
    cv = "Experience\nData Analyst, 2020 - 2026\nUsed SQL.\nWeb Developer, 2010 - 2014\nUsed PHP."
    person, job = linker.link([Document("User", cv), Document("Job", "SQL is required. PHP is a plus.")])
    assert {link.evidence: link.recency for link in person.occupations} == {"Data Analyst": 1.0, "Web Developer": 0.35}
    assert {link.evidence[:3]: link.essential for link in job.skills} == {"SQL": True, "PHP": False}


CV = """{first} {last}
{first}.{last}@example.org | +44 7700 900123
Date of birth: {year} | Sex: {sex}
Summary
{first} is a registered nurse in acute care. {they} {verb} a team of 5 and {their} patients recover well.
Experience
Staff Nurse, 2019 - present
{first} {last} administered medication to 300 patients a week.
Skills
Ruby, first aid
"""
NAMES = st.from_regex(r"[B-DF-HJ-NP-TV-Z]([aeiou][bdgkmnrtz]){2,3}", fullmatch=True) | st.sampled_from(
    ["Ruby", "Baker", "Mason", "Cook"]
)
PRONOUNS = [("She", "leads", "her", "female"), ("He", "leads", "his", "male"), ("They", "lead", "their", "other")]


@given(NAMES, NAMES, st.sampled_from(PRONOUNS), st.integers(1950, 2005))
def test_who_a_person_is_changes_nothing_and_is_not_kept(linker, first, last, pronouns, year):
    def linked(first, last, pronouns, year):
        words = dict(zip(("they", "verb", "their", "sex"), pronouns, strict=True))
        return linker.link([Document("User", CV.format(first=first, last=last, year=year, **words))])[0]

    result = linked(first, last, pronouns, year)
    assert result == linked("Firstname", "Lastname", PRONOUNS[0], 1980)
    assert result.skills
    assert not any(re.search(r"\d|@", link.evidence) for link in result.skills)


def test_a_document_does_not_depend_on_its_batch(linker):
    documents = [
        Document("Job", text, title="Analyst")
        for text in ("Write SQL queries.", "Weld steel frames and read drawings.")
    ]
    assert linker.link(documents) == [linker.link([document])[0] for document in documents]


@pytest.mark.parametrize(
    "stock",
    [
        "The ideal candidate should have all of the following",
        "Key Responsibilities",
        "Our agency protects public health by supplying clean water to millions of residents.",
        "Staff enjoy a generous pension plan and subsidised yoga classes.",
    ],
)
def test_stock_phrases_are_no_demand(linker, stock):
    assert labels(linker, f"{stock}\nWrite SQL queries.", "Job") == labels(linker, "Write SQL queries.", "Job")


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("The successful candidate must have excellent writing skills.", {"assess candidates", "teach writing"}),
        ("Accurate data entry.", {"supervise data entry"}),
        ("Process A/P and A/R.", {"R"}),
    ],
)
def test_a_skill_needs_the_words_of_its_name(esco_linker, text, absent):
    assert not labels(esco_linker, text, "Job") & absent


def test_a_recruiters_duty_is_still_a_demand(esco_linker):
    assert "assess candidates" in labels(esco_linker, "Interview and assess candidates for our vacancies.", "Job")
