"""The local sentence encoder, which runs on ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from more_itertools import chunked

from cypher.core.disk import writing_to
from cypher.core.errors import CareerKGError, DiskError
from cypher.core.progress import log
from cypher.core.threads import in_threads
from cypher.core.vectors import Floats, Integers, unit
from ingest.linking.vector_cache import cached_vectors

DEFAULT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 96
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
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(self._file("tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        return tokenizer.compile()

    @cached_property
    def _session(self) -> tuple[Any, set[str]]:
        session = onnx_session(self._file(*_MODEL_FILES))
        return session, {node.name for node in session.get_inputs()}

    def states[T](self, texts: Sequence[str], reduce: Callable[[Integers, Floats], T]) -> list[T]:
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
        return cached_vectors(self.name, texts, self.encode)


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
