"""A person or a job as it was read, before its names are resolved and its text is linked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

import orjson

from cypher.core.entities import Conditions, Pay, Place, Properties
from cypher.core.hashing import digest_of
from ingest.readers.columns import normal

# Raise this when reading or linking improves, so that loading an unchanged file reads it again.
READER_VERSION = 1


def digest_of_cells(row: Mapping[str, Any]) -> str:
    """Of every cell as it was read from the file, so that it does not depend on which columns are understood."""
    cells = sorted((normal(str(header)), repr(value)) for header, value in row.items() if value not in (None, ""))
    return digest_of(orjson.dumps(cells))


def digest_of_content(record: "Record", conditions: Conditions, advert: "Advert | None") -> str:
    """Of the record's text and lists, whatever their order, case and spacing, with these values read from its cells.

    Format 1 kept only this digest, so its form must not change.
    """
    properties: Properties = conditions.properties()
    if advert:
        properties |= {"title": advert.title, "closes": advert.closes, "open": advert.open}
    known = {name: value for name, value in properties.items() if value is not None}
    lists = (record.skills, record.optional_skills, record.occupations)
    names = [sorted({name.casefold() for name in listed}) for listed in lists]
    content = [record.text.split(), record.optional_text.split(), names, known]
    return digest_of(orjson.dumps(content, option=orjson.OPT_SORT_KEYS))


@dataclass(frozen=True, slots=True)
class Advert:
    """What only a job's record has."""

    title: str | None = None
    closes: date | None = None
    open: bool = True


@dataclass(slots=True)
class Record:
    """Skills and occupations are ids or labels. `digest` is that of its raw cells, or of its document's bytes."""

    id: str
    where: str
    digest: str
    content_digest: str = ""
    text: str = ""
    optional_text: str = ""
    skills: list[str] = field(default_factory=list)
    optional_skills: list[str] = field(default_factory=list)
    occupations: list[str] = field(default_factory=list)
    conditions: Conditions = field(default_factory=Conditions)
    advert: Advert | None = None
    generated_id: bool = False
    only_cv: bool = False  # a person's text and perhaps their town, with no column for anything else
    default_place: bool = False

    def to_json(self) -> bytes:
        return orjson.dumps(self, default=list)

    @classmethod
    def from_json(cls, line: bytes) -> Self:
        values = orjson.loads(line)
        location, place, remote, employment_type, pay = values["conditions"]
        values["conditions"] = Conditions(location, Place(*place), remote, employment_type, Pay(*pay))
        if advert := values["advert"]:
            closes = date.fromisoformat(advert["closes"]) if advert["closes"] else None
            values["advert"] = Advert(advert["title"], closes, advert["open"])
        return cls(**values)
