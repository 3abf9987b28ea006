"""Disks that really fill up."""

import json
import random

from cypher.core.settings import Settings
from cypher.local import processes, server
from tests.support import cli, cli_json, load_taxonomy, small_disk

WHOLE = "MATCH (u:User) RETURN count(u) AS people, min(COUNT { (u)-[:has_skill]->() }) AS fewest"


def test_a_full_disk_is_named_and_loses_no_whole_batch(tmp_path, monkeypatch):
    rng, home, people = random.Random(0), tmp_path / "disk" / "home", tmp_path / "people.json"
    rows = [{"id": f"p{n}", "skills": [f"skill {s}" for s in rng.sample(range(200), 10)]} for n in range(3000)]
    people.write_text(json.dumps(rows[:1]))
    with small_disk(tmp_path / "disk", 600) as leave_free:
        try:
            cli(home, "ingest", "--users", people)
            people.write_text(json.dumps(rows))
            leave_free(100_000)
            refusal = cli(home, "ingest", "--users", people, status=1).stderr.splitlines()[-1]
            assert f"The disk that holds {home / 'neo4j'} has 97 MB free" in refusal
            assert cli_json(home, "query", WHOLE) == [{"people": 1, "fewest": 10}]

            monkeypatch.setattr(server, "SPACE_TO_WRITE", 0)  # as when another program takes the space during a write
            leave_free(1000)
            assert "filled up" in cli(home, "ingest", "--users", people, status=1).stderr
            assert "Free some space" in cli(home, "query", WHOLE, status=1).stderr
            leave_free(600_000)
            assert cli_json(home, "query", WHOLE) == [{"people": 1, "fewest": 10}]

            # A server that is left running until there is room again, and is then asked to stop, tears its log.
            with monkeypatch.context() as left_running:
                left_running.setattr(server.LocalServer, "after_failure", lambda _: None)
                leave_free(3000)
                cli(home, "ingest", "--users", people, status=1)
            leave_free(600_000)
            processes.end(server.LocalServer(Settings(home)).status().pid, patience=60)
            recovery = cli(home, "query", WHOLE, "--json")
            (kept,) = json.loads(recovery.stdout)
            assert kept in ({"people": 1001, "fewest": 10}, {"people": 2001, "fewest": 10})
            (copy,) = (home / "backups").iterdir()
            assert f"A copy of the log is in {copy}" in recovery.stderr
            assert list(copy.glob("neo4j/neostore.transaction.db.*"))
            assert cli_json(home, "ingest", "--users", people)["added"] == 3000 - kept["people"]
        finally:
            server.LocalServer(Settings(home)).stop()


def test_a_full_cache_folder_gives_one_line(empty, shared_home, tmp_path):
    load_taxonomy(empty)
    (cv := tmp_path / "cv.txt").write_text("Wrote SQL.")
    cache = tmp_path / "cache"
    with small_disk(cache, 1) as leave_free:
        leave_free(16)
        errors = cli(shared_home, "extract", cv, status=1, CAREERKG_CACHE=str(cache)).stderr
    assert errors == f"Error: The disk that holds {cache} is full. Free some space, and run the command again.\n"
