"""A load: read and check everything, and only then link and write it in batches."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from math import ceil
from pathlib import Path

from more_itertools import chunked

from cypher.core.audience import either
from cypher.core.entities import Person, Side
from cypher.core.errors import InputError
from cypher.core.progress import progress
from cypher.core.threads import write_behind
from cypher.store import jobs, loading
from cypher.store.courses import judge_courses
from cypher.store.graph import Graph, Row
from cypher.store.ownership import WRITTEN, Ownership
from cypher.store.places import count_places
from cypher.store.taxonomy import count_demand
from ingest.courses import digests_of, load_courses, read_courses
from ingest.editing import put_in_edits
from ingest.knowledge import Knowledge, no_taxonomy
from ingest.linking.linker import Document, Linked, Linker
from ingest.linking.vocabulary import Vocabulary
from ingest.notes import Notes
from ingest.own_licences import apply_licences, plan_licences
from ingest.parsing.cv.career import with_implied
from ingest.parsing.requirements.licences import LicenceTable
from ingest.readers.columns import Columns, check_fields, normal
from ingest.readers.esco import download_esco
from ingest.readers.frames import numbered
from ingest.reading import NoRecordsError, ReadOptions, RecordReader
from ingest.record import Record
from ingest.resolving import Resolver, document_of
from ingest.rows.placing import Surroundings
from ingest.staging import Stage
from ingest.summary import Summary
from ingest.taxonomy import TaxonomyChange, apply_change, plan_taxonomy

BATCH = 1000
TEXT_BATCH = 250
SIZEABLE_SOURCE = 10  # open jobs, from which a feed that would close most of them is more likely broken
Source = Path | Sequence[Row]
LinkDocuments = Callable[[Linker, Sequence[Document]], list[Linked]]
_PLURAL: dict[Side, str] = {"User": "users", "Job": "jobs"}


@dataclass(frozen=True)
class Load:
    """People and jobs are files, folders, or lists of rows. An ESCO path of "download" fetches the public copy."""

    esco: Sequence[Path] = ()
    skills: Sequence[Path] = ()
    licences: Sequence[Path] = ()
    courses: Sequence[Path] = ()
    users: Sequence[Source] = ()
    jobs: Sequence[Source] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    source: str | None = None
    replace: bool = False
    full_feed: bool = False
    confirm_closing: bool = False
    dry_run: bool = False
    as_of: date | None = None
    counsellor: str | None = None
    is_confined: bool = False

    @property
    def today(self) -> date:
        return self.as_of or date.today()

    def owner(self, taxonomy: str) -> Ownership:
        return Ownership(self.source, self.replace, taxonomy, self.counsellor, self.is_confined)


@dataclass(frozen=True)
class Loaded:
    summary: Summary
    people: list[str]  # those who were added or changed


@dataclass(frozen=True)
class _Linking:
    """What turns a record into a person or a job."""

    knowledge: Knowledge
    link: LinkDocuments
    licences: LicenceTable


def run_load(graph: Graph, load: Load, knowledge: Knowledge, link: LinkDocuments = Linker.link) -> Loaded:
    """Nothing is written unless everything is valid. A load that is cut short can simply be run again."""
    _check_request(load)
    change = _plan_taxonomy(graph, load, knowledge)
    vocabulary = Vocabulary(change.concepts.values(), knowledge.encoder) if change.changed else knowledge.vocabulary
    summary, notes = Summary(skipped_links=change.skipped_links, dry_run=load.dry_run), Notes()
    licences = plan_licences(graph, load.licences, Columns("Licence", load.options.columns))
    courses = read_courses(load.courses, Columns("Course", load.options.columns), notes)
    surroundings = Surroundings(partial(count_places, graph))
    sources: dict[Side, Sequence[Source]] = {"User": load.users, "Job": load.jobs}

    with ExitStack() as cleanup:
        stages = [cleanup.enter_context(closing(Stage(graph, side, load.options))) for side in sources if sources[side]]
        for stage in reversed(stages):  # the jobs' places are context for the people's
            reader = RecordReader(stage.side, load.options, notes, surroundings)
            stage.add(
                _read(reader, sources[stage.side], may_be_empty=load.confirm_closing and stage.side == "Job"),
                vocabulary,
                notes,
            )
        _check_records(load, notes, stages, vocabulary)
        for stage in stages:
            stage.judge(load.owner("" if change.changed else knowledge.taxonomy))
        dropped = _dropped_jobs(graph, stages[-1], load, load.source) if load.full_feed and load.source else []

        if not (load.dry_run or change.is_empty):
            knowledge = apply_change(graph, change, knowledge)
        if licences.changes_any and not load.dry_run:
            apply_licences(graph, licences)
        linking = _Linking(knowledge, link, LicenceTable(licences.licences))
        for stage in reversed(stages) if not load.dry_run else ():  # the jobs say which occupations are common
            _write(graph, stage, load, linking, summary)
        if dropped and not load.dry_run:
            jobs.delist(graph, dropped)

    summary.closed = len(dropped)
    summary.expired = sum(n for stage in stages for day, n in stage.closing_dates.items() if day < load.today)
    tables = dict(change.counts)
    if licences.counts:
        tables["licences"] = licences.counts
    if courses:
        tables["courses"] = judge_courses(graph, digests_of(courses))
    _summarise(summary, tables, change, stages, notes)
    if courses and not load.dry_run:
        load_courses(graph, courses, knowledge, linking.licences, summary)
    return Loaded(summary, [id_ for stage in stages if stage.side == "User" for id_ in stage.ids_with(*WRITTEN)])


def _check_request(load: Load) -> None:
    if not (load.esco or load.skills or load.licences or load.courses or load.users or load.jobs):
        raise InputError(
            "Nothing to load. Give a folder, or --esco, --skills, --licences, --courses, --users or --jobs."
        )
    if load.full_feed and not (load.source and load.jobs):
        raise InputError("--full-feed needs --jobs, and --source to say whose jobs it may close.")
    check_fields(load.options.columns)


def _plan_taxonomy(graph: Graph, load: Load, knowledge: Knowledge) -> TaxonomyChange:
    esco: list[Path] = []
    for path in load.esco:
        esco += download_esco() if str(path) == "download" else [path]
    return plan_taxonomy(graph, knowledge, esco, load.skills, Columns("Skill", load.options.columns), load.replace)


def _read(reader: RecordReader, sources: Sequence[Source], may_be_empty: bool) -> Iterator[Record]:
    for source in sources:
        with suppress(NoRecordsError) if may_be_empty else nullcontext():
            if isinstance(source, Path):
                yield from progress(reader.read(source), f"Reading {source}")
            else:
                yield from reader.from_rows(_PLURAL[reader.side], numbered(source), names_strangers=True)


def _by_row(problem: str) -> list[str]:
    """Problems are found in several passes. This orders them by file, and row 9 before row 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", problem)]


def _check_records(load: Load, notes: Notes, stages: Sequence[Stage], vocabulary: Vocabulary) -> None:
    if notes.problems:
        raise InputError.listing("Nothing was loaded, because of these problems:", sorted(notes.problems, key=_by_row))
    if notes.unreadable and (load.full_feed or not all(stage.claims for stage in stages)):
        raise InputError.listing("Nothing was loaded, because these files cannot be read:", notes.unreadable)
    mapped = (headers for mapping in notes.columns.values() for headers in mapping.values())
    used = {normal(header) for headers in mapped for header in headers.split(" + ")}
    for name, header in load.options.columns:
        if normal(header) not in used and not (load.skills or load.licences):
            raise InputError(f"--column {name}={header}: no file has a column called {header!r} for that field.")
    for header in load.options.keep:
        if normal(header) not in used:
            raise InputError(f"{either('--keep', 'keep')} {header}: no file of jobs has a column called {header!r}.")
    if any(stage.has_text for stage in stages) and not vocabulary.has_taxonomy:
        raise no_taxonomy()


def _write(graph: Graph, stage: Stage, load: Load, linking: _Linking, summary: Summary) -> None:
    knowledge = linking.knowledge
    for ids in chunked(stage.ids_with("noted"), BATCH):
        loading.note_stamps(graph, stage.side, {id_: stage.claims[id_].stamp for id_ in ids})
    count = len(stage.ids_with(*WRITTEN))
    if not count:
        return
    if stage.has_text or stage.has_titles:
        loading.pin_encoder(graph, knowledge.encoder.name)

    demand = count_demand(graph) if stage.side == "User" and stage.has_text else {}
    imply = partial(with_implied, today=load.today)

    def batches() -> Iterator[loading.Batch]:
        size = TEXT_BATCH if stage.has_text else BATCH
        description = f"Loading {count:,} {_PLURAL[stage.side]}"
        for records in progress(chunked(stage.pending(), size), description, ceil(count / size)):
            if stage.side == "Job":
                put_in_edits(graph, records)
            batch = replace(_resolve(stage, records, linking, demand, summary), imply=imply)
            people = (record.entity for record in batch.records if isinstance(record.entity, Person))
            summary.empty += [person.id for person in people if not person.has_work]
            yield batch

    owner = load.owner(knowledge.taxonomy)
    for written in write_behind(partial(loading.write_batch, graph, owner), batches()):
        stage.verdicts |= written.verdicts
        summary.new_skills += written.new_skills


def _resolve(
    stage: Stage, records: list[Record], linking: _Linking, demand: dict[str, int], summary: Summary
) -> loading.Batch:
    knowledge = linking.knowledge
    linked: dict[str, Linked] = {}
    if stage.has_text:
        documents = {
            record.id: replace(document, demand=demand)
            for record in records
            if (document := document_of(record, knowledge.vocabulary))
        }
        if documents:
            linked = dict(zip(documents, linking.link(knowledge.linker, list(documents.values())), strict=True))
    resolver = Resolver(knowledge, linking.licences, summary.read_as)
    incoming = [
        loading.Incoming(
            entity=resolver.entity(record, linked.get(record.id) or Linked()),
            claim=stage.claims[record.id],
            default_place=record.default_place,
        )
        for record in records
    ]
    return loading.Batch(stage.side, incoming, list(resolver.concepts.values()))


def _dropped_jobs(graph: Graph, stage: Stage, load: Load, source: str) -> list[str]:
    """The open jobs that a full feed no longer lists."""
    is_current = jobs.open_jobs_of(graph, source, load.today)
    dropped = sorted(is_current.keys() - stage.claims.keys())
    current, lost = sum(is_current.values()), sum(is_current[id_] for id_ in dropped)
    if current >= SIZEABLE_SOURCE and lost > current / 2 and not load.confirm_closing:
        raise InputError(
            f"Nothing was loaded, because this feed would close {lost:,} of the {current:,} open jobs of {source!r}. "
            "It may be cut short, or only one page. If those jobs have really gone, add "
            + either("--confirm-closing.", "confirm_closing=true.")
        )
    return dropped


def _summarise(
    summary: Summary, tables: dict[str, Counter[str]], change: TaxonomyChange, stages: Sequence[Stage], notes: Notes
) -> None:
    """`tables` has the verdicts on everything but people and jobs."""

    def totals(verdicts: Counter[str]) -> dict[str, int]:
        return {
            "added": verdicts["added"],
            "updated": verdicts["updated"] + verdicts["reread"],
            "skipped": verdicts["skipped"] + verdicts["noted"] + verdicts["erased"],
        }

    summary.counts = {name: totals(verdicts) for name, verdicts in tables.items()}
    for stage in stages:
        counts = summary.counts[_PLURAL[stage.side]] = totals(Counter(stage.verdicts.values()))
        summary.added += counts["added"]
        summary.updated += counts["updated"]
        summary.skipped += counts["skipped"]
        if erased := stage.ids_with("erased"):
            fix = either(" `careerkg user readmit ID` lets one in again.", "")
            notes.warn(f"{len(erased):,} erased people were left out.{fix}")
    if change.stale_edges:
        notes.warn(f"ESCO links removed, since these files replace them: {len(change.stale_edges):,}")
    summary.columns, summary.warnings, summary.unreadable = notes.columns, notes.warnings, notes.unreadable
