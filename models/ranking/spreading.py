"""Shares jobs among people, so that no vacancy is sent to more of them than it can take."""

from itertools import pairwise
from math import ceil

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from cypher.core.vectors import Floats, Integers, Mask
from models.ranking import config

_COST_SCALE = 10_000  # the solver takes whole numbers


def spread(sizes: Integers, vacancies: Integers, values: Floats, room: Integers, k: int) -> Mask:
    """Of the offers, those that are worth the most together. They stand person by person, as many as `sizes` says.

    A person gets `k` at most, and a vacancy no more people than its `room`. Very many people are taken in groups, each
    with its share of every vacancy's room. In a second round, those who are still short have what the others left.
    """
    kept, taken = np.zeros(len(vacancies), bool), np.zeros_like(room)
    count, ends = ceil(len(sizes) / config.SHARED_AT_ONCE), np.cumsum([0, *sizes])
    groups = list(pairwise(np.linspace(0, len(sizes), count + 1).astype(np.int64)))
    for turn, (first, last) in enumerate(groups + groups[:-1], 1):
        own, people = slice(ends[first], ends[last]), np.repeat(np.arange(last - first), sizes[first:last])
        # Rounding differs by vacancy, so that it favours no group.
        free = np.minimum((room * turn + np.arange(len(room)) % count) // count, room) - taken
        held = np.bincount(people[kept[own]], minlength=last - first)
        is_open = ~kept[own] & (free[vacancies[own]] > 0) & (held[people] < k)
        offers = own.start + np.flatnonzero(is_open)
        chosen = offers[_best_flow(people[is_open], vacancies[offers], values[offers], free, held, k)]
        kept[chosen] = True
        taken += np.bincount(vacancies[chosen], minlength=len(room))
    return kept


def _best_flow(people: Integers, vacancies: Integers, values: Floats, room: Integers, held: Integers, k: int) -> Mask:
    """From the people, who have `held` some jobs already, through the vacancies.

    Everyone's first job counts for more than their second, and so on, so that few are left with nothing.
    """
    if not len(people):
        return np.zeros(0, bool)
    count, flow = len(held), SimpleMinCostFlow()
    source, sink = count + len(room), count + len(room) + 1

    def add(tails: Integers | int, heads: Integers | int, sizes: Integers | int, worth: Floats | float) -> Integers:
        costs = np.rint(-_COST_SCALE * np.asarray(worth)).astype(np.int64)
        arrays = np.broadcast_arrays(np.atleast_1d(tails), heads, sizes, costs)
        return np.asarray(flow.add_arcs_with_capacity_and_unit_cost(*map(np.ascontiguousarray, arrays)))

    offers = add(people, count + vacancies, 1, values - values.min())
    for place in range(min(k, int((held + np.bincount(people, minlength=count)).max()))):
        add(source, np.flatnonzero(held <= place), 1, config.FIRST_JOB_WORTH / (place + 1))
    add(count + np.arange(len(room)), sink, room, 0)
    add(source, sink, len(people), 0)  # for what nobody takes
    flow.set_nodes_supplies(np.array([source, sink]), np.array([len(people), -len(people)]))
    if (status := flow.solve()) != flow.OPTIMAL:
        raise RuntimeError(f"The assignment ended as {status}.")
    return np.asarray(flow.flows(offers) > 0)
