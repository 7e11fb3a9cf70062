"""Finding the layers of a graph that can be fused, and what each takes in."""

from __future__ import annotations

import collections
import functools
from typing import Any

import torch

from ..._core.fast_paths import EARLY_POOLING, STRIDE_HOISTING
from ..._ops.nn.activation import activation, leaky_relu
from ..._ops.nn.batch_norm import batch_norm
from ..._ops.nn.pooling import pooling
from ..._ops.tensor.binary import add
from ..._ops.tensor.joining import concat
from ..._ops.tensor.unary import clip, relu
from ..cpu_convolutions import computes, is_plain
from ..early_pooling import convolve_after_averaging
from ..guards import Guards
from ..inference import ShapeTable, TypeTable
from ..nodes import Entry, Graph, Node
from .layers import Activation, FusedConvolution, GrowingConcat, Plain, ScaleAndShift
from .packing import Folding


def _activation(node: Node) -> Activation | None:
    p = node.call.params
    if computes(node, relu) or (computes(node, activation) and p.act_type == "relu"):
        return "relu", []
    if computes(node, clip) and p.a_min <= p.a_max:
        return "hardtanh", [p.a_min, p.a_max]
    leaks = computes(node, leaky_relu) and p.act_type == "leaky"
    return ("leaky_relu", [p.slope]) if leaks else None


def _are_variables(entries: list[Entry]) -> bool:
    return all(entry.node.op is None for entry in entries)


def _is_foldable(node: Node) -> bool:
    if not computes(node, batch_norm) or not _are_variables(node.inputs[1:]):
        return False
    return node.call.params.axis in (1, -3) and not node.call.params.output_mean_var


def _dims(shapes: ShapeTable, entry: Entry) -> tuple[int, ...]:
    """The shape of `entry`, or () if it depends on the data."""
    shape = shapes[entry.node][entry.output]
    return shape.dims if shape.complete else ()


def _joins_channels(node: Node) -> bool:
    return computes(node, concat) and node.call.params.dim in (1, -3) and len(node.inputs) > 1


def _plain(node: Node, guards: Guards) -> Plain | None:
    """The layer for a node of the original graph that joins or pools channels-last data."""
    p = node.call.params
    if _joins_channels(node):
        return Plain(node.call.function, "aten::cat", (1,))
    if not computes(node, pooling) or p.pool_type != "max":
        return None
    if p.global_pool or p.layout not in (None, "NCHW"):
        return None
    stride, pad = p.stride[:2] or (1, 1), p.pad[:2] or (0, 0)

    def suits_pytorch(shapes: ShapeTable) -> bool:
        """PyTorch limits the pad, and has no window that starts beyond the data."""
        sizes, counts = (_dims(shapes, x)[2:] for x in (node.inputs[0], Entry(node)))
        axes = zip(sizes, counts, p.kernel, stride, pad, strict=True)
        return all(2 * gap <= k and (n - 1) * s - gap < size for size, n, k, s, gap in axes)

    settings = p.kernel, stride, pad, (1, 1), p.pooling_convention == "full"
    suits = guards.ask(suits_pytorch)
    return Plain(node.call.function, "aten::max_pool2d", settings) if suits else None


class Rewrite:
    """A copy of `graph`, where each node in `kernels` or in `lone` is a fused layer.

    The first take and give channels-last data, and so form chains.
    """

    def __init__(self, graph: Graph, guards: Guards, types: TypeTable) -> None:
        self.graph, self._guards, self._types = graph.copy(), guards, types
        #: The node of `graph` that each is a copy of.
        self.originals = dict(zip(self.graph.nodes, graph.nodes, strict=True))
        self.positions = {node: index for index, node in enumerate(self.graph.variables)}
        self.kernels: dict[Node, Any] = {}
        self.lone: dict[Node, ScaleAndShift | GrowingConcat] = {}
        #: For each kernel's node, the original convolution, if there is one of the same shapes.
        self._convolutions: dict[Node, Node] = {}
        self._absorbed: set[Node] = set()
        self._after_averages = self._average_first()
        self._find_readers()
        self._grow_concatenations()
        for node in self.graph.nodes:
            if node.inputs and node not in self._absorbed:
                self._take(node)
        self._find_readers()
        for node in reversed(self.graph.nodes):
            self._skip_unread_pixels(node)
        self._find_readers()
        self._hand_over_residuals()

    def _average_first(self) -> set[Node]:
        """Move one-pixel convolutions behind the averages that follow them, and return them."""
        moved: dict[Entry, Entry] = {}
        for layer, pool in convolve_after_averaging(self.graph).items():
            if is_plain(self.originals[layer], self._guards, self._types):
                EARLY_POOLING.hits += 1
                pool.inputs[0], moved[Entry(pool)] = layer.inputs[0], Entry(layer)
        for node in self.graph.nodes:
            node.inputs = [moved.get(entry, entry) for entry in node.inputs]
        for average, (layer, _) in moved.items():
            layer.inputs[0] = average
        self.graph = Graph(moved.get(entry, entry) for entry in self.graph.outputs)
        return {entry.node for entry in moved.values()}

    def _find_readers(self) -> None:
        self.results = {entry.node for entry in self.graph.outputs}
        self.readers: dict[Node, list[Node]] = collections.defaultdict(list)
        self.graph = Graph(self.graph.outputs)
        for node in self.graph.nodes:
            for source in (*(entry.node for entry in node.inputs), *node.control_deps):
                self.readers[source].append(node)

    def _channels(self, node: Node) -> int | None:
        """Those of the result of `node`, if that is a batch of float32 images."""
        original = self.originals[node]

        def channels(shapes: ShapeTable) -> int | None:
            dims = _dims(shapes, Entry(original))
            return dims[1] if len(dims) == 4 and 0 not in dims else None

        cells = (self._types[source][output] for source, output in original.inputs)
        return self._guards.ask(channels) if all(x.dtype is torch.float32 for x in cells) else None

    def _grow_concatenations(self) -> None:
        """Find the runs in which each concatenation extends the one before."""
        runs: dict[Node, list[Node]] = {}
        for node in self.graph.nodes:
            if _joins_channels(node):
                runs[node] = [*runs.pop(node.inputs[0].node, ()), node]
        for first, *rest in runs.values():
            if len(rest) > 1 and (room := self._channels(rest[-1])):
                self.lone |= {first: GrowingConcat(room)} | dict.fromkeys(rest, GrowingConcat(None))
        self._absorbed.update(self.lone)

    def _take(self, node: Node) -> None:
        """Make a kernel of `node`, if it is a convolution or can go on from one."""
        (data, *rest), p, original = node.inputs, node.call.params, self.originals[node]
        if _are_variables(rest) and is_plain(original, self._guards, self._types):
            shape = self._guards.ask(functools.partial(_dims, entry=original.inputs[1]))
            geometry = p.pad or (0, 0), p.stride or (1, 1), p.dilate or (1, 1), p.num_group
            kernel = FusedConvolution(Folding(shape, p.num_group, len(rest)), geometry)
            tail = self._fuse(node, kernel, self._follower(node))
            if node not in self._after_averages:
                self._convolutions[tail] = original
        elif _is_foldable(node) and (channels := self._channels(node)):
            folding, chained = Folding((channels, 1, 1, 1), channels, 0), data.node in self.kernels
            geometry = (0, 0), (1, 1), (1, 1), channels
            self._fuse(
                node,
                FusedConvolution(folding, geometry) if chained else ScaleAndShift(folding),
                node,
            )
        elif all(x.node in self.kernels for x in node.inputs) and (
            layer := _plain(original, self._guards)
        ):
            self.kernels[node] = layer
            self._absorbed.add(node)

    def _follower(self, node: Node) -> Node | None:
        """The one node that reads `node`, if its value is needed nowhere else."""
        readers = self.readers[node]
        alone = len(readers) == 1 and node not in self.results and readers[0] not in self._absorbed
        return readers[0] if alone and Entry(node) in readers[0].inputs else None

    def _residual(self, node: Node, tail: Node) -> Entry | None:
        if not computes(node, add):
            return None
        (other,) = (entry for entry in node.inputs if entry.node is not tail)
        lhs, rhs = self.originals[node].inputs
        alike = self._guards.ask(lambda shapes: _dims(shapes, lhs) == _dims(shapes, rhs))
        return other if alike else None

    def _fuse(
        self, node: Node, kernel: FusedConvolution | ScaleAndShift, after: Node | None
    ) -> Node:
        """Have `kernel` take in what follows `node`, and return the last node that it took."""
        inputs, sources, taken = (
            node.inputs[:1],
            node.inputs[1 : 1 + kernel.folding.own_sources],
            [node],
        )
        if after and _is_foldable(after):
            norm = after.call.params.eps, after.call.params.fix_gamma
            kernel.folding, sources = kernel.folding._replace(norm=norm), sources + after.inputs[1:]
            taken, after = [*taken, after], self._follower(after)
        residual = self._residual(after, taken[-1]) if after else None
        if after and residual and isinstance(kernel, FusedConvolution):
            kernel.has_residual = True
            inputs.append(residual)
            taken, after = [*taken, after], self._follower(after)
        found = _activation(after) if after else None
        if after and found and (found[0] == "relu" or len(inputs) == 1):
            kernel.activation, taken = found, [*taken, after]
        tail = taken[-1]
        layers: dict[Node, Any] = (
            self.kernels if isinstance(kernel, FusedConvolution) else self.lone
        )
        layers[tail], tail.inputs = kernel, inputs
        kernel.sources = [self.positions[entry.node] for entry in sources]
        self._absorbed.update(taken)
        return tail

    def _skip_unread_pixels(self, node: Node) -> None:
        """Where all that read a convolution step over its pixels, it takes their stride instead."""
        kernel, readers = self.kernels.get(node), self.readers[node]
        if kernel is None or node not in self._convolutions or node in self.results:
            return
        others: list[Any] = [self.kernels.get(reader) for reader in readers]
        steps: set[Any] = {x.skips if isinstance(x, FusedConvolution) else None for x in others}
        as_data = len(set(readers)) == len(readers) and all(
            x.inputs[:1] == [Entry(node)] for x in readers
        )
        if len(steps) != 1 or None in steps or not as_data:
            return
        (step,) = steps
        stride = [own * more for own, more in zip(kernel.geometry[1], step, strict=True)]
        if not is_plain(self._convolutions[node], self._guards, self._types, stride):
            return
        kernel.set_stride(stride)
        STRIDE_HOISTING.hits += 1
        for other in others:
            other.set_stride((1, 1))
        if kernel.has_residual:
            picked = Node(node.op, node.name, node.attrs, node.inputs[1:])
            pick = functools.partial(torch.max_pool2d, kernel_size=(1, 1), stride=step)
            self.kernels[picked] = Plain(pick, "aten::max_pool2d", ((1, 1), step))
            self.readers[node.inputs[1].node].append(picked)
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
