"""Skills and occupations that someone types: what each is read as, and what else they may have meant."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cypher.core.concepts import Concept
from cypher.core.errors import NotFoundError
from cypher.store.taxonomy import named_by_jobs
from ingest.linking.titles import differ_in_rank, line_of_work
from ingest.linking.vocabulary import bare, invent, key
from ingest.parsing.requirements.levels import marked_level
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


class Target(NamedTuple):
    """Where a route is to lead. With no `occupation`, it goes by the jobs that have its title."""

    title: str
    occupation: Concept | None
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
            namings.append(Naming(concept, None if _is_its_own(name, concept) else _read_as(name, concept)))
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


def _is_its_own(name: str, concept: Concept) -> bool:
    return name == concept.id or key(name) in (key(concept.label), key(bare(concept.label)))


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


def read_target(workspace: Workspace, name: str, is_a_title: Callable[[str], bool]) -> Target:
    """The occupation that it surely is, or else a title that jobs have, or else the nearest occupation."""
    knowledge, title = workspace.knowledge(), " ".join(name.split())[:_SHOWN]
    concept = knowledge.vocabulary.find("Occupation", name)
    if concept and concept.invented and concept.id not in named_by_jobs(workspace.graph, "Occupation"):
        concept = None
    if concept and _is_its_own(name, concept):
        return Target(concept.label, concept, None)
    if concept and differ_in_rank(title, concept.label):  # an alias can be loose, as "HR director" is for an officer
        concept = None
    concept = concept or knowledge.everyday.meant("Occupation", name)
    if concept is None and marked_level(title) in ("entry", "senior"):
        concept = knowledge.vocabulary.find("Occupation", line_of_work(title))
    by_title = f"{title!r} is no one occupation, so the route goes by the jobs with that title."
    if concept is None and is_a_title(title):
        return Target(title, None, by_title)
    words = title.split()
    endings = (" ".join(words[start:]) for start in range(max(len(words) - 1, 1)))  # without a sector, say
    likely = [concept] if concept else next(filter(None, map(knowledge.everyday.likely_occupations, endings)), [])
    if not likely:
        raise NotFoundError(_not_known("Occupation", name, suggest(workspace, "Occupation", name, SUGGESTIONS)))
    if alike := [each for each in likely if each is concept or not differ_in_rank(title, each.label)]:
        return Target(title, alike[0], _read_as(name, alike[0]))
    return Target(title, None, by_title)
