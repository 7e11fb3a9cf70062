"""Rewriting a graph for inference on a CPU: each convolution takes in what follows it."""

from __future__ import annotations

import collections
import weakref
from typing import Any

import torch
from torch import Tensor

from .._ops.framework.registry import Operator
from .cpu_convolutions import is_plain
from .fused_convolution import FusedConvolution, is_available
from .inference import ShapeTable, TypeTable
from .nodes import Entry, Graph, Node

#: Each convolution's packed weights, shared by the plans of all input shapes.
_KEPT: weakref.WeakKeyDictionary[Node, list[Any]] = weakref.WeakKeyDictionary()


def _activation(node: Node) -> tuple[str, list[float]] | None:
    name, p = node.call.op.name, node.call.params
    if name == "relu" or (name == "Activation" and p.act_type == "relu"):
        return "relu", []
    if name == "clip" and p.a_min <= p.a_max:
        return "hardtanh", [p.a_min, p.a_max]
    return ("leaky_relu", [p.slope]) if name == "LeakyReLU" and p.act_type == "leaky" else None


def _are_variables(entries: list[Entry]) -> bool:
    return all(entry.node.op is None for entry in entries)


class _Rewrite:
    def __init__(self, graph: Graph, shapes: ShapeTable, types: TypeTable) -> None:
        self.graph = graph.copy()
        pairs = list(zip(self.graph.nodes, graph.nodes, strict=True))
        self.shapes = {copy: shapes[node] for copy, node in pairs}
        self.types = {copy: types[node] for copy, node in pairs}
        self.originals = dict(pairs)
        self.kernels: dict[Node, FusedConvolution] = {}
        self._absorbed: set[Node] = set()
        self._results = {entry.node for entry in self.graph.outputs}
        self._readers = self._find_readers()
        for node in self.graph.nodes:
            if is_plain(node, self.shapes, self.types) and _are_variables(node.inputs[1:]):
                self._fuse(node)
        self.graph = Graph(self.graph.outputs)
        self._readers = self._find_readers()
        self._hand_over_residuals()

    def _find_readers(self) -> dict[Node, list[Node]]:
        readers = collections.defaultdict(list)
        for node in self.graph.nodes:
            for source in (*(entry.node for entry in node.inputs), *node.control_deps):
                readers[source].append(node)
        return readers

    def _follower(self, node: Node) -> Node | None:
        """The one node that reads `node`, if its value is needed nowhere else."""
        readers = self._readers[node]
        alone = len(readers) == 1 and node not in self._results and readers[0] not in self._absorbed
        return readers[0] if alone and Entry(node) in readers[0].inputs else None

    def _residual(self, node: Node, tail: Node) -> Entry | None:
        if node.call.op.name not in ("elemwise_add", "broadcast_add"):
            return None
        (other,) = (entry for entry in node.inputs if entry.node is not tail)
        shape = self.shapes[other.node][other.output]
        return other if shape.complete and shape.dims == self.shapes[tail][0].dims else None

    def _fuse(self, node: Node) -> None:
        p, inputs = node.call.params, list(node.inputs)
        geometry = p.pad or (0, 0), p.stride or (1, 1), p.dilate or (1, 1), p.num_group
        kernel, tail, after = FusedConvolution(geometry, not p.no_bias), node, self._follower(node)
        kernel.kept = _KEPT.setdefault(self.originals[node], kernel.kept)
        if after and after.call.op.name == "BatchNorm" and _are_variables(after.inputs[1:]):
            norm = after.call.params
            if norm.axis in (1, -3) and not norm.output_mean_var:
                kernel.norm, inputs = norm, inputs + after.inputs[1:]
                tail, after = after, self._follower(after)
        if after and (residual := self._residual(after, tail)):
            kernel.has_residual = True
            self._absorbed.add(after)
            inputs.insert(1, residual)
            tail, after = after, self._follower(after)
        activation = _activation(after) if after else None
        if after and activation and (activation[0] == "relu" or not kernel.has_residual):
            kernel.activation, tail = activation, after

        def run(*data: Tensor) -> Tensor:
            return kernel(*data)

        self.kernels[tail] = kernel
        self._absorbed.add(tail)
        tail.op, tail.attrs, tail.inputs = Operator("Convolution", run), {}, inputs
        tail.set_attrs({})

    def _hand_over_residuals(self) -> None:
        position = {node: index for index, node in enumerate(self.graph.nodes)}
        for node, kernel in self.kernels.items():
            source = node.inputs[1].node
            if kernel.has_residual and source in self.kernels and source not in self._results:
                # Only a fused node is sure to have kept no view of what it read.
                others = [reader for reader in self._readers[source] if reader is not node]
                finished = all(x in self.kernels and position[x] < position[node] for x in others)
                kernel.owns_residual = finished and node.inputs[0].node is not source


def fuse(
    graph: Graph, shapes: ShapeTable, types: TypeTable
) -> tuple[Graph, ShapeTable, TypeTable, list[int]] | None:
    """The rewritten graph, its tables, and the position in `graph` of each of its variables.

    The result is None if there is nothing to gain.
    """
    if not any(node.op and node.op.name == "Convolution" for node in graph.nodes):
        return None
    if not torch.backends.mkldnn.enabled or not is_available():
        return None
    rewrite = _Rewrite(graph, shapes, types)
    position = {node: index for index, node in enumerate(graph.variables)}
    order = [position[rewrite.originals[node]] for node in rewrite.graph.variables]
    return (rewrite.graph, rewrite.shapes, rewrite.types, order) if rewrite.kernels else None
