"""Who may do what. Actions ask here, so that the pages and the API cannot differ."""

from collections.abc import Sequence
from enum import Enum

from cypher.core.accounts import ADMIN, COUNSELLOR, RECRUITER, Actor
from cypher.core.errors import ForbiddenError, NotFoundError
from cypher.store import audit
from cypher.store.caseload import counsellors_of
from cypher.store.records import require
from recommender.workspace import Workspace


class Right(Enum):
    """Its words, and the roles that have it."""

    CLIENTS = "work with clients and CVs", (ADMIN, COUNSELLOR)
    VACANCIES = "change vacancies", (ADMIN, RECRUITER)
    EVERYONE = "load people in bulk, assign them, or read the audit trail", (ADMIN,)
    ACCOUNTS = "manage accounts", (ADMIN,)

    def __init__(self, words: str, roles: tuple[str, ...]) -> None:
        self.words, self.roles = words, roles


def has(actor: Actor | None, right: Right) -> bool:
    return actor is None or actor.role in right.roles


def permit(workspace: Workspace, right: Right) -> None:
    if (actor := workspace.actor) and not has(actor, right):
        note(workspace, f"was not allowed to {right.words}")
        raise ForbiddenError(f"A {actor.role} may not {right.words}.")


def own_counsellor(workspace: Workspace) -> str | None:
    """The counsellor to whose clients this request is confined, if it is."""
    actor = workspace.actor
    return actor.name if actor and actor.role == COUNSELLOR else None


def permit_client(workspace: Workspace, user: str) -> None:
    """To a counsellor, another's client is the same as one who does not exist."""
    permit(workspace, Right.CLIENTS)
    if counsellor := own_counsellor(workspace):
        stored = counsellors_of(workspace.graph, [user])
        if stored.get(user) != counsellor:
            if stored:
                note(workspace, "was not allowed to see", [user])
            raise NotFoundError(f"No client of yours has the reference {user[:100]!r}.")


def require_client(workspace: Workspace, user: str) -> None:
    """Raise unless they may be worked with, and exist. In that order, since an unknown id's error names others."""
    permit_client(workspace, user)
    require(workspace.graph, "User", user)


def see_client(workspace: Workspace, user: str) -> None:
    permit_client(workspace, user)
    note(workspace, "saw", [user])


def note(workspace: Workspace, deed: str, users: Sequence[str] = (), subject: str | None = None) -> None:
    """Add to the audit trail, once in a request. The command line and Python have the whole graph, and leave none."""
    actor, entry = workspace.actor, (deed, tuple(users), subject)
    if actor and entry not in actor.noted:
        actor.noted.add(entry)
        audit.record(workspace.graph, actor.words, deed, users, subject)
