"""Cutting the body of a loop or a branch out of the graph in which it was built."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .nodes import Entry, Graph, Node

#: The attribute that names the body in which a node was made.
SCOPE_KEY = "__subgraph_name__"


def cut(
    outputs: Sequence[Entry], scope: str, placeholders: Collection[Node]
) -> tuple[Graph, list[Entry]]:
    """A copy of the nodes of `scope` behind `outputs`, and what each of its variables stands for.

    That is a placeholder, a variable made in the body, or a value from outside it.
    """
    inner: dict[Entry, Entry] = {}
    outer: dict[Node, Entry] = {}
    varying = set(placeholders)

    def inside(entry: Entry) -> Entry:
        if entry not in inner:
            inner[entry] = Entry(Node(None, entry.name))
            outer[inner[entry].node] = entry
        return inner[entry]

    for node in Graph(outputs).nodes:
        # A copied graph does not get the scope's attribute, though it may read a placeholder.
        if any(entry.node in varying for entry in node.inputs):
            varying.add(node)
        if node.attrs.get(SCOPE_KEY) == scope or node in varying:
            copy = Node(node.op, node.name, node.attrs, map(inside, node.inputs), node.subgraphs)
            copy._call = node._call
            inner.update(zip(node.outputs, copy.outputs, strict=True))
            outer[copy] = Entry(node)
    graph = Graph(map(inside, outputs))
    return graph, [outer[variable] for variable in graph.variables]
