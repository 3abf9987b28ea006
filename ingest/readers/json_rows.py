"""Rows out of JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.languages import english
from ingest.readers.columns import normal
from ingest.readers.job_posting import is_job_posting, with_references
from ingest.readers.nested import is_too_deep

RawRow = tuple[str, dict[str, Any]]  # where it stands, and its cells by header
# pandas writes NaN for an empty cell, and web pages leave line breaks in strings.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def parse_json(name: str, text: str, first_line: int = 1) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {first_line + error.lineno - 1}: not valid JSON ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}: not valid JSON (it is nested too deeply, or a number is too long).") from error


def json_rows(path: Path, text: str) -> Iterator[RawRow]:
    if not text.strip():
        return
    items: Iterable[tuple[str, Any]]
    if re.match(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{", text):
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        items = ((f"{path}, line {n}", parse_json(str(path), line, n)) for n, line in lines if line.strip())
    else:
        items = ((f"{path}, record {n}", item) for n, item in enumerate(_unwrap(path, parse_json(str(path), text)), 1))
    for where, item in items:
        if not isinstance(item, dict | str):
            raise InputError(f"{where}: expected an object with named fields.")
        if is_too_deep(item, limits.MAX_NESTING):
            raise InputError(f"{where}: nested deeper than the limit of {limits.MAX_NESTING} levels.")
        if item:
            yield where, item if isinstance(item, dict) else {"label": item}


def _unwrap(path: Path, document: Any) -> list[Any]:
    """The records of a list, of a wrapper such as {"jobs": [...]}, or of an object keyed by id."""
    if not isinstance(document, dict):
        return _without_other_things(document) if isinstance(document, list) else [document]
    if not english.CV_KEYS.isdisjoint(document):
        return [document]
    wrappers = english.LIST_KEYS | ({"skills"} if len(document) == 1 else set())
    for key, value in document.items():
        if normal(key) in wrappers and isinstance(value, list):
            return _without_other_things([item.get("item", item) if isinstance(item, dict) else item for item in value])
    if _is_an_error(document):
        raise InputError(f"{path}: this is a server's error message, and not a record: {str(document)[:200]!r}.")
    if document and all(isinstance(value, dict) for value in document.values()):
        return [{"id": key} | value for key, value in document.items()]
    return [document]


def _is_an_error(document: dict[str, Any]) -> bool:
    values = {normal(key): value for key, value in document.items()}
    has_status = any(re.fullmatch(r"[45]\d\d", str(values.get(key))) for key in english.STATUS_KEYS)
    return (has_status or any(map(values.get, english.ERROR_KEYS))) and "id" not in values


def _without_other_things(items: list[Any]) -> list[Any]:
    """JSON-LD lists a page's other things beside its postings."""
    if not any(map(is_job_posting, items)):
        return items
    items = with_references(items)
    return [item for item in items if is_job_posting(item) or not (isinstance(item, dict) and "@type" in item)]
