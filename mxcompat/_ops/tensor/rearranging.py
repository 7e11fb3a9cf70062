"""Operators that move the elements of an array to other positions."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.cells import Dim, Dims, known, unknown
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from .axes import distinct_axes, replace_axis, size_along


def _transpose_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if not inputs[0].ranked:
        inputs[0].unify(unknown(len(outputs[0].dims)))
    dims = inputs[0].dims
    if p.axes and len(p.axes) != len(dims):
        raise ValueError(f"axes {p.axes} must name each of the {len(dims)} axes")
    outputs[0].unify([dims[i] for i in distinct_axes(p.axes, len(dims))] or dims[::-1])


@operator("transpose", shape=_transpose_shape)
def transpose(data: Tensor, *, axes: Shape = ()) -> Tensor:
    """Put the axes in the order `axes`, or reverse their order."""
    return data.permute(axes or tuple(range(data.ndim))[::-1])


@forward
def _swap_shape(p: Params, dims: Dims) -> Dims:
    first, second = size_along(dims, p.dim1), size_along(dims, p.dim2)
    return replace_axis(replace_axis(dims, p.dim1, second), p.dim2, first)


@operator("SwapAxis", "swapaxes", shape=_swap_shape, numpy_names=["_npi_swapaxes"])
def swap_axes(data: Tensor, *, dim1: int = 0, dim2: int = 0) -> Tensor:
    """Exchange two axes."""
    return data.transpose(dim1, dim2)


def _reverse_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    if not distinct_axes(p.axis, len(inputs[0].dims)):
        raise ValueError("axis must name at least one axis")


@operator("reverse", "flip", shape=_reverse_shape)
def reverse_axes(data: Tensor, *, axis: Shape) -> Tensor:
    """Reverse the order of the elements along each of `axis`."""
    return data.flip(axis)


def _check_blocks(dims: Dims, block_size: int) -> None:
    if len(dims) != 4 or 0 in dims:
        raise ValueError("data must have 4 axes, none of them empty")
    if block_size < 1:
        raise ValueError(f"block_size must be positive, not {block_size}")


def _share(size: int, parts: int) -> int:
    if known(size) and size % parts:
        raise ValueError(f"an axis of size {size} cannot be divided by {parts}")
    return size // parts


@forward
def _depth_to_space_shape(p: Params, dims: Dims) -> Dims:
    _check_blocks(dims, side := p.block_size)
    return dims[0], _share(dims[1], side * side), dims[2] * side, dims[3] * side


@operator("depth_to_space", shape=_depth_to_space_shape)
def depth_to_space(data: Tensor, *, block_size: int) -> Tensor:
    """Spread channels over square blocks. The position in the block varies slowest."""
    blocks = data.unflatten(1, (block_size, block_size, -1))
    return blocks.permute(0, 3, 4, 1, 5, 2).flatten(4).flatten(2, 3)


@forward
def _space_to_depth_shape(p: Params, dims: Dims) -> Dims:
    _check_blocks(dims, side := p.block_size)
    return dims[0], dims[1] * side * side, _share(dims[2], side), _share(dims[3], side)


@operator("space_to_depth", shape=_space_to_depth_shape)
def space_to_depth(data: Tensor, *, block_size: int) -> Tensor:
    """Gather square blocks into channels: the inverse of `depth_to_space`."""
    blocks = data.unflatten(3, (-1, block_size)).unflatten(2, (-1, block_size))
    return blocks.permute(0, 3, 5, 1, 2, 4).flatten(1, 3)


@forward
def _diag_shape(p: Params, dims: Dims) -> Dims:
    if len(dims) == 1:
        return (dims[0] + abs(p.k),) * 2
    axes = distinct_axes((p.axis1, p.axis2), len(dims))
    rows, columns = dims[axes[0]] + min(p.k, 0), dims[axes[1]] - max(p.k, 0)
    length = min(rows, columns) if known(rows, columns) else Dim()
    if known(length) and length < 0:
        raise ValueError(f"there is no diagonal {p.k}")
    return (*(size for i, size in enumerate(dims) if i not in axes), length)


@operator("diag", shape=_diag_shape)
def diag(data: Tensor, *, k: int = 0, axis1: int = 0, axis2: int = 1) -> Tensor:
    """Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."""
    return torch.diag(data, k) if data.ndim == 1 else data.diagonal(k, axis1, axis2)
