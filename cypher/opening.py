"""Opening the graph that the settings name: starting our server, and upgrading an earlier format."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime

from cypher import migrations
from cypher.core.errors import UnavailableError
from cypher.core.local_files import LocalFiles
from cypher.core.progress import log
from cypher.core.settings import Settings
from cypher.local import backup
from cypher.local.server import LocalServer
from cypher.store.graph import Graph
from cypher.store.schema import FORMAT


def connect(settings: Settings) -> Graph:
    """The graph as it is, in any format up to today's."""
    if settings.connection:
        return Graph(settings.connection)
    return _connect_locally(LocalServer(settings))


def _connect_locally(server: LocalServer) -> Graph:
    try:
        return Graph(server.connection(), host=server)
    except UnavailableError:  # it had failed before this command, and starting it again recovers it
        return Graph(server.connection(), host=server)


def has_data(settings: Settings) -> bool:
    """Starts no server that has never run."""
    if settings.connection is None and not LocalServer(settings).created:
        return False
    with closing(connect(settings)) as graph:
        return bool(graph.state_at_opening.uuid)


def open_graph(settings: Settings, last_steps: Sequence[migrations.Step]) -> Graph:
    """The graph in today's format."""
    graph = connect(settings)
    if not migrations.is_outdated(graph.state_at_opening):
        return graph
    graph.close()
    if settings.connection:
        log.warning("careerkg makes no backup of a server that it does not run. The upgrade removes no record.")
    else:
        _back_up(LocalServer(settings))
    LocalFiles(settings).clear()  # they may hold what the upgrade removes
    graph = connect(settings)
    upgrade(graph, last_steps)
    return graph


def upgrade(graph: Graph, last_steps: Sequence[migrations.Step]) -> None:
    if migrations.is_outdated(graph.state()):
        log.warning("Upgrading the graph to format %d. Earlier releases will not open it.", FORMAT)
        migrations.migrate(graph, last_steps)


def _back_up(server: LocalServer) -> None:
    """Dump the graph, unless its upgrade has begun or it has been dumped as it stands."""
    with server.locked():
        with closing(_connect_locally(server)) as graph:
            state = graph.state_at_opening
        folder = server.settings.folder("backups")
        for unfinished in folder.glob(f"{backup.SCRATCH_PREFIX}*"):
            shutil.rmtree(unfinished)
        name = f"format-{state.format}-{datetime.now():%Y-%m-%d}-{state.uuid[:6]}-{state.revision}.dump"
        if state.format < FORMAT and not (folder / name).exists():
            log.warning("Backing up the graph to %s", folder / name)
            backup.dump(server, folder / name)
