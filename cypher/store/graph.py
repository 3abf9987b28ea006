"""A connection to the graph: transactions, the format check, and the revision counter."""

import logging
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import neo4j
from neo4j import ManagedTransaction, Record
from neo4j.exceptions import AuthError, ClientError, DatabaseUnavailable, DriverError, Neo4jError
from neo4j.spatial import WGS84Point

from cypher.core.errors import CareerKGError, DatabaseError, InputError
from cypher.core.settings import Connection
from cypher.store import schema
from cypher.store.read_only import run_read_only

Row = dict[str, Any]
Run = Callable[..., Iterable[Any]]  # runs a query, inside a transaction or outside one

CONNECT_SECONDS = 4
CLUSTER_RETRY_SECONDS = 30  # the driver's default, which outlasts the election of a new leader
LOCAL_RETRY_SECONDS = 2  # our own server does not come back by itself
logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its retries end in an error of ours


def plain(value: Any) -> Any:
    """A result as values that JSON can hold: times as ISO text, points as objects, and bytes as hexadecimal."""
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, WGS84Point):
        return {"latitude": value.latitude, "longitude": value.longitude}
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.hex() if isinstance(value, bytes | bytearray) else value


@dataclass(frozen=True)
class State:
    """The graph's own node, which local copies compare themselves with. An empty graph has no `uuid`."""

    uuid: str = ""
    format: int = schema.FORMAT
    upgrading_from: int | None = None  # the earlier format, until its migration has finished
    revision: int = 0  # counts changes to people and jobs
    taxonomy: str = ""
    invented: int = 0  # the revision at which records last brought in, or took away, a concept
    edited: int = 0  # the revision of the last change in Cypher, which may have touched any node
    erasures: int = 0
    model_version: str | None = None
    encoder: str | None = None


class Host(Protocol):
    """A server that we run ourselves, and so have to look after."""

    def check_space(self) -> None:
        """Raise unless there is room on the disk for a write."""

    def after_failure(self) -> CareerKGError | None:
        """Deal with a failure of the whole database, and say what it was. None if it is sound."""


class Graph:
    """Reads and writes are managed transactions, which the driver retries while a cluster changes its leader."""

    def __init__(self, connection: Connection, host: Host | None = None) -> None:
        self.connection = connection
        self._host = host
        self._prepared = False
        with self._errors():
            self._driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password),
                connection_timeout=CONNECT_SECONDS,
                max_transaction_retry_time=LOCAL_RETRY_SECONDS if host else CLUSTER_RETRY_SECONDS,
                fetch_size=-1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        try:
            self.ping()
            self.state_at_opening = self.state()
            if not self.state_at_opening.uuid:
                self._refuse_foreign_labels()
        except CareerKGError:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    def ping(self) -> None:
        """Fail at once, with no retry, if the server cannot be reached."""
        with self._errors():
            self._driver.verify_connectivity()

    def state(self) -> State:
        rows = self.read("MATCH (g:CareerKG) RETURN g {." + ", .".join(State.__annotations__) + "}")
        if not rows:
            return State()
        state = State(**{name: value for name, value in rows[0][0].items() if value is not None})
        if state.format > schema.FORMAT:
            raise DatabaseError(
                f"This graph has format {state.format}, and this careerkg knows up to {schema.FORMAT}. "
                "Upgrade careerkg."
            )
        return state

    def read(self, query: str, /, **parameters: Any) -> list[Record]:
        with self._errors():
            return self._driver.execute_query(
                query,
                parameters,
                routing_=neo4j.RoutingControl.READ,
                database_=self.connection.database,
                result_transformer_=list,
            )

    def column(self, query: str, /, **parameters: Any) -> list[Any]:
        """The first value of each row."""
        return [record[0] for record in self.read(query, **parameters)]

    def transact[T](self, work: Callable[[ManagedTransaction], T]) -> T:
        """Run `work` in one write transaction. It may be retried, so it must be idempotent."""
        with self._writing() as session:
            if not self._prepared and not self.state().uuid:
                schema.create_graph(session)
            self._prepared = True
            return session.execute_write(work)

    def write(self, query: str, /, **parameters: Any) -> list[Record]:
        return self.transact(lambda tx: list(tx.run(query, parameters)))

    def exclusively[T](self, work: Callable[[ManagedTransaction, int], T], step: int = 0) -> T:
        """Run `work(tx, revision)` holding the graph's one write lock, so that writers queue and never deadlock."""

        def locked(tx: ManagedTransaction) -> T:
            query = "MATCH (g:CareerKG) SET g.revision = g.revision + $step RETURN g.revision"
            return work(tx, tx.run(query, step=step).single(strict=True)[0])

        return self.transact(locked)

    def write_exclusively(self, query: str, /, **parameters: Any) -> None:
        """One statement under the write lock."""
        self.exclusively(lambda tx, _: tx.run(query, parameters).consume())

    def change[T](self, work: Callable[[ManagedTransaction, int], T]) -> T:
        """Change people or jobs under a new revision, which `work` stamps on the nodes that it touches."""
        return self.exclusively(work, step=1)

    def update_schema(self) -> None:
        with self._writing() as session:
            schema.create_indexes(session)

    def run(self, query: str, parameters: Mapping[str, Any], write: bool = False) -> list[Row]:
        """Run a user's Cypher. Unless `write` is set, it may only read."""
        with self._writing() if write else self._session() as session:
            try:
                if write:  # not a managed transaction, in which CALL ... IN TRANSACTIONS cannot run
                    self._prepared = False
                    rows = session.run(query, dict(parameters)).data()
                else:
                    rows = run_read_only(session, query, dict(parameters))
            except ClientError as error:
                raise InputError(f"Neo4j refused the query: {error.message}") from error
        return [plain(row) for row in rows]

    def renew_identity(self) -> None:
        """Make every local file stale, for a graph that changed without its revisions being kept."""
        self.write("MATCH (g:CareerKG) SET g.uuid = $uuid", uuid=uuid.uuid4().hex)

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager  # on a cluster, read what we wrote
        with (
            self._errors(),
            self._driver.session(database=self.connection.database, bookmark_manager=bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _writing(self) -> Iterator[neo4j.Session]:
        if self._host:
            self._host.check_space()
        with self._session() as session:
            yield session

    def _refuse_foreign_labels(self) -> None:
        present = self.column("CALL db.labels() YIELD label WHERE label IN $ours RETURN label", ours=schema.LABELS)
        used = [label for label in present if self.read(f"MATCH (n:{label}) RETURN 1 LIMIT 1")]
        if used and not self.state().uuid:  # asked again, since another loader may just have begun
            raise DatabaseError(
                f"The database at {self.connection.uri} already has {', '.join(used)} nodes that are not careerkg's. "
                "Point NEO4J_URI or NEO4J_DATABASE at an empty database."
            )

    @contextmanager
    def _errors(self) -> Iterator[None]:
        uri = self.connection.uri
        try:
            yield
        except AuthError as error:
            fix = "Its password file was changed." if self._host else "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            raise DatabaseError(f"Neo4j at {uri} refused the user name or password. {fix}") from error
        except Neo4jError as error:
            internal = isinstance(error, neo4j.exceptions.DatabaseError | DatabaseUnavailable)
            failure = self._host.after_failure() if self._host and internal else None
            raise failure or DatabaseError(f"Neo4j at {uri} reports: {error.message}") from error
        except (DriverError, ConnectionError) as error:
            fix = "Run the command again to restart it." if self._host else "Check NEO4J_URI and that the server is up."
            raise DatabaseError(f"Cannot reach Neo4j at {uri}. {fix}") from error
