"""Computing at import what depends on constants and shapes alone."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from .values import FreeSize, OnnxNode

_SAMPLERS = "Random", "Multinomial", "Bernoulli", "Dropout"
#: Operators that only move elements, with the inputs that they take them from.
_MOVERS = {
    **dict.fromkeys(("Gather", "Identity", "Reshape", "Slice", "Squeeze", "Unsqueeze"), slice(1)),
    "Concat": slice(None),
    "Where": slice(1, 3),
}
_ARITHMETIC = {
    "Add": operator.add,
    "Sub": lambda size, other: size + -other,
    "Mul": operator.mul,
    "Div": operator.floordiv,
}


def evaluate(
    proto: onnx.NodeProto, opset: int, inputs: Mapping[str, np.ndarray]
) -> list[np.ndarray]:
    """The outputs of one node, by ONNX's reference implementation."""
    sources, results = [
        [onnx.ValueInfoProto(name=x) for x in names if x] for names in (inputs, proto.output)
    ]
    graph = onnx.helper.make_graph([proto], "constant", sources, results)
    return list(map(np.asarray, ReferenceEvaluator(graph, {"": opset}).run(None, dict(inputs))))


def _narrowed(sizes: object) -> np.ndarray:
    array = np.array(sizes, object)
    return array if any(isinstance(x, FreeSize) for x in array.flat) else array.astype(np.int64)


def _moved(proto: onnx.NodeProto, opset: int, inputs: dict[str, np.ndarray]) -> np.ndarray | None:
    """Run a mover on the positions of the elements, since it cannot run on free sizes."""
    pool: list[object] = []
    for name in dict.fromkeys(proto.input[_MOVERS[proto.op_type]]):
        elements = inputs[name]
        inputs[name] = np.arange(len(pool), len(pool) + elements.size).reshape(elements.shape)
        pool += elements.ravel().tolist()
    if any(x.dtype == object for x in inputs.values()):
        return None
    return _narrowed(np.array(pool, object)[evaluate(proto, opset, inputs)[0]])


def _with_free_sizes(
    node: OnnxNode, proto: onnx.NodeProto, inputs: dict[str, np.ndarray]
) -> np.ndarray | None:
    first, *rest = (inputs[name] for name in proto.input if name)
    if node.op in _MOVERS:
        return _moved(proto, node.opset, inputs)
    if node.op == "Cast" and node.attrs["to"] in (onnx.TensorProto.INT32, onnx.TensorProto.INT64):
        return first
    fixed = bool(rest) and rest[0].dtype != object
    if node.op == "Equal" and fixed and (rest[0] < 0).all():  # A test for the code -1.
        return np.asarray(first == rest[0], bool)
    if node.op in ("Add", "Mul") or (node.op in _ARITHMETIC and fixed):
        return _narrowed(_ARITHMETIC[node.op](first.astype(object), rest[0].astype(object)))
    return None


def fold(node: OnnxNode, proto: onnx.NodeProto) -> Sequence[np.ndarray] | None:
    """The outputs of `node`, if they are known before the model runs."""
    if node.op in ("Shape", "Size") and node[0].shape is not None:
        axes = range(node[0].rank)[node.attrs.get("start", 0) : node.attrs.get("end")]
        sizes = _narrowed([node[0].size(axis) for axis in axes])
        return [sizes if node.op == "Shape" else _narrowed(sizes.prod())]
    given = {name: x for name, x in zip(proto.input, node.inputs, strict=True) if x is not None}
    inputs = {name: x.constant for name, x in given.items() if x.constant is not None}
    if len(inputs) < len(given) or node.op.startswith(_SAMPLERS):
        return None
    if any(x.dtype == object for x in inputs.values()):
        result = _with_free_sizes(node, proto, inputs)
        return None if result is None else [result]
    # The reference lacks what opsets before 7 did otherwise, such as their broadcasting.
    return evaluate(proto, node.opset, inputs) if node.opset >= 7 or not inputs else None
