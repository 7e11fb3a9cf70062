"""The fused RNN operator: stacked vanilla, GRU and LSTM layers with one parameter vector."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.params import Double, UInt
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..tensor.scalars import bounded
from .activation import dropout
from .checks import check_range, dims_of, floats_alike

RNN_GATES = {"rnn_relu": 1, "rnn_tanh": 1, "gru": 3, "lstm": 4}
#: Each layer costs time and memory at inference of shapes, so a file may not claim any number.
MAX_RNN_LAYERS = 4096


def rnn_weight_shapes(
    mode: str, features: Any, size: int, layers: int, directions: int, projection: int | None
) -> list[list[tuple[Any, int]]]:
    """For each layer and direction, the shapes of its input, state and projection matrices."""
    rows, emitted = RNN_GATES[mode] * size, projection or size
    shapes = []
    for index in range(layers * directions):
        width = features if index < directions else emitted * directions
        projecting = [(projection, size)] if projection else []
        shapes.append([(rows, width), (rows, emitted), *projecting])
    return shapes


def unpack_rnn_parameters(
    parameters: Tensor, shapes: Sequence[Sequence[tuple[int, int]]]
) -> list[list[Tensor]]:
    """Views of the vector for each layer and direction, in PyTorch's order.

    The vector holds every matrix, and then every bias. PyTorch wants the two main matrices, their
    two biases, and then the projection.
    """
    sizes = [rows * columns for cell in shapes for rows, columns in cell]
    pieces = parameters.split(sizes + [shapes[0][0][0]] * (2 * len(shapes)))
    matrices, biases = iter(pieces), iter(pieces[len(sizes) :])
    cells = [[next(matrices).view(shape) for shape in cell] for cell in shapes]
    return [[*cell[:2], next(biases), next(biases), *cell[2:]] for cell in cells]


def _rnn_inputs(p: Params) -> tuple[str, ...]:
    cell = ("state_cell",) * (p.mode == "lstm")
    return ("data", "parameters", "state", *cell, *("sequence_length",) * p.use_sequence_length)


def _rnn_outputs(p: Params) -> tuple[str, ...]:
    names = "output", "state_output", "statecell_output"
    return names[: 2 + (p.mode == "lstm")] if p.state_outputs else names[:1]


def _check_rnn_settings(p: Params) -> None:
    check_range(p, "state_size", 1)
    check_range(p, "num_layers", 1, MAX_RNN_LAYERS)
    check_range(p, "p", 0, 1)
    low, high = p.lstm_state_clip_min, p.lstm_state_clip_max
    if p.mode != "lstm" and (p.projection_size, low, high) != (None, None, None):
        raise ValueError(f"projection and clipping are for mode 'lstm', not {p.mode!r}")
    if p.projection_size is not None:
        check_range(p, "projection_size", 1)
    if (low is None) != (high is None) or (low is not None and low > high):
        raise ValueError(f"lstm_state_clip_min and _max must be a range, not {low} and {high}")


def _rnn_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    _check_rnn_settings(p)
    steps, batch, features = dims_of(inputs[0], 3, 3)
    directions, emitted = 1 + p.bidirectional, p.projection_size or p.state_size
    shapes = rnn_weight_shapes(
        p.mode, features, p.state_size, p.num_layers, directions, p.projection_size
    )
    count = sum(sum(map(math.prod, cell)) + 2 * cell[0][0] for cell in shapes)
    inputs[1].unify((count,))
    outputs[0].unify((steps, batch, emitted * directions))
    for index, width in enumerate((emitted, p.state_size)[: 1 + (p.mode == "lstm")]):
        for state in (inputs[2 + index], *outputs[1 + index : 2 + index]):
            state.unify((len(shapes), batch, width))
    if p.use_sequence_length:
        inputs[-1].unify((batch,))


def _rnn_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    has_own_dtype = p.use_sequence_length and inputs[-1].complete
    floats_alike(inputs[:-1] if has_own_dtype else inputs, outputs, p)


def in_one_buffer(cells: Sequence[Sequence[Tensor]]) -> Sequence[Sequence[Tensor]]:
    """The weights as cuDNN needs them: packed as MXNet packs them, from the start of a storage.

    PyTorch would otherwise do this itself, with a warning.
    """
    matrices = [[*cell[:2], *cell[4:]] for cell in cells]
    biases = [bias for cell in cells for bias in cell[2:4]]
    if biases[0].storage_offset() == sum(x.numel() for cell in matrices for x in cell):
        return cells
    packed = torch.cat([*(x.flatten() for cell in matrices for x in cell), *biases])
    return unpack_rnn_parameters(
        packed, [[(len(x), x.shape[1]) for x in cell] for cell in matrices]
    )


def fused_rnn_layers(
    mode: str, data: Tensor, states: Sequence[Tensor], cells: Sequence[Sequence[Tensor]], both: bool
) -> Sequence[Tensor]:
    """The output and the last states of stacked layers, from PyTorch's fused kernels."""
    weights = [
        weight for cell in (in_one_buffer(cells) if data.is_cuda else cells) for weight in cell
    ]
    # cuDNN keeps what backward needs only when it is told that this is training.
    tracked = any(x.requires_grad for x in (data, weights[0], *states))
    layers, start = len(cells) // (1 + both), states if mode == "lstm" else states[0]
    return getattr(torch, mode)(data, start, weights, True, layers, 0.0, tracked, both, False)


def rnn_step(
    mode: str,
    data: Tensor,
    states: Sequence[Tensor],
    weights: Sequence[Tensor],
    clip: tuple[Any, Any, bool],
) -> Sequence[Tensor]:
    """The states after one time step. `clip` bounds an LSTM's cell, and may replace its NaNs."""
    if mode != "lstm":
        return (getattr(torch, f"{mode}_cell")(data, states[0], *weights),)
    gates = F.linear(data, weights[0], weights[2]) + F.linear(states[0], weights[1], weights[3])
    i, f, g, o = gates.chunk(4, 1)
    cell = f.sigmoid() * states[1] + i.sigmoid() * g.tanh()
    low, high, clip_nan = clip
    if low is not None:
        cell = bounded(cell.nan_to_num(low) if clip_nan else cell, low, high)
    hidden = o.sigmoid() * cell.tanh()
    return F.linear(hidden, weights[4]) if len(weights) > 4 else hidden, cell


def stepped_rnn_layer(
    mode: str,
    data: Tensor,
    states: Sequence[Tensor],
    cells: Sequence[Sequence[Tensor]],
    clip: tuple[Any, Any, bool],
    lengths: Tensor | None,
) -> Sequence[Tensor]:
    """One layer, a step at a time. Past its length, a sequence keeps its state and emits 0."""
    outputs, finals, steps = [], [], list(enumerate(data.unbind()))
    for direction, weights in enumerate(cells):
        current: Sequence[Tensor] = [state[direction] for state in states]
        emitted = {}
        for time, step in reversed(steps) if direction else steps:
            new = rnn_step(mode, step, current, weights, clip)
            if lengths is None:
                current, emitted[time] = new, new[0]
            else:
                live = (lengths > time).unsqueeze(1)
                current = [torch.where(live, a, b) for a, b in zip(new, current, strict=True)]
                emitted[time] = torch.where(live, new[0], 0)
        outputs.append(torch.stack([emitted[time] for time, _ in steps]))
        finals.append(current)
    return torch.cat(outputs, 2), *(torch.stack(pair) for pair in zip(*finals, strict=True))


@operator(
    "RNN",
    shape=_rnn_shape,
    dtype=_rnn_dtype,
    inputs=_rnn_inputs,
    outputs=_rnn_outputs,
    amp="low",
    numpy_names=["_npx_rnn"],
)
def rnn(
    data: Tensor,
    parameters: Tensor,
    state: Tensor,
    state_cell: Tensor | None = None,
    sequence_length: Tensor | None = None,
    *,
    state_size: UInt,
    num_layers: UInt,
    bidirectional: bool = False,
    mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"],
    p: float = 0,
    state_outputs: bool = False,
    projection_size: int | None = None,
    lstm_state_clip_min: Double | None = None,
    lstm_state_clip_max: Double | None = None,
    lstm_state_clip_nan: bool = False,
    use_sequence_length: bool = False,
    training: bool = False,
    generator: torch.Generator | None = None,
) -> Tensor | tuple[Tensor, ...]:
    """Recurrent layers over `data` of shape (time, batch, features), with dropout between them.

    The states have shape (layers * directions, batch, size). `state_outputs` adds the last ones
    to the outputs.
    """
    directions = 1 + bidirectional
    cells = unpack_rnn_parameters(
        parameters,
        rnn_weight_shapes(mode, data.shape[2], state_size, num_layers, directions, projection_size),
    )
    states = [state] if state_cell is None else [state, state_cell]
    clip = lstm_state_clip_min, lstm_state_clip_max, lstm_state_clip_nan
    # On a CPU, PyTorch has no fused kernel for projections, and warns of it.
    fused = not (use_sequence_length or clip[0] is not None or (projection_size and data.is_cpu))
    if fused and not (training and p and num_layers > 1):
        results = fused_rnn_layers(mode, data, states, cells, bidirectional)
        return tuple(results) if state_outputs else results[0]

    # Layer by layer, since PyTorch's own dropout would draw from its global generator.
    finals = []
    for first in range(0, len(cells), directions):
        if first:
            data = dropout(data, p=p, training=training, generator=generator)
        layer = slice(first, first + directions)
        start = [x[layer] for x in states]
        if fused:
            data, *last = fused_rnn_layers(mode, data, start, cells[layer], bidirectional)
        else:
            data, *last = stepped_rnn_layer(mode, data, start, cells[layer], clip, sequence_length)
        finals.append(last)
    return (data, *map(torch.cat, zip(*finals, strict=True))) if state_outputs else data
