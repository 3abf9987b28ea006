"""Whether a person meets what a job requires, and how far the answer counts against the job."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from cypher.core.entities import EDUCATION, HOURS, LEVELS, Job, Person, Requirement
from cypher.core.facts import MOST_YEARS, YES, value_of
from ingest.languages.english_cvs import LANGUAGE
from ingest.parsing.requirements.licences import Licence, LicenceTable
from models.ranking import config

Status = Literal["met", "unmet", "unknown"]


class Outcome(NamedTuple):
    """`doubt` is 1 for a check that is unmet, and more where that is beyond doubt."""

    status: Status
    doubt: float


MET, UNMET, BARRED = Outcome("met", 0.0), Outcome("unmet", 1.0), Outcome("unmet", config.BARRED)


class Ask(NamedTuple):
    """A requirement's value. If it `has_alternative`, something else would do."""

    value: str
    has_alternative: bool = False


class Applicant(NamedTuple):
    """What checks know of a person. `likely` are the licences that their own work needs."""

    level: str | None = None
    years: int | None = None
    education: str | None = None
    licences: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()
    likely: frozenset[str] = frozenset()
    languages: frozenset[str] = frozenset()
    hours: str | None = None
    takes_a_step_down: bool = False

    @property
    def is_a_beginner(self) -> bool:
        return self.level in LEVELS[:2] and (self.years or 0) <= config.BEGINNERS_YEARS

    def has_education(self, level: str) -> bool:
        return self.education is not None and level in EDUCATION[: EDUCATION.index(self.education) + 1]

    def starting_anew(self) -> Applicant:
        """In work that is new to them, neither their level nor their years carry over."""
        return self._replace(level="entry", years=0)


def applicant_of(person: Person) -> Applicant:
    """A value that a user's own Cypher left there, and that is not one of ours, is unknown.

    Someone whose CV we could read knows its language.
    """
    facts = person.facts

    def values(kind: str) -> frozenset[str]:
        return frozenset(fact.value for fact in facts if fact.kind == kind)

    level, years, education = (value_of(facts, kind) for kind in ("level", "years", "education"))
    hours = {*person.conditions.employment_types, *values("hours")}.intersection(HOURS)
    implied = with_included(licence.id for licence in map(needed_for, values("role")) if licence)
    return Applicant(
        level=level if level in LEVELS else None,
        years=int(years) if years and years.isdecimal() else None,
        education=education if education in EDUCATION else None,
        licences=with_included(values("licence")),
        lacks=values("no_licence"),
        likely=implied - set(map(config.LESSER_LICENCES.get, values("licence"))),
        languages=values("language") | {LANGUAGE for fact in facts if fact.basis == "text"},
        hours=hours.pop() if len(hours) == 1 else None,
        takes_a_step_down=value_of(facts, "step_down") == YES,
    )


def with_included(licences: Iterable[str]) -> frozenset[str]:
    """With those that come before them, as a driving licence does for a lorry's."""
    return frozenset(each for own in licences for each in (own, config.LICENCES_INCLUDED.get(own, own)))


_common_licences = cache(LicenceTable)


@lru_cache(maxsize=8192)
def needed_for(title: str) -> Licence | None:
    return _common_licences().implied_by(title)


def _steps_up(ask: Ask, person: Applicant) -> int | None:
    if person.level is None or ask.value not in LEVELS:
        return None
    return LEVELS.index(ask.value) - LEVELS.index(person.level)


def _level(ask: Ask, person: Applicant) -> Outcome:
    steps = _steps_up(ask, person)
    if steps is None:
        return Outcome("unknown", config.STEP_UP * (ask.value in LEVELS[-2:]))
    if steps == 1 and person.years == 0 and ask.value != "entry":
        return Outcome("unknown", config.STEP_UP_AS_A_BEGINNER)
    return UNMET if steps > 1 else Outcome("met", config.STEP_UP * (steps == 1))


def _step_down(ask: Ask, person: Applicant) -> Outcome:
    steps = _steps_up(ask, person) or 0
    if steps >= 0 or person.takes_a_step_down or person.is_a_beginner:
        return MET
    return Outcome("met", config.STEP_DOWN if steps == -1 and ask.value != "intern" else config.TWO_STEPS_DOWN)


def _years(ask: Ask, person: Applicant) -> Outcome:
    """A person's years are rounded down, so one more may be within their reach."""
    asked = min(float(ask.value), MOST_YEARS)
    if asked <= (person.years or 0):
        return MET
    if person.years is None:
        return Outcome("unknown", config.YEARS_UNSTATED * asked)
    if asked <= person.years + 1:
        return Outcome("unknown", config.YEAR_SHORT)
    return Outcome("unknown", config.EXPERIENCE_MAY_DO) if ask.has_alternative else UNMET


def _education(ask: Ask, person: Applicant) -> Outcome:
    if person.has_education(ask.value):
        return MET
    if ask.value == "school":
        return Outcome("unknown", 0.0)
    if ask.has_alternative:
        return Outcome("unknown", config.EXPERIENCE_MAY_DO)
    return UNMET if person.education else Outcome("unknown", config.DEGREE_UNSTATED)


def _licence(ask: Ask, person: Applicant) -> Outcome:
    if ask.value in person.licences:
        return MET
    if not person.lacks.isdisjoint([ask.value, config.LICENCES_INCLUDED.get(ask.value)]):
        return BARRED
    is_likely = ask.value in person.likely or ask.value in config.COMMONLY_HELD
    return Outcome("unknown", config.LIKELY_HELD if is_likely else config.UNSTATED)


def _language(ask: Ask, person: Applicant) -> Outcome:
    if ask.value in person.languages:
        return MET
    return Outcome("unknown", 0.0 if ask.value in config.COMMONLY_HELD else config.UNSTATED)


def _restriction(ask: Ask, person: Applicant) -> Outcome:
    """Whoever asks us is taken for an outsider. Whether they are young or studying is not stored."""
    if ask.value not in ("students", "age"):
        return BARRED
    return Outcome("unknown", config.MAY_BE_ADMITTED if person.is_a_beginner else 1.0)


def _hours(ask: Ask, person: Applicant) -> Outcome:
    if person.hours is None or person.hours in ask.value:
        return MET
    return BARRED if ask.value else Outcome("unknown", config.HOURS_UNSTATED * (person.hours == "part-time"))


@dataclass(frozen=True)
class Check:
    """It judges a job's requirements of one `kind`, from the fields of an Applicant that it `reads`."""

    name: str
    kind: str
    reads: tuple[str, ...]
    judge: Callable[[Ask, Applicant], Outcome]

    def known_of(self, person: Applicant) -> list[Any]:
        """The fields that it reads, as JSON can hold them."""
        values = (getattr(person, name) for name in self.reads)
        return [sorted(value) if isinstance(value, frozenset) else value for value in values]

    def applicant_from(self, known: Sequence[Any]) -> Applicant:
        """With only those fields."""
        values: Iterable[Any] = (frozenset(value) if isinstance(value, list) else value for value in known)
        return Applicant(**dict(zip(self.reads, values, strict=True)))

    def outcomes(self, asks: Sequence[Ask], person: Applicant) -> list[Outcome]:
        """Where a job names several, of which any would do, the best outcome stands for all."""
        own = [self.judge(ask, person) for ask in asks]
        choices = [outcome for outcome, ask in zip(own, asks, strict=True) if ask.has_alternative]
        best = min(choices, key=lambda outcome: (outcome.doubt, outcome.status != "met"), default=MET)
        return [best if ask.has_alternative else outcome for outcome, ask in zip(own, asks, strict=True)]


STEP_DOWN = Check("step down", "level", ("level", "years", "takes_a_step_down"), _step_down)
CHECKS = (
    Check("restriction", "restriction", ("level", "years"), _restriction),
    Check("level", "level", ("level", "years"), _level),
    STEP_DOWN,
    Check("years", "years", ("years",), _years),
    Check("education", "education", ("education",), _education),
    Check("licence", "licence", ("licences", "lacks", "likely"), _licence),
    Check("language", "language", ("languages",), _language),
    Check("hours", "hours", ("hours",), _hours),
)


def required_of(job: Job, kind: str) -> list[Requirement]:
    return [each for each in job.requirements if each.essential and each.kind == kind]


def asks_of(job: Job, kind: str) -> list[Ask]:
    """One for each essential requirement of that kind, in their order. Hours that are not stated are empty."""
    if kind == "hours":
        return [Ask(" or ".join(hours for hours in HOURS if hours in job.conditions.employment_types))]
    return [Ask(each.value, each.or_experience or each.one_of) for each in required_of(job, kind)]
