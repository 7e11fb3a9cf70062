"""Faster ways to combine an array with numbers on a CPU."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core.fast_paths import CLIP_GRADIENT, SCALAR_TENSORS
from ..._core.torch_internals import where_between
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .scalars import div_scalar, minus_scalar, mul_scalar, plus_scalar, representable, rminus_scalar
from .unary import clip


def _with_scalar_tensor(combine: Kernel) -> Callable[[Params, Kernel], Kernel]:
    """PyTorch converts a Python number anew at each call, which takes as long as a small sum."""

    def make(p: Params, plain: Kernel) -> Kernel:
        number: Tensor | None = None

        def kernel(data: Tensor) -> Tensor:
            nonlocal number
            if data.dtype is not torch.float32 or not data.is_cpu:
                return plain(data)
            if number is None:
                value = representable(p.scalar, torch.float32)
                number = torch.scalar_tensor(value, dtype=torch.float32, device="cpu")
            SCALAR_TENSORS.hits += 1
            return combine(data, number)

        return kernel

    return make


fast_path(plus_scalar)(_with_scalar_tensor(torch.add))
fast_path(minus_scalar)(_with_scalar_tensor(torch.sub))
fast_path(rminus_scalar)(_with_scalar_tensor(torch.rsub))
fast_path(mul_scalar)(_with_scalar_tensor(torch.mul))
fast_path(div_scalar)(_with_scalar_tensor(torch.div))


class _Clip(torch.autograd.Function):
    """`torch.where`, on which the definition rests, is many times slower than these kernels."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, plain: Kernel, outside: tuple[float, float]) -> Tensor:
        ctx.save_for_backward(data)
        ctx.outside = outside
        return plain(data.detach())

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        low, high = ctx.outside
        return where_between(ctx.saved_tensors[0], low, high, grad), None, None


def _next_float32(bound: float, direction: int) -> float:
    """The nearest float32 beyond `bound`. Subnormal ones may compare as 0, so they are skipped."""
    limits = np.finfo(np.float32)
    beyond = np.nextafter(np.float32(bound), direction * limits.max) if bound else 0
    return float(beyond or direction * limits.tiny)


@fast_path(clip)
def _clip_by_hardtanh(p: Params, plain: Kernel) -> Kernel:
    if not -1e38 < p.a_min <= p.a_max < 1e38:
        return plain
    # The gradient passes at the bounds themselves, where that of hardtanh does not.
    outside = _next_float32(p.a_min, -1), _next_float32(p.a_max, 1)

    def kernel(data: Tensor) -> Tensor:
        suits = data.requires_grad and data.is_cpu and data.dtype is torch.float32
        # At a NaN, the gradient of hardtanh depends on whether its loop is vectorized.
        if not suits or data.numel() < 2048 or math.isnan(data.detach().sum()):
            return plain(data)
        CLIP_GRADIENT.hits += 1
        return _Clip.apply(data, plain, outside)

    return kernel
