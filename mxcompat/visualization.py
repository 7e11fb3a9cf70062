"""`mx.viz`: a graph as a table or as a drawing."""

from __future__ import annotations

import collections
import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._core.errors import require
from ._graph.nodes import Entry, Graph, Node
from .symbol.core import Symbol

__all__ = ["plot_network", "print_summary"]

_STATISTICS = "_moving_mean", "_moving_var", "_running_mean", "_running_var"
_WEIGHT_ENDINGS = "_weight", "_bias", "_gamma", "_beta", *_STATISTICS
# ColorBrewer's Set3, as in MXNet's drawings.
_INPUT_COLOUR, _OTHER_COLOUR = "#8dd3c7", "#fccde5"
_COLOURS = {
    **dict.fromkeys(("Convolution", "FullyConnected"), "#fb8072"),
    **dict.fromkeys(("Activation", "LeakyReLU"), "#ffffb3"),
    **dict.fromkeys(("Concat", "Flatten", "Reshape"), "#fdb462"),
    "BatchNorm": "#bebada",
    "Pooling": "#80b1d3",
}


def _graph_of(symbol: Symbol) -> Graph:
    if not isinstance(symbol, Symbol):
        raise TypeError(f"expected a Symbol, not {type(symbol).__name__}")
    return symbol._graph


def _inferred(symbol: Symbol, method: str, given: Mapping[str, Any]) -> dict[Entry, Any]:
    """What an inference method finds for every entry of the graph."""
    internals = symbol.get_internals()
    found = getattr(internals, method)(**given)[1]
    if found is None:
        raise ValueError(f"{method} needs more inputs than {sorted(given)}")
    return dict(zip(internals._graph.outputs, found, strict=True))


def _sizes(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape))


def print_summary(
    symbol: Symbol,
    shape: Mapping[str, Any] | None = None,
    line_length: int = 120,
    positions: Sequence[float] = (0.44, 0.64, 0.74, 1.0),
) -> None:
    """Print each layer with its output shape, its number of parameters and its inputs.

    `shape` has the inputs' shapes by name. `positions` are where the columns end, in characters or
    as fractions of the line.
    """
    graph = _graph_of(symbol)
    shapes = _inferred(symbol, "infer_shape" if shape else "infer_shape_partial", shape or {})
    inputs = {x for x in graph.variables if x is graph.nodes[0] or x.name in (shape or ())}
    inputs = {x for x in inputs if not x.name.endswith(("label", *_WEIGHT_ENDINGS))}
    uncounted = {x for x in graph.arguments if x not in inputs and not x.name.endswith("label")}
    edges = [int(x * line_length if positions[-1] <= 1 else x) for x in positions]

    def row(*cells: Any) -> str:
        line = ""
        for cell, edge in zip(cells, edges, strict=True):
            line = f"{line}{cell}"[:edge].ljust(edge)
        return line

    blocks, total = [], 0
    for node in graph.nodes:
        if node.op is None and node not in inputs:
            continue
        sources = [entry.node for entry in node.inputs]
        # A shared parameter counts toward the first layer that uses it.
        count = sum(math.prod(shapes[Entry(x)] or (0,)) for x in uncounted.intersection(sources))
        uncounted.difference_update(sources)
        total += count
        first, *others = [x.name for x in sources if x.op or x in inputs] or [""]
        title = f"{node.name}({node.op.name if node.op else 'null'})"
        rows = [row(title, _sizes(shapes[Entry(node)][1:]) if shape else "", count, first)]
        blocks.append("\n".join(rows + [row("", "", "", name) for name in others]))
    thin, thick = "_" * line_length, "=" * line_length
    header = row("Layer (type)", "Output Shape", "Param #", "Previous Layer")
    body = f"\n{thin}\n".join(blocks)
    print(thin, header, thick, body, thick, f"Total params: {total}", thin, sep="\n")


def _caption(node: Node) -> str:
    if node.op is None:
        return node.name
    kind, p = node.op.name, node.call.params
    if kind in ("Convolution", "Pooling"):
        window = f"{_sizes(p.kernel) or '[]'}/{_sizes(p.stride) or 1}"
        detail = f"{p.pool_type}, {window}" if kind == "Pooling" else f"{window}, {p.num_filter}"
    elif kind in ("Activation", "LeakyReLU"):
        detail = p.act_type
    elif kind == "FullyConnected":
        detail = p.num_hidden
    else:
        return node.attrs["op_type"] if kind == "Custom" else node.name
    return f"{kind}\n{detail}"


def plot_network(
    symbol: Symbol,
    title: str = "plot",
    save_format: str = "pdf",
    shape: Mapping[str, Any] | None = None,
    dtype: Mapping[str, Any] | None = None,
    node_attrs: Mapping[str, str] | None = None,
    hide_weights: bool = True,
) -> Any:
    """Draw a graph, as a graphviz Digraph. Its `render` writes a file, and a notebook shows it.

    Args:
        symbol: The graph.
        title: The name of the drawing.
        save_format: The format that `render` writes, such as "pdf" or "png".
        shape: The shapes of the inputs, by name. With them, edges show their shapes after the batch
            axis.
        dtype: The dtypes of the inputs, by name. With them, edges show their dtypes.
        node_attrs: Graphviz attributes for every node.
        hide_weights: Whether variables that are named like parameters are left out.

    Example:
        >>> net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=4)
        >>> "3x5" in mx.viz.plot_network(net, shape={"data": (8, 3, 5)}).source
        True
    """
    nodes = _graph_of(symbol).nodes
    drawing = require("graphviz", "viz").Digraph(name=title, format=save_format)
    shapes = {} if shape is None else _inferred(symbol, "infer_shape", shape)
    types = {} if dtype is None else _inferred(symbol, "infer_type", dtype)
    uses = collections.Counter(node.name for node in nodes)
    if repeated := ", ".join(name for name, count in uses.items() if count > 1):
        message = f"There are multiple variables with the same name in your graph: {repeated}"
        warnings.warn(f"{message}. Each name is drawn as one node", RuntimeWarning, stacklevel=2)
    style = {"shape": "box", "style": "filled", "fixedsize": "true", "width": "1.3"}
    style |= {"height": "0.8034", **(node_attrs or {})}

    def is_weight(node: Node) -> bool:
        return node.op is None and node.name.endswith(_WEIGHT_ENDINGS)

    for node in nodes:
        if node.op is not None:
            colour = _COLOURS.get(node.op.name, _OTHER_COLOUR)
            drawing.node(node.name, _caption(node), **{**style, "fillcolor": colour})
        elif not is_weight(node):
            drawing.node(
                node.name, node.name, **{**style, "shape": "oval", "fillcolor": _INPUT_COLOUR}
            )
    for node in nodes:
        for entry in node.inputs:
            if not (hide_weights and is_weight(entry.node)):
                label = _sizes(shapes[entry][1:]) if shapes else ""
                label += f"({np.dtype(types[entry]).name})" if types else ""
                # Edges run backward, so that the inputs are drawn at the bottom.
                drawing.edge(node.name, entry.node.name, label, dir="back", arrowtail="open")
    return drawing
