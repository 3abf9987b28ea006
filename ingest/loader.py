"""A load: read and check everything, and only then link and write it in batches."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import orjson
from more_itertools import chunked

from cypher import records as store
from cypher.errors import InputError, NotReadyError
from cypher.graph import Graph, Row, Side
from cypher.progress import progress
from cypher.records import Entity, Ownership, Verdict
from cypher.taxonomy import Concept, absorb, write_taxonomy
from ingest.columns import check_fields, normal
from ingest.esco import download_esco
from ingest.knowledge import NO_TAXONOMY, Knowledge, check_names, document_of, entity_of
from ingest.linker import Document, Linked, Linker
from ingest.records import Notes, ReadOptions, Record, RecordReader
from ingest.taxonomy import plan_taxonomy, superseded
from ingest.vocabulary import Vocabulary

BATCH = 1000
Source = Path | Sequence[Row]
Link = Callable[[Linker, Sequence[Document]], list[Linked]]
_PLURAL: dict[Side, str] = {"User": "users", "Job": "jobs"}


@dataclass(frozen=True)
class Load:
    """People and jobs are files, folders, or lists of rows. An ESCO path of "download" fetches the public copy."""

    esco: Sequence[Path] = ()
    skills: Sequence[Path] = ()
    users: Sequence[Source] = ()
    jobs: Sequence[Source] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    source: str | None = None
    replace: bool = False
    full_feed: bool = False
    dry_run: bool = False
    as_of: date | None = None


@dataclass
class Summary:
    """`added`, `updated` and `skipped` count people and jobs; `counts` has each kind of record apart."""

    added: int = 0
    updated: int = 0
    skipped: int = 0
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    new_skills: int = 0
    skipped_links: int = 0
    expired: int = 0
    closed: int = 0
    empty: list[str] = field(default_factory=list)
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    dry_run: bool = False


def paper_files(folder: Path) -> dict[str, list[Path]]:
    """The paper's three files in a folder, as arguments of a Load."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Give a single file with --users, --jobs or --skills.")
    roles = {"cvs.json": "users", "jvs.json": "jobs", "skills.json": "skills"}
    found = {roles[path.name.lower()]: [path] for path in folder.iterdir() if path.name.lower() in roles}
    if not found:
        raise InputError(
            f"{folder}: no cvs.json, jvs.json or skills.json here. For a folder of CVs, use --users {folder}."
        )
    return found


class _Staged:
    """Checked records of one side, waiting in a nameless temporary file so that memory stays small."""

    def __init__(self, side: Side, notes: Notes) -> None:
        self.side, self._notes = side, notes
        self.digests: dict[str, str] = {}
        self.places: dict[str, str] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.closing: Counter[str] = Counter()
        self.has_text = False
        self.file = tempfile.TemporaryFile()  # noqa: SIM115

    def add(self, record: Record, vocabulary: Vocabulary) -> None:
        digest = record.digest
        try:
            check_names(record, vocabulary)
            if self.digests.get(record.id, digest) != digest:
                raise InputError(
                    f"{record.where}: the id {record.id!r} is also at {self.places[record.id]}, with other content."
                )
        except InputError as error:
            self._notes.problems.append(str(error))
        if record.id not in self.digests:
            self.digests[record.id], self.places[record.id] = digest, record.where
            self.closing[record.fields.get("closes", "")] += 1
            self.has_text = self.has_text or document_of(self.side, record, vocabulary) is not None
            self.file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))

    def judge(self, graph: Graph, owner: Ownership) -> None:
        for some in chunked(self.digests.items(), 20 * BATCH):
            self.verdicts |= store.judge(graph.stream, self.side, dict(some), owner)
        if clashes := [
            f"{self.places[id_]} (id {id_})" for id_, verdict in self.verdicts.items() if verdict == "conflict"
        ]:
            raise store.conflict(self.side, clashes)

    def pending(self) -> Iterator[Record]:
        self.file.seek(0)
        for id_, line in zip(self.digests, self.file, strict=True):
            if self.verdicts[id_] in ("added", "updated"):
                yield Record(**orjson.loads(line))


def run_load(graph: Graph, load: Load, knowledge: Knowledge, link: Link = Linker.link) -> Summary:
    """Nothing is written unless everything is valid. A load that is cut short can simply be run again."""
    if not (load.esco or load.skills or load.users or load.jobs):
        raise InputError("Nothing to load. Give a folder, or --esco, --skills, --users or --jobs.")
    if load.full_feed and not (load.source and load.jobs):
        raise InputError("--full-feed needs --jobs, and --source to say whose jobs it may close.")
    check_fields(load.options.columns)
    esco = [path for given in load.esco for path in (download_esco() if str(given) == "download" else [given])]
    change = plan_taxonomy(knowledge, esco, load.skills, load.options, load.replace)
    vocabulary = Vocabulary(change.concepts.values(), knowledge.encoder) if change.changed else knowledge.vocabulary
    notes = Notes()
    sides = [
        (_Staged(side, notes), sources)
        for side, sources in zip(_PLURAL, (load.users, load.jobs), strict=True)
        if sources
    ]
    staged = [stage for stage, _ in sides]
    try:
        for stage, sources in sides:
            for record in _read(stage.side, sources, load.options, notes):
                stage.add(record, vocabulary)
        _check(load, notes, staged, vocabulary)
        for stage in staged:
            stage.judge(graph, Ownership(load.source, load.replace, "" if change.changed else knowledge.taxonomy))
        summary = Summary(skipped_links=change.skipped_links, dry_run=load.dry_run)
        if (change.changed or change.edges) and not load.dry_run:
            write_taxonomy(graph, change.changed, change.edges, {c.id: c.kind for c in change.concepts.values()})
            if moves := superseded(change, knowledge):
                absorb(graph, moves)
            knowledge = Knowledge(graph, graph.state())
        for stage in staged:
            if not load.dry_run:
                _write(graph, stage, knowledge, Ownership(load.source, load.replace, knowledge.taxonomy), link, summary)
            if stage.side == "Job":
                today = (load.as_of or date.today()).isoformat()
                summary.expired = sum(count for closes, count in stage.closing.items() if "" < closes < today)
                if load.full_feed and load.source:
                    dropped = sorted(store.open_jobs_of(graph, load.source) - set(stage.digests))
                    summary.closed = len(dropped)
                    if dropped and not load.dry_run:
                        store.delist(graph, dropped)
    finally:
        for stage in staged:
            stage.file.close()
    return _summarise(summary, change.counts, staged, notes)


def _read(side: Side, sources: Sequence[Source], options: ReadOptions, notes: Notes) -> Iterable[Record]:
    reader = RecordReader(side, options, notes)
    for source in sources:
        if isinstance(source, Path):
            yield from progress(reader.read(source), f"Reading {source}")
        else:
            yield from reader.from_rows(_PLURAL[side], ((f"record {n}", row) for n, row in enumerate(source, 1)))


def _check(load: Load, notes: Notes, staged: Sequence[_Staged], vocabulary: Vocabulary) -> None:
    if notes.problems:
        raise InputError.listing("Nothing was loaded, because of these problems:", notes.problems)
    if notes.unreadable and (load.full_feed or not all(stage.digests for stage in staged)):
        raise InputError.listing("Nothing was loaded, because these files cannot be read:", notes.unreadable)
    used = {
        normal(header)
        for mapping in notes.columns.values()
        for headers in mapping.values()
        for header in headers.split(" + ")
    }
    for name, header in load.options.columns:
        if normal(header) not in used and not load.skills:
            raise InputError(f"--column {name}={header}: no file has a column called {header!r} for that field.")
    if any(stage.has_text for stage in staged) and not vocabulary.has_taxonomy:
        raise NotReadyError(NO_TAXONOMY)


def _write(graph: Graph, stage: _Staged, knowledge: Knowledge, owner: Ownership, link: Link, summary: Summary) -> None:
    count = sum(verdict in ("added", "updated") for verdict in stage.verdicts.values())
    if not count:
        return
    vocabulary, size = knowledge.vocabulary, BATCH // 4 if stage.has_text else BATCH
    written: set[str] = set()
    if stage.has_text:
        store.pin_encoder(graph, knowledge.encoder.name)
    writing: Future[dict[str, Verdict]] | None = None
    with ThreadPoolExecutor(1) as writer:  # Neo4j writes one batch while we prepare the next
        for batch in progress(
            chunked(stage.pending(), size), f"Loading {count:,} {_PLURAL[stage.side]}", -(-count // size)
        ):
            documents = {
                r.id: document for r in batch if stage.has_text and (document := document_of(stage.side, r, vocabulary))
            }
            linked = (
                dict(zip(documents, link(knowledge.linker, list(documents.values())), strict=True)) if documents else {}
            )
            entities = [entity_of(record, linked.get(record.id), vocabulary) for record in batch]
            summary.empty += [e.id for e in entities if stage.side == "User" and not (e.skills or e.occupations)]
            new = [concept for concept in _unstored(entities, vocabulary) if concept.id not in written]
            written.update(concept.id for concept in new)
            if writing:
                stage.verdicts |= writing.result()
            digests = {entity.id: stage.digests[entity.id] for entity in entities}
            writing = writer.submit(store.write_entities, graph, stage.side, entities, digests, new, owner)
        if writing:
            stage.verdicts |= writing.result()
    summary.new_skills += sum(vocabulary.by_id[id_].kind == "Skill" for id_ in written)
    vocabulary.stored |= written


def _unstored(entities: Sequence[Entity], vocabulary: Vocabulary) -> list[Concept]:
    ids = {link.id for entity in entities for link in (*entity.skills, *entity.occupations)}
    return [vocabulary.by_id[id_] for id_ in sorted(ids - vocabulary.stored)]


def _summarise(summary: Summary, taxonomy: dict[str, Counter[str]], staged: Sequence[_Staged], notes: Notes) -> Summary:
    records: dict[str, Counter[Any]] = {_PLURAL[stage.side]: Counter(stage.verdicts.values()) for stage in staged}
    for name, counts in (taxonomy | records).items():
        summary.counts[name] = {
            "added": counts["added"],
            "updated": counts["updated"],
            "skipped": counts["skipped"] + counts["erased"],
        }
        if counts["erased"]:
            notes.warnings.append(
                f"{counts['erased']:,} erased people were left out. `careerkg user readmit ID` lets one in again."
            )
    summary.added, summary.updated, summary.skipped = (
        sum(summary.counts[name][verdict] for name in records) for verdict in ("added", "updated", "skipped")
    )
    if notes.unplaced:
        notes.warnings.append(
            f"{notes.unplaced:,} records have a place that is not recognised. --default-location can stand in for it."
        )
    summary.columns, summary.warnings, summary.unreadable = notes.columns, notes.warnings, notes.unreadable
    return summary
