"""Reading without a graph."""

from datetime import date

from ingest.linking.linker import Document
from ingest.linking.vocabulary import bare
from ingest.notes import Notes
from ingest.parsing.cv.career import with_implied
from ingest.parsing.requirements.licences import LicenceTable
from ingest.reading import ReadOptions, RecordReader
from ingest.resolving import facts_of


def read(path, side="Job", **options):
    """A file's records in order of id, and the notes."""
    notes = Notes()
    records = sorted(RecordReader(side, ReadOptions(**options), notes).read(path), key=lambda record: record.id)
    return records, notes


def labels(linker, text, side="User", title=""):
    linked = linker.link([Document(side, text, title=title)])[0]
    names = {row.id: bare(row.label) for row in (*linker.matcher.skills, *linker.matcher.occupations)}
    return {names[link.id] for link in (*linked.skills, *linked.occupations)}


def linked_cv(linker, text):
    """With all its facts, as on the first day of 2030."""
    linked = linker.link([Document("User", text)])[0]
    linked.facts = with_implied(facts_of(linked, LicenceTable()), date(2030, 1, 1))
    return linked


def read_rows(rows, **options):
    """Jobs from these cells, in their order, and the warnings."""
    notes = Notes()
    whole = [(f"record {n}", {"id": n, "title": "Clerk", "text": "File."} | row) for n, row in enumerate(rows, 1)]
    records = sorted(
        RecordReader("Job", ReadOptions(**options), notes).from_rows("jobs", whole), key=lambda r: int(r.id)
    )
    assert notes.problems == []
    return records, notes.warnings
