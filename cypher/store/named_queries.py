"""The analysts' queries in `queries/`. Each file starts with a `:param` line of examples, and then what it answers."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cypher.core.errors import InputError, NotFoundError

FOLDER = Path(__file__).parents[1] / "queries"


@dataclass(frozen=True)
class NamedQuery:
    name: str
    purpose: str
    examples: dict[str, Any]
    statement: str
    text: str  # for Neo4j Browser

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter. Numbers default to their examples, and text must be given."""
        required = {name for name, example in self.examples.items() if isinstance(example, str)}
        if not required <= set(given) <= set(self.examples):
            usage = " ".join(f"--param {name}={value!r}" for name, value in self.examples.items())
            raise InputError(f"{self.name} takes {usage}.")
        return self.examples | {name: str(value) if name in required else value for name, value in given.items()}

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
            name=path.stem,
            purpose=purpose.removeprefix("// "),
            examples=examples,
            statement=statement.strip().rstrip(";"),
            text=text,
        )
    return queries


def named_query(name: str) -> NamedQuery:
    queries = named_queries()
    if query := queries.get(name.replace("_", "-")):
        return query
    raise NotFoundError(f"No query is called {name!r}. The named queries are {', '.join(queries)}.")
