"""Stock phrases: wording that stands in the adverts of many occupations, and so is no demand of any."""

from collections.abc import Sequence

from neo4j import ManagedTransaction

from cypher.core.entities import Entity

STOCK_FROM = 4  # occupations

_FIND = """
MATCH (g:CareerKG)
WITH g, coalesce(g.stock_phrases, []) AS known
WITH g, known, COLLECT {
  UNWIND $wordings AS wording
  MATCH (j)-[:requires_skill {wording: wording}]->()
  MATCH (j)-[:requires_occupation]->(o)
  WITH wording, count(DISTINCT o) AS occupations WHERE occupations >= $least AND NOT wording IN known
  RETURN wording
} AS found
SET g.stock_phrases = known + found
RETURN g.stock_phrases
"""
_UNLINK = """
UNWIND $wordings AS wording
MATCH (j)-[r:requires_skill {wording: wording}]->()
DELETE r SET j.revision = $revision
"""


def unlink_stock_phrases(tx: ManagedTransaction, jobs: Sequence[Entity], revision: int) -> None:
    """Those that these jobs use, from all jobs. The graph remembers them, so the order of loads does not matter."""
    if wordings := {link.wording for job in jobs for link in job.skills if link.wording}:
        stock = tx.run(_FIND, wordings=sorted(wordings), least=STOCK_FROM).single(strict=True)[0]
        tx.run(_UNLINK, wordings=sorted(wordings.intersection(stock)), revision=revision).consume()
