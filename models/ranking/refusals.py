"""The jobs that are work which a person has refused. They are hidden, so a doubtful one stays."""

from collections.abc import Sequence

import numpy as np

from cypher.core.entities import level_number
from cypher.core.facts import Fact
from cypher.core.memory import remembered
from cypher.core.vectors import Floats, Mask, unpack
from ingest.languages import english_cvs
from ingest.linking.titles import is_bare, line_of_work
from ingest.parsing.refused_work import names_refused_work, names_shifts, refused_words, shift_bits
from ingest.parsing.requirements.levels import marked_level
from models.ranking import config
from models.ranking.tables import JobTable

_PAGE = 8192  # jobs whose vectors are unpacked at once
_REMEMBERED = 256  # refusals, and titles


class Refusals:
    def __init__(self, table: JobTable) -> None:
        self._table = table
        self._named = remembered(self._titles_naming, _REMEMBERED)
        self._likeness = remembered(self._likeness_to, _REMEMBERED)

    def rows(self, facts: Sequence[Fact]) -> list[int]:
        refused = [self._refused(fact, facts) for fact in facts if fact.kind == "refusal"]
        return np.flatnonzero(np.any(refused, axis=0)).tolist() if refused else []

    def _refused(self, refusal: Fact, facts: Sequence[Fact]) -> Mask:
        """Shifts, and a bare word such as "management", are known only by their words, and not by likeness."""
        words, levels = refused_words(refusal.value), self._table.levels
        if english_cvs.KINDS_OF_WORK.search(words):
            return np.asarray(levels == level_number("intern"))
        named = self._named(words) | (self._table.shifts & shift_bits(words) != 0)
        if refusal.vector is None or names_shifts(words) or is_bare(line_of_work(words)):
            return named
        is_like = self._are_like(refusal.vector, words, facts)
        if level := marked_level(words):
            is_like &= levels == level_number(level)
        return np.asarray(named | is_like)

    def _are_like(self, vector: bytes, words: str, facts: Sequence[Fact]) -> Mask:
        """Like the refused work or a past role of that kind, and more so than like any other role or goal."""
        work, own = unpack([vector])[0], np.zeros(len(self._table.levels), np.float32)
        likeness = np.where(self._likeness(vector) >= config.REFUSED_FROM, self._likeness(vector), 0)
        for fact in facts:
            if fact.kind == "refusal" or fact.vector is None:
                continue
            to_fact = self._likeness(fact.vector)
            is_of_that_kind = unpack([fact.vector])[0] @ work >= config.REFUSED_FROM
            if fact.kind == "role" and is_of_that_kind and not english_cvs.A_HELPER.search(fact.value):
                likeness = np.maximum(likeness, np.where(to_fact >= config.MUCH_LIKE, to_fact, 0))
            elif fact.kind == "goal" or not names_refused_work(fact.value, words):
                own = np.maximum(own, to_fact)
        return np.asarray(likeness > np.maximum(own, 0))

    def _likeness_to(self, packed: bytes) -> Floats:
        table, vector = self._table, unpack([packed])[0]
        pages = [
            table.works[start : start + _PAGE].astype(np.float32) @ vector
            for start in range(0, len(table.works), _PAGE)
        ]
        return np.asarray(np.concatenate([np.zeros(0, np.float32), *pages]) * table.work_scales)

    def _titles_naming(self, words: str) -> Mask:
        titles = self._table.written_titles(np.arange(len(self._table.levels)))
        answers = {title: names_refused_work(title, words) for title in set(titles)}
        return np.array([answers[title] for title in titles], bool)
