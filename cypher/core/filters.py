"""What a request asks of the jobs, or the people, that it lists."""

from dataclasses import dataclass
from datetime import date

from cypher.core.errors import InputError
from cypher.core.limits import MAX_RESULTS

SURROUNDINGS_KM = 30  # of a town, unless `within` says otherwise
MAX_KM = 20_000
MOST_WORDS = 30
LONGEST_SEARCH = 500  # characters
MOST_PAGES = 1_000_000


@dataclass(frozen=True)
class Filters:
    """`salary` is text such as "40000", "£35k" or "20 USD an hour": the least a job pays, or the most a person asks.

    `within` is in kilometres: around the town in `location`, or else around the person's home or the job's place.
    """

    location: str | None = None
    remote: bool | None = None
    salary: str | None = None
    employment_type: str | None = None
    as_of: date | None = None
    within: float | None = None

    def __post_init__(self) -> None:
        if self.within is not None and not 0 <= self.within <= MAX_KM:
            raise InputError(f"The distance must be between 0 and {MAX_KM:,} km.")

    @property
    def radius(self) -> float | None:
        """The distance around a home, or around a job."""
        return None if self.location else self.within


NO_FILTERS = Filters()


def check_k(k: int) -> None:
    if not 1 <= k <= MAX_RESULTS:
        raise InputError(f"k must be between 1 and {MAX_RESULTS}.")


def check_search(text: str, page: int) -> None:
    if len(text.split()) > MOST_WORDS or len(text) > LONGEST_SEARCH:
        raise InputError(f"A search may have {MOST_WORDS} words and {LONGEST_SEARCH} characters.")
    if not 1 <= page <= MOST_PAGES:
        raise InputError(f"The page must be between 1 and {MOST_PAGES:,}.")
