"""A person's whole profile, which also depends on the jobs: their feedback, and the work that they refuse."""

from collections.abc import Iterable, Mapping, Sequence

from cypher.core.concepts import Concept
from cypher.core.entities import Event, Person, in_time_order, latest_events
from cypher.core.facts import YES
from models.ranking import config
from models.ranking.checks import applicant_of
from models.ranking.embedder import Embedder, Entry
from models.ranking.index import JobIndex
from models.ranking.items import FEEDBACK, LOCATION, MOVING, SKILL, Item, Profile, concept_items

REFUSED = "refused"


def build_profiles(
    embedder: Embedder, jobs: JobIndex, people: Sequence[Person], extra: Iterable[Concept] = ()
) -> list[Profile]:
    """A profile has no items if nothing in it is known, to a taxonomy or to any job, and it has liked no job."""
    entries = embedder.entries_of(people, extra)
    return [_profile(embedder, jobs, person, entries) for person in people]


def _profile(embedder: Embedder, jobs: JobIndex, person: Person, entries: Mapping[str, Entry]) -> Profile:
    items = concept_items(embedder, person, entries)
    if jobs.late:
        items = [item._replace(row=jobs.late.get(item.id, item.row)) for item in items]
    events = events_by_row(jobs, person)
    feedback = [_feedback_item(jobs, row, event) for row, event in list(events.items())[-config.RECENT_EVENTS :]]
    is_unknown = all(item.row < 0 and item.kind == SKILL and entries[item.id].origin == "record" for item in items)
    if is_unknown and not any(item.weight > 0 for item in feedback):
        return Profile(person.id)
    settled = [copy for row, event in events.items() if event.kind != "viewed" for copy in jobs.copies.of(row)]
    return Profile(
        id=person.id,
        items=[*feedback, *items, *_place_items(person)],
        place=person.conditions.place,
        barred=settled + jobs.refusals.rows(person.facts),
        applicant=applicant_of(person),
        pay=person.conditions.pay,
    )


def events_by_row(jobs: JobIndex, person: Person) -> dict[int, Event]:
    """The event that stands for each job, in the order of time."""
    standing = in_time_order(latest_events(person.feedback).values())
    return {row: event for event in standing if (row := jobs.row(event.job)) is not None}


def why_barred(jobs: JobIndex, person: Person, profile: Profile, row: int) -> str | None:
    """The kind of event that settled the job or a copy of it, or REFUSED."""
    if row not in profile.barred:
        return None
    events = events_by_row(jobs, person)
    kinds = (events[copy].kind for copy in jobs.copies.of(row) if copy in events)
    return next((kind for kind in kinds if kind != "viewed"), REFUSED)


def _feedback_item(jobs: JobIndex, row: int, event: Event) -> Item:
    return Item(
        kind=FEEDBACK,
        id=event.job,
        label=event.kind,
        weight=config.FEEDBACK_VALUE[event.kind],
        vector=jobs.table.titles[row],
        row=row,
        work=jobs.table.work_vectors(row),
    )


def _place_items(person: Person) -> list[Item]:
    conditions = person.conditions
    if not conditions.place.country:
        return []
    moving = (fact for fact in person.facts if (fact.kind, fact.value) == ("would_move", YES))
    return [
        Item(LOCATION, "location", conditions.location or conditions.place.country),
        *(Item(MOVING, "would_move", "would move", evidence=fact.evidence) for fact in moving),
    ]
