"""What a load reports."""

from dataclasses import dataclass, field


@dataclass
class Summary:
    """`added`, `updated` and `skipped` count people and jobs; `counts` has each kind of record apart.

    `read_as` has the taxonomy's label for each everyday name of a skill or an occupation.
    """

    added: int = 0
    updated: int = 0
    skipped: int = 0
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    new_skills: int = 0
    skipped_links: int = 0
    expired: int = 0
    closed: int = 0
    empty: list[str] = field(default_factory=list)
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    dry_run: bool = False
    read_as: dict[str, str] = field(default_factory=dict)
