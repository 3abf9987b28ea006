"""Rows that a program hands over: dicts, or a pandas DataFrame."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import orjson

from cypher.core.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]


def numbered(rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
    return ((f"record {number}", row) for number, row in enumerate(rows, 1))


def is_a_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # which is slow to import, and has been if this is one
    return pandas is not None and isinstance(value, pandas.DataFrame)


def rows_of(frame: DataFrame) -> list[Row]:
    """With plain values, as JSON has them. An index with a name is a column, and an empty row is left out."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    table = (frame.reset_index(named) if named else frame).dropna(how="all").convert_dtypes()
    if twice := table.columns[table.columns.duplicated()].tolist():
        raise InputError(f"The DataFrame has two columns called {twice[0]!r}.")
    rows: list[Row] = orjson.loads(table.to_json(orient="records", date_format="iso", default_handler=str))
    return rows
