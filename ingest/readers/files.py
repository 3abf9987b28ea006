"""Opening users' files within the stated limits."""

import zipfile
from pathlib import Path

from cypher.core.errors import InputError
from cypher.core.limits import MEGABYTE


def check_size(path: Path, limit: int) -> None:
    try:
        size = path.stat().st_size
        path.open("rb").close()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if size > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit // MEGABYTE} MB.")


def check_unpacked(name: str, archive: zipfile.ZipFile, limit: int) -> None:
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise InputError(f"{name}: the file unpacks to more than the limit of {limit // MEGABYTE} MB.")


def decode(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
