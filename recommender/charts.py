"""The report's charts, as images to put in a page."""

import base64
import io
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import accumulate
from textwrap import shorten
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from models.training.tuning import Trial

TEAL, AMBER = "#17627a", "#d9952b"
_STYLE: Any = {"axes.spines.top": False, "axes.spines.right": False, "font.size": 9, "text.parse_math": False}


class Series(NamedTuple):
    values: Sequence[float]
    colour: str
    name: str = ""


def style() -> AbstractContextManager[None]:
    return matplotlib.rc_context(_STYLE)


def _figure(rows: int = 1, columns: int = 1, size: tuple[float, float] = (5.2, 3.6)) -> tuple[Figure, Any]:
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def _image(figure: Figure) -> str:
    content = io.BytesIO()
    figure.savefig(content, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(content.getvalue()).decode()


def histogram(values: Sequence[int], counted: str, per: str) -> str:
    figure, (axes,) = _figure()
    top = max(values, default=0)
    step = top // 30 + 1
    axes.hist(values, bins=[edge - 0.5 for edge in range(0, top + step + 1, step)], color=TEAL, rwidth=0.9)
    axes.set(xlabel=per, ylabel=counted)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _image(figure)


def bars(labels: Sequence[str], unit: str, *series: Series) -> str:
    figure, (axes,) = _figure()
    height = 0.8 / len(series)
    for i, each in enumerate(series):
        places = [row - 0.4 + (i + 0.5) * height for row in range(len(labels))]
        axes.barh(places, each.values, height, color=each.colour, label=each.name)
    axes.set_yticks(range(len(labels)), [shorten(label, 36, placeholder="…") for label in labels])
    axes.invert_yaxis()
    axes.set_xlabel(unit)
    if len(series) > 1:
        figure.legend(frameon=False, ncols=2, loc="outside upper right")
    return _image(figure)


def training_curves(curves: dict[str, list[float]]) -> str:
    figure, panels = _figure(1, len(curves), (10.4, 2.4))
    for axes, (name, losses) in zip(panels, curves.items(), strict=True):
        axes.plot(range(1, len(losses) + 1), losses, color=TEAL, marker="o" if len(losses) < 5 else None)
        axes.set(title=name, xlabel={"TransE": "epoch", "Q-learning": "episode"}.get(name, "step"), ylabel="loss")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return _image(figure)


def tuning_curves(trials: Sequence[Trial], space: Mapping[str, list[Any]]) -> str:
    figure, panels = _figure(2, 5, (10.4, 4.4))
    scores = [trial["ndcg"] for trial in trials]
    panels[0].plot(range(1, len(scores) + 1), list(accumulate(scores, max)), color=AMBER, marker=".")
    panels[0].set(xlabel="trial", ylabel="best nDCG@10")
    for axes, (name, values) in zip(panels[1:], space.items(), strict=True):
        axes.scatter([values.index(trial["settings"][name]) for trial in trials], scores, color=TEAL, s=14)
        axes.set_xticks(range(len(values)), list(map(str, values)), fontsize=7)
        axes.set_xlabel(name.replace("_", " "))
    return _image(figure)
