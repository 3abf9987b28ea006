"""A job's fields as someone types them. Those that were edited by hand outlast later loads."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cypher.core.entities import Conditions, Job, Link, Posting
from cypher.core.errors import InputError
from cypher.store import loading
from cypher.store.graph import Graph
from cypher.store.places import count_places
from cypher.store.records import read_descriptions, read_jobs
from ingest.knowledge import Knowledge
from ingest.linking.linker import Linked
from ingest.notes import Notes
from ingest.own_licences import stored_licences
from ingest.parsing.requirements.licences import LicenceTable
from ingest.reading import ReadOptions, RecordReader
from ingest.record import Record
from ingest.resolving import Resolver, document_of
from ingest.rows.placing import Surroundings

# What each field decides, of a job's conditions and of its posting. Its text decides its links and requirements.
_CONDITIONS = {
    "location": ("location", "places"),
    "remote": ("remote", "remote_in"),
    "salary": ("pay",),
    "employment_type": ("employment_types",),
}
_POSTING = ("employer", "positions", "url", "how_to_apply")
_TEXT = ("title", "description")
_SAME_ADVERT = ("location", "closes", "positions", "url", "how_to_apply")  # in which copies may differ
FIELDS = (*_TEXT, *_POSTING, *_CONDITIONS, "closes")
_WHERE = "the job"
_CONSEQUENCE = re.compile(r", so [^.]*\.")


def check_fields(
    graph: Graph, typed: Mapping[str, str], before: Mapping[str, str], known: Collection[str] = ()
) -> Record:
    """A file's doubtful cell is passed over, but whoever types one can put it right. Those already `known` may stay."""
    if strangers := [name for name in typed if name not in FIELDS]:
        raise InputError(f"A job has no field {strangers[0][:60]!r}. They are {', '.join(FIELDS)}.")
    if "title" in typed and not typed["title"].strip():
        raise InputError("A job needs a title.")
    records, doubts = _read(graph, {**before, **typed})
    if new := [doubt for doubt in doubts if doubt not in known]:
        problems = [_CONSEQUENCE.sub(".", doubt.removeprefix(f"{_WHERE}: ")) for doubt in new]
        raise InputError.listing("Nothing was saved, because of this:", problems)
    pay = records[0].conditions.pay
    if typed.get("salary", "").strip() and pay.low is None and pay.high is None:
        raise InputError(f"The pay {typed['salary'][:60]!r} has no amount. Give one, or leave it empty.")
    return records[0]


def _read(graph: Graph, fields: Mapping[str, str]) -> tuple[list[Record], list[str]]:
    notes = Notes()
    reader = RecordReader("Job", ReadOptions(), notes, Surroundings(partial(count_places, graph)))
    records = list(reader.from_rows(_WHERE, [(_WHERE, {"id": "typed", **fields})]))
    return records, notes.problems + notes.warnings


def edit_job(graph: Graph, knowledge: Knowledge, job: Job, typed: Mapping[str, str], before: Mapping[str, str]) -> None:
    """`typed` are the fields that change, and `before` all of them as they stand."""
    as_it_stands, doubts = _read(graph, before)
    record = check_fields(graph, typed, before, known=doubts)
    record.id, record.occupations = job.id, _stated(job.occupations, essential=True)
    record.skills, record.optional_skills = _stated(job.skills, essential=True), _stated(job.skills, essential=False)
    document = None if typed.keys().isdisjoint(_TEXT) else document_of(record, knowledge.vocabulary)
    resolver = Resolver(knowledge, LicenceTable(stored_licences(graph)), {})
    read = resolver.entity(record, knowledge.linker.link([document])[0] if document else Linked())
    assert isinstance(read, Job)
    published = [each for each in job.requirements if each.basis == "column"]
    settled = {each.kind for each in published}
    read.requirements = published + [each for each in read.requirements if each.kind not in settled]
    fields = [*typed, *_also_changed(as_it_stands[0], record, typed)]
    edited = _with_fields(job, read, fields)
    loading.write_edit(graph, edited, list(resolver.concepts.values()), fields, knowledge.taxonomy)


def _also_changed(old: Record, new: Record, typed: Collection[str]) -> list[str]:
    """One field can decide another: "Remote" as the place, or a bare address as how to apply."""
    assert old.advert and new.advert
    differs = {"remote": old.conditions.remote != new.conditions.remote}
    differs |= {name: getattr(old.advert.posting, name) != getattr(new.advert.posting, name) for name in _POSTING}
    return [name for name in differs if differs[name] and name not in typed]


def _stated(links: Sequence[Link], essential: bool) -> list[str]:
    return [link.id for link in links if link.evidence is None and link.essential == essential]


def put_in_edits(graph: Graph, records: Sequence[Record]) -> None:
    """Give the records of jobs that are loaded again the fields that were edited by hand."""
    edits = loading.edited_fields(graph, [record.id for record in records])
    descriptions = read_descriptions(graph, list(edits)) if edits else {}
    stored = {job.id: job for job in read_jobs(graph, list(edits))}
    for record in records:
        if record.advert and (job := stored.get(record.id)):
            fields, advert = edits[job.id], record.advert
            record.conditions, posting = _terms(record.conditions, advert.posting, job, fields)
            own = {name: getattr(job, name) for name in ("title", "closes") if name in fields}
            record.advert = replace(advert, posting=posting, **own)
            if "description" in fields:
                record.text, record.optional_text = descriptions.get(job.id, ""), ""


def _terms(conditions: Conditions, posting: Posting, other: Job, fields: Collection[str]) -> tuple[Conditions, Posting]:
    """With what these fields decide taken from the other job."""
    decided = [name for field in fields for name in _CONDITIONS.get(field, ())]
    return (
        conditions._replace(**{name: getattr(other.conditions, name) for name in decided}),
        posting._replace(**{name: getattr(other.posting, name) for name in _POSTING if name in fields}),
    )


def _with_fields(job: Job, other: Job, fields: Collection[str]) -> Job:
    conditions, posting = _terms(job.conditions, job.posting, other, fields)
    job = replace(job, conditions=conditions, posting=posting)
    if "closes" in fields:
        job.closes = other.closes
    if not set(fields).issubset(_SAME_ADVERT):
        job.advert = other.advert
    if not set(fields).isdisjoint(_TEXT):
        job.title, job.description, job.text_vector = other.title, other.description, other.text_vector
        job.shifts = other.shifts
        job.skills, job.occupations, job.requirements = other.skills, other.occupations, other.requirements
    return job
