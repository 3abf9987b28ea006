"""Rows and documents as validated records of people and jobs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cypher.core import limits
from cypher.core.audience import either
from cypher.core.entities import NOWHERE, Side
from cypher.core.errors import InputError
from cypher.core.facts import Fact
from cypher.core.hashing import digest_of, fingerprint
from ingest.notes import Notes
from ingest.parsing.cv.identity import find_home
from ingest.readers import documents, markup, tables
from ingest.readers.columns import Columns
from ingest.readers.json_rows import RawRow
from ingest.readers.rich_text import plain_text
from ingest.record import Record
from ingest.rows import adverts
from ingest.rows.cells import AMOUNTS, LISTS, Cells, RowMapper
from ingest.rows.conditions import currency_hint, read_conditions
from ingest.rows.people import read_facts, read_status
from ingest.rows.placing import Address, Placed, Surroundings, addresses_of, place_row, place_row_alone
from ingest.values.cells import identifier, names
from ingest.values.dates import date_order
from ingest.values.places.settling import Context
from ingest.values.places.typed import typed_place

_HIDDEN_FILE = re.compile(r"(^|/)(\.|~\$|__MACOSX|Thumbs.db$|desktop.ini$)")
_HEADERS_SHOWN = 30


class NoRecordsError(InputError):
    """A file is empty, as a feed is whose last job has gone."""


@dataclass(frozen=True)
class ReadOptions:
    """`keep` are the headers of further columns to store on each job."""

    columns: Sequence[tuple[str, str]] = ()
    default_location: str = ""
    date_order: str | None = None
    keep: Sequence[str] = ()

    @property
    def digest(self) -> str | None:
        """Of those that change how a cell is read. None if there are none."""
        given = (list(self.columns), self.default_location, self.date_order)
        return fingerprint(*given) if any(given) else None


@dataclass(frozen=True, slots=True)
class _Row:
    """`alone` are its places as its own cells and the default give them. `town` is the one that its CV names."""

    cells: Cells
    addresses: tuple[Address, ...]
    context: Context
    alone: Placed
    town: str = ""


class RecordReader:
    def __init__(
        self, side: Side, options: ReadOptions, notes: Notes, surroundings: Surroundings | None = None
    ) -> None:
        self.side, self.options, self.notes = side, options, notes
        self.columns = Columns(side, options.columns)
        self._surroundings = surroundings or Surroundings()
        default = options.default_location
        try:
            self._default = typed_place(default, [self._surroundings.in_graph]) if default else NOWHERE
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
        if suffix in markup.SUFFIXES and self.side == "Job":
            yield from self.from_rows(str(path), list(markup.read_markup(path)))
            return
        if suffix not in tables.SUFFIXES:
            content = documents.document_bytes(path)
            text = documents.document_text(str(path), content)
            first_line = text.strip().split("\n")[0]
            if suffix != ".txt" or not self._is_header(first_line):
                title = {"title": adverts.title_of_document(text)} if self.side == "Job" else {}
                row = self._row(Cells.of(str(path), digest_of(content), {"id": name, "text": text} | title))
                self._surroundings.note(row.alone)
                yield from self._last_rows([row], self._surroundings.end_file(), None)
                return
        yield from self.from_rows(str(path), tables.read_table(path, self.columns, self.notes.warn), name)

    def _is_header(self, line: str) -> bool:
        return any(len(self.columns.mapping(line.split(delimiter))) >= 2 for delimiter in "\t,;")

    def from_rows(
        self, name: str, rows: Iterable[RawRow], own_id: str = "", names_strangers: bool = False
    ) -> Iterator[Record]:
        """Rows that the rest of the file may bear on come last. `own_id` is for a file that is one CV.

        A file has many columns that are nothing to us, but a program's unknown field is likely a slip.
        """
        mapper = RowMapper(self.columns, self.options.keep if self.side == "Job" else (), own_id)
        self.notes.columns[name] = mapper.used
        dates: set[str] = set()
        filled: set[str] = set()
        waiting: list[_Row] = []
        for where, raw in rows:
            cells = mapper.cells(where, raw)
            self._require_key(cells, raw)
            filled.update(cells.text)
            dates.update(cells.text[field] for field in adverts.DATES if field in cells.text)
            try:
                row = self._row(cells)
                self._surroundings.note(row.alone)
                if row.alone.is_open or "restricted" in cells.text or adverts.has_ambiguous_date(cells):
                    waiting.append(row)
                else:
                    yield self._record(row, row.alone, self.options.date_order)
            except InputError as error:
                self.notes.problems.append(str(error))
        if not mapper.is_used:
            raise NoRecordsError(f"{name}: the file has no records.")
        yield from self._last_rows(waiting, self._surroundings.end_file(), self.options.date_order or date_order(dates))
        if names_strangers and mapper.passed_over:
            self.notes.warn(f"{name}: these fields are unknown, and were passed over: {_listed(mapper.passed_over)}.")
        if self.side == "Job":
            self._note_gaps(name, mapper, filled)

    def _last_rows(
        self, rows: list[_Row], widened: Callable[[Context, Placed], Context], order: str | None
    ) -> Iterator[Record]:
        """Of two listings of one job the first is kept, so those that are open to all come first."""
        settled: dict[tuple[tuple[Address, ...], Context], Placed] = {}
        for row in sorted(rows, key=lambda row: adverts.is_restricted(row.cells)):
            key = row.addresses, row.context
            if row.alone.is_open and key not in settled:
                settled[key] = place_row(row.addresses, widened(row.context, row.alone))
            try:
                yield self._record(row, settled.get(key, row.alone), order)
            except adverts.UndecidedDateError:
                raise  # one message is enough for the whole column
            except InputError as error:
                self.notes.problems.append(str(error))

    def _require_key(self, cells: Cells, raw: Iterable[str]) -> None:
        key = self.columns.key
        if key not in cells.values and not {"id", "skills"} <= cells.values.keys():
            raise InputError(
                f"{cells.where}: no column is recognised as the {key}. The columns are {_listed(raw)}. "
                + either(f"Name it with --column {key}=HEADER.", f"Call it {key}.")
            )

    def _note_gaps(self, name: str, mapper: RowMapper, filled: set[str]) -> None:
        if "id" not in mapper.used:
            self.notes.warn(
                f"{name}: no id column, so each job got an id from its content, and an edited row will load as a new "
                f"job. {_name_one('id')}"
            )
        has = {"text": "text" in filled, "salary": not filled.isdisjoint(AMOUNTS)}
        for field in (field for field in has if mapper.passed_over and not has[field]):
            self.notes.warn(
                f"{name}: no job has a {field}. The columns passed over are {_listed(mapper.passed_over)}. "
                + _name_one(field)
            )

    def _row(self, cells: Cells) -> _Row:
        if sum(map(len, cells.text.values())) + sum(len(text) for _, text in cells.kept) > limits.MAX_TEXT_CHARACTERS:
            raise _too_long(cells.where)
        addresses, town = addresses_of(cells.values), ""
        if self.side == "User" and not addresses and "text" in cells.text:
            town = find_home(plain_text(cells.text["text"]))
            addresses = (Address(town),) if town else ()
        if sum(len(part) for address in addresses for part in address[:3]) > limits.MAX_PLACE_CHARACTERS:
            raise InputError(
                f"{cells.where}: the place is longer than the limit of {limits.MAX_PLACE_CHARACTERS:,} characters."
            )
        context = Context(default=self._default)
        alone = place_row_alone(addresses, context)
        if alone.is_open and (currency := currency_hint(cells)):
            context = context._replace(currency=currency)
            alone = place_row_alone(addresses, context)
        return _Row(cells, addresses, context, alone, town)

    def _record(self, row: _Row, placed: Placed, order: str | None) -> Record:
        cells, values = row.cells, row.cells.values
        lists = {name: names(values[name]) if name in values else [] for name in LISTS}
        _check_lists(cells, [name for listed in lists.values() for name in listed])
        title = adverts.title_of(cells)
        conditions, doubts = read_conditions(self.side, cells, row.addresses, placed, title)
        record = Record(
            id=identifier(values.get("id")),
            where=cells.where,
            digest=cells.digest,
            text=plain_text(cells.text.get("text", "")),
            optional_text=plain_text(cells.text.get("optional_text", "")),
            skills=lists["skills"],
            optional_skills=lists["optional_skills"],
            occupations=lists["occupations"],
            conditions=conditions,
            written_pay=" ".join(cells.text.get(name, "") for name in AMOUNTS),
            only_cv=self.side == "User" and "text" in values and values.keys() <= {"id", "text", "location", "status"},
            default_place=placed.is_default,
        )
        if self.side == "Job":
            adverts.refuse_error_reply(cells)
            record.advert, more = adverts.read_advert(cells, title, order)
            doubts += more
            if not (title or record.text or record.skills or record.occupations):
                raise InputError(f"{cells.where}: the job has no title, description or skills.")
        else:
            record.facts, more = read_facts(cells)
            record.status = read_status(cells, more)
            doubts += more
        if placed != row.alone:
            conditions = read_conditions(self.side, cells, row.addresses, row.alone, title)[0]
        record.seal(conditions, row.alone.doubts if row.alone.is_open else ())
        if row.town and (home := record.conditions.location) and not placed.is_default:
            record.facts.append(Fact("home", home, home, row.town))
        if self.side == "Job" and "id" not in values:
            record.id, record.generated_id = f"job_{record.content_digest[:10]}", True
        _check_id(record)
        for doubt in doubts:
            self.notes.doubt(cells.where, doubt)
        return record


def _name_one(field: str) -> str:
    return either(f"Name one with --column {field}=HEADER.", f"Give a field called {field}.")


def _listed(headers: Iterable[str]) -> str:
    return ", ".join(map(repr, list(headers)[:_HEADERS_SHOWN]))[:500]


def _too_long(where: str) -> InputError:
    return InputError(f"{where}: the record is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters.")


def _check_lists(cells: Cells, listed: Sequence[str]) -> None:
    if sum(map(len, cells.text.values())) + sum(map(len, listed)) > limits.MAX_TEXT_CHARACTERS:
        raise _too_long(cells.where)
    if len(listed) > limits.MAX_LINKS:
        raise InputError(f"{cells.where}: more than the limit of {limits.MAX_LINKS:,} skills and occupations.")


def _check_id(record: Record) -> None:
    if not record.id:
        raise InputError(f"{record.where}: the id is empty.")
    if len(record.id) > limits.MAX_ID_CHARACTERS or "\n" in record.id:
        raise InputError(f"{record.where}: the id is not one short line.")
