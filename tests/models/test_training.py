import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import feedback
from cypher.errors import NotFoundError, NotReadyError
from cypher.records import Entity, Link
from models import paper, search
from models.facets import Filters
from models.index import Index
from models.recipe import Recipe
from models.scoring import Scorer
from models.snapshot import read_snapshot
from models.training import train_model
from recommender import demo
from tests.support import cli, cli_json, jobs_of, load_taxonomy


def test_the_same_seed_and_data_give_the_same_model_in_any_order(small):
    version, ranking = small.graph.state().model_version, small.recommend("user_1", 10)
    small.graph.run("MATCH (n:!CareerKG) DETACH DELETE n", {}, write=True)
    small.graph.write("MATCH (g:CareerKG) REMOVE g.model_version")
    small.graph.renew_identity()
    load_taxonomy(small)
    people, jobs = demo.sample(seed=1, people=42, jobs=126)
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
    whole, counts = sample.to_pyg(), sample.graph.counts()
    assert whole.validate(raise_on_error=True)
    assert (whole["User"].num_nodes, whole["Job"].num_nodes) == (counts["users"], counts["jobs"])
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
    scorer = sample.serving.scorer()
    skills = data.draw(
        st.sets(
            st.sampled_from([id_ for id_ in scorer.model.rows if id_.startswith("skill:")]), min_size=1, max_size=12
        )
    )
    profiles = scorer.profiles([Entity("p", [Link(id_) for id_ in sorted(skills)]), Entity("q", [Link("skill:sql")])])
    allowed, k = (
        np.random.default_rng(len(skills)).random(len(scorer.jobs.ids)) < data.draw(st.floats(0, 1)),
        data.draw(st.integers(1, 20)),
    )
    short, long = scorer.rank(profiles[:1], k, allowed)[0], scorer.rank(profiles, 30, allowed)[0]
    assert len(set(short.rows)) == min(k, allowed.sum())
    assert allowed[long.rows].all()
    assert (np.diff(long.q_values) <= 0).all()
    assert short.rows.tolist() == long.rows[:k].tolist()
    assert short.q_values.tolist() == long.q_values[:k].tolist()


def test_search_by_cells_agrees_with_exact_search(sample, monkeypatch):
    for name, value in (("CELLS", 12), ("CELLS_FROM", 1), ("LOOK_AT", 150)):
        monkeypatch.setattr(search, name, value)
    snapshot = read_snapshot(sample.graph, sample.knowledge())
    model = train_model(snapshot, sample.knowledge().encoder, Recipe(), 0).scorer.model
    scorer = Scorer(model, Index("Job").updated(model, snapshot.jobs))
    profiles, allowed = scorer.profiles(snapshot.users), scorer.eligible(Filters())
    found, exact = (s.rank(profiles, 5, allowed) for s in (scorer, replace(scorer, exact=True)))
    assert len(model.arrays["cells"]) == 12
    assert np.mean([len(set(a.rows) & set(b.rows)) / 5 for a, b in zip(found, exact, strict=True)]) > 0.95
    assert scorer.rank(profiles[7:8], 5, allowed)[0].rows.tolist() == found[7].rows.tolist()


def test_training_learns_from_feedback(sample):
    snapshot, before = read_snapshot(sample.graph, sample.knowledge()), sample.serving.scorer()
    task = feedback.simulate(before, snapshot.users)
    after = train_model(replace(snapshot, users=task.people), sample.knowledge().encoder, Recipe(), 0).scorer
    without = feedback.ndcg(before, replace(task, people=snapshot.users))
    assert after.model.data["card"]["fit_weights"]["taste"] > before.model.data["card"]["fit_weights"]["taste"]
    assert feedback.ndcg(after, task) > 1.2 * without


def test_evaluate_matches_a_calculation_by_hand(sample, tmp_path):
    second = jobs_of(sample.recommend("user_99"))[1]
    (qrels := tmp_path / "qrels.csv").write_text(f"user;job;grade\nuser_99;{second};1\n")
    ours = sample.evaluate(qrels, k=5, quick=True)["rankers"]["careerkg"]
    means = [ours[name]["mean"] for name in ("precision", "recall", "f1", "mrr", "ndcg")]
    assert means == pytest.approx([0.2, 1, 1 / 3, 0.5, 1 / np.log2(3)], abs=1e-4)


def test_evaluate_names_its_proxy(sample):
    result = sample.evaluate()
    assert "proxy" in result["relevance"]
    assert result["rankers"]["careerkg"]["ndcg"]["low"] > result["rankers"]["random"]["ndcg"]["high"]
    assert 0 < result["link_prediction"]["mrr"] <= 1
    assert result["faithfulness"]["people"] > 50


def test_the_papers_recipe_is_evaluated_and_never_published(small, shared_home, monkeypatch):
    monkeypatch.setattr(paper, "PAPER_TRANSE", replace(paper.PAPER_TRANSE, epochs=3))
    version = small.graph.state().model_version
    rankers = cli_json(shared_home, "train", "--recipe", "paper")["rankers"]
    assert rankers["paper's recipe"]["ndcg"]["mean"] < rankers["careerkg"]["ndcg"]["mean"]
    assert small.graph.state().model_version == version
    assert "paper's recipe" in cli(shared_home, "evaluate", "--quick").stdout


def test_tune_resumes_and_train_uses_it(small, shared_home):
    assert "careerkg tune" in cli(shared_home, "train", "--tuned", status=1).stderr
    first = cli_json(shared_home, "tune", "--minutes", 0)["trials"]
    result = cli_json(shared_home, "tune", "--trials", 2)
    assert (len(first), result["trials"][:1], len(result["trials"])) == (1, first, 3)
    small.train(tuned=True)
    recipe = small.serving.scorer().model.data["card"]["recipe"]
    assert (recipe | recipe["transe"]).items() >= result["best"]["settings"].items()
    assert "nDCG by setting" in small.report()
