"""The errors that careerkg raises on purpose. Each message names the cause and, where there is one, the fix."""

from collections.abc import Sequence


class CareerKGError(Exception):
    """A fault in the input or the environment."""


class InputError(CareerKGError):
    """A file, record or argument cannot be used."""

    @classmethod
    def listing(cls, heading: str, problems: Sequence[str], shown: int = 10) -> InputError:
        more = [f"... and {len(problems) - shown} more"] if len(problems) > shown else []
        return cls("\n  ".join([heading, *problems[:shown], *more]))


class ConflictError(InputError):
    """A load would change a record that it does not own."""


class NotFoundError(CareerKGError):
    """No person, job, skill or occupation has that id."""


class NotReadyError(CareerKGError):
    """Another command has to run first."""


class DatabaseError(CareerKGError):
    """Neo4j cannot be started, reached or used."""


class UnavailableError(DatabaseError):
    """Our own server had failed and has been stopped. Starting it again recovers it."""


class DiskError(CareerKGError):
    """A disk is full, or a file on it cannot be written or removed."""


class ForbiddenError(CareerKGError):
    """The role of whoever asks does not allow it."""


class TooSoonError(CareerKGError):
    """There have been too many tries."""
