"""A job's checks and its distance, in words. They come from the functions that the score does."""

from collections.abc import Iterator, Sequence

import numpy as np

from cypher.core.entities import Job, Person
from cypher.core.facts import MOST_YEARS
from models.ranking import config
from models.ranking.checks import CHECKS, STEP_DOWN, Applicant, Outcome, applicant_of, asks_of, required_of
from models.ranking.doubts import pays_too_little
from models.ranking.index import JobIndex
from recommender.reasons.vacancy import pay_in_words
from recommender.results import STATUS_NAMES, Check, Checked


def check_jobs(index: JobIndex, person: Person, jobs: Sequence[Job], is_new: Sequence[bool]) -> list[Checked]:
    """`is_new` says, for each job, whether it is work that the person wants and has not done."""
    rows = np.array([index.row(job.id) for job in jobs], np.int64)
    applicant, measured = applicant_of(person), index.nearness.from_home(person.conditions.place, rows)
    too_little = pays_too_little(index.table, rows[None], [person.conditions.pay])[0]
    results = []
    for i, job in enumerate(jobs):
        checks = [*_requirements(job, applicant, is_new[i]), *_hours(job, applicant)]
        if too_little[i]:
            wanted = pay_in_words(person.conditions.pay)
            checks.append(
                Check("pay", f"pay of {pay_in_words(job.conditions.pay)}", "unmet", f"wants {wanted}", is_decisive=True)
            )
        if measured.is_abroad[i]:
            checks.append(_abroad(job, person))
        elif measured.needs_a_move[i] and not person.would_move:
            checks.append(Check("place", "moving home", "unknown", is_decisive=True))
        elif measured.is_unplaced[i]:
            checks.append(Check("place", "place not stated", "unknown"))
        elif person.conditions.place.point and np.isinf(measured.km[i]) and measured.travel[i]:
            checks.append(Check("place", "distance not known", "unknown"))
        checks.sort(key=lambda check: list(STATUS_NAMES).index(check.status))
        km = float(measured.km[i])
        results.append(Checked(checks=checks, distance_km=round(km, 1) if np.isfinite(km) else None))
    return results


def _requirements(job: Job, applicant: Applicant, is_new: bool) -> Iterator[Check]:
    applicant = applicant.starting_anew() if is_new else applicant
    for check in CHECKS:
        required = required_of(job, check.kind)
        if not required or check is STEP_DOWN:
            continue
        asks = asks_of(job, check.kind)
        choices = [each for each in required if each.one_of]
        for requirement, ask, outcome in zip(required, asks, check.outcomes(asks, applicant), strict=True):
            if requirement in choices[1:]:  # they share one outcome
                continue
            words = (
                " or ".join(each.label for each in choices) if requirement.one_of and choices[1:] else requirement.words
            )
            note = _held(check.kind, applicant, is_new) if outcome.doubt else None
            if check.kind == "level" and STEP_DOWN.judge(ask, applicant).doubt:
                note = f"a step down from {applicant.level}"
            yield Check(check.kind, words, outcome.status, note, requirement.evidence or None, _decides(outcome))


def _held(kind: str, applicant: Applicant, is_new: bool) -> str | None:
    if kind in ("level", "years") and is_new:
        return "new to this work"
    if kind == "level" and applicant.level:
        return f"up from {applicant.level}"
    if kind == "years" and applicant.years is not None:
        return f"has {min(applicant.years, MOST_YEARS)}"
    if kind == "education" and applicant.education:
        return f"has {applicant.education} level"
    return None


def _hours(job: Job, applicant: Applicant) -> Iterator[Check]:
    if applicant.hours:
        check, (ask,) = next(each for each in CHECKS if each.kind == "hours"), asks_of(job, "hours")
        outcome = check.judge(ask, applicant)
        note = None if outcome.status == "met" else f"wants {applicant.hours}"
        yield Check("hours", ask.value or "hours not stated", outcome.status, note, is_decisive=_decides(outcome))


def _abroad(job: Job, person: Person) -> Check:
    conditions = job.conditions
    areas = conditions.remote_in or dict.fromkeys(place.country for place in conditions.places if place.country)
    asks, home = f"living in {' or '.join(areas)}", person.conditions.place
    if person.would_move:
        return Check("place", asks, "unknown", "would move")
    return Check("place", asks, "unmet", f"lives in {home.name}", is_decisive=True)


def _decides(outcome: Outcome) -> bool:
    return outcome.doubt >= config.UNSTATED
