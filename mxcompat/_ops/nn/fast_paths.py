"""Faster ways to compute some layers, each for the shapes and the device where it pays."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core.fast_paths import CONVOLUTION_AS_PRODUCT, MAX_POOLING_BY_AXES
from ..framework.registry import fast_path
from ..framework.rules import Params
from .convolution import convolution, window_counts
from .pooling import pooled_size, pooling

Run = Callable[..., Tensor]

# Below this many elements, the calls of a fast path cost more than it saves.
_FEW = 8192


@fast_path(convolution)
def _convolution_as_product(p: Params, run: Run) -> Run:
    """On a CPU oneDNN reorders the weights at each call, and a product reads them as they lie.

    That decides it where the weights far outweigh the data.
    """
    if len(p.kernel) != 2 or p.layout not in (None, "NCHW") or p.num_group != 1:
        return run
    counts = functools.lru_cache(64)(lambda sizes: window_counts(tuple(sizes), p))

    def convolve(data: Tensor, weight: Tensor, bias: Any = None) -> Tensor:
        if not data.is_cpu or data.dtype is not torch.float32 or not data.numel():
            return run(data, weight, bias)
        sizes = counts(data.shape[2:])
        if 2 * len(data) * math.prod(sizes) > p.num_filter:
            return run(data, weight, bias)
        CONVOLUTION_AS_PRODUCT.hits += 1
        patches = F.unfold(data, p.kernel, p.dilate or 1, p.pad or 0, p.stride or 1)
        return F.linear(patches.mT.contiguous(), weight.flatten(1), bias).mT.unflatten(2, sizes)

    return convolve


def _running_maximum(data: Tensor, axis: int, kernel: int, stride: int, pad: int, how: str) -> Any:
    """The maximum of each window along `axis`; None if a window starts beyond the data."""
    size = data.shape[axis]
    count = pooled_size(size, kernel, stride, pad, how)
    if (count - 1) * stride >= size:
        return None
    leading = (slice(None),) * axis
    # With `pad < kernel`, every window holds the element at its unpadded start.
    result = data[(*leading, slice(0, (count - 1) * stride + 1, stride))].clone()
    for offset in range(-pad, kernel - pad):
        first, stop = max(0, -(offset // stride)), min(count, (size - 1 - offset) // stride + 1)
        if offset and first < stop:
            part = result.narrow(axis, first, stop - first)
            taken = slice(first * stride + offset, (stop - 1) * stride + offset + 1, stride)
            torch.maximum(part, data[(*leading, taken)], out=part)
    return result


@fast_path(pooling)
def _maximum_by_axes(p: Params, run: Run) -> Run:
    """PyTorch always finds where each maximum lies, which only a gradient needs."""
    plain = p.pool_type == "max" and not p.global_pool and p.layout in (None, "NCHW")
    if not plain or len(p.kernel) != 2 or max(p.kernel) > 5:
        return run
    axes = list(zip((2, 3), p.kernel, p.stride or (1, 1), p.pad or (0, 0), strict=False))
    if any(pad >= kernel for _, kernel, _, pad in axes):
        return run

    def pool(data: Tensor) -> Tensor:
        if data.requires_grad or not data.is_cpu or data.numel() < _FEW:
            return run(data)
        result: Any = data
        for axis in axes:
            if (result := _running_maximum(result, *axis, p.pooling_convention)) is None:
                return run(data)
        MAX_POOLING_BY_AXES.hits += 1
        return result

    return pool
