"""Conversion between float32 and 8-bit integers, which travel with the range that they stand for.

The arithmetic is that of MXNet's CPU wheels: zero stays zero, and the end of the range that is
further from it sets the step. So uint8 holds no negative number.
"""

from __future__ import annotations

from typing import Annotated, Literal

import torch
from torch import Tensor

from ..framework.params import dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types

#: The steps from zero to the end of the range. `quantize` alone takes half a step fewer.
QUANTIZED_STEPS = {torch.int8: 127.5, torch.uint8: 255.5}


def quantize_range(
    data: Tensor, low: Tensor, high: Tensor, dtype: torch.dtype, steps: float
) -> tuple[Tensor, Tensor, Tensor]:
    """`data` rounded to `dtype`, saturating, and the range that the result stands for."""
    low, high, limits = low.detach(), high.detach(), torch.iinfo(dtype)
    reach = torch.maximum(low.abs(), high.abs())
    rounded = (data * torch.div(steps, reach)).round().nan_to_num(0).clamp(limits.min, limits.max)
    return rounded.to(dtype), *((low, high) if dtype is torch.uint8 else (-reach, reach))


def _with_range(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    for cell in (*inputs[1:], *outputs[1:]):
        cell.unify((1,))


def _quantize_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.out_type)
    for cell in (*inputs, *outputs[1:]):
        cell.unify(torch.float32)


@operator(
    "_contrib_quantize", shape=_with_range, dtype=_quantize_dtype, outputs=3, differentiable=False
)
def quantize(
    data: Tensor,
    min_range: Tensor,
    max_range: Tensor,
    *,
    out_type: Annotated[torch.dtype, dtypes("int8 uint8")] = torch.uint8,
) -> tuple[Tensor, Tensor, Tensor]:
    """`data` as integers, saturating outside the range, with the range that they stand for."""
    return quantize_range(data, min_range, max_range, out_type, int(QUANTIZED_STEPS[out_type]))


def quantized_dtype(out_type: str, low: float | None, high: float | None) -> torch.dtype:
    """The dtype that `out_type` names. "auto" is uint8 only for a calibrated range from 0 up."""
    unsigned = low is not None and high is not None and low >= 0
    return torch.uint8 if out_type == "uint8" or (out_type == "auto" and unsigned) else torch.int8


def _calibrated_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(quantized_dtype(p.out_type, p.min_calib_range, p.max_calib_range))
    for cell in outputs[1:]:
        cell.unify(torch.float32)
    if inputs[0].dtype not in (torch.float32, outputs[0].dtype):
        raise ValueError("data must be float32, or be of out_type already")


@operator(
    "_contrib_quantize_v2",
    shape=_with_range,
    dtype=_calibrated_dtype,
    outputs=3,
    differentiable=False,
)
def quantize_v2(
    data: Tensor,
    *,
    out_type: Literal["auto", "int8", "uint8"] = "int8",
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """`quantize` over the calibrated range, or else that of the data. Integers pass through."""
    dtype = quantized_dtype(out_type, min_calib_range, max_calib_range)
    steps = QUANTIZED_STEPS[dtype]
    if min_calib_range is not None and max_calib_range is not None:
        limits = data.new_tensor([min_calib_range, max_calib_range], dtype=torch.float32)
    elif data.is_floating_point():
        limits = torch.stack([data.min(), data.max()])
    else:
        limits = data.new_tensor([-steps if dtype.is_signed else 0, steps], dtype=torch.float32)
    low, high = limits[:1].clone(), limits[1:].clone()
    return (
        (data, low, high) if data.dtype is dtype else quantize_range(data, low, high, dtype, steps)
    )


def _dequantize_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    for cell in (*inputs[1:], *outputs):
        cell.unify(torch.float32)
    if inputs[0].dtype not in QUANTIZED_STEPS:
        raise ValueError("data must be int8 or uint8")


@operator("_contrib_dequantize", shape=_with_range, dtype=_dequantize_dtype, differentiable=False)
def dequantize(
    data: Tensor,
    min_range: Tensor,
    max_range: Tensor,
    *,
    out_type: Annotated[torch.dtype, dtypes("float32")] = torch.float32,
) -> Tensor:
    """The numbers that quantized `data` stands for."""
    reach = torch.maximum(min_range.abs(), max_range.abs()).detach()
    return data.to(out_type) * (reach / QUANTIZED_STEPS[data.dtype])
