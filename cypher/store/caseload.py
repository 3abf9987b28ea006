"""People as clients: whose they are, whether they are looking for work, and finding them."""

from collections.abc import Sequence
from dataclasses import dataclass

from neo4j import ManagedTransaction

from cypher.core.accounts import Client
from cypher.core.entities import ACTIVE, STATUSES
from cypher.store.graph import Graph

_STATUS = f"CASE WHEN u.status IN {list(STATUSES)} THEN u.status ELSE '{ACTIVE}' END"
_ROLES = "COLLECT { MATCH (u)-[r:held_role]->() RETURN r.title ORDER BY r.position }"
_OCCUPATIONS = "COLLECT { MATCH (u)-[r:has_occupation]->(o) RETURN o.label ORDER BY r.recency DESC }"
_TEXTS = f"[u.id, u.location] + {_ROLES} + {_OCCUPATIONS} + [(u)-[r:wants|holds]->(n) | coalesce(r.title, n.label)]"
_OWN_CLIENTS_WITH_THE_WORDS = f"""
MATCH (u:User {{counsellor: $counsellor}}) WITH u, {_TEXTS} AS texts
WHERE all(word IN $words WHERE any(text IN texts WHERE toLower(toString(text)) CONTAINS toLower(word)))
"""
# Among everyone, it is far quicker to start from the nodes that people share than to read each person's roles.
_ANYONE_WITH_THE_WORDS = """
UNWIND $words AS typed WITH toLower(typed) AS word CALL (word) {
  MATCH (u:User) WHERE toLower(toString(u.id)) CONTAINS word OR toLower(toString(u.location)) CONTAINS word RETURN u
  UNION
  MATCH (n:Role|Occupation|Requirement) WHERE toLower(toString(n.label)) CONTAINS word
  WITH DISTINCT n MATCH (n)<-[:held_role|has_occupation|wants|holds]-(u:User) RETURN u
}
WITH u, count(*) AS found WHERE found = size($words)
"""
_CLIENT = f"u.id, {_STATUS}, u.counsellor, toString(date(u.added)), ({_ROLES} + {_OCCUPATIONS})[0], u.location"


@dataclass(frozen=True)
class Search:
    """Each word must be in a client's id, town, roles, occupations, goals or licences."""

    words: Sequence[str] = ()
    status: str | None = None
    counsellor: str | None = None


def read_client(graph: Graph, user: str) -> Client:
    return Client(*graph.read(f"MATCH (u:User {{id: $user}}) RETURN {_CLIENT}", user=user)[0])


def counsellors_of(graph: Graph, users: Sequence[str]) -> dict[str, str | None]:
    """For those who exist."""
    return dict(graph.read("MATCH (u:User) WHERE u.id IN $users RETURN u.id, u.counsellor", users=users))


def _matching(search: Search) -> str:
    if search.words:
        query = _OWN_CLIENTS_WITH_THE_WORDS if search.counsellor else _ANYONE_WITH_THE_WORDS
    else:
        query = "MATCH (u:User {counsellor: $counsellor}) " if search.counsellor else "MATCH (u:User) "
    return query + (f"WITH u WHERE {_STATUS} = $status " if search.status else "")


def find_ids(graph: Graph, search: Search) -> list[str]:
    return sorted(graph.column(_matching(search) + "RETURN collect(u.id)", **vars(search))[0])


def find_clients(graph: Graph, search: Search, skip: int, limit: int) -> tuple[int, list[Client]]:
    """How many there are, and one page of them. The newest come first, after one whose id is the very search."""
    total, rows = graph.read(
        _matching(search) + "WITH u ORDER BY [u.id] <> $words, u.added IS NULL, u.added DESC, size(u.id), u.id "
        "WITH collect(u) AS found "
        f"RETURN size(found), COLLECT {{ UNWIND found[$skip..$skip + $limit] AS u RETURN [{_CLIENT}] }}",
        skip=skip,
        limit=limit,
        **vars(search),
    )[0]
    return total, [Client(*row) for row in rows]


def set_status(graph: Graph, user: str, status: str) -> None:
    def write(tx: ManagedTransaction, revision: int) -> None:
        query = "MATCH (u:User {id: $user}) SET u.status = $status, u.revision = $revision"
        tx.run(query, user=user, status=status, revision=revision).consume()

    graph.change(write)


def assign(graph: Graph, users: Sequence[str], counsellor: str | None) -> None:
    query = "MATCH (u:User) WHERE u.id IN $users SET u.counsellor = $counsellor"
    graph.write_exclusively(query, users=users, counsellor=counsellor)


def unassigned(graph: Graph) -> list[str]:
    return graph.column("MATCH (u:User) WHERE u.counsellor IS NULL RETURN u.id")
