"""Running operators and CachedOps on arrays."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from .._array.base import NO_DATA
from .._array.invoke import invoke, updated_in_place
from .._array.ndarray import NDArray
from .._core import fast_paths, handles
from .._ops.framework.call import Call, prepare
from .._ops.framework.registry import Operator
from ..ndarray.cached_op import CachedOp
from ..symbol.core import Symbol
from . import codes
from .marshal import NULL, ArrayHandle, CFunction, Pointer, as_text, callback, give_list, pairs
from .operators import Op
from .table import FUNCTIONS, export, export_free

_Hook = Annotated[
    CFunction,
    callback("CachedOpMonitorCallback", None, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_void_p),
]
#: Has C make the call again, through the table.
_DECLINED = 1, 0, 0


def _call(op: Operator, params: Mapping[str, str], input_count: int) -> Call:
    return prepare(op, {op.count_key: str(input_count), **params} if op.count_key else params)


def run_into(compute: Callable[[Any], Any], targets: Sequence[Any]) -> list[NDArray]:
    """The arrays from `compute(out)`: new ones, or those behind the handles `targets`."""
    given = [handles.resolve(target, NDArray) for target in targets]
    blank = all(map(codes.is_none, given))
    found = compute(None if blank else given[0] if len(given) == 1 else given)
    results = list(found) if isinstance(found, (list, tuple)) else [found]
    if given and blank:
        if len(given) != len(results):
            raise ValueError(f"there are {len(results)} output(s), not {len(given)}")
        # An array with no contents becomes the result, whatever its context and storage type.
        for target, array, result in zip(targets, given, results, strict=True):
            if result.stype == "default":
                array._share_storage(result)
            else:
                handles.redirect(target, result)
    return results


def run_operator(
    op: Operator, params: Mapping[str, str], inputs: Sequence[NDArray], targets: Sequence[Any]
) -> list[NDArray]:
    """Run `op`, into the arrays behind the handles `targets` if there are any."""
    if any(map(codes.is_none, inputs)):
        raise ValueError(f"an input of {op.name} has no shape or contents yet")
    return run_into(functools.partial(invoke, _call(op, params, len(inputs)), inputs), targets)


def _give_outputs(
    run: Callable[[list[int]], list[NDArray]],
    count: Pointer[int],
    outputs: Pointer[Any],
    stypes: Pointer[Sequence[int]],
) -> None:
    """`*outputs` is the caller's array of handles to write to, or null to get new handles."""
    given = outputs.get()
    results = run(given.read(count.get()) if given else [])
    if not given or not count.get():
        give_list(count, outputs, [handles.issue(array) for array in results])
    if stypes:
        stypes.set([codes.storage_code(array) for array in results])


@export("MXImperativeInvoke", out_stypes=NULL)
@export("MXImperativeInvokeEx")
def invoke_operator(
    creator: Op,
    num_inputs: int,
    inputs: Pointer[NDArray],
    num_outputs: Pointer[int],
    outputs: Pointer[list[ArrayHandle]],
    num_params: int,
    param_keys: Pointer[str],
    param_vals: Pointer[str],
    out_stypes: Pointer[Sequence[int]],
) -> None:
    """Run an operator."""
    params = pairs(num_params, param_keys, param_vals)
    run = functools.partial(run_operator, creator, params, inputs.read(num_inputs))
    _give_outputs(run, num_outputs, outputs, out_stypes)


@functools.lru_cache(1024)
def _packed_call(creator: int, packed: bytes, input_count: int) -> Call | None:
    """The call whose keys and values stand in turn in `packed`, if it suits `invoke_packed`."""
    op = handles.resolve(creator, Operator)
    if op.signature.open_ended:  # The user may redefine such an operator between two calls.
        return None
    texts = as_text(packed).split("\0")
    call = _call(op, dict(zip(texts[::2], texts[1::2], strict=False)), input_count)
    return call if len(call.output_names) == 1 else None


def invoke_packed(
    creator: int, packed: bytes, inputs: tuple[int, ...], target: int, with_stypes: int
) -> tuple[int, int, int]:
    """The fast path of `MXImperativeInvoke`, for one output. C has read the caller's memory.

    The result is the status, and the output's handle and storage type.
    """
    try:
        call = _packed_call(creator, packed, len(inputs))
        if call is None or not fast_paths.enabled:
            return _DECLINED
        arrays = [handles.resolve(handle, NDArray) for handle in inputs]
        for array in arrays:
            if array._contents is NO_DATA:
                return _DECLINED
        if not target:
            result = invoke(call, arrays)
            target = handles.issue(result)
        elif call.op.update and inputs[:1] == (target,) and updated_in_place(call, arrays):
            result = arrays[0]
        else:
            [result] = run_into(functools.partial(invoke, call, arrays), [target])
        return 0, target, codes.storage_code(result) if result._is_sparse else 0
    except BaseException as error:
        return FUNCTIONS["MXImperativeInvoke" + "Ex" * with_stypes].failed(error), 0, 0


export_free(CachedOp, "MXFreeCachedOp")


@export("MXCreateCachedOp", num_flags=0, keys=NULL, vals=NULL, thread_safe=False)
@export("MXCreateCachedOpEx", thread_safe=False)
@export("MXCreateCachedOpEX")
def create_cached(
    handle: Symbol,
    num_flags: int,
    keys: Pointer[str],
    vals: Pointer[str],
    out: Pointer[CachedOp],
    thread_safe: bool = False,
) -> None:
    """A symbol that is run like an operator. Every one of ours is safe to share among threads."""
    out.set(CachedOp(handle, pairs(num_flags, keys, vals).items()))


@export("MXInvokeCachedOp", out_stypes=NULL)
@export("MXInvokeCachedOpEx")
def invoke_cached(
    handle: CachedOp,
    num_inputs: int,
    inputs: Pointer[NDArray],
    num_outputs: Pointer[int],
    outputs: Pointer[list[ArrayHandle]],
    out_stypes: Pointer[Sequence[int]],
) -> None:
    """Run a CachedOp."""
    arrays = inputs.read(num_inputs)
    run = functools.partial(run_into, lambda out: handle(*arrays, out=out))
    _give_outputs(run, num_outputs, outputs, out_stypes)


def handed_over(handle: int) -> int:
    """A handle for a C callback to keep and free, from one that was only lent."""
    return handles.issue(handles.resolve(handle, NDArray))


@export("MXCachedOpRegisterOpHook")
def register_hook(handle: CachedOp, callback: _Hook, monitor_all: bool) -> None:
    """Have `callback(name, operator, array)` see each output, and each input if asked."""
    handle._register_op_hook(lambda name, op, x: callback(name, op, handed_over(x)), monitor_all)
