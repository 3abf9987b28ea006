"""A connection to the graph: transactions, the format check, and the revision counter."""

import logging
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import neo4j
from neo4j import ManagedTransaction
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError

from cypher.errors import DatabaseError, InputError
from cypher.server import LocalServer
from cypher.settings import Settings

T = TypeVar("T")
Row = dict[str, Any]
Side = Literal["User", "Job"]

FORMAT = 1
LABELS = [
    *("User", "Job", "Skill", "Occupation", "SkillGroup", "IscoGroup"),
    *("Model", "ModelChunk", "TrainingLease", "Erasure", "ServedRanking"),
]
LINKS: dict[Side, dict[str, str]] = {
    "User": {"Skill": "has_skill", "Occupation": "has_occupation"},
    "Job": {"Skill": "requires_skill", "Occupation": "requires_occupation"},
}
logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its retries end in an error of ours


def plain(value: Any) -> Any:
    """A result as values that JSON can hold: times as ISO text, and bytes as hexadecimal."""
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.hex() if isinstance(value, bytes | bytearray) else value


@dataclass(frozen=True)
class State:
    """What local files compare themselves with. `revision` counts changes to people and jobs."""

    uuid: str = ""
    revision: int = 0
    taxonomy: str = ""
    invented: int = 0  # the revision at which records last brought in, or took away, a concept
    erasures: int = 0
    model_version: str | None = None
    encoder: str | None = None


class Graph:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.connection = settings.connection or LocalServer(settings).connection()
        self._prepared = False
        with self._errors():
            self.driver = neo4j.GraphDatabase.driver(
                self.connection.uri,
                auth=(self.connection.username, self.connection.password),
                connection_timeout=4,
                max_transaction_retry_time=3,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        try:
            if not self.state().uuid:
                self._refuse_foreign_labels()
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        self.driver.close()

    def state(self) -> State:
        rows = self.read("MATCH (g:CareerKG) RETURN properties(g) AS graph")
        if not rows:
            return State()
        graph = rows[0]["graph"]
        if graph["format"] > FORMAT:
            raise DatabaseError(
                f"This graph has format {graph['format']}, and this careerkg knows up to {FORMAT}. Upgrade careerkg."
            )
        return State(**{name: graph[name] for name in State.__annotations__ if name in graph})

    def stream(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Read without holding the whole result."""
        with self._errors(), self._session(neo4j.READ_ACCESS) as session:
            yield from session.run(query, parameters)

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return [dict(zip(record.keys(), record, strict=True)) for record in self.stream(query, **parameters)]

    def transact(self, work: Callable[[ManagedTransaction], T]) -> T:
        """Run `work` in one write transaction. It may be retried, so it must be idempotent."""
        self._prepare()
        with self._errors(), self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(work)

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda tx: tx.run(query, parameters).data())

    def exclusively(self, work: Callable[[ManagedTransaction, int], T], step: int = 0) -> T:
        """Run `work(tx, revision)` holding the graph's one write lock, so that writers queue and never deadlock."""

        def locked(tx: ManagedTransaction) -> T:
            query = "MATCH (g:CareerKG) SET g.revision = g.revision + $step RETURN g.revision"
            return work(tx, tx.run(query, step=step).single(strict=True)[0])

        return self.transact(locked)

    def change(self, work: Callable[[ManagedTransaction, int], T]) -> T:
        """Change people or jobs under a new revision, which `work` stamps on the nodes that it touches."""
        return self.exclusively(work, step=1)

    def run(self, query: str, parameters: Mapping[str, Any], write: bool = False) -> list[Row]:
        """Run a user's Cypher. Unless `write` is set, the server itself refuses any change."""
        with self._errors(), self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            try:
                if not write and session.run(f"EXPLAIN {query}", dict(parameters)).consume().query_type != "r":
                    raise InputError("This query writes. Add --write to allow that.")
                return [plain(row) for row in session.run(query, dict(parameters)).data()]
            except ClientError as error:
                raise InputError(f"Neo4j refused the query: {error.message}") from error

    def renew_identity(self) -> None:
        """Make every local file stale, for a graph that changed without its revisions being kept."""
        if self.state().uuid:
            self.write("MATCH (g:CareerKG) SET g.uuid = $uuid", uuid=uuid.uuid4().hex)

    def counts(self) -> dict[str, int]:
        labels = {"users": "User", "jobs": "Job", "skills": "Skill", "occupations": "Occupation"}
        return self.read("RETURN " + ", ".join(f"COUNT {{ (:{v}) }} AS {k}" for k, v in labels.items()))[0]

    def _session(self, mode: str) -> neo4j.Session:
        return self.driver.session(
            database=self.connection.database,
            default_access_mode=mode,
            fetch_size=5000,
            bookmark_manager=self.driver.execute_query_bookmark_manager,  # on a cluster, read what we wrote
        )

    def _refuse_foreign_labels(self) -> None:
        present = self.read("CALL db.labels() YIELD label WHERE label IN $ours RETURN label", ours=LABELS)
        used = [row["label"] for row in present if self.read(f"MATCH (n:{row['label']}) RETURN 1 LIMIT 1")]
        if used and not self.state().uuid:  # asked again, since another loader may just have begun
            raise DatabaseError(
                f"The database at {self.connection.uri} already has {', '.join(used)} nodes that are not careerkg's. "
                "Point NEO4J_URI or NEO4J_DATABASE at an empty database."
            )

    def _prepare(self) -> None:
        """Create the schema and the graph's own node, before the first write."""
        if self._prepared:
            return
        if not self.state().uuid:
            statements = Path(__file__).with_name("schema.cypher").read_text().split(";")[:-1]
            with self._errors(), self._session(neo4j.WRITE_ACCESS) as session:
                for statement in statements:
                    try:
                        session.execute_write(lambda tx, text: tx.run(text).consume(), statement)
                    except ClientError as error:  # IF NOT EXISTS does not cover another loader's race with us
                        if "AlreadyExists" not in (error.code or ""):
                            raise
                session.run("CALL db.awaitIndexes()").consume()
                session.run(
                    "MERGE (g:CareerKG {id: 'graph'}) "
                    "ON CREATE SET g.format = $format, g.uuid = $uuid, g.revision = 0, g.erasures = 0",
                    format=FORMAT,
                    uuid=uuid.uuid4().hex,
                ).consume()
        self._prepared = True

    @contextmanager
    def _errors(self) -> Iterator[None]:
        uri, outside = self.connection.uri, self.settings.connection is not None
        try:
            yield
        except AuthError as error:
            fix = "Check NEO4J_USERNAME and NEO4J_PASSWORD." if outside else "Its password file was changed."
            raise DatabaseError(f"Neo4j at {uri} refused the user name or password. {fix}") from error
        except Neo4jError as error:
            raise DatabaseError(f"Neo4j at {uri} reports: {error.message}") from error
        except (DriverError, ConnectionError) as error:
            fix = "Check NEO4J_URI and that the server is up." if outside else "Run the command again to restart it."
            raise DatabaseError(f"Cannot reach Neo4j at {uri}. {fix}") from error
