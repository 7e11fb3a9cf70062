"""`LSTM`, `GRU` and `RNN`: MXNet's fused operator where it is the same, and else a loop."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ... import symbol as sym
from ...symbol import Symbol
from .values import OnnxNode, Unsupported, Value, held_as, shaped, translates, zeros_of

#: The positions of the inputs.
_W, _R, _BIAS, _LENGTHS, _STATES, _PEEPHOLES = 1, 2, 3, 4, 5, 7
#: Where ONNX keeps each of MXNet's gates.
_GATES = {"LSTM": (0, 2, 3, 1), "GRU": (1, 0, 2), "RNN": (0,)}
_USUAL = {"LSTM": ["sigmoid", "tanh", "tanh"], "GRU": ["sigmoid", "tanh"], "RNN": ["tanh"]}
#: Each activation, with the defaults of the alpha and the beta that it takes.
_ACTIVATIONS: dict[str, tuple[Callable[..., Symbol], tuple[float, ...]]] = {
    "relu": (sym.relu, ()),
    "tanh": (sym.tanh, ()),
    "sigmoid": (sym.sigmoid, ()),
    "softsign": (sym.softsign, ()),
    "softplus": (lambda x: sym.Activation(x, "softrelu"), ()),
    "leakyrelu": (lambda x, alpha: sym.LeakyReLU(x, slope=alpha), (0.01,)),
    "elu": (lambda x, alpha: sym.LeakyReLU(x, act_type="elu", slope=alpha), (1.0,)),
    "hardsigmoid": (sym.hard_sigmoid, (0.2, 0.5)),
}

Activation = Callable[[Symbol], Symbol]


def _activation_names(node: OnnxNode, directions: int) -> list[str]:
    given = [name.decode().lower() for name in node.attrs.get("activations", ())]
    return (given or _USUAL[node.op] * directions)[: len(_USUAL[node.op]) * directions]


def _activations(node: OnnxNode, directions: int) -> Iterator[Activation]:
    """Those that take an alpha or a beta take the next one in its list."""
    settings = [iter(node.attrs.get(f"activation_{x}", ())) for x in ("alpha", "beta")]
    for name in _activation_names(node, directions):
        if name not in _ACTIVATIONS:
            raise Unsupported(f"the activation {name!r} is not supported")
        function, defaults = _ACTIVATIONS[name]
        taken = list(map(next, settings, defaults))
        yield functools.partial(lambda function, taken, x: function(x, *taken), function, taken)


def _fused_mode(node: OnnxNode, directions: int) -> str | None:
    """The mode in which MXNet's operator computes the same, if there is one."""
    names, attrs = _activation_names(node, directions), node.attrs
    if node.has(_LENGTHS) or node.has(_PEEPHOLES) or "clip" in attrs:
        return None
    if node.op == "RNN":
        return f"rnn_{names[0]}" if {*names} in ({"tanh"}, {"relu"}) else None
    same = node.op == "LSTM" or attrs.get("linear_before_reset")
    return node.op.lower() if same and names == _USUAL[node.op] * directions else None


def _packed(node: OnnxNode, directions: int, size: int) -> Symbol:
    """MXNet's vector: both matrices of each direction, then the biases, with its order of gates."""
    gates = _GATES[node.op]
    weights = [node[i] for i in (_W, _R, _BIAS) if node.has(i)]
    stored = all(x.constant is not None for x in weights)
    arrays: list[Any] = [x.constant if stored else x.symbol for x in weights]
    join: Any = np.concatenate if stored else lambda parts, axis: sym.concat(*parts, dim=axis)
    zeros: Any = np.zeros if stored else sym.zeros
    if not node.has(_BIAS):
        arrays.append(zeros((2 * directions * len(gates) * size,), dtype=node[0].dtype.name))

    def reordered(array: Any, rows: int) -> Any:
        array = array.reshape((rows, len(gates), -1))
        return join([array[:, i] if stored else _at(array, 1, i) for i in gates], 1)

    matrices = join([reordered(x, directions) for x in arrays[:2]], 1)
    vector = join([x.reshape((-1,)) for x in (matrices, reordered(arrays[2], 2 * directions))], 0)
    return node.store(vector) if stored else vector


def _at(array: Symbol, axis: int, index: int) -> Symbol:
    return array.slice_axis(axis, index, index + 1).squeeze(axis=axis)


class _Cell:
    """One direction of a node, a step at a time."""

    def __init__(self, node: OnnxNode, index: int, activations: Sequence[Activation]) -> None:
        self._node, self._activations = node, activations
        self._size, self._count = node[_R].fixed_size(2), len(_GATES[node.op])
        self._w, self._r = (_at(node[i].symbol, 0, index) for i in (_W, _R))
        zeros = sym.zeros((2 * self._count * self._size,), dtype=node[0].dtype.name)
        biases = _at(node[_BIAS].symbol, 0, index) if node.has(_BIAS) else zeros
        self._w_bias, self._r_bias = biases.split(2, 0)
        self._peepholes = (
            list(_at(node[_PEEPHOLES].symbol, 0, index).split(3, 0)) if node.has(_PEEPHOLES) else []
        )

    def project(self, data: Symbol) -> Symbol:
        """What the data adds to the gates, at all steps."""
        rows = self._count * self._size
        return sym.FullyConnected(data, self._w, self._w_bias, num_hidden=rows, flatten=False)

    def _recur(self, state: Symbol, first: int, count: int) -> Symbol:
        rows = first * self._size, (first + count) * self._size
        weight, bias = (x.slice_axis(0, *rows) for x in (self._r, self._r_bias))
        return sym.FullyConnected(state, weight, bias, num_hidden=count * self._size)

    def _gate(self, which: int, total: Symbol) -> Symbol:
        bound = self._node.attrs.get("clip")
        return self._activations[which](total if bound is None else total.clip(-bound, bound))

    def _peeped(self, total: Symbol, which: int, cell: Symbol) -> Symbol:
        return total + sym.broadcast_mul(cell, self._peepholes[which]) if self._peepholes else total

    def step(self, projected: Symbol, states: Sequence[Symbol]) -> list[Symbol]:
        """The next states."""
        h = states[0]
        if self._node.op == "RNN":
            return [self._gate(0, projected + self._recur(h, 0, 1))]
        if self._node.op == "GRU":
            gates = projected.slice_axis(1, 0, 2 * self._size) + self._recur(h, 0, 2)
            z, r = self._gate(0, gates).split(2)
            after = self._node.attrs.get("linear_before_reset")
            reset = r * self._recur(h, 2, 1) if after else self._recur(r * h, 2, 1)
            n = self._gate(1, projected.slice_axis(1, 2 * self._size, None) + reset)
            return [(1 - z) * n + z * h]
        i, o, f, g = (projected + self._recur(h, 0, 4)).split(4)
        i, f = (self._gate(0, self._peeped(x, k, states[1])) for x, k in ((i, 0), (f, 2)))
        c = f * states[1] + i * self._gate(1, g)
        return [self._gate(0, self._peeped(o, 1, c)) * self._activations[2](c), c]


def _looped(
    cell: _Cell, data: Symbol, states: Sequence[Symbol], lengths: Symbol | None
) -> list[Symbol]:
    """The outputs and the last states. Past its length, a sequence keeps its state and emits 0."""
    live = _at(data, 2, 0).ones_like()
    if lengths is not None:
        live = sym.SequenceMask(live, lengths, True)

    def step(inputs: Sequence[Symbol], old: Sequence[Symbol]) -> tuple[Symbol, list[Symbol]]:
        new = cell.step(inputs[0], old)
        kept = [sym.where(inputs[1], *pair) for pair in zip(new, old, strict=True)]
        return sym.where(inputs[1], new[0], new[0].zeros_like()), kept

    outputs, last = sym.contrib.foreach(step, [cell.project(data), live], list(states))
    return [outputs, *last]


@translates(*_GATES)
def _recurrent(node: OnnxNode) -> list[Value]:
    node.refuse(input_forget=0)
    direction, batch_first = node.attrs.get("direction", "forward"), node.attrs.get("layout", 0)
    directions, size = 1 + (direction == "bidirectional"), node[_R].fixed_size(2)
    steps, batch = (node[0].size(axis) for axis in ((1, 0) if batch_first else (0, 1)))
    dtype = node[0].dtype

    def swapped(array: Symbol) -> Symbol:
        return array.swapaxes(0, 1) if batch_first else array

    data, zeros = swapped(node.data), zeros_of([directions, batch, size], held_as(dtype))
    given = range(_STATES, _STATES + 1 + (node.op == "LSTM"))
    states = [swapped(node[i].symbol) if node.has(i) else zeros for i in given]
    lengths = node[_LENGTHS].symbol.astype(held_as(dtype)) if node.has(_LENGTHS) else None

    def turned(array: Symbol, backwards: bool) -> Symbol:
        return sym.SequenceReverse(array, lengths, lengths is not None) if backwards else array

    if mode := _fused_mode(node, directions):
        output, *last = sym.RNN(
            turned(data, direction == "reverse"),
            _packed(node, directions, size),
            states[0],
            states[1] if node.op == "LSTM" else None,
            state_size=size,
            num_layers=1,
            bidirectional=directions == 2,
            mode=mode,
            state_outputs=True,
        )
        output = turned(output, direction == "reverse").reshape((0, 0, directions, size))
    else:
        activations, count, runs = list(_activations(node, directions)), len(_USUAL[node.op]), []
        for index in range(directions):
            backwards = index == 1 or direction == "reverse"
            cell = _Cell(node, index, activations[index * count :])
            start = [_at(state, 0, index) for state in states]
            run = _looped(cell, turned(data, backwards), start, lengths)
            runs.append([turned(run[0], backwards), *run[1:]])
        outputs, *ends = zip(*runs, strict=True)
        output, last = sym.stack(*outputs, axis=2), [sym.stack(*end) for end in ends]
    if batch_first:
        return [
            shaped(swapped(output), dtype, [batch, steps, directions, size]),
            *(shaped(swapped(x), dtype, [batch, directions, size]) for x in last),
        ]
    return [
        shaped(output.swapaxes(1, 2), dtype, [steps, directions, batch, size]),
        *(shaped(x, dtype, [directions, batch, size]) for x in last),
    ]
