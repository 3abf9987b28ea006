"""People and jobs, and the values that they are made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, Self

Side = Literal["User", "Job"]  # the label of a person's or a job's node
Properties = dict[str, Any]  # as a node holds them

EMPLOYMENT_TYPES = ("internship", "volunteer", "temporary", "contract", "part-time", "full-time", "other")
FEEDBACK_KINDS = ("viewed", "applied", "dismissed", "hired")
PERIODS_PER_YEAR = {"hour": 2080, "day": 260, "week": 52, "fortnight": 26, "month": 12, "year": 1}


class Place(NamedTuple):
    """ISO 3166 codes, such as US and US-CA, and the city's GeoNames name. Any part may be unknown."""

    country: str | None = None
    region: str | None = None
    city: str | None = None


NOWHERE = Place()


class Pay(NamedTuple):
    low: float | None = None
    high: float | None = None
    period: str | None = None
    currency: str | None = None

    def per_year(self, amount: float | None) -> float | None:
        """One of its amounts over a full-time year."""
        return amount * PERIODS_PER_YEAR[self.period] if amount and self.period else None

    @property
    def yearly(self) -> float | None:
        """The top of the range over a full-time year."""
        return self.per_year(self.high or self.low)


class Conditions(NamedTuple):
    """Where and on what terms a job is offered, or a person wants to work. `location` is the place as shown."""

    location: str | None = None
    place: Place = NOWHERE
    remote: bool | None = None
    employment_type: str | None = None
    pay: Pay = Pay()

    def place_properties(self) -> Properties:
        return {"location": self.location, **self.place._asdict()}

    def terms_properties(self) -> Properties:
        return {
            "remote": self.remote,
            "employment_type": self.employment_type,
            "salary_min": self.pay.low,
            "salary_max": self.pay.high,
            "salary_period": self.pay.period,
            "salary_currency": self.pay.currency,
            "salary_yearly": self.pay.yearly,
        }

    def properties(self) -> Properties:
        return self.place_properties() | self.terms_properties()

    @classmethod
    def from_properties(cls, properties: Mapping[str, Any]) -> Self:
        get = properties.get
        return cls(
            location=get("location"),
            place=Place(get("country"), get("region"), get("city")),
            remote=get("remote"),
            employment_type=get("employment_type"),
            pay=Pay(get("salary_min"), get("salary_max"), get("salary_period"), get("salary_currency")),
        )


class Link(NamedTuple):
    """A skill or occupation of a person or job. One found in text has `evidence`, the phrase that shows it.

    On a CV, `recency` falls with the age of the role, and `prominence` with how far down it is first mentioned.
    """

    id: str
    confidence: float = 1.0
    essential: bool = True
    recency: float = 1.0
    mentions: int = 1
    evidence: str | None = None
    vector: bytes | None = None
    prominence: float = 1.0


class Event(NamedTuple):
    """What a person did with a job. `kind` is one of FEEDBACK_KINDS."""

    job: str
    kind: str


@dataclass(slots=True)
class Entity:
    """What people and jobs have in common."""

    id: str
    skills: list[Link] = field(default_factory=list)
    occupations: list[Link] = field(default_factory=list)
    conditions: Conditions = field(default_factory=Conditions)

    @property
    def links(self) -> list[Link]:
        return self.skills + self.occupations


@dataclass(slots=True)
class Person(Entity):
    feedback: list[Event] = field(default_factory=list)


@dataclass(slots=True)
class Job(Entity):
    """`text_vector` is the packed vector of the phrases that show its skills."""

    title: str | None = None
    closes: date | None = None
    open: bool = True
    text_vector: bytes | None = None

    @property
    def name(self) -> str:
        return self.title or self.id
