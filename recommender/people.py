"""Whom a question is about: a stored person, a list of skills, or a CV that is not stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cypher.errors import InputError, NotFoundError
from cypher.graph import Graph
from cypher.records import Entity, Link, read_entity
from cypher.taxonomy import Concept
from ingest import files
from ingest.knowledge import Knowledge
from ingest.linker import Document
from ingest.places import find_place
from ingest.vocabulary import Vocabulary, common_tools
from models.profiles import OCCUPATION, Batch, Profile, encode_people
from models.scoring import Scorer
from recommender.results import Found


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
    entity: Entity
    extra: list[Concept] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def profile(self, scorer: Scorer) -> Profile:
        profile = scorer.profiles([self.entity], self.extra)[0]
        if not profile.items:
            who = f"{self.user} has" if self.user else "This profile has"
            raise InputError(
                " ".join(
                    [f"{who} no known skill or occupation, so there is nothing to match. Add some first.", *self.notes]
                )
            )
        return profile

    def with_skill(self, id_: str) -> Entity:
        return replace(self.entity, skills=_joined(self.entity.skills, [Link(id_)]))


def _joined(links: list[Link], more: list[Link]) -> list[Link]:
    return sorted({link.id: link for link in (*more, *links)}.values(), key=lambda link: link.id)


def known_concept(vocabulary: Vocabulary, kind: str, name: str, suggest: bool = True) -> Concept:
    """The concept with this id or label, or an error that names the nearest labels."""
    if concept := vocabulary.find(kind, name):
        return concept
    from rapidfuzz import fuzz, process, utils

    labels = [concept.label for concept in vocabulary.of_kind(kind)] if suggest else []
    nearest = [
        match[0]
        for match in process.extract(name[:100], labels, scorer=fuzz.ratio, processor=utils.default_process, limit=3)
    ]
    raise NotFoundError(
        f"{name[:100]!r} is not a known {kind.lower()}." + (f" Nearest: {'; '.join(nearest)}." if nearest else "")
    )


def resolve(graph: Graph, knowledge: Callable[[], Knowledge], person: Person | str) -> Subject:
    person = Person(person) if isinstance(person, str) else person
    if len(person.text) > files.MAX_TEXT_CHARACTERS or len(person.skills) + len(person.occupations) > files.MAX_LINKS:
        raise InputError(
            f"A profile may have {files.MAX_TEXT_CHARACTERS:,} characters of text and {files.MAX_LINKS:,} skills."
        )
    entity = read_entity(graph, "User", person.user) if person.user is not None else Entity("")
    subject = Subject(person.user, entity)
    if person.text:
        linker = knowledge().linker
        linked = linker.link([Document("User", person.text)])[0]
        entity.skills, entity.occupations = (
            _joined(entity.skills, linked.skills),
            _joined(entity.occupations, linked.occupations),
        )
        subject.extra += common_tools()
    for kind, names in (("Skill", person.skills), ("Occupation", person.occupations)):
        links = []
        for name in names:
            try:
                subject.extra.append(known_concept(knowledge().vocabulary, kind, name, suggest=len(subject.notes) < 5))
                links.append(Link(subject.extra[-1].id))
            except NotFoundError as error:
                subject.notes.append(str(error))
        if kind == "Skill":
            entity.skills = _joined(entity.skills, links)
        else:
            entity.occupations = _joined(entity.occupations, links)
    if person.location:
        if not (place := find_place(person.location)).country:
            raise InputError(
                f"{person.location!r} is not a place that I know. Try a larger town, a region or a country."
            )
        entity.fields |= {"location": person.location, **place._asdict()}
    return subject


def occupations_of(scorer: Scorer, profile: Profile, count: int = 3) -> list[Found]:
    """The person's own occupations, newest first, or else likely ones from their skills, marked as inferred."""
    own = sorted((item for item in profile.items if item.kind == OCCUPATION), key=lambda item: -item.weight)
    if own:
        return [Found(item.id, item.label, evidence=item.evidence) for item in own[:count]]
    model, rows = scorer.model, scorer.model.arrays["occupation_rows"]
    cosines = model.arrays["table"][rows] @ encode_people(model, Batch.of([profile]))[0][0]
    return [
        Found(model.data["ids"][rows[i]], model.data["labels"][rows[i]], round(float(cosines[i]), 2), inferred=True)
        for i in np.argsort(-cosines, kind="stable")[:count]
    ]
