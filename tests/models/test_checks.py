import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import EDUCATION, FEEDBACK_KINDS, LEVELS, Event, latest_events
from models.ranking.checks import CHECKS, Applicant, Ask

BY_NAME = {check.name: check for check in CHECKS}
CODES = ("driving", "heavy-goods", "nursing", "en", "pl")
sets = st.frozensets(st.sampled_from(CODES))
applicants = st.builds(
    Applicant,
    level=st.sampled_from([None, *LEVELS]),
    years=st.none() | st.integers(0, 15),
    education=st.sampled_from([None, *EDUCATION]),
    licences=sets,
    lacks=sets,
    likely=sets,
    languages=sets,
    hours=st.sampled_from([None, "full-time", "part-time"]),
    takes_a_step_down=st.booleans(),
)
VALUES = {
    "level": LEVELS,
    "years": ("0", "0.5", "3", "15"),
    "education": EDUCATION,
    "licence": CODES,
    "language": CODES,
    "restriction": ("staff", "list", "students", "age", "other"),
    "hours": ("", "part-time", "full-time or part-time"),
}


@pytest.mark.parametrize(
    ("name", "asks", "person", "statuses"),
    [
        ("level", [Ask("senior")], Applicant(level="experienced"), ["met"]),
        ("level", [Ask("director")], Applicant(level="experienced"), ["unmet"]),
        ("level", [Ask("entry")], Applicant(level="director"), ["met"]),
        ("level", [Ask("senior")], Applicant(), ["unknown"]),
        ("years", [Ask("5")], Applicant(years=5), ["met"]),
        ("years", [Ask("5")], Applicant(years=4), ["unknown"]),
        ("years", [Ask("5")], Applicant(years=3), ["unmet"]),
        ("years", [Ask("5", True)], Applicant(years=3), ["unknown"]),
        ("years", [Ask("0")], Applicant(), ["met"]),
        ("education", [Ask("bachelor")], Applicant(education="master"), ["met"]),
        ("education", [Ask("bachelor")], Applicant(education="vocational"), ["unmet"]),
        ("education", [Ask("bachelor", True)], Applicant(education="vocational"), ["unknown"]),
        ("education", [Ask("bachelor")], Applicant(), ["unknown"]),
        ("licence", [Ask("law"), Ask("gas")], Applicant(licences=frozenset({"gas"})), ["unknown", "met"]),
        ("licence", [Ask("law", True), Ask("gas", True)], Applicant(licences=frozenset({"gas"})), ["met", "met"]),
        ("licence", [Ask("heavy-goods")], Applicant(lacks=frozenset({"driving"})), ["unmet"]),
        ("language", [Ask("pl")], Applicant(languages=frozenset({"en"})), ["unknown"]),
        ("restriction", [Ask("staff")], Applicant(), ["unmet"]),
        ("restriction", [Ask("students")], Applicant(level="intern"), ["unknown"]),
        ("hours", [Ask("full-time")], Applicant(hours="part-time"), ["unmet"]),
        ("hours", [Ask("")], Applicant(hours="part-time"), ["unknown"]),
        ("hours", [Ask("full-time or part-time")], Applicant(hours="part-time"), ["met"]),
    ],
)
def test_a_requirement_is_met_unmet_or_unknown(name, asks, person, statuses):
    assert [outcome.status for outcome in BY_NAME[name].outcomes(asks, person)] == statuses


@given(applicants, st.data())
def test_a_check_reads_only_what_it_names_and_an_unmet_one_always_counts_in_full(person, data):
    for check in CHECKS:
        ask = data.draw(st.builds(Ask, st.sampled_from(VALUES[check.kind]), st.booleans()))
        outcome = check.judge(ask, person)
        assert outcome == check.judge(ask, Applicant(**{name: getattr(person, name) for name in check.reads}))
        assert outcome.doubt >= (outcome.status == "unmet")


@given(
    st.lists(st.builds(Event, st.sampled_from("ab"), st.sampled_from(FEEDBACK_KINDS), st.integers(0, 3))), st.randoms()
)
def test_the_event_that_stands_does_not_depend_on_the_order_of_arrival(events, rng):
    standing = latest_events(events)
    assert latest_events(rng.sample(events, len(events))) == standing
    for job, event in standing.items():
        assert all(other.at <= event.at or other.kind == "viewed" for other in events if other.job == job)
