"""Dumps of the local server. The graph is the only state, so a dump is a whole backup."""

import tempfile
from contextlib import closing
from pathlib import Path

from cypher.errors import CareerKGError, DatabaseError, InputError
from cypher.graph import Graph
from cypher.server import LocalServer
from cypher.settings import Settings


def has_data(settings: Settings) -> bool:
    """Starts no server that has never run."""
    if settings.connection is None and not LocalServer(settings).created:
        return False
    with closing(Graph(settings)) as graph:
        return bool(graph.state().uuid)


def dump(settings: Settings, target: Path, replace: bool) -> None:
    if not target.parent.is_dir() or target.is_dir():
        raise InputError(f"{target}: give a file in a folder that exists.")
    if target.exists() and not replace:
        raise InputError(f"{target} exists. Choose another name, or add --replace.")
    if not has_data(settings):
        raise CareerKGError("There is nothing to dump yet.")
    LocalServer(settings).dump(target.absolute())


def load(settings: Settings, source: Path, replace: bool) -> None:
    """The dump is opened and checked in a server of its own. Only then does it take the place of the home's."""
    if not source.is_file():
        raise InputError(f"{source}: no such file.")
    if not replace and has_data(settings):
        raise InputError("This home already has a graph. Add --replace to discard it, or set another CAREERKG_HOME.")
    with tempfile.TemporaryDirectory(dir=settings.folder("restore")) as scratch:
        trial = Settings(Path(scratch))
        server = LocalServer(trial)
        try:
            server.load(source)
            with closing(Graph(trial)) as graph:
                if not graph.state().uuid:
                    raise DatabaseError("It holds no careerkg graph.")
                graph.renew_identity()
            LocalServer(settings).take_over(server)
        except DatabaseError as error:
            raise InputError(f"{source} was not loaded, and nothing changed. {error}") from error
        finally:
            server.stop()
    for stale in settings.folder("cache").iterdir():
        stale.unlink()
