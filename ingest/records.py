"""Rows and documents as validated records of people and jobs."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import orjson

from cypher.errors import InputError
from cypher.graph import Row, Side
from ingest import documents, files, job_posting, tables
from ingest.columns import Columns, describe
from ingest.dates import AmbiguousDateError, date_order, parse_date
from ingest.pay import parse_pay
from ingest.places import Place, currency_of, find_place

EMPLOYMENT_TYPES = {
    "internship": r"intern(ship)?\b|apprentic|trainee",
    "volunteer": r"volunt",
    "temporary": r"temp|seasonal|casual|fixed.?term|per.?diem",
    "contract": r"^(?!.*(permanent|time contract)).*contract|freelanc",
    "part-time": r"^(?!.*full).*part|^(p/?t?)\b",
    "full-time": r"full|^(f/?t?)\b|permanent",
    "other": r"other",
}
_YES = re.compile(r"(?i)1|y|yes|x|true|(fully |100% )?remote|telecommute|wfh")
_NO = re.compile(r"(?i)0|n|no|false|hybrid|on.?site|office|in.?person")
_CLOSED = re.compile(
    r"(?i)^(0|n|no|false)$"
    r"|(?<!until )(?<!not )\b(closed|filled|expired|cancell?ed|withdrawn|inactive"
    r"|archived|draft|on hold|paused|unpublished)\b"
)
_MISSING = {"n/a", "na", "#n/a", "null", "nan", "none", "-", "–", "—", "\\n", "unknown"}
_LONGEST_LABEL = 8  # words; more than this in a list of skills is prose, unless a taxonomy has that label


@dataclass(slots=True)
class Record:
    """A person or job before linking. Skills and occupations are ids or labels."""

    id: str
    where: str = ""
    text: str = ""
    optional_text: str = ""
    skills: list[str] = field(default_factory=list)
    optional_skills: list[str] = field(default_factory=list)
    occupations: list[str] = field(default_factory=list)
    fields: Row = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Equal for equal content, whatever the order, case and spacing of its lists and text."""
        lists = [
            sorted({name.casefold() for name in names})
            for names in (self.skills, self.optional_skills, self.occupations)
        ]
        content = [self.text.split(), self.optional_text.split(), lists, self.fields]
        return hashlib.blake2b(orjson.dumps(content, option=orjson.OPT_SORT_KEYS), digest_size=12).hexdigest()


@dataclass(frozen=True)
class ReadOptions:
    columns: Sequence[tuple[str, str]] = ()
    default_location: str = ""
    date_order: str | None = None


@dataclass
class Notes:
    """What reading found. `problems` stop a load; `warnings` and `unreadable` documents do not."""

    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    unplaced: int = 0
    columns: dict[str, dict[str, str]] = field(default_factory=dict)


def cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return "\n".join(filter(None, map(cell, value.values() if isinstance(value, dict) else value)))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value.isoformat() if isinstance(value, date) else "" if value is None else str(value)
    text = (text if text.isascii() else unicodedata.normalize("NFC", text).replace("\u200b", "")).strip().strip("\0")
    return "" if len(text) < 8 and text.lower() in _MISSING else text


def identifier(value: Any) -> str:
    """Like `cell`, but "NA" may be an id, and a spreadsheet's 101.0 is 101."""
    text = cell(value) or (value.strip() if isinstance(value, str) else "")
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def names(value: Any) -> list[str]:
    """A list of ids or labels: a JSON list, or text split at its strongest separator."""
    if isinstance(value, dict):
        value = [value]
    if not isinstance(value, list):
        text = cell(value)
        if text.startswith("[") and text.endswith("]"):
            value = [a or b for a, b in re.findall(r"\"([^\"]*)\"|'([^']*)'", text)] or text[1:-1].split(",")
        else:
            value = re.split(r"[;|\n•]" if re.search(r"[;|\n•]", text) else r",(?![^()]{0,80}\))", text)
    items = (
        next((item[key] for key in ("id", "@id", "uri", "label", "name") if key in item), item)
        if isinstance(item, dict)
        else item
        for item in value
    )
    return [name for item in items if (name := " ".join(cell(item).split()))]


def is_prose(name: str) -> bool:
    return name.count(" ") >= _LONGEST_LABEL or "," in re.sub(r"\(.*\)", "", name)


def employment_type(text: str) -> str | None:
    return next((name for name, pattern in EMPLOYMENT_TYPES.items() if re.search(pattern, text.lower())), None)


def _terms(cells: dict[str, str], pay_headers: str, country: str | None) -> Row:
    """What a job offers, or a person asks for."""
    fields: Row = {}
    remote = cells.get("remote", "")
    says_remote = re.search(r"(?i)^(?!.*\b(not?|hybrid)\b).*\bremote\b", f"{remote} {cells.get('location', '')[:300]}")
    fields["remote"] = False if _NO.fullmatch(remote) else True if _YES.fullmatch(remote) or says_remote else None
    if "employment_type" in cells:
        fields["employment_type"] = employment_type(" ".join(cells["employment_type"][:100].split()))
    pay_cells = [cells.get(name, "") for name in ("salary", "salary_min", "salary_max", "salary_period", "currency")]
    if any(pay_cells[:3]):
        pay_cells[3] = pay_cells[3] or pay_headers  # "Hourly rate (GBP)" gives the period and the currency
        pay = parse_pay(*pay_cells, local=currency_of(country))  # type: ignore[misc]
        fields |= {"salary_min": pay.low, "salary_max": pay.high, "salary_period": pay.period}
        fields |= {"salary_currency": pay.currency, "salary_yearly": pay.yearly}
    return {name: value for name, value in fields.items() if value is not None}


class RecordReader:
    def __init__(self, side: Side, options: ReadOptions, notes: Notes) -> None:
        self.side, self.options, self.notes = side, options, notes
        self.columns = Columns(side, options.columns)
        self._default = find_place(options.default_location) if options.default_location else Place()
        if options.default_location and not self._default.country:
            raise InputError(
                f"--default-location: {options.default_location!r} is not a place that I know. Try 'City, Country'."
            )

    def read(self, path: Path) -> Iterator[Record]:
        """A table, a document, or a folder of either."""
        if not path.is_dir():
            yield from self._file(path, path.stem)
            return
        found = [
            p
            for p in sorted(path.rglob("*"))
            if p.is_file()
            and not re.search(r"(^|/)(\.|~\$|__MACOSX|Thumbs.db$|desktop.ini$)", p.relative_to(path).as_posix())
        ]
        if not found:
            raise InputError(f"{path}: the folder has no files.")
        for file in found:
            try:
                yield from self._file(file, file.relative_to(path).with_suffix("").as_posix())
            except InputError as error:
                is_table = file.suffix.lower() in tables.SUFFIXES
                (self.notes.problems if is_table else self.notes.unreadable).append(str(error))

    def _file(self, path: Path, name: str) -> Iterator[Record]:
        if path.suffix.lower() not in tables.SUFFIXES:
            text = documents.read_document(path)
            first = text.strip().split("\n")[0]
            if path.suffix.lower() != ".txt" or max(len(self.columns.mapping(first.split(d))) for d in "\t,;") < 2:
                title = {"title": first[:200]} if self.side == "Job" else {}
                yield self._record(str(path), {"id": name, "text": text} | title, None, "")
                return
        yield from self.from_rows(str(path), tables.read_table(path, self.columns))

    def from_rows(self, name: str, rows: Iterable[tables.RawRow]) -> Iterator[Record]:
        mappings: dict[tuple[str, ...], dict[str, list[str]]] = {}
        closing: set[str] = set()
        undecided: list[tuple[str, Row, str]] = []
        used = self.notes.columns.setdefault(name, {})
        for where, row in rows:
            row = job_posting.flatten(row) if job_posting.is_job_posting(row) else row
            if (mapping := mappings.get(tuple(row))) is None:
                mapping = mappings[tuple(row)] = self._mapping(where, row)
                used |= describe(mapping)
            values = {f: row[h[0]] if len(h) == 1 else self._joined(f, [row[x] for x in h]) for f, h in mapping.items()}
            pay_headers = " ".join(
                h for f in ("salary", "salary_min", "salary_max") for h in mapping.get(f, ())
            ).replace("_", " ")
            closing.add(cell(values.get("closes")))
            try:
                yield self._record(where, values, self.options.date_order, pay_headers)
            except AmbiguousDateError:
                undecided.append((where, values, pay_headers))  # the rest of the column may settle it
            except InputError as error:
                self.notes.problems.append(str(error))
        if not mappings:
            raise InputError(f"{name}: the file has no records.")
        if undecided and not (order := date_order(closing)):
            where, values, _ = undecided[0]
            raise InputError(
                f"{where}: the date {cell(values['closes'])} could be day first or month first. "
                "Add --date-order dmy or --date-order mdy, or write dates as 2027-01-31."
            )
        yield from (self._record(where, values, order, headers) for where, values, headers in undecided)
        if self.side == "Job" and "id" not in used:
            self.notes.warnings.append(
                f"{name}: no id column, so each job got an id from its content, "
                f"and an edited row will load as a new job. "
                "Name one with --column id=HEADER."
            )

    @staticmethod
    def _joined(name: str, values: list[Any]) -> Any:
        return [item for value in values for item in names(value)] if name in ("skills", "occupations") else values

    def _mapping(self, where: str, row: Row) -> dict[str, list[str]]:
        mapping = self.columns.mapping(row)
        needed = "id" if self.side == "User" else "title"
        if needed not in mapping and (self.side == "User" or not {"id", "skills"} <= set(mapping)):
            raise InputError(
                f"{where}: no column is recognised as the {needed}. The columns "
                f"are {', '.join(map(repr, list(row)[:30]))[:500]}. "
                f"Name it with --column {needed}=HEADER."
            )
        return mapping

    def _record(self, where: str, values: Row, order: str | None, pay_headers: str) -> Record:
        lists = {name: names(values[name]) for name in ("skills", "optional_skills", "occupations") if name in values}
        cells = {name: text for name, value in values.items() if name not in lists and (text := cell(value))}
        if (
            sum(map(len, cells.values())) + sum(len(n) for found in lists.values() for n in found)
            > files.MAX_TEXT_CHARACTERS
        ):
            raise InputError(
                f"{where}: the record is longer than the limit of {files.MAX_TEXT_CHARACTERS:,} characters."
            )
        if sum(map(len, lists.values())) > files.MAX_LINKS:
            raise InputError(f"{where}: more than the limit of {files.MAX_LINKS:,} skills and occupations.")
        text, optional = (documents.plain_text(cells.get(name, "")) for name in ("text", "optional_text"))
        record = Record(identifier(values.get("id")), where, text, optional, **lists)  # type: ignore[arg-type]
        record.fields = self._place(cells)
        if "location" in cells and "country" not in record.fields and "remote" not in cells["location"].lower():
            self.notes.unplaced += 1
        record.fields |= _terms(cells, pay_headers, record.fields.get("country"))
        if self.side == "Job":
            record.fields |= self._job(where, cells, order)
            if not (cells.get("title") or text or record.skills or record.occupations):
                raise InputError(f"{where}: the job has no title, description or skills.")
            if "id" not in values:
                record.id = f"job_{record.digest[:10]}"
        if not record.id or len(record.id) > 500 or "\n" in record.id:
            raise InputError(f"{where}: the id is {'not one short line' if record.id else 'empty'}.")
        return record

    def _place(self, cells: dict[str, str]) -> Row:
        parts = [cells[name] for name in ("location", "city", "region", "country") if name in cells]
        text = " ".join(", ".join(dict.fromkeys(parts)).split())[:300]
        place = find_place(text, self._default) if text else self._default
        if self.side == "User" or not text:  # a person's street is never kept
            text = ", ".join(filter(None, [place.city or (place.region or "")[3:], place.country]))
        return {name: value for name, value in {"location": text, **place._asdict()}.items() if value}

    def _job(self, where: str, cells: dict[str, str], order: str | None) -> Row:
        fields: Row = {"title": " ".join(documents.plain_text(cells.get("title", "")).split())[:300] or None}
        fields["open"] = not _CLOSED.search(cells.get("open", ""))
        try:
            closes = parse_date(cells.get("closes", ""), order)
            fields["closes"] = closes.isoformat() if closes else None
        except AmbiguousDateError:
            raise
        except ValueError:
            self.notes.warnings.append(
                f"{where}: {cells['closes'][:40]!r} is not a date, so the closing date is unknown."
            )
        return {name: value for name, value in fields.items() if value is not None}
