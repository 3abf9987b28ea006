"""What the benchmarks share: the real data, graphs that hold it, timing and tables."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from cypher.core.settings import Settings
from cypher.local.server import LocalServer
from recommender import CareerKG

DATA = Path(os.environ.get("CAREERKG_DATA", Path(__file__).parents[2] / "shared" / "data"))
ESCO = [DATA / "esco" / "esco-1.1.1-en.zip", DATA / "esco" / "esco-1.1.1-relations.zip"]
FILES = {
    "esco": {},
    "linked": {"folder": DATA / "linked"},
    "text": {"users": DATA / "text" / "cvs.jsonl", "jobs": DATA / "text" / "jobs.jsonl"},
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
        yield kg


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
