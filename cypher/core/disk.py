"""Writing files so that a kill or a full disk loses nothing, and saying so when a disk is full."""

import errno
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cypher.core.errors import DiskError
from cypher.core.limits import MEGABYTE


def disk_full(folder: Path) -> DiskError:
    return DiskError(f"The disk that holds {folder} is full. Free some space, and run the command again.")


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turn the system's error for a full disk, which names no file, into one that names `folder`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise disk_full(folder) from error
        raise


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*"))


def require_space(folder: Path, needed: int, purpose: str) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise DiskError(
            f"The disk that holds {folder} has {free // MEGABYTE:,} MB free, and {purpose} needs "
            f"{needed // MEGABYTE:,} MB. Free some space, and run the command again."
        )


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, never a part. What a kill leaves behind starts with the file's name."""
    scratch = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        with writing_to(path.parent):
            scratch.touch(mode=0o600)
            scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
