"""What a request asks of the jobs, or the people, that it lists."""

from dataclasses import dataclass
from datetime import date

from cypher.core.errors import InputError
from cypher.core.limits import MAX_RESULTS


@dataclass(frozen=True)
class Filters:
    """`salary` is text such as "40000", "£35k" or "20 USD an hour": the least a job pays, or the most a person asks."""

    location: str | None = None
    remote: bool | None = None
    salary: str | None = None
    employment_type: str | None = None
    as_of: date | None = None


NO_FILTERS = Filters()


def check_k(k: int) -> None:
    if not 1 <= k <= MAX_RESULTS:
        raise InputError(f"k must be between 1 and {MAX_RESULTS}.")
