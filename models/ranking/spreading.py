"""Shares jobs among people, so that no vacancy is sent to more of them than it can take."""

from collections.abc import Sequence

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from cypher.core.vectors import Doubles, Integers, Mask
from models.ranking import config

_COST_SCALE = 10_000  # the solver takes whole numbers


def spread(people: Integers, jobs: Integers, values: Doubles, room: Sequence[int] | Integers, k: int) -> Mask:
    """Of the offers, each a person, a job and a value, those that are worth the most together.

    A person gets `k` at most, and a job no more people than its `room`. Everyone's first job counts for more than
    their second, and so on, so that few are left with nothing. It is a flow from the people through the jobs.
    """
    if not len(people):
        return np.zeros(0, bool)
    count, flow = int(people.max()) + 1, SimpleMinCostFlow()
    source, sink = count + len(room), count + len(room) + 1

    def add(tails: Integers | int, heads: Integers | int, capacities: Integers | int, worth: Doubles | int) -> Integers:
        costs = np.rint(-_COST_SCALE * np.asarray(worth)).astype(np.int64)
        arrays = np.broadcast_arrays(np.atleast_1d(tails), heads, capacities, costs)
        return np.asarray(flow.add_arcs_with_capacity_and_unit_cost(*map(np.ascontiguousarray, arrays)))

    offers = add(people, count + jobs, 1, values - values.min())
    for place in range(min(k, int(np.bincount(people).max()))):
        add(source, np.arange(count), 1, np.full(count, config.FIRST_JOB_WORTH / (place + 1)))
    add(count + np.arange(len(room)), sink, np.maximum(room, 0), 0)
    add(source, sink, len(people), 0)  # for what nobody takes
    flow.set_nodes_supplies(np.array([source, sink]), np.array([len(people), -len(people)]))
    if (status := flow.solve()) != flow.OPTIMAL:
        raise RuntimeError(f"The assignment ended as {status}.")
    return np.asarray(flow.flows(offers) > 0)
