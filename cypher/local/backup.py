"""Dumps of the local server. The graph is the only state, so a dump is a whole backup."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cypher.core.disk import require_space, size_of
from cypher.core.errors import DatabaseError
from cypher.core.local_files import LocalFiles
from cypher.core.settings import Settings
from cypher.local.server import SPACE_TO_START, LocalServer

SCRATCH_PREFIX = "unfinished-dump-"


def dump(server: LocalServer, target: Path) -> None:
    """Write the whole database to one file. Community dumps only while stopped, so it pauses."""
    require_space(target.parent, size_of(server.installation.databases) + SPACE_TO_START, "a dump")
    with server.locked(), tempfile.TemporaryDirectory(dir=target.parent, prefix=SCRATCH_PREFIX) as scratch:

        def stop_and_dump() -> None:
            server.stop()
            try:
                server.installation.admin("database", "dump", "neo4j", f"--to-path={scratch}")
            finally:
                server.connection()

        try:
            stop_and_dump()
        except DatabaseError:  # a server that was killed cannot be dumped. Starting it has now recovered it.
            stop_and_dump()
        dumped = Path(scratch, "neo4j.dump")
        dumped.chmod(0o600)
        dumped.replace(target)


@contextmanager
def restoring(settings: Settings, source: Path) -> Iterator[Settings]:
    """A trial home that holds the dump. If the block ends without an error, its server takes the place of ours."""
    with tempfile.TemporaryDirectory(dir=settings.folder("restore")) as scratch:
        trial = LocalServer(Settings(Path(scratch)))
        try:
            with trial.locked(), source.open("rb") as file:
                trial.installation.admin("database", "load", "neo4j", "--from-stdin", stdin=file)
            yield trial.settings
        finally:
            trial.stop()
        _take_over(LocalServer(settings), trial)
    LocalFiles(settings).clear()


def _take_over(server: LocalServer, other: LocalServer) -> None:
    """Swap a server's store, and the password that goes with it, for another's."""
    with server.locked():
        server.stop()
        shutil.rmtree(server.previous, ignore_errors=True)
        server.folder.rename(server.previous)
        other.folder.rename(server.folder)
        shutil.rmtree(server.previous)


def kept_copies(settings: Settings) -> list[Path]:
    """The backups made before an upgrade or a recovery, and whatever a killed restore has left."""
    patterns = ("backups/*", "restore/*", LocalServer(settings).previous.name)
    return sorted(path for pattern in patterns for path in settings.home.glob(pattern))
