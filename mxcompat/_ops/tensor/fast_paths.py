"""Faster ways to combine an array with numbers on a CPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core.fast_paths import CLIP_MASKS, SCALAR_TENSORS
from ..._core.torch_internals import where_positive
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
    """`torch.where`, on which the definition rests, is many times slower than a vectorized mask."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, plain: Kernel) -> Tensor:
        result = plain(data.detach())
        ctx.save_for_backward(torch.eq(result, data, out=torch.empty_like(data)))
        return result

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return where_positive(ctx.saved_tensors[0], grad), None


@fast_path(clip)
def _clip_by_mask(p: Params, plain: Kernel) -> Kernel:
    def kernel(data: Tensor) -> Tensor:
        if not (data.requires_grad and data.is_cpu and data.numel() >= 2048):
            return plain(data)
        CLIP_MASKS.hits += 1
        return _Clip.apply(data, plain)

    return kernel if p.a_min <= p.a_max else plain
