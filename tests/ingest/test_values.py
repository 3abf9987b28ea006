from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import Pay, Place
from ingest.values.dates import AmbiguousDateError, date_order, parse_date
from ingest.values.pay import parse_pay
from ingest.values.places import find_place

FORMS = ["%Y-%m-%d", "%Y-%m-%dT23:59:00.000", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y", "%Y%m%d"]


@given(st.dates(date(2001, 1, 1), date(2060, 1, 1)), st.sampled_from(FORMS))
def test_a_date_reads_the_same_however_it_is_spelt(day, form):
    assert parse_date(day.strftime(form)) == day
    assert parse_date(day.strftime("%d/%m/%Y"), "dmy") == parse_date(day.strftime("%m/%d/%Y"), "mdy") == day


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(AmbiguousDateError):
        parse_date("01/02/2027")
    assert date_order(["01/02/2027", "25/02/2027"]) == "dmy"
    assert date_order(["02/25/2027", "25/02/2027"]) is None


@pytest.mark.parametrize("text", ["Apply by email", "March", "3", "March 2027", "31/31/2027"])
def test_prose_and_parts_are_not_dates(text):
    with pytest.raises(ValueError):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("40000-50000", Pay(40000, 50000, "year")),
        ("£30,000 - £35,000 per annum + 10% bonus", Pay(30000, 35000, "year", "GBP")),
        ("40-50k EUR", Pay(40000, 50000, "year", "EUR")),
        ("45.000,50 €", Pay(45000.5, 45000.5, "year", "EUR")),
        ("3 200 € a month", Pay(3200, 3200, "month", "EUR")),
        ("$18.50/hr", Pay(18.5, 18.5, "hour", "USD")),
        ("£24,000, 37.5 hours per week", Pay(24000, 24000, "year", "GBP")),
        ("Up to £60k", Pay(None, 60000, "year", "GBP")),
        ("0-35000", Pay(None, 35000, "year")),
        ("50-95", Pay(50, 95)),
        ("3.2E+04", Pay(32000, 32000, "year")),
        ("£30,000 plus monthly bonus", Pay(30000, 30000, "year", "GBP")),
        ("£35,000 (37.5 hour week)", Pay(35000, 35000, "year", "GBP")),
        ("Band 5: £28,407 - £34,581", Pay(28407, 34581, "year", "GBP")),
        ("2 year contract, £20 per hour", Pay(20, 20, "hour", "GBP")),
        ("£500 - £1k per day", Pay(500, 1000, "day", "GBP")),
        ("£30-35,000", Pay(30000, 35000, "year", "GBP")),
        ("Hourly: $20", Pay(20, 20, "hour", "USD")),
        ("0-0", Pay()),
        ("Competitive", Pay()),
    ],
)
def test_pay(text, pay):
    assert parse_pay(text) == pay


@given(st.text(max_size=40) | st.from_regex(r"[$£ 0-9.,k/-]{1,20}", fullmatch=True))
def test_any_text_gives_a_place_and_ordered_pay(text):
    pay, place = parse_pay(text), find_place(text)
    assert (pay.low or 0) <= (pay.high or 0)
    assert place.country or not place.city


@pytest.mark.parametrize(
    "text", ["Leeds, England", "Manchester, United Kingdom", "Austin, Texas", "New York, NY, USA", "Hybrid, London"]
)
def test_a_place_needs_no_commas(text):
    assert find_place(text).city
    assert find_place(text.replace(",", "")) == find_place(text)


def test_places():
    assert {find_place(text) for text in ("GB, , London", "GB, LND, London", "London, UK", "LONDON")} == {
        Place("GB", "GB-ENG", "London")
    }
    assert find_place("US, CA") == find_place("Smalltown, CA") == Place("US", "US-CA")
    assert find_place("CA, ON") == Place("CA", "CA-ON")
    assert find_place("London, ON").region == find_place("Toronto, Canada").region == "CA-ON"
    assert find_place("San Francisco, CA") == Place("US", "US-CA", "San Francisco")
    assert find_place("München") == find_place("Munich, Germany")
    new_york = find_place("New York")
    assert find_place("42-09 28th Street", new_york) == find_place("1 Centre St., N.Y.", new_york) == new_york
    assert find_place("Paris", new_york).country == "FR"
