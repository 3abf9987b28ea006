"""Whom a question is about: a stored person, a list of skills, or a CV that is not stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from cypher.core import entities, limits
from cypher.core.concepts import Concept
from cypher.core.entities import Link, Place
from cypher.core.errors import InputError
from cypher.core.filters import Filters
from cypher.core.vectors import Mask
from cypher.store.places import count_places
from cypher.store.records import read_person
from cypher.store.taxonomy import count_demand
from ingest.linking.titles import with_vectors
from ingest.linking.vocabulary import common_tools
from ingest.parsing.cv.career import with_implied
from ingest.parsing.requirements.licences import LicenceTable
from ingest.rows.placing import Surroundings
from ingest.values.places.gazetteer import name_of
from ingest.values.places.typed import typed_place
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from recommender.naming import read_names
from recommender.permits import Right, permit, see_client
from recommender.workspace import Workspace

if TYPE_CHECKING:
    from ingest.linking.linker import Linked

NO_HOME = "A distance needs a town to start from. Give a place, or enter the person's home town."


@dataclass(frozen=True)
class Person:
    """`skills`, `occupations` and `text` add to a stored `user`, or stand alone. They are never stored."""

    user: str | None = None
    skills: Sequence[str] = ()
    occupations: Sequence[str] = ()
    text: str = ""
    location: str | None = None


@dataclass
class Subject:
    """A Person, resolved. `extra` are its concepts that the graph may lack."""

    user: str | None
    person: entities.Person
    extra: list[Concept] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def profile(self, scorer: Scorer) -> Profile:
        profile = scorer.profiles([self.person], self.extra)[0]
        if not profile.items:
            problem = f"{self.user or 'This profile'} has no known skill or occupation, and no goal,"
            raise InputError(" ".join([problem, "so there is nothing to match. Add some first.", *self.notes]))
        return profile

    def check_home(self, filters: Filters) -> None:
        if filters.radius is not None and not self.person.conditions.place.point:
            raise InputError(NO_HOME)

    def allowed(self, scorer: Scorer, filters: Filters) -> Mask:
        self.check_home(filters)
        return scorer.eligible(filters, self.person.conditions.place)

    def with_skill(self, id_: str) -> entities.Person:
        return replace(self.person, skills=_joined(self.person.skills, [Link(id_)]))


def resolve(workspace: Workspace, asked: Person | str) -> Subject:
    """A plain string is a stored person's id."""
    asked = Person(asked) if isinstance(asked, str) else asked
    if len(asked.text) > limits.MAX_TEXT_CHARACTERS or len(asked.skills) + len(asked.occupations) > limits.MAX_LINKS:
        raise InputError(
            f"A profile may have {limits.MAX_TEXT_CHARACTERS:,} characters of text and {limits.MAX_LINKS:,} skills."
        )
    if asked.user is None:
        permit(workspace, Right.CLIENTS)
    else:
        see_client(workspace, asked.user)
    person = entities.Person("") if asked.user is None else read_person(workspace.graph, asked.user)
    subject = Subject(asked.user, person)
    if asked.text:
        linked, _, home = read_cv(workspace, asked.text)
        if home and not person.conditions.places:
            person.conditions = person.conditions._replace(location=name_of(home), places=(home,))
        person.skills = _joined(person.skills, linked.skills)
        person.occupations = _joined(person.occupations, linked.occupations)
        facts = {fact.key: fact for fact in (*linked.facts, *person.facts) if fact.basis != "implied"}
        person.facts = with_implied(list(facts.values()), date.today())
        subject.extra += common_tools()
    person.skills = _joined(person.skills, _named(workspace, subject, "Skill", asked.skills))
    person.occupations = _joined(person.occupations, _named(workspace, subject, "Occupation", asked.occupations))
    if asked.location:
        home = home_place(workspace, asked.location)
        person.conditions = person.conditions._replace(location=asked.location, places=(home,))
        if not home.city:
            subject.notes.append(f"{asked.location[:100]!r} is read as {name_of(home)}.")
    return subject


def read_cv(workspace: Workspace, text: str, name: str = "") -> tuple[Linked, str, Place | None]:
    """Also its town, as written and as read. One that could be several is none."""
    from ingest.linking.linker import Document  # most requests have no CV
    from ingest.own_licences import stored_licences
    from ingest.parsing.cv.identity import find_home
    from ingest.parsing.cv.language import check_language
    from ingest.resolving import facts_of

    knowledge = workspace.knowledge()
    check_language(name or "The text", text, lambda: knowledge.vocabulary.languages)
    linked = knowledge.linker.link([Document("User", text, demand=count_demand(workspace.graph))])[0]
    linked.facts = with_vectors(knowledge.encoder, facts_of(linked, LicenceTable(stored_licences(workspace.graph))))
    town, home = find_home(text), None
    with suppress(InputError):
        home = home_place(workspace, town) if town else None
    return linked, town, home


def home_place(workspace: Workspace, text: str) -> Place:
    """Of several towns with its name, the one where the jobs are. A town that is not known gives its region."""
    return typed_place(text, [Surroundings(partial(count_places, workspace.graph)).in_graph], roughly=True)


def _joined(links: list[Link], more: list[Link]) -> list[Link]:
    return sorted({link.id: link for link in (*more, *links)}.values(), key=lambda link: link.id)


def _named(workspace: Workspace, subject: Subject, kind: str, names: Sequence[str]) -> list[Link]:
    """How each name was read goes into the subject's notes."""
    namings = read_names(workspace, kind, names)
    subject.notes += [note for _, note in namings if note]
    concepts = [concept for concept, _ in namings if concept]
    subject.extra += concepts
    return [Link(concept.id) for concept in concepts]
