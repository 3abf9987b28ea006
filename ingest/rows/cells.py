"""A row's values by field, and the doubts that reading them raised."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ingest.languages import english
from ingest.readers import feeds, job_posting, resumes
from ingest.readers.columns import Columns, describe, normal
from ingest.readers.rich_text import plain_text
from ingest.record import digest_of_cells
from ingest.values.cells import cell, names, number

LISTS = ("skills", "optional_skills", "occupations")
AMOUNTS = ("salary", "salary_min", "salary_max")


@dataclass(frozen=True, slots=True)
class Cells:
    """`text` has the cells that are not empty. A header such as "Hourly rate (GBP)" gives a period and a currency."""

    where: str
    digest: str
    values: dict[str, Any]
    text: dict[str, str]
    pay_headers: str = ""
    kept: tuple[tuple[str, str], ...] = ()
    id_is_employers: bool = False  # another employer may use the same one

    @classmethod
    def of(cls, where: str, digest: str, values: dict[str, Any], **more: Any) -> Cells:
        text = {name: text for name, value in values.items() if name not in LISTS and (text := cell(value))}
        # Feeds write pay as HTML too, and "&#163;" is no amount.
        text |= {name: plain_text(text[name]).strip() for name in (*AMOUNTS, "currency") if name in text}
        return cls(where, digest, values, text, **more)


@dataclass
class RowMapper:
    """For the rows of one file. `used` says which headers each field came from, and `is_used` has every header."""

    columns: Columns
    keep: Sequence[str]
    name: str = ""  # of the file, which is the id of a CV that has none
    used: dict[str, str] = field(default_factory=dict)
    is_used: dict[str, bool] = field(default_factory=dict)
    _seen: set[tuple[str, ...]] = field(default_factory=set)

    @property
    def passed_over(self) -> list[str]:
        return [header for header, is_used in self.is_used.items() if not is_used]

    def cells(self, where: str, raw: dict[str, Any]) -> Cells:
        row = self._flat(raw)
        mapping = self.columns.mapping(row)
        if tuple(row) not in self._seen:
            self._seen.add(tuple(row))
            self.used |= {name: cell(headers) for name, headers in describe(mapping).items()}
            taken = {header for headers in mapping.values() for header in headers}
            kept = set(map(normal, self.keep))
            self.is_used |= {cell(header): header in taken or normal(header) in kept for header in row}
        values = {}
        for name, headers in mapping.items():
            found = [row[header] for header in headers]
            if len(found) == 1:
                values[name] = found[0]
            else:
                values[name] = [item for value in found for item in names(value)] if name in LISTS else found
        pay_headers = [header for name in AMOUNTS[1:] for header in mapping.get(name, ())]
        if "salary" in mapping:  # of several columns, such as a salary and an hourly rate, the first that is filled
            header = next((each for each in mapping["salary"] if cell(row[each])), mapping["salary"][0])
            values |= _pay_parts(row[header])
            pay_headers.append(header)
        return Cells.of(
            where,
            digest_of_cells(raw),
            values,
            pay_headers=_in_words(" ".join(pay_headers)),
            kept=self._kept(raw) if self.keep else (),
            id_is_employers=job_posting.is_job_posting(raw) and "identifier" in raw,
        )

    def _flat(self, raw: dict[str, Any]) -> dict[str, Any]:
        """A feed's row under our field names, with those of its own keys that the user chose."""
        if self.columns.kind == "User" and (text := resumes.as_text(raw)) is not None:
            return {"id": raw.get("id") or self.name, "text": text}
        flat = feeds.flatten(raw) if self.columns.kind == "Job" else None
        if flat is None:
            return raw
        chosen = {normal(header) for _, header in self.columns.chosen}
        return flat | {key: value for key, value in raw.items() if normal(key) in chosen}

    def _kept(self, raw: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
        by_name = {normal(header): value for header, value in raw.items()}
        present = [header for header in self.keep if normal(header) in by_name]
        self.used |= {f"kept {header}": header for header in present}
        return tuple((header, text) for header in present if (text := cell(by_name[normal(header)])))


@lru_cache(maxsize=256)
def _in_words(headers: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", headers)


def _pay_parts(salary: Any) -> dict[str, Any]:
    """Pay may be a pair of numbers, or an object with parts of its own."""
    if isinstance(salary, list) and len(salary) == 2 and all(map(number, salary)):
        salary = {"min": salary[0], "max": salary[1]}
    if not isinstance(salary, dict):
        return {"salary": salary}
    by_name = {normal(str(key)): value for key, value in salary.items()}
    parts = {field: by_name[name] for field, keys in english.PAY_PARTS.items() for name in keys if name in by_name}
    return {"salary": None if parts else salary} | parts
