"""Accounts, and the secrets that stand for them: sign-ins and API keys. Only digests of those are kept."""

from datetime import timedelta

from cypher.core.accounts import Account, Actor, ApiKey
from cypher.store.graph import Graph, Row

_USE_NOTED_EVERY = timedelta(minutes=1)


def any_exist(graph: Graph) -> bool:
    return bool(graph.read("MATCH (a:CareerKGAccount) RETURN 1 LIMIT 1"))


def read_accounts(graph: Graph) -> list[Account]:
    rows = graph.read(
        "MATCH (a:CareerKGAccount) RETURN a.name, a.role, a.disabled, COUNT { (:User {counsellor: a.name}) } "
        "ORDER BY a.name"
    )
    return [Account(*row) for row in rows]


def create(graph: Graph, name: str, role: str, password_hash: str) -> bool:
    """False if the name is taken."""
    query = (
        "MERGE (a:CareerKGAccount {name: $name}) ON CREATE SET a.role = $role, a.password = $hash, a.disabled = false "
        "RETURN a.password = $hash"
    )
    return bool(graph.write(query, name=name, role=role, hash=password_hash)[0][0])


def change(graph: Graph, name: str, properties: Row) -> None:
    """It also ends the account's sign-ins."""
    graph.write(
        "MATCH (a:CareerKGAccount {name: $name}) SET a += $properties "
        "WITH a MATCH (k:CareerKGSecret {account: a.name}) WHERE k.label IS NULL DELETE k",
        name=name,
        properties=properties,
    )


def password_hash(graph: Graph, name: str) -> str | None:
    """None for an account that is unknown or disabled."""
    query = "MATCH (a:CareerKGAccount {name: $name, disabled: false}) RETURN a.password"
    return next(iter(graph.column(query, name=name)), None)


def add_secret(graph: Graph, account: str, digest: str, label: str | None) -> None:
    graph.write(
        "CREATE (:CareerKGSecret {account: $account, digest: $digest, label: $label, "
        "created: datetime(), used: datetime()})",
        account=account,
        digest=digest,
        label=label,
    )


def holder_of(graph: Graph, digest: str, longest: timedelta, idle: timedelta) -> Actor | None:
    """A sign-in ends `longest` after it began, or after lying `idle`. A key lasts until it is revoked."""
    rows = graph.read(
        "MATCH (k:CareerKGSecret {digest: $digest}) MATCH (a:CareerKGAccount {name: k.account, disabled: false}) "
        "WHERE k.label IS NOT NULL OR (k.created + $longest > datetime() AND k.used + $idle > datetime()) "
        "RETURN a.name, a.role, k.label, k.used + $noted < datetime()",
        digest=digest,
        longest=longest,
        idle=idle,
        noted=_USE_NOTED_EVERY,
    )
    if not rows:
        return None
    name, role, key, is_due = rows[0]
    if is_due:
        graph.write("MATCH (k:CareerKGSecret {digest: $digest}) SET k.used = datetime()", digest=digest)
    return Actor(name, role, key=key)


def remove_secret(graph: Graph, digest: str) -> None:
    graph.write("MATCH (k:CareerKGSecret {digest: $digest}) DELETE k", digest=digest)


def remove_old_sign_ins(graph: Graph, longest: timedelta) -> None:
    query = "MATCH (k:CareerKGSecret) WHERE k.label IS NULL AND k.created + $longest < datetime() DELETE k"
    graph.write(query, longest=longest)


def read_keys(graph: Graph, id_length: int) -> dict[str, ApiKey]:
    """By digest. A key's id is the start of that."""
    rows = graph.read(
        "MATCH (k:CareerKGSecret) WHERE k.label IS NOT NULL WITH k ORDER BY k.account, k.created "
        "RETURN k.digest, k.account, k.label, toString(k.created), toString(k.used)"
    )
    return {digest: ApiKey(digest[:id_length], *rest) for digest, *rest in rows}
