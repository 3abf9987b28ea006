"""Distances on the globe."""

import math

import numpy as np

from cypher.core.entities import Point
from cypher.core.vectors import Doubles

EARTH_KM = 6371.0
KM_PER_DEGREE = EARTH_KM * math.pi / 180


def km_between(a: Point | None, b: Point | None) -> float:
    """Infinite if either is unknown."""
    if a is None or b is None:
        return math.inf
    return 2 * EARTH_KM * math.asin(min(math.dist(direction(a), direction(b)) / 2, 1))


def direction(point: Point | None) -> tuple[float, float, float]:
    """From the centre of the earth, of length one. Not a number if the point is unknown."""
    if point is None:
        return math.nan, math.nan, math.nan
    latitude, longitude = math.radians(point.latitude), math.radians(point.longitude)
    return math.cos(latitude) * math.cos(longitude), math.cos(latitude) * math.sin(longitude), math.sin(latitude)


def km_to_each(point: Point | None, directions: Doubles) -> Doubles:
    """`km_between` one point and many."""
    return km_between_directions(np.array(direction(point)), directions)


def km_between_directions(one: Doubles, directions: Doubles) -> Doubles:
    chords = np.linalg.norm(directions - one, axis=-1)
    return np.where(np.isnan(chords), np.inf, 2 * EARTH_KM * np.arcsin(np.minimum(chords / 2, 1)))
