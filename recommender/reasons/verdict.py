"""Why a job is not offered, or is not higher in the list."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from cypher.core.entities import Job
from cypher.core.filters import Filters
from models.ranking.config import COMMUTE_KM, POOL
from models.ranking.profiles import REFUSED
from recommender.reasons.match import Match, in_words
from recommender.results import Contribution

LIST_LENGTH = 100  # how far down a job's place is looked for
TOP_PLACES = 5  # these need no excuse
NOTABLE_REDUNDANCY = -0.01
NOTABLE_DRAG = -0.005
_NOT_THEIRS = ("check", "appeal", "redundancy")
_BARRED = {
    "dismissed": "you dismissed it",
    "applied": "you have applied for it",
    "hired": "you were hired for it",
    REFUSED: "it is work that you do not want",
}


class Standing(NamedTuple):
    """Where a job stands in a person's list. `best` is the Q-value at the top, if there is a list."""

    rank: int | None
    q_value: float
    redundancy: float
    best: float | None


def barrier(job: Job, filters: Filters, *, barred: str | None, allowed: bool) -> str | None:
    if not job.open:
        return "It is not offered because it is closed."
    if job.closes and job.closes < (filters.as_of or date.today()):
        return f"It is not offered because it closed on {job.closes}."
    if barred:
        return f"It is not offered because {_BARRED[barred]}."
    return None if allowed else "It is not offered because it does not pass the filters."


def stands_in(copy: str | None) -> str | None:
    return f"It is the same advert as {copy}, which takes its place in the list." if copy else None


def shortfall(standing: Standing, match: Match, contributions: Sequence[Contribution]) -> str | None:
    rank, q, redundancy, best = standing
    if best is None or (rank is not None and rank <= TOP_PLACES):
        return None
    where = f"is not among your {LIST_LENGTH} best" if rank is None else f"comes at place {rank}"
    if q > best:
        return f"It {where}: a rough first search did not put it among the {POOL} jobs that were scored."
    parts = [f"It {where}."]
    if redundancy < NOTABLE_REDUNDANCY:
        parts.append("It is much like a job above it.")
    if (match.checked.distance_km or 0) > COMMUTE_KM:
        parts.append("Nearer jobs count for more.")
    if match.missing_labels:
        parts.append(f"It asks for {in_words(match.missing_labels)}, which you do not list.")
    drags = [c for c in reversed(contributions) if c.value < NOTABLE_DRAG]
    if checks := [c.label for c in drags if c.kind == "check"]:
        parts.append(f"It loses for {'; '.join(checks)}.")
    if against := [c.label for c in drags if c.kind not in (*_NOT_THEIRS, "location")][:2]:
        parts.append(f"Your profile points elsewhere through {in_words(against)}.")
    return " ".join(parts)
