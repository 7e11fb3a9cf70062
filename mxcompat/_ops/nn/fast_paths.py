"""Faster ways to compute some layers, each for the shapes and the device where it pays."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core import torch_internals, versions
from ..._core.fast_paths import CONVOLUTION_AS_PRODUCT, MAX_POOLING_BY_AXES, PACKED_LAYERS
from ..._core.packing import packed_weight
from ..framework.registry import fast_path
from ..framework.rules import Params
from . import fast_products
from .convolution import convolution, suits_channels_last, window_counts
from .dense import fully_connected
from .pooling import pooled_size, pooling

Run = Callable[..., Tensor]

# Below this many elements, the calls of a fast path cost more than it saves.
_FEW = 8192


def _can_pack(data: Tensor, weight: Tensor, bias: Tensor | None) -> bool:
    """Whether this is inference with enough weights to repay starting a oneDNN call."""
    if weight.numel() < 2**18 or data.requires_grad or weight.requires_grad:
        return False
    if bias is not None and (bias.requires_grad or bias.ndim != 1):
        return False
    suits = data.is_cpu and data.dtype is torch.float32 and weight.is_contiguous()
    return suits and bool(torch.backends.mkldnn.enabled) and PACKED_LAYERS.is_supported()


def _with_packed_weight(
    data: Tensor, weight: Tensor, bias: Tensor | None, geometry: torch_internals.Geometry
) -> Tensor:
    """A convolution of channels-last data. Only a weight that is used again is worth packing."""
    PACKED_LAYERS.hits += 1
    kept = versions.derived_from(weight)
    if "used" in kept:
        weight = packed_weight(
            weight, geometry, data.shape, torch_internals.pack_convolution_weight
        )
    kept["used"] = True
    bias = None if bias is None else bias.contiguous()
    return torch_internals.fused_convolution(data, weight, bias, *geometry, "none", [], "")


@fast_path(fully_connected)
def _packed_dense_layer(p: Params, run: Run) -> Run:
    """A matrix product packs the weights at each call, which only many rows can repay."""

    def unpacked(data: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        if not fast_products.suits(data, weight) or (bias is not None and bias.ndim != 1):
            return run(data, weight, bias)
        return fast_products.linear(data.flatten(1) if p.flatten else data, weight, bias)

    def dense(data: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
        if not _can_pack(data, weight, bias):
            return unpacked(data, weight, bias)
        rows = data.numel() // weight.shape[1]
        if not 2 <= rows <= 512:
            return unpacked(data, weight, bias)
        # Of oneDNN's kernels, that for a convolution of single pixels is the fastest at this.
        pixels = data.contiguous().view(1, 1, rows, -1).permute(0, 3, 1, 2)
        geometry = (0, 0), (1, 1), (1, 1), 1
        result = _with_packed_weight(pixels, weight.view(*weight.shape, 1, 1), bias, geometry)
        kept = data.shape[:1] if p.flatten else data.shape[:-1]
        return result.permute(0, 2, 3, 1).reshape(*kept, p.num_hidden)

    return dense


@fast_path(convolution)
def _convolution_of_few_pixels(p: Params, run: Run) -> Run:
    """On a CPU oneDNN reorders the weights at each call, which tells where they outweigh the data.

    Inference keeps them packed, and a matrix product reads them as they lie.
    """
    if len(p.kernel) != 2 or p.layout not in (None, "NCHW") or p.num_group != 1:
        return run
    counts = functools.lru_cache(64)(lambda sizes: window_counts(tuple(sizes), p))
    geometry = p.pad or (0, 0), p.stride or (1, 1), p.dilate or (1, 1), 1

    def convolve(data: Tensor, weight: Tensor, bias: Any = None) -> Tensor:
        if not data.is_cpu or data.dtype is not torch.float32 or not data.numel():
            return run(data, weight, bias)
        sizes = counts(data.shape[2:])
        if 2 * len(data) * math.prod(sizes) > p.num_filter:
            return run(data, weight, bias)
        if _can_pack(data, weight, bias) and suits_channels_last(
            data.shape, weight.shape, *geometry[:3]
        ):
            data = data.contiguous(memory_format=torch.channels_last)
            return _with_packed_weight(data, weight, bias, geometry)
        CONVOLUTION_AS_PRODUCT.hits += 1
        patches = F.unfold(data, p.kernel, p.dilate or 1, p.pad or 0, p.stride or 1)
        result = fast_products.linear(patches.mT.contiguous(), weight.flatten(1), bias)
        return result.mT.unflatten(2, sizes)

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
