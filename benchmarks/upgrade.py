"""A home that the release made from the real data, opened by today's code: python -m benchmarks.upgrade [DATA ...].

The release is taken from this clone's history. It runs on `--python`, which must have the release's dependencies.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from benchmarks.common import DATA, ESCO, home, table, timed

RELEASE = "efe1240"
ROOT = Path(__file__).parents[1]
FILES = {
    "linked": [DATA / "linked"],
    "text": ["--users", DATA / "text" / "cvs.jsonl", "--jobs", DATA / "text" / "jobs.jsonl"],
}


def runner(python, code, settings):
    """Runs commands with the code in that folder, and gives their JSON lines."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment |= {"CAREERKG_HOME": str(settings.home), "ORT_DISABLE_TELEMETRY": "1"}

    def run(*arguments):
        command = [python, "-m", "recommender", *map(str, arguments), "--json"]
        return [json.loads(line) for line in subprocess.check_output(command, cwd=code, env=environment).splitlines()]

    return run


def compare(name, python):
    everyone = ["recommend", "--all", "-k", "20"]
    load = ["ingest", "--esco", ESCO[0], "--esco", ESCO[1], *FILES[name]]
    with home() as settings:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(settings.home / "release", filter="data")
        released, today = runner(python, settings.home / "release", settings), runner(sys.executable, ROOT, settings)
        released(*load)
        released("train")
        before = released(*everyone)

        seconds, _ = timed(lambda: today("query", "RETURN 1"))
        ranked = sum(bool(result["recommendations"]) for result in today(*everyone))
        rows = {"Backup, upgrade and training": f"{seconds:.0f} s", "People with a list": f"{ranked} of {len(before)}"}
        (again,) = today(*load)
        rows["The same files again: added, updated, unchanged"] = "{added}, {updated}, {skipped:,}".format(**again)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=list(FILES))
    parser.add_argument("--python", default=sys.executable)
    arguments = parser.parse_args()
    columns = [compare(name, arguments.python) for name in arguments.data]
    table(["", *arguments.data], [[name, *(column[name] for column in columns)] for name in columns[0]])


if __name__ == "__main__":
    main()
