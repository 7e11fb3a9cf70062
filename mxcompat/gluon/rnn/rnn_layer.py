"""Layers that run a whole sequence through the fused RNN operator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from typing_extensions import Unpack

from ... import ndarray, symbol
from ..._array.dialects import bridged
from ..._core.annotations import DTypeLike
from ..._core.state import state as modes
from ...initializer import InitializerLike
from .._blocks.base import BlockOptions
from .._support import UsageError, arrow, describe, one_of
from ..block import HybridBlock
from ..parameter import Parameter, tensor_types
from . import rnn_cell
from ._base import StateInfo

__all__ = ["GRU", "LSTM", "RNN"]

#: For each mode, its number of gates and the cell that takes one of its steps.
_MODES: dict[str, tuple[int, Callable[..., Any]]] = {
    "rnn_relu": (1, functools.partial(rnn_cell.RNNCell, activation="relu")),
    "rnn_tanh": (1, functools.partial(rnn_cell.RNNCell, activation="tanh")),
    "lstm": (4, rnn_cell.LSTMCell),
    "gru": (3, rnn_cell.GRUCell),
}
_CELL_PARTS = ("i2h_weight", "h2h_weight", "i2h_bias", "h2h_bias")


class _LayerOptions(BlockOptions, total=False):
    use_sequence_length: bool


class _RNNLayer(HybridBlock):
    """`layer(x)` gives the outputs; `layer(x, states)` gives them with the last states."""

    _mode: str
    _projection_size: int | None = None
    _h2r_weight_initializer: Any = None
    _lstm_state_clip_min: float | None = None
    _lstm_state_clip_max: float | None = None
    _lstm_state_clip_nan = False
    _dtype: Any = "float32"
    _use_sequence_length = False
    skip_states: bool | None = None

    def __init__(
        self,
        hidden_size: int,
        num_layers: int = 1,
        layout: str = "TNC",
        dropout: float = 0,
        bidirectional: bool = False,
        input_size: int = 0,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        dtype: DTypeLike = "float32",
        use_sequence_length: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._layout = one_of("layout", layout, ("TNC", "NTC"))
        self._hidden_size, self._input_size, self._num_layers = hidden_size, input_size, num_layers
        self._dropout, self._dir, self._dtype = dropout, 2 if bidirectional else 1, dtype
        self._use_sequence_length = use_sequence_length
        self._gates = _MODES[self._mode][0]
        self._i2h_weight_initializer = i2h_weight_initializer
        self._h2h_weight_initializer = h2h_weight_initializer
        self._i2h_bias_initializer = i2h_bias_initializer
        self._h2h_bias_initializer = h2h_bias_initializer
        for depth, side, part, shape in self._parts():
            name = f"{side}{depth}_{part}"
            setattr(self, name, self._declare(name, shape, self._inits[part], dtype=dtype))

    @functools.cached_property
    def _inits(self) -> dict[str, Any]:
        parts = *_CELL_PARTS, "h2r_weight"
        return {part: getattr(self, f"_{part}_initializer") for part in parts}

    @functools.cached_property
    def _packing(self) -> list[str]:
        """The operator takes one vector: all the weights, and then all the biases."""
        names = (f"{side}{depth}_{part}" for depth, side, part, _ in self._parts())
        return sorted(names, key=lambda name: name.endswith("bias"))

    @property
    def _output_size(self) -> int:
        return self._projection_size or self._hidden_size

    def _width(self, depth: int) -> int:
        """The size of the input of one layer."""
        return self._output_size * self._dir if depth else self._input_size

    def _parts(self) -> Iterator[tuple[int, str, str, tuple[int, ...]]]:
        """The layer, direction, name and shape of each parameter."""
        rows = self._gates * self._hidden_size
        for depth in range(self._num_layers):
            shapes = (rows, self._width(depth)), (rows, self._output_size), (rows,), (rows,)
            parts: dict[str, Any] = dict(zip(_CELL_PARTS, shapes, strict=True))
            if self._projection_size:
                parts["h2r_weight"] = self._projection_size, self._hidden_size
            for side in "lr"[: self._dir]:
                yield from ((depth, side, *part) for part in parts.items())

    def __repr__(self) -> str:
        return describe(
            self,
            arrow(self._reg_params["l0_i2h_weight"].shape[1], self._hidden_size),
            self._layout,
            self._num_layers != 1 and f"num_layers={self._num_layers}",
            self._dropout and f"dropout={self._dropout}",
            self._dir == 2 and "bidirectional",
        )

    def _collect_params_with_prefix(self, prefix: str = "") -> dict[str, Parameter]:
        # Files name the parameters after the stack of cells that these layers once held.
        path, found = prefix and prefix + ".", super()._collect_params_with_prefix(prefix)
        for depth, side, part, _ in self._parts():
            cell = f"{depth}.{side}_cell" if self._dir == 2 else depth
            found[f"{path}_unfused.{cell}.{part}"] = found.pop(f"{path}{side}{depth}_{part}")
        return found

    def _unfuse(self) -> rnn_cell.HybridSequentialRNNCell:
        """A stack of cells that shares this layer's parameters and computes the same."""
        if self._projection_size or self._lstm_state_clip_min or self._lstm_state_clip_max:
            raise UsageError("no cell matches a layer with projection or state clipping")
        inits = {f"{part}_initializer": self._inits[part] for part in _CELL_PARTS}
        make = functools.partial(_MODES[self._mode][1], self._hidden_size, **inits)
        stack = rnn_cell.HybridSequentialRNNCell(prefix=self.prefix, params=self.params)
        with stack.name_scope():
            for depth in range(self._num_layers):
                if depth and self._dropout > 0:
                    stack.add(rnn_cell.DropoutCell(self._dropout))
                sides, width = "lr"[: self._dir], self._width(depth)
                cells = [make(input_size=width, prefix=f"{side}{depth}_") for side in sides]
                stack.add(rnn_cell.BidirectionalCell(*cells) if self._dir == 2 else cells[0])
        return stack

    def cast(self, dtype: DTypeLike) -> None:
        """Convert the parameters, and the states made from now on, to `dtype`."""
        super().cast(dtype)
        self._dtype = dtype

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape, layout and dtype of each state."""
        sizes = [self._output_size, self._hidden_size][: 2 if self._mode == "lstm" else 1]
        rows = self._num_layers * self._dir
        return [
            {"shape": (rows, batch_size, size), "__layout__": "LNC", "dtype": self._dtype}
            for size in sizes
        ]

    @bridged
    def begin_state(
        self, batch_size: int = 0, func: Callable[..., Any] = ndarray.zeros, **kwargs: Any
    ) -> list[Any]:
        """The first states, each made by `func(name=..., shape=..., **kwargs)`."""
        infos = enumerate(self.state_info(batch_size))
        return [func(name=f"{self.prefix}h0_{i}", **info | kwargs) for i, info in infos]

    def __call__(self, inputs: Any, states: Any = None, sequence_length: Any = None) -> Any:
        if self.skip_states is not (states is None):
            if self.skip_states is not None:
                self._clear_cached_op()  # The graph has the states among its outputs, or not.
            self.skip_states = states is None
        if isinstance(states, tensor_types):
            states = [states]
        elif states is None and isinstance(inputs, ndarray.NDArray):
            batch_size = inputs.shape[self._layout.index("N")]
            states = self.begin_state(batch_size, ctx=inputs.context, dtype=inputs.dtype)
        elif states is None:
            states = self.begin_state(-1 if modes.np_shape else 0, func=symbol.zeros)
        lengths = [sequence_length] if self._use_sequence_length else []
        return super().__call__(inputs, states, *lengths)

    def hybrid_forward(  # type: ignore[override]
        self, F: ModuleType, inputs: Any, states: Any, sequence_length: Any = None, **kwargs: Any
    ) -> Any:
        if F is ndarray:
            wanted = [x["shape"] for x in self.state_info(inputs.shape[self._layout.index("N")])]
            if (found := [state.shape for state in states]) != wanted:
                raise ValueError(f"the states of {self.name!r} need shapes {wanted}, not {found}")

        def time_first(x: Any) -> Any:
            return x if self._layout == "TNC" else F.swapaxes(x, 0, 1)

        vectors = (kwargs[name].reshape(-1) for name in self._packing)
        outputs, *states = F.RNN(
            time_first(inputs),
            F._internal._rnn_param_concat(*vectors, dim=0),
            *states,
            sequence_length=sequence_length,
            mode=self._mode,
            state_size=self._hidden_size,
            projection_size=self._projection_size,
            num_layers=self._num_layers,
            bidirectional=self._dir == 2,
            p=self._dropout,
            state_outputs=True,
            use_sequence_length=self._use_sequence_length,
            lstm_state_clip_min=self._lstm_state_clip_min,
            lstm_state_clip_max=self._lstm_state_clip_max,
            lstm_state_clip_nan=self._lstm_state_clip_nan,
        )
        return time_first(outputs) if self.skip_states else (time_first(outputs), states)


class RNN(_RNNLayer):
    """Layers of Elman cells, with relu or tanh."""

    def __init__(
        self,
        hidden_size: int,
        num_layers: int = 1,
        activation: str = "relu",
        layout: str = "TNC",
        dropout: float = 0,
        bidirectional: bool = False,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        input_size: int = 0,
        dtype: DTypeLike = "float32",
        **kwargs: Unpack[_LayerOptions],
    ) -> None:
        self._mode = "rnn_" + one_of("activation", activation, ("relu", "tanh"))
        form = hidden_size, num_layers, layout, dropout, bidirectional, input_size
        weights = i2h_weight_initializer, h2h_weight_initializer
        biases = i2h_bias_initializer, h2h_bias_initializer
        super().__init__(*form, *weights, *biases, dtype, **kwargs)


class GRU(_RNNLayer):
    """Layers of gated recurrent units, run over a whole sequence.

    At each step, with the gates r and z computed from the input and `h`:
    `n = tanh(i2h(x) + r * h2h(h))` and `h = (1 - z) * n + z * h`. This is cuDNN's variant.

    `layer(x)` starts from zeros and gives the outputs. `layer(x, [h])` gives them and the last
    states.

    Args:
        hidden_size: The size of the state.
        num_layers: The number of stacked layers.
        layout: The order of time, batch and features: "TNC" or "NTC".
        dropout: The dropout rate between layers.
        bidirectional: Whether each layer also runs backward, and joins the two outputs.
        input_size: The number of input features. With 0, the first input decides.
        i2h_weight_initializer: The initializer of the weights for the input.
        h2h_weight_initializer: The initializer of the weights for the state.
        i2h_bias_initializer: The initializer of the biases for the input.
        h2h_bias_initializer: The initializer of the biases for the state.
        dtype: The dtype of the parameters and the states.
        use_sequence_length: Whether a call takes the length of each sequence, as a third argument.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        (T, N, input_size) gives (T, N, D * hidden_size), where D is 2 if `bidirectional` and else
        1. `h` is (D * num_layers, N, hidden_size) in either layout.

    Example:
        >>> layer = mx.gluon.rnn.GRU(16, layout="NTC", bidirectional=True)
        >>> layer.initialize()
        >>> layer(mx.nd.ones((8, 5, 4))).shape
        (8, 5, 32)
    """

    _mode = "gru"


class LSTM(_RNNLayer):
    """Layers of long short-term memory cells, run over a whole sequence.

    At each step, with the gates i, f, g and o computed from the input and `h`:
    `c = sigmoid(f) * c + sigmoid(i) * tanh(g)` and `h = sigmoid(o) * tanh(c)`.

    `layer(x)` starts from zeros and gives the outputs. `layer(x, [h, c])` gives them and the last
    states.

    Args:
        hidden_size: The size of the state.
        num_layers: The number of stacked layers.
        layout: The order of time, batch and features: "TNC" or "NTC".
        dropout: The dropout rate between layers.
        bidirectional: Whether each layer also runs backward, and joins the two outputs.
        input_size: The number of input features. With 0, the first input decides.
        i2h_weight_initializer: The initializer of the weights for the input.
        h2h_weight_initializer: The initializer of the weights for the state.
        i2h_bias_initializer: The initializer of the biases for the input.
        h2h_bias_initializer: The initializer of the biases for the state.
        projection_size: If given, `h` is projected to this size at each step.
        h2r_weight_initializer: The initializer of that projection.
        state_clip_min: The least value that `c` may take.
        state_clip_max: The greatest value that `c` may take.
        state_clip_nan: Whether clipping removes NaN from `c` too.
        dtype: The dtype of the parameters and the states.
        **kwargs: `use_sequence_length`, and the `prefix` and `params` of `Block`.

    Shape:
        (T, N, input_size) gives (T, N, D * hidden_size), where D is 2 if `bidirectional` and else
        1. `h` and `c` are (D * num_layers, N, hidden_size) in either layout.

    Example:
        >>> layer = mx.gluon.rnn.LSTM(16, num_layers=3)
        >>> layer.initialize()
        >>> outputs, (h, c) = layer(mx.nd.ones((5, 8, 4)), layer.begin_state(batch_size=8))
        >>> outputs.shape, h.shape
        ((5, 8, 16), (3, 8, 16))
    """

    _mode = "lstm"

    def __init__(
        self,
        hidden_size: int,
        num_layers: int = 1,
        layout: str = "TNC",
        dropout: float = 0,
        bidirectional: bool = False,
        input_size: int = 0,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        projection_size: int | None = None,
        h2r_weight_initializer: InitializerLike = None,
        state_clip_min: float | None = None,
        state_clip_max: float | None = None,
        state_clip_nan: bool = False,
        dtype: DTypeLike = "float32",
        **kwargs: Unpack[_LayerOptions],
    ) -> None:
        self._projection_size = projection_size or None
        self._h2r_weight_initializer = h2r_weight_initializer
        self._lstm_state_clip_min, self._lstm_state_clip_max = state_clip_min, state_clip_max
        self._lstm_state_clip_nan = state_clip_nan
        form = hidden_size, num_layers, layout, dropout, bidirectional, input_size
        weights = i2h_weight_initializer, h2h_weight_initializer
        biases = i2h_bias_initializer, h2h_bias_initializer
        super().__init__(*form, *weights, *biases, dtype, **kwargs)
