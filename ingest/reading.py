"""Rows and documents as validated records of people and jobs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cypher.core import limits
from cypher.core.entities import NOWHERE, Conditions, Pay, Side
from cypher.core.errors import InputError
from cypher.core.hashing import digest_of, fingerprint
from ingest.languages import english
from ingest.readers import documents, job_posting, tables
from ingest.readers.columns import Columns, describe
from ingest.record import Advert, Record, digest_of_cells, digest_of_content
from ingest.values import terms
from ingest.values.cells import cell, identifier, names
from ingest.values.dates import AmbiguousDateError, date_order, parse_date
from ingest.values.pay import parse_pay
from ingest.values.places import currency_of, find_place, known_place

_LISTS = ("skills", "optional_skills", "occupations")
_PLACE = ("location", "city", "region", "country")
_AMOUNTS = ("salary", "salary_min", "salary_max")
_HIDDEN_FILE = re.compile(r"(^|/)(\.|~\$|__MACOSX|Thumbs.db$|desktop.ini$)")


@dataclass(frozen=True)
class ReadOptions:
    columns: Sequence[tuple[str, str]] = ()
    default_location: str = ""
    date_order: str | None = None

    @property
    def digest(self) -> str | None:
        """None if there are no options."""
        given = (list(self.columns), self.default_location, self.date_order)
        return fingerprint(*given) if any(given) else None


@dataclass
class Notes:
    """What reading found. `problems` stop a load; `warnings` and `unreadable` documents do not."""

    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    unplaced: int = 0
    columns: dict[str, dict[str, str]] = field(default_factory=dict)


class _Mapped(NamedTuple):
    """A row's values by field. Headers such as "Hourly rate (GBP)" can give the period and the currency of its pay."""

    where: str
    digest: str
    values: dict[str, Any]
    pay_headers: str = ""


class RecordReader:
    def __init__(self, side: Side, options: ReadOptions, notes: Notes) -> None:
        self.side, self.options, self.notes = side, options, notes
        self.columns = Columns(side, options.columns)
        try:
            self._default = known_place(options.default_location) if options.default_location else NOWHERE
        except InputError as error:
            raise InputError(f"--default-location: {error}") from error

    def read(self, path: Path) -> Iterator[Record]:
        """A table, a document, or a folder of either."""
        if not path.is_dir():
            yield from self._file(path, path.stem)
            return
        files = [file for file in sorted(path.rglob("*")) if file.is_file()]
        files = [file for file in files if not _HIDDEN_FILE.search(file.relative_to(path).as_posix())]
        if not files:
            raise InputError(f"{path}: the folder has no files.")
        for file in files:
            try:
                yield from self._file(file, file.relative_to(path).with_suffix("").as_posix())
            except InputError as error:
                is_table = file.suffix.lower() in tables.SUFFIXES
                (self.notes.problems if is_table else self.notes.unreadable).append(str(error))

    def _file(self, path: Path, name: str) -> Iterator[Record]:
        suffix = path.suffix.lower()
        if suffix not in tables.SUFFIXES:
            content = documents.document_bytes(path)
            text = documents.document_text(str(path), content)
            first_line = text.strip().split("\n")[0]
            if suffix != ".txt" or not self._is_header(first_line):
                values = {"id": name, "text": text} | ({"title": first_line[:200]} if self.side == "Job" else {})
                yield self._record(_Mapped(str(path), digest_of(content), values), None)
                return
        yield from self.from_rows(str(path), tables.read_table(path, self.columns))

    def _is_header(self, line: str) -> bool:
        return any(len(self.columns.mapping(line.split(delimiter))) >= 2 for delimiter in "\t,;")

    def from_rows(self, name: str, rows: Iterable[tables.RawRow]) -> Iterator[Record]:
        closing_dates: set[str] = set()
        undecided: list[_Mapped] = []
        used = self.notes.columns.setdefault(name, {})
        for where, row in rows:
            mapped = self._map(where, row, used)
            closing_dates.add(cell(mapped.values.get("closes")))
            try:
                yield self._record(mapped, self.options.date_order)
            except AmbiguousDateError:
                undecided.append(mapped)  # the rest of the column may settle it
            except InputError as error:
                self.notes.problems.append(str(error))
        if not closing_dates:
            raise InputError(f"{name}: the file has no records.")
        order = date_order(closing_dates)
        if undecided and not order:
            raise InputError(
                f"{undecided[0].where}: the date {cell(undecided[0].values['closes'])} could be day first or month "
                "first. Add --date-order dmy or --date-order mdy, or write dates as 2027-01-31."
            )
        yield from (self._record(mapped, order) for mapped in undecided)
        if self.side == "Job" and "id" not in used:
            self.notes.warnings.append(
                f"{name}: no id column, so each job got an id from its content, and an edited row will load as a new "
                "job. Name one with --column id=HEADER."
            )

    def _map(self, where: str, raw: dict[str, Any], used: dict[str, str]) -> _Mapped:
        """Also notes in `used` which headers each field came from."""
        row = job_posting.flatten(raw) if job_posting.is_job_posting(raw) else raw
        mapping = self.columns.mapping(row)
        needed = "id" if self.side == "User" else "title"
        if needed not in mapping and not {"id", "skills"} <= mapping.keys():
            raise InputError(
                f"{where}: no column is recognised as the {needed}. The columns are "
                f"{', '.join(map(repr, list(row)[:30]))[:500]}. Name it with --column {needed}=HEADER."
            )
        used |= describe(mapping)
        values = {}
        for name, headers in mapping.items():
            cells = [row[header] for header in headers]
            if len(cells) == 1:
                values[name] = cells[0]
            else:
                values[name] = [item for value in cells for item in names(value)] if name in _LISTS else cells
        pay_headers = " ".join(header for name in _AMOUNTS for header in mapping.get(name, ()))
        return _Mapped(where, digest_of_cells(raw), values, pay_headers.replace("_", " "))

    def _record(self, mapped: _Mapped, order: str | None) -> Record:
        where, values = mapped.where, mapped.values
        lists = {name: names(values[name]) if name in values else [] for name in _LISTS}
        cells = {name: text for name, value in values.items() if name not in _LISTS and (text := cell(value))}
        _check_size(where, cells, [name for listed in lists.values() for name in listed])
        record = Record(
            id=identifier(values.get("id")),
            where=where,
            digest=mapped.digest,
            text=documents.plain_text(cells.get("text", "")),
            optional_text=documents.plain_text(cells.get("optional_text", "")),
            skills=lists["skills"],
            optional_skills=lists["optional_skills"],
            occupations=lists["occupations"],
            conditions=self._conditions(cells, mapped.pay_headers),
            only_cv=self.side == "User" and "text" in values and values.keys() <= {"id", "text", "location"},
        )
        if self._default.country and record.conditions.place == self._default:
            record.default_place = find_place(_location(cells)) != self._default
        if self.side == "Job":
            record.advert = self._advert(where, cells, order)
            if not (cells.get("title") or record.text or record.skills or record.occupations):
                raise InputError(f"{where}: the job has no title, description or skills.")
        record.content_digest = digest_of_content(record, record.conditions, record.advert)
        if self.side == "Job" and "id" not in values:
            record.id, record.generated_id = f"job_{record.content_digest[:10]}", True
        if not record.id:
            raise InputError(f"{where}: the id is empty.")
        if len(record.id) > limits.MAX_ID_CHARACTERS or "\n" in record.id:
            raise InputError(f"{where}: the id is not one short line.")
        return record

    def _conditions(self, cells: Mapping[str, str], pay_headers: str) -> Conditions:
        location = _location(cells)
        place = find_place(location, self._default) if location else self._default
        if self.side == "User" or not location:  # a person's street is never kept
            location = ", ".join(filter(None, [place.city or (place.region or "")[3:], place.country]))
        if "location" in cells and not place.country and english.REMOTE not in cells["location"].lower():
            self.notes.unplaced += 1
        pay = Pay()
        if not cells.keys().isdisjoint(_AMOUNTS):
            pay = parse_pay(
                cells.get("salary", ""),
                low=cells.get("salary_min", ""),
                high=cells.get("salary_max", ""),
                period=cells.get("salary_period") or pay_headers,
                currency=cells.get("currency", ""),
                local=currency_of(place.country),
            )
        return Conditions(
            location=location or None,
            place=place,
            remote=terms.is_remote(cells.get("remote", ""), cells.get("location", "")),
            employment_type=terms.employment_type(cells["employment_type"]) if "employment_type" in cells else None,
            pay=pay,
        )

    def _advert(self, where: str, cells: Mapping[str, str], order: str | None) -> Advert:
        try:
            closes = parse_date(cells.get("closes", ""), order)
        except AmbiguousDateError:
            raise
        except ValueError:
            closes = None
            self.notes.warnings.append(
                f"{where}: {cells['closes'][:40]!r} is not a date, so the closing date is unknown."
            )
        title = " ".join(documents.plain_text(cells.get("title", "")).split())[:300]
        return Advert(title=title or None, closes=closes, open=terms.is_open(cells.get("open", "")))


def _location(cells: Mapping[str, str]) -> str:
    parts = dict.fromkeys(cells[name] for name in _PLACE if name in cells)
    return " ".join(", ".join(parts).split())[:300]


def _check_size(where: str, cells: Mapping[str, str], listed: Sequence[str]) -> None:
    if sum(map(len, cells.values())) + sum(map(len, listed)) > limits.MAX_TEXT_CHARACTERS:
        raise InputError(f"{where}: the record is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters.")
    if len(listed) > limits.MAX_LINKS:
        raise InputError(f"{where}: more than the limit of {limits.MAX_LINKS:,} skills and occupations.")
