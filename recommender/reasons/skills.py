"""What a job asks for, beside what a person has: met, covered, missing, or too unsure to speak of."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce

from cypher.core.entities import Job, Link, Person
from cypher.core.vectors import Floats, unit
from ingest.languages import english
from ingest.linking.vocabulary import bare, is_a_name
from ingest.linking.wording import content_words, long_stem
from models.ranking.embedder import DIMENSION, Entry
from models.ranking.items import OCCUPATION, SKILL, Profile, link_weight
from recommender.results import Found, Need

SURELY_ASKED = 0.8  # a link's confidence
OF_THE_JOB = 0.25  # the cosine, in the model, of a product and the job's title
HINTED_FROM = 0.42  # of a skill and a phrase or a role in a CV, from which the person may well have it
PRODUCT_HINTED_FROM = 0.52


class Wanted(NamedTuple):
    """A job's skill. One that `is_firm` is essential, specific and surely asked for, and so can be missing."""

    link: Link
    entry: Entry
    is_firm: bool


def wanted_by(job: Job, entries: Mapping[str, Entry], title: Floats, isco: int) -> list[Wanted]:
    """The essential, the specific and the rarer come first. `title`, in the model, and `isco` are the job's."""

    its_own = {row for link in job.occupations if link.id in entries for row in entries[link.id].covers.tolist()}

    def is_surely_asked(link: Link, entry: Entry) -> bool:
        """Text can be misread, so a product must belong with the job, and any other skill be its occupation's."""
        if link.evidence is None:
            return True
        if _is_an_example(entry.label, link.evidence) or english.EMPLOYERS_OWN_DOING.search(link.evidence):
            return False
        if is_a_name(entry.label, entry.origin):
            return entry.row < 0 or (float(entry.vector @ title) >= OF_THE_JOB and not entry.is_foreign_to(isco))
        return link.confidence >= SURELY_ASKED and entry.row in its_own

    def wanted(link: Link) -> Wanted:
        entry = entries[link.id]
        return Wanted(link, entry, link.essential and not entry.is_general and is_surely_asked(link, entry))

    def importance(each: Wanted) -> tuple[bool, bool, float]:
        return each.link.essential, each.is_firm, each.entry.rarity * link_weight(each.link)

    return sorted((wanted(link) for link in job.skills if link.id in entries), key=importance, reverse=True)


def _is_an_example(label: str, phrase: str | None) -> bool:
    """As Jira is in "track work with tools such as Jira"."""
    found = english.BEFORE_EXAMPLES.search(phrase or "")
    return bool(found and _stems(bare(label)).isdisjoint(_stems(found.string[: found.start()])))


@lru_cache(maxsize=16384)
def _stems(text: str) -> frozenset[str]:
    return frozenset(long_stem(word) for word in content_words(text) if word not in english.LIGHT_WORDS)


class Abilities:
    """What a person has, and what comes with it. The score counts the same skills as covered."""

    def __init__(self, person: Person, profile: Profile) -> None:
        self.profile = profile
        self._links = {link.id: link for link in person.links}
        self._items = [item for item in profile.items if item.kind in (SKILL, OCCUPATION)]
        self._held = {item.id: item for item in self._items}
        self._found: dict[str, Found] = {}
        last_wins = sorted(self._items, key=lambda item: (item.kind == SKILL, item.weight))
        self._covering = {row: item for item in last_wins for row in item.covers.tolist()}

    def held(self, id_: str) -> Found | None:
        if id_ not in self._found and (item := self._held.get(id_)):
            confidence = self._links[id_].confidence if id_ in self._links else 1.0
            self._found[id_] = Found(id_, item.label, confidence, item.evidence)
        return self._found.get(id_)

    def meeting(self, id_: str, entry: Entry, asks: str | None = None) -> Need | None:
        """How the person has this skill, if they do."""
        if id_ in self._held:
            return Need(id_, entry.label, "matched", asks, self.held(id_))
        if item := self._covering.get(entry.row):
            return Need(id_, entry.label, "related" if item.kind == SKILL else "occupation", asks, self.held(item.id))
        return None

    def shows_no_sign_of(self, entry: Entry, hinted_from: float = HINTED_FROM, by_roles: bool = True) -> bool:
        """A CV says more than its links do, so its words count, and its phrases' and its roles' meaning."""
        if not self._words:
            return True
        stems = _stems(bare(entry.label))
        if stems and stems <= self._words:
            return False
        if is_a_name(entry.label, entry.origin):
            hinted_from = max(hinted_from, PRODUCT_HINTED_FROM)
        vectors = (self._vectors[SKILL], self._vectors[OCCUPATION]) if by_roles else (self._vectors[SKILL],)
        return all((own @ entry.vector).max(initial=0) < hinted_from for own in vectors)

    @cached_property
    def _words(self) -> set[str]:
        return {stem for item in self._items if item.evidence for stem in _stems(f"{item.label} {item.evidence}")}

    @cached_property
    def _vectors(self) -> dict[int, Floats]:
        """Of the items that come from text, by their kind."""
        read = map_reduce((item for item in self._items if item.evidence), lambda i: i.kind, lambda i: i.vector)
        return {kind: unit(np.reshape(read.get(kind, []), (-1, DIMENSION))) for kind in (SKILL, OCCUPATION)}

    def needs(self, wanted: list[Wanted]) -> list[Need]:
        """Those that are met, and then those that are missing.

        Of a choice, such as "Java or Python", one is enough.
        """
        met = {each.link.id: self.meeting(each.link.id, each.entry, each.link.evidence) for each in wanted}
        needs = [need for need in met.values() if need]
        settled = {need.asks for need in needs if need.asks and english.ALTERNATIVES.search(need.asks)}
        for link, entry, is_firm in wanted:
            if is_firm and not met[link.id] and link.evidence not in settled and self.shows_no_sign_of(entry):
                needs.append(Need(link.id, entry.label, "missing", link.evidence, None))
                if link.evidence and english.ALTERNATIVES.search(link.evidence):
                    settled.add(link.evidence)
        return needs
