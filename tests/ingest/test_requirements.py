import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import EDUCATION, LEVELS
from ingest.parsing.requirements.advert import requirements_of
from ingest.parsing.requirements.licences import Licence, LicenceTable
from tests.ingest.reading import read_rows

COMMON = LicenceTable()


def asked(kind, text="", title="Post", table=COMMON, **cells):
    """Values, marked ? if preferred, ~ if experience would do, and | if there is an alternative."""
    found = [each for each in requirements_of(title, text, cells, table) if each.kind == kind]
    return " ".join(e.value + "?" * (not e.essential) + "~" * e.or_experience + "|" * e.one_of for e in found)


@pytest.mark.parametrize(
    ("title", "text", "level"),
    [
        ("Finance Intern", "", "intern"),
        ("Apprentice Joiner", "", "intern"),
        ("Graduate Surveyor", "", "entry"),
        ("Kitchen Porter", "", "entry"),
        ("Accounts Clerk", "Three years of experience in accounts.", "experienced"),
        ("Quantity Surveyor", "", "experienced"),
        ("Quantity Surveyor", "This is an entry-level position.", "entry"),
        ("Quantity Surveyor", "8+ years on large sites.", "senior"),
        ("Assistant to the Director", "", "entry"),
        ("Senior Care Assistant", "", "senior"),
        ("Assistant Director, Housing", "", "senior"),
        ("Head Chef", "", "senior"),
        ("Head of Marketing", "", "director"),
        ("Lead Generation Specialist", "", "experienced"),
        ("Junior School Teacher", "This is not an entry-level role.", "experienced"),
        ("Zookeeping", "", ""),
    ],
)
def test_level(title, text, level):
    assert asked("level", text, title) == level


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("You have at least three (3) years of payroll experience.", "3"),
        ("2-4 years running Linux servers", "2"),
        ("5+ years of experience overall, with 2 years of experience in Go.", "5"),
        ("Experience: minimum 18 months", "1.5"),
        ("2 years' experience required; 5 years of experience preferred.", "2 5?"),
        ("Ideally 4 years of sales experience.", "4?"),
        ("3 years of sales experience, preferably in retail.", "3"),
        ("A degree or 4 years of experience.", "4|"),
        ("1. A bachelor's degree and two years of experience; or\n2. High school and six years of experience.", "2"),
        ("No previous experience is necessary.", "0"),
        ("Experience:\nSales: 2 years (required)", "2"),
        ("You will be mentored by a manager with 9 years of experience.", ""),
        ("We have 12 years of experience in roofing.", ""),
        ("Must be 18 years old. A 2 year contract where you gain experience.", ""),
        ("About us\nOver 10 years of experience.\nRequirements\nTact", ""),
    ],
)
def test_years(text, years):
    assert asked("years", text) == years


@pytest.mark.parametrize(
    ("text", "education"),
    [
        ("Bachelor's degree in biology required, Master's preferred.", "bachelor master?"),
        ("Bachelor's degree (Master's preferred)", "bachelor master?"),
        ("BS or MS in Computer Science", "bachelor"),
        ("A degree in history or equivalent work experience", "bachelor~"),
        ("High school diploma or equivalent and two years of experience", "school"),
        ("A master's degree in law.\nEducation and/or experience equivalent to the above.", "master~"),
        ("Nice to have\nMBA or other master's degree", "master?"),
        ("No degree required.", ""),
        ("We will fund your Master's degree. You will teach GCSE maths.", ""),
        ("A high degree of accuracy with MS Office. You teach high school students in maths.", ""),
    ],
)
def test_education(text, education):
    assert asked("education", text) == education


@pytest.mark.parametrize(
    ("title", "text", "licences"),
    [
        ("Staff Nurse - Nights", "", "nursing"),
        ("Nursery Nurse", "", ""),
        ("Nurse Recruiter", "", ""),
        ("Student Nurse", "", ""),
        ("Licensed Practical Nurse", "", "practical-nursing"),
        ("Lorry Driver", "", "heavy-goods"),
        ("Delivery Driver (E-Bike)", "", ""),
        ("Associate Attorney II", "", "law"),
        ("Secretary to an Attorney", "", ""),
        ("Care Assistant", "You must work under the direction of a registered nurse.", ""),
        ("Case Manager", "Must be registered with the NMC.", "nursing"),
        ("Rep", "A valid driver’s license is required. CPR certification is a plus.", "driving first-aid?"),
        ("Rep", "A driving licence is not required.", ""),
        ("Rep", "A driving licence may be required for some visits.", "driving?"),
        ("Clinician", "Must hold an RN or LCSW licence.", "nursing| social-work|"),
        ("Gardener", "Must have a valid pesticide applicator license.", "pesticide-applicator-licence"),
        ("Buyer", "You must manage software licences.", ""),
    ],
)
def test_licences(title, text, licences):
    assert asked("licence", text, title) == licences


def test_a_users_own_licences_add_to_the_common_ones():
    table = LicenceTable(
        [Licence("boat", "boatmaster's licence", ["BML"], ["skipper"]), Licence("nursing", "x", ["BIG"])]
    )
    assert (
        asked("licence", title="Ferry Skipper", table=table) == asked("licence", "BML essential", table=table) == "boat"
    )
    assert asked("licence", "You must be in the BIG register.", table=table) == "nursing"
    assert asked("licence", "You must think big.", table=table) == ""


@pytest.mark.parametrize(
    ("title", "text", "languages"),
    [
        ("Agent", "Fluent Dutch is essential, and German is a plus.", "nl de?"),
        ("Agent", "You speak English and either Mandarin or Korean.", "en zh| ko|"),
        ("Agent", "English or Spanish required.", "en| es|"),
        ("Italian Speaking Agent", "", "it"),
        ("Agent", "Good communication with the French market and Polish suppliers.", ""),
    ],
)
def test_languages(title, text, languages):
    assert asked("language", text, title) == languages


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("This post is open to internal candidates only.", "staff"),
        ("Only current council employees may apply.", "staff"),
        ("Applicants must be permanent in the Inspector title, or on the civil service list.", "list"),
        ("You must be enrolled at a university.", "students"),
        ("You must be comfortable teaching students.", ""),
        ("Only holders of a permanent Clerk title are encouraged to apply.", "list"),
        ("Current staff must serve a year to be eligible for a transfer.", ""),
        ("For 16-24 year olds only.", "age"),
        ("Open to internal and external candidates.", ""),
        ("Only selected candidates will be contacted. Current employees must apply via the intranet.", ""),
        ("You must be a permanent resident. You must support students.", ""),
    ],
)
def test_restrictions(text, group):
    assert asked("restriction", text) == group


def test_a_publishers_column_wins_over_the_text():
    text = "Needs a master's degree and 9 years of experience, fluent French and a driving licence."
    cells = {"level": "Entry level", "education": "High School or equivalent", "min_years": "1"}
    cells |= {"licences": "CDL; crane ticket", "languages": "de; Spanish or Italian", "restricted": "Internal"}
    kinds = ("level", "years", "education", "licence", "language", "restriction")
    found = [asked(kind, text, "Senior Fitter", **cells) for kind in kinds]
    assert found == ["entry", "1", "school", "heavy-goods crane-ticket", "de es| it|", "staff"]


def test_a_column_that_says_nothing_leaves_it_to_the_text_and_one_that_cannot_be_read_is_named():
    assert asked("level", title="Senior Fitter", level="M3") == "senior"
    assert asked("level", title="Senior Fitter", level="Mid-Senior level") == "senior"
    assert asked("years", min_years="1,5") == asked("years", min_years="1.50") == "1.5"
    assert asked("education", "A bachelor's degree.", education="Unspecified") == "bachelor"
    denials = {"education": "No degree required", "restricted": "Not internal", "licences": "Not needed"}
    assert requirements_of("Post", "", denials, COMMON) == []
    assert asked("years", min_years="Less than 1 year") == "0"
    _, (warning,) = read_rows([{"Career Level": "Purple"}])
    assert "'Purple' cannot be read as level" in warning


PIECES = [
    "3+",
    "years",
    "of",
    "experience",
    "or",
    "a",
    "bachelor's",
    "degree",
    "preferred",
    ";",
    ".",
    "\n",
    "(",
    ")",
    "RN",
    "must",
    "only",
    "fluent",
    "French",
    "no",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join) | st.text(max_size=60))
def test_every_requirement_quotes_the_advert(text):
    for each in requirements_of("Nurse", text, {}, COMMON):
        assert set(each.evidence.split()) <= {"Nurse", "…", *text.split()} or not text.isascii()
        assert each.value in {"level": LEVELS, "education": EDUCATION}.get(each.kind, [each.value])
