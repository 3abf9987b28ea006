"""Finding jobs by words, with Neo4j's full-text index."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from cypher.store.graph import Graph

TITLE_BOOST = 20
_AVAILABLE = "($closed_too OR (coalesce(j.open, true) AND coalesce(j.closes >= $today, true)))"


class Page(NamedTuple):
    """Each advert is a list of the ids of its copies, with the best match first."""

    total: int
    adverts: list[list[str]]


def search_jobs(
    graph: Graph, words: Sequence[Sequence[str]], skip: int, limit: int, today: date, closed_too: bool
) -> Page:
    """Each of `words` is the forms of one word. With no words, all jobs are listed, and the newest first."""
    if words:
        found = "CALL db.index.fulltext.queryNodes('job_words', $query) YIELD node AS j, score"
    else:
        found = "MATCH (j:Job) WITH j, 0 AS score"
    total, adverts = graph.read(
        f"{found} WHERE {_AVAILABLE} "
        "WITH j ORDER BY score DESC, j.posted IS NULL, j.posted DESC, j.restricted, j.id "
        "WITH collect(j) AS jobs UNWIND range(0, size(jobs) - 1) AS place WITH jobs[place] AS j, place "
        "WITH coalesce(j.advert, j) AS advert, collect(j.id) AS copies, min(place) AS first ORDER BY first "
        "RETURN count(*), collect(copies)[$skip..$skip + $limit]",
        query=_lucene(words),
        skip=skip,
        limit=limit,
        today=today,
        closed_too=closed_too,
    )[0]
    return Page(total, adverts)


def _lucene(words: Sequence[Sequence[str]]) -> str:
    """Every word must stand somewhere. Jobs with all of them in the title come first."""

    def quoted(form: str) -> str:
        return '"' + re.sub(r'(["\\])', r"\\\1", form) + '"'

    anywhere, in_title = [], []
    for forms in words:
        whole = " ".join(map(quoted, forms))
        begun = f"{forms[0].lower()}*" if re.fullmatch(r"\w{3,}", forms[0]) else ""
        anywhere.append(f"+({whole} title:({begun or whole}) id:({begun or whole}))")
        in_title.append(f"+title:({whole} {begun})")
    return f"{' '.join(anywhere)} ({' '.join(in_title)})^{TITLE_BOOST}"


def copies_of(graph: Graph, job: str) -> list[str]:
    """The other jobs that are the same advert."""
    query = "MATCH (a:Job {id: $job}) MATCH (j:Job {advert: a.advert}) WHERE j <> a RETURN j.id ORDER BY j.id"
    return graph.column(query, job=job)
