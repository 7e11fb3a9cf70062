"""Operators that change an array's dtype or its gradient, but not its arrangement."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.params import AnyType
from ..framework.registry import operator
from ..framework.rules import all_alike, output_dtype


def convert(data: Tensor, dtype: torch.dtype) -> Tensor:
    """`data` as `dtype`. Floats too large for 8 bits wrap around, on every device."""
    if data.is_floating_point() and dtype in (torch.uint8, torch.int8):
        data = data.to(torch.int32)
    return data.to(dtype)


@operator("Cast", "cast", shape=all_alike, dtype=output_dtype())
def cast(data: Tensor, *, dtype: AnyType) -> Tensor:
    """The same values with another dtype."""
    return convert(data, dtype)


@operator("_copy", "identity", shape=all_alike)
def identity(data: Tensor) -> Tensor:
    """A copy."""
    return data


@operator("BlockGrad", "stop_gradient", "_sparse_stop_gradient", shape=all_alike)
def stop_gradient(data: Tensor) -> Tensor:
    """A copy, through which no gradient flows."""
    return data.detach()
