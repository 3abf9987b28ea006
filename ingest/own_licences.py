"""A user's own table of licences, which the graph keeps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson
from more_itertools import chunked

from cypher.core.errors import InputError
from cypher.store import requirements
from cypher.store.graph import Graph
from cypher.store.records import PAGE, read_descriptions, read_ids, read_jobs
from ingest.parsing.requirements.licences import Licence, LicenceTable, unlisted
from ingest.parsing.requirements.statements import statements_of
from ingest.readers.columns import Columns
from ingest.readers.tables import read_table
from ingest.values.cells import names, one_line


@dataclass(frozen=True)
class LicenceChange:
    """`licences` are all of the user's after the change."""

    licences: list[Licence]
    counts: Counter[str]

    @property
    def changes_any(self) -> bool:
        return bool(self.counts["added"] or self.counts["updated"])


def stored_licences(graph: Graph) -> list[Licence]:
    return [Licence(*row) for row in orjson.loads(requirements.own_licences(graph) or "[]")]


def plan_licences(graph: Graph, paths: Sequence[Path], columns: Columns) -> LicenceChange:
    """A row replaces the stored one with its id."""
    licences = {licence.id: licence for licence in stored_licences(graph)}
    counts: Counter[str] = Counter()
    for path in paths:
        rows = [_licence(where, columns.values(row)) for where, row in read_table(path, columns)]
        if not rows:
            raise InputError(f"{path}: the file has no records.")
        for licence in rows:
            stored = licences.get(licence.id)
            counts["added" if stored is None else "skipped" if stored == licence else "updated"] += 1
            licences[licence.id] = licence
    return LicenceChange(list(licences.values()), counts)


def _licence(where: str, values: dict[str, object]) -> Licence:
    label = one_line(values.get("label"))
    if not label:
        raise InputError(f"{where}: a licence needs a label. Name its column with --column label=HEADER.")
    lists = (names(values.get(field)) for field in ("names", "titles", "not_titles"))
    return Licence(one_line(values.get("id")).lower() or unlisted(label).id, label, *lists)


def apply_licences(graph: Graph, change: LicenceChange) -> None:
    """Stored jobs are read for licences again. The table is kept last, so that a load cut short can be run again."""
    table = LicenceTable(change.licences)
    for ids in chunked(read_ids(graph, "Job"), PAGE):
        descriptions, changed = read_descriptions(graph, ids), {}
        for job in read_jobs(graph, ids):
            old = [each for each in job.requirements if each.kind == "licence"]
            listed = dict.fromkeys(each.evidence for each in old if each.basis == "column")
            new = [each for name in listed for each in table.in_cell(name)]
            new = new or table.find(job.title or "", statements_of(descriptions.get(job.id, "")))
            if set(new) != set(old):
                changed[job.id] = list({each.value: each for each in new}.values())
        if changed:
            requirements.replace_licences(graph, changed)
    requirements.keep_own_licences(graph, orjson.dumps(change.licences, default=list).decode())
