"""The facts of a match, in words: what is shared, what is missing, and the job's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.graph import Row
from cypher.records import Entity
from ingest.pay import parse_pay
from ingest.vocabulary import bare
from models.facets import Filters
from models.model import Entry
from models.profiles import OCCUPATION, SKILL, Item, Profile, link_weight
from recommender.results import Terms


@dataclass(frozen=True)
class Match:
    """A job's skills, split by whether the person has them. The rarer and more essential come first."""

    matched: list[Item]
    missing: list[tuple[str, str]]  # id and label
    occupation: Item | None

    @classmethod
    def of(cls, profile: Profile, job: Entity, entries: dict[str, Entry]) -> "Match":
        held = {item.id: item for item in profile.items if item.kind in (SKILL, OCCUPATION)}
        wanted = sorted(
            (link for link in job.skills if link.id in entries),
            key=lambda link: (not link.essential, -entries[link.id].rarity * link_weight(link)),
        )
        return cls(
            [held[link.id] for link in wanted if link.id in held],
            [(link.id, entries[link.id].label) for link in wanted if link.id not in held],
            next((held[link.id] for link in job.occupations if link.id in held), None),
        )

    @property
    def labels(self) -> tuple[list[str], list[str]]:
        return [item.label for item in self.matched], [label for _, label in self.missing]

    def reason(self, who: str = "You") -> str:
        have, total = len(self.matched), len(self.matched) + len(self.missing)
        worked = f"{who} have experience in its occupation, {bare(self.occupation.label)}. " if self.occupation else ""
        if not total:
            return f"{worked}The job lists no skills, so the match rests on its title."
        if not have:
            return (
                f"{worked}{who} list none of its {total} skills, so the match rests on similar ones and on its title."
            )
        such = ", including" if have > 3 else ":"
        return (
            f"{worked}{who} have {have} of its {total} "
            f"skills{such} {in_words([item.label for item in self.matched[:3]])}."
        )


def in_words(labels: Sequence[str]) -> str:
    quoted = [f"“{bare(label)}”" for label in labels]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def title_of(job: Entity) -> str:
    return str(job.fields.get("title", job.id))


def terms_of(fields: Row, filters: Filters) -> Terms:
    amounts = dict.fromkeys(
        f"{fields[name]:,.2f}".removesuffix(".00") for name in ("salary_min", "salary_max") if name in fields
    )
    period, currency = fields.get("salary_period"), fields.get("salary_currency")
    words = ["up to" * ("salary_min" not in fields), "–".join(amounts), currency, period and f"per {period}"]
    comparable = (
        (period is not None and parse_pay(filters.salary).currency in (None, currency)) if filters.salary else None
    )
    salary = " ".join(filter(None, words)) if amounts else None
    return Terms(
        fields.get("location"),
        fields.get("remote"),
        fields.get("employment_type"),
        salary,
        comparable,
        fields.get("closes"),
    )
