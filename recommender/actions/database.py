"""The local server: which one a command means, its state, dumps and restores."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cypher import opening
from cypher.core.errors import CareerKGError, DatabaseError, InputError, NotReadyError
from cypher.core.progress import log
from cypher.core.settings import Settings
from cypher.local import backup
from cypher.local.server import LocalServer
from cypher.store import accounts
from ingest import upgrading


@dataclass(frozen=True)
class Status:
    """`pid` and `password_file` are those of the local server."""

    running: bool
    uri: str | None
    pid: int | None
    demo: bool
    password_file: Path | None


def settings_with_data(settings: Settings, required: bool = True) -> Settings:
    """The user's own graph, or the demo's while they have no data and no NEO4J_URI."""
    if settings.connection:
        return settings
    if not settings.demo and LocalServer(settings.for_demo()).created and not opening.has_data(settings):
        log.warning("You have no data of your own yet, so this uses the demo's synthetic graph.")
        return settings.for_demo()
    if required and not LocalServer(settings).created:
        own = "" if settings.demo else ", or load your own with `careerkg ingest`"
        raise NotReadyError(f"There is no data yet. Run `careerkg demo`{own}.")
    return settings


def local_server(settings: Settings) -> LocalServer:
    if settings.connection:
        raise CareerKGError(
            "NEO4J_URI is set, and this command manages only the local server. Use that server's own tools."
        )
    return LocalServer(settings)


def start(settings: Settings) -> Status:
    if not settings.connection:
        opening.connect(settings).close()
    return status(settings)


def stop(settings: Settings) -> bool:
    """The demo's too. False if neither was running."""
    own = local_server(settings).stop()
    return LocalServer(settings.for_demo()).stop() or own


def status(settings: Settings) -> Status:
    """Of the demo's server, if no other has ever run."""
    if settings.connection:
        opening.connect(settings).close()
        return Status(running=True, uri=settings.connection.uri, pid=None, demo=False, password_file=None)
    server, demo = LocalServer(settings), LocalServer(settings.for_demo())
    if demo.created and not server.created:
        server = demo
    state = server.status()
    return Status(
        running=state is not None,
        uri=state.uri if state else None,
        pid=state.pid if state else None,
        demo=server.settings.demo,
        password_file=server.password_file,
    )


def dump(settings: Settings, target: Path, replace: bool) -> None:
    server = local_server(settings)
    if not target.parent.is_dir() or target.is_dir():
        raise InputError(f"{target}: give a file in a folder that exists.")
    if target.exists() and not replace:
        raise InputError(f"{target} exists. Choose another name, or add --replace.")
    if not opening.has_data(settings):
        raise CareerKGError("There is nothing to dump yet.")
    backup.dump(server, target.absolute())


def load(settings: Settings, source: Path, replace: bool) -> None:
    """The dump is opened, checked and upgraded in a server of its own. Only then does it take the home's place."""
    local_server(settings)
    if not source.is_file():
        raise InputError(f"{source}: no such file.")
    if not replace and opening.has_data(settings):
        raise InputError("This home already has a graph. Add --replace to discard it, or set another CAREERKG_HOME.")
    try:
        with backup.restoring(settings, source) as trial, closing(opening.connect(trial)) as graph:
            if not graph.state().uuid:
                raise DatabaseError("It holds no careerkg graph.")
            opening.upgrade(graph, upgrading.STEPS)
            graph.renew_identity()
    except DatabaseError as error:
        raise InputError(f"{source} was not loaded, and nothing changed. {error}") from error


def has_accounts(settings: Settings) -> bool:
    """Starts no server that has never run."""
    if not opening.has_data(settings):
        return False
    with closing(opening.connect(settings)) as graph:
        return accounts.any_exist(graph)
