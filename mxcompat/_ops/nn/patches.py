"""Operators on the patches of an image: im2col, col2im and Correlation."""

from __future__ import annotations

import itertools
import math

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.cells import known
from ..framework.params import Shape, UInt
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .checks import check_range, dims_of, floats_alike, kernel_rank, per_axis
from .convolution import window_counts
from .pooling import pad_spatial


def _im2col_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    rank = kernel_rank(p) + 2
    batch, channels, *sizes = dims_of(inputs[0], rank, rank)
    outputs[0].unify((batch, channels * math.prod(p.kernel), math.prod(window_counts(sizes, p))))


@operator("im2col", shape=_im2col_shape)
def im2col(
    data: Tensor, *, kernel: Shape, stride: Shape = (), dilate: Shape = (), pad: Shape = ()
) -> Tensor:
    """A column for each place that a convolution's kernel takes, holding what lies under it."""
    rank = len(kernel)
    stride, dilate = stride or (1,) * rank, dilate or (1,) * rank
    data = pad_spatial(data, pad, pad, 0)
    for axis in range(rank):
        extent = (kernel[axis] - 1) * dilate[axis] + 1
        data = data.unfold(2 + axis, extent, stride[axis])[..., :: dilate[axis]]
    return data.flatten(2, 1 + rank).movedim(2, -1).flatten(1, -2)


def _col2im_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    sizes, volume = per_axis(p, "output_size", kernel_rank(p), 1), math.prod(p.kernel)
    batch, rows, _ = dims_of(inputs[0], 3, 3)
    if known(rows) and rows % volume:
        raise ValueError(f"the {rows} rows are no multiple of the kernel's {volume} elements")
    inputs[0].unify((batch, rows, math.prod(window_counts(sizes, p))))
    outputs[0].unify((batch, rows // volume, *sizes))


@operator("col2im", shape=_col2im_shape)
def col2im(
    data: Tensor,
    *,
    output_size: Shape,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
) -> Tensor:
    """The transpose of `im2col`: each column is added back to the pixels that it came from."""
    # Pixels are numbered from 1, so that slot 0 collects the padding.
    count = math.prod(output_size)
    pixels = torch.arange(1, count + 1, device=data.device).reshape(1, 1, *output_size)
    slots = im2col(pixels, kernel=kernel, stride=stride, dilate=dilate, pad=pad).flatten()
    values = data.unflatten(1, (-1, math.prod(kernel))).flatten(2)
    totals = data.new_zeros(*values.shape[:2], count + 1).index_add(2, slots, values)
    return totals[:, :, 1:].unflatten(2, output_size)


def _correlation_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "stride1", 1)
    check_range(p, "stride2", 1)
    if p.kernel_size % 2 == 0:
        raise ValueError(f"kernel_size must be odd, not {p.kernel_size}")
    inputs[1].unify(inputs[0])
    batch, _, *sizes = dims_of(inputs[0], 4, 4, "data1")
    reach = 2 * p.max_displacement + p.kernel_size - 2 * p.pad_size
    if any(known(size) and size < reach for size in sizes):
        raise ValueError(f"the kernel and its displacements need images of size {reach} or more")
    shifts = (p.max_displacement // p.stride2 * 2 + 1) ** 2
    outputs[0].unify((batch, shifts, *((size - reach) // p.stride1 + 1 for size in sizes)))


@operator("Correlation", shape=_correlation_shape, dtype=floats_alike, all_outputs=3, amp="widest")
def correlation(
    data1: Tensor,
    data2: Tensor,
    *,
    kernel_size: UInt = 1,
    max_displacement: UInt = 1,
    stride1: UInt = 1,
    stride2: UInt = 1,
    pad_size: UInt = 0,
    is_multiply: bool = True,
) -> Tensor:
    """Compare patches of `data1` with displaced patches of `data2`, as FlowNet does.

    There is a channel for each displacement, in steps of `stride2`. It holds the mean product of
    the two patches, or their mean absolute difference if not `is_multiply`.
    """
    first, second = F.pad(data1, (pad_size - max_displacement,) * 4), F.pad(data2, (pad_size,) * 4)
    height, width = first.shape[2:]
    starts = range(max_displacement % stride2, 2 * max_displacement + 1, stride2)
    maps = []
    for top, left in itertools.product(starts, starts):
        shifted = second[:, :, top : top + height, left : left + width]
        if is_multiply:
            maps.append((first * shifted).mean(1))
        else:
            gap = first - shifted
            maps.append(torch.where(gap >= 0, gap, -gap).mean(1))  # The slope at 0 is 1.
    return F.avg_pool2d(torch.stack(maps, 1), kernel_size, stride1)
