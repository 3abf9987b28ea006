"""The built-in sample. Everything in it is synthetic: the taxonomy is written for it, and the rest is generated."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from cypher.graph import Row
from cypher.taxonomy import Concept, Edge, write_taxonomy
from ingest.vocabulary import own_id
from recommender.api import CareerKG

USER = "user_99"
TOWNS = ("Leeds", "Manchester", "Bristol", "Birmingham", "London")
DESK_SECTORS = ("software and IT", "data and research", "finance", "marketing and design")
LEVELS = (("Junior ", 0.85), ("", 1.0), ("", 1.0), ("", 1.05), ("Senior ", 1.25))


@dataclass(frozen=True)
class Role:
    label: str
    code: str
    pay: int
    sector: str
    essential: list[str]
    common: list[str]

    @property
    def title(self) -> str:
        return " ".join(word if word.isupper() else word.capitalize() for word in self.label.split())


def roles() -> list[Role]:
    found, sector, common = [], "", list[str]()
    for line in Path(__file__).with_name("demo_taxonomy.txt").read_text(encoding="utf-8").splitlines()[1:]:
        head, listed = line.split(": ")
        if role := re.fullmatch(r"(.+) \((\d+), (\d+)\)", head):
            found.append(Role(role[1], role[2], 1000 * int(role[3]), sector, listed.split("; "), common))
        else:
            sector, common = head.removeprefix("= "), listed.split("; ")
    return found


def taxonomy() -> tuple[list[Concept], list[Edge]]:
    concepts: dict[str, Concept] = {}

    def concept(kind: str, label: str, code: str = "") -> str:
        return concepts.setdefault(own_id(kind, label), Concept(own_id(kind, label), kind, label, "file", code=code)).id

    edges: dict[Edge, None] = {}
    for role in roles():
        occupation = concept("Occupation", role.label, role.code)
        edges[occupation, "broader", concept("IscoGroup", role.sector)] = None
        for relation, skills in (("essential_skill", role.essential), ("optional_skill", role.common)):
            edges |= {(occupation, relation, concept("Skill", skill)): None for skill in skills}
        edges |= {
            (concept("Skill", skill), "broader", concept("SkillGroup", role.sector)): None for skill in role.essential
        }
    return list(concepts.values()), list(edges)


def _job(number: int, role: Role, rng: random.Random) -> Row:
    level, factor = rng.choice(
        LEVELS if role.pay >= 30_000 and not re.search("manager|teacher|nurse", role.label) else LEVELS[1:4]
    )
    low = round(role.pay * factor * rng.uniform(0.92, 1.05), -3)
    return {
        "id": f"job_{number}",
        "title": level + role.title,
        "skills": rng.sample(role.essential, len(role.essential) - rng.randint(0, 2)) + rng.sample(role.common, 2),
        "optional_skills": rng.sample(role.common, 1),
        "occupations": [role.label],
        "location": f"{rng.choice(TOWNS)}, UK",
        "remote": role.sector in DESK_SECTORS and rng.random() < 0.3,
        "salary": f"£{low:.0f} - £{low + 4000:.0f} a year",
        "employment_type": rng.choices(["full-time", "part-time", "contract"], [8, 1, 1])[0],
    }


def _person(number: int, role: Role, earlier: Role, rng: random.Random) -> Row:
    def duties(of: Role, count: int) -> str:
        skills = rng.sample(of.essential, count)
        return "\n".join(f"{a[0].upper()}{a[1:]}, and {b}." for a, b in zip(skills[::2], skills[1::2], strict=True))

    changed = rng.randint(2017, 2023)
    history = (
        f"{role.title}, {changed} - present\n{duties(role, 4)}\n{earlier.title}, {changed - 4} "
        f"- {changed}\n{duties(earlier, 2)}"
    )
    text = f"Experience\n{history}\nSkills\n{', '.join(rng.sample(role.common, 3))}"
    return {"id": f"user_{number}", "text": text, "location": f"{rng.choice(TOWNS)}, UK"}


def sample(seed: int = 0, people: int = 120, jobs: int = 210) -> tuple[list[Row], list[Row]]:
    """People as short CVs, each with an earlier job in the same sector that paid no more, and vacancies."""
    rng, every = random.Random(seed), roles()
    persons = []
    for number in range(1, people + 1):
        role = every[(number + 38) % len(every)]
        persons.append(
            _person(number, role, rng.choice([r for r in every if r.sector == role.sector and r.pay <= role.pay]), rng)
        )
    return persons, [_job(number, every[number % len(every)], rng) for number in range(1, jobs + 1)]


def prepare(kg: CareerKG) -> None:
    """Load the sample and train, unless that is done already."""
    if kg.graph.state().model_version:
        kg.refresh()
        return
    concepts, edges = taxonomy()
    write_taxonomy(kg.graph, concepts, edges, {concept.id: concept.kind for concept in concepts})
    people, jobs = sample()
    kg.ingest(users=people, jobs=jobs, source="demo")
    kg.train()
