"""The checks of many jobs at once. Jobs ask for few distinct things, and each is judged once."""

from collections.abc import Callable, Sequence

import numpy as np
import orjson

from cypher.core.entities import Pay
from cypher.core.memory import remembered
from cypher.core.vectors import Floats, Integers, Mask, in_each_row
from models.ranking.checks import CHECKS, Applicant, Ask, Check
from models.ranking.facets import Facets, currency_code

_REMEMBERED = 4096  # outcomes of one check for one kind of person
Numbered = list[dict[str, int]]  # for each check, a number for each distinct value, by its JSON


def nothing_numbered() -> Numbered:
    return [{} for _ in CHECKS]


def numbers_of[T](records: Sequence[T], value: Callable[[T, Check], object], numbered: Numbered) -> Integers:
    """Records by checks. `numbered` grows."""
    columns = [
        [known.setdefault(orjson.dumps(value(each, check), default=list).decode(), len(known)) for each in records]
        for check, known in zip(CHECKS, numbered, strict=True)
    ]
    return np.array(columns, np.int64).T


def doubt_of(check: Check, asks: Sequence[Ask], person: Applicant) -> float:
    return max((outcome.doubt for outcome in check.outcomes(asks, person)), default=0)


class Doubts:
    def __init__(self, numbers: Integers, asked: Numbered) -> None:
        self._firsts = np.cumsum([0, *map(len, asked[:-1])])
        self._places = numbers + self._firsts  # among the outcomes of all checks
        self._asks = [[[Ask(*ask) for ask in orjson.loads(text)] for text in known] for known in asked]
        self._of_one = remembered(self._judge, _REMEMBERED)
        self._of_all = remembered(self._judge_all, _REMEMBERED // len(CHECKS))

    def of(self, people: Sequence[Applicant], rows: Integers, is_new: Mask) -> Floats:
        """People by their `rows` of jobs by checks. `is_new` marks the work in which they would start anew."""
        doubts = in_each_row(np.array(list(map(self._of_all, people))), self._places.take(rows, axis=0))
        for i in np.flatnonzero(is_new.any(1)).tolist():
            doubts[i, is_new[i]] = self._of_all(people[i].starting_anew())[self._places[rows[i, is_new[i]]]]
        return doubts

    def asks_at(self, row: int) -> list[list[Ask]]:
        """One job's, for each check."""
        numbers = self._places[row] - self._firsts
        return [known[number] for known, number in zip(self._asks, numbers.tolist(), strict=True)]

    def asked_for(self, kind: str) -> frozenset[str]:
        """Every value of this kind that any job requires."""
        lists = (asks for check, known in zip(CHECKS, self._asks, strict=True) if check.kind == kind for asks in known)
        return frozenset(ask.value for asks in lists for ask in asks)

    def _judge_all(self, person: Applicant) -> Floats:
        known = (check.applicant_from(check.known_of(person)) for check in CHECKS)
        return np.concatenate([self._of_one(column, own) for column, own in enumerate(known)])

    def _judge(self, column: int, person: Applicant) -> Floats:
        return np.array([doubt_of(CHECKS[column], asks, person) for asks in self._asks[column]], np.float32)


def pays_too_little(jobs: Facets, rows: Integers, wanted: Sequence[Pay]) -> Floats:
    """People by their `rows`: 1 where the top of a job's pay is comparable, and below the least that they ask."""
    too_little = np.zeros(rows.shape, np.float32)
    for i, pay in enumerate(wanted):
        if least := pay.per_year(pay.low or pay.high):
            offered = jobs.yearly[rows[i]]
            is_comparable = (offered > 0) & (jobs.currency[rows[i]] == currency_code(pay.currency))
            too_little[i] = is_comparable & (offered < least)
    return too_little
