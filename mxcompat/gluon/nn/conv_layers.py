"""Convolution, pooling and padding layers.

Each class lists the layouts that it takes; the first is the default and gives the number of
spatial axes. Sizes, strides and paddings are one number, or one for each of those axes.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar

from typing_extensions import Unpack

from ... import symbol
from ..._core.annotations import MaybeNone
from ..._core.arguments import numeric_types
from ...initializer import InitializerLike
from ...util import np_shape
from .._blocks.base import BlockOptions
from .._blocks.hybrid import Value
from .._support import arrow, describe, one_of, per_axis
from ..block import HybridBlock
from ..parameter import Parameter, ParameterDict
from .activations import activation_for

__all__ = [
    "AvgPool1D", "AvgPool2D", "AvgPool3D", "Conv1D", "Conv1DTranspose", "Conv2D",
    "Conv2DTranspose", "Conv3D", "Conv3DTranspose", "GlobalAvgPool1D", "GlobalAvgPool2D",
    "GlobalAvgPool3D", "GlobalMaxPool1D", "GlobalMaxPool2D", "GlobalMaxPool3D", "MaxPool1D",
    "MaxPool2D", "MaxPool3D", "ReflectionPad2D",
]  # fmt: skip

_1D, _2D, _3D = ("NCW", "NWC"), ("NCHW", "NHWC"), ("NCDHW", "NDHWC")


class _SlidingWindow(HybridBlock):
    """A layer that slides a window over the spatial axes."""

    _layouts: ClassVar[Sequence[str]] = ()
    _kwargs: dict[str, Any]

    def _window(self, size: Any, layout: str | None) -> tuple[Any, str]:
        """The window's size along each axis, and the layout."""
        if not self._layouts:
            return size, layout or ""
        layout = one_of(f"the layout of {type(self).__name__}", layout, (*self._layouts, None))
        layout = layout or self._layouts[0]
        return per_axis("the window's size", size, len(layout) - 2), layout


def _for_each_axis(value: Any, kernel: Sequence[int]) -> Any:
    return (value,) * len(kernel) if isinstance(value, numeric_types) else value


def convolution_arguments(
    channels: int,
    kernel: Any,
    strides: int | Sequence[int],
    padding: int | Sequence[int],
    dilation: int | Sequence[int],
    groups: int,
) -> dict[str, Any]:
    """A layer's arguments under the names that convolution operators know them by."""
    steps = {"stride": strides, "dilate": dilation, "pad": padding}
    window = {"kernel": kernel} | {
        key: _for_each_axis(value, kernel) for key, value in steps.items()
    }
    return window | {"num_filter": channels, "num_group": groups}


def describe_convolution(layer: Any, kwargs: Mapping[str, Any], weight: Any, bias: Any) -> str:
    """The repr of a convolution, without the settings that are at their defaults."""
    axes = len(kwargs["kernel"])
    return describe(
        layer,
        arrow(weight.shape[1], weight.shape[0]),
        f"kernel_size={kwargs['kernel']}, stride={kwargs['stride']}",
        kwargs["pad"] != (0,) * axes and f"padding={kwargs['pad']}",
        kwargs["dilate"] != (1,) * axes and f"dilation={kwargs['dilate']}",
        kwargs["num_group"] != 1 and f"groups={kwargs['num_group']}",
        bias is None and "bias=False",
        layer.act,
    )


def _infer_weight_shape(op_name: str, data_shape: Sequence[int], kwargs: Mapping[str, Any]) -> Any:
    """The shapes of an operator's inputs, as far as they follow from that of its data."""
    with np_shape(False):
        node = getattr(symbol, op_name)(symbol.var("data", shape=data_shape), name="op", **kwargs)
        return node.infer_shape_partial()[0]


def weight_shape(op_name: str, in_channels: int, kwargs: Mapping[str, Any]) -> Any:
    """The shape of a convolution's weight, with a 0 in it if `in_channels` is 0."""
    data_shape = tuple({"N": 1, "C": in_channels}.get(axis, 0) for axis in kwargs["layout"])
    return _infer_weight_shape(op_name, data_shape, kwargs)[1]


class _Conv(_SlidingWindow):
    def __init__(
        self,
        channels: int,
        kernel_size: int | Sequence[int],
        strides: int | Sequence[int],
        padding: int | Sequence[int],
        dilation: int | Sequence[int],
        groups: int,
        layout: str | None,
        in_channels: int = 0,
        activation: str | None = None,
        use_bias: bool = True,
        weight_initializer: InitializerLike = None,
        bias_initializer: InitializerLike = "zeros",
        op_name: str = "Convolution",
        adj: int | Sequence[int] | None = None,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        kernel, layout = self._window(kernel_size, layout)
        self._channels, self._in_channels, self._op_name = channels, in_channels, op_name
        self._kwargs = convolution_arguments(channels, kernel, strides, padding, dilation, groups)
        self._kwargs |= {"no_bias": not use_bias, "layout": layout}
        if adj is not None:
            self._kwargs["adj"] = self.outpad = per_axis("output_padding", adj, len(kernel))
        shape = weight_shape(op_name, in_channels, self._kwargs)
        self.weight = self._declare("weight", shape, weight_initializer)
        self.bias: Parameter | MaybeNone = (
            self._declare("bias", (channels,), bias_initializer) if use_bias else None
        )
        with self.name_scope():
            self.act = activation_for(activation)

    def _alias(self) -> str:
        return "conv"

    def __repr__(self) -> str:
        return describe_convolution(self, self._kwargs, self.weight, self.bias)

    def hybrid_forward(
        self, F: ModuleType, x: Value, weight: Value, bias: Value | None = None
    ) -> Value:
        y = getattr(F, self._op_name)(x, weight, bias, name="fwd", **self._kwargs)
        return y if self.act is None else self.act(y)


class _Convolution(_Conv):
    def __init__(
        self,
        channels: int,
        kernel_size: int | Sequence[int],
        strides: int | Sequence[int] = 1,
        padding: int | Sequence[int] = 0,
        dilation: int | Sequence[int] = 1,
        groups: int = 1,
        layout: str | None = None,
        activation: str | None = None,
        use_bias: bool = True,
        weight_initializer: InitializerLike = None,
        bias_initializer: InitializerLike = "zeros",
        in_channels: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        window = kernel_size, strides, padding, dilation, groups, layout
        inits = weight_initializer, bias_initializer
        super().__init__(channels, *window, in_channels, activation, use_bias, *inits, **kwargs)


class Conv1D(_Convolution):
    """Convolution over sequences."""

    _layouts = _1D[:1]


class Conv2D(_Convolution):
    """Convolution over images: each output channel is a learnt filter slid over the input.

    The size, strides, padding and dilation are each one number, or a pair for height and width.

    Args:
        channels: The number of output channels.
        kernel_size: The size of a filter.
        strides: How far it moves at each step.
        padding: The zeros added at both ends of each spatial axis.
        dilation: The spacing of its elements.
        groups: The number of groups that the channels are divided into, each convolved on its own.
        layout: "NCHW", the default, or "NHWC".
        activation: The name of an `Activation` to apply to the result. By default, none.
        use_bias: Whether there is a bias.
        weight_initializer: The initializer of `weight`. By default, the one given to `initialize`.
        bias_initializer: The initializer of `bias`.
        in_channels: The number of input channels. With 0, the first input decides.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        (N, in_channels, H, W) gives (N, channels, H', W'), where
        `H' = (H + 2 * padding - dilation * (kernel_size - 1) - 1) // strides + 1`. `weight` is
        (channels, in_channels / groups, *kernel_size), and `bias` is (channels,).

    Example:
        >>> layer = mx.gluon.nn.Conv2D(16, kernel_size=3, strides=2, padding=1)
        >>> layer.initialize()
        >>> layer(mx.nd.ones((8, 3, 10, 10))).shape, layer.weight.shape
        ((8, 16, 5, 5), (16, 3, 3, 3))
    """

    _layouts = _2D


class Conv3D(_Convolution):
    """Convolution over volumes."""

    _layouts = _3D


class _Transposed(_Conv):
    def __init__(
        self,
        channels: int,
        kernel_size: int | Sequence[int],
        strides: int | Sequence[int] = 1,
        padding: int | Sequence[int] = 0,
        output_padding: int | Sequence[int] = 0,
        dilation: int | Sequence[int] = 1,
        groups: int = 1,
        layout: str | None = None,
        activation: str | None = None,
        use_bias: bool = True,
        weight_initializer: InitializerLike = None,
        bias_initializer: InitializerLike = "zeros",
        in_channels: int = 0,
        **kwargs: Any,
    ) -> None:
        kwargs = {"op_name": "Deconvolution", "adj": output_padding} | kwargs
        window = kernel_size, strides, padding, dilation, groups, layout
        inits = weight_initializer, bias_initializer
        super().__init__(channels, *window, in_channels, activation, use_bias, *inits, **kwargs)


class Conv1DTranspose(_Transposed):
    """The transpose of Conv1D, which upsamples by `strides`."""

    _layouts = _1D[:1]


class Conv2DTranspose(_Transposed):
    """The transpose of Conv2D, which upsamples by `strides`."""

    _layouts = _2D


class Conv3DTranspose(_Transposed):
    """The transpose of Conv3D, which upsamples by `strides`."""

    _layouts = _3D


class _Pooling(_SlidingWindow):
    """`strides` defaults to the window. `ceil_mode` keeps a last window that is not full."""

    def __init__(
        self,
        pool_size: int | Sequence[int],
        strides: int | Sequence[int] | None,
        padding: int | Sequence[int],
        ceil_mode: bool,
        global_pool: bool,
        pool_type: str,
        layout: str | None,
        count_include_pad: bool | None = None,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        kernel, layout = self._window(pool_size, layout)
        self._kwargs = {
            "kernel": kernel,
            "stride": kernel if strides is None else _for_each_axis(strides, kernel),
            "pad": _for_each_axis(padding, kernel),
            "global_pool": global_pool,
            "pool_type": pool_type,
            "layout": layout,
            "pooling_convention": "full" if ceil_mode else "valid",
        }
        if count_include_pad is not None:
            self._kwargs["count_include_pad"] = count_include_pad

    def _alias(self) -> str:
        return "pool"

    def __repr__(self) -> str:
        return describe(
            self,
            "size={kernel}, stride={stride}, padding={pad}".format(**self._kwargs),
            f"ceil_mode={self._kwargs['pooling_convention'] == 'full'}",
            *(f"{key}={self._kwargs[key]}" for key in ("global_pool", "pool_type", "layout")),
        )

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.Pooling(x, name="fwd", **self._kwargs)


# MXNet's pooling layers disagree on whether `layout` or `ceil_mode` comes first.


class _MaxPool(_Pooling):
    def __init__(
        self,
        pool_size: int | Sequence[int] = 2,
        strides: int | Sequence[int] | None = None,
        padding: int | Sequence[int] = 0,
        layout: str | None = None,
        ceil_mode: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(pool_size, strides, padding, ceil_mode, False, "max", layout, **kwargs)


class MaxPool1D(_MaxPool):
    """The largest value in each window of a sequence."""

    _layouts = _1D


class MaxPool2D(_MaxPool):
    """The largest value in each window of an image.

    Args:
        pool_size: The size of a window: one number, or a pair for height and width.
        strides: How far it moves at each step. By default, its size.
        padding: Added at both ends of each spatial axis. It is never the maximum.
        layout: "NCHW", the default, or "NHWC".
        ceil_mode: Whether a last window that is not full is kept.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        (N, C, H, W) gives (N, C, H', W'), where `H' = (H + 2 * padding - pool_size) / strides + 1`,
        rounded down, or up with `ceil_mode`.

    Example:
        >>> mx.gluon.nn.MaxPool2D(2)(mx.nd.arange(8).reshape(1, 1, 2, 4))
        [[[[5. 7.]]]]
        <NDArray 1x1x1x2 @cpu(0)>
    """

    _layouts = _2D


class MaxPool3D(_MaxPool):
    """The largest value in each window of a volume."""

    _layouts = _3D

    def __init__(
        self,
        pool_size: int | Sequence[int] = 2,
        strides: int | Sequence[int] | None = None,
        padding: int | Sequence[int] = 0,
        ceil_mode: bool = False,
        layout: str | None = None,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(pool_size, strides, padding, layout, ceil_mode, **kwargs)


class _AvgPool(_Pooling):
    def __init__(
        self,
        pool_size: int | Sequence[int] = 2,
        strides: int | Sequence[int] | None = None,
        padding: int | Sequence[int] = 0,
        ceil_mode: bool = False,
        layout: str | None = None,
        count_include_pad: bool = True,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        window = pool_size, strides, padding, ceil_mode
        super().__init__(*window, False, "avg", layout, count_include_pad, **kwargs)


class AvgPool1D(_AvgPool):
    """The mean of each window of a sequence."""

    _layouts = _1D

    def __init__(
        self,
        pool_size: int | Sequence[int] = 2,
        strides: int | Sequence[int] | None = None,
        padding: int | Sequence[int] = 0,
        layout: str | None = None,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        window = pool_size, strides, padding, ceil_mode
        super().__init__(*window, layout, count_include_pad, **kwargs)


class AvgPool2D(_AvgPool):
    """The mean of each window of an image."""

    _layouts = _2D


class AvgPool3D(_AvgPool):
    """The mean of each window of a volume."""

    _layouts = _3D


class _GlobalPool(_Pooling):
    _pool_type: ClassVar[str]

    def __init__(self, layout: str | None = None, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(1, None, 0, True, True, self._pool_type, layout, **kwargs)


class GlobalMaxPool1D(_GlobalPool):
    """The largest value in each channel of a sequence."""

    _layouts, _pool_type = _1D, "max"


class GlobalMaxPool2D(_GlobalPool):
    """The largest value in each channel of an image."""

    _layouts, _pool_type = _2D, "max"


class GlobalMaxPool3D(_GlobalPool):
    """The largest value in each channel of a volume."""

    _layouts, _pool_type = _3D, "max"


class GlobalAvgPool1D(_GlobalPool):
    """The mean of each channel of a sequence."""

    _layouts, _pool_type = _1D, "avg"


class GlobalAvgPool2D(_GlobalPool):
    """The mean of each channel of an image.

    Args:
        layout: "NCHW", the default, or "NHWC".
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        (N, C, H, W) gives (N, C, 1, 1).

    Example:
        >>> mx.gluon.nn.GlobalAvgPool2D()(mx.nd.arange(4).reshape(1, 1, 2, 2))
        [[[[1.5]]]]
        <NDArray 1x1x1x1 @cpu(0)>
    """

    _layouts, _pool_type = _2D, "avg"


class GlobalAvgPool3D(_GlobalPool):
    """The mean of each channel of a volume."""

    _layouts, _pool_type = _3D, "avg"


class ReflectionPad2D(HybridBlock):
    """Mirrors an image at its edges. `padding` is one width, or the 8 of `pad`'s `pad_width`."""

    def __init__(self, padding: int | Sequence[int] = 0, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        if isinstance(padding, numeric_types):
            padding = (0,) * 4 + (padding,) * 4
        self._padding = per_axis("padding", padding, 8)

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.pad(x, pad_width=self._padding, mode="reflect")
