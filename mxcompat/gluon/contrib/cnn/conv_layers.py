"""Convolutions that learn where to sample."""

from __future__ import annotations

import math
from collections.abc import Sequence
from types import ModuleType
from typing import Any, ClassVar

from ....initializer import InitializerLike
from ..._blocks.hybrid import Value
from ..._support import UsageError, one_of, per_axis
from ...block import HybridBlock
from ...nn.activations import activation_for
from ...nn.conv_layers import convolution_arguments, describe_convolution, weight_shape
from ...parameter import ParameterDict

__all__ = ["DeformableConvolution", "ModulatedDeformableConvolution"]


class _Deformable(HybridBlock):
    """A plain convolution predicts, for each tap of a second one, how it is to be changed."""

    _operator: ClassVar[str]
    #: How many numbers are predicted for each tap.
    _per_tap: ClassVar[int]
    #: The order in which the parameters of the two convolutions are listed.
    _order: ClassVar[tuple[str, str]]

    def __init__(
        self,
        channels: int,
        kernel_size: int | Sequence[int] = (1, 1),
        strides: int | Sequence[int] = (1, 1),
        padding: int | Sequence[int] = (0, 0),
        dilation: int | Sequence[int] = (1, 1),
        groups: int = 1,
        num_deformable_group: int = 1,
        layout: str = "NCHW",
        use_bias: bool = True,
        in_channels: int = 0,
        activation: str | None = None,
        weight_initializer: InitializerLike = None,
        bias_initializer: InitializerLike = "zeros",
        offset_weight_initializer: InitializerLike = "zeros",
        offset_bias_initializer: InitializerLike = "zeros",
        offset_use_bias: bool = True,
        op_name: str | None = None,
        adj: int | Sequence[int] | None = None,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._op_name = one_of("op_name", op_name or self._operator, (self._operator,))
        if adj:
            raise UsageError(f"{self._operator} has no adj: it is not a transposed convolution")
        self._channels, self._in_channels = channels, in_channels
        kernel = per_axis("kernel_size", kernel_size, 2)
        taps = math.prod(kernel) * num_deformable_group
        shared = convolution_arguments(channels, kernel, strides, padding, dilation, groups)
        shared["layout"] = one_of("layout", layout, ("NCHW", "NHWC"))
        guide = shared | {"num_filter": self._per_tap * taps, "no_bias": not offset_use_bias}
        main = shared | {"num_deformable_group": num_deformable_group, "no_bias": not use_bias}
        self._kwargs_offset, self._kwargs_deformable_conv = guide, main
        guide_shape = weight_shape("Convolution", in_channels, guide)
        plans = {
            "offset": (guide, guide_shape, offset_weight_initializer, offset_bias_initializer),
            "deformable_conv": (main, (channels, 0, *kernel), weight_initializer, bias_initializer),
        }
        for part in self._order:
            self._add_convolution(part, *plans[part])
        with self.name_scope():
            self.act = activation_for(activation)

    def _add_convolution(
        self,
        part: str,
        kwargs: Any,
        shape: Any,
        weight_init: InitializerLike,
        bias_init: InitializerLike,
    ) -> None:
        weight, bias = f"{part}_weight", f"{part}_bias"
        setattr(self, weight, self._declare(weight, shape, weight_init))
        setattr(
            self, bias, None if kwargs["no_bias"] else self._declare(bias, shape[:1], bias_init)
        )

    def _sampling_inputs(self, F: ModuleType, predicted: Value) -> list[Value]:
        """The operator's inputs between its data and its weight."""
        return [predicted]

    def hybrid_forward(
        self,
        F: ModuleType,
        x: Value,
        offset_weight: Value,
        deformable_conv_weight: Value,
        offset_bias: Value | None = None,
        deformable_conv_bias: Value | None = None,
    ) -> Value:
        predicted: Value = F.Convolution(
            x, offset_weight, offset_bias, cudnn_off=True, **self._kwargs_offset
        )
        inputs = (
            x,
            *self._sampling_inputs(F, predicted),
            deformable_conv_weight,
            deformable_conv_bias,
        )
        y = getattr(F.contrib, self._operator)(*inputs, name="fwd", **self._kwargs_deformable_conv)
        return y if self.act is None else self.act(y)


class DeformableConvolution(_Deformable):
    """A 2-d convolution whose taps are moved by offsets that it predicts from the input."""

    _operator, _per_tap, _order = "DeformableConvolution", 2, ("offset", "deformable_conv")

    def _alias(self) -> str:
        return "deformable_conv"

    def __repr__(self) -> str:
        weight, bias = (self._reg_params.get(f"deformable_conv_{x}") for x in ("weight", "bias"))
        return describe_convolution(self, self._kwargs_deformable_conv, weight, bias)


class ModulatedDeformableConvolution(_Deformable):
    """A deformable convolution that also predicts a weight, between 0 and 2, for each tap."""

    _operator, _per_tap = "ModulatedDeformableConvolution", 3
    _order = "deformable_conv", "offset"

    def _alias(self) -> str:
        return "modulated_deformable_conv"

    @property
    def offset_split_index(self) -> int:
        """How many of the predicted channels are offsets."""
        return self._kwargs_offset["num_filter"] // self._per_tap * 2

    def _sampling_inputs(self, F: ModuleType, predicted: Value) -> list[Value]:
        offsets = F.slice_axis(predicted, axis=1, begin=0, end=self.offset_split_index)
        scores = F.slice_axis(predicted, axis=1, begin=self.offset_split_index, end=None)
        return [offsets, F.sigmoid(scores) * 2]
