"""Accounts, their API keys, and the audit trail."""

import re
import secrets
from dataclasses import dataclass

from argon2 import PasswordHasher

from cypher.core.accounts import ADMIN, RECRUITER, ROLES, Account, ApiKey, AuditEntry
from cypher.core.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from cypher.core.filters import check_k
from cypher.core.hashing import sha256
from cypher.store import accounts, audit
from recommender.permits import Right, has, note, permit
from recommender.workspace import Workspace

SHORTEST_PASSWORD, LONGEST_PASSWORD = 12, 256
LONGEST_NAME = 64
KEY_ID_LENGTH = 8
_NAME = re.compile(rf"[\w.@-]{{1,{LONGEST_NAME}}}")


@dataclass(frozen=True)
class NewKey:
    id: str
    secret: str


def as_name(typed: str) -> str:
    return typed.strip().casefold()


def any_exist(workspace: Workspace) -> bool:
    return accounts.any_exist(workspace.graph)


def listed(workspace: Workspace) -> list[Account]:
    _permit(workspace)
    return accounts.read_accounts(workspace.graph)


def add(workspace: Workspace, name: str, role: str, password: str) -> None:
    """From the first, the service asks everyone to sign in."""
    _permit(workspace)
    if not _NAME.fullmatch(name := as_name(name)):
        raise InputError(f"A name has up to {LONGEST_NAME} letters, digits and the signs . _ - @, with no space.")
    if _role(role) != ADMIN and not any_exist(workspace):
        raise InputError("The first account must be an admin's, so that someone can manage the others.")
    if not accounts.create(workspace.graph, name, role, hashed(password)):
        raise ConflictError(f"There is already an account called {name!r}.")
    note(workspace, f"added the {role}", subject=name)


def change(
    workspace: Workspace, name: str, role: str | None = None, password: str | None = None, disabled: bool | None = None
) -> None:
    """The account's sign-ins end. While it is disabled, its keys do not work."""
    every = listed(workspace)
    account = named(every, name)
    stays_admin = role in (None, ADMIN) and not disabled
    if [each for each in every if each.role == ADMIN and not each.disabled] == [account] and not stays_admin:
        raise InputError(f"{account.name!r} is the only admin. Make another first.")
    if role == RECRUITER and account.clients:
        raise InputError(f"{account.name!r} has clients, and a recruiter has none. Assign them to someone else first.")
    given = {"role": role and _role(role), "password": password and hashed(password), "disabled": disabled}
    changes = {field: value for field, value in given.items() if value not in (None, "")}
    accounts.change(workspace.graph, account.name, changes)
    words = [role, "new password" if password else None, {True: "disabled", False: "enabled", None: None}[disabled]]
    note(workspace, f"changed the account ({', '.join(filter(None, words))})", subject=account.name)


def named(every: list[Account], name: str) -> Account:
    for account in every:
        if account.name == as_name(name):
            return account
    raise NotFoundError(f"There is no account called {name[:LONGEST_NAME]!r}.")


def hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return PasswordHasher().hash(password)


def keys(workspace: Workspace) -> list[ApiKey]:
    """All of them for an admin, and otherwise their own."""
    return list(_keys(workspace).values())


def add_key(workspace: Workspace, name: str, label: str) -> NewKey:
    """The secret is given only now."""
    refuse_a_key(workspace)
    if not (workspace.actor and workspace.actor.name == as_name(name)):
        permit(workspace, Right.ACCOUNTS)
    account, label = named(accounts.read_accounts(workspace.graph), name), " ".join(label.split())
    if not 0 < len(label) <= LONGEST_NAME:
        raise InputError(f"A key needs a label of up to {LONGEST_NAME} characters, which says what uses it.")
    secret = f"ckg_{secrets.token_urlsafe()}"
    accounts.add_secret(workspace.graph, account.name, sha256(secret), label)
    note(workspace, "made a key", subject=f"{account.name}: {label}")
    return NewKey(sha256(secret)[:KEY_ID_LENGTH], secret)


def revoke_key(workspace: Workspace, id_: str) -> None:
    for digest, key in _keys(workspace).items():
        if key.id == id_:
            accounts.remove_secret(workspace.graph, digest)
            note(workspace, "revoked a key", subject=f"{key.account}: {key.label}")
            return
    raise NotFoundError(f"There is no key with the id {id_[:LONGEST_NAME]!r}.")


def trail(workspace: Workspace, user: str, account: str, page: int, k: int) -> list[AuditEntry]:
    permit(workspace, Right.EVERYONE)
    check_k(k)
    return audit.read_trail(workspace.graph, user.strip(), as_name(account), skip=(page - 1) * k, limit=k)


def refuse_a_key(workspace: Workspace) -> None:
    """A key that could make others, or accounts, would outlive its revoking."""
    if workspace.actor and workspace.actor.key:
        raise ForbiddenError("An API key may not manage accounts or keys. Sign in to do that.")


def _keys(workspace: Workspace) -> dict[str, ApiKey]:
    refuse_a_key(workspace)
    actor, every = workspace.actor, accounts.read_keys(workspace.graph, KEY_ID_LENGTH)
    if actor is None or has(actor, Right.ACCOUNTS):
        return every
    return {digest: key for digest, key in every.items() if key.account == actor.name}


def _permit(workspace: Workspace) -> None:
    permit(workspace, Right.ACCOUNTS)
    refuse_a_key(workspace)


def _role(role: str) -> str:
    if role not in ROLES:
        raise InputError(f"{role[:LONGEST_NAME]!r} is not a role. They are {', '.join(ROLES)}.")
    return role
