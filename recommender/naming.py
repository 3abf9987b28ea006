"""Skills and occupations that someone types: what each is read as, and what else they may have meant."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from cypher.core.concepts import Concept
from cypher.core.errors import NotFoundError
from cypher.store.taxonomy import count_demand, named_by_jobs
from ingest.linking.vocabulary import bare, invent, key
from ingest.values.cells import is_prose
from recommender.workspace import Workspace

SUGGESTIONS = 3
NAMES_WITH_SUGGESTIONS = 5  # in one request, since each search takes a while
TYPO_FROM = 82  # the percentage of its letters that a name shares with a label
_SHOWN = 100  # characters of a name


class Naming(NamedTuple):
    """`note` says how the name was read, unless it is the concept's own. With no concept, it says why."""

    concept: Concept | None
    note: str | None


def suggest(workspace: Workspace, kind: str, text: str, count: int) -> list[Concept]:
    """A label that only people named is theirs, and is never suggested to others."""
    return workspace.knowledge().everyday.suggest(kind, text, count, named_by_jobs(workspace.graph, kind))


def read_names(workspace: Workspace, kind: str, names: Sequence[str]) -> list[Naming]:
    if not names:
        return []
    knowledge, namings, unknown = workspace.knowledge(), [], 0
    public = cache(partial(named_by_jobs, workspace.graph, kind))
    for name in names:
        concept = knowledge.vocabulary.find(kind, name) or knowledge.everyday.meant(kind, name)
        if concept and (not concept.invented or concept.id in public()):
            is_its_own = name == concept.id or key(name) in (key(concept.label), key(bare(concept.label)))
            namings.append(Naming(concept, None if is_its_own else _read_as(name, concept)))
            continue
        unknown += 1
        nearest = suggest(workspace, kind, name, SUGGESTIONS) if unknown <= NAMES_WITH_SUGGESTIONS else []
        namings.append(_unknown(kind, name, concept, nearest))
    return namings


def _unknown(kind: str, name: str, stored: Concept | None, nearest: Sequence[Concept]) -> Naming:
    """It is a concept of its own, unless it is no label, or a slip, or a word for several occupations."""
    from rapidfuzz import fuzz

    is_a_label = 0 < len(name.strip()) <= _SHOWN and not is_prose(name) and "://" not in name
    is_a_slip = any(fuzz.ratio(key(name), key(bare(concept.label))) >= TYPO_FROM for concept in nearest)
    if stored or (is_a_label and not is_a_slip and not (nearest and kind == "Occupation")):
        note = f"{name[:_SHOWN]!r} is in no taxonomy, so it counts as its own {kind.lower()}.{_hint(nearest)}"
        return Naming(stored or invent(kind, " ".join(name.split())), note)
    return Naming(None, _not_known(kind, name, nearest))


def _read_as(name: str, concept: Concept) -> str:
    return f"{name[:_SHOWN]!r} is read as {concept.label!r}."


def _not_known(kind: str, name: str, nearest: Sequence[Concept]) -> str:
    return f"{name[:_SHOWN]!r} is not a known {kind.lower()}.{_hint(nearest)}"


def _hint(nearest: Sequence[Concept]) -> str:
    return f" Nearest: {'; '.join(concept.label for concept in nearest)}." if nearest else ""


def concepts_named(workspace: Workspace, kind: str, names: Sequence[str]) -> list[Concept]:
    """A concept for each name, or an error that names the nearest labels."""
    concepts = []
    for concept, note in read_names(workspace, kind, names):
        if concept is None:
            raise NotFoundError(note)
        concepts.append(concept)
    return concepts


def occupation_named(workspace: Workspace, name: str) -> tuple[Concept, str | None]:
    """With how the name was read. A word for several, such as "cleaner", is the one that has the most jobs."""
    concept, note = read_names(workspace, "Occupation", [name])[0]
    if concept and (not concept.invented or concept.id in named_by_jobs(workspace.graph, "Occupation")):
        return concept, note
    likely, demand = workspace.knowledge().everyday.likely_occupations(name), count_demand(workspace.graph)
    if not likely:
        raise NotFoundError(_not_known("Occupation", name, suggest(workspace, "Occupation", name, SUGGESTIONS)))
    best, *others = sorted(likely, key=lambda each: -demand.get(each.id, 0))
    also = f" It could also be: {'; '.join(each.label for each in others[:SUGGESTIONS])}." if others else ""
    return best, _read_as(name, best) + also
