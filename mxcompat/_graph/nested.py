"""Nodes that stand for a whole graph, such as `_CachedOp`: running them, and writing them out."""

from __future__ import annotations

import collections
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from torch import Tensor

from .._core.errors import MXNetError, explain
from .._ops.custom import Definition
from .._ops.framework.call import Call, prepare
from .._ops.framework.registry import Site
from .._ops.framework.rules import Shapes, Types
from .._ops.sparse.gradients import dense
from .._ops.sparse.layout import Operand
from . import inference, json_reader, json_writer, loss_heads
from .nodes import Entry, Graph, Node
from .storage_types import SparsePlans

# These tuned MXNet's memory planner and engine.
_HINTS = {
    "static_alloc", "static_shape", "inline_limit", "forward_bulk_size", "backward_bulk_size",
    "data_indices", "param_indices", "is_dynamic",
}  # fmt: skip


def check_flags(names: Iterable[str]) -> None:
    """Raise unless each of `names` is a flag of a CachedOp."""
    if stray := set(names) - _HINTS:
        raise MXNetError(f"CachedOp has no flag {min(stray)!r}; it takes {sorted(_HINTS)}")


def recorded_as(graph: Graph, flags: Mapping[str, Any]) -> Graph | Callable[[], list[Call]]:
    """What stands for a CachedOp on the tape: a small graph itself, or else one node."""
    static = str(flags.get("static_alloc")).lower() in ("true", "1")
    if not static and len(graph.nodes) - len(graph.variables) <= int(flags.get("inline_limit", 2)):
        return graph
    return lambda: [prepare("_CachedOp", {"subgraph": json_writer.to_json(graph)})]


def _distinct_names(entries: Iterable[Entry]) -> list[str]:
    """The name of each entry. One that has come before is named as a copy."""
    names: list[str] = []
    copies: dict[str, int] = collections.defaultdict(lambda: -1)
    for entry in entries:
        number, copies[entry.name] = copies[entry.name], copies[entry.name] + 1
        names.append(entry.name if number < 0 else f"{entry.node.name}_copy{number}_output")
    return names


class GraphDefinition(Definition):
    """An operator that is `graph`, with an input for each of its variables."""

    def __init__(self, op_type: str, graph: Graph, outputs: Sequence[str] = ()) -> None:
        self.graph, self._plans = graph, SparsePlans(graph)
        self._names = _distinct_names(map(Entry, graph.variables))
        names = dict(zip(graph.variables, self._names, strict=True))
        super().__init__(
            op_type,
            [names[node] for node in graph.arguments],
            outputs or _distinct_names(graph.outputs),
            [names[node] for node in graph.auxiliary],
        )

    @property
    def inputs(self) -> Sequence[str]:
        return self._names

    @property
    def is_loss_head(self) -> bool:
        return any(map(loss_heads.is_loss_head, self.graph.nodes))

    def infer_shapes(self, inputs: Shapes, outputs: Shapes) -> None:
        inference.infer_through(self.graph, inputs, outputs)

    def infer_types(self, inputs: Types, outputs: Types) -> None:
        inference.infer_through(self.graph, inputs, outputs)

    def run(self, inputs: Sequence[Operand], training: bool, site: Site) -> Sequence[Tensor]:
        # A node has one storage type for all its outputs.
        return [dense(x) for x in self._plans.on(site.place)(training)(*inputs)]


def define_cached_op(attrs: Mapping[str, str]) -> GraphDefinition:
    """The definition of a `_CachedOp` node that has these attributes."""
    if "subgraph" not in attrs:
        raise MXNetError("_CachedOp needs the JSON of a graph, as its attribute subgraph")
    check_flags(attrs.keys() - {"subgraph"})
    try:
        return GraphDefinition("_CachedOp", json_reader.from_json(attrs["subgraph"]))
    except MXNetError as error:
        raise explain(error, "the subgraph of _CachedOp") from error


def _inlined_body(node: Node, subgraph: Graph) -> Graph:
    """`inlined`, for a subgraph of control flow, which gets its inputs by position."""
    body = inlined(subgraph)
    if body.variables != subgraph.variables:
        raise MXNetError(
            f"node {node.name!r}: a _CachedOp within control flow is supported here only if "
            "its outputs are all used, in their order"
        )
    return body


def inlined(graph: Graph) -> Graph:
    """A graph over the same variables, in which each nested graph has replaced its node."""
    moved = {node: node.outputs for node in graph.variables}
    for node in graph.nodes:
        if node.op is None:
            continue
        inputs = [moved[source][output] for source, output in node.inputs]
        definition = getattr(node.call.params, "definition", None)
        if isinstance(definition, GraphDefinition):
            given = dict(zip(definition.graph.variables, inputs, strict=True))
            moved[node] = list(inlined(definition.graph).copy(given).outputs)
        else:
            copy = node.with_inputs(inputs)
            copy.subgraphs = tuple(_inlined_body(node, x) for x in node.subgraphs)
            copy.control_deps = tuple(x.node for dep in node.control_deps for x in moved[dep][:1])
            moved[node] = copy.outputs
    return Graph(moved[source][output] for source, output in graph.outputs)
