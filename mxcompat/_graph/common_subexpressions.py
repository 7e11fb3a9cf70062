"""Computing once what a graph computes several times."""

from __future__ import annotations

import os
from typing import Any

from .._core.fast_paths import COMMON_SUBEXPRESSIONS
from .nodes import Entry, Graph, Node


def _can_be_shared(node: Node, changed: set[Node]) -> bool:
    if node.op is None or node.subgraphs or node.control_deps:
        return False
    # A shape that is inferred may differ between two nodes, and each loss head adds a gradient.
    if node.op.fill or node.call.is_loss_head or {"generator", "site"} & set(node.call.supplied):
        return False
    return changed.isdisjoint((node, *(entry.node for entry in node.inputs)))


def eliminate_common_subexpressions(graph: Graph) -> Graph:
    """`graph`, less each inner node that does what an earlier one does to the same inputs.

    The variables keep their order. `MXNET_ELIMINATE_COMMON_EXPR=0` turns this off.
    """
    if os.environ.get("MXNET_ELIMINATE_COMMON_EXPR") == "0" or not COMMON_SUBEXPRESSIONS.is_active:
        return graph
    results = {entry.node for entry in graph.outputs}
    changed = {x.inputs[i].node for x in graph.nodes if x.inputs for i in x.call.mutated}
    first: dict[Any, Node] = {}
    earlier: dict[Node, Node] = {}
    for node in graph.nodes:
        if node not in results and _can_be_shared(node, changed):
            inputs = tuple((earlier.get(source, source), output) for source, output in node.inputs)
            twin = first.setdefault((node.op, frozenset(node.attrs.items()), inputs), node)
            if twin is not node:
                earlier[node] = twin
    if not earlier:
        return graph
    COMMON_SUBEXPRESSIONS.hits += 1
    copy = graph.copy()
    copies = dict(zip(graph.nodes, copy.nodes, strict=True))
    for node in graph.nodes:
        copies[node].inputs = [Entry(copies[earlier.get(x, x)], i) for x, i in node.inputs]
    return Graph(copy.outputs)
