"""Moving between real numbers and the integers that stand for them."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor

from ..contrib.quantization import QUANTIZED_STEPS, quantized_dtype
from ..framework.registry import operator
from ..framework.rules import Params, Types
from .rules import ranged_shape

#: Integers, and the two ends of their range.
Quantized = tuple[Tensor, Tensor, Tensor]

#: The largest float32 that an int32 holds.
INT32_STEPS = 2.0**31 - 128


def range_reach(low: Tensor, high: Tensor) -> Tensor:
    """How far a range extends from zero."""
    return torch.maximum(low.abs(), high.abs())


def quantization_scale(dtype: torch.dtype, low: Tensor, high: Tensor) -> Tensor:
    """The number of steps of `dtype` in 1.0. It is finite even for an empty range."""
    reach = range_reach(low, high)
    return torch.where(reach > 0, torch.div(QUANTIZED_STEPS[dtype], reach), INT32_STEPS)


def saturate(values: Tensor, dtype: torch.dtype) -> Tensor:
    """The nearest integers that `dtype` holds."""
    limits = torch.iinfo(dtype)
    return values.round().clamp_(limits.min, min(limits.max, int(INT32_STEPS))).to(dtype)


def real_values(data: Tensor, low: Tensor, high: Tensor) -> Tensor:
    """The numbers that 8-bit `data` stands for."""
    return data.float() / quantization_scale(data.dtype, low, high)


def quantize_calibrated(values: Tensor, dtype: torch.dtype, low: float, high: float) -> Quantized:
    """Real `values` as 8-bit integers over a known range."""
    limits = values.new_full((1,), low), values.new_full((1,), high)
    return saturate(values * quantization_scale(dtype, *limits), dtype), *limits


def product_scales(dtype: torch.dtype, *ends: Tensor | None) -> tuple[Tensor, Tensor]:
    """For products of `dtype` and int8, from the ends of their two ranges: a scale and a step.

    The step is what MXNet says that 1 stands for. It counts whole steps, and so is not `1 / scale`.
    """
    low, high, other_low, other_high = (end for end in ends if end is not None)
    scale = quantization_scale(dtype, low, high)
    scale = scale * quantization_scale(torch.int8, other_low, other_high)
    step = range_reach(low, high) / torch.iinfo(dtype).max
    return scale, step * (range_reach(other_low, other_high) / 127)


def bias_in_steps(
    bias: Tensor | None, low: Tensor | None, high: Tensor | None, scale: Tensor
) -> Tensor | None:
    """An int8 bias in the steps of the products that it joins, of which `scale` make 1.0."""
    if bias is None or low is None or high is None:
        return None
    return (real_values(bias, low, high) * scale).round()


def accumulated(sums: Tensor, step: Tensor) -> Quantized:
    """`sums` as int32, with the range in which 1 stands for `step`."""
    high = step * 2.0**31
    return saturate(sums, torch.int32), -high, high


def _requantize_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    inputs[0].unify(torch.int32)
    outputs[0].unify(quantized_dtype(p.out_type, p.min_calib_range, p.max_calib_range))
    for cell in (*inputs[1:], *outputs[1:]):
        cell.unify(torch.float32)


@operator(
    "_contrib_requantize",
    shape=ranged_shape(),
    dtype=_requantize_dtype,
    outputs=3,
    differentiable=False,
)
def requantize(
    data: Tensor,
    min_range: Tensor,
    max_range: Tensor,
    *,
    out_type: Literal["auto", "int8", "uint8"] = "int8",
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Quantized:
    """int32 `data` as 8-bit integers, over the calibrated range or else that of the data."""
    dtype = quantized_dtype(out_type, min_calib_range, max_calib_range)
    values = data.float() * (range_reach(min_range, max_range) / 2.0**31)
    if min_calib_range is None or max_calib_range is None:
        high = values.abs().max().reshape(1)
    else:
        high = values.new_full((1,), max(abs(min_calib_range), abs(max_calib_range)))
    steps = (values * torch.div(torch.iinfo(dtype).max, high)).nan_to_num(0)
    return saturate(steps, dtype), -high if dtype.is_signed else torch.zeros_like(high), high


def _asymmetric_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(torch.uint8)
    for cell in outputs[1:]:
        cell.unify(torch.float32)
    if inputs[0].dtype not in (torch.float32, *QUANTIZED_STEPS):
        raise ValueError("data must be float32, int8 or uint8")


@operator(
    "_contrib_quantize_asym",
    shape=ranged_shape(),
    dtype=_asymmetric_dtype,
    outputs=("output", "scale", "shift"),
    differentiable=False,
)
def quantize_asym(
    data: Tensor, *, min_calib_range: float | None = None, max_calib_range: float | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`data * scale + shift` as uint8, which the calibrated range or that of the data fills."""
    values = data.float()
    if not data.is_floating_point():
        limits = torch.iinfo(data.dtype)
        low, high = values.new_full((1,), limits.min), values.new_full((1,), limits.max)
    elif min_calib_range is None or max_calib_range is None:
        low, high = values.min().reshape(1), values.max().reshape(1)
    else:
        low, high = values.new_full((1,), min_calib_range), values.new_full((1,), max_calib_range)
    scale = torch.div(255, high - low)
    shift = 255 - high * scale
    return saturate(values * scale + shift, torch.uint8), scale, shift
