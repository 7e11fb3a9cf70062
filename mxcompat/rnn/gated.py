"""The plain, LSTM and GRU recurrences, each over dense layers and over convolutions.

Nodes get the names that MXNet gives them, since scripts find inner outputs by name.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, ClassVar

from .._array.packed_rnn import GATES
from .._core.errors import UsageError
from ..initializer import InitializerLike, LSTMBias
from ..symbol import Symbol
from .base import BaseRNNCell, RNNParams, sym

Pair = tuple[int, int]

_LEAKY_RELU = functools.partial(sym.LeakyReLU, act_type="leaky", slope=0.2)


class _Cell(BaseRNNCell):
    """A cell whose gates read linear maps of the input (i2h) and of the first state (h2h)."""

    _gates: ClassVar[tuple[str, ...]] = ()
    _state_count: ClassVar[int] = 1
    _activation: Any = "tanh"

    def _declare(self, num_hidden: int, *initializers: Any) -> None:
        self._num_hidden = num_hidden
        names = "i2h_weight", "h2h_weight", "i2h_bias", "h2h_bias"
        pairs = zip(names, initializers or [None] * 4, strict=True)
        self._iW, self._hW, self._iB, self._hB = (self.params.get(x, init=y) for x, y in pairs)

    @property
    def _gate_names(self) -> Sequence[str]:
        return self._gates

    @property
    def state_info(self) -> list[Any]:
        return [self._one_state() for _ in range(self._state_count)]

    def _one_state(self) -> dict[str, Any]:
        return {"shape": (0, self._num_hidden), "__layout__": "NC"}

    def _next_name(self) -> str:
        self._counter += 1
        return f"{self._prefix}t{self._counter}_"

    def _project(self, inputs: Symbol, states: list[Symbol], name: str) -> tuple[Symbol, Symbol]:
        dense = functools.partial(sym.FullyConnected, num_hidden=self._num_hidden * self._num_gates)
        i2h = dense(inputs, self._iW, self._iB, name=f"{name}i2h")
        return i2h, dense(states[0], self._hW, self._hB, name=f"{name}h2h")

    def _split(self, stacked: Symbol, name: str) -> Symbol:
        return sym.SliceChannel(stacked, num_outputs=self._num_gates, name=name)

    def _activated(self, values: Symbol, **name: str) -> Symbol:
        return self._get_activation(values, self._activation, **name)


def _gate(values: Symbol, name: str) -> Symbol:
    return sym.Activation(values, act_type="sigmoid", name=name)


class _Plain(_Cell):
    _gates = GATES["rnn_tanh"]

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        name = self._next_name()
        i2h, h2h = self._project(inputs, states, name)
        hidden = self._activated(i2h + h2h, name=f"{name}out")
        return hidden, [hidden]


class _LSTM(_Cell):
    _gates = GATES["lstm"]
    _state_count = 2

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        name = self._next_name()
        i2h, h2h = self._project(inputs, states, name)
        i, f, c, o = self._split(i2h + h2h, f"{name}slice")
        kept = _gate(f, f"{name}f") * states[1]
        added = _gate(i, f"{name}i") * self._activated(c, name=f"{name}c")
        memory = sym.elemwise_add(kept, added, name=f"{name}state")
        hidden = sym.elemwise_mul(_gate(o, f"{name}o"), self._activated(memory), name=f"{name}out")
        return hidden, [hidden, memory]


class _GRU(_Cell):
    _gates = GATES["gru"]
    #: What comes between a step's name and "i2h" or "h2h".
    _joint: ClassVar[str] = ""

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        name = self._next_name()
        i2h, h2h = self._project(inputs, states, name + self._joint)
        new, old = self._split(i2h, f"{name}_i2h_slice"), self._split(h2h, f"{name}_h2h_slice")
        reset, keep = (_gate(new[i] + old[i], f"{name}_{x}_act") for i, x in enumerate("rz"))
        proposal = self._activated(new[2] + reset * old[2], name=f"{name}_h_act")
        hidden = sym.elemwise_add((1.0 - keep) * proposal, keep * states[0], name=f"{name}out")
        return hidden, [hidden]


class RNNCell(_Plain):
    """h = activation(W x + U h + b)."""

    def __init__(
        self,
        num_hidden: int,
        activation: Any = "tanh",
        prefix: str = "rnn_",
        params: RNNParams | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._declare(num_hidden)
        self._activation = activation


class LSTMCell(_LSTM):
    """Long short-term memory, with the states (h, c). The forget gate starts at `forget_bias`."""

    def __init__(
        self,
        num_hidden: int,
        prefix: str = "lstm_",
        params: RNNParams | None = None,
        forget_bias: float = 1.0,
    ) -> None:
        super().__init__(prefix, params)
        self._declare(num_hidden, None, None, LSTMBias(forget_bias), None)


class GRUCell(_GRU):
    """A gated recurrent unit in cuDNN's form, where the reset gate acts after the matrix."""

    _joint = "_"

    def __init__(
        self, num_hidden: int, prefix: str = "gru_", params: RNNParams | None = None
    ) -> None:
        super().__init__(prefix, params)
        self._declare(num_hidden)


class BaseConvRNNCell(_Cell):
    """The base of cells whose states are feature maps. `input_shape` includes the batch axis."""

    _state_count = 2

    def __init__(
        self,
        input_shape: Sequence[int],
        num_hidden: int,
        h2h_kernel: Pair,
        h2h_dilate: Pair,
        i2h_kernel: Pair,
        i2h_stride: Pair,
        i2h_pad: Pair,
        i2h_dilate: Pair,
        i2h_weight_initializer: InitializerLike,
        h2h_weight_initializer: InitializerLike,
        i2h_bias_initializer: InitializerLike,
        h2h_bias_initializer: InitializerLike,
        activation: Any,
        prefix: str = "",
        params: RNNParams | None = None,
        conv_layout: str = "NCHW",
    ) -> None:
        if not all(size % 2 for size in h2h_kernel):
            raise UsageError(f"h2h_kernel must be odd to keep the state's size, not {h2h_kernel}")
        BaseRNNCell.__init__(self, prefix, params)
        weights = i2h_weight_initializer, h2h_weight_initializer
        self._declare(num_hidden, *weights, i2h_bias_initializer, h2h_bias_initializer)
        self._activation, self._conv_layout = activation, conv_layout
        same = tuple(d * (k // 2) for k, d in zip(h2h_kernel, h2h_dilate, strict=True))
        self._i2h = {
            "kernel": i2h_kernel,
            "stride": i2h_stride,
            "pad": i2h_pad,
            "dilate": i2h_dilate,
        }
        self._h2h = {"kernel": h2h_kernel, "stride": (1, 1), "pad": same, "dilate": h2h_dilate}
        trial = sym.Convolution(
            sym.var("x"), num_filter=num_hidden, layout=conv_layout, **self._i2h
        )
        self._state_shape = (0, *trial.infer_shape(x=input_shape)[1][0][1:])

    def _one_state(self) -> dict[str, Any]:
        return {"shape": self._state_shape, "__layout__": self._conv_layout}

    def _conv_forward(
        self, inputs: Symbol, states: list[Symbol], name: str
    ) -> tuple[Symbol, Symbol]:
        filters = self._num_hidden * self._num_gates
        convolve = functools.partial(sym.Convolution, num_filter=filters, layout=self._conv_layout)
        i2h = convolve(inputs, self._iW, self._iB, name=f"{name}i2h", **self._i2h)
        return i2h, convolve(states[0], self._hW, self._hB, name=f"{name}h2h", **self._h2h)

    _project = _conv_forward

    def _split(self, stacked: Symbol, name: str) -> Symbol:
        channels = self._conv_layout.find("C")
        return sym.SliceChannel(stacked, num_outputs=self._num_gates, axis=channels, name=name)


class _ConvCell(BaseConvRNNCell):
    """BaseConvRNNCell with defaults."""

    _default_prefix: ClassVar[str]

    def __init__(
        self,
        input_shape: Sequence[int],
        num_hidden: int,
        h2h_kernel: Pair = (3, 3),
        h2h_dilate: Pair = (1, 1),
        i2h_kernel: Pair = (3, 3),
        i2h_stride: Pair = (1, 1),
        i2h_pad: Pair = (1, 1),
        i2h_dilate: Pair = (1, 1),
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        activation: Any = _LEAKY_RELU,
        prefix: str | None = None,
        params: RNNParams | None = None,
        conv_layout: str = "NCHW",
    ) -> None:
        geometry = h2h_kernel, h2h_dilate, i2h_kernel, i2h_stride, i2h_pad, i2h_dilate
        weights = i2h_weight_initializer, h2h_weight_initializer
        biases = i2h_bias_initializer, h2h_bias_initializer
        rest = activation, self._default_prefix if prefix is None else prefix, params, conv_layout
        super().__init__(input_shape, num_hidden, *geometry, *weights, *biases, *rest)


class ConvRNNCell(_Plain, _ConvCell):
    """RNNCell over convolutions."""

    _default_prefix = "ConvRNN_"
    _state_count = 1


class ConvLSTMCell(_LSTM, _ConvCell):
    """LSTMCell over convolutions, with `activation` in place of tanh."""

    _default_prefix = "ConvLSTM_"


class ConvGRUCell(_GRU, _ConvCell):
    """GRUCell over convolutions, with `activation` in place of tanh."""

    _default_prefix = "ConvGRU_"
    _state_count = 1
