"""Remembering a method's results without keeping its object alive."""

import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast


def remembered[MethodT: Callable[..., Any]](method: MethodT, size: int) -> MethodT:
    """For an object to keep as a private attribute, and to call from its own methods.

    A plain `lru_cache` there makes a circle, and the object's large tables then stay until the collector's next round.
    """
    weak = weakref.WeakMethod(method)

    def call(*arguments: Any) -> Any:
        return cast("MethodT", weak())(*arguments)

    return cast("MethodT", lru_cache(size)(call))
