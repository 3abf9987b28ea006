"""The checks of many jobs at once. Jobs ask for few distinct things, and each is judged once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import orjson

from cypher.core.entities import Job, Pay
from cypher.core.vectors import Floats, Integers
from models.ranking.checks import CHECKS, Applicant, Ask, asks_of
from models.ranking.facets import Facets, currency_code

_REMEMBERED = 4096  # outcomes of one check for one kind of person
Asked = list[dict[str, int]]  # for each check, a number for each distinct list of asks, by its JSON


def nothing_asked() -> Asked:
    return [{} for _ in CHECKS]


def ask_numbers(jobs: Sequence[Job], asked: Asked) -> Integers:
    """Jobs by checks. `asked` grows."""

    def number(known: dict[str, int], asks: list[Ask]) -> int:
        return known.setdefault(orjson.dumps(asks, default=list).decode(), len(known))

    columns = [
        [number(known, asks_of(job, check.kind)) for job in jobs] for check, known in zip(CHECKS, asked, strict=True)
    ]
    return np.array(columns, np.int64).T


class Doubts:
    def __init__(self, numbers: Integers, asked: Asked) -> None:
        self._places = numbers + np.cumsum([0, *map(len, asked[:-1])])  # among the outcomes of all checks
        self._asks = [[[Ask(*ask) for ask in orjson.loads(text)] for text in known] for known in asked]
        self._of_one = lru_cache(_REMEMBERED)(self._judge)
        self._of_all = lru_cache(_REMEMBERED // len(CHECKS))(self._judge_all)

    def of(self, person: Applicant, rows: Integers) -> Floats:
        """Jobs by checks."""
        return np.asarray(self._of_all(person).take(self._places.take(rows, axis=0)))

    def asked_for(self, kind: str) -> frozenset[str]:
        """Every value of this kind that any job requires."""
        lists = (asks for check, known in zip(CHECKS, self._asks, strict=True) if check.kind == kind for asks in known)
        return frozenset(ask.value for asks in lists for ask in asks)

    def _judge_all(self, person: Applicant) -> Floats:
        known = (Applicant(**{name: getattr(person, name) for name in check.reads}) for check in CHECKS)
        return np.concatenate([self._of_one(column, own) for column, own in enumerate(known)])

    def _judge(self, column: int, person: Applicant) -> Floats:
        outcomes = (CHECKS[column].outcomes(asks, person) for asks in self._asks[column])
        return np.array([max((each.doubt for each in some), default=0) for some in outcomes], np.float32)


def pays_too_little(jobs: Facets, rows: Integers, wanted: Pay) -> Floats:
    """1 where the top of a job's pay is below the least that the person asks. Pay that cannot be compared is 0."""
    least = wanted.per_year(wanted.low or wanted.high)
    if not least:
        return np.zeros(len(rows), np.float32)
    offered = jobs.yearly[rows]
    is_comparable = (offered > 0) & (jobs.currency[rows] == currency_code(wanted.currency))
    return np.asarray(is_comparable & (offered < least), np.float32)
