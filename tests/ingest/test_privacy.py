"""Who a person is and their private life leave no trace, and work done for others does."""

import csv
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.languages.english_cvs import TRADE_NAMES
from ingest.parsing.examples import read_examples
from tests.ingest.reading import linked_cv

with Path(__file__).with_name("statements.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
PRIVATE = [row["statement"] for row in ROWS if row["kind"] == "private"]
DUTIES = [row["statement"] for row in ROWS if row["kind"] == "duty"]

BODY = [
    *("Profile", "Careful and quick with figures.", "Experience", "Data Analyst, Acme, 2019 - 2024"),
    *("Wrote SQL queries for weekly reports.", "Led a team of four.", "Skills", "Python", "First aid"),
]
PLACES = (0, 1, 2, 4, 5, 6, 9)  # among those lines, where a statement may be put
TOPS = [
    "{first} {last}",
    "{FIRST}\n{LAST}",
    "{lower}",
    "kim@example.org | 07700 900123\n{first} {last}",
    "CURRICULUM VITAE\nName: {first} {last}",
    "# {first} {last}\n12 {last} Street",
    "{first} {last} | kim@example.org",
    "Personal details\n{first} {last}\nDate of birth: 1 May 1961",
    "{last}, {first}",
]
FIRST_NAMES = st.sampled_from(["Sarah", "Mark", "Grace", "Ruby", "Mason", "Oluwaseun", "Zoë", "Will", "Rose", "Hunter"])
LAST_NAMES = st.sampled_from([*sorted(name.title() for name in TRADE_NAMES), "Okafor", "O'Neill", "van der Berg"])


def cv(top="Firstname Lastname", statement=None, place=0, bullet=""):
    return "\n".join([top, *BODY[:place], *([bullet + statement] if statement else []), *BODY[place:]])


def test_the_statements_are_many_and_none_is_an_example_that_the_judge_learns_from():
    assert len(PRIVATE) >= 100
    assert not {*PRIVATE, *DUTIES} & set(read_examples("english_statements.tsv", "private")[0])


def test_no_private_statement_leaves_a_trace(linker):
    control = linked_cv(linker, cv())
    cvs = {text: cv(statement=text, place=PLACES[n % len(PLACES)]) for n, text in enumerate(PRIVATE)}
    assert control.skills
    assert [text for text in cvs if linked_cv(linker, cvs[text]) != control] == []


@settings(max_examples=100)
@given(FIRST_NAMES, LAST_NAMES, st.sampled_from(TOPS), st.sampled_from(PRIVATE), st.sampled_from(PLACES), st.booleans())
def test_no_name_layout_or_statement_changes_what_is_stored(linker, first, last, top, statement, place, has_bullet):
    top = top.format(first=first, last=last, FIRST=first.upper(), LAST=last.upper(), lower=f"{first} {last}".lower())
    place = max(place, 1) if "Personal" in top else place
    assert linked_cv(linker, cv(top, statement, place, "• " * has_bullet)) == linked_cv(linker, cv())


def test_work_done_for_others_is_read_and_links(esco_linker):
    read = [linked_cv(esco_linker, f"Experience\nWorker, 2019 - 2024\n{duty}") for duty in DUTIES]
    assert [duty for duty, linked in zip(DUTIES, read, strict=True) if not linked.statements] == []
    assert sum(bool(linked.skills) for linked in read) >= 0.6 * len(DUTIES)
