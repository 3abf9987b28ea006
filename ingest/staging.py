"""Checked records of one side, waiting to be written, and what writing each would do."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path

from more_itertools import chunked

from cypher.core.disk import writing_to
from cypher.core.entities import Side
from cypher.core.errors import InputError
from cypher.core.facts import TITLED
from cypher.store import loading, ownership
from cypher.store.graph import Graph
from cypher.store.ownership import Claim, Ownership, Stamp, Verdict
from ingest import format_1
from ingest.linking.vocabulary import Vocabulary
from ingest.notes import Notes
from ingest.parsing.cv.language import ForeignLanguageError, check_language
from ingest.readers.columns import normal
from ingest.reading import ReadOptions
from ingest.record import READER_VERSION, Record
from ingest.resolving import check_names, document_of

_READ_BATCH = 2000
_JUDGE_BATCH = 20_000


class Stage:
    """The records wait in a nameless temporary file, so that memory stays small."""

    def __init__(self, graph: Graph, side: Side, options: ReadOptions) -> None:
        self._graph, self.side = graph, side
        self._read_with = options.digest
        self._read_with_no_place = replace(options, default_location="").digest
        self._keep = frozenset(options.keep)
        self.claims: dict[str, Claim] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.closing_dates: Counter[date] = Counter()
        self.has_text = self.has_titles = False
        self._places: dict[str, str] = {}
        self._cores: dict[str, str] = {}
        self._employers: dict[str, str] = {}  # by id, for ids that are only an employer's own
        self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def close(self) -> None:
        with suppress(OSError):  # on a full disk, closing fails as the write did
            self._file.close()

    def add(self, records: Iterable[Record], vocabulary: Vocabulary, notes: Notes) -> None:
        with writing_to(Path(tempfile.gettempdir())):
            for batch in chunked(records, _READ_BATCH):
                self._reuse_generated_ids(batch)
                self._tell_employers_apart(
                    [record for record in batch if record.advert and record.advert.id_is_employers]
                )
                former = format_1.recognise(self._graph, self.side, batch, self.claims)
                for record in batch:
                    if self._is_readable(record, vocabulary, notes) and self._is_new(record, notes):
                        self._add(record, former.get(record.id), vocabulary, notes)
            self._file.flush()

    def _is_readable(self, record: Record, vocabulary: Vocabulary, notes: Notes) -> bool:
        """A row with more than a CV is loaded without it."""
        try:
            if self.side == "User" and record.text:
                check_language(record.where, record.text, lambda: vocabulary.languages)
        except ForeignLanguageError as error:
            if record.only_cv:
                notes.unreadable.append(str(error))
                return False
            notes.warn(str(error))
            record.text = ""
        return True

    def _is_new(self, record: Record, notes: Notes) -> bool:
        if record.id not in self.claims:
            return True
        if record.generated_id or self.claims[record.id].stamp.content_digest == record.content_digest:
            return False
        if self._cores[record.id] == record.core_digest:
            notes.doubt(record.where, "the job is listed twice, with another link, date or audience. One is kept.")
        else:
            where = self._places[record.id]
            notes.problems.append(f"{record.where}: the id {record.id!r} is also at {where}, with other content.")
        return False

    def _add(self, record: Record, format_1_digest: str | None, vocabulary: Vocabulary, notes: Notes) -> None:
        try:
            check_names(record, vocabulary)
        except InputError as error:
            notes.problems.append(str(error))
        stamp = Stamp(
            digest=record.digest,
            content_digest=record.content_digest,
            read_with=self._read_with,
            reader=READER_VERSION,
            only_cv=record.only_cv or None,
        )
        self.claims[record.id] = Claim(stamp, self._read_with_no_place, format_1_digest, self._keep)
        self._places[record.id], self._cores[record.id] = record.where, record.core_digest
        self._file.write(record.to_json() + b"\n")
        if record.advert and record.advert.closes:
            self.closing_dates[record.advert.closes] += 1
        self.has_text = self.has_text or document_of(record, vocabulary) is not None
        self.has_titles = self.has_titles or any(fact.kind in TITLED for fact in record.facts)

    def _reuse_generated_ids(self, records: Sequence[Record]) -> None:
        """A generated id depends on how the row was read, so a row that was loaded before keeps the id that it got."""
        for record in records:
            if record.generated_id:
                known = self._generated_ids
                record.id = known.get(record.digest) or known.get(record.content_digest) or record.id

    @cached_property
    def _generated_ids(self) -> dict[str, str]:
        return loading.generated_ids(self._graph)

    def _tell_employers_apart(self, records: Sequence[Record]) -> None:
        """Where another employer has taken a job's identifier, its id becomes "employer:identifier"."""
        employers = [normal(record.advert.posting.employer or "") if record.advert else "" for record in records]
        full_ids = [f"{employer}:{record.id}" for record, employer in zip(records, employers, strict=True)]
        if records:
            stored = loading.employers_of(self._graph, [*(record.id for record in records), *full_ids])
            self._employers |= {id_: normal(employer) for id_, employer in stored.items()}
        for record, employer, full_id in zip(records, employers, full_ids, strict=True):
            if employer and (
                full_id in self._employers
                or not _is_one_employer(self._employers.setdefault(record.id, employer), employer)
            ):
                record.id = full_id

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


def _is_one_employer(a: str, b: str) -> bool:
    """ "Acme" may become "Acme Ltd"."""
    return a.startswith(b) or b.startswith(a)
