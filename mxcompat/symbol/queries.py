"""Asking a graph for its shapes and dtypes, with arguments as users give them."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._core import dtypes
from .._core.annotations import MaybeNone
from .._core.errors import MXNetError
from .._core.state import state
from .._graph import inference
from .._graph.nodes import Graph, Node
from .._ops.framework.cells import ShapeCell, TypeCell, known
from .._ops.framework.rules import declared

#: Results for the arguments, the outputs and the auxiliary states.
Answer = tuple[Any, Any, Any]
_ShapeList = list[tuple[int, ...]] | MaybeNone
Shapes = tuple[_ShapeList, _ShapeList, _ShapeList]


def _given(graph: Graph, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[Node, Any]:
    if args and kwargs:
        raise ValueError("give what is known by position or by name, not both")
    if stray := kwargs.keys() - {node.name for node in graph.variables}:
        names = ", ".join(node.name for node in graph.variables)
        raise MXNetError(f"the symbol has no argument {min(stray)!r}; it has {names}")
    given = dict(zip(graph.arguments, args, strict=False))
    given |= {node: kwargs[node.name] for node in graph.variables if node.name in kwargs}
    return {node: value for node, value in given.items() if value is not None}


def _answer(
    graph: Graph, table: Mapping[Node, Any], show: Callable[[Any], Any], partial: bool, what: str
) -> Answer:
    if not partial and not all(cell.complete for cells in table.values() for cell in cells):
        blanks = [node for node in graph.arguments if not table[node][0].complete]
        listed = "".join(f"\n\t{node.name}: {show(table[node][0])}" for node in blanks[:10])
        warnings.warn(f"Cannot decide {what} for these arguments; give them:{listed}", stacklevel=4)
        return None, None, None
    return (
        [show(table[node][0]) for node in graph.arguments],
        [show(table[node][output]) for node, output in graph.outputs],
        [show(table[node][0]) for node in graph.auxiliary],
    )


def _shown_shape(cell: ShapeCell) -> tuple[int, ...] | None:
    if not cell.ranked:
        return None if state.np_shape else ()
    return tuple(size if known(size) else -1 if state.np_shape else 0 for size in cell.dims)


def _shown_dtype(cell: TypeCell) -> Any:
    return dtypes.NUMPY[cell.dtype] if cell.complete else None


def shapes(graph: Graph, partial: bool, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Answer:
    """What `infer_shape` returns."""
    given = _given(graph, args, kwargs)
    for node, shape in given.items():
        if not isinstance(shape, tuple):
            raise TypeError(f"the shape of {node.name} must be a tuple, not {shape!r}")
    table = inference.infer_shapes(graph, {node: declared(x) for node, x in given.items()})
    return _answer(graph, table, _shown_shape, partial, "shape")


def types(graph: Graph, partial: bool, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Answer:
    """What `infer_type` returns."""
    given = {node: dtypes.to_torch(x) for node, x in _given(graph, args, kwargs).items()}
    return _answer(graph, inference.infer_types(graph, given), _shown_dtype, partial, "type")
