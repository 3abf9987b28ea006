"""Skills, occupations, their groups, and the links among them."""

from dataclasses import dataclass
from typing import NamedTuple

KINDS = ("Skill", "Occupation", "SkillGroup", "IscoGroup")
RELATIONS = ("essential_skill", "optional_skill", "broader")
ESCO_CREDIT = "This service uses the ESCO classification of the European Commission."


class Edge(NamedTuple):
    source: str
    relation: str
    target: str


class Wording(NamedTuple):
    """What a taxonomy calls a concept in one language."""

    language: str
    label: str
    description: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Concept:
    """`aliases` are a taxonomy's, and count only where the context agrees. `own_aliases` are the user's, and always do.

    `origin` is "esco", "file" (a skills file), "tool" (our list of tools) or "record" (named by a person or a job, and
    in no taxonomy). `language` is that of the label, where it is known.
    """

    id: str
    kind: str
    label: str
    origin: str
    description: str = ""
    code: str = ""
    aliases: tuple[str, ...] = ()
    own_aliases: tuple[str, ...] = ()
    language: str = ""
    translations: tuple[Wording, ...] = ()

    @property
    def in_taxonomy(self) -> bool:
        return self.origin in ("esco", "file")

    @property
    def invented(self) -> bool:
        """One person may have named it, so its label is personal data."""
        return self.origin == "record"
