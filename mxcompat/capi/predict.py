"""The predict API of `c_predict_api.h`."""

from __future__ import annotations

import dataclasses
import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import torch

from .._array.ndarray import NDArray
from .._core import dtypes, versions
from .._core.context import Context
from .._core.errors import MXIndexError, MXNetError
from .._core.state import state
from .._graph.nodes import Graph
from ..executor import Executor
from ..ndarray.ndarray import zeros
from ..symbol.core import Symbol
from ..symbol.symbol import Group, load_json
from . import codes, executors
from .arrays import copy_from_host, copy_out, dense, is_plain_memory, read_list
from .marshal import (
    NULL,
    Address,
    Buffers,
    ByteAddress,
    CFunction,
    ConstAddress,
    ConstPointer,
    Name,
    Pointer,
    UInt,
    address,
    callback,
    copy_memory,
    memory,
    pairs,
)
from .table import export, export_free

Shapes = Mapping[str, tuple[int, ...]]
_Floats = Annotated[int, address("float*")]
_ConstFloats = Annotated[int, address("const float*")]
_Monitor = Annotated[CFunction, callback("PredMonitorCallback", *executors.MONITOR_TYPES)]


def _read_for_inference(graph: Graph) -> set[str]:
    """The names of the variables that are more than the label of a loss."""
    return {
        entry.node.name
        for node in graph.nodes
        if node.op is not None
        for index, entry in enumerate(node.inputs)
        if entry.node.op is None and (node.call.input_names or ())[index : index + 1] != ("label",)
    }


class Predictor:
    """A graph bound to `weights`, which it may share, and to inputs of its own."""

    def __init__(
        self,
        symbol: Symbol,
        context: Context,
        weights: Mapping[str, NDArray],
        shapes: Shapes,
        types: Mapping[str, torch.dtype],
    ) -> None:
        self.symbol, self.context, self.weights, self.types = symbol, context, weights, types
        names = symbol.list_arguments() + symbol.list_auxiliary_states()
        given = {name: array.shape for name, array in weights.items()}
        given |= {name: shape for name, shape in shapes.items() if name in names}
        arguments, _, states = symbol.infer_shape_partial(**given)
        self.arrays: dict[str, NDArray] = {}
        for name, shape in zip(names, arguments + states, strict=True):
            if not shape or min(shape) <= 0:
                raise MXNetError(f"the shape of {name} cannot be inferred; give it as an input")
            if name in weights and weights[name].shape != shape:
                raise MXNetError(f"{name} was saved with shape {weights[name].shape}, not {shape}")
            if name in weights:
                self.arrays[name] = weights[name].copy() if name in shapes else weights[name]
            else:
                self.arrays[name] = zeros(shape, context, types.get(name))
        self.executor = Executor(symbol, context, self.arrays, aux_states=self.arrays)
        self._spans: dict[str, tuple[int, int, int | None]] = {}
        self._operands: list[Any] = [array._contents for array in self.executor._inputs]
        #: The outputs as the graph gave them, uncopied; zeros before the first pass.
        self.results = [array._data for array in self.executor.outputs]
        self.unset = _read_for_inference(symbol._graph) - weights.keys() - shapes.keys()
        self.lent: Buffers = {}

    def run(self) -> None:
        """Replace `results`."""
        executor = self.executor
        if state.recording or state.training:
            results = executor._run(is_train=False, for_backward=False)
        else:
            results = executor._plan(self._operands, False)
        self.results = [x if type(x) is torch.Tensor else x.to_dense() for x in results]

    def overwrite(self, name: str, data: int, size: int) -> None:
        """Fill an input or a weight, and keep any result that is only a view of it."""
        start, stop, count = self._spans.get(name) or self._span(name)
        for index, result in enumerate(self.results):
            if start <= result.data_ptr() < stop:
                self.results[index] = result.clone()
        if data and size == count:
            copy_memory(start, data, stop - start)
        else:
            copy_from_host(self.arrays[name], data, size)

    def _span(self, name: str) -> tuple[int, int, int | None]:
        """Where an array's memory starts and stops, and its size if it may be written directly."""
        if name not in self.arrays:
            inputs = ", ".join(key for key in self.arrays if key not in self.weights)
            raise MXNetError(f"the graph has no input {name!r}; it has {inputs}")
        tensor, count = dense(self.arrays[name])._data, None
        if name not in self.weights and is_plain_memory(tensor):
            count = versions.export(tensor).numel()
        self._spans[name] = tensor.data_ptr(), tensor.data_ptr() + tensor.nbytes, count
        return self._spans[name]

    def output(self, index: int) -> torch.Tensor:
        """One of `results`."""
        if index >= len(self.results):
            raise MXIndexError(f"there is no output {index} among {len(self.results)}")
        return self.results[index]


def _inner_outputs(symbol: Symbol, nodes: Sequence[str]) -> Symbol:
    inner = symbol.get_internals()
    names = inner.list_outputs()
    if absent := [node for node in nodes if f"{node}_output" not in names]:
        raise MXNetError(f"the graph has no node {absent[0]!r} with a single output")
    return Group([inner[names.index(f"{node}_output")] for node in nodes])


def _weights(content: io.BytesIO, symbol: Symbol, context: Context) -> dict[str, NDArray]:
    arrays, names = read_list(content)
    if len(names) != len(arrays):
        raise MXNetError("the parameters must have names, but they were saved as a list")
    wanted = {f"arg:{name}" for name in symbol.list_arguments()}
    wanted |= {f"aux:{name}" for name in symbol.list_auxiliary_states()}
    return {
        name[4:]: array.as_in_context(context)
        for name, array in zip(names, arrays, strict=True)
        if name in wanted
    }


_ALL_OUTPUTS = {"num_output_nodes": 0, "output_keys": NULL}
_FLOAT32 = {"num_dtypes": 0, "dtype_names": NULL, "dtype_flags": NULL}

export_free(Predictor, "MXPredFree")


@export("MXPredCreate", num_threads=1, **_ALL_OUTPUTS, **_FLOAT32)
@export("MXPredCreateEx", num_threads=1, **_ALL_OUTPUTS)
@export("MXPredCreatePartialOut", num_threads=1, **_FLOAT32)
@export("MXPredCreateMultiThread", **_ALL_OUTPUTS, **_FLOAT32)
def create(
    symbol_json_str: str,
    param_bytes: ConstAddress,
    param_size: int,
    dev_type: int,
    dev_id: int,
    num_input_nodes: UInt,
    input_keys: Pointer[str],
    input_shape_indptr: ConstPointer[UInt],
    input_shape_data: ConstPointer[UInt],
    num_dtypes: UInt,
    dtype_names: Pointer[str],
    dtype_flags: ConstPointer[int],
    num_output_nodes: UInt,
    output_keys: Pointer[str],
    num_threads: int,
    out: Pointer[Predictor],
) -> None:
    """Predictors that share a checkpoint's weights. Inputs are float32 unless told otherwise."""
    symbol, context = load_json(symbol_json_str), codes.context(dev_type, dev_id)
    if num_output_nodes:
        symbol = _inner_outputs(symbol, output_keys.read(num_output_nodes))
    weights = _weights(io.BytesIO(memory(param_bytes, param_size)), symbol, context)
    shapes = executors.named_shapes(
        num_input_nodes, input_keys, input_shape_indptr, input_shape_data
    )
    flags = pairs(num_dtypes, dtype_names, dtype_flags)
    types = {name: codes.element_type(flag) for name, flag in flags.items()}
    out.fill([Predictor(symbol, context, weights, shapes, types) for _ in range(num_threads)])


@export("MXPredReshape")
def reshape(
    num_input_nodes: UInt,
    input_keys: Pointer[str],
    input_shape_indptr: ConstPointer[UInt],
    input_shape_data: ConstPointer[UInt],
    handle: Predictor,
    out: Pointer[Predictor],
) -> None:
    """A predictor for other input shapes. Inputs that keep their shape keep their values."""
    shapes = executors.named_shapes(
        num_input_nodes, input_keys, input_shape_indptr, input_shape_data
    )
    weights = {name: handle.arrays[name] for name in handle.weights.keys() - shapes.keys()}
    types = {name: dtypes.to_torch(array.dtype) for name, array in handle.arrays.items()}
    predictor = Predictor(handle.symbol, handle.context, weights, shapes, types)
    for name, array in predictor.arrays.items():
        if name not in weights and array.shape == handle.arrays[name].shape:
            handle.arrays[name].copyto(array)
    predictor.unset &= handle.unset
    out.set(predictor)


@export("MXPredSetInput")
def set_input(handle: Predictor, key: str, data: _ConstFloats, size: UInt) -> None:
    """Fill an input from `size` elements of its dtype."""
    handle.overwrite(key, data, size)
    handle.unset.discard(key)


@export("MXPredForward")
def forward(handle: Predictor) -> None:
    """Compute the outputs."""
    if handle.unset:
        names = ", ".join(sorted(handle.unset))
        warnings.warn(f"these were neither loaded nor set, and are zero: {names}", stacklevel=1)
        handle.unset.clear()
    handle.run()


@export("MXPredPartialForward")
def partial_forward(handle: Predictor, step: int, step_left: Pointer[int]) -> None:
    """Run one step of a forward pass. The whole graph is step 0, and so none is left."""
    if step == 0:
        forward(handle)
    step_left.set(0)


@export("MXPredGetOutputShape")
def get_output_shape(
    handle: Predictor, index: UInt, shape_data: Pointer[list[UInt]], shape_ndim: Pointer[UInt]
) -> None:
    """The shape of an output, in memory that belongs to the predictor."""
    shape = handle.output(index).shape
    shape_data.set(list(shape), handle.lent)
    shape_ndim.set(len(shape))


@export("MXPredGetOutputType")
def get_output_type(handle: Predictor, out_index: UInt, out_dtype: Pointer[int]) -> None:
    """The dtype flag of an output."""
    out_dtype.set(codes.dtype_flag(handle.output(out_index).dtype))


@export("MXPredGetOutput")
def get_output(handle: Predictor, index: UInt, data: _Floats, size: UInt) -> None:
    """Copy out all `size` elements of an output."""
    copy_out(handle.output(index), data, size)


@export("MXPredSetMonitorCallback")
def set_monitor(
    handle: Predictor, callback: _Monitor, callback_handle: Address, monitor_all: bool
) -> None:
    """As `MXExecutorSetMonitorCallbackEX`."""
    executors.set_monitor(handle.executor, callback, callback_handle, monitor_all)


@dataclasses.dataclass
class NDList:
    """The arrays of a file, such as a mean image, as float32 in main memory."""

    names: list[str]
    values: list[torch.Tensor]
    lent: Buffers = dataclasses.field(default_factory=dict)


export_free(NDList, "MXNDListFree")


@export("MXNDListCreate")
def create_list(
    nd_file_bytes: ByteAddress, nd_file_size: int, out: Pointer[NDList], out_length: Pointer[UInt]
) -> None:
    """The arrays in the contents of a file."""
    arrays, names = read_list(io.BytesIO(memory(nd_file_bytes, nd_file_size)))
    values = [array._data.to("cpu", torch.float32) for array in arrays]
    out_length.set(len(values))
    out.set(NDList(names or [""] * len(values), values))


@export("MXNDListGet")
def get_item(
    handle: NDList,
    index: UInt,
    out_key: Pointer[Name],
    out_data: Pointer[_ConstFloats],
    out_shape: Pointer[Sequence[UInt]],
    out_ndim: Pointer[UInt],
) -> None:
    """One array's name, values and shape, in memory that belongs to the list."""
    if index >= len(handle.values):
        raise MXIndexError(f"there is no array {index} among {len(handle.values)}")
    values = handle.values[index]
    out_key.set(handle.names[index])
    out_data.set(values.data_ptr())
    out_shape.set(list(values.shape), handle.lent)
    out_ndim.set(values.ndim)
