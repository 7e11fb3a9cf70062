"""Conversion between float32 and 8-bit integers, which travel with the range that they stand for.

uint8 spreads its steps over the range. int8 is symmetric about zero.
"""

from __future__ import annotations

from typing import Annotated, Literal

import torch
from torch import Tensor

from ..framework.params import dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types

_BYTES = torch.int8, torch.uint8


def _with_range(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    for cell in (*inputs[1:], *outputs[1:]):
        cell.unify((1,))


def _quantize_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.out_type)
    for cell in (*inputs, *outputs[1:]):
        cell.unify(torch.float32)


@operator("_contrib_quantize", shape=_with_range, dtype=_quantize_dtype, outputs=3)
def quantize(
    data: Tensor,
    min_range: Tensor,
    max_range: Tensor,
    *,
    out_type: Annotated[torch.dtype, dtypes("int8 uint8")] = torch.uint8,
) -> tuple[Tensor, Tensor, Tensor]:
    """`data` as integers, saturating outside the range, with the range that they stand for."""
    low, high = min_range.detach(), max_range.detach()
    if out_type is torch.uint8:
        steps = (data - low) * (255 / (high - low).double()).float() + 0.5
        return steps.clamp(0, 255).nan_to_num(0).to(out_type), low, high
    reach = torch.maximum(low.abs(), high.abs())
    steps = (data.abs() * (127 / reach.double()).float() + 0.5).clamp(max=127)
    return (data.sign() * steps.nan_to_num(0)).to(out_type), -reach, reach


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


@operator("_contrib_quantize_v2", shape=_with_range, dtype=_calibrated_dtype, outputs=3)
def quantize_v2(
    data: Tensor,
    *,
    out_type: Literal["auto", "int8", "uint8"] = "int8",
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """`quantize` over the calibrated range, or else that of the data. Integers pass through."""
    dtype = quantized_dtype(out_type, min_calib_range, max_calib_range)
    if min_calib_range is not None and max_calib_range is not None:
        limits = data.new_tensor([min_calib_range, max_calib_range], dtype=torch.float32)
    elif data.is_floating_point():
        limits = torch.stack([data.min(), data.max()])
    else:
        whole = [0, 255] if dtype is torch.uint8 else [-127, 127]
        limits = data.new_tensor(whole, dtype=torch.float32)
    low, high = limits[:1].clone(), limits[1:].clone()
    return (data, low, high) if data.dtype is dtype else quantize(data, low, high, out_type=dtype)


def _dequantize_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    for cell in (*inputs[1:], *outputs):
        cell.unify(torch.float32)
    if inputs[0].dtype not in _BYTES:
        raise ValueError("data must be int8 or uint8")


@operator("_contrib_dequantize", shape=_with_range, dtype=_dequantize_dtype)
def dequantize(
    data: Tensor,
    min_range: Tensor,
    max_range: Tensor,
    *,
    out_type: Annotated[torch.dtype, dtypes("float32")] = torch.float32,
) -> Tensor:
    """The numbers that quantized `data` stands for."""
    low, high = min_range.detach(), max_range.detach()
    if data.dtype is torch.uint8:
        return data.to(out_type) * ((high - low) / 255) + low
    return data.to(out_type) * (torch.maximum(low.abs(), high.abs()) / 127)
