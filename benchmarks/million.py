"""Generated people, already linked, against 100,000 jobs: python -m benchmarks.million [PEOPLE ...]."""

import argparse
import sys

from benchmarks.common import ESCO, home, table
from benchmarks.processes import run
from benchmarks.speed import against_implicit, single_requests
from benchmarks.synthetic import write_market
from recommender import CareerKG


def one_size(people, jobs):
    with home() as settings, CareerKG(settings) as kg:
        kg.ingest(esco=ESCO)
        write_market(settings.home, kg.workspace.knowledge(), people, jobs)
        commands = {
            "ingest": ["ingest", "--users", settings.home / "users", "--jobs", settings.home / "jobs"],
            "train, with write-back": ["train"],
            "digest": ["digest", "--out", settings.home / "digest"],
        }
        runs = {}
        for name, command in commands.items():
            runs[name] = run(settings, *command)
            print(people, name, runs[name], file=sys.stderr)
        seconds, peak = sum(each.seconds for each in runs.values()), max(each.with_neo4j for each in runs.values())
        column = {name: each.words for name, each in runs.items()}
        column["all three"] = f"{seconds:.0f} s, {peak:.1f} GB with Neo4j"
        column["top ten against implicit"] = against_implicit(kg) if people <= jobs else ""
        return column | single_requests(kg)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", nargs="*", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--jobs", type=int, default=100_000)
    arguments = parser.parse_args()
    columns = [one_size(people, arguments.jobs) for people in arguments.people]
    table(["People", *map(str, arguments.people)], [[name, *(each[name] for each in columns)] for name in columns[0]])


if __name__ == "__main__":
    main()
