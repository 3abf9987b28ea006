"""Who uses the service, their clients, and the trail that they leave."""

from dataclasses import dataclass, field

ADMIN, COUNSELLOR, RECRUITER = ROLES = ("admin", "counsellor", "recruiter")


@dataclass(frozen=True)
class Account:
    name: str
    role: str
    disabled: bool = False
    clients: int = 0


@dataclass(frozen=True)
class Actor:
    """Whoever makes one request to the service. `key` is the label of the API key that they use, if any.

    `noted` is what the request has put in the audit trail.
    """

    name: str
    role: str
    has_account: bool = True
    key: str | None = None
    noted: set[object] = field(default_factory=set)

    @property
    def is_signed_in(self) -> bool:
        return self.has_account and self.key is None

    @property
    def words(self) -> str:
        return f"{self.name} (key: {self.key})" if self.key else self.name


@dataclass(frozen=True)
class Client:
    """`work` is their latest role, or else an occupation."""

    user: str
    status: str
    counsellor: str | None
    added: str | None
    work: str | None
    location: str | None


@dataclass(frozen=True)
class ApiKey:
    """It acts as its account. Its secret is not kept."""

    id: str
    account: str
    label: str
    created: str
    used: str


@dataclass(frozen=True)
class AuditEntry:
    """`user` is the person whom it concerns, until they are erased. `subject` is a job, an account or a key."""

    at: str
    actor: str
    deed: str
    user: str | None
    subject: str | None
    is_erased: bool
