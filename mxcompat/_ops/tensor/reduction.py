"""Operators that reduce axes."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..framework.cells import Dims
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, forward
from .axes import normalize_axis


def reduced_axes(rank: int, axis: Shape | None, exclude: bool) -> list[int]:
    """The axes that a reduction removes. With no `axis`, all of them."""
    if not axis:
        return list(range(rank))
    named = [normalize_axis(item, rank) for item in axis]
    if len(set(named)) < len(named):
        raise ValueError(f"axis {axis} names an axis twice")
    return [i for i in range(rank) if (i in named) != exclude]


def reduce_axes(
    function: Any, data: Tensor, axis: Shape | None, keepdims: bool, exclude: bool
) -> Tensor:
    """`function(data, axes, keepdims)`, with MXNet's choice of axes, dtype and least shape."""
    axes = reduced_axes(data.ndim, axis, exclude)
    # PyTorch takes an empty list of axes to mean all of them.
    result = function(data, axes, keepdims) if axes else data
    if result.dtype != data.dtype:
        result = result.to(data.dtype)
    return result if result.ndim else result.unsqueeze(0)


@forward
def reduced_shape(p: Params, dims: Dims) -> Dims:
    """The shape rule for an operator with `axis`, `keepdims` and `exclude`."""
    axes = reduced_axes(len(dims), p.axis, p.exclude)
    kept = (1 if i in axes else n for i, n in enumerate(dims) if p.keepdims or i not in axes)
    return tuple(kept) or (1,)


@operator("sum", "sum_axis", "_sparse_sum", shape=reduced_shape)
def sum_(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The sum over `axis`, or with `exclude` over the other axes."""
    return reduce_axes(torch.sum, data, axis, keepdims, exclude)


@operator("mean", "_sparse_mean", shape=reduced_shape)
def mean(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The mean over `axis`, or with `exclude` over the other axes."""
    if data.is_floating_point():
        return reduce_axes(torch.mean, data, axis, keepdims, exclude)
    return reduce_axes(torch.mean, data.double(), axis, keepdims, exclude).to(data.dtype)
