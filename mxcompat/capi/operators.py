"""Operators: listing and describing them, and running them, alone or as a CachedOp."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from .._array.invoke import invoke
from .._array.ndarray import NDArray
from .._core import handles
from .._core.errors import MXNetError
from .._ops.framework.call import prepare
from .._ops.framework.registry import OPERATORS, Operator, find
from ..ndarray.cached_op import CachedOp
from ..symbol.core import Symbol
from . import codes
from .descriptions import give_arguments
from .marshal import (
    NULL,
    ArrayHandle,
    CFunction,
    Name,
    Pointer,
    UInt,
    callback,
    give_list,
    handle_to,
    pairs,
)
from .table import export, export_free

# MXNet's own Python package cannot be imported unless it finds these operators of `mx.np`.
_NUMPY_NAMES = ("_np__random_shuffle",)


def _absent(name: str) -> Operator:
    def function() -> None:
        """Not supported."""

    def refuse(params: Any) -> Sequence[str]:
        raise MXNetError(f"operator {name} is a part of mx.np that mxcompat does not support")

    return Operator(name, function, inputs=refuse)


#: These can be looked up and described, but every use of one fails.
_ABSENT = {name: _absent(name) for name in _NUMPY_NAMES if name not in OPERATORS}

#: An operator has one handle, under all of its names.
Op = Annotated[Operator, handle_to(Operator, "AtomicSymbolCreator", lasting=True)]
_Hook = Annotated[
    CFunction,
    callback("CachedOpMonitorCallback", None, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_void_p),
]


@export("MXListAllOpNames", "NNListAllOpNames")
def list_names(out_size: Pointer[UInt], out_array: Pointer[list[Name]]) -> None:
    """The name of every operator, and every alias."""
    give_list(out_size, out_array, sorted(OPERATORS | _ABSENT))


@export("MXSymbolListAtomicSymbolCreators", "NNListUniqueOps")
def list_operators(out_size: Pointer[UInt], out_array: Pointer[list[Op]]) -> None:
    """Every operator, once."""
    give_list(out_size, out_array, list(dict.fromkeys(OPERATORS.values())))


@export("NNGetOpHandle")
def get_operator(op_name: str, op_out: Pointer[Op]) -> None:
    """The operator with this name or alias."""
    op_out.set(_ABSENT.get(op_name) or find(op_name))


@export("MXSymbolGetAtomicSymbolName")
def get_name(creator: Op, name: Pointer[Name]) -> None:
    """The operator's own name, which is no alias."""
    name.set(creator.name)


@export("NNGetOpInfo", key_var_num_args=NULL)
@export("MXSymbolGetAtomicSymbolInfo")
def get_info(
    creator: Op,
    name: Pointer[Name],
    description: Pointer[Name],
    num_args: Pointer[UInt],
    arg_names: Pointer[list[Name]],
    arg_type_infos: Pointer[list[Name]],
    arg_descriptions: Pointer[list[Name]],
    key_var_num_args: Pointer[Name],
    return_type: Pointer[Name | None] = NULL,
) -> None:
    """What bindings generate their wrappers from: an operator's name, purpose and arguments."""
    name.set(creator.name)
    description.set(creator.doc)
    give_arguments(
        creator.name, creator.arguments, num_args, arg_names, arg_type_infos, arg_descriptions
    )
    if key_var_num_args:
        key_var_num_args.set(creator.count_key)
    if return_type:
        return_type.set(None)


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
    call = prepare(op, {op.count_key: str(len(inputs)), **params} if op.count_key else params)
    return run_into(functools.partial(invoke, call, inputs), targets)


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
