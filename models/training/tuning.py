"""A search over the paper's section 4.3 and our own main settings, with Optuna."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from typing import Any, TypedDict

from cypher.core.errors import NotReadyError
from cypher.core.progress import log
from cypher.store.graph import Graph
from cypher.store.models import read_note, write_note
from models.training.recipe import Recipe, TransESettings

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
_OF_TRANSE = {setting.name for setting in fields(TransESettings)}


class Trial(TypedDict):
    settings: dict[str, Any]
    ndcg: float


@dataclass(frozen=True)
class Study:
    """`key` stands for the jobs and labels that its trials were judged on."""

    key: str = ""
    judged_on: str = ""
    trials: list[Trial] = field(default_factory=list)

    @property
    def best(self) -> Trial:
        return max(self.trials, key=lambda trial: trial["ndcg"])


def stored_study(graph: Graph) -> Study:
    return Study(**json.loads(read_note(graph, "tuning") or "{}"))


def best_recipe(graph: Graph) -> Recipe:
    study = stored_study(graph)
    if not study.trials:
        raise NotReadyError("There are no tuned settings yet. Run `careerkg tune` first.")
    return _recipe(study.best["settings"])


def _recipe(settings: dict[str, Any]) -> Recipe:
    transe = TransESettings(**{name: value for name, value in settings.items() if name in _OF_TRANSE})
    return Recipe(transe, **{name: value for name, value in settings.items() if name not in _OF_TRANSE})


def tune(graph: Graph, score: Callable[[Recipe], float], fresh: Study, seconds: float, trials: int | None) -> Study:
    """Add trials, at least one, until the time or the count is spent. Each is saved at once.

    The stored study is carried on if it has the key of `fresh`.
    """
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    stored = stored_study(graph)
    study = stored if stored.key == fresh.key else fresh
    space: dict[str, optuna.distributions.BaseDistribution] = {
        name: optuna.distributions.CategoricalDistribution(values) for name, values in SPACE.items()
    }
    search = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=len(study.trials)))
    for done in study.trials:
        search.add_trial(optuna.trial.create_trial(params=done["settings"], distributions=space, value=done["ndcg"]))
    if not study.trials:  # the defaults go first, so that tuning never does worse than them
        defaults = asdict(Recipe()) | asdict(TransESettings())
        search.enqueue_trial({name: defaults[name] for name in SPACE})
    deadline, count = time.monotonic() + seconds, 0
    while count == 0 or (time.monotonic() < deadline and count != trials):
        trial = search.ask(space)
        value = score(_recipe(trial.params))
        search.tell(trial, value)
        study.trials.append(Trial(settings=trial.params, ndcg=value))
        write_note(graph, "tuning", json.dumps(asdict(study)))
        log.warning("Trial %d: nDCG@10 %.3f (best %.3f)", len(study.trials), value, search.best_value)
        count += 1
    return study
