"""The graph that fused inference runs: each run of fused layers is one node."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.fast_paths import FUSED_CONVOLUTION
from ..._ops.framework.registry import Operator
from ..inference import ShapeTable, TypeTable
from ..nodes import Entry, Graph, Node
from .chains import Chain, Link
from .rewriting import Rewrite

#: For the first output of each graph, how many of its input shapes have come into steady use.
_STEADY: weakref.WeakKeyDictionary[Node, int] = weakref.WeakKeyDictionary()


class FusedGraph:
    """`graph` and its tables, for a plan whose inputs `arrange` gives."""

    def __init__(self, original: Graph, rewrite: Rewrite) -> None:
        self._head, self._rewrite = original.outputs[0].node, rewrite
        self.shapes, self.types = rewrite.shapes, rewrite.types
        #: For each new variable, the layers whose weights it holds.
        self._members: dict[Node, list[Node]] = {}
        self._calls, self._steady = 0, False
        operators, order = [node for node in rewrite.graph.nodes if node.op], []
        moved: dict[Entry, Entry] = {}
        for fused, nodes in itertools.groupby(operators, rewrite.kernels.__contains__):
            for node in [self._chain(list(nodes), moved)] if fused else nodes:
                node.inputs = [moved.get(entry, entry) for entry in node.inputs]
                node.control_deps = ()
                order.append(node)
        self.graph = Graph(moved.get(entry, entry) for entry in rewrite.graph.outputs)
        read = (*(entry for node in order for entry in node.inputs), *self.graph.outputs)
        # The order stands, since it decided which residuals may be overwritten.
        self.graph.nodes = [*dict.fromkeys(x.node for x in read if x.node.op is None), *order]

    def _chain(self, members: list[Node], moved: dict[Entry, Entry]) -> Node:
        """The node that stands for `members`. `moved` learns where their results now are."""
        rewrite, inside = self._rewrite, set(members)
        read = (entry for node in members for entry in node.inputs)
        inputs = list(dict.fromkeys(entry for entry in read if entry.node not in inside))
        slots = {entry: i for i, entry in enumerate((*inputs, *map(Entry, members)))}
        links = [Link(rewrite.kernels[x], tuple(slots[e] for e in x.inputs)) for x in members]
        shown = [x for x in members if x in rewrite.results or set(rewrite.readers[x]) - inside]
        chain = Chain(len(inputs), links, [slots[Entry(x)] for x in shown], lambda: self._steady)

        def run(*data: Any) -> list[Tensor]:
            return chain(*data)

        weights = Node(None, "weights")
        op = Operator("Convolution", run, outputs=len(shown), fast_path=lambda p, bound: chain)
        node = Node(op, members[0].name, {}, [Entry(weights), *inputs])
        self._members[weights] = members
        self.shapes[node] = [self.shapes[x][0] for x in shown]
        self.types[node], self.types[weights] = (
            [self.types[x][0] for x in shown],
            self.types[members[0]],
        )
        moved.update(zip(map(Entry, shown), node.outputs, strict=True))
        return node

    def _weights(self, node: Node, inputs: Sequence[Tensor]) -> Any:
        sources = self._rewrite.sources.get(node)
        return sources and self._rewrite.kernels[node].weights([inputs[i] for i in sources])

    def arrange(self, inputs: Sequence[Tensor]) -> list[Any]:
        """For one run, the inputs of this graph from those of the original."""
        if not self._steady:
            # Each further shape must come more often, or ever-changing ones would keep compiling.
            self._calls, known = self._calls + 1, _STEADY.get(self._head, 0)
            if self._calls >= 3 * 4**known:
                self._steady, _STEADY[self._head] = True, known + 1
        return [
            [self._weights(x, inputs) for x in members]
            if (members := self._members.get(node))
            else inputs[self._rewrite.positions[node]]
            for node in self.graph.variables
        ]


def fuse(graph: Graph, shapes: ShapeTable, types: TypeTable) -> FusedGraph | None:
    """The fused form of `graph`; None if there is nothing to gain."""
    if not any(node.op and node.op.name == "Convolution" for node in graph.nodes):
        return None
    if not torch.backends.mkldnn.enabled or not FUSED_CONVOLUTION.is_active:
        return None
    rewrite = Rewrite(graph, shapes, types)
    return FusedGraph(graph, rewrite) if rewrite.kernels else None
