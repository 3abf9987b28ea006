"""Loading against plain Cypher, and feeds against CSV: python -m benchmarks.loading."""

import html
import json

import pandas as pd
from more_itertools import chunked

from benchmarks.common import ESCO, FILES, home, median_seconds, table, timed
from benchmarks.synthetic import write_market
from ingest.notes import Notes
from ingest.reading import ReadOptions, RecordReader
from recommender import CareerKG

JOBS = 10_000


def against_cypher(kg, path):
    """Loading the same jobs again under new ids: careerkg, one UNWIND a thousand jobs, and single MERGEs."""
    jobs = [json.loads(line) for line in path.read_bytes().splitlines()]
    merge = "MERGE (j:Job {id: row.id}) SET j.title = row.title, j.location = row.location WITH j, row "
    links = "UNWIND row.skills AS id MATCH (s:Skill {id: id}) MERGE (j)-[:requires_skill]->(s)"

    def load(name, work, count=None):
        copy = path.with_name("copy.jsonl")
        copy.write_text(
            "".join(json.dumps({**job, "id": name + job["id"], "occupations": []}) + "\n" for job in jobs[:count])
        )
        seconds, _ = timed(lambda: work(copy))
        kg.workspace.graph.write("MATCH (j:Job) WHERE j.id STARTS WITH $name DETACH DELETE j", name=name)
        return seconds / len(jobs[:count])

    def unwind(copy):
        for rows in chunked(map(json.loads, copy.read_bytes().splitlines()), 1000):
            kg.workspace.graph.write(f"UNWIND $rows AS row {merge}{links}", rows=rows)

    def by_link(copy):
        for row in map(json.loads, copy.read_bytes().splitlines()):
            for skill in row["skills"]:
                kg.workspace.graph.write(f"WITH $row AS row {merge}{links}", row=row | {"skills": [skill]})

    def by_job(copy):
        for row in map(json.loads, copy.read_bytes().splitlines()):
            kg.workspace.graph.write(f"WITH $row AS row {merge}{links}", row=row)

    kg.workspace.knowledge().vocabulary  # noqa: B018
    bare, ours = load("b", unwind), load("o", lambda copy: kg.ingest(jobs=copy))
    per_link, per_job = load("m", by_link, 100), load("n", by_job, 500)
    return (
        f"{per_link / ours:.0f} times as fast as one MERGE a link, {per_job / ours:.0f} times as one a job; "
        f"{ours / bare:.2f} times the time of a bare UNWIND loop"
    )


def feeds_against_csv(folder):
    """Reading the same real adverts as a table, a workbook and each kind of feed. The graph's part is the same."""
    jobs = [json.loads(line) for line in FILES["text"]["jobs"].read_bytes().splitlines()]
    jobs = pd.DataFrame(jobs).replace(r"[\x00-\x08\x0b-\x1f]", " ", regex=True)
    jobs.to_csv(folder / "feed.csv", index=False)
    jobs.to_excel(folder / "feed.xlsx", index=False)
    jobs.to_xml(folder / "feed.xml", index=False, row_name="job")
    greenhouse = [
        {"id": job.id, "title": job.title, "content": html.escape(f"<p>{job.description}</p>")}
        | {"location": {"name": job.location}, "absolute_url": f"https://example.org/{job.id}"}
        for job in jobs.fillna("").itertuples()
    ]
    (folder / "feed.json").write_text(json.dumps({"jobs": greenhouse}))

    def read(suffix):
        return list(RecordReader("Job", ReadOptions(), Notes()).read(folder / f"feed.{suffix}"))

    csv = median_seconds(read, ["csv"])
    kinds = {"XLSX": "xlsx", "XML": "xml", "Greenhouse, with HTML": "json"}
    ratios = [f"{name} {median_seconds(read, [suffix]) / csv:.1f} times" for name, suffix in kinds.items()]
    return f"{csv:.1f} s as CSV; {'; '.join(ratios)}"


def main():
    with home() as settings, CareerKG(settings) as kg:
        kg.ingest(esco=ESCO)
        write_market(settings.home, kg.workspace.knowledge(), people=0, jobs=JOBS)
        rows = [
            [f"Loading {JOBS:,} jobs with listed skills", against_cypher(kg, settings.home / "jobs" / "0.jsonl")],
            ["Reading the real adverts", feeds_against_csv(settings.home)],
        ]
    table(["Work", "Result"], rows)


if __name__ == "__main__":
    main()
