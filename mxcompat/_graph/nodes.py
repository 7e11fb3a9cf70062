"""Nodes and graphs. Nothing here recurses along a graph, and nothing relies on unique names."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._core.errors import MXNetError
from .._ops.framework.call import Call, is_annotation, prepare
from .._ops.framework.registry import Operator


class Entry(NamedTuple):
    """One output of a node."""

    node: Node
    output: int = 0

    @property
    def name(self) -> str:
        """The name that `list_outputs` gives it."""
        node = self.node
        if node.op is None:
            return node.name
        suffix = node.call.output_names[self.output]
        return f"{node.name}_{suffix}" if node.name else suffix


class Node:
    """An operator applied to inputs, or a variable if `op` is None."""

    __slots__ = (
        "__weakref__",
        "_call",
        "attrs",
        "control_deps",
        "inputs",
        "name",
        "op",
        "subgraphs",
    )

    def __init__(
        self,
        op: Operator | None,
        name: str,
        attrs: dict[str, str] | None = None,
        inputs: Iterable[Entry] = (),
        subgraphs: Sequence[Graph] = (),
    ) -> None:
        self.op, self.name, self.attrs = op, name, dict(attrs or {})
        self.inputs, self.subgraphs = list(inputs), tuple(subgraphs)
        self.control_deps: tuple[Node, ...] = ()
        self._call: Call | None = None

    @property
    def call(self) -> Call:
        """The operator with this node's parameters, parsed on first use."""
        if self._call is None:
            assert self.op is not None
            self._call = prepare(
                self.op, {k: v for k, v in self.attrs.items() if not is_annotation(k)}
            )
        return self._call

    @property
    def outputs(self) -> list[Entry]:
        """An entry for each visible output."""
        count = len(self.call.output_names) if self.op else 1
        return [Entry(self, 0)] if count == 1 else [Entry(self, i) for i in range(count)]

    def with_inputs(self, inputs: Iterable[Entry]) -> Node:
        """A copy that reads `inputs`, and has no control dependencies."""
        copy = Node(self.op, self.name, self.attrs, inputs, self.subgraphs)
        copy._call = self._call
        return copy

    def set_attrs(self, attrs: dict[str, str]) -> None:
        """Change attributes. If the operator refuses them, nothing changes."""
        changed = Node(self.op, self.name, self.attrs | attrs)
        self._call = changed.call if self.op else None
        self.attrs = changed.attrs

    def __repr__(self) -> str:
        return f"<{self.op.name if self.op else 'variable'} {self.name}>"


def _sources(node: Node) -> Iterator[Node]:
    return iter([entry[0] for entry in node.inputs] + list(node.control_deps))


class Graph:
    """Whatever leads to `outputs`. Its lists are a snapshot, made on first use."""

    def __init__(self, outputs: Iterable[Entry]) -> None:
        self.outputs = tuple(outputs)

    @functools.cached_property
    def nodes(self) -> list[Node]:
        """Every node after those that it reads, depth first."""
        order: list[Node] = []
        seen: set[Node] = set()
        stack: list[tuple[Node | None, Iterator[Node]]] = [(None, (e.node for e in self.outputs))]
        while stack:
            node, sources = stack[-1]
            for source in sources:
                if source not in seen:
                    seen.add(source)
                    if source.inputs or source.control_deps:
                        stack.append((source, _sources(source)))
                        break
                    order.append(source)
            else:
                stack.pop()
                if node is not None:
                    order.append(node)
        return order

    @functools.cached_property
    def variables(self) -> list[Node]:
        """The arguments and auxiliary states, in the order in which plans take them."""
        return [node for node in self.nodes if node.op is None]

    @functools.cached_property
    def auxiliary(self) -> list[Node]:
        """The variables that an operator changes in place."""
        changed = {
            node.inputs[i].node for node in self.nodes if node.inputs for i in node.call.mutated
        }
        return [node for node in self.variables if node in changed]

    @functools.cached_property
    def arguments(self) -> list[Node]:
        """The variables that are only read."""
        auxiliary = set(self.auxiliary)
        return [node for node in self.variables if node not in auxiliary]

    def sole_node(self, purpose: str) -> Node:
        """The node that all outputs come from."""
        if len({entry.node for entry in self.outputs}) != 1:
            raise MXNetError(f"cannot {purpose} a group of different nodes")
        return self.outputs[0].node

    def copy(self, replacements: dict[Node, Entry] | None = None) -> Graph:
        """A graph of new nodes. Variables in `replacements` give way to those entries, uncopied."""
        replacements = replacements or {}
        copies: dict[Node, Node] = {}

        def moved(entry: Entry) -> Entry:
            return replacements.get(entry.node) or Entry(copies[entry.node], entry.output)

        for node in self.nodes:
            if node not in replacements:
                copy = copies[node] = node.with_inputs(map(moved, node.inputs))
                copy.control_deps = tuple(moved(Entry(dep)).node for dep in node.control_deps)
        return Graph(map(moved, self.outputs))
