"""Shape and dtype inference."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from .._core.errors import MXNetError
from .._graph import inference
from .._graph.nodes import Graph, Node
from .._ops.framework.rules import declared
from ..symbol import queries
from ..symbol.core import Symbol
from . import codes
from .marshal import (
    INT,
    INT64,
    SIZE,
    UINT,
    ConstPointer,
    Count,
    Dim,
    Offset,
    Pointer,
    Rank,
    UInt,
    give_list,
    ragged,
)
from .table import export

T = TypeVar("T")


def _given(graph: Graph, keys: Pointer[str], values: list[Any]) -> dict[Node, Any]:
    """Values by name, or in the order of the arguments if `keys` is null."""
    if keys:
        return queries._given(graph, (), dict(zip(keys.read(len(values)), values, strict=True)))
    if len(values) > len(graph.arguments):
        raise MXNetError(f"the symbol has {len(graph.arguments)} arguments, not {len(values)}")
    return queries._given(graph, values, {})


def _listed(graph: Graph, table: Mapping[Node, Any], show: Callable[[Any], T]) -> list[list[T]]:
    """What is known of the arguments, the outputs and the auxiliary states."""
    return list(queries._answer(graph, table, show, True, ""))


def _is_complete(table: Mapping[Node, Any]) -> bool:
    return all(cell.complete for cells in table.values() for cell in cells)


_OLD = {"offset": UINT, "dim": UINT, "count": UINT, "rank": UINT}
_EX = {"offset": UINT, "dim": INT, "count": UINT, "rank": INT}
_EX64 = {"offset": INT64, "dim": INT64, "count": SIZE, "rank": INT}


@export("MXSymbolInferShape", partial=False, **_OLD)
@export("MXSymbolInferShapeEx", partial=False, **_EX)
@export("MXSymbolInferShapeEx64", partial=False, **_EX64)
@export("MXSymbolInferShapePartial", partial=True, **_OLD)
@export("MXSymbolInferShapePartialEx", partial=True, **_EX)
@export("MXSymbolInferShapePartialEx64", partial=True, **_EX64)
def infer_shape(
    sym: Symbol,
    num_args: UInt,
    keys: Pointer[str],
    arg_ind_ptr: ConstPointer[Offset],
    arg_shape_data: ConstPointer[Dim],
    in_shape_size: Pointer[Count],
    in_shape_ndim: Pointer[Sequence[Rank]],
    in_shape_data: Pointer[list[Sequence[Dim]]],
    out_shape_size: Pointer[Count],
    out_shape_ndim: Pointer[Sequence[Rank]],
    out_shape_data: Pointer[list[Sequence[Dim]]],
    aux_shape_size: Pointer[Count],
    aux_shape_ndim: Pointer[Sequence[Rank]],
    aux_shape_data: Pointer[list[Sequence[Dim]]],
    complete: Pointer[int],
    partial: bool,
) -> None:
    """The shapes that follow from some. The partial functions always call that complete."""
    graph = sym._graph
    given = _given(graph, keys, ragged(num_args, arg_ind_ptr, arg_shape_data))
    table = inference.infer_shapes(graph, {node: declared(x) for node, x in given.items()})
    outputs = (
        (in_shape_size, in_shape_ndim, in_shape_data),
        (out_shape_size, out_shape_ndim, out_shape_data),
        (aux_shape_size, aux_shape_ndim, aux_shape_data),
    )
    found = _listed(graph, table, queries._shown_shape)
    for (size, ranks, dims), shapes in zip(outputs, found, strict=True):
        give_list(size, ranks, [-1 if shape is None else len(shape) for shape in shapes])
        dims.set([list(shape or ()) for shape in shapes])
    complete.set(partial or _is_complete(table))


@export("MXSymbolInferType", partial=False)
@export("MXSymbolInferTypePartial", partial=True)
def infer_type(
    sym: Symbol,
    num_args: UInt,
    keys: Pointer[str],
    arg_type_data: ConstPointer[int],
    in_type_size: Pointer[UInt],
    in_type_data: Pointer[Sequence[int]],
    out_type_size: Pointer[UInt],
    out_type_data: Pointer[Sequence[int]],
    aux_type_size: Pointer[UInt],
    aux_type_data: Pointer[Sequence[int]],
    complete: Pointer[int],
    partial: bool,
) -> None:
    """As `MXSymbolInferShape`, for dtypes. An unknown one is -1."""
    graph = sym._graph
    given = [None if x < 0 else codes.element_type(x) for x in arg_type_data.read(num_args)]
    table = inference.infer_types(graph, _given(graph, keys, given))
    found = _listed(graph, table, lambda cell: codes.dtype_flag(queries._shown_dtype(cell)))
    give_list(in_type_size, in_type_data, found[0])
    give_list(out_type_size, out_type_data, found[1])
    give_list(aux_type_size, aux_type_data, found[2])
    complete.set(partial or _is_complete(table))
