from concurrent.futures import ThreadPoolExecutor

import pycountry
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import Point
from cypher.core.errors import InputError
from cypher.core.geography import km_between
from ingest.values.places import gazetteer
from ingest.values.places.typed import typed_areas, typed_place
from tests.ingest.reading import read, read_rows


def placed(*locations, **options):
    """The places of each row of one file, and the warnings."""
    rows = [{"location": each} if isinstance(each, str) else each for each in locations]
    jobs, warnings = read_rows(rows, **options)
    return [[gazetteer.name_of(place) for place in job.conditions.places] for job in jobs], warnings


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("GB, LND, London", ["London, GB"]),
        ("Hoxton, East London", ["London, GB"]),
        ("East London, South Africa", ["East London, ZA"]),
        ("Huddersfield, West Yorkshire", ["Huddersfield, GB"]),
        ("Reading, Berkshire", ["Reading, GB"]),
        ("East Midlands", ["East Midlands, GB"]),
        ("Lisburn, NI", ["Lisburn, GB"]),
        ("Managua, NI", ["Managua, NI"]),
        ("Sheffield or Remote", ["Sheffield, GB"]),
        ("Portland OR 97201", ["Portland, US"]),
        ("Hybrid working in Boulder, CO 80301", ["Boulder, US"]),
        ("London, ON", ["London, CA"]),
        ("Ontario, CA", ["Ontario, US"]),
        ("CA, ON", ["Ontario, CA"]),
        ("US, CA", ["California, US"]),
        ("IL, , ", ["IL"]),
        ("Ilkley, UK", ["Ilkley, GB"]),
        ("4 York Road, Derby DE1 3AH", ["Derby, GB"]),
        ("80331 München", ["Munich, DE"]),
        ("Москва", ["Moscow, RU"]),
        ("Sachsen", ["Saxony, DE"]),
        ("Toscana", ["Tuscany, IT"]),
        ("Österreich", ["AT"]),
        ("Nederland", ["NL"]),
        ("Czech Republic", ["CZ"]),
        ("Mexico", ["MX"]),
        ("Bosnia and Herzegovina", ["BA"]),
        ("Lyon, France / Dallas, TX", ["Lyon, FR", "Dallas, US"]),
        ("Dallas, TX, Boise, ID", ["Dallas, US", "Boise, US"]),
        ("Bradford, Halifax and Leeds", ["Bradford, GB", "Halifax, GB", "Leeds, GB"]),
        ("Anywhere", []),
        ("Mobile", []),
        ("Mobile, AL", ["Mobile, US"]),
        ("Boston, Lincs", ["Boston, GB"]),
        ("Perth, Perthshire", ["Perth, GB"]),
        ("Frankfurt (Oder)", ["Frankfurt (Oder), DE"]),
        ({"location": "Leeds", "region": "North"}, ["Leeds, GB"]),
        ({"location": "UK", "lat": 54, "lon": -2}, ["GB"]),
        ({"city": "Aalen", "country": "DE"}, ["Aalen, DE"]),
        ({"country": "CA"}, ["CA"]),
        ({"state": "CA"}, ["California, US"]),
        ({"locations": [{"city": "Bath", "country": "GB"}, "Cardiff"]}, ["Bath, GB", "Cardiff, GB"]),
        ({"location": "Site 7", "lat": "53,80", "lon": "−1,55"}, ["Leeds, GB"]),
    ],
    ids=str,
)
def test_a_place_as_adverts_write_it(text, places):
    assert placed(text) == ([places], [])


@pytest.mark.parametrize("text", ["Leeds, England", "Austin, Texas", "New York, NY, USA", "Hybrid, London"])
def test_a_place_needs_no_commas_and_no_capitals(text):
    assert typed_place(text).city
    assert (
        typed_place(text.replace(",", ""))
        == typed_place(text.lower())
        == typed_place(text.upper())
        == typed_place(text)
    )


def test_an_ambiguous_name_is_settled_by_its_context_or_named():
    (nowhere,), (warning,) = placed("Newcastle")
    assert nowhere == []
    assert "record 1" in warning
    assert "Australia" in warning
    assert placed("Newcastle", default_location="UK")[0] == [["Newcastle upon Tyne, GB"]]
    assert placed({"location": "Surrey", "salary": "£30,000"})[0] == [["Surrey, GB"]]
    assert placed({"location": "Surrey", "salary": "$60,000"})[0] == [[]]
    assert placed("Surrey", "Vancouver, BC", "Calgary")[0][0] == ["Surrey, CA"]
    assert placed("Surrey", "Leeds", "Glasgow")[0][0] == ["Surrey, GB"]


def test_a_well_known_town_gives_way_only_to_a_whole_file():
    assert placed("Birmingham", "Denver, CO")[0][0] == ["Birmingham, GB"]
    assert placed("Birmingham", "Birmingham", "Denver, CO", "Tulsa", "Houston")[0][0] == ["Birmingham, US"]
    assert placed("Birmingham", "Denver, CO", "Tulsa")[0][0] == []
    assert placed("Paris", default_location="New York")[0] == [["Paris, FR"]]


@pytest.mark.parametrize(
    ("text", "place", "named"),
    [
        ("Sheffeld, UK", "GB", "Sheffeld"),
        ("Victoria, London", "London, GB", "Victoria"),
        ("Oberkochen", "Oberkochen, DE", "names no country"),
        ("Brooklyn, TX, US", "Texas, US", "Brooklyn"),
        ({"city": "Kleinstdorf", "country": "DE"}, "DE", "Kleinstdorf"),
        ("Springfield, US", "US", "could be"),
    ],
    ids=str,
)
def test_a_town_that_is_not_found_gives_what_is_sure_and_is_named(text, place, named):
    places, (warning,) = placed(text)
    assert places == [[place]]
    assert named in warning


@pytest.mark.parametrize(
    ("cells", "areas", "is_named"),
    [
        ({"location": "Remote (US or Canada)"}, ("US", "CA"), False),
        ({"location": "Remote (UK) or London"}, ("GB",), False),
        ({"location": "Leeds, UK (remote)"}, (), False),
        ({"location": "Remote (PT)"}, (), True),
        ({"location": "Remote - US (except Ohio)"}, ("US",), True),
        ({"remote": "yes", "remote_in": "DE, FR, NL"}, ("DE", "FR", "NL"), False),
        ({"remote": "yes", "remote_in": "US, CA"}, ("US", "CA"), False),
        ({"remote": "yes", "remote_in": "UK; EU"}, (), True),
        ({"remote": "yes", "location": "Canada"}, ("CA",), False),
        ({"remote": "yes", "location": "Toronto, Canada"}, (), False),
        ({"title": "Clerk (Remote, UK)"}, ("GB",), False),
        ({"title": "Clerk - Remote in Germany"}, ("DE",), False),
        ({"title": "Remote - Georgia Clerk"}, (), False),
    ],
    ids=str,
)
def test_where_remote_work_may_be_done(cells, areas, is_named):
    (job,), warnings = read_rows([cells])
    assert (job.conditions.remote, job.conditions.remote_in, bool(warnings)) == (True, areas, is_named)


def test_a_long_run_of_words_that_are_no_place_is_read():
    assert placed("work from home " * 60 + "Zzyx")[0] == [[]]


def test_streets_and_offices_fall_to_the_default():
    cells = [
        "31-10 37th Avenue",
        "9 Bay St., S.I.",
        "5 Hylan Blvd, Staten Isl",
        "Rikers Island, N.Y.",
        "Rees - Grants",
        "",
    ]
    assert placed(*cells, default_location="New York, US")[0] == [["New York City, US"]] * len(cells)


def test_a_row_is_the_same_record_whatever_the_other_rows():
    (alone,), _ = read_rows([{"location": "Perth"}])
    (among, *_), _ = read_rows([{"location": town} for town in ("Perth", "Stirling, UK", "Glasgow", "Inverness")])
    assert (alone.conditions.place.country, among.conditions.place.country) == ("AU", "GB")
    assert alone.content_digest == among.content_digest


def test_what_a_user_types_is_read_whole_or_refused():
    assert [area.label for area in typed_areas("Bayern or Otley")] == [
        "Bavaria, Germany",
        "Otley, England, United Kingdom",
    ]
    with pytest.raises(InputError, match="Did you mean Manchester, England"):
        typed_areas("Manchster, UK")
    with pytest.raises(InputError, match="Add the region or country"):
        typed_areas("Cambridge")
    assert typed_place("Manchster, UK", roughly=True).country == "GB"


def test_towns_have_points_and_iso_regions():
    assert km_between(typed_place("Paris").point, Point(48.86, 2.35)) < 2
    assert km_between(typed_place("Paris").point, typed_place("London").point) == pytest.approx(344, abs=3)
    regions = {
        "Hannover": "DE-NI",
        "Firenze": "IT-52",
        "Kraków": "PL-12",
        "Valencia, Spain": "ES-VC",
        "Moscow": "RU-MOW",
    }
    assert {town: typed_place(town).region for town in regions} == regions
    counts = dict(gazetteer._database().execute("SELECT region, count(*) FROM areas WHERE city NOT NULL GROUP BY 1"))
    assert counts.pop(None) < 0.03 * sum(counts.values())
    assert sum(not pycountry.subdivisions.get(code=code) for code in counts) < 0.005 * len(counts)


@given(
    st.text(max_size=40)
    | st.lists(
        st.sampled_from(["York", "or", "and", ",", "/", "CA", "US", "St", "12", "East", "in", "Remote", "(", "-"])
    ).map(" ".join)
)
def test_any_text_gives_whole_places(text):
    (job,), _ = read_rows([{"location": text}])
    assert all(place.country and (place.point or not place.city) for place in job.conditions.places)


def test_a_citys_own_file_stays_in_its_state_and_currency(data):
    jobs, _ = read(data / "raw" / "nyc-jobs.csv", default_location="New York, US")
    assert {(job.conditions.place.region, job.conditions.pay.currency or "USD") for job in jobs} == {("US-NY", "USD")}


def test_a_region_cell_is_never_a_second_place():
    (job,), _ = read_rows([{"city": "Watford", "region": "London"}])
    assert [place.city for place in job.conditions.places] == ["Watford"]


def test_threads_do_not_read_each_others_towns():
    points = [Point(51 + n / 100, -1.0) for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(gazetteer.nearest_town, points)) == list(map(gazetteer.nearest_town, points))
