"""Which header means which field."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from cypher.core.errors import InputError
from ingest.languages import english

# These take all their headers.
JOINED = ("text", "optional_text", "skills", "occupations", "employment_type", "remote", "url", "salary")


@lru_cache(maxsize=4096)
def normal(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.casefold().replace("é", "e"))


_KNOWN = {
    kind: {field: [normal(name) for name in names.split(",")] for field, names in fields.items()}
    for kind, fields in english.HEADERS.items()
}


class Columns:
    """Maps the headers of one kind of file. `chosen` holds the user's FIELD=HEADER choices."""

    def __init__(self, kind: str, chosen: Iterable[tuple[str, str]] = ()) -> None:
        self.kind = kind
        self.key = english.KEY_FIELDS[kind]
        self.chosen = [(field, header) for field, header in chosen if field in _KNOWN[kind]]
        self._mappings: dict[tuple[str, ...], dict[str, list[str]]] = {}

    def mapping(self, headers: Iterable[str]) -> dict[str, list[str]]:
        """The headers of each field. The rows of a file mostly have the same headers, so it is remembered."""
        key = tuple(headers)
        if key not in self._mappings:
            self._mappings[key] = self._map(key)
        return self._mappings[key]

    def values(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """The first cell of each field."""
        return {field: row[headers[0]] for field, headers in self.mapping(row).items()}

    def _map(self, headers: tuple[str, ...]) -> dict[str, list[str]]:
        whole = {header: normal(header) for header in headers}
        bare = {header: normal(re.sub(r"\(.*\)", "", header)) for header in whole}  # "Salary (GBP)"
        mapping: dict[str, list[str]] = {}
        for field, wanted in self.chosen:
            if found := [header for header in whole if whole[header] == normal(wanted)]:
                mapping.setdefault(field, []).extend(found)
        taken = {header for found in mapping.values() for header in found}
        for field, names in _KNOWN[self.kind].items():
            found = [h for name in names for h in whole if h not in taken and name in (whole[h], bare[h])]
            if found and field not in mapping:
                mapping[field] = list(dict.fromkeys(found)) if field in JOINED else found[:1]
        if self.kind == "Job" and not any(field == "text" for field, _ in self.chosen):
            _add_description(mapping, {name: header for header, name in whole.items() if header not in taken})
        return mapping


def _add_description(mapping: dict[str, list[str]], headers: Mapping[str, str]) -> None:
    """A feed often has its description twice, as text and as HTML, and one is enough."""
    forms = [headers[name] for name in map(normal, english.DESCRIPTION_HEADERS) if name in headers]
    if forms and forms[0] not in mapping.get("text", ()):
        mapping["text"] = [forms[0], *mapping.get("text", ())]


def check_fields(chosen: Iterable[tuple[str, str]]) -> None:
    fields = list({field: None for kind in ("Job", "User", "Skill", "Licence", "Course") for field in _KNOWN[kind]})
    for field, _ in chosen:
        if field not in fields:
            raise InputError(f"--column: there is no field {field!r}. The fields are {', '.join(fields)}.")


def describe(mapping: Mapping[str, list[str]]) -> dict[str, str]:
    return {field: " + ".join(headers) for field, headers in mapping.items()}
