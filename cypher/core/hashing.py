"""Short digests, and samples that stay the same as a graph grows."""

import hashlib
import zlib
from collections.abc import Iterable


def digest_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def fingerprint(*parts: object) -> str:
    return digest_of(repr(parts).encode())


def number_for(value: object) -> int:
    """A fingerprint that fits an array of integers."""
    return int(fingerprint(value)[:15], 16)


def shuffled(ids: Iterable[str]) -> list[str]:
    """A fixed order that looks random."""
    return sorted(ids, key=lambda id_: (zlib.crc32(id_.encode()), id_))
