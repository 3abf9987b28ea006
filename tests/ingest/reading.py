"""Reading without a graph."""

from ingest.notes import Notes
from ingest.reading import ReadOptions, RecordReader


def read(path, side="Job", **options):
    """A file's records in order of id, and the notes."""
    notes = Notes()
    records = sorted(RecordReader(side, ReadOptions(**options), notes).read(path), key=lambda record: record.id)
    return records, notes


def read_rows(rows, **options):
    """Jobs from these cells, in their order, and the warnings."""
    notes = Notes()
    whole = [(f"record {n}", {"id": n, "title": "Clerk", "text": "File."} | row) for n, row in enumerate(rows, 1)]
    records = sorted(
        RecordReader("Job", ReadOptions(**options), notes).from_rows("jobs", whole), key=lambda r: int(r.id)
    )
    assert notes.problems == []
    return records, notes.warnings
