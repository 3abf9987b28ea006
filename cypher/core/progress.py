"""Progress on standard error: a log line for each step, and a bar when that is a terminal."""

import logging
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger("careerkg")


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    if not log.isEnabledFor(logging.INFO):
        return items
    from tqdm import tqdm

    log.info("%s", description)
    return tqdm(items, total=total, leave=False, disable=None, delay=0.5)
