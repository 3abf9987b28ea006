"""The demo's taxonomy, people and jobs."""

import random
import re
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from cypher.core.concepts import Concept, Edge
from cypher.store.graph import Row
from ingest.linking.vocabulary import own_id

TOWNS = ("Leeds", "Manchester", "Bristol", "Birmingham", "London")
DESK_SECTORS = ("software and IT", "data and research", "finance", "marketing and design")
LEVELS = (("Junior ", 0.85), ("", 1.0), ("", 1.0), ("", 1.05), ("Senior ", 1.25))
EMPLOYERS = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Willow")  # each "... Example Ltd"
NEWEST = date(2026, 12, 18)
DEGREE_FROM, EXPERIENCE_FROM = 38_000, 27_000  # pounds a year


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
    for line in Path(__file__).with_name("taxonomy.txt").read_text(encoding="utf-8").splitlines()[1:]:
        head, listed = line.split(": ")
        if role := re.fullmatch(r"(.+) \((\d+), (\d+)\)", head):
            found.append(
                Role(
                    label=role[1],
                    code=role[2],
                    pay=1000 * int(role[3]),
                    sector=sector,
                    essential=listed.split("; "),
                    common=common,
                )
            )
        else:
            sector, common = head.removeprefix("= "), listed.split("; ")
    return found


def taxonomy() -> tuple[list[Concept], list[Edge]]:
    concepts: dict[str, Concept] = {}

    def concept(kind: str, label: str, code: str = "") -> str:
        return concepts.setdefault(own_id(kind, label), Concept(own_id(kind, label), kind, label, "file", code=code)).id

    edges: list[Edge] = []
    for role in roles():
        occupation = concept("Occupation", role.label, role.code)
        edges.append(Edge(occupation, "broader", concept("IscoGroup", role.sector)))
        edges += [Edge(occupation, "essential_skill", concept("Skill", skill)) for skill in role.essential]
        edges += [Edge(occupation, "optional_skill", concept("Skill", skill)) for skill in role.common]
        group = concept("SkillGroup", role.sector)
        edges += [Edge(concept("Skill", skill), "broader", group) for skill in role.essential]
    return list(concepts.values()), list(dict.fromkeys(edges))


def _job(number: int, role: Role, rng: random.Random) -> Row:
    has_levels = role.pay >= 30_000 and not re.search("manager|teacher|nurse", role.label)
    level, factor = rng.choice(LEVELS if has_levels else LEVELS[1:4])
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


def _advert(job: Row, role: Role, rng: random.Random) -> Row:
    """The job with an employer, a link and an advert that says who may apply."""
    employer = f"{rng.choice(EMPLOYERS)} Example Ltd"
    lines = [f"{employer} has an opening in {job['location'].split(',')[0]}."]
    if job["title"].startswith("Junior") or role.pay < EXPERIENCE_FROM:
        lines.append("No experience is needed.")
    else:
        years = rng.randint(5, 7) if job["title"].startswith("Senior") else rng.randint(2, 3)
        lines.append(f"You have at least {years} years of experience.")
    if role.pay >= DEGREE_FROM and role.code.startswith(("1", "2")):
        lines.append(
            rng.choice(["You need a degree.", "You need a degree or equivalent experience.", "A degree is preferred."])
        )
    extras = ["A full driving licence is required.", "Fluent Polish is an advantage.", "Open to existing staff only."]
    lines += [line for line in extras if rng.random() < 0.06]
    return job | {
        "employer": employer,
        "url": f"https://jobs.example.org/{job['id']}",
        "description": "\n".join(lines),
        "posted": (NEWEST - timedelta(days=rng.randrange(45))).isoformat(),
        "positions": rng.choices([1, 2, 5], [8, 2, 1])[0],
    }


def _person(number: int, role: Role, earlier: Role, rng: random.Random) -> Row:
    def duties(of: Role, count: int) -> str:
        skills = rng.sample(of.essential, count)
        return "\n".join(f"{a[0].upper()}{a[1:]}, and {b}." for a, b in zip(skills[::2], skills[1::2], strict=True))

    changed = rng.randint(2017, 2023)
    lines = [
        "Experience",
        f"{role.title}, {changed} - present",
        duties(role, 4),
        f"{earlier.title}, {changed - 4} - {changed}",
        duties(earlier, 2),
        "Skills",
        ", ".join(rng.sample(role.common, 3)),
    ]
    return {"id": f"user_{number}", "text": "\n".join(lines), "location": f"{rng.choice(TOWNS)}, UK"}


def bare_records(seed: int = 0, people: int = 120, jobs: int = 210) -> tuple[list[Row], list[Row]]:
    """People as short CVs, each with an earlier job in the same sector that paid no more, and vacancies."""
    rng, every = random.Random(seed), roles()
    persons = []
    for number in range(1, people + 1):
        role = every[(number + 38) % len(every)]
        earlier = rng.choice([other for other in every if other.sector == role.sector and other.pay <= role.pay])
        persons.append(_person(number, role, earlier, rng))
    return persons, [_job(number, every[number % len(every)], rng) for number in range(1, jobs + 1)]


def records(seed: int = 0, people: int = 120, jobs: int = 210) -> tuple[list[Row], list[Row]]:
    """The same, with each vacancy's advert."""
    persons, vacancies = bare_records(seed, people, jobs)
    rng, every = random.Random(seed), roles()
    return persons, [_advert(job, every[number % len(every)], rng) for number, job in enumerate(vacancies, 1)]
