"""What the Python API returns. `--json` and the HTTP API give the same fields."""

from dataclasses import dataclass, field
from datetime import date

from cypher.core.accounts import Account as Account
from cypher.core.accounts import ApiKey as ApiKey
from cypher.core.accounts import AuditEntry as AuditEntry
from cypher.core.accounts import Client as Client
from cypher.core.courses import Course as Course
from cypher.core.entities import EDUCATION, LEVELS
from cypher.core.entities import Requirement as Requirement
from ingest.summary import Summary as Summary

MAIN_CONTRIBUTIONS = 10
FACT_NAMES = {
    "role": "Role",
    "level": "Level",
    "years": "Years of work",
    "education": "Education",
    "licence": "Licence",
    "no_licence": "Does not hold",
    "language": "Language",
    "goal": "Wants",
    "refusal": "Does not want",
    "hours": "Hours",
    "home": "Home",
    "would_move": "Would move",
    "step_down": "Would take a step down",
}
FACT_HINTS = {
    "role": 'A title and its dates, such as "Chef, 2019 - 2024" or "Porter, since 2024".',
    "level": f"One of {', '.join(LEVELS)}.",
    "years": "Years of work.",
    "education": f"One of {', '.join(EDUCATION)}.",
    "licence": "A licence that they hold.",
    "no_licence": "A licence that they do not hold.",
    "language": "A language that they can work in.",
    "goal": "Work that they want.",
    "refusal": "Work that they do not want.",
    "hours": "full-time or part-time.",
    "home": "Their town.",
    "would_move": "Yes or no: whether they would move for a job, also to another country.",
    "step_down": "Yes or no: whether a job below their level is as good to them.",
}
_IF_HELD = "If it is already held, add it to the CV."
STATUS_NAMES = {"unmet": "Not met", "unknown": "Check first", "met": "Met"}


@dataclass(frozen=True)
class Found:
    """A skill or occupation of a person, with the phrase that shows it where it came from text."""

    id: str
    label: str
    confidence: float = 1.0
    evidence: str | None = None
    inferred: bool = False


@dataclass(frozen=True)
class RoleView:
    """With a `start` and no `end` it is current. `occupation` is the label of its occupation, or of a broader group."""

    title: str
    start: str | None
    end: str | None
    occupation: str | None


@dataclass(frozen=True)
class FactView:
    """`label` has a role's dates too. `basis` is text, column, implied or hand."""

    kind: str
    value: str
    label: str
    evidence: str | None
    basis: str
    occupation: str | None

    @property
    def name(self) -> str:
        return FACT_NAMES[self.kind]

    @property
    def note(self) -> str:
        """What a role is read as, and where any other fact comes from."""
        source = {"hand": "entered by hand", "column": "from the record", "implied": f"from {self.evidence}"}.get(
            self.basis
        )
        if self.kind == "role":
            return "; ".join(filter(None, [self.occupation and f"read as {self.occupation}", source]))
        return source or f"“{self.evidence}”"


@dataclass(frozen=True)
class ProfileView:
    """`facts` has each of the person's facts with its evidence. `requirements` are those of an advert.

    `notes` say how the names in a correction were read.
    """

    user: str | None
    skills: list[Found]
    occupations: list[Found]
    location: str | None = None
    requirements: list[Requirement] = field(default_factory=list)
    roles: list[RoleView] = field(default_factory=list)
    level: str | None = None
    years: int | None = None
    education: str | None = None
    licences: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    hours: str | None = None
    would_move: bool = False
    step_down: bool = False
    facts: list[FactView] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Terms:
    """`location` is as written, and `places` as read.

    `salary_comparable` is false where a pay filter could not be applied: pay is unknown, or in another currency.
    """

    location: str | None = None
    remote: bool | None = None
    employment_type: str | None = None
    salary: str | None = None
    salary_comparable: bool | None = None
    closes: str | None = None
    places: list[str] = field(default_factory=list)
    remote_in: list[str] = field(default_factory=list)
    employment_types: list[str] = field(default_factory=list)

    @property
    def _where(self) -> str | None:
        """With the place as read, where what was written does not show it: a street, say."""
        written, first = (self.location or "").casefold(), self.places[0] if self.places else ""
        if "," in first and first.split()[0].strip(",").casefold() not in written:
            return f"{self.location} ({first})" if self.location else first
        return self.location

    @property
    def words(self) -> list[str]:
        remote = f"remote within {' or '.join(self.remote_in)}" if self.remote_in else "remote"
        words = [self._where, remote if self.remote else None, " / ".join(self.employment_types), self.salary]
        if self.salary_comparable is False:
            words.append("pay not comparable" if self.salary else "pay unknown")
        if self.closes:
            words.append(f"closes {self.closes}")
        return [word for word in words if word]


@dataclass(frozen=True)
class Vacancy:
    """What every answer says of a job. `kept` has the further columns that its load kept, by header."""

    job: str
    title: str
    employer: str | None
    url: str | None
    how_to_apply: str | None
    posted: str | None
    positions: int | None
    kept: dict[str, str]
    requirements: list[Requirement]

    @property
    def posting_words(self) -> list[str]:
        words = [f"posted {self.posted}"] if self.posted else []
        return [*words, f"{self.positions:,} positions"] if self.positions and self.positions != 1 else words

    @property
    def asks(self) -> list[str]:
        """What an applicant must have. A level that is only implied is left out."""
        stated = (each for each in self.requirements if (each.kind, each.basis) != ("level", "implied"))
        return [each.words for each in stated if each.essential]


@dataclass(frozen=True)
class JobListing(Vacancy):
    """`copies` are the ids of other jobs that are the same advert."""

    terms: Terms
    open: bool
    copies: list[str]


@dataclass(frozen=True)
class JobSearch:
    """`total` counts adverts, each once."""

    words: str
    total: int
    page: int
    pages: int
    jobs: list[JobListing]


@dataclass(frozen=True)
class JobView(Vacancy):
    terms: Terms
    open: bool
    description: str | None
    occupations: list[Found]
    skills: list[Found]
    copies: list[JobListing]

    @property
    def has_expired(self) -> bool:
        return self.terms.closes is not None and self.terms.closes < date.today().isoformat()


@dataclass(frozen=True)
class Check:
    """What a job `asks` or offers, and whether that is met, unmet or unknown.

    `note` is what is known of the person, where it matters. `evidence` is the advert's words. One that
    `is_decisive` keeps the match from being strong.
    """

    kind: str
    asks: str
    status: str
    note: str | None = None
    evidence: str | None = None
    is_decisive: bool = False

    @property
    def words(self) -> str:
        return f"{self.asks} ({self.note})" if self.note else self.asks

    @property
    def status_name(self) -> str:
        return STATUS_NAMES[self.status]


@dataclass(frozen=True, kw_only=True)
class Checked:
    """`distance_km` is from the person's home. It is None if either is not placed, or the work is done from home."""

    checks: list[Check]
    distance_km: float | None

    @property
    def distance_words(self) -> list[str]:
        if self.distance_km is None:
            return []
        return [f"{self.distance_km:,.0f} km away" if self.distance_km >= 1 else "in the same town"]


@dataclass(frozen=True)
class Recommendation(Vacancy, Checked):
    rank: int
    q_value: float
    strength: str
    reason: str
    matched_skills: list[str]
    covered_skills: list[str]
    missing_skills: list[str]
    terms: Terms


@dataclass(frozen=True)
class Recommendations:
    """`place`, here and in other answers, says how the filter's location was read."""

    user: str | None
    model_version: str
    recommendations: list[Recommendation]
    notes: list[str] = field(default_factory=list)
    place: str | None = None


@dataclass(frozen=True)
class Candidate(Checked):
    user: str
    rank: int
    fit: float
    strength: str
    reason: str
    matched_skills: list[str]
    covered_skills: list[str]
    missing_skills: list[str]
    terms: Terms
    counsellor: str | None = None


@dataclass(frozen=True)
class Candidates(Vacancy):
    model_version: str
    candidates: list[Candidate]
    place: str | None = None


@dataclass(frozen=True)
class Contribution:
    """`kind` is skill, occupation, goal, feedback, location, would_move, check, appeal or redundancy."""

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
    """A skill that the job asks for, and a near-equivalent that the person has."""

    wanted: str
    held: Found


@dataclass(frozen=True)
class Need:
    """A skill that a job asks for, with the advert's words in `asks`.

    `status` is matched, related, occupation or missing. `held` is the skill or the occupation that meets it.
    """

    id: str
    label: str
    status: str
    asks: str | None
    held: Found | None

    @property
    def status_name(self) -> str:
        return {"matched": "Has", "missing": "Missing"}.get(self.status, "Covered")

    @property
    def answer(self) -> str:
        """How it is met, where that is not plain."""
        if self.held and self.status == "occupation":
            return f"Comes with work as {self.held.evidence or self.held.label}"
        return f"Close to {self.held.label}" if self.held and self.status == "related" else ""


@dataclass(frozen=True)
class Explanation(Vacancy, Checked):
    """With SHAP, `baseline` plus `contributions` is `q_value`. With both methods, LIME's are in `lime`."""

    user: str | None
    model_version: str
    rank: int | None
    q_value: float
    strength: str
    sentence: str
    why_not: str | None
    needs: list[Need]
    matched_skills: list[Found]
    related_skills: list[Related]
    missing_skills: list[str]
    paths: list[GraphPath]
    terms: Terms
    method: str
    baseline: float
    contributions: list[Contribution]
    lime: list[Contribution]
    place: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def main_contributions(self) -> list[Contribution]:
        """The ten largest, and the rest as one."""
        by_size = sorted(self.contributions, key=lambda c: -abs(c.value))
        main = sorted(by_size[:MAIN_CONTRIBUTIONS], key=lambda c: -c.value)
        if rest := by_size[MAIN_CONTRIBUTIONS:]:
            main.append(Contribution("rest", f"{len(rest)} smaller ones", sum(c.value for c in rest), "rest"))
        return main


@dataclass(frozen=True)
class OpenedJob:
    job: str
    title: str
    employer: str | None
    location: str | None = None


@dataclass(frozen=True)
class SkillAdvice:
    """Something to gain, of the `kind` skill, licence or education.

    Of the jobs within reach that ask for it, `jobs` are those that it would open, and `examples` their first titles.
    `gain` is their mean gain in fit.
    """

    id: str
    label: str
    kind: str
    jobs_opened: int
    jobs_asking: int
    gain: float
    examples: list[str]
    jobs: list[OpenedJob]
    courses: list[Course] = field(default_factory=list)

    @property
    def words(self) -> str:
        jobs = f"{self.jobs_opened} job{'s' * (self.jobs_opened > 1)} within reach"
        if self.kind != "skill":
            return f"It would open {jobs}. {_IF_HELD}"
        others = self.jobs_asking - self.jobs_opened
        also = f", and one of several for {others} more" if others else ""
        return f"It is the only skill missing for {jobs}{also}. {_IF_HELD}"


@dataclass(frozen=True)
class Step:
    """`licences` and `education` are what it usually needs and the person lacks. Its jobs usually ask for `years`.

    `movers` counts the people in the graph who made this move, if there are five or more. Work that is often
    regulated, and whose licence is not known, `may_need_a_licence`.
    """

    id: str
    label: str
    skills_to_gain: list[str]
    open_jobs: int
    level: str | None = None
    licences: list[str] = field(default_factory=list)
    may_need_a_licence: bool = False
    education: str | None = None
    years: int | None = None
    movers: int | None = None
    courses: list[Course] = field(default_factory=list)

    @property
    def nothing_to_gain(self) -> str:
        if self.skills_to_gain or self.qualifications:
            return ""
        return (
            "No one skill stands out: experience counts most" if self.open_jobs else "No open job shows what is asked"
        )

    @property
    def qualifications(self) -> list[str]:
        unnamed = ["a licence or registration, where the law asks for one"] if self.may_need_a_licence else []
        return [*self.licences, *unnamed, *filter(None, [self.education])]

    @property
    def words(self) -> list[str]:
        words = [f"{self.level} level"] if self.level else []
        if self.years:
            words.append(f"usually asks for {self.years} year{'s' * (self.years > 1)} in related work")
        return [*words, f"{self.movers:,} people here made this move"] if self.movers else words


@dataclass(frozen=True)
class Advice:
    """`notes` say how names were read, and if nothing would open a job."""

    user: str | None
    model_version: str
    skills: list[SkillAdvice]
    qualifications: list[SkillAdvice]
    start: Found | None = None
    route: list[Step] = field(default_factory=list)
    place: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def openings(self) -> list[SkillAdvice]:
        """Both kinds, those that open the most first."""
        return sorted([*self.qualifications, *self.skills], key=lambda each: -each.jobs_opened)


@dataclass(frozen=True)
class Reaction:
    """The event that stands for one of a person's jobs."""

    job: str
    title: str
    employer: str | None
    kind: str
    at: str


@dataclass(frozen=True)
class Training:
    model_version: str
    people_ranked: int
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ClientSearch:
    words: str
    total: int
    page: int
    pages: int
    clients: list[Client]


@dataclass(frozen=True)
class Shown:
    """A logged ranking in words. `asked` are its filters, and any skill that was tried."""

    at: str
    is_digest: bool
    asked: list[str]
    jobs: list[OpenedJob]
    model_version: str


@dataclass(frozen=True)
class Digest:
    """`people` are the active clients. `earlier` is where the folder's earlier digest was moved to."""

    folder: str
    model_version: str
    people: int
    people_with_jobs: int
    jobs_sent: int
    vacancies: int
    dry_run: bool
    earlier: str | None
