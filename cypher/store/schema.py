"""The graph's format: its labels, constraints and indexes, and its own node."""

import uuid
from pathlib import Path

from neo4j import Session
from neo4j.exceptions import ClientError

from cypher.core.concepts import KINDS
from cypher.core.entities import Side

FORMAT = 2
LABELS = ["User", "Job", *KINDS, "Model", "ModelChunk", "TrainingLease", "Erasure", "ServedRanking"]
LINKS: dict[Side, dict[str, str]] = {
    "User": {"Skill": "has_skill", "Occupation": "has_occupation"},
    "Job": {"Skill": "requires_skill", "Occupation": "requires_occupation"},
}


def create_indexes(session: Session) -> None:
    """Add the constraints and indexes that the database lacks."""
    for statement in Path(__file__).with_name("schema.cypher").read_text().split(";")[:-1]:
        try:
            session.execute_write(lambda tx, text: tx.run(text).consume(), statement)
        except ClientError as error:  # IF NOT EXISTS does not cover another loader's race with us
            if "AlreadyExists" not in (error.code or ""):
                raise
    session.execute_write(lambda tx: tx.run("CALL db.awaitIndexes()").consume())


def create_graph(session: Session) -> None:
    create_indexes(session)
    query = (
        "MERGE (g:CareerKG {id: 'graph'}) "
        "ON CREATE SET g.format = $format, g.uuid = $uuid, g.revision = 0, g.erasures = 0"
    )
    session.execute_write(lambda tx: tx.run(query, format=FORMAT, uuid=uuid.uuid4().hex).consume())
