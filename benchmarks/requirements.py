"""What we read from adverts, against model-labelled facts and employers' labels: python -m benchmarks.requirements."""

import csv
import zlib
from collections import Counter

from benchmarks.common import DATA, table
from cypher.core.entities import EDUCATION, LEVELS, Job
from ingest.notes import Notes
from ingest.parsing.requirements.advert import requirements_of
from ingest.parsing.requirements.licences import LicenceTable
from ingest.readers.columns import Columns
from ingest.readers.tables import read_table
from ingest.reading import ReadOptions, RecordReader
from ingest.resolving import description_of

LICENCES = LicenceTable()
DEGREES = dict(zip(EDUCATION, "sabm", strict=True))
# The facts have a few kinds of licence, and call the rest "other".
LICENCE_KINDS = {
    **{"law": "law", "accounting": "accounting", "social-work": "social"},
    **dict.fromkeys(("nursing", "practical-nursing"), "nursing"),
    **dict.fromkeys(("driving", "heavy-goods", "bus"), "driving"),
    **dict.fromkeys(("electrical", "plumbing", "gas"), "trade"),
}
EMPLOYERS_LABELS = [
    ("nyc-jobs.csv", "Career Level", "level"),
    ("emscad-jobs.csv", "required_experience", "level"),
    ("emscad-jobs.csv", "required_education", "education"),
]


def read_jobs(path, hidden=()):
    """As a load reads them, by id, each with its row."""
    rows = dict(read_table(path, Columns("Job")))
    shown = [(where, {header: row[header] for header in row if header not in hidden}) for where, row in rows.items()]
    jobs = {}
    for record in RecordReader("Job", ReadOptions(), Notes()).from_rows(str(path), shown):
        text = description_of(record.text, record.optional_text)
        asked = requirements_of(record.advert.title or "", text, record.advert.asks, LICENCES)
        jobs[record.id] = Job(record.id, requirements=asked), rows[record.where]
    return jobs


def essential(job, kind):
    return [each.value for each in job.requirements if each.kind == kind and each.essential]


def as_facts(job):
    """For each fact, the values that we would give. The facts have whole years, and leave out English."""
    level, years = job.required("level"), int(float(job.required("years") or 0))
    return {
        "level": {str(LEVELS.index(level))} if level else set(),
        "restricted": {"y"} if job.required("restriction") else set(),
        "years": {str(years)} if years else set(),
        "degree": {DEGREES[job.required("education")]} if job.required("education") else set(),
        "licence": {LICENCE_KINDS.get(each, "other") for each in essential(job, "licence")},
        "language": set(essential(job, "language")) - {"en"},
    }


def scores(pairs):
    """Exactly right, precision, recall and F1, of (label or None, our values)."""
    hits = sum(label in ours for label, ours in pairs)
    exact = sum(label in ours or (label is None and not ours) for label, ours in pairs) / len(pairs)
    precision = hits / sum(bool(ours) for _, ours in pairs)
    recall = hits / sum(label is not None for label, _ in pairs)
    return exact, precision, recall, 2 * precision * recall / (precision + recall)


def against_facts():
    """The patterns were written with one half in view. Only those for restrictions have seen the other half too."""
    jobs = read_jobs(DATA / "text" / "jobs.jsonl")
    with (DATA / "reach" / "job-facts.tsv").open(encoding="utf-8") as file:
        facts = list(csv.DictReader(file, delimiter="\t"))
    ours = {row["id"]: as_facts(jobs[row["id"]][0]) for row in facts}
    other_half = [row for row in facts if zlib.crc32(row["id"].encode()) % 2]

    def pairs(rows, name):
        silent = ("-", "0") if name == "years" else ("-",)
        return [(None if row[name] in silent else row[name], ours[row["id"]][name]) for row in rows]

    rows = []
    for name in ours[facts[0]["id"]]:
        everything, (exact, *_, f1) = pairs(facts, name), scores(pairs(other_half, name))
        rows.append([name, sum(label is not None for label, _ in everything), *scores(everything), exact, f1])
    headers = ["Exactly right", "Precision", "Recall", "F1", "Exactly right, other half", "F1, other half"]
    table([f"Of {len(facts)} jobs", "Labelled", *headers], rows)


def against_employers():
    rows = []
    for name, header, kind in EMPLOYERS_LABELS:
        scale, pairs = LEVELS if kind == "level" else EDUCATION, []
        hidden = [each for file, each, _ in EMPLOYERS_LABELS if file == name]
        for job, row in read_jobs(DATA / "raw" / name, hidden).values():
            stated = Job("", requirements=requirements_of("", "", {kind: row[header]} if row[header] else {}, LICENCES))
            if label := stated.required(kind):
                read = max(map(scale.index, essential(job, kind)), default=None)
                pairs.append((scale.index(label), read))
        answered = [(label, read) for label, read in pairs if read is not None]
        commonest = Counter(label for label, _ in answered).most_common(1)[0][1]
        agree = [sum(abs(label - read) <= steps for label, read in answered) / len(answered) for steps in (0, 1)]
        rows.append([f"{name}, {header}", len(pairs), len(answered), *agree, commonest / len(answered)])
    table(["Hidden column", "Labelled", "We read one", "The same", "Within a step", "Always the commonest"], rows)


if __name__ == "__main__":
    against_facts()
    against_employers()
