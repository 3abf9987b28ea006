"""The settings of training."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class TransESettings:
    dimension: int = 32
    epochs: int = 2
    batch_size: int = 8192
    learning_rate: float = 0.02
    optimiser: str = "adam"
    l1: float = 0.0
    l2: float = 0.0


@dataclass(frozen=True)
class Recipe:
    """`transe=None`, `attention=False` and `careers=False` leave a part out, for the ablation."""

    transe: TransESettings | None = TransESettings()
    attention: bool = True
    careers: bool = True
    teacher_steps: int = 30
    teacher_learning_rate: float = 0.002
    title_weight: float = 1.0
    student_steps: int = 150
    episodes: int = 40

    @classmethod
    def from_card(cls, recipe: dict[str, Any]) -> Recipe:
        """The recipe in a model's card, without any setting that there no longer is."""
        own = {name: value for name, value in recipe.items() if name in cls.__annotations__}
        transe = {name: value for name, value in recipe["transe"].items() if name in TransESettings.__annotations__}
        own["transe"] = TransESettings(**transe)
        return cls(**own)
