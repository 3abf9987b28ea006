"""Entering a person by hand, and correcting what is held on them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from cypher.core.entities import Place
from cypher.core.errors import ConflictError, InputError, NotFoundError
from cypher.core.facts import FACT_KINDS, TITLED, Fact, FactKind
from cypher.store import people
from cypher.store.facts import read_facts
from cypher.store.loading import pin_encoder
from cypher.store.records import absent
from cypher.store.taxonomy import count_demand
from ingest.linking.linker import Document
from ingest.linking.titles import with_vectors
from ingest.own_licences import stored_licences
from ingest.parsing.cv.career import with_implied
from ingest.parsing.requirements.licences import LicenceTable
from ingest.resolving import with_known_licences
from ingest.rows.people import UnreadableFactError, read_fact
from ingest.values.places.gazetteer import name_of
from recommender.actions.loading import id_for, load_and_rank, own_client, refuse_if_erased
from recommender.actions.suggesting import kind_of
from recommender.naming import concepts_named
from recommender.permits import Right, note, permit, require_client
from recommender.subjects import home_place
from recommender.workspace import Workspace

Typed = Sequence[tuple[str, str]]  # each a kind of fact, and its value


def add_person(workspace: Workspace, user: str, facts: Typed, skills: Sequence[str]) -> str:
    """Returns their id, which is a random one if `user` is empty."""
    permit(workspace, Right.CLIENTS)
    user = id_for(user)
    if not absent(workspace.graph, "User", [user]):
        raise ConflictError(f"Someone is already stored as {user!r}. Choose another reference, or correct them.")
    refuse_if_erased(workspace, user)
    concepts, (entered, home) = concepts_named(workspace, "Skill", skills), _read(workspace, facts)
    load_and_rank(workspace, own_client(workspace, {"id": user}))
    people.correct(workspace.graph, user, concepts, [])
    _store(workspace, user, entered, [], home)
    note(workspace, "added", [user])
    return user


def correct(
    workspace: Workspace,
    user: str,
    add: Sequence[str],
    remove: Sequence[str],
    occupations: bool,
    facts: Typed,
    forget: Typed,
) -> None:
    """Everything is checked before anything changes."""
    require_client(workspace, user)
    added, removed = (concepts_named(workspace, kind_of(occupations), names) for names in (add, remove))
    if strays := [each for each in removed if each.id not in workspace.knowledge().vocabulary.by_id]:
        raise NotFoundError(f"{user!r} has no such {strays[0].kind.lower()} as {strays[0].label!r}.")
    entered, home = _read(workspace, facts)
    held = read_facts(workspace.graph.read, [user])[user].facts if forget else ()
    forgotten = [fact for each in forget for fact in _held_as(user, held, *each)]
    if added or removed:
        people.correct(workspace.graph, user, added, removed)
    if entered or forgotten:
        _store(workspace, user, entered, forgotten, home)
    if added or removed or entered or forgotten:
        note(workspace, "corrected", [user])


def _kind(name: str) -> FactKind:
    if name not in FACT_KINDS:
        raise InputError(f"{name[:60]!r} is not a kind of fact. They are {', '.join(FACT_KINDS)}.")
    return name


def _held_as(user: str, held: Sequence[Fact], kind: str, value: str) -> list[Fact]:
    """An empty value stands for all of its kind. A role may be given with its dates, as it is shown."""
    alike = [fact for fact in held if fact.kind == _kind(kind)]
    wanted = " ".join(value.casefold().split())
    names = {fact: (fact.value.casefold(), fact.label.casefold(), fact.words.casefold(), "") for fact in alike}
    if found := [fact for fact in alike if wanted in names[fact]]:
        return found
    has = f"They have: {'; '.join(fact.words for fact in alike)}." if alike else "They have none."
    raise NotFoundError(f"{user!r} has no such {_kind(kind)} as {value[:100]!r}. {has}")


def _read(workspace: Workspace, typed: Typed) -> tuple[list[Fact], Place | None]:
    facts, home = [], None
    for name, text in typed:
        if _kind(name) == "home":
            home = home_place(workspace, text)
            facts.append(Fact("home", name_of(home), name_of(home)))
            continue
        try:
            read = read_fact(_kind(name), text)
        except UnreadableFactError as error:
            raise InputError(f"The {name} {error}.") from error
        if not read:
            raise InputError(
                f"{text[:60]!r} is not kept as a {name}. Breaks from work, private matters and a few words of a "
                "language never are."
            )
        facts += read
    if any(fact.kind in ("licence", "no_licence") for fact in facts):
        facts = with_known_licences(facts, LicenceTable(stored_licences(workspace.graph)))
    knowledge = workspace.knowledge()
    if any(fact.kind in TITLED for fact in facts):
        pin_encoder(workspace.graph, knowledge.encoder.name)
        if knowledge.vocabulary.has_occupations:
            document = Document("User", "", facts=facts, demand=count_demand(workspace.graph))
            facts = knowledge.linker.link([document])[0].facts
    return [replace(fact, basis="hand") for fact in with_vectors(knowledge.encoder, facts)], home


def _store(workspace: Workspace, user: str, entered: list[Fact], forgotten: list[Fact], home: Place | None) -> None:
    change = people.FactChange(entered, forgotten, home, partial(with_implied, today=date.today()))
    people.correct_facts(workspace.graph, user, change)
