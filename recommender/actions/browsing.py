"""A link that opens Neo4j Browser on the local server."""

from pathlib import Path
from typing import NamedTuple

from cypher.core.errors import CareerKGError, NotReadyError
from cypher.core.progress import log
from cypher.local.browser import browser_url
from cypher.store.records import require
from models.write_back import write_rankings
from recommender.actions.database import local_server
from recommender.workspace import Workspace


class BrowserLink(NamedTuple):
    url: str
    password_file: Path
    guide: str


def browser_link(workspace: Workspace, user: str | None) -> BrowserLink:
    """Browser draws a person's stored ranking, so that is brought up to date first."""
    server = local_server(workspace.settings)
    if user:
        require(workspace.graph, "User", user)
        try:
            write_rankings(workspace.graph, workspace.scorer(), users=[user])
        except NotReadyError as error:
            log.warning("There are no paths to show. %s", error)
    state = server.status()
    if not (state and server.installation.browser_jar.exists()):
        raise CareerKGError("Neo4j Browser could not be downloaded. Run `careerkg db stop` and try again.")
    return BrowserLink(
        browser_url(state.http, state.bolt, user), server.password_file, browser_url(state.http, state.bolt, None)
    )
