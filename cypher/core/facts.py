"""What a recruiter reads first about a person, and corrections to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from cypher.core.hashing import digest_of

FactKind = Literal[
    "role",
    "level",
    "years",
    "education",
    "licence",
    "no_licence",
    "language",
    "goal",
    "refusal",
    "hours",
    "home",
    "would_move",
    "step_down",
]
FactBasis = Literal["text", "column", "implied", "hand"]
FACT_KINDS: tuple[FactKind, ...] = get_args(FactKind)
ONE_OF_EACH: tuple[FactKind, ...] = ("level", "years", "education", "hours", "home", "would_move", "step_down")
TITLED: tuple[FactKind, ...] = ("role", "goal", "refusal")
YES, NO = "yes", "no"
MOST_YEARS = 15  # more would reveal a person's age


@dataclass(frozen=True, slots=True)
class Fact:
    """`value` is a title as written, one of LEVELS or EDUCATION, a number of years, a licence's id, an ISO 639-1 code,
    an employment type, a town, or yes or no. `label` is how it is shown.

    A role's dates are such as "2019" or "2019-03", and one with a start and no end is current. `occupation` is the id
    of the occupation that a role or a wish stands for, or of its broader group. `vector` is the packed vector of the
    work that it names, if it names any. A role has a `recency` as a link has.

    `is_main` is true of a role that the CV's headline names though a sideline is newer. It is false of all roles where
    the CV's newest work has no title, and otherwise None.
    """

    kind: FactKind
    value: str
    label: str
    evidence: str | None = None
    basis: FactBasis = "text"
    start: str | None = None
    end: str | None = None
    occupation: str | None = None
    vector: bytes | None = None
    recency: float | None = None
    is_main: bool | None = None

    @property
    def key(self) -> str:
        """Two facts with one key say the same, or contradict each other."""
        if self.kind in ONE_OF_EACH:
            return self.kind
        kind = "licence" if self.kind == "no_licence" else self.kind
        return f"{kind}:{self.value.casefold()}:{self.start or ''}"

    @property
    def mark(self) -> str:
        """By which one that was removed by hand is known when it is loaded again."""
        return digest_of(f"{self.kind}:{self.value.casefold()}:{self.start}".encode())

    @property
    def words(self) -> str:
        return f"{self.label}, {self.dates}" if self.dates else self.label

    @property
    def dates(self) -> str:
        if self.start and self.start != self.end:
            return f"{self.start} to {self.end or 'now'}"
        return self.end or ""


def in_order(facts: Sequence[Fact]) -> list[Fact]:
    """By kind. Roles are newest first, and those with no dates come last. Otherwise the order stays."""

    def age(fact: Fact) -> str:
        return fact.end or ("9999" if fact.start else "")

    return sorted(sorted(facts, key=age, reverse=True), key=lambda fact: FACT_KINDS.index(fact.kind))


def years_fact(years: int, evidence: str | None, basis: FactBasis) -> Fact:
    capped = str(min(years, MOST_YEARS))
    return Fact("years", capped, capped, evidence, basis)


def value_of(facts: Sequence[Fact], kind: FactKind) -> str | None:
    return next((fact.value for fact in facts if fact.kind == kind), None)
