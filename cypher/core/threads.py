"""The two ways in which work is shared among threads."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

MAX_THREADS = 16


def in_threads[T, R](function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Like `map`, on every core."""
    if len(items) < 2:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
        yield from pool.map(function, items)


def write_behind[T, R](write: Callable[[T], R], batches: Iterable[T]) -> list[R]:
    """Write each batch, in order, while the next is being worked out."""
    results = []
    with ThreadPoolExecutor(1) as writer:
        pending: Future[R] | None = None
        for batch in batches:
            if pending:
                results.append(pending.result())
            pending = writer.submit(copy_context().run, write, batch)
        if pending:
            results.append(pending.result())
    return results
