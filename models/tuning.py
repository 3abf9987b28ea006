"""A search over the paper's section 4.3 and our own main settings, with Optuna."""

import json
import time
from collections.abc import Callable
from typing import Any

from cypher.errors import NotReadyError
from cypher.graph import Graph, Row
from cypher.model_store import read_note, write_note
from cypher.progress import log
from models.recipe import Recipe, TransESettings

SPACE: dict[str, list[Any]] = {
    "dimension": [32, 50, 100, 150, 200],
    "learning_rate": [0.001, 0.01, 0.02, 0.05],
    "optimiser": ["adam", "sgd"],
    "batch_size": [64, 128, 256, 8192],
    "l1": [0.0, 0.0001, 0.001],
    "l2": [0.0, 0.0001, 0.0005],
    "teacher_steps": [10, 20, 30, 60],
    "teacher_learning_rate": [0.001, 0.002, 0.005],
    "title_weight": [0.5, 1.0, 2.0],
}


def recipe_of(settings: Row) -> Recipe:
    own = {name: value for name, value in settings.items() if name not in TransESettings.__annotations__}
    return Recipe(TransESettings(**{name: value for name, value in settings.items() if name not in own}), **own)


def stored_study(graph: Graph) -> Row:
    """`trials`, each with `settings` and `ndcg`, and what they were `judged_on`."""
    study: Row = json.loads(read_note(graph, "tuning") or '{"trials": []}')
    return study


def best_recipe(graph: Graph) -> Recipe:
    if not (trials := stored_study(graph)["trials"]):
        raise NotReadyError("There are no tuned settings yet. Run `careerkg tune` first.")
    return recipe_of(max(trials, key=lambda trial: trial["ndcg"])["settings"])


def tune(
    graph: Graph, score: Callable[[Recipe], float], judged_on: str, key: str, seconds: float, trials: int | None
) -> Row:
    """Add trials until the time or the count is spent. Each is saved at once, and a run with the same `key`
    carries on.
    """
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    saved = stored_study(graph)
    saved = saved if saved.get("key") == key else {"key": key, "judged_on": judged_on, "trials": []}
    space: dict[str, optuna.distributions.BaseDistribution] = {
        n: optuna.distributions.CategoricalDistribution(v) for n, v in SPACE.items()
    }
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=len(saved["trials"])))
    for done in saved["trials"]:
        study.add_trial(optuna.trial.create_trial(params=done["settings"], distributions=space, value=done["ndcg"]))
    if not saved["trials"]:  # the defaults go first, so that tuning never does worse than them
        study.enqueue_trial(
            {
                name: getattr(TransESettings() if name in TransESettings.__annotations__ else Recipe(), name)
                for name in SPACE
            }
        )
    deadline, count = time.monotonic() + seconds, 0
    while not count or (time.monotonic() < deadline and count != trials):
        trial = study.ask(space)
        value = score(recipe_of(trial.params))
        study.tell(trial, value)
        saved["trials"].append({"settings": trial.params, "ndcg": value})
        write_note(graph, "tuning", json.dumps(saved))
        log.warning("Trial %d: nDCG@10 %.3f (best %.3f)", len(saved["trials"]), value, study.best_value)
        count += 1
    return {
        "judged_on": judged_on,
        "trials": saved["trials"],
        "best": max(saved["trials"], key=lambda trial: trial["ndcg"]),
    }
