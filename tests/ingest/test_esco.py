import shutil
import zipfile

import pytest

from benchmarks.common import ESCO
from cypher.core.errors import InputError
from ingest.esco_update import merge_concepts
from ingest.readers.esco import download_esco, read_esco


def test_aliases_are_single_and_codes_keep_their_zero(esco):
    assert esco.query("MATCH (g:IscoGroup {code: '0110'}) RETURN count(g) AS n") == [{"n": 1}]
    for concept in esco.workspace.knowledge().concepts:
        assert list(concept.aliases) == sorted({" ".join(alias.split()) for alias in concept.aliases})


def test_loading_again_changes_nothing_and_counts_skipped_links(esco):
    before, summary = esco.workspace.graph.state(), esco.ingest(esco=ESCO)
    assert summary.counts["skills"] == {"added": 0, "updated": 0, "skipped": 13896}
    assert summary.skipped_links == 67 + 8  # occupation-skill links, and links in the hierarchy
    assert esco.workspace.graph.state() == before


def test_the_newer_layout_as_a_folder(data, tmp_path):
    for archive in ESCO:
        zipfile.ZipFile(archive).extractall(tmp_path)
    shutil.copyfile(data / "esco" / "esco-1.2.1-occupations_en.csv", tmp_path / "occupations_en.csv")
    (tmp_path / "occupationSkillRelations.csv").rename(tmp_path / "occupationSkillRelations_en.csv")
    esco = read_esco([tmp_path])
    concepts, edges = merge_concepts({}, esco.concepts).values(), esco.edges
    assert sum(c.kind == "Occupation" for c in concepts) > 3007
    assert sum(relation != "broader" for _, relation, _ in edges) == 123_855


def test_a_missing_archive_is_named(data):
    with pytest.raises(InputError, match=r"occupationSkillRelations\.csv"):
        read_esco(ESCO[:1])


def test_download(esco_mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("CAREERKG_ESCO_URL", esco_mirror)
    monkeypatch.setenv("CAREERKG_CACHE", str(tmp_path / "cache"))
    assert [path.read_bytes() for path in download_esco()] == [path.read_bytes() for path in ESCO]
