"""Sums, extremes and statistics. No `axis` means all of them."""

from __future__ import annotations

from typing import Any

from ...._core.annotations import DTypeLike
from ..invoke import asarray, call
from ._common import NUMBER, Array, Axes, dtype_name, has_values, integers, only_defaults
from .elementwise import multiply


def _reduce(
    operator: str, a: Array, axis: Axes, keepdims: bool, out: Array, **params: Any
) -> Array:
    return call(operator, a, axis=integers(axis), keepdims=bool(keepdims), out=out, **params)


def sum(
    a: Array,
    axis: Axes = None,
    dtype: DTypeLike = None,
    keepdims: bool = False,
    initial: float | None = None,
    out: Array = None,
) -> Array:
    """The sum over `axis`. Booleans are counted."""
    return _reduce("_np_sum", a, axis, keepdims, out, dtype=dtype_name(dtype), initial=initial)


def prod(
    a: Array, axis: Axes = None, dtype: DTypeLike = None, out: Array = None, keepdims: bool = False
) -> Array:
    """The product over `axis`."""
    return _reduce("_np_prod", a, axis, keepdims, out, dtype=dtype_name(dtype))


def mean(
    a: Array, axis: Axes = None, dtype: DTypeLike = None, out: Array = None, keepdims: bool = False
) -> Array:
    """The mean over `axis`. That of integers is float32."""
    return _reduce("_npi_mean", a, axis, keepdims, out, dtype=dtype_name(dtype))


def var(
    a: Array,
    axis: Axes = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> Array:
    """The sum of the squared deviations from the mean, over their number less `ddof`."""
    return _reduce("_npi_var", a, axis, keepdims, out, dtype=dtype_name(dtype), ddof=ddof)


def std(
    a: Array,
    axis: Axes = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> Array:
    """The square root of `var`."""
    return _reduce("_npi_std", a, axis, keepdims, out, dtype=dtype_name(dtype), ddof=ddof)


def max(a: Array, axis: Axes = None, keepdims: bool = False, out: Array = None) -> Array:
    """The largest element over `axis`."""
    return _reduce("_np_max", a, axis, keepdims, out)


def min(a: Array, axis: Axes = None, keepdims: bool = False, out: Array = None) -> Array:
    """The smallest element over `axis`."""
    return _reduce("_np_min", a, axis, keepdims, out)


def any(a: Array, axis: Axes = None, keepdims: bool = False, out: Array = None) -> Array:
    """Whether any element over `axis` is not 0."""
    return _reduce("_np_any", a, axis, keepdims, out)


def all(a: Array, axis: Axes = None, keepdims: bool = False, out: Array = None) -> Array:
    """Whether no element over `axis` is 0."""
    return _reduce("_np_all", a, axis, keepdims, out)


amax = max
amin = min
product = prod
sometrue = any


def argmax(a: Array, axis: int | None = None, out: Array = None) -> Array:
    """The position of the first largest element along `axis`, or in the flattened array."""
    return call("_npi_argmax", a, axis=axis, keepdims=False, out=out)


def argmin(a: Array, axis: int | None = None, out: Array = None) -> Array:
    """The position of the first smallest element along `axis`, or in the flattened array."""
    return call("_npi_argmin", a, axis=axis, keepdims=False, out=out)


def cumsum(a: Array, axis: int | None = None, dtype: DTypeLike = None, out: Array = None) -> Array:
    """The running sum along `axis`, or in the flattened array."""
    return call("_np_cumsum", a, axis=axis, dtype=dtype_name(dtype), out=out)


def average(
    a: Array, axis: Axes = None, weights: Array = None, returned: bool = False, out: Array = None
) -> Array:
    """The weighted mean and, if `returned`, the sum of the weights too."""
    inputs = (a,) if weights is None else (a, weights)
    params = {"axis": integers(axis), "returned": returned, "weighted": weights is not None}
    return call("_npi_average", *inputs, out=out, **params)


def percentile(
    a: Array,
    q: Array,
    axis: Axes = None,
    out: Array = None,
    overwrite_input: bool | None = None,
    interpolation: str = "linear",
    keepdims: bool = False,
) -> Array:
    """The values below which `q` percent of the elements lie. `a` is never overwritten."""
    params = {"axis": integers(axis), "interpolation": interpolation, "keepdims": keepdims}
    if isinstance(q, NUMBER):
        return call("_npi_percentile", a, q_scalar=float(q), out=out, **params)
    return call("_npi_percentile", a, asarray(q, like=a), q_scalar=None, out=out, **params)


def quantile(
    a: Array,
    q: Array,
    axis: Axes = None,
    out: Array = None,
    overwrite_input: bool | None = None,
    interpolation: str = "linear",
    keepdims: bool = False,
) -> Array:
    """`percentile`, with `q` between 0 and 1."""
    percent = multiply(q if isinstance(q, NUMBER) else asarray(q, like=a), 100)
    return percentile(a, percent, axis, out, overwrite_input, interpolation, keepdims)


def histogram(
    a: Array,
    bins: Any = 10,
    range: tuple[float, float] | None = None,
    normed: bool | None = None,
    weights: Array = None,
    density: bool | None = None,
) -> list[Array]:
    """The number of elements in each bin, and the edges. `bins` is their number or the edges."""
    only_defaults(
        "histogram",
        normed=(bool(normed), False),
        weights=(weights, None),
        density=(bool(density), False),
    )
    if isinstance(bins, str):
        raise NotImplementedError(f"histogram does not support bins={bins!r}")
    if not isinstance(bins, NUMBER):
        return call("_npi_histogram", a, asarray(bins, like=a))
    if range is None:
        if not has_values(a):
            raise NotImplementedError("histogram needs a range while a graph is being built")
        range = (float(min(a)), float(max(a))) if a.size else (0, 1)
    return call("_npi_histogram", a, bin_cnt=bins, range=tuple(range))


def bincount(x: Array, weights: Array = None, minlength: int = 0) -> Array:
    """How often each number from 0 up occurs in `x`, or the sum of its `weights`."""
    inputs = (x,) if weights is None else (x, weights)
    return call("_npi_bincount", *inputs, minlength=minlength, has_weights=weights is not None)
