"""What the benchmarks share: the real data, graphs that hold it, timing and tables."""

import json
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from cypher.core.settings import Settings
from cypher.local.server import LocalServer
from models.training.snapshot import read_snapshot
from recommender import CareerKG

DATA = Path(os.environ.get("CAREERKG_DATA", Path(__file__).parents[2] / "shared" / "data"))
ESCO = [DATA / "esco" / "esco-1.1.1-en.zip", DATA / "esco" / "esco-1.1.1-relations.zip"]
SEEDS = (0, 1, 2)
FILES = {
    "esco": {},
    "linked": {"folder": DATA / "linked"},
    "text": {"users": DATA / "text" / "cvs.jsonl", "jobs": DATA / "text" / "jobs.jsonl"},
    "reach": {"users": DATA / "reach" / "cvs.jsonl", "jobs": DATA / "text" / "jobs.jsonl"},
    "board": {"users": DATA / "board" / "people.jsonl", "jobs": DATA / "board" / "jobs.jsonl"},
}


@contextmanager
def home(name=None):
    """Settings for a home that is thrown away or, if it is named and CAREERKG_BENCHMARKS is set, kept in that
    folder.
    """
    kept = name and os.environ.get("CAREERKG_BENCHMARKS")
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings(Path(kept, name) if kept else Path(scratch))
        try:
            yield settings
        finally:
            LocalServer(settings).stop()


@contextmanager
def real_graph(name):
    with home(name) as settings, CareerKG(settings) as kg:
        kg.ingest(esco=ESCO, **FILES[name])
        if name == "board":
            kg.feedback_file(DATA / "board" / "events.csv")
        yield kg


def real_snapshot(name):
    """What training reads of that graph, and its encoder."""
    with real_graph(name) as kg:
        knowledge = kg.workspace.knowledge()
        return read_snapshot(kg.workspace.graph, knowledge), knowledge.encoder


def records(path):
    return {record["id"]: record for record in map(json.loads, path.read_bytes().splitlines())}


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def median_seconds(work, arguments):
    """The median over the arguments, after one call to warm up."""
    work(arguments[0])
    return statistics.median(timed(lambda a=argument: work(a))[0] for argument in arguments)


def table(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    cells = ([f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines)
    print("\n".join(f"| {' | '.join(line)} |" for line in cells), end="\n\n", flush=True)
