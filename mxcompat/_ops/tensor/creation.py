"""Operators that make new arrays."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.params import AnyType, Device, Double, OpenShape, Shape
from ..framework.registry import operator
from ..framework.rules import all_alike, fill_shape_and_dtype, output_dtype, shape_parameter
from .scalars import representable

SHAPED = {"shape": shape_parameter, "dtype": output_dtype(), "fill": fill_shape_and_dtype}


@operator("_zeros", **SHAPED)
def zeros(*, shape: Shape = (), ctx: Device = None, dtype: AnyType = torch.float32) -> Tensor:
    """An array of zeros."""
    return torch.zeros(shape, dtype=dtype, device=ctx)


@operator("_ones", **SHAPED)
def ones(*, shape: Shape = (), ctx: Device = None, dtype: AnyType = torch.float32) -> Tensor:
    """An array of ones."""
    return torch.ones(shape, dtype=dtype, device=ctx)


@operator("_full", **SHAPED)
def full(
    *, shape: OpenShape = None, ctx: Device = None, dtype: AnyType = torch.float32, value: Double
) -> Tensor:
    """An array in which every element is `value`."""
    return torch.full(shape or (), representable(value, dtype), dtype=dtype, device=ctx)


@operator("zeros_like", "_sparse_zeros_like", shape=all_alike)
def zeros_like(data: Tensor) -> Tensor:
    """Zeros with the shape and dtype of `data`."""
    return torch.zeros_like(data)


@operator("ones_like", shape=all_alike)
def ones_like(data: Tensor) -> Tensor:
    """Ones with the shape and dtype of `data`."""
    return torch.ones_like(data)
