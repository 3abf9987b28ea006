"""The whole vacancy, from loading to every interface."""

from dataclasses import asdict
from datetime import date

import httpx
import pytest

from cypher.core.errors import ConflictError, InputError
from recommender import Filters, Person
from tests.support import cli, cli_json, jobs_of, service

ANALYST = ["SQL", "clean data", "statistics"]
ADVERT = "Look after pupils' health.\nYou need 2 years of experience and fluent Welsh.\nA degree is preferred."
NURSE = {
    "Ref": "n1",
    "Job title": "Nurse, School Health",
    "Company": "Vale <b>Trust</b>",
    "Description": ADVERT,
    "Location": "Cardiff or Swansea",
    "Link": "www.example.org/n1?a=1&b=2",
    "Date posted": "2 Jan 2031",
    "No. of positions": "3",
    "Job type": "Part time, Temporary",
    "Hours/Shift": "Term time",
}


def analyst(id_, **fields):
    return {"id": id_, "title": "Data Analyst", "skills": ANALYST, "occupations": ["data analyst"], **fields}


def offered(kg, home=None, **filters):
    """Of the jobs that the test loaded."""
    result = kg.recommend(Person(skills=ANALYST, location=home), 200, Filters(**filters))
    return [id_ for id_ in jobs_of(result) if not id_.startswith("job_")]


def test_the_graph_holds_the_whole_vacancy(empty, tmp_path):
    (skills := tmp_path / "skills.csv").write_text("label\nfirst aid\n")
    empty.ingest(skills=skills, jobs=[NURSE], keep=["Hours/Shift"], source="a")
    (job,) = [row["j"] for row in empty.query("MATCH (j:Job) RETURN j")]
    expected = {
        **{"employer": "Vale Trust", "url": "https://www.example.org/n1?a=1&b=2", "description": ADVERT},
        **{"posted": "2031-01-02", "positions": 3, "level": "experienced", "min_years": 2, "restricted": False},
        **{"locations": ["Cardiff, GB", "Swansea, GB"], "region": "GB-WLS", "kept_hours_shift": "Term time"},
        **{"employment_types": ["temporary", "part-time"], "education": None},
    }
    assert {name: job.get(name) for name in expected} == expected
    (apart,) = empty.query("MATCH (j:Job) RETURN point.distance(j.point, j.points[1]) AS metres")
    assert apart["metres"] == pytest.approx(55_000, abs=3000)
    links = "MATCH (:Job)-[r:requires|posted_by]->(n) RETURN coalesce(n.label, n.name) AS n, r.essential AS essential"
    assert {row["n"]: row["essential"] for row in empty.query(links)} == {
        **dict.fromkeys(["experienced level", "2 years of experience", "Welsh", "nursing registration"], True),
        **{"bachelor's degree": False, "Vale Trust": None},
    }

    empty.ingest(jobs=[{"id": "n1", "title": "Zookeeping"}], source="a")
    (job,) = [row["j"] for row in empty.query("MATCH (j:Job) RETURN j")]
    assert job.keys() & expected.keys() == {"restricted"}
    assert empty.query("MATCH (n:Employer|Requirement) RETURN n") == []


def test_every_interface_says_how_to_apply_and_keeps_text_as_text(small, shared_home):
    hostile = analyst("x", url="javascript:alert(1)", employer="<script>alert(1)</script>x <img src=x onerror=y>")
    small.ingest(jobs=[NURSE | {"skills": ["wound care"]}, hostile], keep="Hours/Shift")
    small.ingest(users=[{"id": "p", "skills": ["wound care"], "location": "Swansea"}])
    url, view = "https://www.example.org/n1?a=1&b=2", small.job("n1")
    assert (view.description, view.kept, view.terms.places) == (
        ADVERT,
        {"Hours/Shift": "Term time"},
        ["Cardiff, GB", "Swansea, GB"],
    )
    (listed,) = small.recommend("p", filters=Filters("Swansea")).recommendations
    for answer in (
        view,
        listed,
        small.explain("p", "n1", "paths"),
        small.candidates("n1"),
        small.search_jobs("n1").jobs[0],
    ):
        assert (answer.employer, answer.url, answer.positions) == ("Vale Trust", url, 3)
        assert answer.asks == ["2 years of experience", "nursing registration", "Welsh"]
    assert cli_json(shared_home, "job", "show", "n1") == asdict(view)
    for command in ("job show n1", "recommend --user p --location Swansea", "explain --user p --job n1 --method paths"):
        assert all(text in cli(shared_home, *command.split()).stdout for text in (url, "Vale Trust", "nursing reg"))

    assert (small.job("x").url, small.job("x").how_to_apply) == (None, "javascript:alert(1)")
    small.query("MATCH (j:Job {id: 'x'}) SET j.url = 'javascript:alert(1)', j.description = '<script>'", write=True)
    small.close_job("x")
    with service(small) as address, httpx.Client(base_url=address, timeout=60) as http:
        assert http.get("/api/job?job=n1").json() == asdict(view)
        assert http.get("/api/jobs?q=school+nurse").json() == asdict(small.search_jobs("school nurse"))
        for page in (
            "/job?job=n1",
            "/match?user=p&job=n1",
            "/person?user=p&location=Wales",
            "/plan?user=p&location=Wales",
        ):
            assert all(
                text in http.get(page).text
                for text in (f'href="{url.replace("&", "&amp;")}"', "Vale Trust", "Term time")
            )
        closed = http.get("/job?job=x")
        assert closed.status_code == 200
        assert not any(text in closed.text for text in ("<script>", "<img", 'href="javascript'))
        half = http.put(
            "/api/jobs",
            content=rb'[{"id": "h", "title": "Cook \ud83c", "salary": NaN}]',
            headers={"content-type": "application/json"},
        )
        assert (half.json()["added"], small.job("h").title) == (1, "Cook")


def test_one_advert_takes_one_place_at_its_nearest_town(small):
    def copy(id_, town, **more):
        text = f"Join our {town} office. Ref: AB-{id_[-1]}. Posted on {id_[-1]} May. Band 5."
        return analyst(id_, employer="Acme", location=f"{town}, UK", description=text) | more

    small.ingest(
        jobs=[
            copy("exeter1", "Exeter"),
            copy("york2", "York", posted="2030-01-01"),
            copy("york3", "York", posted="2030-02-01"),
            copy("york4", "York", posted="2030-03-01", restricted="internal"),
            copy("rival5", "York", employer="Another"),
            copy("band6", "York", description="Join our York office. Ref: AB-6. Posted on 6 May. Band 7."),
        ],
        users=[{"id": "p", "skills": ANALYST, "location": "Plymouth, UK"}],
    )
    small.close_job("band6")
    assert set(offered(small, "Leeds")) == {"york3", "rival5"}
    assert set(offered(small, "Plymouth, UK")) == {"exeter1", "rival5"}
    assert set(offered(small, "Plymouth, UK", location="York")) == {"york3", "rival5"}
    assert "same advert as exeter1" in small.explain("p", "york2", "paths").why_not
    assert [each.job for each in small.job("york2").copies] == ["exeter1", "york3", "york4"]
    assert [len(job.copies) for job in small.search_jobs("acme").jobs] == [3]
    small.close_job("york3")
    assert set(offered(small, "Leeds")) == {"york2", "rival5"}
    small.feedback("p", "exeter1", "dismissed")
    assert not {"exeter1", "york2", "york4"} & set(jobs_of(small.recommend("p", 200)))
    assert "p" not in [candidate.user for candidate in small.candidates("york2", 100).candidates]


def test_every_place_and_type_is_obeyed(small):
    small.ingest(
        jobs=[
            analyst("two", location="Pune; Lyon", type="Full-time or part-time"),
            analyst("brooklyn", location="Brooklyn, NY"),
            analyst("newark", location="Newark, NJ"),
            analyst("us_only", remote="yes", remote_in="USA"),
            analyst("anywhere", remote="yes"),
            analyst("guildford", location="Guildford, UK"),
            analyst("augsburg", location="Augsburg"),
        ]
    )
    assert offered(small, location="France") == offered(small, location="Pune") == ["two"]
    assert offered(small, employment_type="part time") == offered(small, employment_type="full-time") == ["two"]
    assert offered(small, location="New York") == ["brooklyn", "newark"]
    assert offered(small, location="Bayern") == ["augsburg"]
    assert offered(small, location="Surrey") == ["guildford"]  # by the graph's jobs
    assert offered(small, location="Denver", remote=True) == ["us_only"]
    assert small.recommend("user_1", filters=Filters("Otley, UK")).place.startswith("Otley, England, United K")
    with pytest.raises(InputError, match="Did you mean Manchester"):
        offered(small, location="Manchster, UK")

    def nearness(home, job):
        explanation = small.explain(Person(skills=ANALYST, location=home), job, "shap")
        return next(each.value for each in explanation.contributions if each.kind == "location")

    assert nearness("Mumbai", "us_only") < -1
    assert min(nearness("Denver", "us_only"), nearness("Mumbai", "anywhere"), nearness("Lyon", "two")) > 0.05
    small.ingest(users=[{"id": "p", "skills": ANALYST, "location": "Newcastle"}])
    assert small.profile("p").location == "Newcastle upon Tyne, GB"


def test_search_takes_words_in_any_order_with_a_count_and_pages(empty):
    assert empty.search_jobs("nurse").total == 0
    titles = [
        "School Nurse",
        "Nurse, Bureau of School Health",
        "Nurses for schools",
        "Nurse",
        "IT Manager",
        'a"b\\ OR*',
    ]
    jobs = [{"id": f"j{n}", "title": title, "posted": f"2030-01-0{n + 1}"} for n, title in enumerate(titles)]
    jobs += [
        {"id": "place", "title": "Nurse", "employer": "St Ann's School"},
        {"id": "past", "title": "School Nurse", "closes": "2020-01-01"},
    ]
    empty.ingest(jobs=jobs)

    def found(words, **more):
        return [job.job for job in empty.search_jobs(words, **more).jobs]

    assert set(found("school nurse")[:3]) == set(found("NURSES, school")[:3]) == {"j0", "j1", "j2"}
    pages = [empty.search_jobs("school nurse", page=page, k=3) for page in (1, 2, 3)]
    assert [(page.total, page.pages, len(page.jobs)) for page in pages] == [(4, 2, 3), (4, 2, 1), (4, 2, 0)]
    assert "past" in set(found("school nurse", closed=True)) & set(found("school nurse", as_of=date(2019, 1, 1)))
    assert (found("it"), found("manag"), found('a"b\\ OR*'), found("title:*"), found("&&")) == (
        ["j4"],
        ["j4"],
        ["j5"],
        [],
        [],
    )
    assert found("anns") == found("Ann’s") == found("ann") == ["place"]
    assert found("", k=2) == ["j5", "j4"]


def test_a_feed_that_would_close_most_of_its_source_must_be_confirmed(empty, tmp_path):
    feed = [{"id": f"j{n}", "title": "Cook"} for n in range(12)]
    empty.ingest(jobs=feed, source="f", full_feed=True)
    with pytest.raises(InputError, match=r"close 10 of the 12 open jobs.*--confirm-closing"):
        empty.ingest(jobs=[feed[0], feed[1] | {"title": "Co"}], source="f", full_feed=True)
    assert empty.search_jobs("cook").total == 12
    assert empty.ingest(jobs=feed[:10], source="f", full_feed=True).closed == 2
    assert empty.ingest(jobs=feed[:1], source="f", full_feed=True, confirm_closing=True).closed == 9
    (nothing := tmp_path / "feed.json").write_text('{"jobs": []}')
    with pytest.raises(InputError, match="no records"):
        empty.ingest(jobs=nothing, source="f", full_feed=True)
    assert empty.ingest(jobs=nothing, source="f", full_feed=True, confirm_closing=True).closed == 1


def test_two_employers_may_use_one_identifier(empty):
    a, b = (
        {"@type": "JobPosting", "identifier": "7", "title": "Cook", "hiringOrganization": name}
        for name in ("A Ltd", "B")
    )
    assert empty.ingest(jobs=[a, b]).added == 2
    assert empty.ingest(jobs=[b, a]).skipped == 2
    assert empty.ingest(jobs=[b | {"hiringOrganization": "C"}]).added == 1
    assert empty.ingest(jobs=[a | {"hiringOrganization": "A"}], dry_run=True, replace=True).updated == 1
    assert [empty.job(id_).employer for id_ in ("7", "b:7", "c:7")] == ["A Ltd", "B", "C"]


def test_a_job_listed_for_staff_and_for_all_is_open_to_all(empty):
    summary = empty.ingest(
        jobs=[{"id": "1", "title": "Cook", "Posting Type": kind} for kind in ("Internal", "External")]
    )
    assert (summary.added, empty.job("1").asks) == (1, [])
    assert "listed twice" in summary.warnings[0]


def test_keeping_a_column_fills_in_and_forgetting_it_loses_nothing(empty):
    rows = [{"id": "1", "title": "Cook", "Shift": "Nights"}]
    empty.ingest(jobs=rows)
    assert empty.ingest(jobs=rows, keep="shift").updated == 1
    with pytest.raises(ConflictError):
        empty.ingest(jobs=rows)
    with pytest.raises(InputError, match="--keep Rota"):
        empty.ingest(jobs=rows, keep="Rota")
    assert empty.job("1").kept == {"shift": "Nights"}


def test_a_users_licences_apply_to_stored_jobs_and_to_later_ones(empty, tmp_path):
    empty.ingest(jobs=[{"id": "1", "title": "Ferry Skipper"}, {"id": "2", "title": "Mate", "licences": "BML"}])
    (table := tmp_path / "licences.csv").write_text("Licence;Names;Job titles\nboatmaster's licence;BML;skipper\n")
    assert empty.ingest(licences=table).counts["licences"]["added"] == 1
    empty.ingest(jobs=[{"id": "3", "title": "Relief Skipper"}])
    assert [empty.job(id_).asks for id_ in "123"] == [["boatmaster's licence"]] * 3
    assert empty.query("MATCH (r:Requirement) RETURN count(r) AS n") == [{"n": 1}]


def test_a_title_alone_links_and_an_adverts_duties_follow_any_heading(esco):
    adverts = {
        "bare": {"title": "Registered Nurse"},
        "after": {
            "title": "Server-side Engineer",
            "text": "About us\nWe sell hats.\nHow you will help\nRun Kubernetes.",
        },
        "escaped": {
            "title": "Programmer",
            "text": "**Skills**\nYou write C\\# and C\\+\\+\\.\nOpen to existing staff only.",
        },
    }
    esco.ingest(jobs=[{"id": id_} | advert for id_, advert in adverts.items()])
    bare, after, escaped = map(esco.job, adverts)
    assert [job.occupations[0].label for job in (bare, after)] == [
        "nurse responsible for general care",
        "software developer",
    ]
    assert "Kubernetes" in [skill.label for skill in after.skills]
    assert {"C#", "C++"} <= {skill.label for skill in escaped.skills}
    assert not any("staff" in skill.evidence for skill in escaped.skills)
    assert [each.label for each in esco.extract_text("Lorry Driver\nLong hauls.", job=True).requirements][
        -1
    ].startswith("lorry")
