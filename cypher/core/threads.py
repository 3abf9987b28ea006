"""The two ways in which work is shared among threads."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import cache
from math import ceil
from typing import Any

MAX_THREADS = 16
_SHARING = "careerkg-share"  # how the names of `in_threads`' own begin
_limiting = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For work that runs side by side, which is faster than threads within each product.

    The limit is the whole process's, so only the first to come sets it. A second would restore the first's limit.
    """
    with ExitStack() as held:
        if _limiting.acquire(blocking=False):
            held.callback(_limiting.release)
            held.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def in_threads[T, R](
    work: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T], *, least: int, most: int
) -> list[R]:
    """What `work` gives for each share of the items, joined in order. A share has from `least` to `most` of them.

    Every core takes shares, unless this is itself part of one.
    """
    is_a_share = threading.current_thread().name.startswith(_SHARING)
    threads = 1 if is_a_share else min(os.process_cpu_count() or 1, MAX_THREADS)
    size = min(most, max(least, ceil(len(items) / threads)))
    shares = [items[start : start + size] for start in range(0, len(items), size)]
    if min(threads, len(shares)) < 2:
        return [result for share in shares for result in work(share)]
    with one_blas_thread(), ThreadPoolExecutor(threads, _SHARING) as pool:
        return [result for results in pool.map(lambda share: list(work(share)), shares) for result in results]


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
