"""Elman, LSTM and GRU cells.

Each projects its input and its first state to the gates, and then updates the states. The
updates are classes of their own, which cells with other projections share.
"""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ...initializer import InitializerLike
from .._blocks.hybrid import Value
from .._support import arrow, describe
from ..parameter import ParameterDict
from ._base import Activation, HybridRecurrentCell, StateInfo


class GatedCell(HybridRecurrentCell):
    """A cell with `i2h` and `h2h` weights and biases. By default its projections are dense."""

    _num_gates, _num_states = 1, 1
    _channel_axis = 1
    _name_hint = ""
    _hidden_size: int
    _activation: Any

    def _add_weights(self, shapes: dict[str, Sequence[int]], inits: Sequence[Any]) -> None:
        """Declare the weights in `shapes` and then the biases, each with the next of `inits`."""
        width = (shapes["i2h_weight"][0],)
        shapes = shapes | {"i2h_bias": width, "h2h_bias": width}
        for (name, shape), init in zip(shapes.items(), inits, strict=True):
            setattr(self, name, self._declare(name, shape, init))

    def _add_dense(self, hidden_size: int, input_size: int, inits: Sequence[Any]) -> None:
        self._hidden_size, self._input_size = hidden_size, input_size
        rows = self._num_gates * hidden_size
        shapes: Any = {"i2h_weight": (rows, input_size), "h2h_weight": (rows, hidden_size)}
        self._add_weights(shapes, inits)

    def _alias(self) -> str:
        return self._name_hint

    def _mapping(self) -> str:
        return arrow(*self._reg_params["i2h_weight"].shape[::-1])

    def __repr__(self) -> str:
        return describe(self, self._mapping())

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of each state."""
        shape = batch_size, self._hidden_size
        return [{"shape": shape, "__layout__": "NC"} for _ in range(self._num_states)]

    def _project(self, F: ModuleType, side: str, x: Value, weight: Value, bias: Value) -> Value:
        rows = self._num_gates * self._hidden_size
        return F.FullyConnected(x, weight, bias, num_hidden=rows, name=self._node_name(side))

    def _gates(self, F: ModuleType, x: Value, part: str) -> Any:
        return F.SliceChannel(x, self._num_gates, self._channel_axis, name=self._node_name(part))

    def _activate(self, F: ModuleType, x: Value, activation: Activation, part: str) -> Value:
        return self._get_activation(F, x, activation, name=self._node_name(part))

    def _sum(self, F: ModuleType, lhs: Value, rhs: Value, part: str) -> Value:
        return F.elemwise_add(lhs, rhs, name=self._node_name(part))

    def _product(self, F: ModuleType, lhs: Value, rhs: Value, part: str) -> Value:
        return F.elemwise_mul(lhs, rhs, name=self._node_name(part))

    def _update_states(
        self, F: ModuleType, i2h: Value, h2h: Value, states: list[Value]
    ) -> list[Value]:
        """The new states, the first of which is the output."""
        raise NotImplementedError

    def hybrid_forward(
        self,
        F: ModuleType,
        inputs: Value,
        states: list[Value],
        i2h_weight: Value,
        h2h_weight: Value,
        i2h_bias: Value,
        h2h_bias: Value,
    ) -> tuple[Value, list[Value]]:
        i2h = self._project(F, "i2h", inputs, i2h_weight, i2h_bias)
        h2h = self._project(F, "h2h", states[0], h2h_weight, h2h_bias)
        states = self._update_states(F, i2h, h2h, states)
        return states[0], states


class ElmanUpdate(GatedCell):
    """`h = activation(i2h + h2h)`."""

    _name_hint = "rnn"

    def _update_states(
        self, F: ModuleType, i2h: Value, h2h: Value, states: list[Value]
    ) -> list[Value]:
        return [self._activate(F, self._sum(F, i2h, h2h, "plus0"), self._activation, "out")]


class LSTMUpdate(GatedCell):
    """`c = f * c + i * g` and `h = o * activation(c)`, with the gates in the order i, f, g, o."""

    _name_hint, _num_gates, _num_states = "lstm", 4, 2
    _activation: Any = "tanh"
    _recurrent_activation: Any = "sigmoid"
    _output_name = "out"

    def _update_states(
        self, F: ModuleType, i2h: Value, h2h: Value, states: list[Value]
    ) -> list[Value]:
        sums = self._gates(F, self._sum(F, i2h, h2h, "plus0"), "slice")
        i, f, g, o = (
            self._activate(
                F, x, self._activation if part == "c" else self._recurrent_activation, part
            )
            for x, part in zip(sums, "ifco", strict=True)
        )
        kept, added = (
            self._product(F, f, states[1], "mul0"),
            self._product(F, i, g, "mul1"),
        )
        cell = self._sum(F, kept, added, "state")
        activated = self._activate(F, cell, self._activation, "activation0")
        return [self._product(F, o, activated, self._output_name), cell]


class GRUUpdate(GatedCell):
    """`h = (1 - z) * n + z * h`. The gates are r, z, n; `r` scales the h2h part of `n`."""

    _name_hint, _num_gates = "gru", 3
    _activation: Any = "tanh"

    def _update_states(
        self, F: ModuleType, i2h: Value, h2h: Value, states: list[Value]
    ) -> list[Value]:
        x, h = self._gates(F, i2h, "i2h_slice"), self._gates(F, h2h, "h2h_slice")
        reset = self._activate(F, self._sum(F, x[0], h[0], "plus0"), "sigmoid", "r_act")
        f = self._activate(F, self._sum(F, x[1], h[1], "plus1"), "sigmoid", "z_act")
        mixed = self._sum(F, x[2], self._product(F, reset, h[2], "mul0"), "plus2")
        g = self._activate(F, mixed, self._activation, "h_act")
        added = self._product(F, 1.0 - f, g, "mul1")
        return [self._sum(F, added, self._product(F, f, states[0], "mul20"), "out")]


class RNNCell(ElmanUpdate):
    """An Elman cell."""

    def __init__(
        self,
        hidden_size: int,
        activation: Activation = "tanh",
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        input_size: int = 0,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._activation = activation
        weights = i2h_weight_initializer, h2h_weight_initializer
        self._add_dense(
            hidden_size, input_size, (*weights, i2h_bias_initializer, h2h_bias_initializer)
        )

    def __repr__(self) -> str:
        return describe(self, self._mapping(), self._activation)


class GRUCell(GRUUpdate):
    """A gated recurrent unit, in cuDNN's variant."""

    def __init__(
        self,
        hidden_size: int,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        input_size: int = 0,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        weights = i2h_weight_initializer, h2h_weight_initializer
        self._add_dense(
            hidden_size, input_size, (*weights, i2h_bias_initializer, h2h_bias_initializer)
        )


class LSTMCell(LSTMUpdate):
    """A long short-term memory cell. Its states are the output and the memory."""

    def __init__(
        self,
        hidden_size: int,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        input_size: int = 0,
        prefix: str | None = None,
        params: ParameterDict | None = None,
        activation: Activation = "tanh",
        recurrent_activation: Activation = "sigmoid",
    ) -> None:
        super().__init__(prefix, params)
        self._activation, self._recurrent_activation = activation, recurrent_activation
        weights = i2h_weight_initializer, h2h_weight_initializer
        self._add_dense(
            hidden_size, input_size, (*weights, i2h_bias_initializer, h2h_bias_initializer)
        )
