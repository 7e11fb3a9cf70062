"""Operators: listing and describing them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

from .._core.errors import MXNetError
from .._ops.framework.registry import OPERATORS, Operator, find
from .descriptions import give_arguments
from .marshal import (
    NULL,
    Name,
    Pointer,
    UInt,
    give_list,
    handle_to,
)
from .table import export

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
