"""A person or a job as it was read, before its names are resolved and its text is linked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any

import orjson

from cypher.core.entities import Conditions, Posting
from cypher.core.facts import Fact
from cypher.core.hashing import digest_of
from ingest.readers.columns import normal

if TYPE_CHECKING:
    from pydantic import TypeAdapter

# Raise this when reading or linking improves, so that loading an unchanged file reads it again.
READER_VERSION = 3


@dataclass(frozen=True, slots=True)
class Advert:
    """What only a job's record has. `asks` are the cells in which its publisher states requirements."""

    title: str | None = None
    closes: date | None = None
    open: bool = True
    posting: Posting = field(default_factory=Posting)
    asks: dict[str, str] = field(default_factory=dict)
    id_is_employers: bool = False


@dataclass(slots=True)
class Record:
    """Skills and occupations are ids or labels. `digest` is that of its raw cells, or of its document's bytes."""

    id: str
    where: str
    digest: str
    content_digest: str = ""
    core_digest: str = ""  # of the content without what can differ between two listings of one job
    text: str = ""
    optional_text: str = ""
    skills: list[str] = field(default_factory=list)
    optional_skills: list[str] = field(default_factory=list)
    occupations: list[str] = field(default_factory=list)
    conditions: Conditions = field(default_factory=Conditions)
    written_pay: str = ""
    advert: Advert | None = None
    facts: list[Fact] = field(default_factory=list)
    status: str | None = None
    generated_id: bool = False
    only_cv: bool = False  # a person's text and perhaps their town, with no column for anything else
    default_place: bool = False

    def to_json(self) -> bytes:
        return orjson.dumps(self, default=list)

    @staticmethod
    def from_json(line: bytes) -> Record:
        return _adapter().validate_json(line)

    def words(self) -> list[Any]:
        """Its text and lists, whatever their order, case and spacing."""
        lists = (self.skills, self.optional_skills, self.occupations)
        names = [sorted({name.casefold() for name in listed}) for listed in lists]
        return [self.text.split(), self.optional_text.split(), names]

    def seal(self, conditions: Conditions, choices: Sequence[str]) -> None:
        """Set the digests of its content, which must not depend on other rows.

        `conditions` are as its own cells give them, and `choices` say which places those leave open.
        """
        core: list[Any] = [self.words(), conditions, choices]
        core += [self.facts] if self.facts else []
        core += [self.status] if self.status else []
        listing = None
        if advert := self.advert:
            core += [advert.title, advert.closes, advert.open, advert.posting.employer]
            posting = advert.posting._replace(how_to_apply=None, kept=())
            texts = [(advert.posting.how_to_apply or "").split(), {k: v.split() for k, v in advert.posting.kept}]
            listing = [posting, texts, {name: text.casefold().split() for name, text in advert.asks.items()}]
        self.core_digest = _digest(core)
        self.content_digest = _digest([self.core_digest, listing])


@cache
def _adapter() -> TypeAdapter[Record]:
    from pydantic import TypeAdapter

    return TypeAdapter(Record)


def _digest(content: Any) -> str:
    return digest_of(orjson.dumps(content, default=list, option=orjson.OPT_SORT_KEYS))


def digest_of_cells(row: Mapping[str, Any]) -> str:
    """Of every cell as it was read from the file, so that it does not depend on which columns are understood."""
    cells = sorted((normal(str(header)), repr(value)) for header, value in row.items() if value not in (None, ""))
    return digest_of(orjson.dumps(cells))
