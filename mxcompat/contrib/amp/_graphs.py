"""Putting casts into a finished graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

import torch

from ..._core import dtypes
from ..._graph.casts import cast, cast_together
from ..._graph.inference import declared_dtype, infer_types
from ..._graph.nodes import Entry, Graph, Node
from ..._ops.framework.precision import Policy, probe
from ..._ops.framework.registry import find
from ..._ops.tensor.conversion import MIXED_DTYPES


class _Rewriter:
    """Changes nodes in place, each after those that it reads."""

    def __init__(self, policy: Policy, excluded: Collection[str]) -> None:
        self.policy, self.excluded = policy, excluded
        self.known: dict[Entry, torch.dtype] = {}
        self.casts: dict[tuple[Entry, torch.dtype], Entry] = {}

    def converted(self, entry: Entry, dtype: torch.dtype) -> Entry:
        if self.known.get(entry) is dtype:
            return entry
        if (entry, dtype) not in self.casts:
            result = self.casts[entry, dtype] = cast(entry, dtype, f"{entry.name}_amp_cast")
            self.known[result] = dtype
        return self.casts[entry, dtype]

    def widest_at_hand(self, entry: Entry) -> torch.dtype | None:
        """As in MXNet, a cast that was made for another reader counts too."""
        for dtype in (torch.float32, self.policy.dtype):
            if self.known.get(entry) is dtype or (entry, dtype) in self.casts:
                return dtype
        return None

    def visit(self, node: Node) -> None:
        # The body of a loop is left as it is, so it must be given float32.
        kept = node.name in self.excluded or node.subgraphs
        dtype = torch.float32 if kept else self.policy.dtype_for(node.call)
        if dtype is not None:
            for i in self.policy.positions(node.call, len(node.inputs), dtype):
                if dtype is not torch.float32 or node.inputs[i].node.op is not None:
                    node.inputs[i] = self.converted(node.inputs[i], dtype)
        elif node.op in self.policy.widest:
            found = {self.widest_at_hand(entry) for entry in node.inputs}
            if None in found:
                name = f"{node.inputs[0].node.name}{node.name}_amp_multicast"
                node.inputs = cast_together(node.inputs, name)
            else:
                common = torch.float32 if torch.float32 in found else self.policy.dtype
                node.inputs = [self.converted(entry, common) for entry in node.inputs]
        if first := self.known.get(node.inputs[0], dtype):
            cells = probe(node.call, len(node.inputs), first)[1]
            for entry, cell in zip(node.outputs, cells, strict=True):
                if cell.complete and cell.dtype in MIXED_DTYPES:
                    self.known[entry] = cell.dtype


def _narrow_parameters(graph: Graph, params: Collection[Node], dtype: torch.dtype) -> None:
    """Store in 16 bits each parameter that is only ever read in them, and drop its cast."""
    reads = [entry.node for node in graph.nodes for entry in node.inputs]
    readers = Counter([*reads, *(entry.node for entry in graph.outputs)])
    direct = {}
    for node in graph.nodes:
        if node.op is find("amp_cast") and node.call.params.dtype is dtype:
            source = node.inputs[0].node
            if source in params and readers[source] == 1:
                source.attrs["__dtype__"] = str(dtypes.FLAG[dtype])
                direct[node] = node.inputs[0]
    for node in graph.nodes:
        node.inputs = [direct.get(entry.node, entry) for entry in node.inputs]


def reduce_precision(
    source: Graph,
    policy: Policy,
    excluded: Collection[str],
    data_names: Collection[str],
    cast_params: bool,
) -> Graph:
    """A copy that follows `policy`, with float32 outputs and a `__dtype__` on each parameter."""
    copy, rewriter = source.copy(), _Rewriter(policy, excluded)
    for node in copy.nodes:
        if node.inputs:
            rewriter.visit(node)
    outputs = [rewriter.converted(entry, torch.float32) for entry in copy.outputs]
    params = {
        node
        for node in copy.variables
        if node.name not in data_names and declared_dtype(node) in (None, *MIXED_DTYPES)
    }
    for node in params:
        node.attrs.pop("__dtype__", None)
    if cast_params:
        _narrow_parameters(Graph(outputs), params, policy.dtype)
    graph = Graph(outputs)
    data = [node for node in graph.variables if node.name in data_names]
    table = infer_types(graph, {node: declared_dtype(node) or torch.float32 for node in data})
    for node in params:
        cell = table[node][0]
        node.attrs["__dtype__"] = str(dtypes.FLAG[cell.dtype if cell.complete else torch.float32])
    return graph
