"""The local sentence encoder, which runs on ONNX Runtime."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from more_itertools import chunked, map_reduce

from cypher.core.disk import write_atomically, writing_to
from cypher.core.errors import CareerKGError, DiskError
from cypher.core.hashing import fingerprint
from cypher.core.progress import log
from cypher.core.settings import download_cache
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, Integers, Mask, unit
from ingest.linking.vector_cache import cached_vectors

DEFAULT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 96
METHOD = 2  # raise it when a text's vector changes, so that cached ones are made again
_BATCH_TOKENS = 384  # with more, a layer's values no longer fit the processor's cache
_SAMPLES = Path(__file__).with_name("samples.txt")  # which decide the scales, and so every vector
_LONGEST_WAIT = 24 * 3600  # seconds
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def onnx_session(model: str | bytes) -> Any:
    """One thread a call: callers run calls side by side, which is faster for small inputs."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for builds that ignore ORT_DISABLE_TELEMETRY, or loaded before it was set
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Encoder:
    """`name` is a Hugging Face repository or a folder, with `tokenizer.json` and an ONNX model."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.encoded = 0
        self._loading = threading.Lock()

    def _file(self, *candidates: str) -> str:
        if Path(self.name).is_dir():
            if found := [path for name in candidates if (path := Path(self.name, name)).exists()]:
                return str(found[0])
            raise CareerKGError(f"The encoder folder {self.name} has no {candidates[0]}.")
        from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

        # Mirrors' guides set this to decades, which is more than a socket can wait.
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
        failure: Exception | None = None
        for name in candidates:
            try:
                if isinstance(cached := try_to_load_from_cache(self.name, name), str):
                    return cached
                log.info("Downloading %s of the text encoder %s (once)", name, self.name)
                with writing_to(Path(constants.HF_HUB_CACHE)):
                    return str(hf_hub_download(self.name, name))
            except DiskError:
                raise
            except Exception as error:  # the hub's client raises from several unrelated hierarchies
                failure = error
        raise CareerKGError(
            f"Could not download {candidates[0]} of the text encoder {self.name}. "
            "Check the connection, or set CAREERKG_ENCODER to a folder that holds the model."
        ) from failure

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(self._file("tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        return tokenizer.compile()

    @cached_property
    def _session(self) -> Any:
        source = Path(self._file(*_MODEL_FILES)).absolute()
        stamp = fingerprint(METHOD, str(source), source.stat().st_size, source.stat().st_mtime_ns)
        path = download_cache() / f"encoder-{stamp}.onnx"
        if not path.exists():
            from ingest.linking.fixed_scales import with_fixed_scales  # slow to import, and needed once

            write_atomically(path, with_fixed_scales(str(source), self._probe))
        return onnx_session(str(path))

    def _probe(self, model: bytes, names: list[str]) -> Iterator[list[Floats]]:
        session = onnx_session(model)
        for text in _SAMPLES.read_text(encoding="utf-8").splitlines():
            yield _run(session, np.array([self._tokenizer.encode(text).ids], np.int64), names)

    def is_one_of(self, tokens: Sequence[str]) -> Mask:
        """By token id."""
        with self._loading:
            tokenizer = self._tokenizer
        ids = [id_ for id_ in map(tokenizer.token_to_id, tokens) if id_ is not None]
        return np.isin(np.arange(tokenizer.get_vocab_size() + 1), ids)

    def states[T](self, texts: Sequence[str], reduce: Callable[[Integers, Floats], Iterable[T]]) -> list[T]:
        """What `reduce(token ids, token vectors)` gives for each text of a batch.

        A batch has texts of one length, and so no padding. A text's result does not depend on the others.
        """
        if not texts:
            return []
        with self._loading:
            tokenizer, session = self._tokenizer, self._session
        self.encoded += len(texts)
        ids = {text: tokenizer.encode(text[:2000]).ids for text in texts}
        by_length = map_reduce(ids, lambda text: len(ids[text]))
        batches = [batch for length, own in by_length.items() for batch in chunked(own, _BATCH_TOKENS // length)]

        def run(some: Sequence[list[str]]) -> Iterator[tuple[str, T]]:
            for batch in some:
                tokens = np.array([ids[text] for text in batch], np.int64)
                yield from zip(batch, reduce(tokens, _run(session, tokens)[0]), strict=True)

        results = dict(in_threads(run, batches, least=2, most=2))
        return [results[text] for text in texts]

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit(np.array(self.states(texts, lambda _, states: states.mean(1))))

    def cached(self, texts: Sequence[str]) -> Floats:
        """Like `encode`, through the disk cache. Never pass it a person's text."""
        return cached_vectors(f"{self.name}\0{METHOD}", texts, self.encode)


def _run(session: Any, ids: Integers, outputs: list[str] | None = None) -> list[Floats]:
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return list(session.run(outputs, {node.name: feed[node.name] for node in session.get_inputs()}))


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
