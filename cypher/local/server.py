"""The Neo4j Community server that careerkg runs for itself, one for each home."""

import json
import os
import secrets
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime

import psutil

from cypher.core.disk import require_space, size_of, write_atomically, writing_to
from cypher.core.errors import CareerKGError, DatabaseError, DiskError, UnavailableError
from cypher.core.limits import MEGABYTE
from cypher.core.progress import log
from cypher.core.settings import Connection, Settings
from cypher.local import processes
from cypher.local.installation import Installation

START_SECONDS = 300
SPACE_TO_START = 64 * MEGABYTE
SPACE_TO_WRITE = 256 * MEGABYTE  # room for the largest transaction, ESCO's, and for the checkpoint after it
_DISK_FULL = ("No space left on device", "Disk quota exceeded", "not enough space on the disk")
_TORN_LOG = "Error reading transaction logs, recovery not possible"
_PANIC = ("Database panic", "needs to be restarted")


@dataclass(frozen=True)
class Running:
    pid: int
    bolt: int
    http: int
    ready: bool = False

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        if os.name == "posix":  # as the server does, so that a port it has just left counts as free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class LocalServer:
    def __init__(self, settings: Settings) -> None:
        from filelock import FileLock

        self.settings = settings
        self.folder = settings.home / "neo4j"
        self.previous = settings.home / "neo4j.previous"  # the old folder, while a restore swaps it for another
        self.installation = Installation(self.folder)
        self.password_file = self.folder / "password"
        self._state = self.folder / "server.json"
        self._lock = FileLock(settings.home / "neo4j.lock")

    @property
    def created(self) -> bool:
        return self.installation.databases.exists() or self.previous.exists()

    def status(self) -> Running | None:
        """The server, if the recorded process is alive and is ours."""
        state = self._recorded()
        return state if state and self._is_alive(state) else None

    def connection(self) -> Connection:
        """Start the server if it is not up, and say how to reach it."""
        state = self.status()
        if not (state and state.ready):
            with self.locked():
                state = self._start()
        return Connection(state.uri, "neo4j", self.password_file.read_text().strip(), "neo4j")

    def stop(self) -> bool:
        """Stop the server cleanly. False if it was not running."""
        if not self.folder.exists():
            return False
        with self.locked():
            # Not only the recorded pid: a killed command may have left a server that it never recorded, or a dump.
            marks = (self.installation.server_argument, self.installation.admin_argument)
            running = [pid for pid in psutil.pids() if processes.has_argument(pid, *marks)]
            if state := self.status():
                with suppress(DiskError):  # so that other commands wait for the lock, and do not connect
                    self._record(replace(state, ready=False))
            for pid in running:
                # A database that has failed has nothing to save. Asked to stop, it may hang, or tear its log.
                processes.end(pid, patience=0 if self._has_failed() else START_SECONDS)
        return bool(running)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting or stopping the server. It may be nested."""
        with writing_to(self.folder), self._lock:
            if self.previous.exists() and not self.folder.exists():  # a restore was killed half way through its swap
                self.previous.rename(self.folder)
            self.settings.folder("neo4j")
            yield

    def check_space(self) -> None:
        require_space(self.folder, SPACE_TO_WRITE, "changing the graph")

    def after_failure(self) -> CareerKGError | None:
        """A database that has failed as a whole stays so until it restarts, so stop it."""
        if not self._has_failed():
            return None
        full = self._is_full()
        self.stop()
        if full:
            return UnavailableError(
                f"Neo4j stopped because the disk that holds {self.folder} filled up. Free some space, and run the "
                "command again. Every batch that was written whole is kept."
            )
        return UnavailableError(f"Neo4j failed. Run the command again. Its log is {self.installation.debug_log}")

    def _is_full(self) -> bool:
        """A full disk may have left no room to log that."""
        return shutil.disk_usage(self.folder).free < MEGABYTE or self.installation.logged(*_DISK_FULL)

    def _has_failed(self) -> bool:
        return self._is_full() or self.installation.logged(*_PANIC, _TORN_LOG)

    def _recorded(self) -> Running | None:
        try:
            return Running(**json.loads(self._state.read_text()))
        except OSError, ValueError, TypeError:
            return None

    def _record(self, state: Running) -> Running:
        write_atomically(self._state, json.dumps(asdict(state)).encode())
        return state

    def _is_alive(self, state: Running) -> bool:
        return processes.has_argument(state.pid, self.installation.server_argument)

    def _start(self) -> Running:
        state = self.status()
        if state and state.ready:
            return state
        recovering = False
        for _ in range(4):
            state = self.status() or self._launch(accept_torn_log=recovering)
            started = self._wait(state, recovering)
            if not recovering and self.installation.logged(_TORN_LOG):
                self._keep_torn_log()
                recovering = True
            elif started:
                return self._record(replace(state, ready=True))
            elif not self.installation.logged("Address already in use"):  # else a program took the port that we chose
                break
        raise DatabaseError(
            f"Neo4j did not start: {self.installation.last_words()}\nIts log is {self.installation.console_log}"
        )

    def _keep_torn_log(self) -> None:
        self.stop()
        copy = self.settings.folder("backups") / f"torn-log-{datetime.now():%Y-%m-%d-%H%M%S}"
        logs = self.installation.transaction_logs
        require_space(self.folder, size_of(logs) + SPACE_TO_WRITE, "recovering the database")
        shutil.copytree(logs, copy)
        log.warning(
            "Neo4j's transaction log is torn, as happens when the disk fills up. Recovering every batch that was "
            "written whole; if a load was cut short, run it again. A copy of the log is in %s",
            copy,
        )

    def _wait(self, state: Running, recovering: bool) -> bool:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            time.sleep(0.1)
            if not self._is_alive(state):
                return False
            if not recovering and self.installation.logged(_TORN_LOG):  # Neo4j would wait half a minute more
                return False
            if "INFO  Started." in self.installation.console_log.read_text(errors="replace"):
                return True
        self.stop()
        return False

    def _launch(self, accept_torn_log: bool) -> Running:
        self.stop()
        require_space(self.folder, SPACE_TO_START, "starting Neo4j")
        if not self.password_file.exists():
            self._create_password()
        last = self._recorded()
        bolt = _free_port(last.bolt if last else 0)
        http = _free_port(last.http if last else 0)
        command = self.installation.server_command(bolt, http, accept_torn_log)
        log.info("Starting Neo4j in %s", self.folder)
        pid = processes.start_detached(command, self.folder, self.installation.console_log)
        return self._record(Running(pid, bolt, http))

    def _create_password(self) -> None:
        if (self.installation.databases / "system").exists():
            raise DatabaseError(
                f"{self.password_file} is missing. Restore it, or load a dump into a new CAREERKG_HOME."
            )
        password = secrets.token_hex(16)
        self.installation.admin("dbms", "set-initial-password", password)
        write_atomically(self.password_file, password.encode())
