"""Operators that read or replace a regular part of an array."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Annotated

from torch import Tensor

from ..framework.cells import Dim, Dims, Size, known
from ..framework.params import Bounds, Declared, Double, Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward, like_input
from ..sparse import traits as sparse
from .axes import normalize_axis, replace_axis, size_along
from .scalars import representable


def ascending_slices(
    shape: Sequence[int], begin: Bounds, end: Bounds, step: Bounds
) -> tuple[tuple[slice, ...], list[int]]:
    """Slices with positive steps, which PyTorch needs, and the axes that are then backwards."""
    slices = [slice(*bounds) for bounds in itertools.zip_longest(begin, end, step)]
    backwards = [axis for axis, stride in enumerate(step) if stride and stride < 0]
    for axis in backwards:
        places = range(shape[axis])[slices[axis]][::-1]
        slices[axis] = slice(places.start, places.stop, places.step) if places else slice(0)
    return tuple(slices), backwards


def _sliced_size(size: Size, begin: int | None, end: int | None, step: int | None) -> Size:
    if known(size):
        return len(range(size)[begin:end:step])
    return size if not begin and end is None and step in (None, 1) else Dim()


def _sliced_dims(p: Params, dims: Dims) -> Dims:
    count = len(p.begin)
    step = () if p.step == (None,) else p.step  # how `step=None` is read
    if count > len(dims) or len(p.end) != count or len(step) not in (0, count):
        raise ValueError(
            f"begin {p.begin}, end {p.end} and step {p.step} need one length, at most {len(dims)}"
        )
    if 0 in p.step:
        raise ValueError(f"step {p.step} holds a 0")
    return (*map(_sliced_size, dims, p.begin, p.end, step or (None,) * count), *dims[count:])


@operator(
    "slice",
    "crop",
    "_sparse_slice",
    shape=forward(_sliced_dims),
    numpy_names=["_npi_slice", "_npx_slice"],
    sparse=sparse.SLICE,
)
def slice_(data: Tensor, *, begin: Bounds, end: Bounds, step: Bounds = ()) -> Tensor:
    """Slice the leading axes as Python does. None leaves a bound open."""
    if not step:
        return data[tuple(map(slice, begin, end))]
    for axis, (first, stop, stride) in enumerate(itertools.zip_longest(begin, end, step)):
        leading = (slice(None),) * axis
        if stride and stride < 0:
            # The same elements in ascending order, by bounds that hold for any size of the axis.
            low, high = (None if x in (None, -1) else x + 1 for x in (stop, first))
            data = data[(*leading, slice(low, 0 if stop == -1 else high))].flip(axis)
            first, stop, stride = None, None, -stride
        data = data[(*leading, slice(first, stop, stride))]
    return data


def _assign_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    part = _sliced_dims(p, inputs[0].dims)
    for values in inputs[1:]:
        values.unify(part)


@operator("_slice_assign", "_crop_assign", shape=_assign_shape, numpy_names=["_npi_slice_assign"])
def slice_assign(
    lhs: Tensor, rhs: Tensor, *, begin: Bounds, end: Bounds, step: Bounds = ()
) -> Tensor:
    """`lhs`, with `rhs` in the place of a slice."""
    slices, backwards = ascending_slices(lhs.shape, begin, end, step)
    result = lhs.clone()
    result[slices] = rhs.flip(backwards) if backwards else rhs
    return result


@operator(
    "_slice_assign_scalar",
    "_crop_assign_scalar",
    shape=_assign_shape,
    numpy_names=["_npi_slice_assign_scalar"],
)
def slice_assign_scalar(
    data: Tensor, *, scalar: Double = 0, begin: Bounds, end: Bounds, step: Bounds = ()
) -> Tensor:
    """`data`, with every element of a slice set to `scalar`."""
    result = data.clone()
    result[ascending_slices(data.shape, begin, end, step)[0]] = representable(scalar, data.dtype)
    return result


@forward
def _slice_axis_shape(p: Params, dims: Dims) -> Dims:
    size = size_along(dims, p.axis)
    length = _sliced_size(size, p.begin, p.end, None)
    if known(size) and size and (not length or max(-p.begin, p.end or 0) > size):
        raise ValueError(f"begin {p.begin} and end {p.end} are no range within axis {p.axis}")
    return replace_axis(dims, p.axis, length)


@operator("slice_axis", shape=_slice_axis_shape)
def slice_axis(
    data: Tensor,
    *,
    axis: int,
    begin: int,
    end: Annotated[int | None, Declared("int or None, required")] = None,
) -> Tensor:
    """The part of `axis` from `begin` up to `end`."""
    return data[(*[slice(None)] * (axis % data.ndim), slice(begin, end))]


@forward
def _slice_like_shape(p: Params, dims: Dims, like: Dims) -> Dims:
    if not p.axes and len(dims) != len(like):
        raise ValueError("without axes, the two arrays need the same number of axes")
    for named in p.axes or range(len(dims)):
        axis = normalize_axis(named, len(dims))
        size = size_along(like, axis)
        if known(size, dims[axis]) and size > dims[axis]:
            raise ValueError(f"shape_like is larger than data along axis {axis}")
        dims = replace_axis(dims, axis, size)
    return dims


@operator("slice_like", shape=_slice_like_shape, dtype=like_input(0))
def slice_like(data: Tensor, shape_like: Tensor, *, axes: Shape = ()) -> Tensor:
    """The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."""
    for axis in axes or range(data.ndim):
        data = data.narrow(axis, 0, shape_like.shape[axis % data.ndim])
    return data
