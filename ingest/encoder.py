"""The local sentence encoder (ONNX), and a disk cache of its vectors for text that is not personal."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.errors import CareerKGError
from cypher.progress import log, progress
from cypher.settings import download_cache

T = TypeVar("T")
Floats = NDArray[np.float32]
DEFAULT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 96
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def unit(vectors: NDArray[Any]) -> Floats:
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def pack(vector: Floats) -> bytes:
    """A direction in one byte a dimension, as the graph stores it."""
    return bytes(np.round(vector * (127 / max(np.abs(vector).max(), 1e-9))).astype(np.int8).tobytes())


def unpack(packed: Sequence[bytes]) -> Floats:
    return unit(np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1).astype(np.float32))


def onnx_session(model: str | bytes) -> Any:
    """One thread a call: callers run calls side by side, which is faster for small inputs."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def in_threads(function: Callable[[Any], T], items: Sequence[Any]) -> Iterator[T]:
    if len(items) < 2:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 16)) as pool:
        yield from pool.map(function, items)


class Encoder:
    """`name` is a Hugging Face repository or a folder, with `tokenizer.json` and an ONNX model."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.encoded = 0

    def _file(self, *candidates: str) -> str:
        if Path(self.name).is_dir():
            if found := [path for name in candidates if (path := Path(self.name, name)).exists()]:
                return str(found[0])
            raise CareerKGError(f"The encoder folder {self.name} has no {candidates[0]}.")
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        failure: Exception | None = None
        for name in candidates:
            try:
                if isinstance(cached := try_to_load_from_cache(self.name, name), str):
                    return cached
                log.info("Downloading %s of the text encoder %s (once)", name, self.name)
                return str(hf_hub_download(self.name, name))
            except Exception as error:  # the hub's client raises from several unrelated hierarchies
                failure = error
        raise CareerKGError(
            f"Could not download {candidates[0]} of the text encoder {self.name}. "
            "Check the connection, or set CAREERKG_ENCODER to a folder that holds the model."
        ) from failure

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(self._file("tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        return tokenizer.compile()

    @cached_property
    def _session(self) -> tuple[Any, set[str]]:
        session = onnx_session(self._file(*_MODEL_FILES))
        return session, {node.name for node in session.get_inputs()}

    def states(self, texts: Sequence[str], reduce: Callable[[NDArray[np.int64], Floats], T]) -> list[T]:
        """`reduce(token ids, token vectors)` for each text.

        Texts go through one at a time: an int8 model scales a whole batch together, so that a text's vector would
        depend on its neighbours. It also needs no padding, and is about as fast.
        """
        tokenizer, (session, inputs) = self.tokenizer, self._session
        self.encoded += len(texts)

        def run(chunk: list[str]) -> list[T]:
            results = []
            for text in chunk:
                ids = np.array([tokenizer.encode(text[:2000]).ids], np.int64)
                feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                results.append(reduce(ids[0], session.run(None, {name: feed[name] for name in inputs})[0][0]))
            return results

        return [result for results in in_threads(run, list(chunked(texts, 16))) for result in results]

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit(np.array(self.states(texts, lambda _, states: states.mean(0))))

    def cached(self, texts: Sequence[str]) -> Floats:
        """Like `encode`, through the disk cache. Never pass it a person's text."""
        keys = {text: hashlib.blake2b(f"{self.name}\0{text}".encode(), digest_size=12).digest() for text in texts}
        with closing(sqlite3.connect(download_cache() / "text-vectors.sqlite", timeout=120)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            found: dict[bytes, bytes] = {}
            for some in chunked(keys.values(), 900):
                found.update(store.execute(f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(some))})", some))
            batches = list(chunked([text for text, key in keys.items() if key not in found], 2000))
            shown: Iterable[list[str]] = progress(batches, "Encoding labels (once)") if len(batches) > 1 else batches
            for batch in shown:
                new = {keys[text]: pack(vector) for text, vector in zip(batch, self.encode(batch), strict=True)}
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
                found |= new
        return unpack([found[keys[text]] for text in texts])


_encoder = cache(Encoder)


def choose_encoder(pinned: str | None) -> Encoder:
    """The encoder that the graph already uses, else the one that CAREERKG_ENCODER names, else the default."""
    wanted = os.environ.get("CAREERKG_ENCODER")
    if wanted and pinned and wanted != pinned:
        raise CareerKGError(
            f"This graph's text vectors come from {pinned}, but CAREERKG_ENCODER is {wanted}. "
            "Unset it, or load your files into a new graph."
        )
    return _encoder(pinned or wanted or DEFAULT)
