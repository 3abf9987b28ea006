"""Checked records of one side, waiting to be written, and what writing each would do."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path

from more_itertools import chunked, map_reduce

from cypher.core.disk import writing_to
from cypher.core.entities import Entity, Job, Side
from cypher.core.errors import InputError
from cypher.store import loading, ownership
from cypher.store.graph import Graph
from cypher.store.ownership import Claim, Ownership, Stamp, Verdict
from cypher.store.records import read_jobs, read_people
from ingest.linking.vocabulary import Vocabulary
from ingest.reading import Notes, ReadOptions
from ingest.record import READER_VERSION, Advert, Record, digest_of_content
from ingest.resolving import check_names, document_of

_READ_BATCH = 2000
_JUDGE_BATCH = 20_000


class Stage:
    """The records wait in a nameless temporary file, so that memory stays small."""

    def __init__(self, graph: Graph, side: Side, options: ReadOptions) -> None:
        self._graph, self.side = graph, side
        self._read_with = options.digest
        self._read_with_no_place = replace(options, default_location="").digest
        self.claims: dict[str, Claim] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.closing_dates: Counter[date] = Counter()
        self.has_text = False
        self._places: dict[str, str] = {}
        self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, closing fails as the write did
            self._file.close()

    def add(self, records: Iterable[Record], vocabulary: Vocabulary, notes: Notes) -> None:
        with writing_to(Path(tempfile.gettempdir())):
            for batch in chunked(_checked(records, vocabulary, notes), _READ_BATCH):
                self._reuse_generated_ids(batch)
                former = self._format_1_digests(batch)
                for record in batch:
                    self._add(record, former.get(record.id), vocabulary)
            self._file.flush()

    def _add(self, record: Record, format_1_digest: str | None, vocabulary: Vocabulary) -> None:
        if record.id in self.claims:  # a row with no id, twice
            return
        stamp = Stamp(
            digest=record.digest,
            content_digest=record.content_digest,
            read_with=self._read_with,
            reader=READER_VERSION,
            only_cv=record.only_cv or None,
        )
        self.claims[record.id] = Claim(stamp, self._read_with_no_place, format_1_digest)
        self._places[record.id] = record.where
        self._file.write(record.to_json() + b"\n")
        if record.advert and record.advert.closes:
            self.closing_dates[record.advert.closes] += 1
        self.has_text = self.has_text or document_of(record, vocabulary) is not None

    def _reuse_generated_ids(self, records: Sequence[Record]) -> None:
        """A generated id depends on how the row was read, so a row that was loaded before keeps the id that it got."""
        for record in records:
            if record.generated_id:
                known = self._generated_ids
                record.id = known.get(record.digest) or known.get(record.content_digest) or record.id

    @cached_property
    def _generated_ids(self) -> dict[str, str]:
        return loading.generated_ids(self._graph)

    def _format_1_digests(self, records: Sequence[Record]) -> dict[str, str]:
        """Recognises what format 1 stored from these records, although today's reader reads them better.

        Its digest was of their text and lists with the values that it read, and those values are still on the node.
        """
        digests: dict[str, str] = {}
        read = read_jobs if self.side == "Job" else read_people
        by_id = {record.id: [record] for record in records if not record.generated_id}
        by_title = map_reduce((record for record in records if record.generated_id), _title)
        for key, unclaimed in (("id", by_id), ("title", by_title)):
            if not unclaimed:
                continue
            old = loading.format_1_digests(self._graph, self.side, key, list(unclaimed), READER_VERSION)
            for entity in read(self._graph, [id_ for id_ in old if id_ not in self.claims]):
                alike = unclaimed[getattr(entity, key)]
                if record := next((each for each in alike if _was_stored_as(each, entity, old[entity.id])), None):
                    alike.remove(record)
                    record.id, digests[entity.id] = entity.id, old[entity.id]
        return digests

    def judge(self, owner: Ownership) -> None:
        """Work out what writing each record would do, and refuse the load if any would be a conflict."""
        for some in chunked(self.claims.items(), _JUDGE_BATCH):
            self.verdicts |= ownership.judge(self._graph.read, self.side, dict(some), owner)
        if clashes := self.ids_with("conflict"):
            raise ownership.conflict(self.side, [f"{self._places[id_]} (id {id_})" for id_ in clashes])

    def ids_with(self, *verdicts: Verdict) -> list[str]:
        return [id_ for id_, verdict in self.verdicts.items() if verdict in verdicts]

    def pending(self) -> Iterator[Record]:
        """The records that have to be written."""
        self._file.seek(0)
        for id_, line in zip(self.claims, self._file, strict=True):
            if self.verdicts[id_] in ownership.WRITTEN:
                yield Record.from_json(line)


def _checked(records: Iterable[Record], vocabulary: Vocabulary, notes: Notes) -> Iterator[Record]:
    """Each id once. Problems go into `notes`."""
    first: dict[str, tuple[str, str]] = {}  # by id, where it stands and its content
    for record in records:
        if record.id in first:
            where, content = first[record.id]
            if content != record.content_digest:
                notes.problems.append(f"{record.where}: the id {record.id!r} is also at {where}, with other content.")
            continue
        first[record.id] = record.where, record.content_digest
        try:
            check_names(record, vocabulary)
        except InputError as error:
            notes.problems.append(str(error))
        yield record


def _title(record: Record) -> str:
    return (record.advert.title if record.advert else None) or ""


def _was_stored_as(record: Record, stored: Entity, digest: str) -> bool:
    if not isinstance(stored, Job):
        return digest_of_content(record, stored.conditions, None) == digest
    # A job's title and location are kept as written, so a difference in them is a change and not a better reading.
    if _title(record) != (stored.title or "") or stored.conditions.location not in (None, record.conditions.location):
        return False
    adverts = (Advert(stored.title, stored.closes, is_open) for is_open in (True, False))  # it may have closed since
    return any(digest_of_content(record, stored.conditions, advert) == digest for advert in adverts)
