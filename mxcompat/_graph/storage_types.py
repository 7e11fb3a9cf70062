"""Graphs that hold sparse arrays: the storage type of each value, and a plan that keeps to it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from .._core.errors import explain
from .._core.places import Place
from .._ops.framework.traits import Kernel
from .._ops.sparse import kernels
from .._ops.sparse.layout import DENSE, ROWS, stype_of
from .monitoring import Observer
from .nodes import Graph, Node
from .plan import Plan, Plans

#: The storage type of each node's outputs.
StorageTable = dict[Node, str]


def infer_storage(graph: Graph, stypes: Sequence[str]) -> StorageTable:
    """The storage types in `graph`, given one for each of its variables."""
    table = dict(zip(graph.variables, stypes, strict=True))
    for node in graph.nodes:
        if node.op is not None:
            try:
                inputs = [table[entry.node] for entry in node.inputs]
                table[node] = node.op.sparse.storage(inputs, node.call.params)
            except ValueError as error:
                raise explain(error, f"node {node.name!r}: {node.op.name}") from error
    return table


def infer_gradient_storage(graph: Graph, table: StorageTable) -> StorageTable:
    """The storage type of each node's gradient. A head's is stored as the head is."""
    arriving: dict[Node, list[str]] = {node: [] for node in graph.nodes}
    for entry in graph.outputs:
        arriving[entry.node].append(table[entry.node])
    found = {}
    for node in reversed(graph.nodes):
        parts = arriving[node]
        if len(parts) > 1:
            found[node] = ROWS if set(parts) == {ROWS} else DENSE
        else:
            found[node] = parts[0] if parts else table[node]
        if parts and node.op is not None and node.op.differentiable:
            rule, inputs = node.op.sparse.gradient_storage, [table[x.node] for x in node.inputs]
            stypes = rule(inputs, found[node], node.call.params) if rule else [DENSE] * len(inputs)
            for entry, stype in zip(node.inputs, stypes, strict=True):
                arriving[entry.node].append(stype)
    return found


def is_dense(table: StorageTable) -> bool:
    """Whether nothing in the graph is sparse."""
    return all(stype == DENSE for stype in table.values())


def _seeing_dense(observer: Observer) -> Observer:
    def observe(node: Node, inputs: Any, outputs: Any, place: Place) -> None:
        observer(node, [x.to_dense() for x in inputs], [x.to_dense() for x in outputs], place)

    return observe


class SparsePlan(Plan):
    """A plan whose values are sparse wherever `storage` says so. See `Plan` for the rest."""

    def __init__(
        self, storage: StorageTable, *arguments: Any, observer: Observer | None, **options: Any
    ) -> None:
        self._storage = storage
        options.update(observer=observer and _seeing_dense(observer), unfused=True)
        super().__init__(*arguments, **options)

    def _kernel(self, node: Node, plain: bool) -> Kernel:
        kernel, call = super()._kernel(node, plain), self._calls[node]
        if all(self._storage[x] == DENSE for x in (node, *(entry.node for entry in node.inputs))):
            return kernel
        compute = functools.partial(kernels.compute, call, kernel)
        if call.op.signature.gives_one_tensor:
            return lambda *operands, **supplied: compute(*operands, **supplied)[0]
        return compute


def make_plan(storage: StorageTable, *arguments: Any, **options: Any) -> Plan:
    """The plan that suits `storage`. The other arguments are those of `Plan`."""
    if is_dense(storage):
        return Plan(*arguments, **options)
    return SparsePlan(storage, *arguments, **options)


class SparsePlans(Plans):
    """The plans of a graph whose inputs may be sparse."""

    @functools.cached_property
    def always(self) -> bool:
        """Whether the graph holds something sparse even when all its inputs are dense."""
        return not is_dense(infer_storage(self._graph, [DENSE] * len(self._graph.variables)))

    def _kinds(self, tensors: Sequence[Any]) -> tuple[Any, ...]:
        return *super()._kinds(tensors), tuple(map(stype_of, tensors))

    def _make(self, kinds: tuple[Any, ...], *arguments: Any) -> Plan:
        storage = infer_storage(self._graph, kinds[1])
        return make_plan(storage, self._graph, *arguments, observer=self._observer)
