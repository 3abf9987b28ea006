"""The sentences of an explanation: how good a match a job is, and why it is not higher."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from cypher.core.entities import Job
from cypher.core.filters import Filters
from models.ranking.config import POOL
from recommender.reasons.match import NAMED_SKILLS, Match, in_words
from recommender.results import Contribution

LIST_LENGTH = 100  # how far down a job's place is looked for
TOP_PLACES = 5  # these need no excuse
NOTABLE_REDUNDANCY = -0.01
NOTABLE_DRAG = -0.005


class Standing(NamedTuple):
    """Where a job stands in a person's list. `best` is the Q-value at the top, if there is a list."""

    rank: int | None
    q_value: float
    redundancy: float
    best: float | None


def sentence(job: Job, strength: str, match: Match, contributions: Sequence[Contribution]) -> str:
    text = f"{job.name} is a {strength} match. {match.reason()}"
    if most := [c.label for c in contributions[:NAMED_SKILLS] if c.value > 0]:
        text += f" What counts most in your profile is {in_words(most)}."
    return text


def barrier(job: Job, filters: Filters, *, dismissed: bool, allowed: bool) -> str | None:
    if not job.open:
        return "It is not offered because it is closed."
    if job.closes and job.closes < (filters.as_of or date.today()):
        return f"It is not offered because it closed on {job.closes}."
    if dismissed:
        return "It is not offered because you dismissed it."
    return None if allowed else "It is not offered because it does not pass the filters."


def stands_in(copy: str | None) -> str | None:
    return f"It is the same advert as {copy}, which takes its place in the list." if copy else None


def shortfall(standing: Standing, match: Match, contributions: Sequence[Contribution]) -> str | None:
    rank, q, redundancy, best = standing
    if best is None or (rank is not None and rank <= TOP_PLACES):
        return None
    where = f"is not among your {LIST_LENGTH} best" if rank is None else f"comes at place {rank}"
    if q > best:
        return f"It {where}: its title suits you, but its skills are not among the {POOL} nearest to yours."
    parts = [f"It {where}, with {q:.2f} against {best:.2f} for your best match."]
    if redundancy < NOTABLE_REDUNDANCY:
        parts.append("It is much like a job above it.")
    if match.missing:
        parts.append(f"It asks for {in_words(match.missing_labels[:NAMED_SKILLS])}, which you do not list.")
    worst = reversed(contributions[-2:])
    if against := [c.label for c in worst if c.value < NOTABLE_DRAG and c.kind != "redundancy"]:
        parts.append(f"Your profile points elsewhere through {in_words(against)}.")
    return " ".join(parts)
