"""Operators that enlarge an array: broadcasting, repeating and padding."""

from __future__ import annotations

import math
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..framework.cells import Dims, known, unify
from ..framework.params import Double, Shape
from ..framework.registry import operator
from ..framework.rules import Params, declared, forward, like_input
from .axes import distinct_axes, replace_axis, size_along
from .scalars import representable


def _stretched(dims: Dims, target: Dims) -> Dims:
    if len(dims) != len(target) or any(
        known(size, wanted) and size not in (1, wanted)
        for size, wanted in zip(dims, target, strict=True)
    ):
        raise ValueError(f"shape {dims} cannot be broadcast to {target}")
    return target


@forward
def _broadcast_to_shape(p: Params, dims: Dims) -> Dims:
    kept = dict(enumerate(dims))
    return _stretched(dims, tuple(size or kept.get(i, 0) for i, size in enumerate(p.shape)))


@operator("broadcast_to", shape=_broadcast_to_shape)
def broadcast_to(data: Tensor, *, shape: Shape = ()) -> Tensor:
    """Stretch axes of size 1 to `shape`, in which 0 keeps a size."""
    return data.expand([size or -1 for size in shape])


def with_sizes(dims: Dims, axes: Shape, sizes: Dims) -> Dims:
    """`dims`, with `sizes` at `axes`."""
    for axis, size in zip(axes, sizes, strict=True):
        dims = replace_axis(dims, axis, size)
    return dims


def _stretched_axes(dims: Dims, axes: Shape, sizes: Dims) -> Dims:
    if len(axes) != len(sizes):
        raise ValueError(f"the axes {axes} need one size each, not {sizes}")
    if not all(unify(dims[axis], 1) for axis in distinct_axes(axes, len(dims))):
        raise ValueError(f"the axes {axes} must have size 1")
    return with_sizes(dims, axes, sizes)


@operator(
    "broadcast_axis",
    "broadcast_axes",
    shape=forward(lambda p, dims: _stretched_axes(dims, p.axis, p.size)),
)
def broadcast_axis(data: Tensor, *, axis: Shape = (), size: Shape = ()) -> Tensor:
    """Stretch each of `axis` from 1 to the matching `size`."""
    return data.expand(with_sizes(data.shape, axis, size))


@forward
def _broadcast_like_shape(p: Params, lhs: Dims, rhs: Dims) -> Dims:
    if p.lhs_axes is None or p.rhs_axes is None:
        return _stretched(lhs, rhs)
    if not p.lhs_axes:
        raise ValueError("lhs_axes must name at least one axis")
    return _stretched_axes(lhs, p.lhs_axes, tuple(size_along(rhs, axis) for axis in p.rhs_axes))


@operator("broadcast_like", shape=_broadcast_like_shape, dtype=like_input(0))
def broadcast_like(
    lhs: Tensor, rhs: Tensor, *, lhs_axes: Shape | None = None, rhs_axes: Shape | None = None
) -> Tensor:
    """Stretch `lhs` to the shape of `rhs`, or its `lhs_axes` to the sizes of `rhs_axes`."""
    if lhs_axes is None or rhs_axes is None:
        return lhs.expand_as(rhs)
    return lhs.expand(with_sizes(lhs.shape, lhs_axes, tuple(rhs.shape[i] for i in rhs_axes)))


@forward
def _tile_shape(p: Params, dims: Dims) -> Dims:
    if not known(*declared(p.reps) or ()):
        raise ValueError(f"reps must be positive, not {p.reps}")
    rank = max(len(dims), len(p.reps))
    sizes, counts = ((1,) * (rank - len(x)) + x for x in (dims, p.reps))
    return tuple(size * count for size, count in zip(sizes, counts, strict=True))


@operator("tile", shape=_tile_shape, numpy_names=["_npi_tile"])
def tile(data: Tensor, *, reps: Shape) -> Tensor:
    """Repeat the whole array. `reps` is matched with the last axes."""
    return data.tile(reps)


@forward
def _repeat_shape(p: Params, dims: Dims) -> Dims:
    if p.axis is None:
        return (math.prod(dims) * p.repeats,)
    return replace_axis(dims, p.axis, size_along(dims, p.axis) * p.repeats)


@operator("repeat", shape=_repeat_shape, numpy_names=["_np_repeat"])
def repeat_elements(data: Tensor, *, repeats: int, axis: int | None = None) -> Tensor:
    """Repeat each element along `axis`, or in the flattened array."""
    return data.repeat_interleave(repeats, axis)


@forward
def _pad_shape(p: Params, dims: Dims) -> Dims:
    widths = p.pad_width
    if len(dims) not in (4, 5) or len(widths) != 2 * len(dims):
        raise ValueError(f"data needs 4 or 5 axes, and two widths for each; pad_width is {widths}")
    if any(widths[:4]) or min(widths) < 0:
        raise ValueError(f"pad_width {widths} must start with four zeros, and not be negative")
    sides = list(zip(dims, widths[::2], widths[1::2], strict=True))[2:]
    if p.mode == "reflect" and any(known(size) and max(pair) >= size for size, *pair in sides):
        raise ValueError(f"a reflection must be narrower than its axis; pad_width is {widths}")
    return (*dims[:2], *(size + sum(pair) if any(pair) else size for size, *pair in sides))


@operator("Pad", "pad", shape=_pad_shape)
def pad_borders(
    data: Tensor,
    *,
    mode: Literal["constant", "edge", "reflect"],
    pad_width: Shape,
    constant_value: Double = 0,
) -> Tensor:
    """Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."""
    widths = [width for i in range(len(pad_width), 4, -2) for width in pad_width[i - 2 : i]]
    if mode == "constant":
        return F.pad(data, widths, value=representable(constant_value, data.dtype))
    if data.dtype is torch.float16 and data.is_cpu:  # PyTorch 2.4 has no kernel for this.
        return pad_borders(data.float(), mode=mode, pad_width=pad_width).half()
    return F.pad(data, widths, "replicate" if mode == "edge" else "reflect")
