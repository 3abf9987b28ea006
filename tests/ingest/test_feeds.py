"""Each sample has the fields that its publisher documents, with values of our own."""

import json
from datetime import date

import pytest

from cypher.core.entities import Pay
from cypher.core.errors import InputError
from ingest.resolving import description_of
from tests.ingest.reading import read

LINK = "https://jobs.example.org/7"
HTML = "<p>Bake <b>bread</b>.</p><ul><li>Use C++</li></ul>"
ESCAPED = HTML.replace("<", "&lt;").replace(">", "&gt;")
GREENHOUSE = {
    "id": 7,
    "internal_job_id": 70,
    "title": "Baker",
    "company_name": "Crumb Works",
    "updated_at": "2031-01-09T10:00:00-05:00",
    "first_published": "2031-01-02T10:00:00-05:00",
    "requisition_id": "R9",
    "location": {"name": "Leeds, UK; York, UK"},
    "absolute_url": LINK,
    "language": "en",
    "metadata": [{"id": 1, "name": "Employment Type", "value": "Part-time"}],
    "content": ESCAPED,
    "departments": [{"id": 3, "name": "Ovens"}],
    "pay_input_ranges": [{"min_cents": 3_000_000, "max_cents": 3_500_000, "currency_type": "GBP", "title": "Range"}],
}
LEVER = {
    "id": "7",
    "text": "Baker",
    "categories": {"location": "Leeds", "allLocations": ["Leeds", "York"], "commitment": "Part-time", "team": "Ovens"},
    "country": "GB",
    "description": "<div>Bake <b>bread</b>.</div>",
    "descriptionPlain": "Bake bread.",
    "lists": [{"text": "", "content": "<li>Use C++</li>"}],
    "hostedUrl": "https://jobs.lever.co/crumb-works/7",
    "applyUrl": "https://jobs.lever.co/crumb-works/7/apply",
    "createdAt": 1925114400000,
    "workplaceType": "on-site",
    "salaryRange": {"min": 30000, "max": 35000, "currency": "GBP", "interval": "per-year-salary"},
}
ASHBY = {
    "id": "7",
    "title": "Baker",
    "location": "Head office",
    "address": {"postalAddress": {"addressLocality": "Leeds", "addressCountry": "United Kingdom"}},
    "secondaryLocations": [{"location": "York", "address": {"addressLocality": "York", "addressCountry": "GBR"}}],
    "isListed": True,
    "isRemote": True,
    "workplaceType": "Hybrid",
    "employmentType": "PartTime",
    "descriptionHtml": HTML,
    "descriptionPlain": "Bake bread.\n\nUse C++",
    "publishedAt": "2031-01-02T16:21:55.393+00:00",
    "jobUrl": "https://jobs.ashbyhq.com/crumb-works/7",
    "compensation": {
        "summaryComponents": [
            {
                "compensationType": "Bonus",
                "interval": "1 YEAR",
                "currencyCode": "GBP",
                "minValue": 900,
                "maxValue": 900,
            },
            {
                "compensationType": "Salary",
                "interval": "1 YEAR",
                "currencyCode": "GBP",
                "minValue": 30000,
                "maxValue": 35000,
            },
        ]
    },
}
ADZUNA = {
    "__CLASS__": "Adzuna::API::Response::Job",
    "id": "7",
    "title": "<strong>Baker</strong>",
    "description": "Bake bread.\nUse C++",
    "company": {"__CLASS__": "Adzuna::API::Response::Company", "display_name": "Crumb Works"},
    "location": {"display_name": "Leeds, West Yorkshire", "area": ["UK", "Yorkshire And The Humber", "Leeds"]},
    "latitude": 53.79,
    "longitude": -1.54,
    "redirect_url": LINK,
    "created": "2031-01-02T18:07:39Z",
    "salary_min": 30000,
    "salary_max": 35000.0,
    "salary_is_predicted": "0",
    "contract_type": "permanent",
    "contract_time": "part_time",
}
POSTING = {
    "@context": "https://schema.org",
    "@type": "JobPosting",
    "identifier": {"@type": "PropertyValue", "name": "Crumb Works", "value": "7"},
    "title": "Baker",
    "description": HTML,
    "datePosted": "2031-01-02",
    "employmentType": ["PART_TIME"],
    "hiringOrganization": {"@type": "Organization", "name": "Crumb Works"},
    "jobLocation": [{"address": {"addressLocality": town, "addressCountry": "GB"}} for town in ("Leeds", "York")],
    "baseSalary": {"currency": "GBP", "value": {"minValue": 30000, "maxValue": 35000, "unitText": "YEAR"}},
}
JOBSPY = (
    '"id","site","job_url","job_url_direct","title","company","location","date_posted","job_type","interval",'
    '"min_amount","max_amount","currency","is_remote","job_level","description","company_description"\n'
    f'"7","indeed","{LINK}","","Baker","Crumb Works","Leeds, ENG, GB","2031-01-02","parttime","yearly",'
    '30000.0,35000.0,"GBP",False,"","### Bake **bread**\\\\.\n\nUse C\\\\+\\\\+","We sell cake."\n'
)
INDEED = f"""<?xml version="1.0" encoding="utf-8"?>
<source><publisher>Board</publisher><job>
  <title><![CDATA[Baker]]></title><date><![CDATA[Thu, 02 Jan 2031 22:49:39 GMT]]></date>
  <referencenumber>7</referencenumber><requisitionid>R9</requisitionid><url>{LINK}</url><company>Crumb Works</company>
  <city>Leeds</city><state>West Yorkshire</state><country>GB</country><email>account@example.org</email>
  <description><![CDATA[{HTML}]]></description><salary>£30K - £35K per year</salary><jobtype>parttime</jobtype>
</job></source>"""
RSS = f"""<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:j="urn:example:jobs">
<channel><title>Jobs</title><item>
  <title>Baker</title><link>{LINK}</link><guid isPermaLink="false">7</guid><description>Bake…</description>
  <pubDate>Thu, 02 Jan 2031 09:00:00 +0000</pubDate><content:encoded>{ESCAPED}</content:encoded>
  <j:company>Crumb Works</j:company><j:location>Leeds</j:location><j:job_type>Part Time</j:job_type>
  <j:salary>£30,000 to £35,000</j:salary>
</item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Jobs</title><entry>
  <id>7</id><title>Baker</title><link rel="edit" href="https://example.org/edit"/><link href="{LINK}"/>
  <updated>2031-01-02T09:00:00Z</updated><company>Crumb Works</company><location>Leeds</location>
  <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{HTML}</div></content>
  <salary>£30,000 to £35,000</salary><jobtype>part-time</jobtype>
</entry></feed>"""
GRAPH = json.dumps({"@graph": [{"@type": "WebPage"}, POSTING]})
PAGE = f"""<html><head><link rel="canonical" href="{LINK}">
<script type="application/ld+json">{{"@type": "WebSite"}}</script>
<script type="application/ld+json">{GRAPH}</script></head></html>"""
FEEDS = {
    "greenhouse.json": (json.dumps({"jobs": [GREENHOUSE], "meta": {"total": 1}}), 2),
    "lever.json": (json.dumps([LEVER]), 2),
    "ashby.json": (json.dumps({"apiVersion": "1", "jobs": [ASHBY]}), 2),
    "adzuna.json": (json.dumps({"count": 1, "mean": 32500, "results": [ADZUNA]}), 1),
    "jobspy.csv": (JOBSPY, 1),
    "indeed.xml": (INDEED, 1),
    "jobs.rss": (RSS, 1),
    "jobs.atom": (ATOM, 1),
    "page.html": (PAGE, 2),
}


def read_text(tmp_path, name, content, **options):
    (path := tmp_path / name).write_text(content, encoding="utf-8")
    return read(path, **options)


@pytest.mark.parametrize("name", FEEDS)
def test_a_feed_loads_whole_with_no_option(tmp_path, name):
    content, towns = FEEDS[name]
    (job,), notes = read_text(tmp_path, name, content)
    advert, conditions = job.advert, job.conditions
    assert (job.id, advert.title, description_of(job.text)) == ("7", "Baker", "Bake bread.\nUse C++")
    assert (advert.posting.employer, advert.posting.posted) == ("Crumb Works", date(2031, 1, 2))
    assert advert.posting.url.endswith("/7")
    assert [place.name for place in conditions.places] == ["Leeds, GB", "York, GB"][:towns]
    assert (conditions.pay, conditions.employment_types) == (Pay(30000, 35000, "year", "GBP"), ("part-time",))
    assert (bool(conditions.remote), advert.open, advert.posting.how_to_apply, notes.warnings) == (
        False,
        True,
        None,
        [],
    )


def test_what_a_feed_says_is_not_sure_or_not_listed(tmp_path):
    rows = [ADZUNA | {"salary_is_predicted": "1"}, ASHBY | {"id": "8", "isListed": False}]
    (estimated, unlisted), _ = read_text(tmp_path, "feed.json", json.dumps(rows))
    assert (estimated.conditions.pay, unlisted.advert.open) == (Pay(), False)


def test_a_feeds_own_keys_can_be_kept(tmp_path):
    (job,), _ = read_text(tmp_path, "feed.json", json.dumps([GREENHOUSE]), keep=["Requisition ID"])
    assert job.advert.posting.kept == (("Requisition ID", "R9"),)


def test_a_job_postings_structured_parts(tmp_path):
    posting = POSTING | {
        "jobLocation": None,
        "jobLocationType": "TELECOMMUTE",
        "applicantLocationRequirements": [{"@type": "Country", "name": "CA"}, {"@type": "State", "name": "Ohio, USA"}],
        "employmentType": ["FULL_TIME", "CONTRACTOR"],
        "baseSalary": {"currency": "USD", "value": {"value": 17.375, "unitText": "HOUR"}},
        "skills": [
            {"@type": "DefinedTerm", "name": "SQL", "@id": "https://example.org/1"},
            {"description": "Kneads dough"},
        ],
        "totalJobOpenings": 3,
        "experienceRequirements": {"monthsOfExperience": 24},
        "educationRequirements": {"credentialCategory": "bachelor degree"},
        "experienceInPlaceOfEducation": True,
    }
    (job,), _ = read_text(tmp_path, "posting.jsonld", json.dumps(posting))
    assert (job.conditions.remote_in, job.conditions.employment_types) == (("CA", "US-OH"), ("contract", "full-time"))
    assert (job.conditions.pay.high, job.skills, job.advert.posting.positions) == (17.375, ["SQL"], 3)
    assert job.text.endswith("Kneads dough")
    assert job.advert.asks == {"min_years": "24 months", "education": "bachelor degree or equivalent experience"}


def test_xml_keeps_inline_markup_and_attributes_and_leaves_out_pictures(tmp_path):
    item = """<rss xmlns:m="http://search.yahoo.com/mrss/"><item><guid>https://example.org/1</guid><title>Cook</title>
    <m:title>Logo</m:title><m:content url="a.png"/><description>You <i>must</i> make soup.</description>
    <salary currency="EUR" period="month">3000</salary><location city="Lyon" country="FR"/></item></rss>"""
    (job,), _ = read_text(tmp_path, "jobs.rss", item)
    assert (job.advert.title, job.text, job.advert.posting.url) == ("Cook", "You must make soup.", job.id)
    assert (job.conditions.pay, job.conditions.place.city) == (Pay(3000, 3000, "month", "EUR"), "Lyon")


def test_a_page_may_wrap_its_posting_and_refer_to_its_employer_and_place(tmp_path):
    things = [
        POSTING | {"hiringOrganization": {"@id": "#us"}, "jobLocation": {"@id": "#here"}, "title": {"@value": "Cook"}},
        {"@type": "Organization", "@id": "#us", "name": "Soup Ltd"},
        {"@type": "PostalAddress", "@id": "#here", "streetAddress": "1 Mill Lane, Derby", "addressCountry": "GB"},
    ]
    page = f'<script type="application/ld+json">//<![CDATA[\n{json.dumps({"@graph": things})};\n//]]></script>'
    (job,), _ = read_text(tmp_path, "page.html", page)
    assert (job.advert.title, job.advert.posting.employer, job.conditions.place.city) == ("Cook", "Soup Ltd", "Derby")


LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{"title": "Bad Gateway", "status": 502}', "server's error"),
        ("a.json", '{"ok": false, "error": "Document not found"}', "server's error"),
        ("a.json", '{"code": 429, "title": "Slow down", "description": "Quota exceeded"}', "server's error"),
        ("a.txt", "HTTP/1.1 403 Forbidden\nGo away.", "server's error"),
        ("a.html", "<html><title>Just a moment</title></html>", "no JobPosting"),
        ("a.xml", "<source><job><title>Cook</title>", "line 1: not valid XML"),
        ("a.xml", "<Error><Code>AccessDenied</Code></Error>", "lists no jobs"),
        ("a.xml", f"<job><title>{'<a>' * 99}x{'</a>' * 99}</title></job>", "nested deeper"),
        ("a.xml", f'<!DOCTYPE j [<!ENTITY a0 "ha">{LAUGHS}]><job><title>&a9;</title></job>', "not valid XML"),
        ("a.xml", '<!DOCTYPE j [<!ENTITY a SYSTEM "a.xml">]><job><title>&a;</title></job>', "not valid XML"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_feed_is_refused(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        _, notes = read_text(tmp_path, name, content)
        raise InputError(" ".join(notes.problems))


def test_pay_for_half_a_month_is_read_by_the_month(tmp_path):
    pay = {"min": 2000, "max": 2500, "currency": "USD", "interval": "semi-month-salary"}
    (path := tmp_path / "lever.json").write_text(json.dumps([LEVER | {"salaryRange": pay}]))
    assert read(path)[0][0].conditions.pay == (4000, 5000, "month", "USD")


def test_a_greenhouse_range_with_only_a_top_has_no_bottom(tmp_path):
    ranges = [{"min_cents": None, "max_cents": 4_200_000, "currency_type": "GBP"}]
    path = tmp_path / "board.json"
    path.write_text(json.dumps({"jobs": [GREENHOUSE | {"pay_input_ranges": ranges}]}))
    (job,), _ = read(path)
    assert job.conditions.pay == Pay(None, 42000, "year", "GBP")
