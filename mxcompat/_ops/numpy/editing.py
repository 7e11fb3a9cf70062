"""Operators that add elements, remove them, or replace them by their differences."""

from __future__ import annotations

import math
import re
from typing import Annotated, Any, Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..exporting import stable_sort
from ..framework.cells import Dim, Dims, Size, known
from ..framework.params import Double, Kind
from ..framework.registry import operator
from ..framework.rules import Params, forward, like_input
from ..tensor.axes import replace_axis, size_along
from ..tensor.conversion import convert
from ..tensor.indexing import check_positions
from ..tensor.scalars import constant, representable
from .common import data_along, dims_along


def _parse_widths(text: str) -> tuple[tuple[int, int], ...]:
    widths = [int(x) for x in re.findall(r"[^][(),\s]+", text)]
    widths = widths * 2 if len(widths) == 1 else widths
    return tuple(zip(widths[::2], widths[1::2], strict=True))


Widths = Annotated[tuple[tuple[int, int], ...], Kind("tuple of <Shape(tuple)>", _parse_widths)]


def _slice_length(p: Params, size: Size) -> Size:
    return len(range(size)[p.start : p.stop : p.step]) if known(size) else Dim()


@forward
def _delete_shape(p: Params, dims: Dims, obj: Dims | None = None) -> Dims:
    dims, axis = dims_along(dims, p.axis)
    size = dims[axis]
    if obj is not None:
        return replace_axis(dims, axis, Dim())
    if p.step is None and known(size) and not -size <= p.int_ind < size:
        raise ValueError(f"index {p.int_ind} is out of bounds for an axis of size {size}")
    return replace_axis(dims, axis, size - (1 if p.step is None else _slice_length(p, size)))


@operator(
    "_npi_delete",
    shape=_delete_shape,
    dtype=like_input(0),
    inputs=lambda p: ("arr", "obj") if p.step is None and p.int_ind is None else ("arr",),
)
def np_delete(
    arr: Tensor,
    obj: Tensor | None = None,
    *,
    start: int | None = None,
    stop: int | None = None,
    step: int | None = None,
    int_ind: int | None = None,
    axis: int | None = None,
) -> Tensor:
    """`arr` without one position, a slice, or those of `obj` that lie on the axis."""
    arr, axis = data_along(arr, axis)
    positions = torch.arange(arr.shape[axis], device=arr.device)
    if obj is None:
        whole = range(len(positions))
        chosen = [whole[int_ind or 0]] if step is None else whole[start:stop:step]
        obj = positions.new_tensor(chosen)
    return arr.index_select(axis, positions[~torch.isin(positions, obj.long().where(obj >= 0, -1))])


def inserted_at(arr: Tensor, axis: int, positions: Tensor, values: Tensor, alone: bool) -> Tensor:
    """`arr` with `values` before `positions`. With one position, any number of slices go there.

    A position that stands `alone`, and not in a list, counts those slices along the first axis.
    """
    size = arr.shape[axis]
    check_positions(positions, -size, size + 1)
    positions = torch.where(positions < 0, positions + size, positions).reshape(-1)
    values = convert(values, arr.dtype)
    if len(positions) == 1:
        values = values.reshape((1,) * (arr.ndim - values.ndim) + values.shape)
        values = values.movedim(0, axis) if alone else values
        positions = positions.expand(values.shape[axis])
    values = values.expand(replace_axis(arr.shape, axis, len(positions)))
    # A stable sort puts each new slice before the old one that has its position.
    keys = torch.cat([positions, torch.arange(size, device=arr.device)])
    return torch.cat([values, arr], axis).index_select(axis, stable_sort(keys, 0, False)[1])


def _inserted_dims(p: Params, dims: Dims, count: Size, alone: bool, values: Dims = ()) -> Dims:
    dims, axis = dims_along(dims, p.axis)
    if count == 1:
        count = ((1,) * (len(dims) - len(values)) + values)[0 if alone else axis]
    return replace_axis(dims, axis, dims[axis] + count)


@forward
def _insert_slice_shape(p: Params, dims: Dims, *values: Dims) -> Dims:
    count = _slice_length(p, size_along(*dims_along(dims, p.axis)))
    return _inserted_dims(p, dims, count, False, *values)


@forward
def _insert_tensor_shape(p: Params, dims: Dims, *others: Dims) -> Dims:
    *values, obj = others
    if len(obj) > 1:
        raise ValueError("obj must have at most one axis")
    return _inserted_dims(p, dims, math.prod(obj), not obj, *values)


def _inserting(*last: str) -> dict[str, Any]:
    return {
        "dtype": like_input(0),
        "inputs": lambda p: ("arr", *["values"] * (p.val is None), *last),
    }


@operator(
    "_npi_insert_scalar",
    shape=forward(lambda p, dims, *values: _inserted_dims(p, dims, 1, True, *values)),
    **_inserting(),
)
def np_insert_scalar(
    arr: Tensor,
    values: Tensor | None = None,
    *,
    val: Double | None = None,
    start: int | None = None,
    stop: int | None = None,
    step: int | None = None,
    int_ind: int | None = None,
    axis: int | None = None,
) -> Tensor:
    """`arr` with `values`, or the number `val`, before the position `int_ind`."""
    return np_insert_tensor(
        arr, values, torch.tensor(int_ind, device=arr.device), val=val, axis=axis
    )


@operator("_npi_insert_slice", shape=_insert_slice_shape, **_inserting(), exportable=False)
def np_insert_slice(
    arr: Tensor,
    values: Tensor | None = None,
    *,
    val: Double | None = None,
    start: int | None = None,
    stop: int | None = None,
    step: int | None = None,
    int_ind: int | None = None,
    axis: int | None = None,
) -> Tensor:
    """`arr` with `values`, or the number `val`, before each position of a slice."""
    size = arr.numel() if axis is None else arr.shape[axis]
    positions = arr.new_tensor(range(size)[start:stop:step], dtype=torch.int64)
    return np_insert_tensor(arr, values, positions, val=val, axis=axis)


@operator("_npi_insert_tensor", shape=_insert_tensor_shape, **_inserting("obj"), exportable=False)
def np_insert_tensor(
    arr: Tensor,
    values: Tensor | None = None,
    obj: Tensor | None = None,
    *,
    val: Double | None = None,
    start: int | None = None,
    stop: int | None = None,
    step: int | None = None,
    int_ind: int | None = None,
    axis: int | None = None,
) -> Tensor:
    """`arr` with `values`, or the number `val`, before the positions `obj`."""
    assert obj is not None
    arr, axis = data_along(arr, axis)
    values = constant(val or 0, arr) if values is None else values
    return inserted_at(arr, axis, obj.long(), values, not obj.ndim)


@forward
def _pad_shape(p: Params, dims: Dims) -> Dims:
    widths = p.pad_width * len(dims) if len(p.pad_width) == 1 else p.pad_width
    if len(widths) != len(dims) or any(min(pair) < 0 for pair in widths):
        raise ValueError(f"pad_width {p.pad_width} needs two widths of 0 or more for each axis")
    if p.reflect_type != "even":
        raise ValueError(f"reflect_type must be 'even', not {p.reflect_type!r}")
    sides = list(zip(dims, map(sum, widths), strict=True))
    if p.mode != "constant" and any(size == 0 and more for size, more in sides):
        raise ValueError("only a constant can pad an empty axis")
    return tuple(size + more if more else size for size, more in sides)


def padded_axis(data: Tensor, axis: int, before: int, after: int, mode: str) -> Tensor:
    """`data` with one axis padded from its own elements."""
    size = data.shape[axis]
    if mode in ("maximum", "minimum"):
        extreme = data.amax(axis, True) if mode == "maximum" else data.amin(axis, True)
        ends = [extreme.expand(replace_axis(data.shape, axis, n)) for n in (before, after)]
        return torch.cat([ends[0], data, ends[1]], axis)
    positions = torch.arange(-before, size + after, device=data.device)
    if mode == "edge" or size == 1:
        return data.index_select(axis, positions.clamp(0, size - 1))
    repeated = int(mode == "symmetric")
    period = 2 * (size - 1 + repeated)
    positions = positions % period
    return data.index_select(axis, torch.minimum(positions, period - repeated - positions))


@operator("_npi_pad", shape=_pad_shape)
def np_pad(
    data: Tensor,
    *,
    pad_width: Widths,
    mode: Literal["constant", "edge", "maximum", "minimum", "reflect", "symmetric"] = "constant",
    constant_value: Double = 0,
    reflect_type: str = "even",
) -> Tensor:
    """Pad each axis by the widths (before, after), or all of them by one such pair."""
    widths = pad_width * data.ndim if len(pad_width) == 1 else pad_width
    if mode == "constant":
        flat = [width for pair in widths[::-1] for width in pair]
        return F.pad(data, flat, value=representable(constant_value, data.dtype))
    for axis, (before, after) in enumerate(widths):
        data = padded_axis(data, axis, before, after, mode) if before or after else data
    return data


def _shortened(size: Size, by: int) -> Size:
    return max(size - by, 0) if known(size) else Dim()


@forward
def _diff_shape(p: Params, dims: Dims) -> Dims:
    if p.n < 0:
        raise ValueError(f"n must not be negative, but is {p.n}")
    return replace_axis(dims, p.axis, _shortened(size_along(dims, p.axis), p.n))


@operator("_npi_diff", shape=_diff_shape)
def np_diff(a: Tensor, *, n: int = 1, axis: int = -1) -> Tensor:
    """The differences between neighbours along `axis`, taken `n` times."""
    return a.diff(n, axis) if n and a.shape[axis] else a


@forward
def _ediff1d_shape(p: Params, dims: Dims, *ends: Dims) -> Dims:
    numbers = (p.to_begin_scalar is not None) + (p.to_end_scalar is not None)
    return (_shortened(math.prod(dims), 1) + sum(map(math.prod, ends)) + numbers,)


@operator(
    "_npi_ediff1d",
    shape=_ediff1d_shape,
    inputs=lambda p: ("input1", "input2", "input3")[
        : 1 + p.to_begin_arr_given + p.to_end_arr_given
    ],
)
def np_ediff1d(
    input1: Tensor,
    input2: Tensor | None = None,
    input3: Tensor | None = None,
    *,
    to_begin_arr_given: bool = False,
    to_end_arr_given: bool = False,
    to_begin_scalar: Double | None = None,
    to_end_scalar: Double | None = None,
) -> Tensor:
    """The differences in the flattened first input, between ends that are inputs or numbers."""
    begin, end = (input2, input3) if to_begin_arr_given else (None, input2)
    begin = begin if to_begin_scalar is None else constant(to_begin_scalar, input1)
    end = end if to_end_scalar is None else constant(to_end_scalar, input1)
    parts = (begin, np_diff(input1.reshape(-1)), end)
    return torch.cat([part.reshape(-1) for part in parts if part is not None])
