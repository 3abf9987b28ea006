import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.entities import Link, Person
from cypher.core.errors import NotFoundError, NotReadyError
from cypher.core.filters import Filters
from cypher.store.statistics import counts
from models.ranking import config
from models.ranking.index import JobIndex
from models.ranking.scorer import Scorer
from models.training import paper, runtime, transe
from models.training.pipeline import train_model
from models.training.recipe import Recipe
from models.training.snapshot import read_snapshot
from recommender.demo.sample import records
from tests.support import cli, cli_json, jobs_of, load_taxonomy, wipe


def test_the_same_seed_and_data_give_the_same_model_in_any_order(small):
    version, ranking = small.workspace.graph.state().model_version, small.recommend("user_1", 10)
    wipe(small)
    load_taxonomy(small)
    people, jobs = records(seed=1, people=42, jobs=126)
    for rows in (people, jobs):
        random.Random(0).shuffle(rows)
    small.ingest(jobs=jobs)
    small.ingest(users=people)
    assert small.train().model_version == version
    assert small.recommend("user_1", 10) == ranking
    assert small.train(seed=1).model_version != version


def test_a_tiny_graph_trains_and_says_that_no_hold_out_is_possible(empty):
    empty.ingest(users=[{"id": f"p{n}", "skills": [f"craft number {n}"]} for n in range(10)])
    assert "No hold-out is possible" in empty.train().notes[0]
    empty.ingest(jobs=[{"id": f"j{n}", "title": "Artisan", "skills": [f"craft number {n}"]} for n in range(2)])
    assert jobs_of(empty.recommend("p1")) == ["j1", "j0"]
    empty.train()
    assert jobs_of(empty.recommend("p1")) == ["j1", "j0"]
    with pytest.raises(NotReadyError, match="No hold-out is possible"):
        empty.evaluate()


def test_export_to_pyg(sample):
    whole, present = sample.to_pyg(), counts(sample.workspace.graph)
    assert whole.validate(raise_on_error=True)
    assert (whole["User"].num_nodes, whole["Job"].num_nodes) == (present.users, present.jobs)
    assert (
        whole["User", "has_skill", "Skill"].num_edges
        == sample.query("RETURN COUNT { ()-[:has_skill]->() } AS n")[0]["n"]
    )
    near = sample.to_pyg(["user_99"], hops=1)
    assert (near["User"].ids, near["Job"].ids) == (["user_99"], [])
    assert set(near["Skill"].ids) == {skill.id for skill in sample.profile("user_99").skills}
    with pytest.raises(NotFoundError):
        sample.to_pyg(["nobody"])


@given(st.data())
def test_any_list_falls_has_no_repeats_and_starts_any_longer_one(sample, data):
    scorer = sample.workspace.scorer()
    skills = data.draw(
        st.sets(
            st.sampled_from([id_ for id_ in scorer.model.embedder.catalogue.ids if id_.startswith("skill:")]),
            min_size=1,
            max_size=12,
        )
    )
    profiles = scorer.profiles([Person("p", [Link(id_) for id_ in sorted(skills)]), Person("q", [Link("skill:sql")])])
    allowed, k = (
        np.random.default_rng(len(skills)).random(len(scorer.jobs.ids)) < data.draw(st.floats(0, 1)),
        data.draw(st.integers(1, 20)),
    )
    short, long = scorer.rank(profiles[:1], k, allowed)[0].ranking, scorer.rank(profiles, 30, allowed)[0].ranking
    assert len(set(short.rows)) == min(k, allowed.sum())
    assert allowed[long.rows].all()
    assert (np.diff(long.q_values) <= 0).all()
    assert short.rows.tolist() == long.rows[:k].tolist()
    assert short.q_values.tolist() == long.q_values[:k].tolist()


def test_search_by_cells_agrees_with_exact_search(sample, monkeypatch):
    for name, value in (("CELLS", 12), ("CELLS_FROM", 1), ("LOOK_AT", 120), ("VOTERS_AMONG", 120), ("LOOK_AROUND", 30)):
        monkeypatch.setattr(config, name, value)
    snapshot = read_snapshot(sample.workspace.graph, sample.workspace.knowledge())
    model = train_model(snapshot, sample.workspace.knowledge().encoder, Recipe(), 0).scorer.model
    scorer = Scorer(model, JobIndex.of(model.embedder, model.cells, snapshot.jobs))
    profiles, allowed = scorer.profiles(snapshot.users), scorer.eligible(Filters())
    found, exact = (
        [each.ranking for each in s.rank(profiles, 5, allowed)] for s in (scorer, replace(scorer, exact=True))
    )
    assert len(model.cells) == 12
    assert np.mean([len(set(a.rows) & set(b.rows)) / 5 for a, b in zip(found, exact, strict=True)]) > 0.95
    assert scorer.rank(profiles[7:8], 5, allowed)[0].ranking.rows.tolist() == found[7].rows.tolist()


def test_a_gpu_that_cannot_compute_is_not_used(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernel)
    assert runtime.device.__wrapped__().type == "cpu"


def test_link_prediction_shows_what_transe_has_learnt(sample):
    rows, triples = paper.people_and_jobs(read_snapshot(sample.workspace.graph, sample.workspace.knowledge()))
    known, hidden = transe.split(triples, 0)

    def mrr(**settings):
        network, _ = transe.train_transe(known, len(rows), replace(Recipe().transe, **settings), 0)
        return transe.link_prediction(network, known, hidden)["mrr"]

    chance = np.mean(1 / np.arange(1, len(rows) + 1))
    assert mrr(epochs=1, learning_rate=1e-9) < 2 * chance
    assert mrr() > 3 * chance


def test_the_papers_recipe_runs_as_written_and_is_never_published(empty, shared_home, tmp_path):
    """Nothing is cut short, so the graph is tiny. How well it ranks is for the benchmarks to say."""
    people = [{"id": f"p{n}", "skills": [f"craft {n}", "common"]} for n in range(2)]
    empty.ingest(users=people, jobs=[{"id": f"j{n}", "title": "Artisan", "skills": [f"craft {n}"]} for n in range(3)])
    version = empty.train().model_version
    (qrels := tmp_path / "qrels.tsv").write_text("p0 0 j0 1\np1 0 j1 1\n")
    theirs = cli_json(shared_home, "train", "--recipe", "paper", "--qrels", qrels)["rankers"]["paper's recipe"]

    model = paper.train_paper(read_snapshot(empty.workspace.graph, empty.workspace.knowledge()), seed=0)
    scores = [model.scores(Person(f"p{n}"), stored=True) for n in range(2)]
    ranks = [(own >= own[n]).sum() for n, own in enumerate(scores)]
    assert theirs["mrr"]["mean"] == pytest.approx(np.mean(1 / np.array(ranks)), abs=1e-4)
    assert model.vectors.shape[1] == 50
    assert empty.workspace.graph.state().model_version == version
    assert cli_json(shared_home, "evaluate", "--quick", "--qrels", qrels)["rankers"]["paper's recipe"] == theirs


def test_tune_resumes_and_train_uses_it(small, shared_home):
    assert "careerkg tune" in cli(shared_home, "train", "--tuned", status=1).stderr
    first = cli_json(shared_home, "tune", "--minutes", 0)["trials"]
    result = cli_json(shared_home, "tune", "--trials", 2)
    assert (len(first), result["trials"][:1], len(result["trials"])) == (1, first, 3)
    small.train(tuned=True)
    recipe = small.workspace.scorer().model.card.recipe
    assert (recipe | recipe["transe"]).items() >= result["best"]["settings"].items()
    assert "nDCG by setting" in small.report()
