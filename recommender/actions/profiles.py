"""What is known of a person: found in a text, or held on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from cypher.core.entities import Link
from cypher.core.facts import YES, Fact, value_of
from cypher.store.records import read_person
from cypher.store.requirements import in_order
from cypher.store.taxonomy import read_concepts
from ingest.linking.linker import Document
from ingest.own_licences import stored_licences
from ingest.parsing.cv.career import with_implied
from ingest.parsing.requirements.advert import requirements_of
from ingest.parsing.requirements.licences import LicenceTable
from ingest.resolving import description_of
from ingest.rows.adverts import title_of_document
from ingest.values.cells import cell
from ingest.values.places.gazetteer import name_of
from recommender.permits import Right, permit, see_client
from recommender.reasons.occupations import occupations_of
from recommender.results import FactView, Found, ProfileView, RoleView
from recommender.subjects import read_cv
from recommender.workspace import Workspace


def extract(workspace: Workspace, text: str, job: bool, name: str = "") -> ProfileView:
    permit(workspace, Right.CLIENTS)
    linker = workspace.knowledge().linker
    labels = {id_: label for id_, label, _ in (*linker.matcher.skills, *linker.matcher.occupations)}
    if job:
        text = cell(text)
        title = title_of_document(text)
        linked = linker.link([Document("Job", text, title=title)])[0]
        licences = LicenceTable(stored_licences(workspace.graph))
        asked = in_order(requirements_of(title, description_of(text), {}, licences))
        return ProfileView(None, _shown(linked.skills, labels), _shown(linked.occupations, labels), requirements=asked)
    linked, town, home = read_cv(workspace, text, name)
    facts = linked.facts + ([Fact("home", name_of(home), name_of(home), town)] if home else [])
    view = ProfileView(None, _shown(linked.skills, labels), _shown(linked.occupations, labels))
    return _with_facts(workspace, view, with_implied(facts, date.today()))


def profile(workspace: Workspace, user: str) -> ProfileView:
    """Needs no model, except to infer an occupation."""
    see_client(workspace, user)
    graph, person = workspace.graph, read_person(workspace.graph, user)
    labels = {concept.id: concept.label for concept in read_concepts(graph, [link.id for link in person.links])}
    skills, occupations = (
        sorted(_shown(links, labels), key=lambda each: (-each.confidence, each.label))
        for links in (person.skills, person.occupations)
    )
    if person.skills and not occupations and graph.state().model_version:
        scorer = workspace.scorer()
        scored_as = scorer.profiles([person])[0]
        occupations = occupations_of(scorer.model.embedder, scored_as) if scored_as.items else []
    return _with_facts(workspace, ProfileView(user, skills, occupations), person.facts)


def _shown(links: Sequence[Link], labels: Mapping[str, str]) -> list[Found]:
    return [Found(link.id, labels[link.id], link.confidence, link.evidence) for link in links]


def _with_facts(workspace: Workspace, view: ProfileView, facts: Sequence[Fact]) -> ProfileView:
    def values(kind: str) -> list[str]:
        return [fact.value for fact in facts if fact.kind == kind]

    ids = [fact.occupation for fact in facts if fact.occupation]
    labels = {concept.id: concept.label for concept in read_concepts(workspace.graph, ids)} if ids else {}
    years = value_of(facts, "years")
    return replace(
        view,
        location=value_of(facts, "home"),
        roles=[RoleView(f.value, f.start, f.end, labels.get(f.occupation or "")) for f in facts if f.kind == "role"],
        level=value_of(facts, "level"),
        years=int(years) if years and years.isdigit() else None,
        education=value_of(facts, "education"),
        licences=values("licence"),
        languages=values("language"),
        goals=values("goal"),
        refusals=values("refusal"),
        hours=value_of(facts, "hours"),
        would_move=value_of(facts, "would_move") == YES,
        step_down=value_of(facts, "step_down") == YES,
        facts=[FactView(f.kind, f.value, f.words, f.evidence, f.basis, labels.get(f.occupation or "")) for f in facts],
    )
