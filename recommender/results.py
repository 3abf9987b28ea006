"""What the Python API returns. `--json` and the HTTP API give the same fields."""

from dataclasses import dataclass, field

from ingest.summary import Summary as Summary

MAIN_CONTRIBUTIONS = 10


@dataclass(frozen=True)
class Found:
    """A skill or occupation of a person, with the phrase that shows it where it came from text."""

    id: str
    label: str
    confidence: float = 1.0
    evidence: str | None = None
    inferred: bool = False


@dataclass(frozen=True)
class ProfileView:
    user: str | None
    skills: list[Found]
    occupations: list[Found]
    location: str | None = None


@dataclass(frozen=True)
class Terms:
    """`salary_comparable` is false where a pay filter could not be applied: pay is unknown, or in another currency."""

    location: str | None = None
    remote: bool | None = None
    employment_type: str | None = None
    salary: str | None = None
    salary_comparable: bool | None = None
    closes: str | None = None

    @property
    def words(self) -> list[str]:
        words = [self.location, "remote" if self.remote else None, self.employment_type, self.salary]
        if self.salary_comparable is False:
            words.append("pay not comparable" if self.salary else "pay unknown")
        if self.closes:
            words.append(f"closes {self.closes}")
        return [word for word in words if word]


@dataclass(frozen=True)
class Recommendation:
    job: str
    title: str
    rank: int
    q_value: float
    strength: str
    reason: str
    matched_skills: list[str]
    missing_skills: list[str]
    terms: Terms


@dataclass(frozen=True)
class Recommendations:
    user: str | None
    model_version: str
    recommendations: list[Recommendation]
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Candidate:
    user: str
    rank: int
    fit: float
    strength: str
    reason: str
    matched_skills: list[str]
    missing_skills: list[str]
    terms: Terms


@dataclass(frozen=True)
class Candidates:
    job: str
    title: str
    model_version: str
    candidates: list[Candidate]


@dataclass(frozen=True)
class Contribution:
    """`kind` is skill, occupation, feedback, location or redundancy."""

    id: str
    label: str
    value: float
    kind: str
    evidence: str | None = None


@dataclass(frozen=True)
class Node:
    id: str
    label: str
    kind: str


@dataclass(frozen=True)
class Relation:
    type: str
    forward: bool


@dataclass(frozen=True)
class GraphPath:
    """`relations[i]` joins `nodes[i]` and `nodes[i + 1]`. `kind` is shared skill, related skill or occupation."""

    kind: str
    nodes: list[Node]
    relations: list[Relation]


@dataclass(frozen=True)
class Related:
    """A skill that the job asks for, and one that the person has next to it in the taxonomy."""

    wanted: str
    held: Found


@dataclass(frozen=True)
class Explanation:
    """With SHAP, `baseline` plus `contributions` is `q_value`. With both methods, LIME's are in `lime`."""

    user: str | None
    job: str
    title: str
    model_version: str
    rank: int | None
    q_value: float
    strength: str
    sentence: str
    why_not: str | None
    matched_skills: list[Found]
    related_skills: list[Related]
    missing_skills: list[str]
    paths: list[GraphPath]
    terms: Terms
    method: str
    baseline: float
    contributions: list[Contribution]
    lime: list[Contribution]

    @property
    def main_contributions(self) -> list[Contribution]:
        """The ten largest, and the rest as one."""
        by_size = sorted(self.contributions, key=lambda c: -abs(c.value))
        main = sorted(by_size[:MAIN_CONTRIBUTIONS], key=lambda c: -c.value)
        if rest := by_size[MAIN_CONTRIBUTIONS:]:
            main.append(Contribution("rest", f"{len(rest)} smaller ones", sum(c.value for c in rest), "rest"))
        return main


@dataclass(frozen=True)
class SkillAdvice:
    """Of the near jobs that ask for the skill: how many become a stronger match, and their mean gain in fit."""

    id: str
    label: str
    jobs_opened: int
    jobs_asking: int
    gain: float
    examples: list[str]


@dataclass(frozen=True)
class Step:
    id: str
    label: str
    skills_to_gain: list[str]
    open_jobs: int


@dataclass(frozen=True)
class Advice:
    user: str | None
    model_version: str
    skills: list[SkillAdvice]
    start: Found | None = None
    route: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class Training:
    model_version: str
    people_ranked: int
    notes: list[str] = field(default_factory=list)
