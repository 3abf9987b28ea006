"""A record as a person or a job: its names resolved to concepts, and its text linked."""

from collections.abc import Sequence
from dataclasses import replace

from cypher.core.audience import either
from cypher.core.concepts import Concept
from cypher.core.entities import EDUCATION, Entity, Job, Link, Person
from cypher.core.errors import InputError
from cypher.core.facts import TITLED, Fact
from ingest.copies import advert_key
from ingest.knowledge import Knowledge
from ingest.languages import english
from ingest.linking.linker import Document, Linked
from ingest.linking.titles import with_vectors
from ingest.linking.vocabulary import Vocabulary, invent, key
from ingest.parsing.cv.qualifications import find_licences
from ingest.parsing.refused_work import shifts_asked
from ingest.parsing.requirements.advert import requirements_of
from ingest.parsing.requirements.licences import LicenceTable
from ingest.readers.rich_text import without_markdown
from ingest.record import Record
from ingest.values.cells import is_prose
from ingest.values.terms import with_stated_hours


def check_names(record: Record, vocabulary: Vocabulary) -> None:
    """An unknown label becomes a concept of its own, but an unknown URI has no label to give one."""
    for kind, names in (("Skill", record.skills + record.optional_skills), ("Occupation", record.occupations)):
        for name in names:
            if name.startswith(("http://", "https://")) and not vocabulary.find(kind, name):
                raise InputError(
                    f"{record.where}: the {kind.lower()} {name[:200]} is not in the taxonomy. "
                    + either(
                        "Load the ESCO release that has it with --esco, or list it in --skills.", "Give its label."
                    )
                )


def _is_text(name: str, vocabulary: Vocabulary) -> bool:
    """Prose in a list of skills counts as text."""
    return is_prose(name) and not vocabulary.find("Skill", name)


def document_of(record: Record, vocabulary: Vocabulary) -> Document | None:
    """The text to link, if any."""

    def with_prose(text: str, names: Sequence[str]) -> str:
        prose = [name for name in names if _is_text(name, vocabulary)]
        return "\n".join([text, "Skills", *prose]) if prose else text

    text = with_prose(record.text, record.skills)
    optional_text = with_prose(record.optional_text, record.optional_skills)
    if record.advert is None:
        text = "" if text.strip().lower() in EDUCATION else text  # its education, which is a column of text too
        has_titles = vocabulary.has_occupations and any(fact.kind in TITLED for fact in record.facts)
        return Document("User", text, facts=record.facts) if text or has_titles else None
    title = "" if record.occupations else record.advert.title or ""
    if text or optional_text or (title and vocabulary.has_occupations):
        return Document("Job", text, optional_text, title)
    return None


def description_of(text: str, optional_text: str = "") -> str:
    """An advert as it is stored and shown."""
    parts = [text, english.OPTIONAL_HEADING, optional_text] if optional_text else [text]
    lines = without_markdown("\n".join(parts)).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def facts_of(linked: Linked, licences: LicenceTable) -> list[Fact]:
    """With the licences that its CV names, unless its record lists them."""
    if any(fact.kind == "licence" for fact in linked.facts):
        return linked.facts
    titles = [fact.value for fact in linked.facts if fact.kind == "role"]
    return linked.facts + find_licences(linked.statements, titles, licences)


def with_known_licences(facts: Sequence[Fact], licences: LicenceTable) -> list[Fact]:
    """A listed licence under its id in the table, or else under one made of its name."""
    known: dict[str, Fact] = {}
    for fact in facts:
        if fact.kind in ("licence", "no_licence") and fact.basis == "column":
            listed = [replace(fact, value=each.value, label=each.label) for each in licences.in_cell(fact.value)]
            known |= {each.key: each for each in listed}
        else:
            known[fact.key] = fact
    return list(known.values())


class Resolver:
    """Resolves one batch. `concepts` gathers those that its records use and that the graph may lack.

    `read_as` gains the label of each name that is read by its meaning.
    """

    def __init__(self, knowledge: Knowledge, licences: LicenceTable, read_as: dict[str, str]) -> None:
        self._vocabulary, self._everyday = knowledge.vocabulary, knowledge.everyday
        self._licences, self._read_as = licences, read_as
        self.concepts: dict[str, Concept] = {}

    def entity(self, record: Record, linked: Linked) -> Entity:
        """What the record states, and then what its text adds."""
        skills = self.found(linked.skills)
        skills |= self.stated("Skill", record.optional_skills, essential=False)
        skills |= self.stated("Skill", record.skills)
        occupations = self.found(linked.occupations) | self.stated("Occupation", record.occupations)
        if record.advert is None:
            facts = facts_of(linked, self._licences) if linked.facts or linked.statements else record.facts
            facts = with_known_licences(facts, self._licences)
            if record.conditions.employment_types:
                facts = [fact for fact in facts if fact.kind != "hours"]
            facts = with_vectors(self._vocabulary.encoder, facts)
            return Person(
                record.id,
                list(skills.values()),
                list(occupations.values()),
                record.conditions,
                facts=facts,
                status=record.status,
            )
        description = description_of(record.text, record.optional_text)
        types = with_stated_hours(record.conditions.employment_types, description)
        job = Job(
            id=record.id,
            skills=list(skills.values()),
            occupations=list(occupations.values()),
            conditions=record.conditions._replace(employment_types=types),
            title=record.advert.title,
            closes=record.advert.closes,
            open=record.advert.open,
            text_vector=linked.vector,
            posting=record.advert.posting,
            requirements=requirements_of(record.advert.title or "", description, record.advert.asks, self._licences),
            description=description or None,
            shifts=shifts_asked(description),
        )
        job.advert = advert_key(job, record.skills)
        return job

    def found(self, links: Sequence[Link]) -> dict[str, Link]:
        for link in links:
            self._use(self._vocabulary.by_id[link.id])
        return {link.id: link for link in links}

    def stated(self, kind: str, names: Sequence[str], essential: bool = True) -> dict[str, Link]:
        links = {}
        for name in sorted(names):
            concept = self._vocabulary.find(kind, name)
            if (concept is None or concept.invented) and (meant := self._everyday.meant(kind, name)):
                concept, self._read_as[key(name)] = meant, meant.label
            if concept is None and (kind == "Occupation" or not is_prose(name)):
                concept = invent(kind, name)
            if concept:
                self._use(concept)
                links[concept.id] = Link(concept.id, essential=essential)
        return links

    def _use(self, concept: Concept) -> None:
        if not concept.in_taxonomy:
            self.concepts.setdefault(concept.id, concept)
