"""A person's skills and occupations: finding them in a text, showing them, and correcting them."""

from collections.abc import Sequence
from dataclasses import replace

from cypher.core.entities import Link
from cypher.store import people
from cypher.store.records import read_person, require
from cypher.store.requirements import in_order
from ingest.linking.linker import Document
from ingest.own_licences import stored_licences
from ingest.parsing.requirements.advert import requirements_of
from ingest.parsing.requirements.licences import LicenceTable
from ingest.resolving import description_of
from ingest.rows.adverts import title_of_document
from recommender.reasons.match import found
from recommender.reasons.occupations import occupations_of
from recommender.results import Found, ProfileView
from recommender.subjects import known_concept
from recommender.workspace import Workspace


def extract(workspace: Workspace, text: str, job: bool) -> ProfileView:
    linker = workspace.knowledge().linker
    title = title_of_document(text) if job else ""
    linked = linker.link([Document("Job" if job else "User", text, title=title)])[0]
    labels = {skill.id: skill.label for skill in linker.matcher.skills}
    labels |= {occupation.id: occupation.label for occupation in linker.matcher.occupations}

    def shown(links: list[Link]) -> list[Found]:
        return [Found(link.id, labels[link.id], link.confidence, link.evidence) for link in links]

    view = ProfileView(None, shown(linked.skills), shown(linked.occupations))
    if not job:
        return view
    asked = requirements_of(title, description_of(text), {}, LicenceTable(stored_licences(workspace.graph)))
    return replace(view, requirements=in_order(asked))


def profile(workspace: Workspace, user: str) -> ProfileView:
    scorer, person = workspace.scorer(), read_person(workspace.graph, user)
    entries = scorer.model.embedder.entries_of([person])

    def shown(links: list[Link]) -> list[Found]:
        return sorted((found(link, entries) for link in links), key=lambda each: (-each.confidence, each.label))

    occupations = shown(person.occupations)
    if not occupations:
        scored_as = scorer.profiles([person])[0]
        occupations = occupations_of(scorer.model.embedder, scored_as) if scored_as.items else []
    return ProfileView(user, shown(person.skills), occupations, person.conditions.location)


def correct(workspace: Workspace, user: str, add: Sequence[str], remove: Sequence[str], occupations: bool) -> None:
    require(workspace.graph, "User", user)
    kind = "Occupation" if occupations else "Skill"
    people.correct(
        workspace.graph,
        user,
        add=[known_concept(workspace, kind, name) for name in add],
        remove=[known_concept(workspace, kind, name) for name in remove],
    )
