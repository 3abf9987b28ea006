import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.evaluation.groups import by_group
from models.evaluation.metrics import list_quality
from tests.support import cli, jobs_of

JOBS = st.sampled_from("abcdefghij")


def test_evaluate_matches_a_calculation_by_hand(sample, tmp_path):
    second = jobs_of(sample.recommend("user_99"))[1]
    (qrels := tmp_path / "qrels.csv").write_text(f"user;job;grade\nuser_99;{second};1\n")
    ours = sample.evaluate(qrels, k=5, quick=True)["rankers"]["careerkg"]
    means = [ours[name]["mean"] for name in ("precision", "recall", "f1", "mrr", "ndcg")]
    assert means == pytest.approx([0.2, 1, 1 / 3, 0.5, 1 / np.log2(3)], abs=1e-4)


@given(
    st.lists(JOBS, min_size=1, unique=True), st.dictionaries(JOBS, st.integers(-1, 3), min_size=1), st.integers(1, 9)
)
def test_the_metrics_are_trec_evals(listed, grades, k):
    peer = pytest.importorskip("ir_measures")
    measures = [peer.P @ k, peer.R @ k, peer.nDCG @ k, peer.RR]
    run = {"q": {job: float(-rank) for rank, job in enumerate(listed[:k])}}
    theirs = peer.calc_aggregate(measures, {"q": grades}, run)
    ours = list_quality(listed, grades, k)
    assert [ours.precision, ours.recall, ours.ndcg, ours.mrr] == pytest.approx([theirs[m] for m in measures])


def test_evaluate_names_its_proxy_and_finds_the_explanations_faithful(sample):
    result = sample.evaluate()
    assert "proxy" in result["relevance"]
    assert result["rankers"]["careerkg"]["ndcg"]["low"] > result["rankers"]["random"]["ndcg"]["high"]
    assert result["link_prediction"]["hits_at_10"] > 0.05  # chance is below 0.02
    faithfulness = result["faithfulness"]
    assert faithfulness["people"] > 50
    assert min(faithfulness["shap_fall"], faithfulness["lime_fall"]) > 1.5 * faithfulness["random_fall"] > 0


def test_selection_rates_match_a_calculation_by_hand():
    group_of = {f"{group}{n}": group for group, size in (("a", 10), ("b", 5), ("c", 4)) for n in range(size)}
    selected = {"a0", "a1", "b0", "b1", "b2", "b3", "c0", "c1", "c2", "c3"}
    a, b = by_group(group_of, {user: user in selected for user in group_of})
    assert (a.people, a.figure["mean"], a.ratio, b.people, b.ratio) == (10, 0.2, 0.25, 5, 1.0)
    assert (a.figure["low"], a.figure["high"], a.p) == pytest.approx((0.0567, 0.5098, 0.0889), abs=1e-4)
    assert not a.is_behind(comparisons=1)


def test_random_groups_are_seldom_flagged():
    rng, flagged, below_four_fifths = np.random.default_rng(0), 0, 0
    for _ in range(100):
        rows = by_group(dict(enumerate(rng.choice(list("abcde"), 280))), dict(enumerate(rng.random(280) < 0.4)))
        flagged += any(row.is_behind(comparisons=10) for row in rows)
        below_four_fifths += any(row.ratio < 0.8 for row in rows)
    assert flagged <= 5 < 50 < below_four_fifths


def test_the_report_shows_a_group_that_is_served_worse(small, shared_home, tmp_path):
    small.ingest(users=[{"id": f"blank{n}"} for n in range(10)])
    strong = [r for r in small.recommend_all(1) if r.recommendations and r.recommendations[0].strength == "strong"]
    users = [each.user for each in strong]
    cohorts = dict.fromkeys([*users[:14], "gone"], "served")
    cohorts |= dict.fromkeys([*users[14:16], *(f"blank{n}" for n in range(10))], "left")
    (groups := tmp_path / "groups.csv").write_text("id,cohort\n" + "".join(f"{u},{c}\n" for u, c in cohorts.items()))
    labels = [f"{each.user} 0 {each.recommendations[0].job} 1\n" for each in strong]
    (qrels := tmp_path / "qrels.txt").write_text("".join([*labels, "gone 0 job_0 1\n"]))
    cli(shared_home, "report", "--groups", groups, "--qrels", qrels, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    words = " ".join(re.sub(r"<[^>]*>", " ", page).split())
    assert "Does it work here? Yes. For the " in words
    assert "left 12 0.17 0.05–0.45 Behind 0.17 served 14 1.00 0.78–1.00 1.00 " in words
    assert "Impact ratio served 14 1.00" in words.partition("Ranking quality (nDCG@10) , by cohort")[2]
    assert "1 of people, and 1 of jobs" in words and "match nobody, and are left out: 1." in words
    assert not any(mark in page for mark in ('src="http', 'href="http', 'href="/', "<script"))
