"""Running careerkg as users do, with its time and peak memory."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx
import psutil

from cypher.local.server import LocalServer


class Run(NamedTuple):
    seconds: float
    gigabytes: float  # at its peak
    with_neo4j: float

    @property
    def words(self):
        return f"{self.seconds:.{0 if self.seconds >= 10 else 1}f} s, {self.gigabytes:.1f} GB"


def _start(settings, arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment["CAREERKG_HOME"] = str(settings.home)
    command = [sys.executable, "-m", "recommender", *map(str, arguments)]
    return psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run(settings, *arguments):
    server = psutil.Process(LocalServer(settings).status().pid)
    start, process, own, both = time.perf_counter(), _start(settings, arguments), 0, 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_info().rss
            own, both = max(own, memory), max(both, memory + server.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"careerkg {arguments} failed")
    return Run(time.perf_counter() - start, own / 1e9, both / 1e9)


@contextmanager
def service(settings):
    """A client of `careerkg serve`, and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = _start(settings, ["serve", "--port", port])
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
            for _ in range(600):
                with suppress(httpx.ConnectError):
                    client.get("/api/health")
                    break
                time.sleep(0.1)
            yield client, process
    finally:
        process.terminate()
        process.wait()
