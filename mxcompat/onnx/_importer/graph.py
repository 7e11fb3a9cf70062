"""Walking an ONNX graph, with the shape and dtype of each tensor inferred on the way."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from onnx import helper, numpy_helper

from ... import ndarray as nd
from ... import symbol as sym
from ..._core.errors import MXNetError
from ...name import Prefix
from ...ndarray import NDArray
from ...symbol import Symbol
from . import (  # noqa: F401 (they register)
    arithmetic,
    indexing,
    layers,
    products,
    quantization,
    recurrent,
    resizing,
    shapes,
    windows,
)
from .folding import fold
from .values import TRANSLATIONS, FreeSize, OnnxNode, Unsupported, Value, held_as

_STANDARD = "", "ai.onnx"
_FOLDED_ONLY = "Constant", "If", "Shape", "Size"
#: Inference reads constants up to this size, since they may be shapes or axes.
_SMALL = 64
#: A few bytes of a file can ask for a constant of any size.
_LARGEST_CONSTANT = 2**30


def _attribute(proto: onnx.AttributeProto) -> Any:
    value = helper.get_attribute_value(proto)
    if isinstance(value, onnx.TensorProto):
        return numpy_helper.to_array(value)
    return value.decode() if isinstance(value, bytes) else value


def _operator_name(proto: onnx.NodeProto) -> str:
    return proto.op_type if proto.domain in _STANDARD else f"{proto.domain}.{proto.op_type}"


def _unknown_operators(model: onnx.ModelProto) -> set[str]:
    return {*map(_operator_name, model.graph.node)} - {*TRANSLATIONS, *_FOLDED_ONLY}


def _names_read(graph: onnx.GraphProto) -> Iterator[str]:
    yield from (output.name for output in graph.output)
    for node in graph.node:
        yield from node.input
        for branch in (x.g for x in node.attribute if x.HasField("g")):
            yield from _names_read(branch)


def _expanded(model: onnx.ModelProto) -> onnx.ModelProto:
    """`model`, with each operator that we lack written out, if it is defined by other ones."""
    if model.functions:
        model = onnx.inliner.inline_local_functions(model)
    if unknown := _unknown_operators(model):
        with contextlib.suppress(onnx.shape_inference.InferenceError, RuntimeError):
            typed = onnx.shape_inference.infer_shapes(model)
            names = [("", name) for name in unknown]
            written = onnx.inliner.inline_selected_functions(typed, names, False, True)
            # An operator that is still lacking may yet be folded.
            if not _unknown_operators(written) - unknown:
                return written
    return model


class Importer:
    """Turns one model into a Symbol and its weights."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self._model = _expanded(model)
        versions = [x.version for x in model.opset_import if x.domain in _STANDARD]
        self._opset = max(versions, default=1)
        self._values: dict[str, Value] = {}
        self._weights: dict[str, np.ndarray] = {}
        self._read = set(_names_read(self._model.graph))

    def _store(self, name: str, array: np.ndarray) -> Symbol:
        if array.dtype == object and any(isinstance(x, FreeSize) for x in array.flat):
            parts = [
                x.ruler.size_array() if isinstance(x, FreeSize) else sym.full(1, x, dtype="int64")
                for x in array.flat
            ]
            return sym.concat(*parts, dim=0).reshape(array.shape or (1,))
        if not array.size:
            raise Unsupported(f"{name!r} is empty, and a Symbol has no arrays without elements")
        while name in self._weights:
            name += "_"
        array = self._weights[name] = np.atleast_1d(array).astype(held_as(array.dtype))
        return sym.var(name, shape=array.shape, dtype=array.dtype)

    def _define_constant(self, name: str, array: np.ndarray) -> None:
        sizes = any(isinstance(x, FreeSize) for x in array.flat[:_SMALL])
        dtype = np.dtype("int64") if sizes else array.dtype
        self._values[name] = Value(lambda: self._store(name, array), dtype, array.shape, array)

    def _define(self, name: str, symbol: Symbol, kind: onnx.TypeProto) -> None:
        tensor = kind.tensor_type
        shape = [
            dim.dim_value if dim.dim_value > 0 else dim.dim_param or f"{name}[{axis}]"
            for axis, dim in enumerate(tensor.shape.dim)
        ]
        dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        held_as(dtype)
        self._values[name] = Value(
            lambda: symbol, dtype, shape if tensor.HasField("shape") else None
        )

    def _define_input(self, info: onnx.ValueInfoProto) -> None:
        if not info.type.HasField("tensor_type"):
            raise Unsupported(f"the input {info.name!r} is not a tensor")
        variable = sym.var(info.name)
        dtype = helper.tensor_dtype_to_np_dtype(info.type.tensor_type.elem_type)
        # Programs for MXNet feed whole numbers as float32, too.
        held = variable if dtype.kind == "f" else variable.astype(held_as(dtype))
        self._define(info.name, held, info.type)

    def _infer(self, proto: onnx.NodeProto) -> dict[str, onnx.TypeProto]:
        given = {name: self._values[name] for name in proto.input if name}
        types = {
            name: helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for name, x in given.items()
        }
        constants = {
            name: numpy_helper.from_array(x.constant)
            for name, x in given.items()
            if x.constant is not None and x.constant.size <= _SMALL and x.constant.dtype != object
        }
        # The oldest operators have no inference, and their files often break later rules.
        with contextlib.suppress(
            onnx.defs.SchemaError, onnx.checker.ValidationError, onnx.shape_inference.InferenceError
        ):
            schema = onnx.defs.get_schema(proto.op_type, self._opset)
            opsets = [helper.make_opsetid("", self._opset)]
            return onnx.shape_inference.infer_node_outputs(
                schema, proto, types, constants, opset_imports=opsets
            )
        return {}

    def _completed(self, kind: onnx.TypeProto, node: OnnxNode, symbol: Symbol) -> onnx.TypeProto:
        """`kind`, with MXNet's own inference where ONNX's gave no shape."""
        if kind.tensor_type.HasField("shape"):
            return kind
        code = kind.tensor_type.elem_type or helper.np_dtype_to_tensor_dtype(node[0].dtype)
        names = set(symbol.list_arguments()) - self._weights.keys()
        known = {
            name: tuple(x if isinstance(x, int) else 0 for x in shape) or (1,)
            for name in names
            if (shape := self._values[name].shape) is not None
        }
        (shape,) = symbol.infer_shape_partial(**known)[1]
        return helper.make_tensor_type_proto(code, [x or None for x in shape] if shape else None)

    def _translate(self, proto: onnx.NodeProto, label: str) -> None:
        if missing := [name for name in proto.input if name and name not in self._values]:
            raise MXNetError(f"it reads {missing[0]!r}, which nothing before it makes")
        node = OnnxNode(
            _operator_name(proto),
            self._opset,
            {x.name: _attribute(x) for x in proto.attribute},
            [self._values[name] if name else None for name in proto.input],
            max((i + 1 for i, x in enumerate(proto.output) if x and x in self._read), default=0),
            len(proto.output),
            lambda array: self._store(f"{label}_constant", array),
        )
        if not node.wanted:
            return
        if node.op == "If":
            (holds,) = node.numbers("condition", 0)
            branch = self._walk(node.attrs["then_branch" if holds else "else_branch"])
            self._values.update(zip(proto.output, branch, strict=True))
            return
        kinds = self._infer(proto)
        found = (kind.tensor_type.shape.dim for kind in kinds.values())
        counts = [math.prod(dim.dim_value for dim in dims) for dims in found]
        foldable = proto.domain in _STANDARD and max(counts, default=0) <= _LARGEST_CONSTANT
        if foldable and (constants := fold(node, proto)) is not None:
            for name, array in zip(filter(None, proto.output), constants, strict=True):
                self._define_constant(name, array)
            return
        if node.op not in TRANSLATIONS:
            others = sorted(_unknown_operators(self._model) - {node.op})
            hint = f" (nor are {', '.join(others)}, unless constant)" if others else ""
            raise Unsupported(f"the operator {node.op} is not supported{hint}")
        results = TRANSLATIONS[node.op](node)
        outputs = [results] if isinstance(results, Value) else list(results)
        if values := [x for x in outputs if isinstance(x, Value)]:
            self._values.update(zip(proto.output, values, strict=False))
            return
        symbols = [x for x in outputs if isinstance(x, Symbol)]
        if len(symbols) < node.wanted:
            raise Unsupported(f"only its first {len(symbols)} output(s) are supported")
        if (last := symbols[0]._outputs[0].node).op and last.name.startswith(f"{label}_"):
            last.name = label
        for name, symbol in zip(proto.output, symbols, strict=False):
            kind = self._completed(kinds.get(name, onnx.TypeProto()), node, symbol)
            self._define(name, symbol, kind)

    def _walk(self, graph: onnx.GraphProto) -> list[Value]:
        for tensor in graph.initializer:
            self._define_constant(tensor.name, numpy_helper.to_array(tensor))
        for info in graph.input:
            if info.name not in self._values:
                self._define_input(info)
        for proto in graph.node:
            label = proto.name.strip() or next(iter(proto.output), "")
            try:
                with Prefix(f"{label}_"):
                    self._translate(proto, label)
            except (MXNetError, LookupError, TypeError, ValueError, NotImplementedError) as error:
                kind = Unsupported if isinstance(error, NotImplementedError) else MXNetError
                raise kind(f"node {label!r} ({proto.op_type!r}): {error}") from error
        if absent := [info.name for info in graph.output if info.name not in self._values]:
            raise MXNetError(f"nothing makes the output {absent[0]!r}")
        return [self._values[info.name] for info in graph.output]

    def run(self) -> tuple[Symbol, dict[str, NDArray], dict[str, NDArray]]:
        """The Symbol, its arguments and its auxiliary states."""
        outputs = self._walk(self._model.graph)
        net = sym.Group([x.symbol.astype("bool") if x.dtype == bool else x.symbol for x in outputs])
        stored = self._weights
        arguments, auxiliary = (
            {x: nd.array(stored[x], dtype=stored[x].dtype) for x in names if x in stored}
            for names in (net.list_arguments(), net.list_auxiliary_states())
        )
        return net, arguments, auxiliary
