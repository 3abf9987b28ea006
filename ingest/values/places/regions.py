"""Finds the ISO 3166-2 code of each GeoNames region, which GeoNames numbers in its own way and names in English."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz
from scipy.optimize import linear_sum_assignment

from cypher.core.entities import Point
from cypher.core.geography import km_between
from ingest.values.places.areas import name_key

SIMILAR_NAME = 75  # out of 100
SLACK_KM = 40  # beyond a region's farthest town, for the point that ISO's subdivision has
DISTANCE_PENALTY = 30  # for a point at the edge
SAME_CODE = 200


class Region(NamedTuple):
    """As GeoNames has it. `radius` reaches its farthest town."""

    code: str
    name: str
    centre: Point
    radius: float


def iso_codes(regions: Sequence[Region], subdivisions: Mapping[str, Any]) -> dict[str, str]:
    """By GeoNames code, for one country. Its regions are either ISO's first level, or the one below."""
    first = {code: each for code, each in subdivisions.items() if not each["parentCode"]}
    parents = {each["parentCode"] for each in subdivisions.values()}
    lowest = {code: each for code, each in subdivisions.items() if code not in parents}
    levels = [first] if first == lowest else [first, lowest]
    return max((_pair(regions, level) for level in levels), key=lambda paired: paired[0])[1]


def _pair(regions: Sequence[Region], subdivisions: Mapping[str, Any]) -> tuple[float, dict[str, str]]:
    """The best way to give each code at most once, and how well it fits."""
    codes = list(subdivisions)
    fits = np.array([[_fit(region, code, subdivisions[code]) for code in codes] for region in regions])
    rows, columns = linear_sum_assignment(fits.reshape(len(regions), len(codes)), maximize=True)
    pairs = {regions[row].code: codes[column] for row, column in zip(rows, columns, strict=True) if fits[row, column]}
    return float(sum(fits[row, column] for row, column in zip(rows, columns, strict=True))), pairs


def _fit(region: Region, code: str, subdivision: Mapping[str, Any]) -> float:
    """Zero unless the name and the position both agree."""
    if code[3:] == region.code and region.code.isalpha():
        return SAME_CODE
    off_centre = km_between(region.centre, Point(*subdivision["latLng"])) / (region.radius + SLACK_KM)
    if off_centre > 1:
        return 0.0
    likeness = max(fuzz.WRatio(name_key(region.name), name) for name in _names(subdivision))
    return likeness - DISTANCE_PENALTY * off_centre if likeness >= SIMILAR_NAME else 0.0


def _names(subdivision: Mapping[str, Any]) -> list[str]:
    """Other names are listed as "Tuscany (eng), Toscana (ita)"."""
    others = re.split(r"\([\w-]+\)", subdivision["localOtherName"] or "")
    return [key for name in (subdivision["name"], *others) if (key := name_key(name))]
