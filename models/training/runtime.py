"""What every torch stage shares: the device, seeding, an optimiser loop, and export to ONNX."""

import io
import logging
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache

import numpy as np
import torch

from cypher.core.progress import log, progress
from models.ranking.embedder import Network


@cache
def device() -> torch.device:
    """The GPU if it can really compute. One that is older than torch's build is listed too, and fails when used."""
    if torch.cuda.is_available():
        try:
            with warnings.catch_warnings(action="ignore"):
                ones = torch.ones(2, 2, device="cuda")
                (ones @ ones).sum().item()
            return torch.device("cuda")
        except (RuntimeError, AssertionError) as error:
            log.warning("This build of PyTorch cannot use the GPU, so the CPU trains (%s).", str(error).splitlines()[0])
    return torch.device("cpu")


def show_bars() -> bool:
    return log.isEnabledFor(logging.INFO) and sys.stderr.isatty()


def seed_everything(seed: int) -> None:
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # cuBLAS is repeatable only with this
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    torch.manual_seed(seed)


def minimise(
    network: torch.nn.Module, loss: Callable[[], torch.Tensor], steps: int, rate: float, description: str
) -> list[float]:
    """Take Adam steps, and return the loss at each."""
    optimiser = torch.optim.Adam(network.parameters(), lr=rate)
    curve = []
    for _ in progress(range(steps), description):
        value = loss()
        optimiser.zero_grad()
        value.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        curve.append(round(value.item(), 5))
    return curve


def export(network: torch.nn.Module, shape: Sequence[int]) -> Network:
    """As ONNX in double precision, so that an answer does not depend on what else is in its batch."""
    content = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            deepcopy(network).cpu().double().eval(),
            (torch.ones(2, *shape, dtype=torch.float64),),
            content,  # type: ignore[arg-type]
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": {0: "rows"}, "output": {0: "rows"}},
            dynamo=False,  # the newer exporter takes seconds for each network
        )
    return Network(np.frombuffer(content.getvalue(), np.uint8))
