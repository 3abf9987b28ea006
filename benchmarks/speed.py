"""Every feature through the CLI, Python and HTTP, on records from text: python -m benchmarks.speed [SIZE ...].

It runs on the real CVs and adverts, and then on as many varied copies of them as each size says.
"""

import argparse
import subprocess
import sys
from dataclasses import replace

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from threadpoolctl import threadpool_limits

from benchmarks.common import ESCO, FILES, home, median_seconds, table, timed
from benchmarks.features import Sample, questions, under_load, upload_after_a_new_label
from benchmarks.processes import run, service
from benchmarks.synthetic import multiply
from cypher.core.filters import Filters
from cypher.store.records import read_ids
from models.write_back import people_in_batches
from recommender import CareerKG

CHECKED = 500  # people, whose lists are compared with those of exact search


def against_implicit(kg):
    """Top ten for everyone, from profiles in memory, against implicit's exact search on the same vectors."""
    graph, scorer = kg.workspace.graph, kg.workspace.scorer()
    allowed, ours = scorer.eligible(Filters()), 0
    for people in people_in_batches(graph, read_ids(graph, "User")):
        profiles = scorer.profiles(people)
        seconds, ranked = timed(lambda profiles=profiles: scorer.rank(profiles, 10, allowed))
        ours += seconds
    exact = replace(scorer, exact=True).rank(profiles[:CHECKED], 10, allowed)
    shared = [np.isin(a.ranking.rows, b.ranking.rows) for a, b in zip(exact, ranked, strict=False)]
    with threadpool_limits(1, "blas"):  # as implicit asks, since it has threads of its own
        peer = AlternatingLeastSquares(factors=128)
        peer.user_factors = kg.workspace.serving.people(scorer.model).table.vectors.copy()
        peer.item_factors = scorer.jobs.table.vectors.copy()
        users = np.arange(len(peer.user_factors))
        theirs, _ = timed(lambda: peer.recommend(users, None, N=10, filter_already_liked_items=False))
    return (
        f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.2f} times as fast, "
        f"agreeing {np.concatenate(shared).mean():.1%} with exact search"
    )


def whole_runs(settings):
    commands = {
        "train, with write-back": ["train"],
        "recommend --all": ["recommend", "--all", "--json"],
        "digest": ["digest", "--out", settings.home / "digest"],
        "evaluate --quick": ["evaluate", "--quick"],
    }
    return {name: run(settings, *command).words for name, command in commands.items()}


def single_requests(kg):
    settings, sample, cells, seconds = kg.workspace.settings, Sample.of(kg), {}, {}
    bare = median_seconds(lambda _: subprocess.run([sys.executable, "-c", "import neo4j"], check=True), range(5))
    whole = median_seconds(lambda user: run(settings, "recommend", "--user", user), sample.users[:5])
    with service(settings) as (client, process):
        loaded = under_load(kg, client, sample)  # first, since it also warms Neo4j up
        for name, (command, python, http, count) in questions(kg, client, sample).items():
            seconds[name] = [call and median_seconds(call, sample.users[:count]) for call in (python, http)]
            warm = [f"{1000 * each:.0f} ms" if each else "-" for each in seconds[name]]
            cells[name] = " / ".join([run(settings, *command).words if command else "-", *warm])
        upload = upload_after_a_new_label(client, process, sample)
        cells["memory of serve"] = f"{process.memory_info().rss / 1e9:.1f} GB"
    return cells | {
        "candidates against recommend": "- / {:.1f} / {:.1f} times".format(
            *np.divide(seconds["candidates"], seconds["recommend"])
        ),
        "recommend against import neo4j": f"{whole / bare:.1f} times the time",
        "16 clients against one": loaded,
        "CV upload after a new label": upload,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int)
    sizes, columns = parser.parse_args().sizes, []
    with home("speed") as settings, CareerKG(settings) as kg:
        kg.ingest(esco=ESCO)
        kg.extract_text("Warm the linker up.")
        for size in (None, *sorted(sizes)):
            if size:
                multiply(kg, size)
                column = {}
            else:
                column = {
                    f"ingest {side}": run(settings, "ingest", f"--{side}", FILES["reach"][side]).words
                    for side in ("jobs", "users")
                }
            column |= whole_runs(settings)
            if size:
                column["top ten against implicit"] = against_implicit(kg)
            columns.append(column | single_requests(kg))
            print(f"Done with {size or 'real'}: {columns[-1]}", file=sys.stderr)
    names = dict.fromkeys(name for column in columns for name in column)
    table(
        ["CLI / Python / HTTP", "real", *map(str, sorted(sizes))],
        [[name, *(column.get(name, "") for column in columns)] for name in names],
    )


if __name__ == "__main__":
    main()
