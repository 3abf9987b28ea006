"""Progress on standard error: a log line for each step, and a bar when that is a terminal."""

import logging
from collections.abc import Iterable

log = logging.getLogger("careerkg")


def progress[T](items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    if not log.isEnabledFor(logging.INFO):
        return items
    from tqdm import tqdm

    log.info("%s", description)
    return tqdm(items, total=total, leave=False, disable=None, delay=0.5)
