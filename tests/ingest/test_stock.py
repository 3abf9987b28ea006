import pytest

from tests.support import load_taxonomy

STOCK = "Safeguarding is one of the values of the whole team."
TITLES = ("Bookkeeper", "Plumber", "Web Developer", "Physiotherapist", "Carpenter")


def asked(kg):
    rows = kg.query("MATCH (:Job)-[:requires_skill]->(s) RETURN s.label AS skill, count(*) AS jobs")
    return {row["skill"]: row["jobs"] for row in rows}


@pytest.mark.parametrize("at_once", [1, len(TITLES)])
def test_wording_that_many_occupations_share_is_stock_in_any_order_of_loading(empty, at_once):
    load_taxonomy(empty)
    text = f"You must write SQL queries.\n{STOCK}\nYou must know Git."
    jobs = [{"id": title, "title": title, "description": text} for title in TITLES]
    for start in range(0, len(jobs), at_once):
        empty.ingest(jobs=jobs[start : start + at_once])
        assert ("safeguarding" in asked(empty)) == (start + at_once < 4)
    assert asked(empty) == {"SQL": len(TITLES), "Git": len(TITLES)}
