"""Disposable local copies of what the graph holds: named arrays and a JSON document in one file."""

import dataclasses
import json
import mmap
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
import safetensors.numpy
from numpy.typing import NDArray

from cypher.core.disk import write_atomically
from cypher.core.errors import DiskError
from cypher.core.settings import Settings

Arrays = dict[str, NDArray[Any]]
CAN_DELETE_MAPPED_FILES = os.name == "posix"
_TYPES = {"F32": "f4", "F64": "f8", "I64": "i8", "I32": "i4", "I8": "i1", "U8": "u1", "BOOL": "?"}


class Bundle(NamedTuple):
    """The stored form of a typed value."""

    document: dict[str, Any]
    arrays: Mapping[str, NDArray[Any]] = {}

    def to_bytes(self) -> bytes:
        """The safetensors format, with the document as one more array."""
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        arrays["document"] = np.frombuffer(orjson.dumps(self.document), np.uint8)
        return safetensors.numpy.save(arrays)

    @classmethod
    def from_bytes(cls, content: bytes | mmap.mmap) -> Bundle:
        """Arrays are views of `content`. The library's own reader would copy them."""
        start = 8 + int.from_bytes(content[:8], "little")
        arrays = {}
        for name, entry in json.loads(content[8:start]).items():
            count, offset = int(np.prod(entry["shape"])), start + entry["data_offsets"][0]
            arrays[name] = np.frombuffer(content, _TYPES[entry["dtype"]], count, offset).reshape(entry["shape"])
        return cls(orjson.loads(arrays.pop("document").tobytes()), arrays)


def fields_of(value: Any) -> dict[str, Any]:
    """A dataclass's fields by name. Unlike `dataclasses.asdict`, it copies nothing."""
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


class LocalFiles:
    """Keeps one file of each name for one home, replaced when its `token` changes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _path(self, name: str, token: str) -> Path:
        return self._settings.folder("cache") / f"{name}.{token}.safetensors"

    def read(self, name: str, token: str) -> Bundle | None:
        try:
            with self._path(name, token).open("rb") as file:
                if not CAN_DELETE_MAPPED_FILES:  # an erasure must be able to remove it while `serve` runs
                    return Bundle.from_bytes(file.read())
                return Bundle.from_bytes(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except OSError, ValueError, KeyError:
            return None

    def write(self, name: str, token: str, content: bytes) -> None:
        path = self._path(name, token)
        with suppress(OSError, DiskError):  # a copy that cannot be kept only costs time
            write_atomically(path, content)
            for older in set(path.parent.glob(f"{name}.*.safetensors")) - {path}:
                older.unlink()

    def get(self, name: str, token: str, build: Callable[[], bytes]) -> Bundle:
        if bundle := self.read(name, token):
            return bundle
        content = build()
        self.write(name, token, content)
        return Bundle.from_bytes(content)

    def clear(self, keep: tuple[str, ...] = ()) -> None:
        """Delete every file but those with the names in `keep`, or say which one cannot be deleted."""
        for path in self._settings.folder("cache").iterdir():
            if path.name.partition(".")[0] in keep:
                continue
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise DiskError(
                    f"{path} may hold people's data, and cannot be deleted ({error.strerror}). "
                    "Stop the program that has it open, and delete it."
                ) from error
