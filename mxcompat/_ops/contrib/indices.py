"""Operators that select by index, or make indices."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..framework.params import Device, Double, Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward, like_input, output_dtype
from ..tensor.axes import normalize_axis
from ..tensor.scalars import representable
from .checks import positive, sized


def _mask_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims = inputs[0].dims
    inputs[1].unify((dims[normalize_axis(p.axis, len(dims))],))


@operator(
    "_contrib_boolean_mask",
    shape=_mask_shape,
    dtype=like_input(0),
    numpy_names=["_npi_boolean_mask"],
)
def boolean_mask(data: Tensor, index: Tensor, *, axis: int = 0) -> Tensor:
    """The slices of `data` at which `index` is not zero."""
    return data.index_select(axis, index.nonzero()[:, 0])


def _copy_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    inputs[2].unify((*sized(inputs[1], None), *inputs[0].dims[1:]))


@operator("_contrib_index_copy", shape=_copy_shape, dtype=like_input(0, 2))
def index_copy(old_tensor: Tensor, index_vector: Tensor, new_tensor: Tensor) -> Tensor:
    """`old_tensor` with the rows at `index_vector` replaced by those of `new_tensor`."""
    return old_tensor.index_copy(0, index_vector.long(), new_tensor)


@operator(
    "_contrib_index_array",
    shape=forward(lambda p, x: (*x, len(x if p.axes is None else p.axes))),
    dtype=output_dtype(torch.int64),
)
def index_array(data: Tensor, *, axes: Shape | None = None) -> Tensor:
    """The index of each element of `data` along `axes`, or along all, on a new last axis."""
    chosen = range(data.ndim) if axes is None else [axis % data.ndim for axis in axes]
    ranges = [torch.arange(size, device=data.device) for size in data.shape]
    grids = torch.meshgrid(*ranges, indexing="ij") if ranges else ()
    columns = [grids[axis] for axis in chosen]
    return torch.stack(columns, -1) if columns else data.new_empty(*data.shape, 0).long()


def _range_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "repeat")
    if p.axis is None:
        outputs[0].unify(inputs[0])
    else:
        dims = inputs[0].dims
        outputs[0].unify((dims[normalize_axis(p.axis, len(dims))],))


@operator("_contrib_arange_like", shape=_range_shape, numpy_names=["_npx_arange_like"])
def arange_like(
    data: Tensor,
    *,
    start: Double = 0,
    step: Double = 1,
    repeat: int = 1,
    ctx: Device = None,
    axis: int | None = None,
) -> Tensor:
    """Evenly spaced values, each `repeat` times, in the shape of `data` or of one of its axes."""
    shape = data.shape if axis is None else (data.shape[axis],)
    nth = torch.arange(math.prod(shape), device=data.device).reshape(shape) // repeat
    if data.is_floating_point():
        nth = nth.to(torch.promote_types(data.dtype, torch.float32))
    return (nth * representable(step, data.dtype) + representable(start, data.dtype)).to(data.dtype)
