"""Resizing with OpenCV's sampling positions, filters and fixed-point rounding.

Each axis is a table of taps: for every new pixel, the old pixels that it reads and their weights.
"""

from __future__ import annotations

import functools
import math

import torch
from torch import Tensor

from ..contrib.checks import positive
from ..framework.cells import known, unknown
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike
from .layout import image_dims

NEAREST, LINEAR, CUBIC, AREA, LANCZOS = range(5)

#: For uint8 images, weights are whole multiples of one over this.
WEIGHT_UNIT = 2048


def resized_extent(height: int, width: int, size: Shape, keep_ratio: bool) -> tuple[int, int]:
    """The new height and width. `size` is (width, height), or one number."""
    if len(size) == 1 and keep_ratio:
        shorter = min(height, width)
        return height * size[0] // shorter, width * size[0] // shorter
    return size[-1], size[0]


def filter_taps(old: int, new: int, interp: int, clamp: bool) -> tuple[Tensor, Tensor]:
    """The taps of an interpolating filter. With `clamp`, linear ones stop at the edge pixels."""
    scale, steps = 1 / (new / old), torch.arange(new, dtype=torch.float64)
    if interp == AREA:
        first = (steps * scale).floor()
        fraction = (steps + 1 - (first + 1) * (new / old)).float().clamp(min=0).frac()
    else:
        position = ((steps + 0.5) * scale - 0.5).float()
        first, fraction = position.floor(), position - position.floor()
    radius = {CUBIC: 2, LANCZOS: 4}.get(interp, 1)
    if clamp and radius == 1:
        fraction = fraction * ((first >= 0) & (first < old - 1))
    reach = torch.arange(1 - radius, radius + 1)
    gap = (fraction[:, None] - reach).abs()
    if interp == CUBIC:
        near, far = (1.25 * gap - 2.25) * gap * gap + 1, ((3.75 - 0.75 * gap) * gap - 6) * gap + 3
        weights = torch.where(gap <= 1, near, far)
    elif interp == LANCZOS:
        weights = (gap.double().sinc() * (gap.double() / 4).sinc()).float()
        weights = weights / weights.sum(1, keepdim=True)
    else:
        weights = torch.stack([1 - fraction, fraction], 1)
    return (first.long()[:, None] + reach).clamp(0, old - 1), weights


def area_taps(old: int, new: int) -> tuple[Tensor, Tensor]:
    """The taps that shrink an axis: each old pixel counts by how much of it is covered."""
    scale = 1 / (new / old)
    start = torch.arange(new, dtype=torch.float64)[:, None] * scale
    index = start.floor() + torch.arange(math.ceil(scale) + (old % new > 0))
    covered = (start + scale).clamp(max=index + 1) - start.clamp(min=index)
    weights = covered * ((covered > 1e-3) & (index < old)) / (old - start).clamp(max=scale)
    return index.long().clamp(max=old - 1), weights.float()


def tap_terms(rows: Tensor, index: Tensor, weights: Tensor) -> list[Tensor]:
    """For each tap, the rows that it reads times its weights."""
    index, weights = index.to(rows.device), weights.to(rows.device, rows.dtype)
    taps = zip(index.T, weights.T, strict=True)
    return [rows.index_select(0, chosen).mul_(weight[:, None]) for chosen, weight in taps]


def _shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "size")
    if len(p.size) not in (1, 2):
        raise ValueError(f"size must be one number or (width, height), not {p.size}")
    if not NEAREST <= p.interp <= LANCZOS:
        raise ValueError(f"interp must be from 0 (nearest) to 4 (Lanczos), not {p.interp}")
    *batch, height, width, channels = image_dims(inputs[0])
    settled = known(height, width) or not p.keep_ratio
    extent = resized_extent(height, width, p.size, p.keep_ratio) if settled else unknown(2)
    outputs[0].unify((*batch, *extent, channels))


def _dtype(inputs: Types, outputs: Types, p: Params) -> None:
    all_alike(inputs, outputs, p)
    dtype = inputs[0].dtype
    if p.interp != NEAREST and not (dtype.is_floating_point or dtype is torch.uint8):
        raise ValueError("only uint8 and floating-point images can be interpolated")


@operator("_image_resize", shape=_shape, dtype=_dtype, numpy_names=["_npx__image_resize"])
def image_resize(
    data: Tensor, *, size: Shape = (), keep_ratio: bool = False, interp: int = 1
) -> Tensor:
    """Images at (width, height) `size`. With one number and `keep_ratio`, it is the shorter side.

    `interp` is 0 for nearest, 1 for linear, 2 for cubic, 3 for area and 4 for Lanczos.
    """
    *batch, old_height, old_width, channels = data.shape
    height, width = resized_extent(old_height, old_width, size, keep_ratio)
    if (height, width) == (old_height, old_width):
        return data
    if interp == NEAREST:
        for axis, old, new in (-3, old_height, height), (-2, old_width, width):
            index = (torch.arange(new, dtype=torch.float64) * (1 / (new / old))).long()
            data = data.index_select(axis, index.clamp(max=old - 1).to(data.device))
        return data
    halved = (old_height, old_width) == (2 * height, 2 * width) and channels in (1, 3, 4)
    averaged = interp == AREA and height <= old_height and width <= old_width and not halved
    if averaged:
        across, down = area_taps(old_width, width), area_taps(old_height, height)
    else:
        interp = LINEAR if interp == AREA and halved else interp
        across = filter_taps(old_width, width, interp, clamp=True)
        down = filter_taps(old_height, height, interp, clamp=False)
    fixed_point = data.dtype is torch.uint8 and not averaged
    dtype = torch.int32 if fixed_point else torch.promote_types(data.dtype, torch.float32)
    if fixed_point:
        across, down = ((index, (x * WEIGHT_UNIT).round()) for index, x in (across, down))

    columns = data.movedim(-2, 0).reshape(old_width, -1).to(dtype)
    columns = functools.reduce(Tensor.add_, tap_terms(columns, *across))
    rows = columns.reshape(width, -1, old_height, channels).transpose(0, 2).reshape(old_height, -1)
    if fixed_point and interp in (LINEAR, AREA):
        upper, lower = tap_terms(rows >> 4, *down)
        pixels = ((upper >> 16) + (lower >> 16) + 2) >> 2
    else:
        pixels = functools.reduce(Tensor.add_, tap_terms(rows, *down))
        if data.dtype is torch.uint8:
            if averaged and not (old_height % height or old_width % width):
                # Whole blocks have exact sums, and those decide the ties.
                block = (old_height // height) * (old_width // width)
                pixels = (pixels * block).round() * (1 / block)
            pixels = (pixels / WEIGHT_UNIT**2 if fixed_point else pixels).round().clamp(0, 255)
    return pixels.to(data.dtype).reshape(height, *batch, width, channels).movedim(0, -3)
