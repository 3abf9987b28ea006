"""`db`: the local Neo4j server."""

import sys
from pathlib import Path

import click

from cypher.errors import CareerKGError
from cypher.server import LocalServer
from cypher.settings import Settings
from recommender.cli.common import FILE, command, connect, emit, own_settings, say, settings_with_data

db = click.Group("db", help="The local Neo4j server.")
replace_option = click.option("--replace", is_flag=True, help="Overwrite what is there.")


def _local(settings: Settings) -> Settings:
    if settings.connection:
        raise CareerKGError(
            "NEO4J_URI is set, and this command manages only the local server. Use that server's own tools."
        )
    return settings


def _report(settings: Settings) -> None:
    if settings.connection:
        connect(settings)
        emit(
            {"running": True, "uri": settings.connection.uri, "pid": None},
            f"Neo4j answers at {settings.connection.uri} (NEO4J_URI).",
        )
        return
    server = LocalServer(settings)
    state = server.status()
    status = {"running": bool(state), "uri": state and state.uri, "pid": state and state.pid, "demo": settings.demo}
    name = "The demo's Neo4j" if settings.demo else "Neo4j"
    text = (
        f"{name} is running at {state.uri} (pid {state.pid}). User neo4j; the password is in {server.password_file}"
        if state
        else f"{name} is stopped."
    )
    emit(status | {"password_file": str(server.password_file)}, text)


@command(group=db)
def start() -> None:
    """Start the server. Other commands do this by themselves."""
    if not (settings := own_settings()).connection:
        LocalServer(settings).connection()
    _report(settings)


@command(group=db)
def stop() -> None:
    """Stop the server, and the demo's."""
    settings = _local(own_settings())
    stopped = [LocalServer(each).stop() for each in dict.fromkeys([settings, settings.for_demo()])]
    emit({"running": False, "stopped": any(stopped)}, "Neo4j is stopped." if any(stopped) else "Neo4j was not running.")


@command(group=db)
def status() -> None:
    """Say whether the server is running, and where."""
    settings = own_settings()
    only_demo = (
        not settings.connection and not LocalServer(settings).created and LocalServer(settings.for_demo()).created
    )
    _report(settings.for_demo() if only_demo else settings)


@command(group=db)
@click.option("--user", metavar="ID", help="Open this person's paths to their best jobs.")
def browser(user: str | None) -> None:
    """Open Neo4j Browser with the guide."""
    from cypher.browser import browser_url
    from cypher.records import read_entity

    settings = _local(settings_with_data(required=False))
    graph, server = connect(settings).graph, LocalServer(settings)
    if user:
        read_entity(graph, "User", user)
    if not ((state := server.status()) and server.browser_jar.exists()):
        raise CareerKGError("Neo4j Browser could not be downloaded. Run `careerkg db stop` and try again.")
    url = browser_url(state.http, state.bolt, user)
    emit({"url": url, "password_file": str(server.password_file)}, url)
    say(f"Sign in as neo4j, with the password in {server.password_file}")
    if sys.stdout.isatty():
        click.launch(url)


@command(group=db)
@click.argument("file", type=FILE)
@replace_option
def dump(file: Path, replace: bool) -> None:
    """Back up the whole graph, model included. The server pauses meanwhile."""
    from cypher import backup

    backup.dump(_local(settings_with_data()), file, replace)
    emit({"dump": str(file)}, f"Wrote {file}")


@command(group=db)
@click.argument("file", type=FILE)
@replace_option
def load(file: Path, replace: bool) -> None:
    """Restore a dump."""
    from cypher import backup

    backup.load(_local(own_settings()), file, replace)
    emit({"loaded": str(file)}, f"Loaded {file}")


COMMANDS = [db]
