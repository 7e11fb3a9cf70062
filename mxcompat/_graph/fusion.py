"""Rewriting a graph for inference on a CPU: each convolution takes in what follows it."""

from __future__ import annotations

import collections
import functools
import itertools
import weakref
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .._ops.framework.registry import Operator
from .chains import Chain, Link, Plain
from .cpu_convolutions import is_plain
from .fused_convolution import FusedConvolution, Kept, is_available
from .inference import ShapeTable, TypeTable
from .nodes import Entry, Graph, Node

#: Each convolution's packed weights, shared by the plans of all input shapes.
_KEPT: weakref.WeakKeyDictionary[Node, Kept] = weakref.WeakKeyDictionary()

#: For the first output of each graph, how many of its input shapes have come into steady use.
_STEADY: weakref.WeakKeyDictionary[Node, int] = weakref.WeakKeyDictionary()


def _activation(node: Node) -> tuple[str, list[float]] | None:
    name, p = node.call.op.name, node.call.params
    if name == "relu" or (name == "Activation" and p.act_type == "relu"):
        return "relu", []
    if name == "clip" and p.a_min <= p.a_max:
        return "hardtanh", [p.a_min, p.a_max]
    return ("leaky_relu", [p.slope]) if name == "LeakyReLU" and p.act_type == "leaky" else None


def _are_variables(entries: list[Entry]) -> bool:
    return all(entry.node.op is None for entry in entries)


def _is_foldable(node: Node) -> bool:
    if node.call.op.name != "BatchNorm" or not _are_variables(node.inputs[1:]):
        return False
    return node.call.params.axis in (1, -3) and not node.call.params.output_mean_var


def _plain(node: Node, data: Sequence[int], result: Sequence[int]) -> Plain | None:
    name, p = node.call.op.name, node.call.params
    if name == "Concat" and p.dim in (1, -3) and len(node.inputs) > 1:
        return Plain(node.call.function, "aten::cat", (1,))
    if name != "Pooling" or p.pool_type != "max" or p.global_pool or p.layout not in (None, "NCHW"):
        return None
    stride, pad = p.stride[:2] or (1, 1), p.pad[:2] or (0, 0)
    # PyTorch limits the pad, and has no window that starts beyond the data.
    for size, count, k, s, margin in zip(data[2:], result[2:], p.kernel, stride, pad, strict=True):
        if 2 * margin > k or (count - 1) * s - margin >= size:
            return None
    settings = p.kernel, stride, pad, (1, 1), p.pooling_convention == "full"
    return Plain(node.call.function, "aten::max_pool2d", settings)


class Fused:
    """`graph` rewritten, with its tables. Its variables take what `arrange` gives."""

    def __init__(self, graph: Graph, shapes: ShapeTable, types: TypeTable) -> None:
        self._head, self.graph = graph.outputs[0].node, graph.copy()
        self._originals = dict(zip(self.graph.nodes, graph.nodes, strict=True))
        self.shapes = {copy: shapes[node] for copy, node in self._originals.items()}
        self.types = {copy: types[node] for copy, node in self._originals.items()}
        self._positions = {node: index for index, node in enumerate(self.graph.variables)}
        self.kernels: dict[Node, Any] = {}
        #: For each kernel's node, where its weights are among the original variables.
        self._sources: dict[Node, list[int]] = {}
        #: For each new variable, the nodes whose weights it holds.
        self._members: dict[Node, list[Node]] = {}
        self._absorbed: set[Node] = set()
        self._calls, self._steady = 0, False
        self._find_readers()
        for node in self.graph.nodes:
            if node.inputs and node not in self._absorbed:
                self._take(node)
        self._find_readers()
        for node in reversed(self.graph.nodes):
            self._skip_unread_pixels(node)
        self._find_readers()
        self._hand_over_residuals()
        self._join_chains()

    def _find_readers(self) -> None:
        self._results = {entry.node for entry in self.graph.outputs}
        self._readers: dict[Node, list[Node]] = collections.defaultdict(list)
        self.graph = Graph(self.graph.outputs)
        for node in self.graph.nodes:
            for source in (*(entry.node for entry in node.inputs), *node.control_deps):
                self._readers[source].append(node)

    def _dims(self, entry: Entry) -> Any:
        shape = self.shapes[entry.node][entry.output]
        return shape.dims if shape.complete else None

    def _take(self, node: Node) -> None:
        """Make a kernel of `node`, if it is a convolution or can go on from one."""
        (data, *rest), p = node.inputs, node.call.params
        dims = self._dims(data)
        if is_plain(node, self.shapes, self.types) and _are_variables(rest):
            geometry = p.pad or (0, 0), p.stride or (1, 1), p.dilate or (1, 1), p.num_group
            shapes = dims, self._dims(rest[0]), self._dims(Entry(node))
            self._fuse(node, FusedConvolution(shapes, geometry, len(rest)), self._follower(node))
        elif data.node not in self.kernels:
            return
        elif _is_foldable(node):
            shapes, geometry = (dims, (dims[1], 1, 1, 1), dims), ((0, 0), (1, 1), (1, 1), dims[1])
            self._fuse(node, FusedConvolution(shapes, geometry, 0), node)
        elif all(x.node in self.kernels for x in rest) and (
            layer := _plain(node, dims, self._dims(Entry(node)))
        ):
            self.kernels[node] = layer
            self._absorbed.add(node)

    def _follower(self, node: Node) -> Node | None:
        """The one node that reads `node`, if its value is needed nowhere else."""
        readers = self._readers[node]
        alone = len(readers) == 1 and node not in self._results and readers[0] not in self._absorbed
        return readers[0] if alone and Entry(node) in readers[0].inputs else None

    def _residual(self, node: Node, tail: Node) -> Entry | None:
        if node.call.op.name not in ("elemwise_add", "broadcast_add"):
            return None
        (other,) = (entry for entry in node.inputs if entry.node is not tail)
        return other if self._dims(other) == self._dims(Entry(tail)) else None

    def _fuse(self, node: Node, kernel: FusedConvolution, after: Node | None) -> None:
        kernel.kept = _KEPT.setdefault(self._originals[node], kernel.kept)
        inputs, sources, taken = node.inputs[:1], node.inputs[1 : 1 + kernel.own_sources], [node]
        if after and _is_foldable(after):
            kernel.norm, sources = after.call.params, sources + after.inputs[1:]
            taken, after = [*taken, after], self._follower(after)
        if after and (residual := self._residual(after, taken[-1])):
            kernel.has_residual = True
            inputs.append(residual)
            taken, after = [*taken, after], self._follower(after)
        activation = _activation(after) if after else None
        if after and activation and (activation[0] == "relu" or not kernel.has_residual):
            kernel.activation, taken = activation, [*taken, after]
        tail = taken[-1]
        self.kernels[tail], tail.inputs = kernel, inputs
        self._sources[tail] = [self._positions[entry.node] for entry in sources]
        self._absorbed.update(taken)

    def _skip_unread_pixels(self, node: Node) -> None:
        """Where all that read a convolution step over its pixels, it takes their stride instead."""
        kernel, readers = self.kernels.get(node), self._readers[node]
        if not isinstance(kernel, FusedConvolution) or node in self._results:
            return
        others: list[Any] = [self.kernels.get(reader) for reader in readers]
        steps: set[Any] = {x.skips if isinstance(x, FusedConvolution) else None for x in others}
        as_data = len(set(readers)) == len(readers) and all(
            x.inputs[:1] == [Entry(node)] for x in readers
        )
        if len(steps) != 1 or None in steps or not as_data:
            return
        (step,) = steps
        if not kernel.take_stride(step):
            return
        for other in others:
            other.drop_stride()
        if kernel.has_residual:
            picked = Node(node.op, node.name, node.attrs, node.inputs[1:])
            pick = functools.partial(torch.max_pool2d, kernel_size=(1, 1), stride=step)
            self.kernels[picked] = Plain(pick, "aten::max_pool2d", ((1, 1), step))
            self._readers[node.inputs[1].node].append(picked)
            self.shapes[picked], node.inputs[1] = self.shapes[node], Entry(picked)

    def _hand_over_residuals(self) -> None:
        position = {node: index for index, node in enumerate(self.graph.nodes)}
        for node, kernel in self.kernels.items():
            source = node.inputs[-1].node
            adds = isinstance(kernel, FusedConvolution) and kernel.has_residual
            if adds and source in self.kernels and source not in self._results:
                # Only a fused node is sure to have kept no view of what it read.
                others = [reader for reader in self._readers[source] if reader is not node]
                finished = all(x in self.kernels and position[x] < position[node] for x in others)
                kernel.owns_residual = finished and node.inputs[0].node is not source

    def _chain(self, members: list[Node], moved: dict[Entry, Entry]) -> Node:
        """The node that stands for `members`. `moved` learns where their results now are."""
        inside = set(members)
        read = (entry for node in members for entry in node.inputs)
        inputs = list(dict.fromkeys(entry for entry in read if entry.node not in inside))
        slots = {entry: i for i, entry in enumerate((*inputs, *map(Entry, members)))}
        links = [Link(self.kernels[x], tuple(slots[e] for e in x.inputs)) for x in members]
        shown = [x for x in members if x in self._results or set(self._readers[x]) - inside]
        chain = Chain(len(inputs), links, [slots[Entry(x)] for x in shown], lambda: self._steady)

        def run(*data: Any) -> list[Tensor]:
            return chain(*data)

        weights = Node(None, "weights")
        op = Operator("Convolution", run, outputs=len(shown), shortcut=lambda p, bound: chain)
        node = Node(op, members[0].name, {}, [Entry(weights), *(moved.get(x, x) for x in inputs)])
        self._members[weights] = members
        self.shapes[node] = [self.shapes[x][0] for x in shown]
        moved.update(zip(map(Entry, shown), node.outputs, strict=True))
        return node

    def _join_chains(self) -> None:
        operators, order = [node for node in self.graph.nodes if node.op], []
        moved: dict[Entry, Entry] = {}
        for fused, nodes in itertools.groupby(operators, self.kernels.__contains__):
            for node in [self._chain(list(nodes), moved)] if fused else nodes:
                node.inputs = [moved.get(entry, entry) for entry in node.inputs]
                node.control_deps = ()
                order.append(node)
        # The order stands, since it decided which residuals may be overwritten.
        variables = dict.fromkeys(e.node for x in order for e in x.inputs if e.node.op is None)
        self.graph = Graph(moved.get(entry, entry) for entry in self.graph.outputs)
        variables |= dict.fromkeys(e.node for e in self.graph.outputs if e.node.op is None)
        self.graph.nodes = [*variables, *order]

    def _weights(self, node: Node, inputs: Sequence[Tensor]) -> Any:
        sources = self._sources.get(node)
        return sources and self.kernels[node].weights([inputs[index] for index in sources])

    def arrange(self, inputs: Sequence[Tensor]) -> list[Any]:
        """For one run, the inputs of the new graph from those of the original."""
        if not self._steady:
            # Each further shape must come more often, or ever-changing ones would keep compiling.
            self._calls, known = self._calls + 1, _STEADY.get(self._head, 0)
            if self._calls >= 3 * 4**known:
                self._steady, _STEADY[self._head] = True, known + 1
        return [
            [self._weights(x, inputs) for x in members]
            if (members := self._members.get(node))
            else inputs[self._positions[node]]
            for node in self.graph.variables
        ]


def fuse(graph: Graph, shapes: ShapeTable, types: TypeTable) -> Fused | None:
    """The rewritten graph; None if there is nothing to gain."""
    if not any(node.op and node.op.name == "Convolution" for node in graph.nodes):
        return None
    if not torch.backends.mkldnn.enabled or not is_available():
        return None
    fused = Fused(graph, shapes, types)
    return fused if fused.kernels else None
