"""Users' own Cypher, and the named queries."""

import re
from collections.abc import Mapping
from typing import Any

from cypher.core.progress import log
from cypher.store.graph import Row
from cypher.store.hand_edits import note_hand_edit
from cypher.store.named_queries import named_queries, named_query
from cypher.store.records import require
from recommender.workspace import Workspace


def catalogue() -> list[Row]:
    return [
        {"name": named.name, "parameters": list(named.examples), "answers": named.purpose}
        for named in named_queries().values()
    ]


def query(workspace: Workspace, cypher: str, parameters: Mapping[str, Any], write: bool) -> list[Row]:
    graph = workspace.graph
    if re.fullmatch(r"[\w-]+", cypher):
        return _run_named(workspace, cypher, parameters)
    if not write:
        return graph.run(cypher, parameters)
    try:
        return graph.run(cypher, parameters, write=True)
    finally:  # a query that fails may have committed some of its transactions
        note_hand_edit(graph)


def _run_named(workspace: Workspace, name: str, parameters: Mapping[str, Any]) -> list[Row]:
    named = named_query(name)
    arguments = named.arguments(parameters)
    if "user" in arguments:
        require(workspace.graph, "User", arguments["user"])
    if "job" in arguments:
        require(workspace.graph, "Job", arguments["job"])
    if not (rows := workspace.graph.run(named.statement, arguments)):
        log.info("%s It ran with %s.", named.purpose, ", ".join(f"{key}={value}" for key, value in arguments.items()))
    return rows
