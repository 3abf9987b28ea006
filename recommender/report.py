"""One HTML file: the paper's figures on the user's own data, training, evaluation, oversight and a model card."""

import base64
import io
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from textwrap import shorten
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cypher.errors import NotReadyError
from cypher.graph import Row
from cypher.neighbourhood import skill_statistics, skills_per_person
from cypher.rankings import exposure
from models.tuning import SPACE, stored_study
from recommender.api import CareerKG
from recommender.oversight import read_groups, selection_rates
from recommender.pages import render

TEAL, AMBER = "#17627a", "#d9952b"
_STYLE: Any = {"axes.spines.top": False, "axes.spines.right": False, "font.size": 9, "text.parse_math": False}


def _figure(rows: int = 1, columns: int = 1, size: tuple[float, float] = (5.2, 3.6)) -> tuple[Figure, Any]:
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def _image(figure: Figure) -> str:
    content = io.BytesIO()
    figure.savefig(content, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(content.getvalue()).decode()


def _histogram(values: Sequence[int], counted: str, per: str) -> str:
    figure, (axes,) = _figure()
    top = max(values, default=0)
    step = top // 30 + 1
    axes.hist(values, bins=[edge - 0.5 for edge in range(0, top + step + 1, step)], color=TEAL, rwidth=0.9)
    axes.set(xlabel=per, ylabel=counted)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _image(figure)


def _bars(skills: Sequence[Row], series: dict[str, str], label: str) -> str:
    figure, (axes,) = _figure()
    for i, (name, colour) in enumerate(series.items()):
        height = 0.8 / len(series)
        axes.barh(
            [row + (i + 0.5) * height - 0.4 for row in range(len(skills))],
            [s[name] for s in skills],
            height,
            color=colour,
            label=name,
        )
    axes.set_yticks(range(len(skills)), [shorten(s["skill"], 36, placeholder="…") for s in skills])
    axes.invert_yaxis()
    axes.set_xlabel(label)
    if len(series) > 1:
        figure.legend(frameon=False, ncols=2, loc="outside upper right")
    return _image(figure)


def _data_figures(kg: CareerKG, people: int, jobs: int) -> dict[str, str]:
    skills = [
        s | {"% of people": 100 * s["people"] / max(people, 1), "% of open jobs": 100 * s["jobs"] / max(jobs, 1)}
        for s in skill_statistics(kg.graph)
    ]
    widest = sorted(skills, key=lambda s: s["% of people"] - s["% of open jobs"])[:12]
    return {
        "Skills per person": _histogram(skills_per_person(kg.graph), "people", "skills"),
        "Skills most held": _bars(sorted(skills, key=lambda s: -s["people"])[:12], {"people": TEAL}, "people"),
        "Skills most wanted": _bars(sorted(skills, key=lambda s: -s["jobs"])[:12], {"jobs": AMBER}, "open jobs"),
        "Widest gaps between demand and supply": _bars(widest, {"% of open jobs": AMBER, "% of people": TEAL}, "%"),
    }


def _training_curves(curves: dict[str, list[float]]) -> str:
    figure, panels = _figure(1, len(curves), (10.4, 2.4))
    for axes, (name, losses) in zip(panels, curves.items(), strict=True):
        axes.plot(range(1, len(losses) + 1), losses, color=TEAL, marker="o" if len(losses) < 5 else None)
        axes.set(title=name, xlabel={"TransE": "epoch", "Q-learning": "episode"}.get(name, "step"), ylabel="loss")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return _image(figure)


def _tuning_curves(trials: list[Row]) -> str:
    figure, panels = _figure(2, 5, (10.4, 4.4))
    scores = [trial["ndcg"] for trial in trials]
    panels[0].plot(
        range(1, len(scores) + 1), [max(scores[: i + 1]) for i in range(len(scores))], color=AMBER, marker="."
    )
    panels[0].set(xlabel="trial", ylabel="best nDCG@10")
    for axes, (name, values) in zip(panels[1:], SPACE.items(), strict=True):
        axes.scatter([values.index(trial["settings"][name]) for trial in trials], scores, color=TEAL, s=14)
        axes.set_xticks(range(len(values)), list(map(str, values)), fontsize=7)
        axes.set_xlabel(name.replace("_", " "))
    return _image(figure)


def report(kg: CareerKG, qrels: Path | None, groups: Path | None) -> str:
    model, counts = kg.serving.scorer().model, kg.graph.counts()
    fairness = selection_rates(kg, read_groups(groups)) if groups else None
    try:
        evaluation, no_evaluation = kg.evaluate(qrels), None
    except NotReadyError as error:
        evaluation, no_evaluation = None, str(error)
    shown, study = exposure(kg.graph, 10), stored_study(kg.graph)
    with matplotlib.rc_context(_STYLE):
        return render(
            "report.html",
            standalone=True,
            demo=kg.graph.settings.demo,
            today=date.today(),
            counts=counts,
            model=model,
            card=model.data["card"],
            figures=_data_figures(kg, counts["users"], len(shown)),
            training=_training_curves(model.data["card"]["curves"]),
            study=study,
            tuning=_tuning_curves(study["trials"]) if study["trials"] else None,
            evaluation=evaluation,
            no_evaluation=no_evaluation,
            exposure=shown,
            exposure_figure=_histogram(
                [job["people"] for job in shown], "open jobs", "people whose top ten has the job"
            ),
            fairness=fairness,
        )
