"""Loading a graph without the Python code of its custom operators, to inspect or convert it."""

from __future__ import annotations

import collections
from collections.abc import Iterator, Mapping
from typing import Any

from .._ops import custom
from .._ops.framework.call import HIDDEN_KEYS, is_annotation
from . import json_reader
from .nodes import Graph


def _key(attrs: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    """What decides a custom operator's inputs and outputs."""
    ignored = (*HIDDEN_KEYS, "profiler_scope")
    return frozenset(x for x in attrs.items() if not is_annotation(x[0]) and x[0] not in ignored)


def _custom_nodes(graph: Any) -> Iterator[tuple[dict[str, Any], int]]:
    """Each Custom node of a JSON graph and its subgraphs, with its number of outputs."""
    nodes, rows = graph["nodes"], graph.get("node_row_ptr")
    used: dict[int, int] = collections.defaultdict(int)
    for source, output, *_ in (*graph["heads"], *(x for node in nodes for x in node["inputs"])):
        used[source] = max(used[source], output)
    for number, node in enumerate(nodes):
        if node["op"] == "Custom":
            yield node, rows[number + 1] - rows[number] if rows else used[number] + 1
        for subgraph in node.get("subgraphs", ()):
            yield from _custom_nodes(subgraph)


def _placeholder(op_type: str, inputs: list[list[int]], outputs: int) -> custom.Definition:
    if not 0 < outputs <= 10_000:
        raise ValueError(f"Custom {op_type!r} cannot have {outputs} outputs")
    # Auxiliary states come last, and the file gives them a version above 0.
    count = max((i + 1 for i, entry in enumerate(inputs) if not any(entry[2:])), default=0)
    return custom.Definition(
        op_type,
        [f"arg{i}" for i in range(count)],
        ["output"] if outputs == 1 else [f"output{i}" for i in range(outputs)],
        [f"aux{i}" for i in range(len(inputs) - count)],
    )


def from_json(text: str | bytes) -> Graph:
    """The graph in `text`, with a placeholder for each Custom op_type that is not registered.

    A placeholder has the inputs and outputs that the file shows. It infers nothing and cannot run.
    """
    found: dict[frozenset[tuple[str, str]], custom.Definition] = {}
    try:
        nodes = _custom_nodes(json_reader.parse_document(text))
        for node, outputs in sorted(nodes, key=lambda pair: pair[1]):
            attrs = node.get("param", {}) | node.get("attr", {}) | node.get("attrs", {})
            found[_key(attrs)] = _placeholder(attrs["op_type"], node["inputs"], outputs)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        found.clear()  # The file is damaged, and the reader will say where.
    token = custom.FALLBACK.set(lambda name, options: found.get(_key({**options, "op_type": name})))
    try:
        return json_reader.from_json(text)
    finally:
        custom.FALLBACK.reset(token)
