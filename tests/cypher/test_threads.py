import threading

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from cypher.core.threads import in_threads, one_blas_thread


@given(st.lists(st.integers()), st.integers(1, 5), st.integers(0, 5))
def test_shares_come_back_whole_and_in_order(items, least, more):
    def doubled(share):
        assert len(share) <= least + more
        return in_threads(lambda inner: [2 * item for item in inner], share, least=1, most=1)

    assert in_threads(doubled, items, least=least, most=least + more) == [2 * item for item in items]


def test_the_blas_limit_is_lifted_though_its_holders_overlap():
    def limits():
        return {pool["num_threads"] for pool in threadpool_info() if np.__name__ in pool["filepath"]}

    has_come, may_go = threading.Event(), threading.Event()

    def hold():
        with one_blas_thread():
            has_come.set()
            may_go.wait()

    with threadpool_limits(2, "blas"):
        later = threading.Thread(target=hold, daemon=True)
        with one_blas_thread():
            later.start()
            has_come.wait()
            held = limits()
        may_go.set()
        later.join()
        assert (held, limits()) in (({1}, {2}), (set(), set()))  # a Mac's BLAS has no such limit
