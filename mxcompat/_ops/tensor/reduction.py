"""Operators that reduce axes."""

from __future__ import annotations

from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.cells import Dims
from ..framework.params import Shape, dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Types, forward
from ..sparse import traits as sparse
from .axes import at_least_1d, distinct_axes

NormType = Annotated[torch.dtype, dtypes("float16 float32 float64 int32 int64 int8")]


def reduced_axes(rank: int, axis: Shape | None, exclude: bool) -> list[int]:
    """The axes that a reduction removes. With no `axis`, all of them."""
    if not axis:
        return list(range(rank))
    if len(axis) == 1 and not exclude and 0 <= axis[0] < rank:
        return [axis[0]]
    named = distinct_axes(axis, rank)
    return [i for i in range(rank) if (i in named) != exclude]


def reduce_axes(
    function: Any, data: Tensor, axis: Shape | None, keepdims: bool, exclude: bool
) -> Tensor:
    """`function(data, axes, keepdims)`, with MXNet's choice of axes, dtype and least shape."""
    axes = reduced_axes(data.ndim, axis, exclude)
    # PyTorch takes an empty list of axes to mean all of them.
    result = function(data, axes, keepdims) if axes else data
    if result.dtype != data.dtype:
        result = result.to(data.dtype)
    return at_least_1d(result)


def reduced_dims(dims: Dims, axis: Shape | None, keepdims: bool, exclude: bool = False) -> Dims:
    """What a reduction leaves of `dims`."""
    axes = reduced_axes(len(dims), axis, exclude)
    kept = (1 if i in axes else n for i, n in enumerate(dims) if keepdims or i not in axes)
    return tuple(kept) or (1,)


@forward
def reduced_shape(p: Params, dims: Dims) -> Dims:
    """The shape rule for an operator with `axis`, `keepdims` and `exclude`."""
    return reduced_dims(dims, p.axis, p.keepdims, p.exclude)


@operator("sum", "sum_axis", "_sparse_sum", shape=reduced_shape, amp="float32", sparse=sparse.SUM)
def sum_(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The sum over `axis`, or with `exclude` over the other axes."""
    return reduce_axes(torch.sum, data, axis, keepdims, exclude)


@operator("mean", "_sparse_mean", shape=reduced_shape, amp="float32", sparse=sparse.MEAN)
def mean(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The mean over `axis`, or with `exclude` over the other axes."""
    if data.is_floating_point():
        return reduce_axes(torch.mean, data, axis, keepdims, exclude)
    return reduce_axes(torch.mean, data.double(), axis, keepdims, exclude).to(data.dtype)


@operator("nansum", shape=reduced_shape, amp="float32")
def nansum(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The sum, with NaN taken as 0."""
    return reduce_axes(torch.sum, data.masked_fill(data.isnan(), 0), axis, keepdims, exclude)


@operator("_square_sum", shape=reduced_shape, amp="float32", sparse=sparse.SQUARE_SUM)
def square_sum(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The sum of the squares."""
    return reduce_axes(torch.sum, data * data, axis, keepdims, exclude)


def product_over(data: Tensor, axes: list[int], keepdims: bool) -> Tensor:
    """`torch.prod` for several axes, which are in ascending order."""
    for axis in reversed(axes):
        data = data.prod(axis, keepdims)
    return data


@operator("prod", shape=reduced_shape, amp="float32")
def prod(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The product over `axis`, or with `exclude` over the other axes."""
    return reduce_axes(product_over, data, axis, keepdims, exclude)


@operator("nanprod", shape=reduced_shape, amp="float32")
def nanprod(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The product, with NaN taken as 1."""
    return reduce_axes(product_over, data.masked_fill(data.isnan(), 1), axis, keepdims, exclude)


class Extremum(torch.autograd.Function):
    """`torch.amax` or `torch.amin`, but tied elements each get the whole gradient."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, function: Any, axes: list[int], keepdims: bool) -> Tensor:
        """The extreme elements."""
        extreme = function(data, axes, True)
        ctx.save_for_backward(data == extreme)
        ctx.kept_shape = extreme.shape
        return extreme if keepdims else extreme.squeeze(axes)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        """`grad` wherever an element equals the result."""
        return grad.reshape(ctx.kept_shape) * ctx.saved_tensors[0], None, None, None


def extremum(
    function: Any, data: Tensor, axis: Shape | None, keepdims: bool, exclude: bool
) -> Tensor:
    """`reduce_axes` for `torch.amax` and `torch.amin`."""
    if not data.requires_grad:
        return reduce_axes(function, data, axis, keepdims, exclude)
    return reduce_axes(
        lambda x, axes, keep: Extremum.apply(x, function, axes, keep), data, axis, keepdims, exclude
    )


@operator("max", "max_axis", shape=reduced_shape)
def max_(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The largest element over `axis`. Ties each get the whole gradient."""
    return extremum(torch.amax, data, axis, keepdims, exclude)


@operator("min", "min_axis", shape=reduced_shape)
def min_(
    data: Tensor, *, axis: Shape | None = None, keepdims: bool = False, exclude: bool = False
) -> Tensor:
    """The smallest element over `axis`. Ties each get the whole gradient."""
    return extremum(torch.amin, data, axis, keepdims, exclude)


@forward
def _norm_shape(p: Params, dims: Dims) -> Dims:
    if p.ord not in (1, 2):
        raise ValueError(f"ord must be 1 or 2, not {p.ord}")
    return reduced_dims(dims, p.axis, p.keepdims)


def _norm_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.out_dtype or inputs[0])


@operator(
    "norm", "_sparse_norm", shape=_norm_shape, dtype=_norm_dtype, amp="float32", sparse=sparse.NORM
)
def norm(
    data: Tensor,
    *,
    ord: int = 2,
    axis: Shape | None = None,
    out_dtype: NormType | None = None,
    keepdims: bool = False,
) -> Tensor:
    """The L1 or L2 norm of the elements along `axis`."""
    # In float32, PyTorch's running sum of squares overflows, and drifts on long axes.
    wide = torch.linalg.vector_norm(data.double(), ord, axis or None, keepdims)
    return at_least_1d(wide.to(out_dtype or data.dtype))


@operator(
    "moments",
    shape=forward(lambda p, dims: reduced_dims(dims, p.axes, p.keepdims)),
    outputs=2,
    amp="float32",
)
def moments(
    data: Tensor, *, axes: Shape | None = None, keepdims: bool = False
) -> tuple[Tensor, Tensor]:
    """The mean and the biased variance."""
    centre = mean(data, axis=axes, keepdims=True)
    variance = mean((data - centre).square(), axis=axes, keepdims=keepdims)
    return centre.reshape(variance.shape), variance


@forward
def _position_shape(p: Params, dims: Dims) -> Dims:
    return reduced_dims(dims, None if p.axis is None else (p.axis,), p.keepdims)


@operator("argmax", shape=_position_shape)
def argmax(data: Tensor, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The position of the first largest element, in the dtype of `data`."""
    return at_least_1d(data.argmax(axis, keepdims)).to(data.dtype)


@operator("argmin", shape=_position_shape)
def argmin(data: Tensor, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The position of the first smallest element, in the dtype of `data`."""
    return at_least_1d(data.argmin(axis, keepdims)).to(data.dtype)


@operator("argmax_channel", shape=forward(lambda p, dims: reduced_dims(dims, (1,), False)))
def argmax_channel(data: Tensor) -> Tensor:
    """`argmax` along axis 1."""
    return data.argmax(1).to(data.dtype)
