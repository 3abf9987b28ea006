"""Brings a graph in an earlier format up to today's. There is one module for each format after the first."""

from collections.abc import Callable, Sequence

from cypher.migrations import format_2
from cypher.store.graph import Graph, State
from cypher.store.schema import FORMAT

# Each step may be cut short and run again, also by two commands at once.
Step = Callable[[Graph], None]
STEPS = {2: format_2.STEPS}


def is_outdated(state: State) -> bool:
    return state.format < FORMAT or state.upgrading_from is not None


def migrate(graph: Graph, last_steps: Sequence[Step]) -> None:
    """`last_steps` are those that need a package above this one."""
    # The new number goes first, so that an earlier release refuses a graph that is half upgraded.
    start = graph.write(
        "MATCH (g:CareerKG) SET g.upgrading_from = coalesce(g.upgrading_from, g.format) SET g.format = $format "
        "RETURN g.upgrading_from",
        format=FORMAT,
    )[0][0]
    graph.update_schema()
    steps: list[Step] = [step for version in range(start + 1, FORMAT + 1) for step in STEPS[version]]
    for step in (*steps, *last_steps):
        step(graph)
    graph.write("MATCH (g:CareerKG) REMOVE g.upgrading_from")
