"""Which values of a graph a backward pass needs, and how much memory a run takes."""

from __future__ import annotations

import math
from collections.abc import Iterable

from .inference import ShapeTable, TypeTable
from .loss_heads import is_loss_head
from .nodes import Entry, Graph, Node


def gradient_paths(graph: Graph, variables: Iterable[Node]) -> set[Node]:
    """The nodes through which a gradient can reach one of `variables`, with those it reaches."""
    reached = {entry.node for entry in graph.outputs}
    for node in reversed(graph.nodes):
        if is_loss_head(node):
            reached.add(node)
        if node.op is not None and not node.op.differentiable:
            reached.discard(node)
        elif node in reached:
            reached.update(entry.node for entry in node.inputs)
    paths = reached.intersection(variables)
    for node in graph.nodes:
        if node in reached and any(entry.node in paths for entry in node.inputs):
            paths.add(node)
    return paths


def peak_bytes(graph: Graph, shapes: ShapeTable, types: TypeTable, paths: set[Node]) -> int:
    """The most that the results of operators take at one time, if those on `paths` are all kept.

    Working memory within an operator is not counted, nor is a result whose shape is unknown.
    """

    def size(entry: Entry) -> int:
        shape, dtype = shapes[entry.node][entry.output], types[entry.node][entry.output]
        known = entry.node.op is not None and shape.complete and dtype.complete
        return math.prod(shape.dims) * dtype.dtype.itemsize if known else 0

    kept = {*graph.outputs, *(x for node in paths for x in (*node.inputs, *node.outputs))}
    last_use = {entry: node for node in graph.nodes for entry in node.inputs}
    peak = held = 0
    for node in graph.nodes:
        held += sum(map(size, node.outputs))
        peak = max(peak, held)
        ended = {x for x in (*node.inputs, *node.outputs) if last_use.get(x, node) is node}
        held -= sum(map(size, ended - kept))
    return peak
