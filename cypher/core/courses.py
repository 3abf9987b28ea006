"""A course that advice can name."""

from dataclasses import dataclass, field

from cypher.core.entities import Requirement


@dataclass(frozen=True)
class Course:
    """`details` are its length, cost and the like, as the table gave them."""

    id: str
    title: str
    provider: str | None = None
    url: str | None = None
    details: str | None = None

    @property
    def words(self) -> str:
        return ", ".join(filter(None, [self.title, self.provider, self.details]))


@dataclass(frozen=True)
class Syllabus:
    """A course with the ids of its skills, and the licences and the education that it leads to."""

    course: Course
    is_open: bool = True
    skills: list[str] = field(default_factory=list)
    qualifications: list[Requirement] = field(default_factory=list)
