"""Operators that reduce axes. No `axis` means all of them, and an empty one means none."""

from __future__ import annotations

import itertools
import math
from typing import Annotated, Any, Literal

import torch
from torch import Tensor

from ..framework.cells import Dims
from ..framework.params import Double, Shape, dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike, forward, output_dtype
from ..tensor.axes import distinct_axes
from ..tensor.reduction import Extremum, NormType, product_over
from ..tensor.scalars import bounded, representable
from .common import data_along, derived_dtype, dims_along, float_dtype, match_sizes, precise_dtype

TotalType = Annotated[torch.dtype, dtypes("bool float16 float32 float64 int32 int64 int8")]


def chosen_axes(rank: int, axis: Shape | None) -> list[int]:
    """The axes that `axis` names, in ascending order."""
    return list(range(rank)) if axis is None else sorted(distinct_axes(axis, rank))


def over_axes(function: Any, data: Tensor, axis: Shape | None, keepdims: bool) -> Tensor:
    """`function(data, axes, keepdims)`. PyTorch would take no axes to mean all of them."""
    axes = chosen_axes(data.ndim, axis)
    return function(data, axes, keepdims) if axes else function(data.unsqueeze(0), [0], False)


def remaining_dims(dims: Dims, axis: Shape | None, keepdims: bool) -> Dims:
    """What a reduction leaves of `dims`."""
    axes = chosen_axes(len(dims), axis)
    return tuple(1 if i in axes else n for i, n in enumerate(dims) if keepdims or i not in axes)


_reduced = forward(lambda p, dims: remaining_dims(dims, p.axis, p.keepdims))


def total_dtype(source: torch.dtype, dtype: torch.dtype | None) -> torch.dtype:
    """The dtype of a sum or a product. Booleans are counted."""
    return dtype or (torch.int64 if source is torch.bool else source)


def accumulable(data: Tensor, dtype: torch.dtype) -> Tensor:
    """`data` in a dtype that loses nothing on the way to a result of `dtype`."""
    if data.dtype is dtype:
        return data
    return data.double() if data.is_floating_point() or dtype.is_floating_point else data.long()


_total_dtype = derived_dtype(lambda p, dtype: total_dtype(dtype, p.dtype))


@operator("_np_sum", shape=_reduced, dtype=_total_dtype)
def np_sum(
    a: Tensor,
    *,
    axis: Shape | None = None,
    dtype: TotalType | None = None,
    keepdims: bool = False,
    initial: Double | None = None,
) -> Tensor:
    """The sum over `axis`, starting from `initial`."""
    dtype = total_dtype(a.dtype, dtype)
    total = over_axes(torch.sum, accumulable(a, dtype), axis, keepdims)
    return (total if initial is None else total + representable(initial, dtype)).to(dtype)


@operator(
    "_np_prod",
    "_np_product",
    shape=_reduced,
    dtype=_total_dtype,
    order=("axis", "dtype", "keepdims", "initial", "a"),
)
def np_prod(
    a: Tensor,
    *,
    axis: Shape | None = None,
    dtype: TotalType | None = None,
    keepdims: bool = False,
    initial: Double | None = None,
) -> Tensor:
    """The product over `axis`, starting from `initial`."""
    dtype = total_dtype(a.dtype, dtype)
    total = over_axes(product_over, accumulable(a, dtype), axis, keepdims)
    return (total if initial is None else total * representable(initial, dtype)).to(dtype)


@operator(
    "_npi_mean", shape=_reduced, dtype=derived_dtype(lambda p, dtype: p.dtype or float_dtype(dtype))
)
def np_mean(
    a: Tensor,
    *,
    axis: Shape | None = None,
    dtype: TotalType | None = None,
    keepdims: bool = False,
    initial: Double | None = None,
) -> Tensor:
    """The mean over `axis`. That of integers is float32."""
    if initial is not None:
        raise ValueError("a mean has no initial value")
    dtype = dtype or float_dtype(a.dtype)
    if not (a.is_floating_point() or dtype.is_floating_point):
        # The sum wraps around in `dtype` before it is divided, as in NumPy.
        total = over_axes(torch.sum, a.long(), axis, keepdims).to(dtype)
        count = a.numel() // max(total.numel(), 1)
        return total.long().div(max(count, 1), rounding_mode="trunc").to(dtype)
    values = accumulable(a, dtype) if a.is_floating_point() else a.double()
    return over_axes(torch.mean, values, axis, keepdims).to(dtype)


def extreme_over(function: Any, data: Tensor, axis: Shape | None, keepdims: bool) -> Tensor:
    """`over_axes` for `torch.amax` and `torch.amin`. Ties each get the whole gradient."""
    if not data.requires_grad:
        return over_axes(function, data, axis, keepdims)
    return over_axes(lambda x, *how: Extremum.apply(x, function, *how), data, axis, keepdims)


def _check_not_empty(dims: Dims, axis: Shape | None) -> None:
    if any(dims[i] == 0 for i in chosen_axes(len(dims), axis)):
        raise ValueError("an empty axis has no largest or smallest element")


@forward
def _extreme_shape(p: Params, dims: Dims) -> Dims:
    _check_not_empty(dims, p.axis)
    return remaining_dims(dims, p.axis, p.keepdims)


@operator("_np_max", "_np_amax", shape=_extreme_shape)
def np_max(
    a: Tensor, *, axis: Shape | None = None, keepdims: bool = False, initial: Double | None = None
) -> Tensor:
    """The largest of `initial` and the elements over `axis`."""
    largest = extreme_over(torch.amax, a, axis, keepdims)
    return largest if initial is None else bounded(largest, low=representable(initial, a.dtype))


@operator("_np_min", "_np_amin", shape=_extreme_shape)
def np_min(
    a: Tensor, *, axis: Shape | None = None, keepdims: bool = False, initial: Double | None = None
) -> Tensor:
    """The smallest of `initial` and the elements over `axis`."""
    smallest = extreme_over(torch.amin, a, axis, keepdims)
    return smallest if initial is None else bounded(smallest, high=representable(initial, a.dtype))


@operator("_np_any", "_np_sometrue", shape=_reduced, dtype=output_dtype(torch.bool))
def np_any(data: Tensor, *, axis: Shape | None = None, keepdims: bool = False) -> Tensor:
    """Whether any element over `axis` is not 0."""
    return over_axes(torch.any, data.bool(), axis, keepdims)


@operator("_np_all", shape=_reduced, dtype=output_dtype(torch.bool))
def np_all(data: Tensor, *, axis: Shape | None = None, keepdims: bool = False) -> Tensor:
    """Whether no element over `axis` is 0."""
    return over_axes(torch.all, data.bool(), axis, keepdims)


@forward
def _position_shape(p: Params, dims: Dims) -> Dims:
    axis = None if p.axis is None or (not dims and p.axis in (0, -1)) else (p.axis,)
    _check_not_empty(dims, axis)
    return remaining_dims(dims, axis, p.keepdims)


@operator("_npi_argmax", shape=_position_shape, dtype=output_dtype(torch.int64))
def np_argmax(data: Tensor, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The position of the first largest element."""
    return (data.byte() if data.dtype is torch.bool else data).argmax(axis, keepdims)


@operator("_npi_argmin", shape=_position_shape, dtype=output_dtype(torch.int64))
def np_argmin(data: Tensor, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The position of the first smallest element."""
    return (data.byte() if data.dtype is torch.bool else data).argmin(axis, keepdims)


def variance_over(data: Tensor, axis: Shape | None, ddof: int, keepdims: bool) -> Tensor:
    """The variance, in float32 or better. `torch.var` would warn where it gives NaN."""
    data = data.detach().to(
        precise_dtype(data.dtype) if data.is_floating_point() else torch.float64
    )
    count = math.prod(data.shape[i] for i in chosen_axes(data.ndim, axis))
    squares = (data - over_axes(torch.mean, data, axis, True)).square()
    return over_axes(torch.sum, squares, axis, keepdims) / max(count - ddof, 0)


@operator("_npi_var", shape=_reduced, dtype=output_dtype(), outputs=["var"], all_outputs=2)
def np_var(
    a: Tensor,
    *,
    axis: Shape | None = None,
    dtype: NormType | None = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> Tensor:
    """The sum of the squared deviations from the mean, over their number less `ddof`.

    As in MXNet, its gradient is zero.
    """
    return variance_over(a, axis, ddof, keepdims).to(dtype or a.dtype)


@operator("_npi_std", shape=_reduced, dtype=output_dtype(), outputs=["std"], all_outputs=2)
def np_std(
    a: Tensor,
    *,
    axis: Shape | None = None,
    dtype: NormType | None = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> Tensor:
    """The square root of the variance. As in MXNet, its gradient is zero."""
    return variance_over(a, axis, ddof, keepdims).sqrt().to(dtype or a.dtype)


def _average_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims = inputs[0].dims
    outputs[0].unify(remaining_dims(dims, p.axis, False))
    if p.weighted and len(inputs[1].dims) != len(dims):
        if len(inputs[1].dims) != 1 or len(p.axis or ()) != 1:
            raise ValueError("weights must have the shape of a, or be a vector for one axis")
        match_sizes(dims[p.axis[0]], inputs[1].dims[0])
    else:
        all_alike(inputs, (), p)
    for total in outputs[1:]:
        total.unify(outputs[0] if p.weighted and len(inputs[1].dims) == len(dims) else ())


@operator(
    "_npi_average",
    shape=_average_shape,
    inputs=lambda p: ("a", "weights")[: 1 + p.weighted],
    outputs=lambda p: ["output0", "output1"][: 1 + p.returned],
    all_outputs=2,
)
def np_average(
    a: Tensor,
    weights: Tensor | None = None,
    *,
    axis: Shape | None = None,
    returned: bool = False,
    weighted: bool = True,
) -> list[Tensor]:
    """The weighted mean and, if `returned`, the sum of the weights.

    That sum has no axes unless the weights have the shape of `a`.
    """
    axes = chosen_axes(a.ndim, axis)
    if weights is None:
        total = a.new_full((), math.prod(a.shape[i] for i in axes))
        return [np_mean(a, axis=axis, dtype=a.dtype), total][: 1 + returned]
    if weights.ndim == a.ndim:
        total = over_axes(torch.sum, weights, axis, False)
    else:
        total, weights = weights.sum(), weights.reshape(-1, *[1] * (a.ndim - 1 - axes[0]))
    mean = over_axes(torch.sum, a * weights, axis, False) / total
    return [mean.to(a.dtype), total.to(a.dtype)][: 1 + returned]


@operator(
    "_np_cumsum",
    "cumsum",
    shape=forward(lambda p, dims: dims_along(dims, p.axis)[0]),
    dtype=_total_dtype,
)
def np_cumsum(a: Tensor, *, axis: int | None = None, dtype: NormType | None = None) -> Tensor:
    """The running sum along `axis`, or in the flattened array."""
    a, axis = data_along(a, axis)
    wanted = total_dtype(a.dtype, dtype)
    if wanted is torch.float16 and a.numel():
        # MXNet and NumPy round after each addition, where PyTorch keeps a wider total.
        return torch.stack(list(itertools.accumulate(a.to(wanted).unbind(axis))), axis)
    return a.cumsum(axis, dtype=wanted)


@forward
def _percentile_shape(p: Params, dims: Dims, q: Dims = ()) -> Dims:
    _check_not_empty(dims, p.axis)
    return (*q, *remaining_dims(dims, p.axis, p.keepdims))


def _percentile_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(precise_dtype(inputs[0].dtype))


@operator(
    "_npi_percentile",
    shape=_percentile_shape,
    dtype=_percentile_dtype,
    inputs=lambda p: ("a", "q") if p.q_scalar is None else ("a",),
    exportable=False,
)
def np_percentile(
    a: Tensor,
    q: Tensor | None = None,
    *,
    axis: Shape | None = None,
    interpolation: Literal["higher", "linear", "lower", "midpoint", "nearest"] = "linear",
    keepdims: bool = False,
    q_scalar: Double | None = None,
) -> Tensor:
    """The values below which `q` percent of the elements lie. There is no gradient."""
    q = torch.as_tensor(q_scalar if q is None else q.detach(), dtype=torch.float64, device=a.device)
    if not ((q >= 0) & (q <= 100)).all():
        raise ValueError("percentiles must be between 0 and 100")
    axes = chosen_axes(a.ndim, axis)
    rows = a.detach().permute([*axes, *(i for i in range(a.ndim) if i not in axes)])
    count = math.prod(rows.shape[: len(axes)])
    # `torch.quantile` refuses more than 2 ** 24 elements.
    rows = rows.reshape(count, *remaining_dims(a.shape, axis, keepdims)).sort(0).values
    rank = q * (count - 1) / 100
    if interpolation in ("lower", "higher", "nearest"):
        nearest = rank + 0.5 * (interpolation == "nearest")
        rank = rank.ceil() if interpolation == "higher" else nearest.floor()
    below, above = rows[rank.floor().long()].double(), rows[rank.ceil().long()].double()
    share = rank.frac().reshape(q.shape + (1,) * (rows.ndim - 1))
    between = below + (above - below) * (0.5 if interpolation == "midpoint" else share)
    result = torch.where(below == above, below, between)
    return torch.where(rows[-1].isnan(), math.nan, result).to(precise_dtype(a.dtype))
