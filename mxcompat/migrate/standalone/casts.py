"""The gradient that MXNet passes through integers, which PyTorch does not differentiate."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._ops.tensor.conversion import convert


class ThroughIntegers(torch.autograd.Function):
    """A cast to the integer `dtype` and back. The gradient is cast in the same way."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, dtype: torch.dtype) -> Tensor:
        ctx.dtype = dtype
        return convert(data, dtype).to(data.dtype)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return convert(grad, ctx.dtype).to(grad.dtype), None
