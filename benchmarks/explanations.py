"""Whether explanations are true, and how fast: python -m benchmarks.explanations."""

import itertools
import math
from dataclasses import replace

import numpy as np
import shap
import torch
from lime.lime_tabular import LimeTabularExplainer

from benchmarks.common import median_seconds, real_graph, table
from cypher.core.filters import Filters
from cypher.core.hashing import shuffled
from cypher.store.records import read_ids, read_people
from models.attribution import Game, shap_values
from models.evaluation.faithfulness import faithfulness


def exact_shapley(game):
    """From the definition, over every subset."""
    masks = np.array(list(itertools.product([0, 1], repeat=game.size)))
    fits, n = game(masks), game.size
    weight = np.array([1 / (n * math.comb(n - 1, size)) for size in range(n)] + [0])
    sizes = masks.sum(1)[:, None]
    return np.where(masks, weight[sizes - 1], -weight[sizes]).T @ fits


def game_for(scorer, profile):
    scored = scorer.score([profile], scorer.eligible(Filters()))
    return Game(scorer, profile, scorer.lists(scored, 5)[0].rows.tolist())


def path_exists(kg, path):
    steps = "".join(
        f"{'-' if r.forward else '<-'}[:{r.type}]{'->' if r.forward else '-'}(:{node.kind} {{id: $ids[{i}]}})"
        for i, (r, node) in enumerate(zip(path.relations, path.nodes[1:], strict=True), 1)
    )
    return bool(
        kg.workspace.graph.read(f"MATCH (:User {{id: $ids[0]}}){steps} RETURN 1", ids=[node.id for node in path.nodes])
    )


def stock_seconds(jobs):
    """The libraries' defaults on a Q-network of the paper's shape, for five jobs. Its weights do not affect the
    time.
    """
    network = torch.nn.Sequential(torch.nn.Linear(50, 128), torch.nn.ReLU(), torch.nn.Linear(128, jobs))
    background = np.random.default_rng(0).normal(size=(100, 50))

    @torch.no_grad()
    def q_values(states):  # only the five jobs' outputs, which favours the stock explainers
        return (network[:2](torch.tensor(states).float()) @ network[2].weight[:5].T).numpy()

    def by_shap(state):
        return [
            shap.KernelExplainer(lambda x, j=j: q_values(x)[:, j], background).shap_values(state, silent=True)
            for j in range(5)
        ]

    def by_lime(state):
        explainer = LimeTabularExplainer(background, mode="regression")
        return [explainer.explain_instance(state, lambda x, j=j: q_values(x)[:, j]) for j in range(5)]

    return median_seconds(by_shap, background[:3] + 0.1), median_seconds(by_lime, background[:3] + 0.1)


def main():
    with real_graph("reach") as kg:
        kg.train()
        scorer = kg.workspace.scorer()
        people = list(read_people(kg.workspace.graph, shuffled(read_ids(kg.workspace.graph, "User"))[:100]))
        profiles = scorer.profiles(people)
        lists = {p.id: [r.job for r in kg.recommend(p.id).recommendations] for p in people}
        explained = [e for user, jobs in lists.items() for e in kg.explain_many(user, jobs)]
        paths = [path for e in explained for path in e.paths]
        small = [game_for(scorer, replace(p, items=p.items[:9])) for p in profiles]
        pairs = [(shap_values(g), shap_values(g, 20_000)) for g in (game_for(scorer, p) for p in profiles)]
        checked = faithfulness(scorer, profiles, scorer.eligible(Filters()))
        ours = {
            m: median_seconds(lambda u, m=m: kg.explain_many(u, lists[u], m), list(lists)[:30])
            for m in ("all", "shap", "lime")
        }
        stock = dict(zip(("shap", "lime"), stock_seconds(len(scorer.jobs.ids)), strict=True))
        stock["all"] = sum(stock.values())
        sums = [abs(e.baseline + sum(c.value for c in e.contributions) - e.q_value) for e in explained]
        rows = [
            ["Largest gap between baseline plus SHAP and the Q-value", f"{max(sums):.0e}"],
            [
                "Largest gap from exact Shapley values, 9 items",
                f"{max(np.abs(shap_values(g) - exact_shapley(g)).max() for g in small):.0e}",
            ],
            [
                "Mean gap from a 20,000-sample reference, whole profiles",
                f"{np.mean([np.abs(a - b).mean() for a, b in pairs]):.4f}",
            ],
            [
                "Mean correlation with that reference",
                np.mean([np.corrcoef(a.ravel(), b.ravel())[0, 1] for a, b in pairs]),
            ],
            ["Cited paths that exist", f"{sum(path_exists(kg, path) for path in paths)} of {len(paths)}"],
            *([name, value] for name, value in checked.items()),
            *(
                [f"Five jobs, {m}", f"{ours[m]:.3f} s against {stock[m]:.2f} s: {stock[m] / ours[m]:.1f} times"]
                for m in ours
            ),
        ]
    table(["Check", "Result"], rows)


if __name__ == "__main__":
    main()
