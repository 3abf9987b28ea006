"""What a person and a job share, and what is missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cypher.core.entities import Job, Link, Person
from ingest.linking.vocabulary import bare
from models.ranking.embedder import Entry
from models.ranking.items import link_weight
from recommender.results import Found

NAMED_SKILLS = 3


@dataclass(frozen=True)
class Match:
    """A job's skills, split by whether the person has them. The essential and the rarer come first."""

    matched: list[Found]
    missing: dict[str, str]  # labels by id
    occupation: Found | None
    has_skills: bool
    is_wanted: bool

    @classmethod
    def of(cls, person: Person, job: Job, entries: Mapping[str, Entry], is_wanted: bool) -> "Match":
        """`entries` are those of the job's links."""

        def importance(link: Link) -> tuple[bool, float]:
            return link.essential, entries[link.id].rarity * link_weight(link)

        held = {link.id: link for link in person.links if link.id in entries}
        wanted = sorted((link for link in job.skills if link.id in entries), key=importance, reverse=True)
        return cls(
            matched=[found(held[link.id], entries) for link in wanted if link.id in held],
            missing={link.id: entries[link.id].label for link in wanted if link.id not in held},
            occupation=next((found(held[link.id], entries) for link in job.occupations if link.id in held), None),
            has_skills=bool(person.skills),
            is_wanted=is_wanted,
        )

    @property
    def matched_labels(self) -> list[str]:
        return [skill.label for skill in self.matched]

    @property
    def missing_labels(self) -> list[str]:
        return list(self.missing.values())

    def reason(self, who: str = "You") -> str:
        have, total = len(self.matched), len(self.matched) + len(self.missing)
        if not total:
            skills = "The job lists no skills, so the match rests on its title."
        elif not self.has_skills:
            skills = f"{who} list no skills, so the match rests on its title."
        elif not have:
            skills = f"{who} list none of its {total} skills, so the match rests on similar ones and on its title."
        else:
            such = ", including" if have > NAMED_SKILLS else ":"
            skills = f"{who} have {have} of its {total} skills{such} {in_words(self.matched_labels[:NAMED_SKILLS])}."
        sentences = [f"It is the kind of work that {who.lower()} want."] if self.is_wanted else []
        if self.occupation:
            sentences.append(f"{who} have experience in its occupation, {bare(self.occupation.label)}.")
        return " ".join([*sentences, skills])


def found(link: Link, entries: Mapping[str, Entry]) -> Found:
    return Found(link.id, entries[link.id].label, link.confidence, link.evidence)


def in_words(labels: Sequence[str]) -> str:
    *others, last = [f"“{bare(label)}”" for label in labels]
    return f"{', '.join(others)} and {last}" if others else last
