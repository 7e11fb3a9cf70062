"""Arithmetic with a number, without PyTorch's conversion of that number at each call."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor

from ..._core.fast_paths import SCALAR_TENSORS
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .scalars import div_scalar, minus_scalar, mul_scalar, plus_scalar, representable, rminus_scalar


def _with_scalar_tensor(combine: Kernel) -> Callable[[Params, Kernel], Kernel]:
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
