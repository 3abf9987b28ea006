"""The settings of training."""

from dataclasses import dataclass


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
    """`transe=None` and `attention=False` leave a stage out, for the ablation."""

    transe: TransESettings | None = TransESettings()
    attention: bool = True
    teacher_steps: int = 30
    teacher_learning_rate: float = 0.002
    title_weight: float = 1.0
    student_steps: int = 150
    episodes: int = 40


PAPER_TRANSE = TransESettings(dimension=50, epochs=100, batch_size=64, learning_rate=0.0001)
