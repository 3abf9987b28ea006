"""Sorting sentences into two kinds by their likeness to examples: kernel ridge regression on the encoder's vectors."""

import csv
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from cypher.core.vectors import Floats

SHARPNESS = 2.0  # of the kernel over cosines
RIDGE = 0.6


@cache
def read_examples(name: str, kind: str) -> tuple[list[str], list[bool]]:
    """The statements in a file of `ingest/languages`, and whether each is of this kind."""
    with files("ingest.languages").joinpath(name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row["statement"] for row in rows], [row["kind"] == kind for row in rows]


def likeness(vectors: Floats, examples: Floats) -> Floats:
    return np.asarray(np.exp(SHARPNESS * (vectors @ examples.T - 1)))


def ridge_weights(kernel: Floats, is_of_the_kind: Sequence[bool]) -> Floats:
    """With these, a sentence of the kind scores about 1, and any other about -1."""
    targets = np.where(is_of_the_kind, 1.0, -1.0)
    return np.asarray(np.linalg.solve(kernel + RIDGE * np.eye(len(targets)), targets), np.float32)
