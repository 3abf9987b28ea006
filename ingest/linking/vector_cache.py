"""A disk cache of text vectors, for text that is not personal. All homes share it."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from more_itertools import chunked

from cypher.core.disk import disk_full
from cypher.core.errors import DiskError
from cypher.core.progress import progress
from cypher.core.settings import download_cache
from cypher.core.vectors import Floats, pack, unpack

_LOOKUP_BATCH = 900  # below SQLite's oldest limit on parameters
_ENCODE_BATCH = 2000


def cached_vectors(encoder: str, texts: Sequence[str], encode: Callable[[Sequence[str]], Floats]) -> Floats:
    keys = {text: hashlib.blake2b(f"{encoder}\0{text}".encode(), digest_size=12).digest() for text in texts}
    path = download_cache() / "text-vectors.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=120)) as store:
            found = _look_up_or_add(store, keys, encode)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise disk_full(path.parent) from error
        raise DiskError(
            f"{path} cannot be used ({error}). Check that its disk has room. The file is safe to delete."
        ) from error
    return unpack([found[keys[text]] for text in texts])


def _look_up_or_add(
    store: sqlite3.Connection, keys: dict[str, bytes], encode: Callable[[Sequence[str]], Floats]
) -> dict[bytes, bytes]:
    store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
    found: dict[bytes, bytes] = {}
    for some in chunked(keys.values(), _LOOKUP_BATCH):
        found.update(store.execute(f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(some))})", some))
    batches = list(chunked([text for text, key in keys.items() if key not in found], _ENCODE_BATCH))
    shown: Iterable[list[str]] = progress(batches, "Encoding labels (once)") if len(batches) > 1 else batches
    for batch in shown:
        new = {keys[text]: pack(vector) for text, vector in zip(batch, encode(batch), strict=True)}
        with store:
            store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
        found |= new
    return found
