"""A person's facts in the graph: loaded, shown, corrected, exported and erased."""

import logging

import pytest

from cypher.core.errors import InputError, NotFoundError
from ingest import upgrading
from ingest.format_1 import digest_in_format_1
from ingest.record import Record
from recommender import Person
from tests.ingest.test_documents import MAIN, SIDEBAR, column, pdf_of
from tests.ingest.test_privacy import PRIVATE
from tests.support import cli, cli_json, everything_stored, jobs_of

CV = """Zelda Quarrington
4 Tanner Street, Leeds LS1 4AB
Profile
Looking for part-time work as a payroll clerk.
Experience
Senior Zookeeper, Wildco, 2020 - 2026
Registered Nurse, 2016 - 2020
Administer medication and monitor vital signs.
Education
BSc Nursing, 1994
Languages
Welsh (fluent)
"""


def summary(view):
    roles = [(role.title, role.start, role.end) for role in view.roles]
    return (
        roles,
        view.level,
        view.years,
        view.education,
        view.licences,
        view.languages,
        view.goals,
        view.hours,
        view.location,
    )


READ = (
    [("Senior Zookeeper", "2020", "2026"), ("Registered Nurse", "2016", "2020")],
    *("senior", 10, "bachelor", ["nursing"], ["cy"], ["payroll clerk"], "part-time", "Leeds, GB"),
)


def test_a_cv_columns_and_json_give_the_same_facts(small, tmp_path):
    (table := tmp_path / "people.csv").write_text(
        "id,history,goals,highest education,licences,languages,hours,town\n"
        'table,"Registered Nurse, Ward 4, 2016-2020; Career break 2010-2016; Senior Zookeeper (2020 - 2026)",'
        'payroll clerk,BSc,RN,Welsh,Part time,"Leeds, UK"\n'
    )
    history = [{"title": title, "start": start, "end": end} for title, start, end in READ[0]]
    row = {"history": history, "goals": ["payroll clerk"], "education": "bachelor", "licences": ["nursing"]}
    row |= {"id": "json", "languages": ["cy"], "employment_type": "part-time", "location": "Leeds, UK"}
    assert small.ingest(users=[{"id": "cv", "text": CV}, row]).empty == small.ingest(users=table).empty == []
    assert [summary(small.profile(user)) for user in ("cv", "json", "table")] == [READ] * 3
    assert summary(small.extract_text(CV)) == READ
    assert all(fact.evidence for fact in small.profile("cv").facts)
    walked = small.query(
        "MATCH (u:User {id: 'cv', level: 'senior', years: 10, education: 'bachelor'}), "
        "(u)-[:holds]->()<-[:requires]-(:Job), "
        "(u)-[:held_role {end: '2026'}]->(r:Role), (u)-[:wants]->(:Role), (u)-[:speaks]->({value: 'cy'}) "
        "RETURN DISTINCT r.label AS title"
    )
    assert walked == [{"title": "Senior Zookeeper"}]
    assert jobs_of(small.recommend("cv")) == jobs_of(small.recommend(Person(text=CV)))
    assert {"held_role", "wants", "holds", "speaks"} <= {link["type"] for link in small.export_user("cv")["links"]}
    for user in ("cv", "json", "table"):
        small.erase_user(user)
    assert b"zookeeper" not in everything_stored(small).lower()


def test_private_life_is_neither_stored_nor_ranked(small):
    lines = CV.splitlines()
    telling = "\n".join([*lines[:4], *PRIVATE[::2], *lines[4:8], *PRIVATE[1::2], *lines[8:]])
    small.ingest(users=[{"id": "plain", "text": CV}, {"id": "telling", "text": telling}])
    assert small.recommend("telling", 20).recommendations == small.recommend("plain", 20).recommendations
    assert small.export_user("telling")["links"] == small.export_user("plain")["links"]
    assert not any(word in everything_stored(small) for word in (b"Quarrington", b"Tanner", b"Wildco"))


def test_corrections_outlast_a_new_cv_and_a_cv_leaves_what_it_does_not_say(small):
    small.ingest(users=[{"id": "u", "refusals": ["night work"]}])
    small.ingest(users=[{"id": "u", "text": CV}], replace=True)
    small.correct(
        "u",
        facts=[("role", "Bookkeeper, since 2026"), ("home", "York, UK"), ("years", "4"), ("no_licence", "RN")],
        forget=[("role", "registered nurse"), ("language", "Welsh"), ("hours", "")],
    )
    corrected = small.profile("u")
    assert summary(corrected) == (
        [("Bookkeeper", "2026", None), READ[0][0]],
        *("experienced", 4, "bachelor", [], [], ["payroll clerk"], None, "York, GB"),
    )
    assert "Registered Nurse" not in [found.evidence for found in corrected.occupations]
    assert small.ingest(users=[{"id": "u", "text": f"{CV}\nReferences\nOn request"}], replace=True).updated == 1
    assert small.profile("u") == corrected
    assert corrected.refusals == ["night work"]
    with pytest.raises(NotFoundError, match="They have: payroll clerk"):
        small.correct("u", forget=[("goal", "pilot")])
    with pytest.raises(InputError, match="one of intern"):
        small.correct("u", facts={"goal": "pilot", "level": "wizard"})
    assert small.profile("u") == corrected


def test_a_person_with_no_cv_is_entered_by_hand_and_ranked(small, shared_home):
    shown = cli_json(shared_home, "user", "add", "new", "--role", "Ward Sister, 2020 - 2026", "--language", "fr")
    assert (shown["roles"][0]["title"], shown["years"], shown["languages"]) == ("Ward Sister", 6, ["fr"])
    assert "nurse" in small.recommend("new").recommendations[0].title.lower()
    assert (
        small.explain("new", small.recommend("new").recommendations[0].job).contributions[0].evidence == "Ward Sister"
    )
    cli(shared_home, "user", "correct", "new", "--forget", "language", "--goal", "chef")
    assert "chef" in cli(shared_home, "user", "show", "new").stdout
    assert "already stored" in cli(shared_home, "user", "add", "new", status=1).stderr


def test_a_cv_in_another_language_stores_nothing(small):
    cv = "Berufserfahrung\nKoch, 2015 - 2024\nZubereitung von Speisen, Planung der Menüs und Führung des kleinen Teams."
    with pytest.raises(InputError, match="in German"):
        small.ingest(users=[{"id": "koch", "text": cv}])
    assert small.query("MATCH (u:User {id: 'koch'}) RETURN u") == []


def test_the_upgrade_removes_private_phrases_and_says_how_many(small, caplog):
    phrases = ["Diagnosed with autism and dyslexia.", "Baker Street, Leeds", "Supported people with dementia."]
    small.query(
        "CREATE (u:User {id: 'old', reader: 1}) WITH u MATCH (s:Skill) WITH u, collect(s) AS skills "
        "UNWIND [0, 1, 2] AS i WITH u, skills[i] AS s, i CREATE (u)-[:has_skill {evidence: $phrases[i]}]->(s)",
        {"phrases": phrases},
        write=True,
    )
    with caplog.at_level(logging.WARNING, "careerkg"):
        upgrading.remove_private_phrases(small.workspace.graph)
    assert "skills and occupations: 2." in caplog.text
    assert [skill.evidence for skill in small.profile("old").skills] == phrases[2:]


def test_a_pdf_that_the_release_read_in_another_order_is_still_the_same_file(small, tmp_path):
    path = pdf_of(tmp_path / "old.pdf", column(40, SIDEBAR) + column(180, MAIN))
    as_drawn = " ".join([*SIDEBAR, *(line if isinstance(line, str) else " ".join(line) for line in MAIN)])
    digest = digest_in_format_1(Record("old", "", "", text=as_drawn), {})
    small.query("CREATE (:User {id: 'old', reader: 1, content_digest: $digest})", {"digest": digest}, write=True)
    assert small.ingest(users=path).updated == 1
    assert [role.title for role in small.profile("old").roles] == ["Data Analyst", "Baker"]
