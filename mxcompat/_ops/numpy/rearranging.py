"""Operators that regroup the axes of an array, or move its elements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated

import torch
from torch import Tensor

from ..framework.cells import Dim, Dims, known, unify
from ..framework.params import Declared, OpenShape, Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from ..tensor.axes import distinct_axes
from ..tensor.rearranging import transpose
from .common import check_stretch


@forward
def _reshape_shape(p: Params, dims: Dims) -> Dims:
    if p.order not in ("C", "F"):
        raise ValueError(f"order must be 'C' or 'F', not {p.order!r}")
    if p.newshape.count(-1) > 1 or any(size < -1 for size in p.newshape):
        raise ValueError(f"shape {p.newshape} may have one -1, and no other negative size")
    total, given = math.prod(dims), math.prod(size for size in p.newshape if size != -1)
    rest = total if given == 1 else total // given if given else 0
    target = tuple(rest if size == -1 else size for size in p.newshape)
    if known(total) and math.prod(target) != total:
        raise ValueError(f"shape {p.newshape} holds another number of elements")
    return target


@operator("_np_reshape", shape=_reshape_shape)
def np_reshape(a: Tensor, *, newshape: Shape, order: str = "C") -> Tensor:
    """The same elements in another shape. In order F, the first axis varies fastest."""
    if 0 in newshape:
        return a.reshape([max(size, 0) for size in newshape])
    return a.reshape(newshape) if order == "C" else transpose(transpose(a).reshape(newshape[::-1]))


@forward
def _transpose_shape(p: Params, dims: Dims) -> Dims:
    if not p.axes:
        return dims[::-1]
    if len(p.axes) != len(dims):
        raise ValueError(f"axes {p.axes} must name each of the {len(dims)} axes")
    return tuple(dims[i] for i in distinct_axes(p.axes, len(dims)))


@operator("_np_transpose", shape=_transpose_shape)
def np_transpose(a: Tensor, *, axes: OpenShape = None) -> Tensor:
    """Put the axes in the order `axes`, or reverse their order."""
    return transpose(a, axes=axes or ())


@forward
def _moveaxis_shape(p: Params, dims: Dims) -> Dims:
    if len(p.source) != len(p.destination):
        raise ValueError("source and destination must name equally many axes")
    source, destination = (distinct_axes(axes, len(dims)) for axes in (p.source, p.destination))
    sizes = [size for i, size in enumerate(dims) if i not in source]
    for new, old in sorted(zip(destination, source, strict=True)):
        sizes.insert(new, dims[old])
    return tuple(sizes)


@operator("_np_moveaxis", shape=_moveaxis_shape)
def np_moveaxis(a: Tensor, *, source: Shape, destination: Shape) -> Tensor:
    """Move the axes `source` to `destination`. The others keep their order."""
    return a.movedim(source, destination)


@forward
def _squeeze_shape(p: Params, dims: Dims) -> Dims:
    if p.axis is None or (not dims and p.axis in ((0,), (-1,))):
        # `>` waits for an unknown size, which may turn out to be 1.
        return tuple(size for size in dims if size > 1 or size == 0)
    axes = distinct_axes(p.axis, len(dims))
    if not all(unify(dims[axis], 1) for axis in axes):
        raise ValueError(f"the axes {p.axis} must have size 1")
    return tuple(size for i, size in enumerate(dims) if i not in axes)


@operator("_np_squeeze", shape=_squeeze_shape)
def np_squeeze(a: Tensor, *, axis: Shape | None = None) -> Tensor:
    """Remove the given axes of size 1, or all of them."""
    return a.squeeze() if axis is None else a.squeeze(axis)


@forward
def _broadcast_to_shape(p: Params, dims: Dims) -> Dims:
    own = dict(enumerate(dims, len(p.shape) - len(dims)))
    return check_stretch(
        dims, tuple(own.get(i, n) if n == -2 else n for i, n in enumerate(p.shape))
    )


@operator("_npi_broadcast_to", shape=_broadcast_to_shape)
def np_broadcast_to(array: Tensor, *, shape: Shape = ()) -> Tensor:
    """Stretch an array to `shape`, in which -2 keeps a size."""
    return array.expand([max(size, -1) for size in shape])


def raised_dims(dims: Dims, rank: int) -> Dims:
    """`dims` with axes of size 1 added as NumPy does, to make at least `rank` (at most 3)."""
    if len(dims) >= rank:
        return tuple(dims)
    matrix = (1,) * (min(rank, 2) - len(dims)) + tuple(dims)
    return matrix + (1,) * (rank - 2)


def _at_least(rank: int) -> dict[str, object]:
    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        for source, result in zip(inputs, outputs, strict=True):
            result.unify(raised_dims(source.dims, rank))

    def dtype(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        for source, result in zip(inputs, outputs, strict=True):
            result.unify(source)

    return {"shape": rule, "dtype": dtype, "outputs": lambda p: p.num_args}


@operator("_np_atleast_1d", **_at_least(1))
def np_atleast_1d(*arys: Tensor, num_args: int) -> Sequence[Tensor]:
    """Each array with at least one axis."""
    return torch.atleast_1d(arys)


@operator("_np_atleast_2d", **_at_least(2))
def np_atleast_2d(*arys: Tensor, num_args: int) -> Sequence[Tensor]:
    """Each array with at least two axes. A vector becomes a row."""
    return torch.atleast_2d(arys)


@operator("_np_atleast_3d", **_at_least(3))
def np_atleast_3d(*arys: Tensor, num_args: int) -> Sequence[Tensor]:
    """Each array with at least three axes. A matrix gets a last axis."""
    return torch.atleast_3d(arys)


def _moved_along_axes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    distinct_axes(p.axis or (), len(inputs[0].dims))


@operator("_npi_flip", shape=_moved_along_axes)
def np_flip(
    data: Tensor, *, axis: Annotated[OpenShape, Declared("Shape(tuple), required")]
) -> Tensor:
    """Reverse the elements along each of `axis`, or along every axis."""
    return data.flip(list(range(data.ndim)) if axis is None else axis)


@operator("_np_roll", shape=_moved_along_axes)
def np_roll(data: Tensor, *, shift: Shape | None = None, axis: Shape | None = None) -> Tensor:
    """Shift the elements along `axis`, or in the flattened array; those pushed out come round."""
    if not shift:
        raise ValueError("shift is missing")
    if axis is None:
        return data.reshape(-1).roll(sum(shift)).reshape(data.shape)
    return data.roll(shift * len(axis) if len(shift) == 1 else shift, axis) if axis else data


@forward
def _rot90_shape(p: Params, dims: Dims) -> Dims:
    if len(axes := p.axes or (0, 1)) != 2:
        raise ValueError(f"axes must be a pair, not {axes}")
    first, second = distinct_axes(axes, len(dims))
    turned = {first: dims[second], second: dims[first]} if p.k % 2 else {}
    return tuple(turned.get(i, size) for i, size in enumerate(dims))


@operator("_npi_rot90", shape=_rot90_shape)
def np_rot90(data: Tensor, *, k: int = 1, axes: Shape | None = None) -> Tensor:
    """Turn `k` times by a right angle, from the first of `axes` toward the second."""
    return data.rot90(k, axes or (0, 1))


def _diagonal_dims(dims: Dims, offset: int, axis1: int = 0, axis2: int = 1) -> Dims:
    axes = distinct_axes((axis1, axis2), len(dims))
    rows, columns = dims[axes[0]] + min(offset, 0), dims[axes[1]] - max(offset, 0)
    length = max(min(rows, columns), 0) if known(rows, columns) else Dim()
    return (*(size for i, size in enumerate(dims) if i not in axes), length)


@operator(
    "_np_diagonal", shape=forward(lambda p, dims: _diagonal_dims(dims, p.offset, p.axis1, p.axis2))
)
def np_diagonal(data: Tensor, *, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Tensor:
    """A diagonal of two axes, as a new last axis."""
    return data.diagonal(offset, axis1, axis2)


@operator(
    "_np_trace",
    shape=forward(lambda p, dims: _diagonal_dims(dims, p.offset, p.axis1, p.axis2)[:-1]),
)
def np_trace(data: Tensor, *, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Tensor:
    """The sum along a diagonal of two axes."""
    return data.diagonal(offset, axis1, axis2).sum(-1, dtype=data.dtype)


@forward
def _diag_shape(p: Params, dims: Dims) -> Dims:
    if len(dims) not in (1, 2):
        raise ValueError("data must be a vector or a matrix")
    return (dims[0] + abs(p.k),) * 2 if len(dims) == 1 else _diagonal_dims(dims, p.k)


@operator("_np_diag", shape=_diag_shape)
def np_diag(data: Tensor, *, k: int = 0) -> Tensor:
    """Diagonal `k` of a matrix, or the matrix that has a vector there."""
    return torch.diag(data, k)


@operator("_np_diagflat", shape=forward(lambda p, dims: (math.prod(dims) + abs(p.k),) * 2))
def np_diagflat(data: Tensor, *, k: int = 0) -> Tensor:
    """The matrix that has all the elements of `data` on diagonal `k`."""
    return torch.diagflat(data, k)


@forward
def _tril_shape(p: Params, dims: Dims) -> Dims:
    if not dims:
        raise ValueError("data needs at least one axis")
    return dims * 2 if len(dims) == 1 else dims


@operator("_npi_tril", shape=_tril_shape)
def np_tril(data: Tensor, *, k: int = 0) -> Tensor:
    """Zero the elements above diagonal `k`. A vector is first repeated as the rows of a square."""
    return (data.expand(data.shape[0], -1) if data.ndim == 1 else data).tril(k)
