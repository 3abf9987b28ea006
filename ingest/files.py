"""Opening users' files within the stated limits."""

import zipfile
from pathlib import Path

from cypher.errors import InputError

MEGABYTE = 1 << 20
MAX_TABLE_BYTES = 1024 * MEGABYTE
MAX_DOCUMENT_BYTES = 20 * MEGABYTE
MAX_PAGES = 50
MAX_TEXT_CHARACTERS = 200_000
MAX_NESTING = 32
MAX_LINKS = 1000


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
