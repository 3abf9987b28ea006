"""What reading found."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    """`problems` stop a load; warnings and `unreadable` documents do not."""

    problems: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    _of_files: list[str] = field(default_factory=list)
    _of_cells: dict[str, tuple[str, int]] = field(default_factory=dict)

    def warn(self, message: str) -> None:
        self._of_files.append(message)

    def doubt(self, where: str, message: str) -> None:
        """About a cell. The same doubt is reported once, with its first row and a count."""
        first, count = self._of_cells.get(message, (where, 0))
        self._of_cells[message] = first, count + 1

    @property
    def warnings(self) -> list[str]:
        doubts = sorted(self._of_cells.items(), key=lambda doubt: -doubt[1][1])
        return self._of_files + [
            f"{where}{f' and {count - 1:,} more' if count > 1 else ''}: {message}" for message, (where, count) in doubts
        ]
