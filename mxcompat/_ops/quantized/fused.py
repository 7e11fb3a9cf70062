"""Quantized layers that MXNet's MKLDNN pass fused with those after them.

A file keeps the settings of the fused layers in a subgraph of the node. Here they are parameters
of the operator; `_graph.mkldnn` translates between the two forms.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..contrib.attention import selfatt_qk, selfatt_valatt
from ..framework.params import Declared, Double, Shape, UInt
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..nn.convolution import Layout
from ..nn.dense import fully_connected
from .convolution import convolve_integers
from .fast_weights import kept_with_weight
from .rules import (
    RANGED,
    check_8_bit,
    is_calibrated,
    product_dtype,
    ranged_shape,
    ranged_unless_float,
    unify_float32,
    weighted_arrays,
)
from .scales import (
    Quantized,
    accumulated,
    bias_in_steps,
    product_scales,
    quantization_scale,
    quantize_calibrated,
    saturate,
)

Unlisted = Annotated[Tensor, Declared(None)]
Activation = Literal["abs", "clip", "elu", "gelu", "leaky", "relu", "sigmoid", "softrelu", "tanh"]


def fused_activation(values: Tensor, kind: str | None, alpha: float) -> Tensor:
    """The activation `kind`, if any. `alpha` is its slope, or the upper bound of a clip from 0."""
    if kind == "clip":
        return values.clamp(0.0, float(alpha))  # ONNX export refuses an int beside a float.
    if kind in ("elu", "leaky"):
        return F.elu(values, alpha) if kind == "elu" else F.leaky_relu(values, alpha)
    if kind in ("gelu", "softrelu"):
        return F.gelu(values) if kind == "gelu" else F.softplus(values)
    return getattr(torch, kind)(values) if kind else values


def activated_dtype(kind: str | None) -> torch.dtype:
    """The 8-bit dtype that holds the results of an activation."""
    return torch.uint8 if kind in ("abs", "clip", "relu", "sigmoid", "softrelu") else torch.int8


@kept_with_weight
def quantize_weight(
    weight: Tensor,
    factor: Tensor | None,
    bias: Tensor | None,
    data_scale: Tensor,
    per_channel: bool,
) -> tuple[Tensor, Tensor | None, Tensor]:
    """`weight` times each row's `factor`, and `bias`, as whole numbers; and the weight's reach."""
    if factor is not None:
        weight = weight * factor.reshape(-1, *[1] * (weight.ndim - 1))
    reach = weight.flatten(1).abs().amax(1)
    if not per_channel:
        reach = reach.amax(0, keepdim=True)
    elif bias is not None:  # The bias of a channel whose weights are tiny must still fit in int32.
        reach = torch.maximum(reach, bias.abs() * data_scale * (127.5 / 2**30))
    scale = quantization_scale(torch.int8, reach, reach)
    steps = (weight * scale.reshape(-1, *[1] * (weight.ndim - 1))).round().clamp(-128, 127)
    return steps, None if bias is None else (bias * (scale * data_scale)).round(), reach


def quantize_product(
    values: Tensor,
    scale: Tensor,
    step: Tensor,
    dtype: torch.dtype,
    low: float | None,
    high: float | None,
) -> Quantized:
    """Real `values` as `dtype` over a calibrated range, or as int32 by their `product_scales`."""
    if low is None or high is None:
        return accumulated(values * scale, step)
    return quantize_calibrated(values, dtype, low, high)


def _conv_arrays(p: Params) -> list[str]:
    norm = ["gamma", "beta", "moving_mean", "moving_var"] * p.with_bn
    return ["data", "weight", *["bias"] * (not p.no_bias), *norm, *["addend"] * p.with_sum]


def _conv_inputs(p: Params) -> list[str]:
    return [*_conv_arrays(p), "min_data", "max_data", *["min_addend", "max_addend"] * p.with_sum]


def _conv_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    count = len(_conv_arrays(p)) - p.with_sum
    if p.with_sum:
        inputs[count].unify(outputs[0])
    # BatchNorm's vectors have the shape of a bias.
    arrays = [*inputs[:count], *inputs[count + p.with_sum :]]
    ranged_shape("Convolution", count)(arrays, outputs, p)


def _conv_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    cells = dict(zip(_conv_inputs(p), inputs, strict=True))
    integers = [cells.pop(name) for name in ("data", "addend") if name in cells]
    unify_float32(list(cells.values()), outputs[1:])
    outputs[0].unify(activated_dtype(p.activation) if is_calibrated(p) else torch.int32)
    check_8_bit(integers)


@operator(
    "_sg_mkldnn_conv",
    shape=_conv_shape,
    dtype=_conv_dtype,
    inputs=_conv_inputs,
    outputs=("output", "output_min", "output_max"),
    mutates=("moving_mean", "moving_var"),
)
def fused_quantized_conv(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    gamma: Tensor | None = None,
    beta: Tensor | None = None,
    moving_mean: Tensor | None = None,
    moving_var: Tensor | None = None,
    addend: Tensor | None = None,
    min_data: Tensor | None = None,
    max_data: Tensor | None = None,
    min_addend: Tensor | None = None,
    max_addend: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    no_bias: bool = False,
    layout: Layout | None = None,
    with_bn: bool = False,
    eps: Double = 0.0010000000474974513,
    fix_gamma: bool = True,
    with_sum: bool = False,
    activation: Activation | None = None,
    alpha: float = 0.25,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Quantized:
    """`Convolution` of 8-bit integers, then `BatchNorm`, a sum and an activation, where given.

    The float weight takes in the BatchNorm, and is rounded to int8. The result has 8 bits over the
    calibrated range, or else is int32.
    """
    assert min_data is not None and max_data is not None
    factor = None
    if not (gamma is None or beta is None or moving_mean is None or moving_var is None):
        # The largest weight lies halfway between two steps, so the last digit of this decides it.
        factor = torch.div(1 if fix_gamma else gamma, (moving_var.double() + eps).sqrt()).float()
        bias = factor * ((0 if bias is None else bias) - moving_mean) + beta
    data_scale = quantization_scale(data.dtype, min_data, max_data)
    calibrated = min_calib_range is not None and max_calib_range is not None
    weight, bias, reach = quantize_weight(weight, factor, bias, data_scale, calibrated)
    sums = convolve_integers(data, weight, bias, stride, pad, dilate, num_group, layout)
    if layout not in ("NHWC", "NDHWC"):
        reach = reach.reshape(-1, *[1] * len(kernel))
    dtype, weight_scale = activated_dtype(activation), quantization_scale(torch.int8, reach, reach)
    if min_calib_range is None or max_calib_range is None:
        unit, step = product_scales(data.dtype, min_data, max_data, reach, reach)
    else:
        low, high = (min_data.new_full((1,), x) for x in (min_calib_range, max_calib_range))
        unit = quantization_scale(dtype, low, high)
    # In the steps of the result, and in MXNet's order, since one value rounded otherwise spreads.
    steps = sums * (unit / data_scale / weight_scale)
    if addend is not None and min_addend is not None and max_addend is not None:
        steps = steps.addcmul(
            addend, unit / quantization_scale(addend.dtype, min_addend, max_addend)
        )
    if activation and not (calibrated and activation == "relu"):  # uint8 cuts that off.
        steps = fused_activation(steps / unit, activation, alpha) * unit
    if not calibrated:
        return accumulated(steps, step.flatten())
    if addend is not None and addend.dtype != dtype:
        # MXNet writes the result over the addend, so it saturates at the limits of both dtypes.
        steps = steps.clamp(0, 127)
    return saturate(steps, dtype), low, high


def _dense_inputs(p: Params) -> list[str]:
    arrays = ("data", "weight", "bias")[: weighted_arrays(p)]
    ranged = arrays[:1] if p.channel_wise_quantize else arrays
    return [*arrays, *(f"{end}_{name}" for name in ranged for end in ("min", "max"))]


def _dense_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.channel_wise_quantize and not (is_calibrated(p) or p.enable_float_output):
        raise ValueError("channel_wise_quantize needs a calibrated range or enable_float_output")
    for cell in inputs[1 : weighted_arrays(p)]:
        cell.unify(torch.float32 if p.channel_wise_quantize else torch.int8)
    unify_float32(inputs[weighted_arrays(p) :], outputs[1:])
    outputs[0].unify(product_dtype(p, activated_dtype(p.activation)))
    check_8_bit(inputs[:1])


@operator(
    "_sg_mkldnn_fully_connected",
    shape=ranged_shape("FullyConnected", weighted_arrays),
    dtype=_dense_dtype,
    inputs=_dense_inputs,
    outputs=ranged_unless_float,
)
def fused_quantized_dense(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    min_data: Tensor | None = None,
    max_data: Tensor | None = None,
    min_weight: Tensor | None = None,
    max_weight: Tensor | None = None,
    min_bias: Tensor | None = None,
    max_bias: Tensor | None = None,
    *,
    num_hidden: int,
    no_bias: bool = False,
    flatten: bool = True,
    activation: Activation | None = None,
    alpha: float = 0.25,
    channel_wise_quantize: bool | None = None,
    enable_float_output: bool = False,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Tensor | Quantized:
    """`FullyConnected` of 8-bit integers, then an activation, if given.

    The weight and bias are int8, or with `channel_wise_quantize` are floats that are rounded row by
    row. The result is floats, 8 bits over the calibrated range, or else int32.
    """
    assert min_data is not None and max_data is not None
    if channel_wise_quantize:
        data_scale = quantization_scale(data.dtype, min_data, max_data)
        weight, bias, reach = quantize_weight(weight, None, bias, data_scale, True)
        scale, step = product_scales(data.dtype, min_data, max_data, reach, reach)
    else:
        scale, step = product_scales(data.dtype, min_data, max_data, min_weight, max_weight)
        bias = bias_in_steps(bias, min_bias, max_bias, scale)
    sums = fully_connected(
        data.float(), weight.float(), bias, num_hidden=num_hidden, flatten=flatten
    )
    values = fused_activation(sums / scale, activation, alpha)
    dtype, limits = activated_dtype(activation), (min_calib_range, max_calib_range)
    return values if enable_float_output else quantize_product(values, scale, step, dtype, *limits)


def _attention_outputs(p: Params) -> Sequence[str]:
    return ranged_unless_float(p) if p.quantized else RANGED[:1]


def _attention_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    arrays = len(inputs) // 3 if p.quantized else 0
    unify_float32(inputs[arrays:], outputs[1:])
    outputs[0].unify(product_dtype(p) if p.quantized else torch.float32)
    if p.quantized:
        inputs[0].unify(torch.int8)
    check_8_bit(inputs[:arrays])


@operator(
    "_sg_mkldnn_selfatt_qk",
    shape=ranged_shape("_contrib_interleaved_matmul_selfatt_qk"),
    dtype=_attention_dtype,
    inputs=lambda p: ("queries_keys_values", *("min_qkv", "max_qkv") * p.quantized),
    outputs=_attention_outputs,
)
def quantized_selfatt_qk(
    queries_keys_values: Tensor,
    *ranges: Unlisted,
    heads: int,
    quantized: bool = False,
    enable_float_output: bool = False,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Tensor | Quantized:
    """`interleaved_matmul_selfatt_qk`, of int8 projections and their range if `quantized`."""
    sums = selfatt_qk(queries_keys_values.float(), heads=heads)
    if not quantized:
        return sums
    scale, step = product_scales(torch.int8, *ranges, *ranges)
    if enable_float_output:
        return sums / scale
    return quantize_product(sums / scale, scale, step, torch.int8, min_calib_range, max_calib_range)


_VALUE_RANGES = "min_qkv", "max_qkv", "min_attention", "max_attention"


@operator(
    "_sg_mkldnn_selfatt_valatt",
    shape=ranged_shape("_contrib_interleaved_matmul_selfatt_valatt", 2),
    dtype=_attention_dtype,
    inputs=lambda p: ("queries_keys_values", "attention", *_VALUE_RANGES * p.quantized),
    outputs=_attention_outputs,
)
def quantized_selfatt_valatt(
    queries_keys_values: Tensor,
    attention: Tensor,
    *ranges: Unlisted,
    heads: int,
    quantized: bool = False,
    enable_float_output: bool = False,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Tensor | Quantized:
    """`interleaved_matmul_selfatt_valatt`, of 8-bit arrays and their ranges if `quantized`."""
    sums = selfatt_valatt(queries_keys_values.float(), attention.float(), heads=heads)
    if not quantized:
        return sums
    scale, step = product_scales(attention.dtype, *ranges[2:], *ranges[:2])
    if enable_float_output:
        return sums / scale
    return quantize_product(sums / scale, scale, step, torch.int8, min_calib_range, max_calib_range)
