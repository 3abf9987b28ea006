"""Disposable local copies of what the graph holds: named arrays and a JSON document in one memory-mapped file."""

import json
import mmap
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import safetensors.numpy
from numpy.typing import NDArray

from cypher.settings import Settings, write_atomically

Arrays = dict[str, NDArray[Any]]
Bundle = tuple[dict[str, Any], Arrays]
_TYPES = {"F32": "f4", "F64": "f8", "I64": "i8", "I32": "i4", "U8": "u1", "BOOL": "?"}


def to_bytes(data: Mapping[str, Any], arrays: Arrays) -> bytes:
    """The safetensors format, with the document as one more array."""
    document = np.frombuffer(orjson.dumps(data), np.uint8)
    return safetensors.numpy.save(
        {name: np.ascontiguousarray(a) for name, a in arrays.items()} | {"document": document}
    )


def from_bytes(content: bytes | mmap.mmap) -> Bundle:
    """Arrays are views of `content`. The library's own reader would copy them."""
    start = 8 + int.from_bytes(content[:8], "little")
    arrays = {
        name: np.frombuffer(
            content, _TYPES[at["dtype"]], int(np.prod(at["shape"])), start + at["data_offsets"][0]
        ).reshape(at["shape"])
        for name, at in json.loads(content[8:start]).items()
    }
    return orjson.loads(arrays.pop("document").tobytes()), arrays


class LocalFiles:
    """Keeps one file of each name for one graph, replaced when its `token` changes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _path(self, name: str, token: str) -> Path:
        return self._settings.folder("cache") / f"{name}.{token}.safetensors"

    def read(self, name: str, token: str) -> Bundle | None:
        try:
            with self._path(name, token).open("rb") as file:
                return from_bytes(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError, KeyError):
            return None

    def write(self, name: str, token: str, content: bytes) -> None:
        path = self._path(name, token)
        with suppress(OSError):  # a copy that cannot be kept only costs time
            write_atomically(path, content)
        self.clear(name, keep=path)

    def get(self, name: str, token: str, build: Callable[[], bytes]) -> Bundle:
        if bundle := self.read(name, token):
            return bundle
        content = build()
        self.write(name, token, content)
        return from_bytes(content)

    def clear(self, name: str = "*", keep: Path | None = None) -> None:
        for path in self._settings.folder("cache").glob(f"{name}.*.safetensors"):
            if path != keep:
                with suppress(OSError):
                    path.unlink()
