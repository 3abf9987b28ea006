"""What is read from a CV's text. Every CV here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.errors import InputError
from ingest.linking.linker import Document
from ingest.parsing.cv.career import recencies
from ingest.parsing.cv.identity import find_home
from ingest.parsing.cv.language import check_language
from ingest.parsing.cv.periods import Period, find_period
from tests.ingest.reading import labels, linked_cv


def facts(linker, text, *kinds):
    return [
        fact.words if fact.kind == "role" else fact.value
        for fact in linked_cv(linker, text).facts
        if fact.kind in kinds
    ]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2019-2024", "2019", "2024"),
        ("2011-12", "2011", "2012"),
        ("2019-03 - 2021-11", "2019-03", "2021-11"),
        ("03/2019 to 11/2021", "2019-03", "2021-11"),
        ("15.03.2019 – 01/02/2021", "2019-03", "2021"),
        ("Sept. 2019 until now", "2019-09", None),
        ("Jan '19 - Mar '21", "2019-01", "2021-03"),
        ("May - July 2020", "2020-05", "2020-07"),
        ("2021 - Ongoing", "2021", None),
        ("2021 –", "2021", None),
        ("since June 2022", "2022-06", None),
    ],
)
def test_periods(text, start, end):
    assert find_period(f"Cook\t{text}")[0] == Period(start, end)


BOTH = ["Data Analyst, 2021 to now", "Baker, 2009 to 2021"]


@pytest.mark.parametrize(
    "history",
    [
        "Experience\nData Analyst, Acme, 2021 - present\nWrote SQL.\nBaker, Miller & Sons, 2009 - 2021",
        "Experience\nBaker, Crumbs, 2009 \xad 2021\nData Analyst, Acme, 2021 \xad ongoing",
        "WORK\nAcme Ltd\nData Analyst\n2021 - present\nCrumbs\nBaker\n2009 - 2021",
        "Employment\n2021\nto\ncurrent\nData Analyst\nCook Partners\n2009\nto\n2021\nBaker\nCrumbs",
        "Experience\nAcme, Austin, TX Data Analyst 2021 - now\nCrumbs Ltd Baker 2009 - 2021 Baked bread for shops.",
        "Personal details\nNationality: Irish\nMy story so far\nData Analyst | Acme | 2021 - now\nBaker | 2009 - 2021",
        "Education\nBEd, 2005 - 2008\nIndustry Experience\nData Analyst\t2021 - now\nBaker\t2009 - 2021",
        "Education\nBA, 2005 - 2008\nWhere I have worked\nData Analyst\t2021 - now\nBaker\t2009 - 2021",
        "Work experience\nDates 2021 - now\nOccupation or position held Data Analyst\nDates 2009 - 2021\n"
        "Occupation or position held Baker\nName and address of employer Crumbs",
        "Experience\nData\t\r \xa0Analyst\t\r \xa02021\t\r \xa0-\t\r \xa0now\nBaker 2009 - 2021",
        "Experience\nJob title: Data Analyst\nFrom: 2021\nTo: till date\nJob title: Baker\nFrom: 2009\nTo: 2021",
        "I was a Baker from 2009 to 2021. Since 2021 I have been a Data Analyst.",
        "Experience\nData Analyst, 01.02.2021 - now\nPatient, Elm Clinic, 2020 - 2021\nBaker - Crumbs - 2021 - 2009",
        "I have worked as a Data Analyst at Acme since 2021.\nI worked as a Baker from 2009 to 2021.",
        "Experience\nData Analyst, 2021 - now\nCareer break\n2020 - 2021\nBaker, 2009 - 2021\n"
        "Certificates\n2022 - 2024 Cloud Architect\nReferees\nJo Low, Airport Director, 2010 - 2020",
    ],
)
def test_roles_in_any_layout(linker, history):
    assert facts(linker, f"Kim Example\n{history}", "role") == BOTH


def test_a_degree_among_roles_is_none_and_a_role_needs_no_dates(linker):
    cv = "Experience\nAcme Ltd Data Analyst Leeds\nWrote SQL.\n2010 Bachelor of Arts, Society Member"
    assert facts(linker, cv, "role", "education") == ["Data Analyst", "bachelor"]


def test_a_title_is_as_written_and_volunteering_is_a_role(linker):
    cv = "Kim Example\nExperience\n2015 - 2024 Senior web developer, Acme\nVolunteering\nBus Driver, 2012 - 2013"
    assert facts(linker, cv, "role") == ["Senior web developer, 2015 to 2024", "Bus Driver, 2012 to 2013"]


@pytest.mark.parametrize(
    ("history", "level", "years"),
    [
        ("Data Analyst, 2028 - present", "entry", "1"),
        ("Data Analyst, 2020 - 2026\nBaker, 2022 - 2024", "experienced", "6"),
        ("Senior Data Analyst, 1985 - 2026", "senior", "15"),
        ("Finance Director, 2020 - present", "director", "9"),
        ("Assistant to CFO, 2020 - 2026", "experienced", "6"),
        ("Marketing Intern, Jun 2029 - Sep 2029", "intern", "0"),
    ],
)
def test_level_and_years(linker, history, level, years):
    assert facts(linker, f"Experience\n{history}", "level", "years") == [level, years]


def test_a_headline_says_which_role_gives_the_level(linker):
    cv = "Kim Example\nSenior Data Analyst\nExperience\nBus Driver, 2025 - now\nSenior Data Analyst, 2015 - 2026"
    assert facts(linker, cv, "level") == ["senior"]


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 12)), min_size=1, max_size=5))
def test_breaks_and_age_change_no_recency(stints):
    def periods(year, with_breaks):
        for length, pause in stints:
            yield Period(str(year), str(year + length))
            year += length + pause * with_breaks

    ages = recencies(list(periods(1960, with_breaks=True)))
    assert ages == recencies(list(periods(1990, with_breaks=False))) == sorted(ages)
    assert ages[-1] == 1 > max(ages[:-1], default=0)


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("Education\nB.S. Chemistry, Boston, MA\nHigh school diploma", ["bachelor"]),
        ("Education\nMSc Statistics (expected 2031)\nBA History, 2028", ["bachelor"]),
        ("Education\nBachelor of Arts\nExpected June 2031\nNVQ Level 3 Catering", ["vocational"]),
        ("Summary\nI hold an MBA.", ["master"]),
        ("Skills\nMS Office\nScrum Master\nExperience\nTaught high school pupils and bachelor students.", []),
    ],
)
def test_education(linker, text, level):
    assert facts(linker, text, "education") == level


def test_the_evidence_of_education_has_no_date_or_school(linker):
    (fact,) = linked_cv(linker, "Education\n1984 BSc Physics, St Agnes Catholic College").facts
    assert fact.evidence == "BSc Physics"


@pytest.mark.parametrize(
    ("text", "held", "lacked"),
    [
        ("Tickets\nFLT counterbalance, valid to 2031\nNo driving licence.", ["forklift"], ["driving"]),
        ("QUALIFICATIONS\nFORKLIFT LICENCE\nNO DRIVING LICENCE", ["forklift"], ["driving"]),
        ("Experience\nHGV Driver, 2019 - 2024", ["heavy-goods"], []),
        ("Profile\nI am not yet licensed here.\nExperience\nStaff Nurse, 2019 - 2024", [], ["nursing"]),
        ("Experience\nCarer, 2019 - 2024\nReported changes to the registered nurse.", [], []),
        ("Licences\nStudying for the CPA\nEducation\nGCSE Art, PE", [], []),
    ],
)
def test_licences(linker, text, held, lacked):
    assert (facts(linker, text, "licence"), facts(linker, text, "no_licence")) == (held, lacked)


def test_languages_are_those_that_one_could_work_in(linker):
    cv = "Summary\nSold to the German market. Fluent in Spanish.\nLanguages\nPolish (native), French (basic)"
    assert [(fact.value, fact.evidence) for fact in linked_cv(linker, cv).facts] == [
        ("es", "Fluent in Spanish"),
        ("pl", "Polish"),
    ]


def test_a_wish_is_never_experience(linker):
    cv = (
        "Kim Example\nProfile\nI hope to become a web developer. Because of my asthma I do not want any bakery work. "
        "Available part-time only.\nExperience\nBaker, 2015 - 2026\nBaked bread, at first part-time."
    )
    linked = linked_cv(linker, cv)
    assert [(fact.kind, fact.value) for fact in linked.facts][-3:] == [
        ("goal", "web developer"),
        ("refusal", "bakery work"),
        ("hours", "part-time"),
    ]
    assert "asthma" not in repr(linked)
    assert [link.evidence for link in linked.occupations] == ["Baker"]
    assert {link.evidence for link in linked.skills} <= {"Baked bread, at first part-time."}


@pytest.mark.parametrize(
    ("top", "town"),
    [
        ("Kim Example\n3 Mason Road, Leeds LS2 9JT", "Leeds, UK"),
        ("Kim Example | kim@example.org | Austin, TX 78701", "Austin, TX"),
        ("Kim Example\nAddress: Flat 2, 9 High Street, Otley, UK", "Otley, UK"),
        ("Kim Example\nProfile\nA welder based in Sheffield.", "Sheffield"),
        ("Name: Kim Example\nAddress: 4 Elm Road, York YO1 7HH", "York, UK"),
        ("Kim Example, 14 Mill Lane, Wakefield, WF1 2AB", "Wakefield, UK"),
        ("Kim Example • Atlanta, GA • (404) 555-0100", "Atlanta, GA"),
        ("FLORENCE\nLINCOLN", ""),
        ("Kim Example\nPlace of birth: Lagos, Nigeria", ""),
        ("Kim Example\nWelder, 2019 - 2024\nLeeds, UK", ""),
    ],
)
def test_home_town(top, town):
    assert find_home(f"{top}\nExperience\nWelded frames in York.") == town


@pytest.mark.parametrize(
    ("role", "right", "wrong"),
    [
        ("Team Leader, 2019 - 2024\nCoached agents who answered customers' calls.", None, "leader"),
        ("Registered Nurse, 2019 - 2024\nGave general care and medicines on a ward.", "nurse", "assistant"),
        ("HGV Class 2 Driver, 2019 - 2024", "cargo vehicle driver", "taxi"),
        ("Crew Member, 2019 - 2024\nServed burgers and took orders at the till.", None, "deck"),
        ("Crew Member, 2019 - 2024", None, "deck"),
        ("President, 2019 - 2020\nOrganised the student chess club's evenings.", None, "executive"),
    ],
)
def test_an_occupation_is_right_or_absent(esco_linker, role, right, wrong):
    names = {occupation.id: occupation.label for occupation in esco_linker.matcher.occupations}
    found = " ".join(names[link.id] for link in linked_cv(esco_linker, f"Experience\n{role}").occupations)
    assert wrong not in found
    assert right is None or right in found


def test_an_unsure_title_gets_its_group_and_vacancies_can_settle_it(esco_linker):
    (role,) = (fact for fact in linked_cv(esco_linker, "Experience\nTeacher, 2019 - 2024").facts if fact.kind == "role")
    assert role.occupation.endswith("/isco/C23")

    ids = {occupation.label: occupation.id for occupation in esco_linker.matcher.occupations}
    wanted, cv = ids["commercial sales representative"], "Experience\nSales Consultant, 2019 - 2024"
    plain, in_demand = (esco_linker.link([Document("User", cv, demand=jobs)])[0] for jobs in ({}, {wanted: 50}))
    assert [link.id for link in in_demand.occupations] == [wanted] != [link.id for link in plain.occupations]


def test_words_that_only_look_like_a_skill(esco_linker):
    cv = "Experience\nStrapped loads on curtainsiders.\nManaged the pension scheme and payroll."
    cv += "\nSkills\nClean DBS\nBEd\nTickets"
    found = " ".join(labels(esco_linker, cv))
    assert "payroll" in found
    assert not any(word in found for word in ("curtain", "database", "bed", "ticket"))


def test_neither_a_name_a_referee_nor_a_faith_stays_beside_a_fact(linker):
    cv = "Kim O'Dowd RN\nExperience\nCatholic Chaplain, 2019 - 2024\nReferences on request\nJo Low, SQL Trainer"
    linked = linked_cv(linker, cv)
    assert [fact.evidence for fact in linked.facts if fact.basis == "text"] == ["Chaplain", "RN"]
    assert linked.skills == []


@pytest.mark.parametrize("unit", ["a", " ", "(", "_", "\ud800", "\t-"], ids=ascii)
def test_a_long_run_of_one_character_is_passed_over(linker, unit):
    assert facts(linker, f"Experience\nBaker, 2019 - 2024\n{unit * 5000}x", "role") == ["Baker, 2019 to 2024"]


def test_a_cv_in_another_language_is_refused_unless_the_taxonomy_is_in_it():
    cv = "Expérience\nBoulanger, 2015 - 2024\nPréparation des pâtes, cuisson du pain et accueil des clients."
    with pytest.raises(InputError, match=r"cv\.txt: the CV is in French"):
        check_language("cv.txt", cv, lambda: {"en"})
    check_language("cv.txt", cv, lambda: {"fr"})
    check_language("cv.txt", "python, django, kubernetes, terraform, ansible, postgres, redis, nginx, grafana", set)


PIECES = st.sampled_from(
    [
        *("\n", "\n", "\n", "\t", ", ", " - ", " | ", ": ", ". ", "/", "&", "(", ")", "•", "…", "\n\f\n", "#", "é"),
        *("Experience", "Education", "Skills", "Objective", "Hobbies", "References", "Name", "Job title", "Leeds"),
        *("Baker", "of", "and", "Director", "Ltd", "RN", "BA", "French", "not", "I want to", "do not want", "work"),
        *("2019", "2019 - 2021", "since May 2020", "13/13/2020", "Jan - now", "Career break", "worked as", "5 years"),
    ]
)


@given(st.lists(PIECES, max_size=25).map(" ".join))
def test_any_jumble_is_read_without_a_fault(linker, text):
    assert "Leeds" in (find_home(text) or "Leeds")
    assert all(fact.value.strip() for fact in linked_cv(linker, text).facts)


def test_a_headline_with_a_department_names_the_newest_work_that_has_no_title(linker):
    cv = (
        "Kim Example\nFinance Director Northern Region\nExperience\n2019 - now\nPrepared the annual accounts.\n"
        "Bus Driver, 2010 - 2019"
    )
    assert facts(linker, cv, "level") == ["director"]
