"""MXNet's oldest array functions, which bindings list when they load. Each is an operator too."""

from __future__ import annotations

import dataclasses
from typing import Annotated

from .._array.ndarray import NDArray
from .._ops.framework.registry import Operator, find
from .descriptions import give_arguments
from .invoking import run_operator
from .marshal import (
    NULL,
    ArrayHandle,
    MutableStr,
    Name,
    Pointer,
    UInt,
    give_list,
    handle_to,
    pairs,
)
from .table import export

_NAMES = "_set_value", "_onehot_encode", "fill_element_0index"
# The bits of a type mask: arrays come before numbers, and the output may be a blank array.
_ARRAYS_FIRST, _BLANK_OUTPUT = 1, 4


@dataclasses.dataclass(frozen=True)
class ArrayFunction:
    """An operator that takes its parameters as numbers, and writes to one array."""

    op: Operator

    @property
    def array_count(self) -> int:
        """How many arrays it reads."""
        return len(self.op.signature.inputs)

    @property
    def scalar_names(self) -> list[str]:
        """The parameters that its numbers stand for."""
        return [argument.name for argument in self.op.arguments[self.array_count :]]


Function = Annotated[ArrayFunction, handle_to(ArrayFunction, "FunctionHandle", lasting=True)]


@export("MXListFunctions")
def list_functions(out_size: Pointer[UInt], out_array: Pointer[list[Function]]) -> None:
    """Every function."""
    give_list(out_size, out_array, [ArrayFunction(find(name)) for name in _NAMES])


@export("MXGetFunction")
def get_function(name: str, out: Pointer[Function | None]) -> None:
    """The function with this name; null if there is none."""
    out.set(ArrayFunction(find(name)) if name in _NAMES else None)


@export("MXFuncGetInfo")
def get_info(
    fun: Function,
    name: Pointer[Name],
    description: Pointer[Name],
    num_args: Pointer[UInt],
    arg_names: Pointer[list[Name]],
    arg_type_infos: Pointer[list[Name]],
    arg_descriptions: Pointer[list[Name]],
    return_type: Pointer[Name] = NULL,
) -> None:
    """A function's name, what it does, and its arguments."""
    name.set(fun.op.name)
    description.set(fun.op.doc)
    give_arguments(
        fun.op.name, fun.op.arguments, num_args, arg_names, arg_type_infos, arg_descriptions
    )
    if return_type:
        return_type.set("")


@export("MXFuncDescribe")
def describe(
    fun: Function,
    num_use_vars: Pointer[UInt],
    num_scalars: Pointer[UInt],
    num_mutate_vars: Pointer[UInt],
    type_mask: Pointer[int],
) -> None:
    """How many arrays a function reads, how many numbers it takes and how many arrays it writes."""
    num_use_vars.set(fun.array_count)
    num_scalars.set(len(fun.scalar_names))
    num_mutate_vars.set(1)
    type_mask.set(_ARRAYS_FIRST | _BLANK_OUTPUT if fun.array_count else 0)


@export("MXFuncInvoke", num_params=0, param_keys=NULL, param_vals=NULL)
@export("MXFuncInvokeEx")
def invoke_function(
    fun: Function,
    use_vars: Pointer[NDArray],
    scalar_args: Pointer[float],
    mutate_vars: Pointer[ArrayHandle],
    num_params: int,
    param_keys: Pointer[MutableStr],
    param_vals: Pointer[MutableStr],
) -> None:
    """Run a function into `mutate_vars[0]`."""
    scalars = map(repr, scalar_args.read(len(fun.scalar_names)))
    params = dict(zip(fun.scalar_names, scalars, strict=True))
    params |= pairs(num_params, param_keys, param_vals)
    run_operator(fun.op, params, use_vars.read(fun.array_count), mutate_vars.read(1))
