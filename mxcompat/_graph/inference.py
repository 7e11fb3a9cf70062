"""Shape and dtype inference over a graph, in both directions."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import torch

from .._core import dtypes
from .._core.errors import MXNetError, explain
from .._ops.framework.cells import Dims, Mismatch, ShapeCell, TypeCell, known
from .._ops.framework.params import OpenShape, kind_of
from .._ops.framework.rules import declared
from .nodes import Graph, Node

C = TypeVar("C", ShapeCell, TypeCell)

#: For each node, a cell for each of its outputs.
ShapeTable = dict[Node, list[ShapeCell]]
TypeTable = dict[Node, list[TypeCell]]


def _known_count(cell: ShapeCell | TypeCell) -> int:
    if isinstance(cell, TypeCell):
        return cell.complete
    return cell.ranked and 1 + sum(map(known, cell.dims))


def _solve(
    graph: Graph, table: dict[Node, list[C]], step: Callable[[Node, list[C], list[C]], None]
) -> None:
    """Run `step` on each operator, forward and backward in turn, until nothing more is learnt."""
    pending = [
        (node, [table[source][output] for source, output in node.inputs], table[node])
        for node in graph.nodes
        if node.op is not None
    ]
    while pending:
        progress, waiting = False, []
        for item in pending:
            node, inputs, outputs = item
            unknown = [cell for cell in inputs + outputs if not cell.complete]
            before = sum(map(_known_count, unknown))
            try:
                step(node, inputs, outputs)
            except MXNetError as error:
                raise type(error)(f"node {node.name!r}: {error}") from error
            if all(cell.complete for cell in unknown):
                progress = progress or bool(unknown)
            else:
                progress = progress or sum(map(_known_count, unknown)) > before
                waiting.append(item)
        pending = waiting[::-1] if progress else []


def _table(graph: Graph, cell: type[C]) -> dict[Node, list[C]]:
    return {
        node: [cell() for _ in node.call.output_names] if node.op else [cell()]
        for node in graph.nodes
    }


def infer_through(
    graph: Graph,
    given: Sequence[Any],
    results: Sequence[Any],
    solve: Callable[[Graph, Any], None] | None = None,
) -> None:
    """Tie shape or dtype cells to the variables and the outputs of `graph`, and infer."""
    found = len(graph.variables), len(graph.outputs)
    if found != (wanted := (len(given), len(results))):
        raise ValueError(f"a subgraph has {found} inputs and outputs, but needs {wanted}")
    kind = type((*given, *results)[0])
    table = _table(graph, kind)
    table.update((variable, [cell]) for variable, cell in zip(graph.variables, given, strict=True))
    for (source, output), cell in zip(graph.outputs, results, strict=True):
        table[source][output].unify(cell)
    (solve or (_solve_types if kind is TypeCell else _solve_shapes))(graph, table)


def _apply(
    node: Node,
    rule: Any,
    inputs: Sequence[Any],
    outputs: Sequence[Any],
    solve: Callable[[Graph, Any], None],
) -> None:
    """Run a rule. Control flow's also get, for each subgraph, a function that infers through it."""
    call = node.call
    if not node.subgraphs and not call.op.signature.subgraphs:
        call.apply(rule, inputs, outputs)
        return
    if len(node.subgraphs) != (count := call.op.signature.subgraphs):
        raise MXNetError(f"{call.op.name} takes {count} subgraph(s), got {len(node.subgraphs)}")
    subgraphs = [functools.partial(infer_through, graph, solve=solve) for graph in node.subgraphs]
    call.apply(lambda *given: rule(*given, *subgraphs), inputs, outputs)


def _hint(node: Node, key: str, parse: Callable[[str], Any]) -> Any:
    try:
        return parse(node.attrs[key]) if key in node.attrs else None
    except (ValueError, LookupError):
        raise MXNetError(f"variable {node.name!r} has a bad {key}: {node.attrs[key]!r}") from None


def declared_shape(node: Node) -> Dims | None:
    """The shape that a variable was made with."""
    return declared(_hint(node, "__shape__", kind_of(OpenShape).parse))


def declared_dtype(node: Node) -> torch.dtype | None:
    """The dtype that a variable was made with."""
    return _hint(node, "__dtype__", lambda x: None if int(x) < 0 else dtypes.BY_FLAG[int(x)])


def _solve_types(graph: Graph, table: TypeTable) -> None:
    def step(node: Node, inputs: list[TypeCell], outputs: list[TypeCell]) -> None:
        _apply(node, node.call.op.dtype, inputs, outputs, _solve_types)

    _solve(graph, table, step)


def infer_types(
    graph: Graph, given: Mapping[Node, torch.dtype], default: torch.dtype | None = None
) -> TypeTable:
    """The dtypes that follow from those of some variables. `default` settles the rest."""
    table = _table(graph, TypeCell)
    for node in graph.variables:
        if dtype := given.get(node) or declared_dtype(node):
            table[node][0].unify(dtype)
    _solve_types(graph, table)
    if default is not None:
        # Variables first, so that rules which read their inputs get a chance.
        for nodes in (graph.variables, graph.nodes):
            blanks = [cell for node in nodes for cell in table[node] if not cell.complete]
            for cell in blanks:
                cell.unify(default)
            if blanks:
                _solve_types(graph, table)
    return table


def _meta_shapes(node: Node, shapes: list[Dims], types: list[torch.dtype]) -> Sequence[Dims]:
    call = node.call
    tensors = [torch.empty(s, dtype=t, device="meta") for s, t in zip(shapes, types, strict=True)]
    supplied = {"training": False, "generator": None, "ctx": torch.device("meta")}
    try:
        results = call.run(*tensors, **{key: supplied[key] for key in call.supplied})
    except Exception as error:
        raise explain(error, call.describe(shapes)) from error
    return [tuple(x.shape) for x in ([results] if isinstance(results, torch.Tensor) else results)]


def infer_shapes(
    graph: Graph, given: Mapping[Node, Dims | None], types: TypeTable | None = None
) -> ShapeTable:
    """The shapes that follow from those of some variables, in which sizes may be `Dim`s."""
    table = _table(graph, ShapeCell)
    for node in graph.variables:
        dims = given.get(node)
        if (dims := declared_shape(node) if dims is None else dims) is not None:
            try:
                table[node][0].unify(dims)
            except ValueError as error:
                raise explain(error, f"variable {node.name!r}") from None
    _solve_shapes(graph, table, types)
    return table


def _solve_shapes(graph: Graph, table: ShapeTable, types: TypeTable | None = None) -> None:
    def step(node: Node, inputs: list[ShapeCell], outputs: list[ShapeCell]) -> None:
        nonlocal types
        call = node.call
        call.check_count(len(inputs))
        if call.op.shape is not None:
            _apply(node, call.op.shape, inputs, outputs, _solve_shapes)
        elif all(cell.complete for cell in inputs):
            types = types or infer_types(graph, {}, torch.float32)
            input_types = [types[source][output].dtype for source, output in node.inputs]
            found = _meta_shapes(node, [cell.dims for cell in inputs], input_types)
            try:
                for cell, dims in zip(outputs, found, strict=True):
                    cell.unify(dims)
            except Mismatch as error:
                raise MXNetError(f"{call.describe(inputs)}: its output {error}") from None

    _solve(graph, table, step)


def subgraph_tables(
    node: Node, shapes: ShapeTable, types: TypeTable
) -> list[tuple[ShapeTable, TypeTable]]:
    """What the tables around a control-flow node say of each subgraph, on its first run."""

    def inner(rule: Any, outer: Any, solve: Callable[[Graph, Any], None]) -> list[Any]:
        found = {}

        def keep(graph: Graph, table: Any) -> None:
            found[graph] = table
            solve(graph, table)

        _apply(node, rule, [outer[x][output] for x, output in node.inputs], outer[node], keep)
        return [found[graph] for graph in node.subgraphs]

    op = node.call.op
    tables = inner(op.shape, shapes, _solve_shapes), inner(op.dtype, types, _solve_types)
    return list(zip(*tables, strict=True))


def infer_from_tensors(
    graph: Graph,
    shapes: Sequence[Sequence[int]],
    types: Sequence[torch.dtype],
    type_table: TypeTable | None = None,
) -> tuple[ShapeTable, TypeTable]:
    """Check and infer a graph from the shape and dtype of each of its variables.

    `type_table` is the result of an earlier call with the same dtypes.
    """
    given_types = dict(zip(graph.variables, types, strict=True))
    type_table = type_table or infer_types(graph, given_types, torch.float32)
    given = dict(zip(graph.variables, map(tuple, shapes), strict=True))
    return infer_shapes(graph, given, type_table), type_table
