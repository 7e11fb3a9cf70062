"""Large matrix products by oneDNN, on the CPUs where PyTorch's BLAS takes twice its time."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core import torch_internals
from ..._core.fast_paths import ONEDNN_PRODUCTS
from ..exporting import capturing

_LEAST_MULTIPLICATIONS = 2**23
_LEAST_SIZE = 8

# oneDNN spends milliseconds and megabytes on the kernels for each shape, so only the first shapes
# get them. None gives up its place, so that a repeated call rounds as it did before.
_MOST_SHAPES = 24
_shapes: set[tuple[int, ...]] = set()


class _Linear(torch.autograd.Function):
    """`F.linear` of matrices."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        of_data, of_weight, _ = ctx.needs_input_grad
        ctx.save_for_backward(data if of_weight else None, weight if of_data else None)
        return torch_internals.onednn_linear(data, weight, bias)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        data, weight = ctx.saved_tensors
        return (
            None if weight is None else _Linear.apply(grad, weight.T, None),
            None if data is None else _sum_of_outer_products(grad, data),
            grad.sum(0) if ctx.needs_input_grad[2] else None,
        )


def _sum_of_outer_products(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs.T @ rhs`, the way round that copies less: a transposed first factor is copied."""
    if lhs.numel() <= rhs.numel() + lhs.shape[1] * rhs.shape[1]:
        return _Linear.apply(lhs.T, rhs.T, None)
    return _Linear.apply(rhs.T, lhs.T, None).T.contiguous()


def suits(data: Tensor, weight: Tensor) -> bool:
    """Whether oneDNN takes `data @ weight.T`."""
    if data.numel() * weight.shape[0] < _LEAST_MULTIPLICATIONS or capturing():
        return False
    if not (data.is_cpu and data.dtype is torch.float32 and torch.backends.mkldnn.enabled):
        return False
    shape = data.numel() // weight.shape[1], *weight.shape
    if min(shape) < _LEAST_SIZE or not ONEDNN_PRODUCTS.is_active:
        return False
    if len(_shapes) < _MOST_SHAPES:
        _shapes.add(shape)
    return shape in _shapes


def linear(data: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear`, by whichever library suits it."""
    if not suits(data, weight):
        return F.linear(data, weight, bias)
    ONEDNN_PRODUCTS.hits += 1
    return _Linear.apply(data.flatten(0, -2), weight, bias).unflatten(0, data.shape[:-1])


def transposed_product(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs.T @ rhs` of matrices, by whichever library suits it."""
    return _sum_of_outer_products(lhs, rhs) if suits(lhs.T, rhs.T) else lhs.T @ rhs
