"""Finding the layers of a graph that can be fused, and what each takes in."""

from __future__ import annotations

import collections
import functools
import weakref
from collections.abc import Sequence
from typing import Any

import torch

from ..._core.fast_paths import STRIDE_HOISTING
from ..cpu_convolutions import is_plain
from ..inference import ShapeTable, TypeTable
from ..nodes import Entry, Graph, Node
from .layers import FusedConvolution, Kept, Plain

#: Each convolution's packed weights, shared by the plans of all input shapes.
_KEPT: weakref.WeakKeyDictionary[Node, Kept] = weakref.WeakKeyDictionary()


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


class Rewrite:
    """A copy of `graph` and its tables, where each node in `kernels` is a fused layer."""

    def __init__(self, graph: Graph, shapes: ShapeTable, types: TypeTable) -> None:
        self.graph = graph.copy()
        self._originals = dict(zip(self.graph.nodes, graph.nodes, strict=True))
        self.shapes = {copy: shapes[node] for copy, node in self._originals.items()}
        self.types = {copy: types[node] for copy, node in self._originals.items()}
        self.positions = {node: index for index, node in enumerate(self.graph.variables)}
        self.kernels: dict[Node, Any] = {}
        #: For each kernel's node, where its weights are among the original variables.
        self.sources: dict[Node, list[int]] = {}
        self._absorbed: set[Node] = set()
        self._find_readers()
        for node in self.graph.nodes:
            if node.inputs and node not in self._absorbed:
                self._take(node)
        self._find_readers()
        for node in reversed(self.graph.nodes):
            self._skip_unread_pixels(node)
        self._find_readers()
        self._hand_over_residuals()

    def _find_readers(self) -> None:
        self.results = {entry.node for entry in self.graph.outputs}
        self.readers: dict[Node, list[Node]] = collections.defaultdict(list)
        self.graph = Graph(self.graph.outputs)
        for node in self.graph.nodes:
            for source in (*(entry.node for entry in node.inputs), *node.control_deps):
                self.readers[source].append(node)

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
        readers = self.readers[node]
        alone = len(readers) == 1 and node not in self.results and readers[0] not in self._absorbed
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
        self.sources[tail] = [self.positions[entry.node] for entry in sources]
        self._absorbed.update(taken)

    def _skip_unread_pixels(self, node: Node) -> None:
        """Where all that read a convolution step over its pixels, it takes their stride instead."""
        kernel, readers = self.kernels.get(node), self.readers[node]
        if not isinstance(kernel, FusedConvolution) or node in self.results:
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
        STRIDE_HOISTING.hits += 1
        for other in others:
            other.drop_stride()
        if kernel.has_residual:
            picked = Node(node.op, node.name, node.attrs, node.inputs[1:])
            pick = functools.partial(torch.max_pool2d, kernel_size=(1, 1), stride=step)
            self.kernels[picked] = Plain(pick, "aten::max_pool2d", ((1, 1), step))
            self.readers[node.inputs[1].node].append(picked)
            self.shapes[picked], self.types[picked] = self.shapes[node], self.types[node]
            node.inputs[1] = Entry(picked)

    def _hand_over_residuals(self) -> None:
        position = {node: index for index, node in enumerate(self.graph.nodes)}
        for node, kernel in self.kernels.items():
            source = node.inputs[-1].node
            adds = isinstance(kernel, FusedConvolution) and kernel.has_residual
            if adds and source in self.kernels and source not in self.results:
                # Only a fused node is sure to have kept no view of what it read.
                others = [reader for reader in self.readers[source] if reader is not node]
                finished = all(x in self.kernels and position[x] < position[node] for x in others)
                kernel.owns_residual = finished and node.inputs[0].node is not source
