"""Executors."""

from __future__ import annotations

import ctypes
from typing import Annotated, Any

from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import MXNetError
from ..executor import Executor
from ..symbol.allocation import Allocator
from ..symbol.core import Symbol
from . import codes
from .invoking import handed_over
from .marshal import (
    INT,
    INT64,
    NULL,
    UINT,
    Address,
    CFunction,
    ConstPointer,
    Dim,
    Pointer,
    UInt,
    callback,
    give_list,
    pairs,
    ragged,
)
from .table import export, export_free

MONITOR_TYPES = None, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_void_p
_Monitor = Annotated[CFunction, callback("ExecutorMonitorCallback", *MONITOR_TYPES)]

export_free(Executor, "MXExecutorFree")


def _groups(
    count: int, names: Pointer[str], types: ConstPointer[int], ids: ConstPointer[int]
) -> dict[str, Context] | None:
    contexts = map(codes.context, types.read(count), ids.read(count))
    return dict(zip(names.read(count), contexts, strict=True)) or None


def named_shapes(
    count: int, names: Pointer[str], starts: ConstPointer[int], dims: ConstPointer[int]
) -> dict[str, tuple[int, ...]]:
    """Shapes by name, from arrays in which they lie end to end."""
    return dict(zip(names.read(count), ragged(count, starts, dims), strict=True))


_NO_GROUPS = {"num_map_keys": 0, "map_keys": NULL, "map_dev_types": NULL, "map_dev_ids": NULL}


@export("MXExecutorBind", shared_exec=None, **_NO_GROUPS)
@export("MXExecutorBindX", shared_exec=None)
@export("MXExecutorBindEX")
def bind(
    symbol_handle: Symbol,
    dev_type: int,
    dev_id: int,
    num_map_keys: UInt,
    map_keys: Pointer[str],
    map_dev_types: ConstPointer[int],
    map_dev_ids: ConstPointer[int],
    len: UInt,
    in_args: Pointer[NDArray],
    arg_grad_store: Pointer[NDArray | None],
    grad_req_type: Pointer[UInt],
    aux_states_len: UInt,
    aux_states: Pointer[NDArray],
    shared_exec: Executor | None,
    out: Pointer[Executor],
) -> None:
    """An executor over these very arrays. A null gradient array asks for no gradient."""
    grads = arg_grad_store.read(len)
    requests = [
        "null" if grad is None else codes.request(code)
        for grad, code in zip(grads, grad_req_type.read(len), strict=True)
    ]
    context = codes.context(dev_type, dev_id)
    groups = _groups(num_map_keys, map_keys, map_dev_types, map_dev_ids)
    args, aux = in_args.read(len), aux_states.read(aux_states_len)
    out.set(symbol_handle.bind(context, args, grads, requests, aux, groups, shared_exec))


def _requests(count: int, names: Pointer[str], requests: Pointer[str]) -> Any:
    """None, one request for all arguments, a list or a dict."""
    if not requests:
        return None
    if names:
        return pairs(count, names, requests)
    return requests.read(count) if count else requests.get()


def _give_arrays(
    executor: Executor,
    num_in_args: Pointer[int],
    in_args: Pointer[list[NDArray]],
    arg_grads: Pointer[list[NDArray | None]],
    num_aux_states: Pointer[int],
    aux_states: Pointer[list[NDArray]],
) -> None:
    give_list(num_in_args, in_args, executor.arg_arrays)
    arg_grads.set(executor.grad_arrays)
    give_list(num_aux_states, aux_states, executor.aux_arrays)


@export("MXExecutorSimpleBind", dim=UINT)
@export("MXExecutorSimpleBindEx", dim=INT)
@export("MXExecutorSimpleBindEx64", dim=INT64)
def simple_bind(
    symbol_handle: Symbol,
    dev_type: int,
    dev_id: int,
    num_g2c_keys: UInt,
    g2c_keys: Pointer[str],
    g2c_dev_types: ConstPointer[int],
    g2c_dev_ids: ConstPointer[int],
    num_grad_reqs: UInt,
    grad_req_names: Pointer[str],
    grad_req_types: Pointer[str],
    num_shapes: UInt,
    shape_names: Pointer[str],
    shape_data: ConstPointer[Dim],
    shape_idx: ConstPointer[UInt],
    num_dtypes: UInt,
    dtype_names: Pointer[str],
    dtypes: ConstPointer[int],
    num_stypes: UInt,
    stype_names: Pointer[str],
    stypes: ConstPointer[int],
    num_shared_names: UInt,
    shared_names: Pointer[str],
    buffer_len: Pointer[int],
    buffer_names: Pointer[str],
    buffer_handles: Pointer[NDArray],
    new_buffer_names: Pointer[list[str]],
    new_buffer_handles: Pointer[list[NDArray]],
    num_in_args: Pointer[UInt],
    in_args: Pointer[list[NDArray]],
    arg_grads: Pointer[list[NDArray | None]],
    num_aux_states: Pointer[UInt],
    aux_states: Pointer[list[NDArray]],
    shared_exec: Executor | None,
    out: Pointer[Executor],
) -> None:
    """An executor over new arrays. A negative `*buffer_len` means no shared buffer."""
    length = buffer_len.get()
    buffer = pairs(length, buffer_names, buffer_handles) if length >= 0 else None
    groups = _groups(num_g2c_keys, g2c_keys, g2c_dev_types, g2c_dev_ids)
    context, shared = codes.context(dev_type, dev_id), shared_names.read(num_shared_names)
    executor = Allocator(context, groups, shared, shared_exec, buffer).bind(
        symbol_handle,
        _requests(num_grad_reqs, grad_req_names, grad_req_types),
        named_shapes(num_shapes, shape_names, shape_idx, shape_data),
        {key: codes.element_type(x) for key, x in pairs(num_dtypes, dtype_names, dtypes).items()},
        {key: codes.storage_type(x) for key, x in pairs(num_stypes, stype_names, stypes).items()},
    )
    _give_arrays(executor, num_in_args, in_args, arg_grads, num_aux_states, aux_states)
    if buffer is not None:
        give_list(buffer_len, new_buffer_names, list(buffer))
        new_buffer_handles.set(list(buffer.values()))
    out.set(executor)


@export("MXExecutorReshape", dim=UINT)
@export("MXExecutorReshapeEx", dim=INT)
def reshape(
    partial_shaping: int,
    allow_up_sizing: int,
    dev_type: int,
    dev_id: int,
    num_map_keys: UInt,
    map_keys: Pointer[str],
    map_dev_types: ConstPointer[int],
    map_dev_ids: ConstPointer[int],
    num_shapes: UInt,
    shape_names: Pointer[str],
    shape_data: ConstPointer[Dim],
    shape_idx: ConstPointer[UInt],
    num_in_args: Pointer[UInt],
    in_args: Pointer[list[NDArray]],
    arg_grads: Pointer[list[NDArray | None]],
    num_aux_states: Pointer[UInt],
    aux_states: Pointer[list[NDArray]],
    shared_exec: Executor,
    out: Pointer[Executor],
) -> None:
    """An executor for other shapes over the memory of `shared_exec`, and so on its contexts."""
    groups = _groups(num_map_keys, map_keys, map_dev_types, map_dev_ids)
    bound = shared_exec._ctx, shared_exec._group2ctx or None
    if (codes.context(dev_type, dev_id), groups) != bound:
        raise MXNetError(f"the contexts must be those that the executor was bound with: {bound}")
    shapes = named_shapes(num_shapes, shape_names, shape_idx, shape_data)
    executor = shared_exec.reshape(bool(partial_shaping), bool(allow_up_sizing), **shapes)
    _give_arrays(executor, num_in_args, in_args, arg_grads, num_aux_states, aux_states)
    out.set(executor)


@export("MXExecutorForward")
def forward(handle: Executor, is_train: int) -> None:
    """Compute the outputs."""
    handle.forward(bool(is_train))


@export("MXExecutorBackward", is_train=1)
@export("MXExecutorBackwardEx")
def backward(handle: Executor, len: UInt, head_grads: Pointer[NDArray], is_train: int) -> None:
    """Fill the gradient arrays."""
    handle.backward(head_grads.read(len), bool(is_train))


@export("MXExecutorOutputs")
def outputs(handle: Executor, out_size: Pointer[UInt], out: Pointer[list[NDArray]]) -> None:
    """New handles to the arrays that each forward pass fills."""
    give_list(out_size, out, handle.outputs)


@export("MXExecutorPrint")
def describe(handle: Executor, out_str: Pointer[str]) -> None:
    """A listing of the graph, and the two totals that bindings read from its end."""
    out_str.set(handle.debug_str())


@export("MXExecutorGetOptimizedSymbol")
def get_symbol(handle: Executor, out: Pointer[Symbol]) -> None:
    """The graph that runs."""
    out.set(handle.get_optimized_symbol())


@export("MXExecutorSetMonitorCallback", monitor_all=False)
@export("MXExecutorSetMonitorCallbackEX")
def set_monitor(
    handle: Executor, callback: _Monitor, callback_handle: Address, monitor_all: bool
) -> None:
    """Have `callback(name, array, callback_handle)` see each output, and each input if asked."""
    handle.set_monitor_callback(
        lambda name, array: callback(name, handed_over(array), callback_handle), monitor_all
    )
