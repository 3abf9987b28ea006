"""Recognising one advert that is posted again, or for several towns."""

import re
from collections.abc import Sequence

from cypher.core.entities import Job
from cypher.core.hashing import fingerprint
from ingest.languages import english

DISTINCTIVE_WORDS = 50  # a text this long is one employer's


def advert_key(job: Job, listed_skills: Sequence[str]) -> str | None:
    """The same for copies that differ only in their place, dates, references and audience. None if we cannot tell."""
    employer, description = job.posting.employer, job.description or ""
    is_distinctive = len(description.split(maxsplit=DISTINCTIVE_WORDS)) > DISTINCTIVE_WORDS
    if not (employer or is_distinctive):
        return None
    conditions = job.conditions
    own_place = {*_words(conditions.location), *(word for place in conditions.places for word in _words(place.city))}
    return fingerprint(
        _words(employer),
        [
            [word for word in _words(english.DATE_OR_REFERENCE.sub(" ", text)) if word not in own_place]
            for text in (job.title or "", description)
        ],
        sorted({name.casefold() for name in listed_skills}),
        sorted((each.kind, each.value, each.essential) for each in job.requirements if each.kind != "restriction"),
        conditions.employment_types,
        conditions.pay,
        (bool(conditions.remote), conditions.remote_in),
    )


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+[+#]*", (text or "").casefold())
