"""The graph that fused inference runs: each run of fused layers is one node."""

from __future__ import annotations

import collections
import itertools
import weakref
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import versions
from ..._core.fast_paths import FUSED_CONVOLUTION
from ..._ops.framework.registry import Operator
from ..._ops.framework.traits import Kernel
from ..._ops.nn.convolution import convolution
from ..cpu_convolutions import computes
from ..guards import Guards
from ..inference import TypeTable
from ..nodes import Entry, Graph, Node
from .chains import Chain, Link
from .layers import FoldedLayer, Run
from .rewriting import Rewrite

#: For the first output of each graph, how many of its input shapes have come into steady use.
_STEADY: weakref.WeakKeyDictionary[Node, int] = weakref.WeakKeyDictionary()

#: The most shapes whose calls are counted at one time.
_MOST_COUNTED = 1024


class FusedGraph:
    """`graph`, for a plan whose inputs `arrange` gives. `originals` maps back its other nodes."""

    def __init__(self, original: Graph, rewrite: Rewrite) -> None:
        self._head, self._rewrite = original.outputs[0].node, rewrite
        self.originals = rewrite.originals
        #: The variable through which each fused node gets its `Run`.
        self._run = Node(None, "run")
        self._calls: collections.Counter[tuple[torch.Size, ...]] = collections.Counter()
        self._steady: set[tuple[torch.Size, ...]] = set()
        operators, order = [node for node in rewrite.graph.nodes if node.op], []
        moved: dict[Entry, Entry] = {}
        for chained, group in itertools.groupby(operators, rewrite.kernels.__contains__):
            nodes = [self._lone(x, moved) if x in rewrite.lone else x for x in group]
            for node in [self._chain(nodes, moved)] if chained else nodes:
                node.inputs = [moved.get(entry, entry) for entry in node.inputs]
                node.control_deps = ()
                order.append(node)
        self.graph = Graph(moved.get(entry, entry) for entry in rewrite.graph.outputs)
        read = (*(entry for node in order for entry in node.inputs), *self.graph.outputs)
        variables = dict.fromkeys((self._run, *(x.node for x in read if x.node.op is None)))
        # The order stands, since it decided which residuals may be overwritten.
        self.graph.nodes = [*variables, *order]
        self._positions = [rewrite.positions[node] for node in self.graph.variables[1:]]
        layers = *rewrite.kernels.values(), *rewrite.lone.values()
        self._sources = [i for x in layers if isinstance(x, FoldedLayer) for i in x.sources]
        self._snapshot: versions.Snapshot | None = None
        #: The positions of the original variables that its nodes still change.
        self.changed = [rewrite.positions[node] for node in self.graph.auxiliary]

    def _chain(self, members: list[Node], moved: dict[Entry, Entry]) -> Node:
        """The node that stands for `members`. `moved` learns where their results now are."""
        rewrite, inside = self._rewrite, set(members)
        read = (entry for node in members for entry in node.inputs)
        inputs = list(dict.fromkeys(entry for entry in read if entry.node not in inside))
        slots = {entry: i for i, entry in enumerate((*inputs, *map(Entry, members)))}
        links = [Link(rewrite.kernels[x], tuple(slots[e] for e in x.inputs)) for x in members]
        shown = [x for x in members if x in rewrite.results or set(rewrite.readers[x]) - inside]
        chain = Chain(len(inputs), links, [slots[Entry(x)] for x in shown])
        node = self._node("Convolution", members[0].name, chain, inputs, len(shown))
        moved.update(zip(map(Entry, shown), node.outputs, strict=True))
        return node

    def _lone(self, member: Node, moved: dict[Entry, Entry]) -> Node:
        """The node that stands for a fused layer outside any chain."""
        layer = self._rewrite.lone[member]
        node = self._node(member.call.op.name, member.name, layer, member.inputs, 1)
        moved[Entry(member)] = Entry(node)
        return node

    def _node(
        self, kind: str, name: str, kernel: Kernel, inputs: Sequence[Entry], outputs: int
    ) -> Node:
        def run(*data: Any) -> list[Tensor]:
            return kernel(*data)

        op = Operator(kind, run, outputs=outputs, fast_path=lambda p, bound: kernel)
        return Node(op, name, {}, [Entry(self._run), *inputs])

    def _is_steady(self, shapes: tuple[torch.Size, ...]) -> bool:
        """Count a call. Each further shape must come more often, or they would keep compiling."""
        if shapes not in self._steady:
            if len(self._calls) >= _MOST_COUNTED:
                self._calls.clear()
            self._calls[shapes] += 1
            known = _STEADY.get(self._head, 0)
            if self._calls[shapes] < 3 * 4**known:
                return False
            _STEADY[self._head] = known + 1
            self._steady.add(shapes)
        return True

    def arrange(self, inputs: Sequence[Tensor]) -> list[Any]:
        """For one run, the inputs of this graph from those of the original."""
        read = [inputs[position] for position in self._positions]
        sources, snapshot = [inputs[position] for position in self._sources], self._snapshot
        if snapshot is None or not snapshot.holds_for(sources):
            snapshot = self._snapshot = versions.Snapshot(sources)
        return [Run(inputs, snapshot, self._is_steady(tuple([x.shape for x in read]))), *read]


def fuse(graph: Graph, guards: Guards, types: TypeTable) -> FusedGraph | None:
    """The fused form of `graph`; None if there is nothing to gain."""
    if not any(computes(node, convolution) for node in graph.nodes):
        return None
    if not torch.backends.mkldnn.enabled or not FUSED_CONVOLUTION.is_active:
        return None
    rewrite = Rewrite(graph, guards, types)
    return FusedGraph(graph, rewrite) if rewrite.kernels else None
