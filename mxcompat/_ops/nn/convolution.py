"""Convolution and its transpose, over one to three spatial axes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..exporting import capturing, refuse_tracing
from ..framework.cells import Dims, Size, known
from ..framework.params import Shape, UInt, ULong
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .checks import (
    check_fits,
    check_range,
    dims_of,
    join_layout,
    kernel_rank,
    per_axis,
    split_layout,
    with_bias,
)

Layout = Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC"]
Tuning = Literal["fastest", "limited_workspace", "off"]


def sliding_windows(p: Params) -> list[tuple[int, int, int]]:
    """For each spatial axis: the extent of the dilated kernel, the stride and the padding."""
    rank = kernel_rank(p)
    dilate = per_axis(p, "dilate", rank, 1)
    extents = [(size - 1) * gap + 1 for size, gap in zip(p.kernel, dilate, strict=True)]
    stride, pad = per_axis(p, "stride", rank, 1), per_axis(p, "pad", rank, 0)
    return list(zip(extents, stride, pad, strict=True))


def window_counts(sizes: Sequence[Size], p: Params) -> Dims:
    """How many places the kernel takes along each of the spatial axes `sizes`."""
    counts = []
    for size, (extent, stride, pad) in zip(sizes, sliding_windows(p), strict=True):
        check_fits(extent, size, pad)
        keeps_size = stride == 1 and extent == 2 * pad + 1
        counts.append(size if keeps_size else (size + 2 * pad - extent) // stride + 1)
    return tuple(counts)


def _grouped_input(inputs: Shapes, p: Params) -> tuple[Size, Size, Dims]:
    """Check the groups and the bias, and split the data's sizes."""
    rank = kernel_rank(p) + 2
    check_range(p, "num_filter", 1)
    check_range(p, "num_group", 1)
    batch, channels, sizes = split_layout(dims_of(inputs[0], rank, rank), p.layout)
    for name, count in (("num_filter", p.num_filter), ("the number of channels", channels)):
        if known(count) and count % p.num_group:
            raise ValueError(f"num_group {p.num_group} does not divide {name}, {count}")
    for bias in inputs[2:]:
        bias.unify((p.num_filter,))
    return batch, channels, sizes


def _convolution_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, channels, sizes = _grouped_input(inputs, p)
    per_group = channels if p.num_group == 1 else channels // p.num_group
    inputs[1].unify(join_layout(p.num_filter, per_group, p.kernel, p.layout))
    outputs[0].unify(join_layout(batch, p.num_filter, window_counts(sizes, p), p.layout))
    # Where the stride is 1, the output's size tells the input's.
    counts = split_layout(outputs[0].dims, p.layout)[2]
    implied = [
        count + extent - 1 - 2 * pad if stride == 1 and known(count) else size
        for size, count, (extent, stride, pad) in zip(
            sizes, counts, sliding_windows(p), strict=True
        )
    ]
    inputs[0].unify(join_layout(batch, channels, implied, p.layout))


@operator(
    "Convolution",
    shape=_convolution_shape,
    inputs=with_bias,
    amp="low",
    amp_bfloat16="low",
    numpy_names=["_npx_convolution"],
)
def convolution(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    workspace: ULong = 1024,
    no_bias: bool = False,
    cudnn_tune: Tuning | None = None,
    cudnn_off: bool = False,
    layout: Layout | None = None,
) -> Tensor:
    """Slide `num_filter` kernels over `data`. The weight's axes follow `layout` too."""
    return convolve(data, weight, bias, stride, pad, dilate, num_group, layout)


@operator("Convolution_v1", shape=_convolution_shape, inputs=with_bias, amp="float32")
def convolution_v1(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    workspace: ULong = 1024,
    no_bias: bool = False,
    cudnn_tune: Tuning | None = None,
    cudnn_off: bool = False,
    layout: Literal["NCDHW", "NCHW", "NDHWC", "NHWC"] | None = None,
) -> Tensor:
    """The older name of `Convolution`."""
    return convolve(data, weight, bias, stride, pad, dilate, num_group, layout)


def suits_channels_last(
    data: Sequence[int],
    weight: Sequence[int],
    pad: Sequence[int],
    stride: Sequence[int],
    dilate: Sequence[int],
) -> bool:
    """Whether oneDNN can be trusted with these shapes in channels-last memory.

    With PyTorch 2.13 it gives wrong numbers where a stride leaves one column, and can crash on a
    dilated kernel that has one column. The weight gradient of a strided one-pixel kernel writes
    past its buffer where the channels do not fill a vector register.
    """
    margin, step, gap = pad[-1] if pad else 0, (stride or (1,))[-1], (dilate or (1,))[-1]
    if gap > 1 and weight[-1] == 1:
        return False
    if weight[1] < 16 and max(weight[2:]) == 1 and max(stride or (1,)) > 1:
        return False
    return step == 1 or data[-1] + 2 * margin > (weight[-1] - 1) * gap + step


def channels_first(*tensors: Tensor) -> list[Tensor]:
    """Copies in that layout. `contiguous` would keep the strides of a shape that fits both."""
    return [tensor.clone(memory_format=torch.contiguous_format) for tensor in tensors]


def convolve(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    pad: Sequence[int],
    dilate: Sequence[int],
    groups: int,
    layout: str | None,
) -> Tensor:
    """A convolution in any layout. Empty settings stand for the defaults."""
    channels_last = layout in ("NHWC", "NDHWC")
    if channels_last:
        data, weight = data.movedim(-1, 1), weight.movedim(-1, 1)
    # An exported program must not ask about its sizes, so it always takes the safe layout.
    if data.is_cpu and (
        capturing() or not suits_channels_last(data.shape, weight.shape, pad, stride, dilate)
    ):
        data, weight = channels_first(data, weight)
    function = (F.conv1d, F.conv2d, F.conv3d)[data.ndim - 3]
    output = function(data, weight, bias, stride or 1, pad or 0, dilate or 1, groups)
    return output.movedim(1, -1) if channels_last else output


def _deconvolution_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, channels, sizes = _grouped_input(inputs, p)
    inputs[1].unify(join_layout(channels, p.num_filter // p.num_group, p.kernel, p.layout))
    targets = per_axis(p, "target_shape", len(sizes), 1) if any(p.target_shape) else None
    adj, grown = per_axis(p, "adj", len(sizes), 0), []
    for axis, (extent, stride, pad) in enumerate(sliding_windows(p)):
        full = stride * (sizes[axis] - 1) + extent
        extra = adj[axis] if targets is None else (full - targets[axis]) % 2
        grown.append(full - 2 * pad + extra if targets is None else targets[axis])
        if known(full) and targets is not None and targets[axis] > full:
            raise ValueError(f"target_shape {targets} is larger than the kernel can reach, {full}")
        if known(extra) and extra >= stride:
            raise ValueError(f"adj would be {extra}, which is not less than the stride, {stride}")
    outputs[0].unify(join_layout(batch, p.num_filter, grown, p.layout))


@operator(
    "Deconvolution",
    shape=_deconvolution_shape,
    inputs=with_bias,
    amp="low",
    numpy_names=["_npx_deconvolution"],
)
def deconvolution(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    adj: Shape = (),
    target_shape: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    workspace: ULong = 512,
    no_bias: bool = True,
    cudnn_tune: Tuning | None = None,
    cudnn_off: bool = False,
    layout: Layout | None = None,
) -> Tensor:
    """The transpose of `Convolution`. `adj` lengthens the output at its far edges.

    A `target_shape` replaces `pad` and `adj` with those that give that output size.
    """
    channels_last = layout in ("NHWC", "NDHWC")
    if channels_last:
        data, weight = data.movedim(-1, 1), weight.movedim(-1, 1)
    ones = (1,) * len(kernel)
    stride, dilate = stride or ones, dilate or ones
    if any(target_shape):
        refuse_tracing()
        surplus = [
            stride[i] * (size - 1) + dilate[i] * (kernel[i] - 1) + 1 - target_shape[i]
            for i, size in enumerate(data.shape[2:])
        ]
        pad, adj = tuple((n + 1) // 2 for n in surplus), tuple(n % 2 for n in surplus)
    # The gradients of these are convolutions that may fail `suits_channels_last`.
    if data.is_cpu and (data.shape[-1] == 1 or max(kernel) == 1 < max(stride)):
        data, weight = channels_first(data, weight)
    elif data.is_cpu:  # PyTorch 2.13 misreads some transposed weights, and refuses others.
        weight = weight.contiguous()
    function = (F.conv_transpose1d, F.conv_transpose2d, F.conv_transpose3d)[len(kernel) - 1]
    output = function(data, weight, bias, stride, pad or 0, adj or 0, num_group, dilate)
    return output.movedim(1, -1) if channels_last else output
