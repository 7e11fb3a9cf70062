"""The emitter for fused and Gluon recurrent layers."""

from __future__ import annotations

import math

from ..._graph.nodes import Node
from ..roles import op_name
from . import text
from .attributes import WeightSlice, dtype_option
from .node_view import NodeView, emits

_KINDS = {"lstm": ("LSTM", 4), "gru": ("GRU", 3), "rnn_tanh": ("RNN", 1), "rnn_relu": ("RNN", 1)}


def _layout(view: NodeView, input_size: int) -> dict[str, tuple[int, ...]]:
    """PyTorch's parameters, in the order in which MXNet's vector holds them."""
    p, directions = view.p, ["", "_reverse"][: 1 + view.p.bidirectional]
    rows, width = _KINDS[p.mode][1] * p.state_size, p.projection_size or p.state_size
    weights: dict[str, tuple[int, ...]] = {}
    biases: dict[str, tuple[int, ...]] = {}
    for layer in range(p.num_layers):
        for tail in (f"l{layer}{direction}" for direction in directions):
            weights[f"weight_ih_{tail}"] = rows, width * len(directions) if layer else input_size
            weights[f"weight_hh_{tail}"] = rows, width
            if p.projection_size:
                weights[f"weight_hr_{tail}"] = width, p.state_size
            biases[f"bias_ih_{tail}"] = biases[f"bias_hh_{tail}"] = (rows,)
    return weights | biases


def _flat_weights(
    view: NodeView, vector: Node, layout: dict[str, tuple[int, ...]]
) -> list[WeightSlice] | None:
    for reader in view.info.readers[vector]:
        if op_name(reader) != "RNN" or vars(reader.call.params) != vars(view.p):
            return None
    weights, offset = [], 0
    for shape in layout.values():
        weights.append(WeightSlice(vector, offset, shape))
        offset += math.prod(shape)
    return weights


def _joined_weights(
    view: NodeView, joined: Node, layout: dict[str, tuple[int, ...]]
) -> list[WeightSlice] | None:
    """Gluon keeps each matrix apart, and flattens and joins them in the graph."""
    if op_name(joined) not in ("_rnn_param_concat", "Concat") or len(joined.inputs) != len(layout):
        return None
    parts = [x.inputs[0].node if op_name(x) == "Reshape" else x for x, _ in joined.inputs]
    shapes = [getattr(view.info.weights.get(part), "shape", None) for part in parts]
    return [WeightSlice(part) for part in parts] if shapes == list(layout.values()) else None


@emits("RNN")
def recurrent(view: NodeView) -> str | None:
    """`nn.LSTM`, `nn.GRU` and `nn.RNN`."""
    p, dims, source = view.p, view.dims(), view.node.inputs[1].node
    clips = p.lstm_state_clip_min is not None or p.lstm_state_clip_max is not None
    if clips or p.use_sequence_length or dims is None or not isinstance(dims[2], int):
        return None
    if p.projection_size and p.projection_size >= p.state_size:
        return None
    layout = _layout(view, dims[2])
    weights = (_flat_weights if source in view.info.weights else _joined_weights)(
        view, source, layout
    )
    if weights is None:
        return None
    options = {
        "num_layers": p.num_layers if p.num_layers > 1 else None,
        "nonlinearity": "relu" if p.mode == "rnn_relu" else None,
        "dropout": text.tidy(p.p) if p.num_layers > 1 else None,
        "bidirectional": p.bidirectional,
        "proj_size": p.projection_size,
    }
    options = {key: value for key, value in options.items() if value}
    options |= dtype_option(view.info.weights[weights[0].variable].dtype)
    constructor = text.call(f"nn.{_KINDS[p.mode][0]}", str(dims[2]), str(p.state_size), **options)
    layer = view.attributes.layer(view.node, constructor, dict(zip(layout, weights, strict=True)))
    state = f"({view.inputs[2]}, {view.inputs[3]})" if p.mode == "lstm" else view.inputs[2]
    result = f"self.{layer.name}({view.x}, {state})"
    if not p.state_outputs:
        return f"{result}[0]"
    if p.mode == "lstm":
        view.method.unpack(view.node, result, "{}, ({}, {})")
    return result
