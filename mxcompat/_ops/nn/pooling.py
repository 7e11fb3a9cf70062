"""Pooling over one to three spatial axes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..exporting import exporting_to_onnx
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .checks import check_fits, dims_of, floats_alike, join_layout, kernel_rank, split_layout


def pooled_size(size: Any, kernel: int, stride: int, pad: int, convention: str) -> Any:
    """The number of windows along one axis."""
    if convention == "same":
        return (size + stride - 1) // stride
    slack = stride - 1 if convention == "full" else 0
    return (size + 2 * pad - kernel + slack) // stride + 1


def _pooled_shape(inputs: Shapes, outputs: Shapes, p: Params, layout: str | None = None) -> None:
    if p.global_pool:
        batch, channels, sizes = split_layout(dims_of(inputs[0], 3, 5), layout)
        outputs[0].unify(join_layout(batch, channels, [1] * len(sizes), layout))
        return
    rank = kernel_rank(p)
    strides, pads = p.stride or (1,) * rank, p.pad or (0,) * rank
    if min(len(strides), len(pads)) < rank or min(strides) < 1 or min(pads) < 0:
        raise ValueError(f"stride {p.stride} and pad {p.pad} do not suit the kernel {p.kernel}")
    if p.pooling_convention == "same" and (rank > 1 or any(pads)):
        raise ValueError("the convention 'same' is for one spatial axis, and takes no pad")
    batch, channels, sizes = split_layout(dims_of(inputs[0], rank + 2, rank + 2), layout)
    counts = []
    for size, kernel, stride, pad in zip(sizes, p.kernel, strides, pads, strict=False):
        check_fits(kernel, size, pad)
        counts.append(pooled_size(size, kernel, stride, pad, p.pooling_convention))
    outputs[0].unify(join_layout(batch, channels, counts, layout))


def _pooling_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.pool_type == "lp" and p.p_value not in (1, 2, 3):
        raise ValueError(f"pool_type 'lp' needs a p_value of 1, 2 or 3, not {p.p_value}")
    if len(p.kernel) > 3:
        raise ValueError(f"the kernel has at most 3 axes, not {len(p.kernel)}")
    _pooled_shape(inputs, outputs, p, p.layout)


def window_overhang(
    data: Tensor, kernel: Sequence[int], stride: Sequence[int], pad: Sequence[int], convention: str
) -> list[int]:
    """How far the last window reaches past the padded end of each spatial axis."""
    overhang = []
    for size, k, s, p in zip(data.shape[2:], kernel, stride, pad, strict=False):
        excess = (pooled_size(size, k, s, p, convention) - 1) * s + k - size - 2 * p
        overhang.append((excess + abs(excess)) // 2)  # `max` would fix the size in an export.
    return overhang


def pad_spatial(data: Tensor, before: Sequence[int], after: Sequence[int], value: float) -> Tensor:
    """`data` with `value` added around its trailing axes."""
    pairs = reversed(list(zip(before, after, strict=False)))
    return F.pad(data, [width for pair in pairs for width in pair], value=value)


def pool_windows(
    data: Tensor,
    kind: str,
    kernel: tuple[int, ...],
    stride: tuple[int, ...],
    pad: tuple[int, ...],
    convention: str = "valid",
    count_pad: bool = True,
) -> Tensor:
    """The `max`, `avg` or `sum` of each window of a channels-first array."""
    if len(kernel) == 1:
        settings = (1, *kernel), (1, *stride), (0, *pad), convention, count_pad
        return pool_windows(data.unsqueeze(2), kind, *settings).squeeze(2)
    if data.ndim == 5 and kind != "max" and data.is_cpu and data.element_size() < 4:
        # PyTorch has no half-precision kernel for this.
        wide = pool_windows(data.float(), kind, kernel, stride, pad, convention, count_pad)
        return wide.to(data.dtype)

    # PyTorch drops a window that starts in the padding, and limits the pad and the kernel.
    native = convention != "same" and not (kind == "sum" and exporting_to_onnx())
    for size, k, s, p in zip(data.shape[2:], kernel, stride, pad, strict=True):
        native = native and (convention == "valid" or s + p <= k) and 2 * p <= k <= size
    if native:
        return native_pool(data, kind, kernel, stride, pad, convention == "full", count_pad)

    overhang = window_overhang(data, kernel, stride, pad, convention)
    after = [p + extra for p, extra in zip(pad, overhang, strict=True)]
    if kind == "max":
        padded = pad_spatial(data, pad, after, torch.finfo(data.dtype).min)
        return native_pool(padded, "max", kernel, stride)
    sums = native_pool(pad_spatial(data, pad, after, 0), "sum", kernel, stride)
    if kind == "sum":
        return sums
    counted = pad_spatial(data.new_ones(1, 1, *data.shape[2:]), pad, pad, int(count_pad))
    counted = pad_spatial(counted, [0] * len(pad), overhang, 0)
    return sums / native_pool(counted, "sum", kernel, stride).clamp(min=1)


def native_pool(
    data: Tensor,
    kind: str,
    kernel: tuple[int, ...],
    stride: tuple[int, ...],
    pad: tuple[int, ...] | int = 0,
    ceil: bool = False,
    count_pad: bool = True,
) -> Tensor:
    """PyTorch's pooling, over two or three axes."""
    if kind == "max":
        largest = torch.max_pool2d if data.ndim == 4 else torch.max_pool3d
        return largest(data, kernel, stride, pad, 1, ceil)
    average = F.avg_pool2d if data.ndim == 4 else F.avg_pool3d
    if kind == "sum" and exporting_to_onnx():  # Its averages take no divisor. Nothing is padded.
        return average(data, kernel, stride) * math.prod(kernel)
    return average(data, kernel, stride, pad, ceil, count_pad, 1 if kind == "sum" else None)


def pool_globally(data: Tensor, kind: str) -> Tensor:
    """The `max`, `avg` or `sum` of each channel. Of tied maxima, the first takes the gradient."""
    axes = tuple(range(2, data.ndim))
    if kind == "max":
        return data.flatten(2).max(2).values.reshape(data.shape[:2] + (1,) * len(axes))
    return data.mean(axes, keepdim=True) if kind == "avg" else data.sum(axes, keepdim=True)


@operator(
    "Pooling",
    shape=_pooling_shape,
    dtype=floats_alike,
    all_outputs=lambda p: 2 if p.pool_type == "max" else 1,
    amp_bfloat16="any",
    numpy_names=["_npx_pooling"],
)
def pooling(
    data: Tensor,
    *,
    kernel: Shape = (),
    pool_type: Literal["avg", "lp", "max", "sum"] = "max",
    global_pool: bool = False,
    cudnn_off: bool = False,
    pooling_convention: Literal["full", "same", "valid"] = "valid",
    stride: Shape = (),
    pad: Shape = (),
    p_value: int | None = None,
    count_include_pad: bool | None = None,
    layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | None = None,
) -> Tensor:
    """Reduce each window, or each whole channel with `global_pool`. The stride defaults to 1.

    The convention `full` adds a last, partial window where the stride leaves a remainder.
    `lp` is the `p_value`-th root of the sum of that power.
    """
    channels_last = layout in ("NWC", "NHWC", "NDHWC")
    if channels_last:
        data = data.movedim(-1, 1)
    kind, power = ("sum", p_value or 1) if pool_type == "lp" else (pool_type, 1)
    if power > 1:
        data = data**power
    if global_pool:
        output = pool_globally(data, kind)
    else:
        rank = len(kernel)
        stride, pad = stride[:rank] or (1,) * rank, pad[:rank] or (0,) * rank
        count_pad = count_include_pad is not False
        output = pool_windows(data, kind, kernel, stride, pad, pooling_convention, count_pad)
    if power > 1:
        output = output.sign() * output.abs() ** (1 / power)
    return output.movedim(1, -1) if channels_last else output


class MaximumOfTies(torch.autograd.Function):
    """The maximum along the last axis, whose whole gradient goes to each tied element."""

    @staticmethod
    def forward(ctx: Any, windows: Tensor) -> Tensor:
        """The maxima."""
        largest = windows.amax(-1)
        ctx.save_for_backward(windows, largest)
        return largest

    @staticmethod
    def backward(ctx: Any, head: Tensor) -> Tensor:
        """`head`, wherever an element equals its maximum."""
        windows, largest = ctx.saved_tensors
        return head.unsqueeze(-1) * (windows == largest.unsqueeze(-1))


@operator("Pooling_v1", shape=_pooled_shape, dtype=floats_alike)
def pooling_v1(
    data: Tensor,
    *,
    kernel: Shape = (),
    pool_type: Literal["avg", "max", "sum"] = "max",
    global_pool: bool = False,
    pooling_convention: Literal["full", "valid"] = "valid",
    stride: Shape = (),
    pad: Shape = (),
) -> Tensor:
    """The older `Pooling`, whose padding is zeros even for `max`.

    `avg` always divides by the whole kernel, and every tied maximum takes the gradient.
    """
    rank = data.ndim - 2
    if global_pool:
        kernel, stride, pad = tuple(data.shape[2:]), (), ()
    stride, pad = stride[:rank] or (1,) * rank, pad[:rank] or (0,) * rank
    overhang = window_overhang(data, kernel, stride, pad, pooling_convention)
    filler = torch.finfo(data.dtype).min if pool_type == "max" else 0
    data = pad_spatial(pad_spatial(data, pad, pad, 0), [0] * rank, overhang, filler)
    if pool_type != "max":
        sums = pool_windows(data, "sum", kernel, stride, (0,) * rank)
        return sums / math.prod(kernel) if pool_type == "avg" else sums
    for axis in range(rank):
        data = data.unfold(2 + axis, kernel[axis], stride[axis])
    return MaximumOfTies.apply(data.flatten(-rank))
