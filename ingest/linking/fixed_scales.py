"""Makes an int8 network fit for batches.

As published, it scales each layer's input by the extremes of the whole batch, so that a text's vector would depend on
its neighbours. Here those extremes are measured once, on sample texts, and become constants.
"""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import onnx
from onnx import GraphProto, NodeProto, helper, numpy_helper

from cypher.core.vectors import TINY, Floats

Probe = Callable[[bytes, list[str]], Iterable[list[Floats]]]  # for each sample, the named values within a model
_STEPS = 255


def with_fixed_scales(path: str, probe: Probe) -> bytes:
    """The model in this file. One that is not quantised in that way stays as it is."""
    model = onnx.load(path)
    graph = model.graph
    if quantisers := [node for node in graph.node if node.op_type == "DynamicQuantizeLinear"]:
        names, outputs = [node.input[0] for node in quantisers], len(graph.output)
        graph.output.extend(map(helper.make_empty_tensor_value_info, names))
        samples = probe(model.SerializeToString(), names)
        extremes = np.array([[(each.min(), each.max()) for each in values] for values in samples])
        del graph.output[outputs:]
        for node, low, high in zip(quantisers, extremes[..., 0].min(0), extremes[..., 1].max(0), strict=True):
            _fix(graph, node, min(low, 0), max(high, 0))
        _fuse_products(graph)
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return bytes(model.SerializeToString())


def _fix(graph: GraphProto, quantiser: NodeProto, low: float, high: float) -> None:
    """The step is rounded, so that processors which differ in the last digits agree on it."""
    step = float(f"{max(high - low, TINY) / _STEPS:.1e}")
    quantised, scale, zero = quantiser.output
    graph.initializer.append(numpy_helper.from_array(np.array(step, np.float32), scale))
    graph.initializer.append(numpy_helper.from_array(np.array(min(round(-low / step), _STEPS), np.uint8), zero))
    quantiser.CopyFrom(helper.make_node("QuantizeLinear", [quantiser.input[0], scale, zero], [quantised]))


def _fuse_products(graph: GraphProto) -> None:
    """Each product, its scaling and its bias become one step. ONNX Runtime does this only where scales vary."""
    makers = {name: node for node in graph.node for name in node.output}
    constants = {each.name for each in graph.initializer if len(each.dims) == 1}
    for node in graph.node:
        if node.op_type == "Add" and len(bias := constants.intersection(node.input)) == 1:
            (scaled,) = set(node.input) - bias
            if inputs := _scaled_product(scaled, makers):
                node.CopyFrom(
                    helper.make_node("MatMulIntegerToFloat", [*inputs, *bias], node.output, domain="com.microsoft")
                )
    needed = {output.name for output in graph.output}
    for place, node in reversed(list(enumerate(graph.node))):
        if needed.isdisjoint(node.output):
            del graph.node[place]
        else:
            needed.update(node.input)


def _scaled_product(name: str, makers: Mapping[str, NodeProto]) -> list[str] | None:
    """The two factors, their scales and their zeros, if the value is such a product."""

    def inputs_of(value: str, kind: str) -> list[str]:
        return list(makers[value].input) if value in makers and makers[value].op_type == kind else []

    match inputs_of(name, "Mul"):
        case [cast, scale]:
            match [inputs_of(each, "MatMulInteger") for each in inputs_of(cast, "Cast")], inputs_of(scale, "Mul"):
                case [[left, right, *zeros]], [left_scale, right_scale] if len(zeros) == 2:
                    return [left, right, left_scale, right_scale, *zeros]
    return None
