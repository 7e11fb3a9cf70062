"""Axis arithmetic that operators and their shape rules share."""

from __future__ import annotations

from collections.abc import Sequence

from torch import Tensor

from ..framework.cells import Dims, Size


def normalize_axis(axis: int, rank: int) -> int:
    """`axis` counted from the front."""
    if not -rank <= axis < rank:
        raise ValueError(f"axis {axis} does not exist among {rank}")
    return axis % rank


def distinct_axes(axes: Sequence[int], rank: int) -> list[int]:
    """`axes` counted from the front. None may be named twice."""
    named = [normalize_axis(axis, rank) for axis in axes]
    if len(set(named)) < len(named):
        raise ValueError(f"axes {tuple(axes)} name one axis twice")
    return named


def replace_axis(dims: Dims, axis: int, *sizes: Size) -> Dims:
    """`dims` with `sizes`, of which there may be none, in the place of `axis`."""
    axis = normalize_axis(axis, len(dims))
    return (*dims[:axis], *sizes, *dims[axis + 1 :])


def size_along(dims: Dims, axis: int) -> Size:
    """The size of `axis`."""
    return dims[normalize_axis(axis, len(dims))]


def at_least_1d(data: Tensor) -> Tensor:
    """`data`, or shape (1,) in the place of no axes."""
    return data if data.ndim else data.unsqueeze(0)
