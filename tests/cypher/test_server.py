import hashlib
import json
import os
import socket
import stat
from pathlib import Path

import psutil
import pytest

from cypher.core.errors import CareerKGError, DatabaseError
from cypher.core.settings import Settings
from cypher.local.downloads import download
from cypher.local.server import LocalServer
from cypher.opening import connect
from cypher.store.schema import FORMAT
from cypher.store.statistics import counts
from tests.support import cli, cli_json, file_server, start


def test_two_commands_start_one_private_server_that_survives_a_stale_pid_and_a_taken_port(home):
    assert cli_json(home, "db", "status")["running"] is False
    first, second = (json.loads(p.communicate()[0]) for p in [start(home, "db", "start", "--json") for _ in range(2)])
    assert first == second
    server = psutil.Process(first["pid"])
    password = Path(first["password_file"])
    assert stat.S_IMODE(password.stat().st_mode) == 0o600
    assert password.read_text() not in " ".join(server.cmdline())
    assert {c.laddr.ip.removeprefix("::ffff:") for c in server.net_connections() if c.status == "LISTEN"} == {
        "127.0.0.1"
    }

    cli(home, "db", "stop")
    state = home / "neo4j" / "server.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"pid": os.getpid()}))
    assert cli_json(home, "db", "status")["running"] is False
    with socket.create_server(("127.0.0.1", int(first["uri"].rsplit(":")[-1]))):
        assert cli_json(home, "query", "RETURN 1 AS one") == [{"one": 1}]
        assert cli_json(home, "db", "status")["uri"] != first["uri"]


def test_a_broken_download_mends_itself_and_a_wrong_one_is_refused(tmp_path):
    (tmp_path / "a.jar").write_bytes(b"whole")
    (target := tmp_path / "copy.jar").write_bytes(b"who")
    with file_server(tmp_path) as url:
        assert download(f"{url}/a.jar", hashlib.sha256(b"whole").hexdigest(), target).read_bytes() == b"whole"
        with pytest.raises(CareerKGError, match="checksum"):
            download(f"{url}/a.jar", "0" * 64, tmp_path / "other.jar")
    assert not (tmp_path / "other.jar").exists()


def test_neo4j_uri_selects_another_server(empty, home):
    empty.ingest(jobs=[{"id": "j", "title": "Cook"}])
    there = {
        "NEO4J_URI": empty.workspace.graph.connection.uri,
        "NEO4J_PASSWORD": empty.workspace.graph.connection.password,
    }
    assert "Cook" in cli(home, "query", "MATCH (j:Job) RETURN j.title", **there).stdout
    assert not LocalServer(Settings(home)).created
    assert "NEO4J_PASSWORD" in cli(home, "train", status=1, **there | {"NEO4J_PASSWORD": "wrong"}).stderr
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert (
            "Cannot reach"
            in cli(home, "train", status=1, NEO4J_URI=f"bolt://127.0.0.1:{silent.getsockname()[1]}").stderr
        )


def test_someone_elses_labels_are_refused_and_other_labels_left_alone(empty):
    empty.workspace.graph.run("CREATE (:Invoice), (:User {name: 'theirs'})", {}, write=True)
    with pytest.raises(DatabaseError, match="User nodes that are not careerkg's"):
        connect(empty.workspace.settings)
    empty.workspace.graph.run("MATCH (u:User) DELETE u", {}, write=True)
    empty.ingest(jobs=[{"id": "j", "title": "Cook"}])
    assert empty.query("MATCH (i:Invoice) RETURN properties(i) AS p") == [{"p": {}}]


def test_a_newer_format_is_refused_untouched(empty, shared_home, tmp_path):
    empty.ingest(jobs=[{"id": "j", "title": "Cook"}])
    empty.workspace.graph.write("MATCH (g:CareerKG) SET g.format = $format", format=FORMAT + 1)
    (jobs := tmp_path / "jobs.csv").write_text("id,title\nk,Chef\n")
    refusal = cli(shared_home, "ingest", "--jobs", jobs, status=1).stderr
    count = counts(empty.workspace.graph).jobs
    empty.workspace.graph.write("MATCH (g:CareerKG) SET g.format = $format", format=FORMAT)
    assert "Upgrade careerkg" in refusal
    assert count == 1


def test_a_restore_that_was_killed_in_its_swap_loses_nothing(home):
    (home / "neo4j.previous" / "data" / "databases").mkdir(parents=True)
    server = LocalServer(Settings(home))
    assert server.created
    with server.locked():
        assert (server.installation.databases.exists(), server.previous.exists()) == (True, False)
