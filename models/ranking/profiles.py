"""A person's whole profile, which also depends on the jobs: their feedback, and skills that only new jobs name."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from cypher.core.concepts import Concept
from cypher.core.entities import Person
from models.ranking import config
from models.ranking.embedder import DIMENSION, Embedder, Entry
from models.ranking.index import JobIndex
from models.ranking.items import FEEDBACK, LOCATION, SKILL, Item, Profile, concept_items

_NO_VECTOR = np.zeros(DIMENSION, np.float32)


def build_profiles(
    embedder: Embedder, jobs: JobIndex, people: Sequence[Person], extra: Iterable[Concept] = ()
) -> list[Profile]:
    """A profile has no items if nothing in it is known: to a taxonomy, or to any job."""
    entries = embedder.entries_of(people, extra)
    return [_profile(embedder, jobs, person, entries) for person in people]


def _profile(embedder: Embedder, jobs: JobIndex, person: Person, entries: Mapping[str, Entry]) -> Profile:
    items = concept_items(embedder, person, entries)
    if jobs.late:
        items = [item._replace(row=jobs.late.get(item.id, item.row)) for item in items]
    if all(item.row < 0 and item.kind == SKILL and entries[item.id].origin == "record" for item in items):
        return Profile(person.id)
    dismissed = []
    for job, kind in _strongest_feedback(person).items():
        if (row := jobs.row(job)) is not None:
            items.append(Item(FEEDBACK, job, kind, config.FEEDBACK_VALUE[kind], jobs.table.titles[row]))
            if kind == "dismissed":
                dismissed += jobs.copies.of(row)
    conditions = person.conditions
    if conditions.place.country:
        items.append(Item(LOCATION, "location", conditions.location or conditions.place.country, 0.0, _NO_VECTOR))
    return Profile(person.id, items, conditions.place, barred=dismissed)


def _strongest_feedback(person: Person) -> dict[str, str]:
    """One kind for each job. A dismissal outweighs the rest."""

    def strength(kind: str) -> tuple[bool, float, str]:
        return kind == "dismissed", config.FEEDBACK_VALUE[kind], kind

    kinds: dict[str, str] = {}
    for job, kind in person.feedback:
        kinds[job] = max(kinds.get(job, kind), kind, key=strength)
    return kinds
