"""Recognises the records that format 1 stored, although today's reader reads the same cells better.

Format 1 kept no digest of a record's cells, only one of its text and lists with the values that it had read. Those
values are still on the node.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

import orjson
from more_itertools import map_reduce

from cypher.core.entities import Properties, Side
from cypher.core.hashing import digest_of
from cypher.store.graph import Graph
from cypher.store.loading import Format1Record, format_1_records
from ingest.readers import pdf, word
from ingest.readers.rich_text import plain_text
from ingest.record import Record
from ingest.values.cells import cell


def recognise(graph: Graph, side: Side, records: Sequence[Record], claimed: Container[str]) -> dict[str, str]:
    """By id, the digests that format 1 kept for these records. One with a generated id gets its stored id."""
    digests = {}
    by_id = {record.id: [record] for record in records if not record.generated_id}
    by_title = map_reduce((record for record in records if record.generated_id), _title)
    for key, unclaimed in (("id", by_id), ("title", by_title)):
        for stored in format_1_records(graph, side, key, list(unclaimed)) if unclaimed else ():
            alike = unclaimed[stored.id if key == "id" else stored.values["title"]]
            record = next((each for each in alike if stored.id not in claimed and _was_stored_as(each, stored)), None)
            if record:
                alike.remove(record)
                record.id, digests[stored.id] = stored.id, stored.digest
    return digests


def digest_in_format_1(record: Record, values: Properties) -> str:
    known = {name: value for name, value in values.items() if value is not None}
    return digest_of(orjson.dumps([*record.words(), known], option=orjson.OPT_SORT_KEYS))


def _title(record: Record) -> str:
    return (record.advert.title if record.advert else None) or ""


def _was_stored_as(record: Record, stored: Format1Record) -> bool:
    values = stored.values
    if not all(_digits(values[end]) in re.sub(r"\D", "", record.written_pay) for end in ("salary_min", "salary_max")):
        return False
    if record.where.lower().endswith((".pdf", ".docx")):
        record = replace(record, text=_former_text(Path(record.where)))
    if record.advert is None:
        return digest_in_format_1(record, values) == stored.digest
    # These were kept as written, so a difference in them is a change and not a better reading.
    closes = record.advert.closes and record.advert.closes.isoformat()
    if _title(record) != (values["title"] or "") or values["closes"] not in (None, closes):
        return False
    if not (record.default_place or _words(values["location"]) <= _words(record.conditions.location)):
        return False
    readings = (record, replace(record, text=""))  # it passed over the text of some feeds
    states = (values | {"open": is_open} for is_open in (True, False))  # it may have closed since
    return any(digest_in_format_1(reading, state) == stored.digest for state in states for reading in readings)


def _former_text(path: Path) -> str:
    """As format 1 read a document: in the file's own order, whether or not it shows."""
    content = path.read_bytes()
    if path.suffix.lower() == ".pdf":
        with pdf.opened(str(path), content) as pages:
            text = re.sub("[\x02\ufffe]", "", "\n".join(page.get_textpage().get_text_bounded() for page in pages))
    else:
        document, p, r = word.opened(str(path), content), f"{word.W}p", f"{word.W}r"
        headers = [each.header._element for each in document.sections if not each.header.is_linked_to_previous]
        paragraphs = (paragraph for root in (*headers, document.element.body) for paragraph in root.iter(p))
        text = "\n".join(
            "".join(run.text for run in own.iter(r) if next(run.iterancestors(p)) is own) for own in paragraphs
        )
    return plain_text(cell(text.replace("\0", "")))


def _digits(amount: float | None) -> str:
    """Those that its cell must have, whatever multiple or decimal mark was read into it."""
    return re.sub(r"\D", "", f"{amount or 0:.3f}").strip("0")


def _words(location: str | None) -> set[str]:
    """Without the last, which format 1 may have cut."""
    words = re.findall(r"\w+", location or "")
    return set(words[:-1] if len(location or "") >= 300 else words)
