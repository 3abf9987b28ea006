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

from cypher.taxonomy import write_taxonomy
from recommender import demo
from recommender.cli import main
from recommender.web.app import create_app
from recommender.web.guard import Access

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
    concepts, edges = demo.taxonomy()
    write_taxonomy(kg.graph, concepts, edges, {concept.id: concept.kind for concept in concepts})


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


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)


@contextmanager
def chromium_page():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(viewport={"width": 1280, "height": 900})
        browser.close()
