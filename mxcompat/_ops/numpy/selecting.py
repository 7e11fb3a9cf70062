"""Operators that choose, count or compare elements."""

from __future__ import annotations

from typing import Annotated

import torch
from torch import Tensor

from ..framework.cells import Dim
from ..framework.params import Declared, Double
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike, like_input, output_dtype
from ..tensor.axes import replace_axis
from ..tensor.scalars import constant
from .common import all_broadcast, data_along, dims_along

StartAxis = Annotated[int, Declared("int")]


@operator("_npi_where", shape=all_broadcast, dtype=like_input(1, 2))
def np_where(condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """`x` where `condition` is not 0, and `y` elsewhere."""
    return torch.where(condition.bool(), x, y)


@operator("_npi_where_lscalar", shape=all_broadcast, dtype=like_input(1))
def np_where_lscalar(condition: Tensor, x: Tensor, *, scalar: Double = 0) -> Tensor:
    """`scalar` where `condition` is not 0, and `x` elsewhere."""
    return torch.where(condition.bool(), constant(scalar, x), x)


@operator("_npi_where_rscalar", shape=all_broadcast, dtype=like_input(1))
def np_where_rscalar(condition: Tensor, y: Tensor, *, scalar: Double = 0) -> Tensor:
    """`y` where `condition` is not 0, and `scalar` elsewhere."""
    return torch.where(condition.bool(), y, constant(scalar, y))


@operator("_npi_where_scalar2", shape=all_alike, dtype=output_dtype(torch.float32))
def np_where_scalar2(condition: Tensor, *, x: Double = 0, y: Double = 0) -> Tensor:
    """The number `x` where `condition` is not 0, and `y` elsewhere."""
    like = condition.new_empty(0, dtype=torch.float32)
    return torch.where(condition.bool(), constant(x, like), constant(y, like))


def _masked_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    if p.start_axis < 0:
        raise ValueError(f"start_axis must not be negative, but is {p.start_axis}")
    inputs[1].unify(inputs[0].dims[p.start_axis :][: len(inputs[1].dims)])


@operator("_npi_boolean_mask_assign_scalar", shape=_masked_shape, dtype=like_input(0))
def np_mask_assign_scalar(
    data: Tensor,
    mask: Tensor,
    *,
    value: Annotated[float, Declared("float")] = 0,
    start_axis: StartAxis = 0,
) -> Tensor:
    """`data` with `value` wherever `mask`, which covers the axes from `start_axis`, holds."""
    spread = mask.bool().reshape(mask.shape + (1,) * (data.ndim - mask.ndim - start_axis))
    return torch.where(spread, constant(value, data), data)


@operator("_npi_boolean_mask_assign_tensor", shape=_masked_shape, dtype=like_input(0, 2))
def np_mask_assign_tensor(
    data: Tensor, mask: Tensor, value: Tensor, *, start_axis: StartAxis = 0
) -> Tensor:
    """`data` with `value` broadcast over the elements that `mask` selects."""
    result = data.clone()
    result[(slice(None),) * start_axis + (mask.bool(),)] = value
    return result


def _unique_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims, axis = dims_along(inputs[0].dims, p.axis)
    outputs[0].unify(replace_axis(dims, axis, count := Dim()))
    lengths = [count] * p.return_index + [dims[axis]] * p.return_inverse + [count] * p.return_counts
    for output, length in zip(outputs[1:], lengths, strict=True):
        output.unify((length,))


def _unique_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(inputs[0])
    for output in outputs[1:]:
        output.unify(torch.int64)


@operator(
    "_npi_unique",
    shape=_unique_shape,
    dtype=_unique_dtype,
    outputs=lambda p: 1 + p.return_index + p.return_inverse + p.return_counts,
)
def np_unique(
    data: Tensor,
    *,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
) -> list[Tensor]:
    """The distinct elements, or slices along `axis`, in order.

    If asked for, there follow where each first occurs, which one each of `data` is, and the counts.
    """
    data, along = data_along(data.detach(), axis)
    values, inverse, counts = torch.unique(data, True, True, True, along if data.ndim > 1 else None)
    positions = torch.arange(len(inverse), device=data.device)
    first = torch.zeros_like(counts).scatter_reduce(
        0, inverse, positions, "amin", include_self=False
    )
    return [values] + [first] * return_index + [inverse] * return_inverse + [counts] * return_counts


def _bincount_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.minlength < 0 or len(inputs[0].dims) != 1:
        raise ValueError("data must be a vector, and minlength must not be negative")
    all_alike(inputs, (), p)
    outputs[0].unify((Dim(),))


def _bincount_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if inputs[0].dtype.is_floating_point:
        raise ValueError("data must hold integers")
    outputs[0].unify(inputs[1] if p.has_weights else torch.int32)


@operator(
    "_npi_bincount",
    shape=_bincount_shape,
    dtype=_bincount_dtype,
    inputs=lambda p: ("data", "weights")[: 1 + p.has_weights],
)
def np_bincount(
    data: Tensor, weights: Tensor | None = None, *, minlength: int = 0, has_weights: bool = False
) -> Tensor:
    """How often each number from 0 up occurs, or the sum of its weights."""
    if weights is None:
        return torch.bincount(data.long(), minlength=minlength).int()
    return torch.bincount(data.long(), weights.detach().double(), minlength).to(weights.dtype)


@operator(
    "_npi_share_memory",
    shape=lambda inputs, outputs, p: outputs[0].unify(()),
    dtype=output_dtype(torch.bool),
    exportable=False,
)
def np_share_memory(a: Tensor, b: Tensor) -> Tensor:
    """Whether two arrays overlap in memory."""
    start = max(x.data_ptr() for x in (a, b))
    stop = min(x.data_ptr() + x.nbytes for x in (a, b))
    return a.new_full((), a.device == b.device and start < stop, dtype=torch.bool)
