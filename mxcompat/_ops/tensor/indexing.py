"""Operators that take positions from an array. Positions may be floats, which are truncated."""

from __future__ import annotations

import math
from typing import Literal

import torch
from torch import Tensor

from ..exporting import capturing
from ..framework.cells import Dim, Dims, unify
from ..framework.params import Double, NumberType, OpenShape, Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike, forward, like_input, output_dtype
from ..sparse import traits as sparse
from .axes import at_least_1d, replace_axis
from .conversion import ArrayOnly
from .scalars import representable


def check_positions(positions: Tensor, low: int, size: int) -> None:
    """Raise unless all `positions` are at least `low` and at most `size - 1`."""
    outside = ~((positions >= low) & (positions <= size - 1))
    if not capturing() and outside.any():  # An exported program leaves this to its kernels.
        found = positions[outside][0].item()
        raise IndexError(f"index {found:.15g} is out of bounds for an axis of size {size}")


def bounded_positions(indices: Tensor, size: int, mode: str) -> Tensor:
    """`indices` as positions along an axis of `size`: clipped, wrapped around, or checked."""
    positions = indices.long()
    if mode == "clip":
        return positions.clamp(0, size - 1)
    if mode == "wrap":
        return positions % size
    check_positions(indices.double(), 0, size)
    return positions


@operator(
    "take",
    shape=forward(lambda p, dims, indices: replace_axis(dims, p.axis, *indices)),
    dtype=like_input(0),
    numpy_names=["_npi_take"],
    sparse=sparse.TAKE,
)
def take(
    a: Tensor, indices: Tensor, *, axis: int = 0, mode: Literal["clip", "raise", "wrap"] = "clip"
) -> Tensor:
    """The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."""
    positions = bounded_positions(indices, a.shape[axis], mode)
    if positions.ndim == 1:
        return a.index_select(axis, positions)
    taken = a.index_select(axis, positions.reshape(-1))
    return taken.reshape(replace_axis(a.shape, axis, *indices.shape))


def _batch_take_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[1])
    dims = inputs[0].dims
    if len(dims) < 2 or not unify(math.prod(dims[:-1]), math.prod(inputs[1].dims)):
        raise ValueError("a needs two axes or more, and indices one element for each of its rows")


def _batch_take_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(inputs[0])
    inputs[1].unify(torch.int32)


@operator("batch_take", shape=_batch_take_shape, dtype=_batch_take_dtype)
def batch_take(a: Tensor, indices: Tensor) -> Tensor:
    """One element from each row of `a`."""
    positions = bounded_positions(indices, a.shape[-1], "clip")
    return a.gather(-1, positions.reshape(*a.shape[:-1], 1)).reshape(indices.shape)


def _pick_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.axis is None:
        raise ValueError("axis cannot be None")
    data, index = inputs
    kept, dropped = replace_axis(data.dims, p.axis, 1), replace_axis(data.dims, p.axis) or (1,)
    outputs[0].unify(kept if p.keepdims else dropped)
    index.unify(kept if index.ranked and len(index.dims) == len(kept) else dropped)


@operator(
    "pick",
    "choose_element_0index",
    shape=_pick_shape,
    dtype=like_input(0),
    numpy_names=["_npx_pick"],
)
def pick(
    data: Tensor,
    index: Tensor,
    *,
    axis: int | None = -1,
    keepdims: bool = False,
    mode: Literal["clip", "wrap"] = "clip",
) -> Tensor:
    """One element along `axis` for each position on the other axes."""
    assert axis is not None
    positions = bounded_positions(index, data.shape[axis], mode)
    picked = data.gather(axis, positions if index.ndim == data.ndim else positions.unsqueeze(axis))
    return picked if keepdims else at_least_1d(picked.squeeze(axis))


def _fill_rows_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    rows = Dim()
    outputs[0].unify(inputs[0])
    inputs[0].unify((rows, Dim()))
    for vector in inputs[1:]:
        vector.unify((rows,))


@operator("fill_element_0index", shape=_fill_rows_shape)
def fill_rows(lhs: ArrayOnly, mhs: ArrayOnly, rhs: ArrayOnly) -> Tensor:
    """The matrix `lhs`, with `mhs[i]` at column `rhs[i]` of each row `i`."""
    return lhs.scatter(1, rhs.long().unsqueeze(1), mhs.unsqueeze(1))


@operator(
    "one_hot",
    shape=forward(lambda p, dims: (*dims, p.depth)),
    dtype=output_dtype(),
    numpy_names=["_npx_one_hot"],
)
def one_hot(
    indices: Tensor,
    *,
    depth: int,
    on_value: Double = 1,
    off_value: Double = 0,
    dtype: NumberType = torch.float32,
) -> Tensor:
    """A new last axis that holds `on_value` at each index. One out of range marks nothing."""
    off = representable(off_value, dtype)
    result = torch.full((*indices.shape, depth), off, dtype=dtype, device=indices.device)
    if depth == 0:
        return result
    wanted = indices.long().unsqueeze(-1)
    positions = wanted.clamp(0, depth - 1)
    marks = torch.full_like(positions, representable(on_value, dtype), dtype=dtype)
    return result.scatter_(-1, positions, marks.masked_fill_(positions != wanted, off))


@operator(
    "_onehot_encode", shape=lambda inputs, outputs, p: _fill_rows_shape(inputs[::-1], outputs, p)
)
def onehot_encode(lhs: ArrayOnly, rhs: ArrayOnly) -> Tensor:
    """`one_hot` of the indices `lhs`, with the shape of the matrix `rhs`."""
    return one_hot(lhs, depth=rhs.shape[1], dtype=rhs.dtype)


def _gathered_dims(dims: Dims, indices: Dims) -> Dims:
    if len(indices) < 2 or indices[0] > len(dims):
        raise ValueError(f"indices needs two axes or more, and at most {len(dims)} rows")
    return (*indices[1:], *dims[indices[0] :])


@operator(
    "gather_nd",
    shape=forward(lambda p, dims, indices: _gathered_dims(dims, indices)),
    dtype=like_input(0),
    numpy_names=["_npi_gather_nd", "_npx_gather_nd"],
)
def gather_nd(data: Tensor, indices: Tensor) -> Tensor:
    """`data[indices[0], indices[1], ...]`. Fractions go down, so -0.5 is the last position."""
    if indices.is_floating_point():
        indices = indices.floor()
    return data[indices.long().unbind()]


def _scatter_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    *targets, values, indices = inputs
    outputs[0].unify(p.shape)
    all_alike(targets, outputs, p)
    values.unify(_gathered_dims(p.shape, indices.dims))


@operator("scatter_nd", shape=_scatter_shape, dtype=like_input(0))
def scatter_nd(data: Tensor, indices: Tensor, *, shape: Shape) -> Tensor:
    """Zeros of `shape`, with `data` where `gather_nd` would read it."""
    return data.new_zeros(shape).index_put_(indices.long().unbind(), data)


@operator(
    "_scatter_set_nd",
    shape=_scatter_shape,
    dtype=like_input(0, 1),
    numpy_names=["_npi_scatter_set_nd"],
)
def scatter_set_nd(lhs: Tensor, rhs: Tensor, indices: Tensor, *, shape: Shape) -> Tensor:
    """`lhs`, with `rhs` where `gather_nd` would read it."""
    return lhs.index_put(indices.long().unbind(), rhs)


def _where_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    condition = inputs[0]
    all_alike(inputs[1:], outputs, p)
    condition.unify(outputs[0].dims[:1] if len(condition.dims) == 1 else outputs[0])


@operator("where", "_sparse_where", shape=_where_shape, dtype=like_input(1, 2), amp="widest")
def where(condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."""
    if condition.ndim < x.ndim:
        condition = condition.reshape(-1, *[1] * (x.ndim - 1))
    return torch.where(condition.bool(), x, y)


def _tie_coordinates(coordinates: Shapes, flat: Shapes, p: Params) -> None:
    if not p.shape:
        raise ValueError("shape must be given")
    count = Dim()
    coordinates[0].unify((len(p.shape), count))
    flat[0].unify((count,))


@operator("_ravel_multi_index", "ravel_multi_index", shape=_tie_coordinates)
def ravel_multi_index(data: Tensor, *, shape: OpenShape = None) -> Tensor:
    """The flat position, in an array of `shape`, of each column of coordinates."""
    assert shape is not None
    first, *rows = data.double() if data.is_floating_point() else data.long()
    flat = first.long()
    for row, size in zip(rows, shape[1:], strict=True):
        flat = (flat * size + row).long()
    return flat.to(data.dtype)


@operator(
    "_unravel_index",
    "unravel_index",
    shape=lambda inputs, outputs, p: _tie_coordinates(outputs, inputs, p),
)
def unravel_index(data: Tensor, *, shape: OpenShape = None) -> Tensor:
    """A column of coordinates for each flat position in an array of `shape`."""
    assert shape is not None
    rest, rows = data.long(), []
    for size in reversed(shape[1:]):
        rows.append(rest.fmod(size))
        rest = rest.div(size, rounding_mode="trunc")
    return torch.stack([rest, *reversed(rows)]).to(data.dtype)
