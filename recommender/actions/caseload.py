"""A service's clients: finding them, their status, and who their counsellor is."""

from collections.abc import Sequence
from math import ceil

from cypher.core.accounts import RECRUITER, Account, Client
from cypher.core.entities import STATUSES
from cypher.core.errors import InputError
from cypher.core.filters import check_k, check_search
from cypher.store import accounts, caseload
from cypher.store.caseload import Search
from cypher.store.records import absent, require
from recommender.actions.accounts import as_name, named
from recommender.permits import Right, note, own_counsellor, permit, require_client, see_client
from recommender.results import ClientSearch
from recommender.workspace import Workspace


def search(
    workspace: Workspace, text: str, status: str | None, counsellor: str | None, page: int, k: int
) -> ClientSearch:
    permit(workspace, Right.CLIENTS)
    check_k(k)
    check_search(text, page)
    whose = own_counsellor(workspace) or as_name(counsellor or "") or None
    asked = Search(text.split(), _status(status) if status else None, whose)
    total, clients = caseload.find_clients(workspace.graph, asked, (page - 1) * k, k)
    if clients:
        note(workspace, "listed", [client.user for client in clients])
    return ClientSearch(words=text, total=total, page=page, pages=ceil(total / k), clients=clients)


def client(workspace: Workspace, user: str) -> Client:
    see_client(workspace, user)
    require(workspace.graph, "User", user)
    return caseload.read_client(workspace.graph, user)


def set_status(workspace: Workspace, user: str, status: str) -> None:
    require_client(workspace, user)
    caseload.set_status(workspace.graph, user, _status(status))
    note(workspace, "changed the status of", [user])


def counsellors(workspace: Workspace) -> list[Account]:
    """The accounts that can be given clients."""
    permit(workspace, Right.EVERYONE)
    return [each for each in accounts.read_accounts(workspace.graph) if each.role != RECRUITER]


def counsellor_named(workspace: Workspace, name: str) -> str:
    account = named(accounts.read_accounts(workspace.graph), name)
    if account.role == RECRUITER:
        raise InputError(f"{account.name!r} is a recruiter, and so cannot have clients.")
    return account.name


def assign(workspace: Workspace, users: Sequence[str] | None, counsellor: str | None) -> int:
    """`users` of None are all who have no counsellor. Returns how many were assigned."""
    permit(workspace, Right.EVERYONE)
    graph, name = workspace.graph, counsellor_named(workspace, counsellor) if counsellor else None
    users = caseload.unassigned(graph) if users is None else list(dict.fromkeys(users))
    for stranger in sorted(absent(graph, "User", users)):
        require(graph, "User", stranger)
    caseload.assign(graph, users, name)
    note(workspace, "assigned", users, name)
    return len(users)


def _status(typed: str) -> str:
    if (status := typed.strip().lower()) not in STATUSES:
        raise InputError(f"{typed[:60]!r} is not a status. They are {', '.join(STATUSES)}.")
    return status
