"""Array types, and small operations on vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
TINY = 1e-9  # stands in for a length of zero


def unit(vectors: NDArray[Any]) -> Floats:
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, TINY), np.float32)


def quantised(vectors: Floats) -> NDArray[np.int8]:
    """Directions in one byte a dimension."""
    scales = 127 / np.maximum(np.abs(vectors).max(-1, keepdims=True), TINY)
    return np.asarray(np.round(vectors * scales), np.int8)


def pack(vector: Floats) -> bytes:
    """A direction as the graph stores it."""
    return quantised(vector).tobytes()


def unpack(packed: Sequence[bytes]) -> Floats:
    return unit(np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1).astype(np.float32))


def top_columns(scores: NDArray[Any], count: int) -> Integers:
    """For each row, the columns of its `count` largest values, in no order."""
    if scores.shape[1] <= count:
        return np.tile(np.arange(scores.shape[1]), (len(scores), 1))
    return np.argpartition(scores, -count, axis=1)[:, -count:]


def in_each_row[T: np.generic](table: NDArray[T], columns: Integers) -> NDArray[T]:
    """Each row's own columns, as `take_along_axis` gives them, but several times as fast."""
    firsts = np.arange(len(table)) * table.shape[1]
    return np.asarray(table.take(columns + firsts.reshape(-1, *[1] * (columns.ndim - 1))))


def starts_of(sizes: Integers) -> Integers:
    """Where each of some spans starts, if they follow one another."""
    starts: Integers = np.cumsum(sizes) - sizes
    return starts


def spans(starts: Integers, sizes: Integers) -> Integers:
    """The positions start, start + 1, ... of each span, one after another."""
    ends = np.cumsum(sizes)
    positions: Integers = np.repeat(starts - ends + sizes, sizes) + np.arange(ends[-1] if len(ends) else 0)
    return positions


def batched_product(left: NDArray[np.floating], right: NDArray[np.floating]) -> NDArray[np.floating]:
    """`left @ right` over a leading batch axis. Where many rows share one `right`, it is a single large product."""
    if len(right) == 1 < len(left):
        return np.reshape(left.reshape(-1, left.shape[-1]) @ right[0], (*left.shape[:-1], -1))
    return np.asarray(left @ right)
