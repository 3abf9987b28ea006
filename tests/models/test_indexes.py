"""The tables of jobs and people, as they catch up with the graph."""

import gc
import weakref

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cypher.store.records import read_people
from models.ranking import config
from models.ranking.index import merged_ids
from models.ranking.people import PeopleIndex
from models.ranking.search import Found
from tests.support import everything_stored

IDS = st.text("abc", max_size=3)


@given(st.sets(IDS), st.lists(IDS))
def test_each_id_keeps_its_last_row(old, new):
    both = sorted(old) + new
    ids, order = merged_ids(sorted(old), new)
    assert ids == sorted(set(both))
    assert order.tolist() == [max(at for at, each in enumerate(both) if each == id_) for id_ in ids]


@given(st.lists(st.floats(-9, 9, width=32) | st.just(-np.inf), min_size=1, max_size=9), st.integers(1, 12))
def test_a_pool_has_the_best_rows_in_order_and_then_padding(scores, size):
    pool = Found(np.arange(len(scores))[None, ::-1], np.array([scores[::-1]], np.float32)).best(size)
    rows, best = pool.rows[pool.valid].tolist(), sorted(filter(np.isfinite, scores), reverse=True)[:size]
    assert (rows, sorted((scores[row] for row in rows), reverse=True)) == (sorted(set(rows)), best)
    assert pool.valid[0].tolist() == [place < len(best) for place in range(size)]


def test_the_one_who_passes_the_checks_is_found_among_many_who_do_not(small, monkeypatch):
    monkeypatch.setattr(config, "SPARE_PEOPLE", 0)
    chef = {"history": "Chef, since 2015", "skills": ["plan menus"]}
    small.ingest(
        users=[chef | {"id": f"chef {n}"} for n in range(8)] + [chef | {"id": "speaker", "languages": "Polish"}],
        jobs=[{"id": "j", "title": "Chef", "description": "Plan menus. Fluent Polish is required."}],
    )
    assert [each.user for each in small.candidates("j", 1).candidates] == ["speaker"]


def test_the_index_of_people_follows_changes_and_erasures_as_if_it_were_new(small):
    def index():
        return small.workspace.serving.people(small.workspace.scorer().model)

    before = index()
    small.feedback("user_1", "job_1", "viewed")
    assert index().table is before.table
    small.add_user("rare", [("licence", "Falconry permit"), ("role", "Chef")])
    small.set_status("user_2", "placed")
    assert "falconry" in repr(index().standings).lower()
    small.erase_user("rare")
    small.erase_user("user_3")
    kept, embedder = index(), small.workspace.scorer().model.embedder
    new = PeopleIndex.empty(embedder).updated(embedder, read_people(small.workspace.graph, before.ids))
    assert (kept.ids, kept.table.last_day.tolist()) == (new.ids, new.table.last_day.tolist())
    assert np.allclose(kept.table.vectors, new.table.vectors, atol=1e-6)
    assert list(map(set, kept.standings)) == list(map(set, new.standings))
    assert b"falconry" not in everything_stored(small).lower()


def test_someone_who_is_erased_while_the_index_is_made_is_not_in_its_file(small, monkeypatch):
    def read_and_erase(graph, ids):
        people = list(read_people(graph, ids))
        small.erase_user("rare")
        return people

    small.add_user("rare", [("licence", "Falconry permit"), ("role", "Chef")])
    monkeypatch.setattr("models.serving.read_people", read_and_erase)
    assert "rare" not in small.workspace.serving.people(small.workspace.scorer().model).ids
    assert b"falconry" not in everything_stored(small).lower()


def test_the_table_of_jobs_is_freed_as_soon_as_it_is_replaced(small):
    small.recommend("user_1")
    table = weakref.ref(small.workspace.scorer().jobs.table)
    gc.disable()
    try:
        small.close_job("job_1")
        small.recommend("user_1")
        assert table() is None
    finally:
        gc.enable()


def test_feedback_lifts_a_candidate_whom_the_rough_search_puts_lower(small, monkeypatch):
    monkeypatch.setattr(config, "SPARE_PEOPLE", 0)
    small.ingest(
        users=[{"id": f"keeper {n}", "history": "Lighthouse Keeper, since 2015"} for n in range(4)],
        jobs=[{"id": id_, "title": "Lighthouse Keeper"} for id_ in ("seen", "new")],
    )
    small.feedback("keeper 3", "seen", "applied")
    assert [each.user for each in small.candidates("new", 1).candidates] == ["keeper 3"]
