"""Why a job is a person's kind of work, by the titles that the score compares."""

from typing import NamedTuple

import numpy as np

from cypher.core.entities import Person
from cypher.core.facts import Fact
from cypher.core.vectors import unit, unpack
from cypher.store.rankings import Verdict
from ingest.linking.vocabulary import bare
from models.ranking import config
from models.ranking.comparison import is_liked
from models.ranking.index import JobIndex
from models.ranking.items import OCCUPATION, SKILL, Profile

SAME_WORK = 0.87  # the cosine of two titles
_SENTENCES = {
    "wanted": "It is the kind of work that {who} want.",
    "same": "It is the same line of work as {their} role as {title}.",
    "close": "It is close to {their} work as {title}.",
    "earlier": "It is close to {their} earlier work as {title}.",
    "liked": "It is like a job that {who} looked at.",
    "done": "It is close to work that {who} have done.",
    "withheld": "It fits what is known of {their} interests.",
    "skills": "It is work that {their} skills point to.",
    "other": "It is not close to what is known of {their} work.",
}


class Ground(NamedTuple):
    """`kind` is a key of the sentences."""

    kind: str
    title: str = ""

    def without_history(self) -> Ground:
        """For someone who may know neither the person's titles nor which jobs they looked at."""
        return Ground("done" if self.title else "withheld" if self.kind == "liked" else self.kind)

    def sentence(self, who: str, their: str) -> str:
        return _SENTENCES[self.kind].format(who=who, their=their, title=self.title)


def main_role(person: Person) -> Fact | None:
    """The newest, unless the CV's headline names another."""
    roles = [fact for fact in person.facts if fact.kind == "role"]
    return next((role for role in roles if role.is_main), roles[0] if roles else None)


def current_role(person: Person) -> Fact | None:
    """The main one, unless they have left it for a role that they still hold."""
    main = main_role(person)
    held = (fact for fact in person.facts if fact.kind == "role" and fact.start and not fact.end)
    return next(held, main) if main and main.end else main


def ground_of(jobs: JobIndex, person: Person, profile: Profile, row: int, verdict: Verdict) -> Ground:
    if verdict.is_wanted:
        return Ground("wanted")
    work, main = jobs.table.work_vectors(row), main_role(person)
    roles = [fact for fact in person.facts if fact.kind == "role" and fact.vector]
    for role in sorted(roles, key=lambda role: role is not main):
        likeness = unpack([role.vector or b""])[0] @ work
        if likeness >= config.FAMILIAR_FROM:
            is_earlier = role is not main and role.end is not None
            kind = "same" if likeness >= SAME_WORK else "close"
            return Ground("earlier" if is_earlier else kind, role.value)
    for item in profile.items:
        is_like = item.work is not None and unit(item.work) @ work >= config.FAMILIAR_FROM
        if item.kind == OCCUPATION and (is_like or 0 <= item.row == jobs.table.occupations[row]):
            return Ground("close", item.evidence or bare(item.label))
        if is_like and is_liked(item):
            return Ground("liked")
    shares_a_skill = np.isin(jobs.skills_of(np.array([row])), profile.skill_rows).any()
    is_pointed_to = profile.of_kind(SKILL) and (verdict.strength != "weak" or shares_a_skill)
    return Ground("skills" if is_pointed_to else "other")
