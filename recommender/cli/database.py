"""`db`: the local Neo4j server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from recommender.cli.common import FILE, command, connect, emit, own_settings, say, settings_with_data

if TYPE_CHECKING:
    from recommender.actions.database import Status

db = click.Group("db", help="The local Neo4j server.")
replace_option = click.option("--replace", is_flag=True, help="Overwrite what is there.")


def _report(status: Status) -> None:
    name = "The demo's Neo4j" if status.demo else "Neo4j"
    if not status.running:
        text = f"{name} is stopped."
    elif status.pid is None:
        text = f"Neo4j answers at {status.uri} (NEO4J_URI)."
    else:
        text = f"{name} is running at {status.uri} (pid {status.pid}). "
        text += f"User neo4j; the password is in {status.password_file}"
    emit(status, text)


@command(group=db)
def start() -> None:
    """Start the server. Other commands do this by themselves."""
    from recommender.actions import database

    _report(database.start(own_settings()))


@command(group=db)
def stop() -> None:
    """Stop the server, and the demo's."""
    from recommender.actions import database

    stopped = database.stop(own_settings())
    emit({"running": False, "stopped": stopped}, "Neo4j is stopped." if stopped else "Neo4j was not running.")


@command(group=db)
def status() -> None:
    """Say whether the server is running, and where."""
    from recommender.actions import database

    _report(database.status(own_settings()))


@command(group=db)
@click.option("--user", metavar="ID", help="Open this person's paths to their best jobs.")
def browser(user: str | None) -> None:
    """Open Neo4j Browser with the guide."""
    from recommender.actions import browsing, database

    settings = settings_with_data(required=False)
    database.local_server(settings)
    link = browsing.browser_link(connect(settings).workspace, user)
    emit(link._asdict(), link.url)
    say(f"Sign in as neo4j, with the password in {link.password_file}")
    if user:
        say("The query that draws this person is then in the editor: press the blue ▶ beside it, or Ctrl+Enter.")
        say(f"The guide, with more queries: {link.guide}")
    if sys.stdout.isatty():
        click.launch(link.url)


@command(group=db)
@click.argument("file", type=FILE)
@replace_option
def dump(file: Path, replace: bool) -> None:
    """Back up the whole graph, model included. The server pauses meanwhile."""
    from recommender.actions import database

    database.dump(settings_with_data(), file, replace)
    emit({"dump": str(file)}, f"Wrote {file}")


@command(group=db)
@click.argument("file", type=FILE)
@replace_option
def load(file: Path, replace: bool) -> None:
    """Restore a dump. One from an earlier release is upgraded."""
    from recommender.actions import database

    database.load(own_settings(), file, replace)
    emit({"loaded": str(file)}, f"Loaded {file}")


COMMANDS = [db]
