"""People and jobs, and the values that they are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from cypher.core.facts import YES, Fact, value_of

Side = Literal["User", "Job"]  # the label of a person's or a job's node
Properties = dict[str, Any]  # as a node holds them

EMPLOYMENT_TYPES = ("internship", "volunteer", "temporary", "contract", "part-time", "full-time", "other")
FEEDBACK_KINDS = ("viewed", "applied", "dismissed", "hired")
APPLICATIONS = ("applied", "hired")
ACTIVE = "active"
STATUSES = (ACTIVE, "paused", "placed")
HOURS = ("full-time", "part-time")
PERIODS_PER_YEAR = {"hour": 2080, "day": 260, "week": 52, "fortnight": 26, "month": 12, "year": 1}
LEVELS = ("intern", "entry", "experienced", "senior", "director")
EDUCATION = ("school", "vocational", "bachelor", "master")

RequirementKind = Literal["level", "years", "education", "licence", "language", "restriction"]
Basis = Literal["column", "text", "title", "implied"]


def level_number(level: str | None) -> int:
    """-1 for one that is not known."""
    return LEVELS.index(level) if level in LEVELS else -1


class Point(NamedTuple):
    latitude: float
    longitude: float


class Place(NamedTuple):
    """ISO 3166 codes, such as US and US-CA, and GeoNames' names. Any part may be unknown."""

    country: str | None = None
    region: str | None = None
    city: str | None = None
    county: str | None = None
    point: Point | None = None

    @property
    def keys(self) -> tuple[str | None, str | None, str | None, str | None]:
        """What tells its country, region, county and town from all others."""
        around = self.region or self.country
        return (
            self.country,
            self.region,
            self.county and f"{around}#{self.county}",
            self.city and f"{around}/{self.city}",
        )

    @property
    def name(self) -> str:
        """Such as "Leeds, GB"."""
        return ", ".join(filter(None, [self.city or self.county or (self.region or "")[3:], self.country]))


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
    """Where and on what terms a job is offered, or a person wants to work. `location` is the place as shown.

    `remote_in` has the codes of the only countries or regions from which a remote job may be done.
    """

    location: str | None = None
    places: tuple[Place, ...] = ()
    remote: bool | None = None
    remote_in: tuple[str, ...] = ()
    employment_types: tuple[str, ...] = ()
    pay: Pay = Pay()

    @property
    def place(self) -> Place:
        return self.places[0] if self.places else NOWHERE

    @property
    def employment_type(self) -> str | None:
        return self.employment_types[0] if self.employment_types else None


class Posting(NamedTuple):
    """Who offers a job, and how to apply. `kept` has the further columns that a user asked for, by header."""

    employer: str | None = None
    url: str | None = None
    how_to_apply: str | None = None
    posted: date | None = None
    positions: int | None = None
    kept: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Requirement:
    """What a job asks of an applicant, with the words that state it.

    `value` is one of LEVELS or EDUCATION, a number of years, a licence's id, an ISO 639-1 code, or whom the job is
    restricted to. With `or_experience`, experience would do instead. With `one_of`, its evidence names an alternative:
    another licence or language, or a degree in place of years.
    """

    kind: RequirementKind
    value: str
    label: str
    evidence: str
    basis: Basis = "text"
    essential: bool = True
    or_experience: bool = False
    one_of: bool = False

    @property
    def words(self) -> str:
        """Its label, with what softens it."""
        softeners = ["or experience"] * self.or_experience + ["or an alternative"] * self.one_of
        softeners += ["preferred"] * (not self.essential)
        return f"{self.label} ({'; '.join(softeners)})" if softeners else self.label


class Link(NamedTuple):
    """A skill or occupation of a person or job. One found in text has `evidence`, the phrase that shows it.

    On a CV, `recency` falls with the age of the role, and `prominence` with how far down it is first mentioned.
    In an advert, `wording` is the digest of a phrase that may prove to be a stock one.
    """

    id: str
    confidence: float = 1.0
    essential: bool = True
    recency: float = 1.0
    mentions: int = 1
    evidence: str | None = None
    vector: bytes | None = None
    prominence: float = 1.0
    wording: str | None = None


class Event(NamedTuple):
    """What a person did with a job. `kind` is one of FEEDBACK_KINDS, and `at` is in seconds since 1970."""

    job: str
    kind: str
    at: float = 0.0


def in_time_order(events: Iterable[Event]) -> list[Event]:
    """Of two at one time, the more final comes last."""
    return sorted(events, key=lambda event: (event.at, FEEDBACK_KINDS.index(event.kind), event.job))


def latest_events(events: Sequence[Event]) -> dict[str, Event]:
    """For each job, the event that stands: the latest, except that a view withdraws no application."""
    applied = {event.job for event in events if event.kind in APPLICATIONS}
    counted = (event for event in in_time_order(events) if event.kind != "viewed" or event.job not in applied)
    return {event.job: event for event in counted}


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
    """`feedback` is in the order of time. `status` is one of STATUSES, or None where a record does not say."""

    feedback: list[Event] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    status: str | None = None

    @property
    def is_active(self) -> bool:
        """Also with a status that a user's own Cypher left there, and that is not one of ours."""
        return self.status == ACTIVE or self.status not in STATUSES

    @property
    def has_work(self) -> bool:
        """Whether anything is known of the work that they can do, or want."""
        return bool(self.links) or any(fact.vector for fact in self.facts if fact.kind != "refusal")

    @property
    def would_move(self) -> bool:
        return value_of(self.facts, "would_move") == YES


@dataclass(slots=True)
class Job(Entity):
    """`text_vector` is the packed vector of the phrases that show its skills. Copies of an advert share `advert`.

    `description` is long, and is read from the graph only for a job that is shown whole. `shifts` are those that
    it says are worked: night, evening or weekend.
    """

    title: str | None = None
    closes: date | None = None
    open: bool = True
    text_vector: bytes | None = None
    posting: Posting = field(default_factory=Posting)
    requirements: list[Requirement] = field(default_factory=list)
    advert: str | None = None
    description: str | None = None
    shifts: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.title or self.id

    def is_open_on(self, day: date) -> bool:
        return self.open and (self.closes is None or self.closes >= day)

    def required(self, kind: RequirementKind) -> str | None:
        """The value of a requirement that nothing else can stand in for."""
        strict = (each for each in self.requirements if each.essential and not (each.or_experience or each.one_of))
        return next((each.value for each in strict if each.kind == kind), None)
