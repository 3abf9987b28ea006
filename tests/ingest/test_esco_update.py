import pytest

from cypher.core.errors import InputError
from ingest.readers.esco import read_esco
from recommender import Person

LINKS = "MATCH (o:Occupation)-[r]->(s:Skill) RETURN [o.id, type(r), s.id] AS link ORDER BY link"
FIRST = ["o1,essential,s1", "o1,essential,s2", "o1,optional,s3", "o2,essential,s3", "o2,optional,s4"]


@pytest.fixture
def load(empty, tmp_path):
    def load(**tables):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        for name, rows in tables.items():
            header = "occupationUri,relationType,skillUri" if "Relations" in name else "conceptUri,preferredLabel,code"
            (folder / f"{name}.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return empty.ingest(esco=folder)

    load(
        skills_en=["s1,bake bread", "s2,decorate cakes", "s3,plan menus", "s4,order supplies"],
        occupations_en=["o1,baker,7512.1", "o2,cook,5120.1"],
        occupationSkillRelations=FIRST,
    )
    return load


def links(kg):
    return [",".join(row["link"]).replace("_skill", "") for row in kg.query(LINKS)]


def test_languages_stand_side_by_side(empty, load):
    def baker():
        return empty.query("MATCH (o {id: 'o1'}) RETURN o {.label, .label_nl, .label_fr, .code} AS o")[0]["o"]

    load(occupations_nl=["o1,bakker"], skills_nl=["s1,brood bakken", "s5,deeg kneden"])
    load(occupations_fr=["o1,boulanger"])
    assert baker() == {"label": "baker", "label_nl": "bakker", "label_fr": "boulanger", "code": "7512.1"}
    assert load(occupations_nl=["o1,bakker"]).counts["occupations"]["skipped"] == 1
    load(occupations_en=["o1,bread baker"], skills_en=["s5,knead dough"])
    assert baker() == {"label": "bread baker", "label_nl": "bakker", "label_fr": "boulanger", "code": "7512.1"}

    empty.ingest(jobs=[{"id": "j", "title": "Baker", "skills": ["brood bakken", "Deeg kneden"]}])
    empty.train()
    best = empty.recommend(Person(skills=["bake bread"])).recommendations[0]
    assert best.matched_skills == ["bake bread"]
    assert sorted(skill.label for skill in empty.job("j").skills) == ["bake bread", "knead dough"]


def test_a_patch_changes_only_the_pairs_that_it_names(empty, load):
    load(occupationSkillRelations=["o1,optional,s1"])
    assert links(empty) == sorted(["o1,optional,s1", *FIRST[1:]])


def test_a_release_replaces_the_links_of_the_occupations_that_it_names(empty, load):
    summary = load(occupationSkillRelations=["o1,optional,s1", "o1,essential,s3", "o1,essential,s4"])
    assert links(empty) == ["o1,essential,s3", "o1,essential,s4", "o1,optional,s1", *FIRST[3:]]
    assert summary.warnings == ["ESCO links removed, since these files replace them: 3"]


def test_a_link_made_by_hand_survives_a_release(empty, load):
    empty.query("MATCH (o {id: 'o1'}), (s {id: 's4'}) CREATE (o)-[:optional_skill]->(s)", write=True)
    assert load(occupationSkillRelations=FIRST).warnings == []
    assert links(empty) == sorted([*FIRST, "o1,optional,s4"])


def test_within_one_load_the_later_file_wins(empty, load):
    load(a_occupationSkillRelations=FIRST, b_occupationSkillRelations=["o1,optional,s1"])
    assert links(empty) == sorted(["o1,optional,s1", *FIRST[1:]])


def test_a_graph_in_an_unknown_language_learns_it_from_files_with_the_same_labels(empty, load):
    empty.query("MATCH (c:Skill|Occupation) REMOVE c.language", write=True)
    load(occupations_nl=["o1,bakker", "o2,kok"])
    load(occupations_en=["o1,baker", "o2,cook"])
    expected = [{"o": {"label": "cook", "language": "en", "other_languages": ["nl"]}}]
    assert empty.query("MATCH (o {id: 'o2'}) RETURN o {.label, .language, .other_languages} AS o") == expected


def test_a_table_that_went_through_a_spreadsheet_reads_the_same_and_an_empty_label_is_named(tmp_path):
    (path := tmp_path / "skills_nl.csv").write_text("Export\n\nCONCEPTURI; Preferred label\ns1; brood bakken\n  \n")
    assert [(c.id, c.label, c.language) for c in read_esco([path], have_esco=True).concepts] == [
        ("s1", "brood bakken", "nl")
    ]
    for content, problem in (("conceptUri,preferredLabel\ns1,\n", "row 2: preferredLabel is empty"), ("", "no rows")):
        path.write_text(content)
        with pytest.raises(InputError, match=problem):
            read_esco([path], have_esco=True)
