"""The jobs that are work which a person has refused."""

from collections.abc import Sequence

import numpy as np

from cypher.core.facts import Fact
from cypher.core.vectors import Floats, Mask, unpack
from ingest.linking.titles import work_named
from models.ranking import config
from models.ranking.embedder import Embedder
from models.ranking.tables import JobTable, word_codes

_PAGE = 8192  # jobs whose vectors are unpacked at once


def refused_rows(embedder: Embedder, jobs: JobTable, facts: Sequence[Fact]) -> list[int]:
    """By their title's words or meaning, their occupation, or their likeness to a past role of the refused kind.

    A job that is more like one of the person's goals stays, unless its title names the refused work.
    """
    refusals = [fact for fact in facts if fact.kind == "refusal"]
    if not refusals:
        return []
    roles, goals = (_vectors([fact for fact in facts if fact.kind == kind], jobs) for kind in ("role", "goal"))
    works = _vectors(refusals, jobs)
    left_behind = roles[(roles @ works.T).max(1, initial=0) >= config.REFUSED_ROLE_FROM]
    to_refusal, to_role, to_goal = (_likeness(jobs, vectors) for vectors in (works, left_behind, goals))
    is_refused = (to_refusal >= config.REFUSED_FROM) | (to_role >= config.MUCH_LIKE)
    is_refused &= to_goal < np.maximum(to_refusal, to_role)
    for refusal in refusals:
        is_refused |= _have_words(jobs, work_named(refusal))
        if refusal.occupation in embedder.catalogue.rows:
            is_refused |= jobs.occupations == embedder.catalogue.rows[refusal.occupation]
    return np.flatnonzero(is_refused).tolist()


def _vectors(facts: Sequence[Fact], jobs: JobTable) -> Floats:
    packed = [fact.vector for fact in facts if fact.vector]
    return unpack(packed) if packed else np.zeros((0, jobs.works.shape[1]), np.float32)


def _likeness(jobs: JobTable, vectors: Floats) -> Floats:
    """Of each job's title to the nearest of these."""
    likeness = np.zeros(len(jobs.works), np.float32)
    for start in range(0, len(likeness) if len(vectors) else 0, _PAGE):
        page = slice(start, start + _PAGE)
        likeness[page] = (jobs.works[page].astype(np.float32) @ vectors.T).max(1) * jobs.work_scales[page]
    return likeness


def _have_words(jobs: JobTable, text: str) -> Mask:
    words = word_codes(text)
    owners = np.repeat(np.arange(len(jobs.word_counts)), jobs.word_counts)[np.isin(jobs.words, words)]
    return np.asarray(np.bincount(owners, minlength=len(jobs.word_counts)) == max(len(words), 1))
