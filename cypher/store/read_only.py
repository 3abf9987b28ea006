"""Runs a user's Cypher only if it does nothing but read.

The server refuses changes to the graph in a read transaction, but still fetches addresses and ends others' work there.
So the query's plan is checked first, since the plan spells everything in one way.
"""

import re
from collections.abc import Iterator
from typing import Any

from neo4j import Session

from cypher.core.errors import InputError

# Of the procedures that act on the server and not on the graph, these only report.
REPORTING_PROCEDURES = {
    "dbms.components",
    "dbms.info",
    "dbms.listCapabilities",
    "dbms.listConfig",
    "dbms.listConnections",
    "dbms.showCurrentUser",
    "db.stats.retrieve",
    "db.stats.status",
}
_BLANK = r"(?:\s|//[^\r\n]*+|/\*(?>.*?\*/))"
_OPTIONS = rf"(?:CYPHER\b(?:{_BLANK}++(?:\d[\d.]*|\w+\s*=\s*\w+))*{_BLANK}*+)?"
_OPENING = re.compile(rf"(?is)(?P<options>{_BLANK}*+{_OPTIONS})(?P<mode>(?:PROFILE|EXPLAIN)\b)?(?P<statement>.*)")
_QUOTED = re.compile(r"""(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`""")
_SHOW = re.compile(rf"(?is){_BLANK}*+{_OPTIONS}SHOW\b")


def run_read_only(session: Session, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    if action := _side_effect(session, query, parameters):
        raise InputError(f"This query {action}. Add --write to allow that.")
    return session.execute_read(lambda tx: tx.run(query, parameters).data())


def _side_effect(session: Session, query: str, parameters: dict[str, Any]) -> str | None:
    """What the query would do besides reading."""
    bare = _OPENING.sub(r"\g<options> \g<statement>", query, count=1)  # EXPLAIN cannot stand beside PROFILE
    summary = session.execute_read(lambda tx: tx.run(f"EXPLAIN {bare}", parameters).consume())
    steps = list(_steps(summary.plan or {}))
    operators = {operator for operator, _ in steps}
    # A subquery inside an expression has no steps of its own. It stands as text in the details of another step.
    details = "\n".join(_QUOTED.sub("", text) for _, text in steps)
    procedures = {text.partition("(")[0] for operator, text in steps if operator == "ProcedureCall"}
    procedures.update(re.findall(r"\bCALL ([\w.]+)\(", details))

    if summary.query_type in ("w", "rw"):
        return "writes"
    if "LoadCSV" in operators or "LOAD CSV " in details:
        return "fetches a file or an address"
    if "TerminateTransactions" in operators:
        return "ends transactions"
    if procedures and (others := procedures - _reading_procedures(session)):
        return f"calls {min(others)}, which does more than read"
    if summary.query_type == "s" and not procedures and not _SHOW.match(bare):
        return "changes the schema or the server"
    return None


def _steps(plan: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The operator and the details of each step."""
    yield plan.get("operatorType", "").partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)


def _reading_procedures(session: Session) -> set[str]:
    query = "SHOW PROCEDURES YIELD name, mode, admin WHERE mode IN ['READ', 'DEFAULT'] AND NOT admin RETURN name"
    return set(session.execute_read(lambda tx: tx.run(query).value())) | REPORTING_PROCEDURES
