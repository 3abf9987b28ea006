"""Ways to run the product as users do, and to make their files."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import uvicorn
from click.testing import CliRunner
from fpdf import FPDF

from ingest.record import READER_VERSION
from ingest.values.pay import parse_pay
from recommender.actions import demo
from recommender.cli import main
from recommender.web.access import Access
from recommender.web.app import create_app

NURSE_CV = """Summary
Registered nurse in acute care.
Experience
Registered Nurse, 2019 - present
Administer medication and monitor vital signs.
Wound care and infection control.
"""


def start(home, *arguments, **environment):
    command = [sys.executable, "-m", "recommender", *map(str, arguments)]
    environment = os.environ | {"CAREERKG_HOME": str(home)} | environment
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def process(home, *arguments, status=0, **environment):
    """Run a command in a process of its own. Returns its standard output and error."""
    running = start(home, *arguments, **environment)
    output, errors = running.communicate(timeout=900)
    assert running.returncode == status, errors
    assert "Traceback" not in errors
    return output, errors


def cli(home, *arguments, status=0, **environment):
    """Run a command in this process, which is much quicker."""
    environment = {"CAREERKG_HOME": str(home), "COLUMNS": "200"} | environment
    result = CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def cli_json(home, *arguments):
    return json.loads(cli(home, *arguments, "--json").stdout)


def load_taxonomy(kg):
    demo.load_taxonomy(kg.workspace)


def wipe(kg):
    kg.workspace.graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", {}, write=True)


def copy_of(kg):
    """Every node and link of a small graph, for `restore`."""
    graph = kg.workspace.graph
    nodes = graph.read("MATCH (n) RETURN labels(n)[0], collect([elementId(n), properties(n)])")
    links = graph.read("MATCH (a)-[r]->(b) RETURN type(r), collect([elementId(a), elementId(b), properties(r)])")
    return nodes, links


def restore(kg, copy):
    """Into an empty graph. It takes a tenth of the time of loading and training again."""
    graph, (nodes, links), ids = kg.workspace.graph, copy, {}
    for label, rows in nodes:
        query = f"UNWIND $rows AS row CREATE (n:{label}) SET n = row[1] RETURN row[0] AS old, elementId(n) AS new"
        ids |= {row["old"]: row["new"] for row in graph.run(query, {"rows": rows}, write=True)}
    for name, rows in links:
        graph.write(
            "UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
            f"CREATE (a)-[r:{name}]->(b) SET r = row[2]",
            rows=[[ids[a], ids[b], properties] for a, b, properties in rows],
        )
    graph.renew_identity()


def held(kg, user):
    """The labels of a person's skills."""
    return {row["s"] for row in kg.query("MATCH (:User {id: $u})-[:has_skill]->(s) RETURN s.label AS s", {"u": user})}


def everything_stored(kg):
    """The text of every node and link, the model included, and of every local file."""
    graph = kg.workspace.graph
    values = graph.column("MATCH (n) RETURN properties(n) UNION ALL MATCH ()-[n]->() RETURN properties(n)")
    files = b"".join(path.read_bytes() for path in kg.workspace.settings.folder("cache").iterdir())
    return repr(values).encode() + files


def jobs_of(result):
    return [job.job for job in result.recommendations]


def stored_ranking(kg, user):
    return [row["job"] for row in kg.query("recommendations", {"user": user, "limit": 20})]


def write_pdf(path, text, pages=1):
    pdf = FPDF()
    pdf.set_font("helvetica", size=11)
    for _ in range(pages):
        pdf.add_page()
        pdf.multi_cell(0, 6, text) if text else pdf.rect(10, 10, 100, 100, "F")
    pdf.output(str(path))
    return path


@contextmanager
def file_server(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@contextmanager
def service(kg, token="", log_days=180):
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(create_app(kg, Access(token), log_days), log_level="error"))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    wait_for(lambda: server.started)
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def small_disk(folder, megabytes):
    """Mounts a disk of that size on the folder, and gives a function that sets how many kilobytes are free."""
    folder.mkdir(parents=True)
    if not shutil.which("mount") or subprocess.call(
        ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "none", folder]
    ):
        pytest.skip("needs the right to mount a small disk")

    def leave_free(kilobytes):
        size = shutil.disk_usage(folder).used + 1024 * kilobytes
        subprocess.check_call(["mount", "-o", f"remount,size={max(size, 4096)}", folder])

    try:
        yield leave_free
    finally:
        subprocess.check_call(["umount", "--lazy", folder])


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)


@contextmanager
def chromium_page(**options):
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(**{"viewport": {"width": 1280, "height": 900}} | options)
        browser.close()


def read_pay_better(monkeypatch):
    """Stand in for a later release, whose reader knows that a grand is a thousand."""
    monkeypatch.setattr(
        "ingest.rows.conditions.parse_pay", lambda text, **more: parse_pay(text.replace(" grand", ",000"), **more)
    )
    monkeypatch.setattr("ingest.staging.READER_VERSION", READER_VERSION + 1)
