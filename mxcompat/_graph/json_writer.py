"""Writing symbol JSON, laid out as MXNet lays it out."""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence

from .._core.state import state
from . import mkldnn
from .nodes import Entry, Graph, Node

VERSION = 10901


# MXNet's reader does not know \u escapes.
_text = json.JSONEncoder(ensure_ascii=False).encode


def _block(items: Sequence[str], brackets: str, fold: bool = True) -> str:
    if not fold or not items:
        return brackets[0] + ", ".join(items) + brackets[1]
    body = ", \n".join(items).replace("\n", "\n  ")
    return f"{brackets[0]}\n  {body}\n{brackets[1]}"


def _list(items: Sequence[int | list[int]]) -> str:
    return _block(list(map(str, items)), "[]", fold=len(items) > 10)


def _node(node: Node, numbers: dict[Node, int]) -> str:
    fields = [f'"op": {_text(node.op.name if node.op else "null")}', f'"name": {_text(node.name)}']
    attrs, subgraphs = mkldnn.written(node)
    if attrs:
        pairs = [f"{_text(key)}: {_text(text)}" for key, text in sorted(attrs.items())]
        fields.append(f'"attrs": {_block(pairs, "{}", fold=len(pairs) > 1)}')
    mutated = node.call.mutated if node.op else ()
    inputs = [[numbers[x], output, int(i in mutated)] for i, (x, output) in enumerate(node.inputs)]
    fields.append(f'"inputs": {_list(inputs)}')
    if node.control_deps:
        fields.append(f'"control_deps": {_list([numbers[x] for x in node.control_deps])}')
    if subgraphs:
        fields.append(f'"subgraphs": {_block([_graph(x, []) for x in subgraphs], "[]")}')
    return _block(fields, "{}")


def _graph(graph: Graph, attrs: list[str]) -> str:
    numbers = {node: i for i, node in enumerate(graph.nodes)}
    counts = (node.call.all_outputs if node.op else 1 for node in graph.nodes)
    fields = [
        f'"nodes": {_block([_node(node, numbers) for node in graph.nodes], "[]")}',
        f'"arg_nodes": {_list([numbers[node] for node in graph.variables])}',
        f'"node_row_ptr": {_list([0, *itertools.accumulate(counts)])}',
        f'"heads": {_list([[numbers[node], output, 0] for node, output in graph.outputs])}',
    ]
    if attrs:
        fields.append(f'"attrs": {_block(attrs, "{}", fold=len(attrs) > 1)}')
    return _block(fields, "{}")


def to_json(graph: Graph) -> str:
    """`graph` in the newest generation of the format."""
    attrs = ['"is_np_shape": ["int", 1]'] * state.np_shape
    return _graph(graph, [*attrs, f'"mxnet_version": ["int", {VERSION}]'])


def without_amp_casts(graph: Graph) -> Graph:
    """`graph` less the casts that automatic mixed precision put in."""

    def is_cast(node: Node) -> bool:
        return node.op is not None and node.op.name in ("amp_cast", "amp_multicast")

    if not any(map(is_cast, graph.nodes)):
        return graph
    graph = graph.copy()
    for node in graph.nodes:
        node.inputs = [x.inputs[i] if is_cast(x) else Entry(x, i) for x, i in node.inputs]
    return Graph(x.inputs[i] if is_cast(x) else Entry(x, i) for x, i in graph.outputs)
