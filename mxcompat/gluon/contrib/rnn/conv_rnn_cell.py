"""Recurrent cells whose projections are convolutions, so that states keep their spatial axes."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from types import ModuleType
from typing import Any, ClassVar

from ....initializer import InitializerLike
from ..._blocks.hybrid import Value
from ..._support import UsageError, arrow, describe, per_axis
from ...nn.conv_layers import convolution_arguments
from ...parameter import ParameterDict
from ...rnn._base import Activation, StateInfo
from ...rnn._gated import ElmanUpdate, GatedCell, GRUUpdate, LSTMUpdate

__all__ = [
    "Conv1DGRUCell", "Conv1DLSTMCell", "Conv1DRNNCell", "Conv2DGRUCell", "Conv2DLSTMCell",
    "Conv2DRNNCell", "Conv3DGRUCell", "Conv3DLSTMCell", "Conv3DRNNCell",
]  # fmt: skip


class _BaseConvRNNCell(GatedCell):
    """`input_shape` is that of one sample at one step. `h2h_kernel` must be odd."""

    #: The default layout, which gives the number of spatial axes.
    _layout: ClassVar[str]

    def __init__(
        self,
        input_shape: Sequence[int],
        hidden_channels: int,
        i2h_kernel: int | Sequence[int],
        h2h_kernel: int | Sequence[int],
        i2h_pad: int | Sequence[int] = 0,
        i2h_dilate: int | Sequence[int] = 1,
        h2h_dilate: int | Sequence[int] = 1,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        conv_layout: str | None = None,
        activation: Activation = "tanh",
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._input_shape, self._hidden_channels = input_shape, hidden_channels
        self._conv_layout, self._activation = conv_layout or self._layout, activation
        self._channel_axis = self._conv_layout.index("C")
        i2h_kernel, h2h_kernel, i2h_pad, i2h_dilate, h2h_dilate = (
            tuple(per_axis("each kernel, pad and dilation", value, len(self._layout) - 2))
            for value in (i2h_kernel, h2h_kernel, i2h_pad, i2h_dilate, h2h_dilate)
        )
        if not all(size % 2 for size in h2h_kernel):
            raise UsageError(f"h2h_kernel must be odd to keep the state's size, not {h2h_kernel}")
        h2h_pad = tuple(k // 2 * gap for k, gap in zip(h2h_kernel, h2h_dilate, strict=True))
        rows = hidden_channels * self._num_gates
        self._i2h_kernel, self._i2h_pad, self._i2h_dilate = i2h_kernel, i2h_pad, i2h_dilate
        self._h2h_kernel, self._h2h_pad, self._h2h_dilate = h2h_kernel, h2h_pad, h2h_dilate

        extent = list(input_shape)
        self._in_channels = extent.pop(self._channel_axis - 1)
        windows = zip(extent, i2h_kernel, i2h_pad, i2h_dilate, strict=True)
        sizes = [n and n + 2 * pad - gap * (k - 1) for n, k, pad, gap in windows]
        self._state_shape = self._with_channels(sizes, hidden_channels)
        shapes: Any = {
            "i2h_weight": (rows, *self._with_channels(i2h_kernel, self._in_channels)),
            "h2h_weight": (rows, *self._with_channels(h2h_kernel, hidden_channels)),
        }
        weights = i2h_weight_initializer, h2h_weight_initializer
        self._add_weights(shapes, (*weights, i2h_bias_initializer, h2h_bias_initializer))

    @functools.cached_property
    def _convolutions(self) -> dict[str, dict[str, Any]]:
        rows = self._hidden_channels * self._num_gates
        i2h = self._i2h_kernel, 1, self._i2h_pad, self._i2h_dilate, 1
        h2h = self._h2h_kernel, 1, self._h2h_pad, self._h2h_dilate, 1
        return {"i2h": convolution_arguments(rows, *i2h), "h2h": convolution_arguments(rows, *h2h)}

    def _with_channels(self, sizes: Sequence[int], channels: int) -> tuple[int, ...]:
        return (channels, *sizes) if self._channel_axis == 1 else (*sizes, channels)

    def _alias(self) -> str:
        return "conv_" + self._name_hint

    def __repr__(self) -> str:
        shape = self._reg_params["i2h_weight"].shape
        mapping = arrow(shape[self._channel_axis], shape[0])
        return describe(self, mapping, self._activation, self._conv_layout)

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of each state."""
        shape = batch_size, *self._state_shape
        return [{"shape": shape, "__layout__": self._conv_layout} for _ in range(self._num_states)]

    def _project(self, F: ModuleType, side: str, x: Value, weight: Value, bias: Value) -> Value:
        options = self._convolutions[side] | {"layout": self._conv_layout}
        return F.Convolution(x, weight, bias, name=self._node_name(side), **options)


class Conv1DRNNCell(_BaseConvRNNCell, ElmanUpdate):
    """An Elman cell over sequences."""

    _layout = "NCW"


class Conv2DRNNCell(_BaseConvRNNCell, ElmanUpdate):
    """An Elman cell over images."""

    _layout = "NCHW"


class Conv3DRNNCell(_BaseConvRNNCell, ElmanUpdate):
    """An Elman cell over volumes."""

    _layout = "NCDHW"


class Conv1DLSTMCell(_BaseConvRNNCell, LSTMUpdate):
    """An LSTM cell over sequences."""

    _layout = "NCW"


class Conv2DLSTMCell(_BaseConvRNNCell, LSTMUpdate):
    """An LSTM cell over images."""

    _layout = "NCHW"


class Conv3DLSTMCell(_BaseConvRNNCell, LSTMUpdate):
    """An LSTM cell over volumes."""

    _layout = "NCDHW"


class Conv1DGRUCell(_BaseConvRNNCell, GRUUpdate):
    """A GRU cell over sequences."""

    _layout = "NCW"


class Conv2DGRUCell(_BaseConvRNNCell, GRUUpdate):
    """A GRU cell over images."""

    _layout = "NCHW"


class Conv3DGRUCell(_BaseConvRNNCell, GRUUpdate):
    """A GRU cell over volumes."""

    _layout = "NCDHW"
