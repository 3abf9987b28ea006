from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import Pay
from ingest.rows.adverts import UndecidedDateError
from ingest.values.dates import MIXED, AmbiguousDateError, date_order, parse_date
from ingest.values.pay import parse_pay
from tests.ingest.reading import read_rows

FORMS = ["%Y-%m-%d", "%Y-%m-%dT23:59:00.000", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y", "%Y%m%d"]


@given(st.dates(date(2001, 1, 1), date(2060, 1, 1)), st.sampled_from(FORMS))
def test_a_date_reads_the_same_however_it_is_spelt(day, form):
    assert parse_date(day.strftime(form)) == day
    assert parse_date(day.strftime("%d/%m/%Y"), "dmy") == parse_date(day.strftime("%m/%d/%Y"), "mdy") == day


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(AmbiguousDateError):
        parse_date("01/02/2027")
    assert parse_date("5pm 05/02/2027", "dmy") == date(2027, 2, 5)
    assert date_order(["01/02/2027", "25/02/2027"]) == "dmy"
    assert date_order(["02/25/2027", "25/02/2027"]) == MIXED


@pytest.mark.parametrize(
    "text", ["05 / 06 / 2031", "5 - 6 - 31", "05/06 2031", "05\xa006\xa02031", "Thu-05/06/2031", "05/06/2031-17:00"]
)
def test_the_order_counts_whatever_stands_between_and_around_the_numbers(text):
    assert (parse_date(text, "dmy"), parse_date(text, "mdy")) == (date(2031, 6, 5), date(2031, 5, 6))
    with pytest.raises(AmbiguousDateError):
        parse_date(text)


@pytest.mark.parametrize(
    "text",
    [
        "17.00 5 June 2031",
        "05.06.2031 17.00",
        "5 June 2031 at 5pm",
        "Thu, 05 Jun 2031 23:30:00 -0500",
        "2031-06-05 09:00:00.250+01",
        "20310605T090000Z",
    ],
)
def test_a_time_is_no_part_of_the_date(text):
    assert parse_date(text) == date(2031, 6, 5)


@pytest.mark.parametrize(
    ("other", "closes"),
    [("", date(2031, 6, 5)), ("28/05/2031", date(2031, 6, 5)), ("04.28.2031", date(2031, 5, 6))],
)
def test_a_date_with_dots_is_day_first_unless_its_file_shows_otherwise(other, closes):
    jobs, warnings = read_rows([{"closes": "05.06.2031"}, {"closes": other}])
    assert (jobs[0].advert.closes, warnings) == (closes, [])


@pytest.mark.parametrize(
    "column",
    [
        ["05.06.2031", "04/28/2031"],
        ["05.06.2031", "04.28.2031", "28.04.2031"],
        ["05/06/2031", "01.02.2031"],
        ["05/06/2031", "30/02/2031"],
        ["05/06/2031", "see notice 14-1-22"],
    ],
    ids=str,
)
def test_a_file_that_does_not_show_its_order_is_asked_for_it(column):
    with pytest.raises(UndecidedDateError, match=r"record 1: .*--date-order"):
        read_rows([{"closes": text} for text in column])


@pytest.mark.parametrize(
    "text",
    [
        *("Apply by email", "March", "3", "March 2027", "31/31/2027", "5 June 17.00", "5 June at 12", "050631"),
        *("10 11 June 2031", "2031-06-05 2031-07-08", "25/06/203", "1899-12-30", "0001-01-01T00:00:00"),
    ],
)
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
        ("4,1E+04", Pay(41000, 41000, "year")),
        ("£21,000 \u2212 £24,000", Pay(21000, 24000, "year", "GBP")),
        ("£21,000\u2011£24,000", Pay(21000, 24000, "year", "GBP")),
        ("£21, 000", Pay(21000, 21000, "year", "GBP")),
        ("£14  per  hour", Pay(14, 14, "hour", "GBP")),
        ("3.2E+04", Pay(32000, 32000, "year")),
        ("£30,000 plus monthly bonus", Pay(30000, 30000, "year", "GBP")),
        ("£35,000 (37.5 hour week)", Pay(35000, 35000, "year", "GBP")),
        ("Band 5: £28,407 - £34,581", Pay(28407, 34581, "year", "GBP")),
        ("2 year contract, £20 per hour", Pay(20, 20, "hour", "GBP")),
        ("£500 - £1k per day", Pay(500, 1000, "day", "GBP")),
        ("£30-35,000", Pay(30000, 35000, "year", "GBP")),
        ("Hourly: $20", Pay(20, 20, "hour", "USD")),
        ("£27,000 night or day shifts", Pay(27000, 27000, "year", "GBP")),
        ("£26,000, paid weekly", Pay(26000, 26000, "year", "GBP")),
        ("£31,000 weekly pay", Pay(31000, 31000, "year", "GBP")),
        ("£29,000 (3 day week)", Pay(29000, 29000, "year", "GBP")),
        ("£400 day rate", Pay(400, 400, "day", "GBP")),
        ("Between £30,000 and £35,000", Pay(30000, 35000, "year", "GBP")),
        ("$60K/yr - $80K/yr", Pay(60000, 80000, "year", "USD")),
        ("$2,000 sign-on bonus, $30/hour", Pay(30, 30, "hour", "USD")),
        ("6-9 LPA", Pay(600_000, 900_000, "year", "INR")),
        ("₹1.2 crore", Pay(12e6, 12e6, "year", "INR")),
        ("25000 INR", Pay(25000, 25000, None, "INR")),
        ("R$ 8.500 a month", Pay(8500, 8500, "month", "BRL")),
        ("de 38.000 € à 42.000 €", Pay(38000, 42000, "year", "EUR")),
        ("Negotiable, 401(k) match", Pay()),
        ("Competitive + £4,000 car allowance", Pay()),
        ("£90 per 12 hour shift", Pay(90, 90, None, "GBP")),
        ("12 000 € par mois", Pay(12000, 12000, None, "EUR")),
        ("£13 per hour up to 40 hours", Pay(13, 13, "hour", "GBP")),
        ("Minimum: $50,000 Midpoint: $60,000 Maximum: $70,000", Pay(50000, 70000, "year", "USD")),
        ("£25k basic, £50k OTE", Pay(25000, 25000, "year", "GBP")),
        ("Teachers' scale M1-M6, 2030/31", Pay()),
        ("£30,000 part time", Pay(30000, 30000, "year", "GBP")),
        ("£30,000 pro rata", Pay(30000, 30000, "year", "GBP")),
        ("-1", Pay()),
        ("0-0", Pay()),
        ("Competitive", Pay()),
    ],
)
def test_pay(text, pay):
    assert parse_pay(text) == pay


@given(st.text(max_size=40) | st.from_regex(r"[$£ 0-9.,k/-]{1,20}", fullmatch=True))
def test_any_text_gives_ordered_pay(text):
    pay = parse_pay(text)
    assert (pay.low or 0) <= (pay.high or 0)


@pytest.mark.parametrize(
    ("cells", "pay"),
    [
        ({"Salary": "", "hourlyRate": 15}, Pay(15, 15, "hour")),
        ({"salary": {"min": 30000, "max": 40000, "currency": "EUR"}}, Pay(30000, 40000, "year", "EUR")),
        ({"salary": [30000, 40000]}, Pay(30000, 40000, "year")),
        ({"salary": "£30,000 - £40,000", "salary_min": 30000}, Pay(30000, 40000, "year", "GBP")),
        ({"salary": "&#163;21,000 &ndash; &#163;24,000"}, Pay(21000, 24000, "year", "GBP")),
        ({"salary": "<b>£14</b>&nbsp;per hour"}, Pay(14, 14, "hour", "GBP")),
        ({"salary": "#VALUE!"}, Pay()),
        ({"salary": date(2031, 10, 12)}, Pay()),
        ({"Salary (£k)": "45"}, Pay(45000, 45000, "year", "GBP")),
        ({"salary": "£32,000", "pay frequency": "Monthly"}, Pay()),
    ],
    ids=str,
)
def test_pay_across_columns(cells, pay):
    (job,), warnings = read_rows([cells])
    assert (job.conditions.pay, bool(warnings)) == (pay, pay == Pay())


def test_implausible_pay_is_unknown_and_its_row_is_named():
    cells = ["£28,000 per hour", "£14 a year", "¥6,000,000 a year"]
    jobs, warnings = read_rows([{"salary": cell} for cell in cells])
    assert [job.conditions.pay.yearly for job in jobs] == [None, None, 6_000_000]
    assert [warning.partition(":")[0] for warning in warnings] == ["record 1", "record 2"]


@pytest.mark.parametrize(
    ("cells", "remote"),
    [
        ({"remote": "Non remote"}, False),
        ({"remote": "Not available"}, False),
        ({"location": "Derby (remote two days a week)"}, False),
        ({"location": "Derby, hybrid or remote"}, True),
        ({"location": "Home-based"}, True),
        ({"remote": "Remote, not hybrid (no travel)"}, True),
        ({"remote": "Remote work unavailable"}, False),
        ({"remote": "WFH Fridays"}, False),
        ({"isRemote": True, "workplaceType": "Hybrid"}, False),
        ({"title": "Clerk (Remote)"}, True),
        ({"title": "Remote Sensing Analyst"}, None),
    ],
    ids=str,
)
def test_remote(cells, remote):
    (job,), warnings = read_rows([cells])
    assert (job.conditions.remote, warnings) == (remote, [])


@pytest.mark.parametrize(
    ("cells", "types"),
    [
        ({"contract_type": "permanent", "contract_time": "part_time"}, ("part-time",)),
        ({"type": "Permanent contract"}, ("full-time",)),
        ({"type": "Full/part time"}, ("full-time", "part-time")),
        ({"type": "Fixed-term", "title": "Porter (Part-Time)"}, ("temporary", "part-time")),
        ({"type": "Full time", "title": "Part Time Porter"}, ("full-time",)),
        ({"contract type": "Permanent", "hours": "16"}, ("part-time",)),
        ({"type": "Permanent", "hours": "Mon-Fri 9-5, 8 hour shifts"}, ("full-time",)),
        ({"type": "Permanent, 0.5 FTE"}, ("part-time",)),
        ({"type": "Permanent, 0,6 FTE"}, ("part-time",)),
        ({"type": "fulltime, contract"}, ("contract", "full-time")),
        ({"title": "Contract Manager"}, ()),
        ({"title": "Volunteer Coordinator"}, ()),
    ],
    ids=str,
)
def test_employment_types(cells, types):
    assert read_rows([cells])[0][0].conditions.employment_types == types


def test_statuses_are_read_as_written_and_an_unknown_one_is_named():
    closed = ["Position filled", "not live", "Finished", "No longer available", "Not filled - withdrawn", "FALSE"]
    still_open = ["Open until filled", "Not filled", "Open - no agencies", "Amber", "Amber"]
    jobs, warnings = read_rows([{"status": status} for status in closed + still_open])
    assert [job.advert.open for job in jobs] == [False] * len(closed) + [True] * len(still_open)
    assert warnings == ["record 10 and 1 more: the status 'Amber' is not recognised, so the job stays open."]


def test_an_ambiguous_posting_date_is_settled_by_the_closing_dates_or_named():
    (job,), _ = read_rows([{"posted": "03/04/2031", "closes": "25/04/2031"}])
    assert job.advert.posting.posted == date(2031, 4, 3)
    (job,), (warning,) = read_rows([{"posted": "03/04/2031"}])
    assert (job.advert.posting.posted, "--date-order" in warning) == (None, True)


@pytest.mark.parametrize(
    ("text", "count"), [("1,500", 1500), ("1.500", 1500), ("1 500", 1500), ("3.0", 3), ("-1", None), ("2k", None)]
)
def test_positions_are_counted_or_named(text, count):
    (job,), warnings = read_rows([{"positions": text}])
    assert (job.advert.posting.positions, bool(warnings)) == (count, count is None)


def test_coordinates_that_are_not_numbers_are_named():
    (job,), (warning,) = read_rows([{"location": "Derby, UK", "latitude": "about 53", "longitude": "-1.5"}])
    assert (job.conditions.place.city, "'about 53' is not a latitude" in warning) == ("Derby", True)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("30000,35000", 30_000, 35_000), ("£.5k a week", 500, 500), ("1234,50 a month", 1234.5, 1234.5)],
)
def test_a_comma_or_a_dot_belongs_to_an_amount_only_where_it_can(text, low, high):
    assert parse_pay(text, local="GBP")[:2] == (low, high)
