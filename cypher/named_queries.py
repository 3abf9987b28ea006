"""The analysts' queries in `queries/`. Each file starts with a `:param` line of examples, and then what it answers."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cypher.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from cypher.graph import Graph, Row

FOLDER = Path(__file__).with_name("queries")


@dataclass(frozen=True)
class NamedQuery:
    name: str
    purpose: str
    examples: dict[str, Any]
    statement: str
    text: str  # for Neo4j Browser

    def inlined(self, **parameters: Any) -> str:
        """The statement with its parameters written in, safe inside a Browser link."""

        def literal(found: re.Match[str]) -> str:
            value = (self.examples | parameters)[found[1]]
            if not isinstance(value, str):
                return json.dumps(value)
            # Cypher expands \u escapes before it parses, so quotes and backslashes need escapes of their own.
            return json.dumps(value, ensure_ascii=False).replace("&", "\\u0026").replace("#", "\\u0023")

        return re.sub(r"\$(\w+)", literal, self.statement)


def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for path in sorted(FOLDER.glob("*.cypher")):
        text = path.read_text(encoding="utf-8")
        parameters, purpose, statement = text.split("\n", 2)
        examples = json.loads(re.sub(r"(\w+):", r'"\1":', parameters.removeprefix(":param ").rstrip(";")))
        queries[path.stem] = NamedQuery(
            path.stem, purpose.removeprefix("// "), examples, statement.strip().rstrip(";"), text
        )
    return queries


def run_query(graph: "Graph", cypher: str, parameters: Mapping[str, Any], write: bool) -> "list[Row]":
    if not re.fullmatch(r"[\w-]+", cypher):
        try:
            return graph.run(cypher, parameters, write)
        finally:
            if write:  # a change by hand carries no revision
                graph.renew_identity()
    queries = named_queries()
    if not (query := queries.get(cypher.replace("_", "-"))):
        raise NotFoundError(f"No query is called {cypher!r}. The named queries are {', '.join(queries)}.")
    missing = [name for name, example in query.examples.items() if isinstance(example, str) and name not in parameters]
    if missing or set(parameters) - set(query.examples):
        raise InputError(
            f"{query.name} takes {' '.join(f'--param {name}={value!r}' for name, value in query.examples.items())}."
        )
    from cypher.records import read_entity

    values = query.examples | {
        name: str(v) if isinstance(query.examples[name], str) else v for name, v in parameters.items()
    }
    if "user" in values:
        read_entity(graph, "User", values["user"])
    if "job" in values:
        read_entity(graph, "Job", values["job"])
    return graph.run(query.statement, values)
