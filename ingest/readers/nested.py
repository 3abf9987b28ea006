"""Reaching into JSON whose parts may be missing, or lists, or of another type than their documentation says."""

from typing import Any


def each(value: Any) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def at(value: Any, *path: str) -> Any:
    """Of a list on the way, the first item counts."""
    for key in path:
        value = next(iter(each(value)), None)
        value = value.get(key) if isinstance(value, dict) else None
    return value


def name_of(value: Any, *keys: str) -> Any:
    """A plain value as it is, and of an object the first of `keys` that it has, or else its name."""
    value = next(iter(each(value)), None)
    if not isinstance(value, dict):
        return value
    return next((value[key] for key in keys or ("name",) if value.get(key) is not None), None)


def is_too_deep(value: Any, levels: int) -> bool:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(is_too_deep(child, levels - 1) for child in children if type(child) is not str)
