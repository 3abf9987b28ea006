from concurrent.futures import ThreadPoolExecutor

import pytest

from cypher.core.errors import ConflictError, InputError, NotReadyError
from cypher.store.statistics import counts
from recommender import CareerKG
from tests.support import NURSE_CV, held, load_taxonomy, write_pdf


def test_changing_a_record_needs_its_source_or_replace(empty):
    first, changed = [{"id": "1", "skills": "SQL; Java"}], [{"id": "1", "skills": ["Python"]}]
    assert empty.ingest(users=first, source="a").added == 1
    before = empty.workspace.graph.state()
    assert empty.ingest(users=[{"id": 1, "skills": ["java", "sql"]}]).skipped == 1
    assert empty.workspace.graph.state() == before
    for source in (None, "b"):
        with pytest.raises(ConflictError, match="--replace"):
            empty.ingest(users=[{"id": "2", "skills": ["Go"]}, *changed], source=source)
    assert counts(empty.workspace.graph).users == 1
    assert empty.ingest(users=changed, source="a").updated == 1
    assert held(empty, "1") == {"Python"}
    assert empty.ingest(users=changed, replace=True).skipped == 1
    assert empty.ingest(users=first, replace=True).updated == 1
    assert empty.ingest(users=changed, source="a").updated == 1


def test_nothing_is_written_if_anything_is_invalid(empty, tmp_path):
    (skills := tmp_path / "skills.csv").write_text("label\nwelding\n")
    (jobs := tmp_path / "jobs.csv").write_text(
        "id,title,skills\n1,Cook,\n1,Chef,\n,Baker,\n2,Maid,http://example.org/x\n"
    )
    with pytest.raises(InputError, match=r"(?s)row 3.*also at.*row 4.*id is empty.*row 5.*not in the taxonomy"):
        empty.ingest(skills=skills, users=[{"id": "u", "skills": ["SQL"]}], jobs=jobs)
    with pytest.raises(NotReadyError, match="--esco download"):
        empty.ingest(users=[{"id": "u", "text": NURSE_CV}])
    assert empty.ingest(skills=skills, users=[{"id": "u"}], dry_run=True).added == 1
    assert empty.query("MATCH (n) RETURN n") == []


def test_two_jobs_with_one_title_stay_two(empty):
    empty.ingest(
        jobs=[{"title": "Project Manager", "skills": ["Jira"]}, {"title": "Project Manager", "skills": ["Revit"]}]
    )
    assert counts(empty.workspace.graph).jobs == 2


def test_two_loaders_at_once(empty):
    people = [{"id": f"p{n}", "skills": ["juggling"]} for n in range(100)]

    def load(rows):
        with CareerKG(empty.workspace.settings) as kg:
            return kg.ingest(users=rows).added

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(load, [people, people[::-1]])) == 100
    query = "RETURN COUNT { (:User|Skill) } AS nodes, COUNT { ()-[:has_skill]->() } AS links"
    assert empty.query(query) == [{"nodes": 101, "links": 100}]


def test_a_later_taxonomy_takes_over_invented_skills(empty, tmp_path):
    empty.ingest(users=[{"id": "u", "skills": ["TIG"]}])
    (skills := tmp_path / "skills.csv").write_text("id,label,aliases\ns1,TIG welding,TIG; GTAW\n")
    empty.ingest(skills=skills)
    assert held(empty, "u") == {"TIG welding"}
    assert [skill.id for skill in empty.extract_text("Five years of GTAW.").skills] == ["s1"]


def test_one_unreadable_cv_does_not_cost_the_others_and_a_second_load_encodes_nothing(empty, tmp_path):
    load_taxonomy(empty)
    write_pdf(tmp_path / "nurse.pdf", NURSE_CV + "Rotas in Xero.")
    write_pdf(tmp_path / "scan.pdf", "")
    summary = empty.ingest(users=tmp_path)
    assert "scan.pdf" in summary.unreadable[0]
    assert "no text layer" in summary.unreadable[0]
    assert empty.query("MATCH (u:User) RETURN u.id AS id") == [{"id": "nurse"}]
    assert "wound care" in held(empty, "nurse")
    encoded = empty.workspace.knowledge().encoder.encoded
    assert empty.ingest(users=tmp_path).skipped == empty.ingest(users=tmp_path, replace=True).skipped == 1
    assert empty.workspace.knowledge().encoder.encoded == encoded


def test_a_full_feed_closes_only_its_own_dropped_jobs(empty):
    def open_jobs():
        return {row["id"] for row in empty.query("MATCH (j:Job {open: true}) RETURN j.id AS id")}

    a, b, c, other = ({"id": name, "title": "Cook"} for name in ("a", "b", "c", "other"))
    empty.ingest(jobs=[a, b, c], source="feed")
    empty.ingest(jobs=[other], source="elsewhere")
    empty.close_job("c")
    assert empty.ingest(jobs=[a], source="feed", full_feed=True).closed == 1
    assert open_jobs() == {"a", "other"}
    empty.ingest(jobs=[a, b, c | {"title": "Chef"}], source="feed", full_feed=True)
    assert open_jobs() == {"a", "b", "other"}
