"""The functions that `mx.np` leaves to NumPy, which passes our arrays back to `dispatch`."""

from __future__ import annotations

from typing import Any

import numpy as onp

_NAMES = """
allclose apply_along_axis apply_over_axes argpartition argwhere array_equal array_equiv choose
compress correlate count_nonzero cov digitize divmod extract flatnonzero float_power frexp heaviside
histogram_bin_edges i0 interp intersect1d isclose isin ix_ lexsort min_scalar_type modf nanargmax
nanargmin nancumprod nancumsum nanmax nanmedian nanmin nanprod nanstd nansum nanvar ndim packbits
partition piecewise poly polyadd polydiv polyfit polyint polymul polysub positive promote_types ptp
real result_type rollaxis roots searchsorted select setdiff1d setxor1d signbit size spacing
take_along_axis tril_indices_from trim_zeros triu_indices_from union1d unpackbits unwrap vander
"""
globals().update({name: getattr(onp, name) for name in _NAMES.split()})

# NumPy 2 has dropped these four names.
alltrue = onp.all
trapz = getattr(onp, "trapezoid", None) or vars(onp)["trapz"]


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    """For each element of `ar1`, in one row, whether it is in `ar2`."""
    return onp.isin(ar1, ar2, assume_unique, invert).reshape(-1)


def msort(a: Any) -> Any:
    """A copy, sorted along the first axis."""
    return onp.sort(a, axis=0)


# NumPy has since dropped some parameters of the rest.


def corrcoef(
    x: Any,
    y: Any = None,
    rowvar: bool = True,
    bias: Any = None,
    ddof: Any = None,
    *,
    dtype: Any = None,
) -> Any:
    """Pearson's coefficients, in which `bias` and `ddof` cancel out."""
    return onp.corrcoef(x, y, rowvar, dtype=dtype)


def _density(normed: bool | None, density: bool | None) -> bool:
    if normed is not None and density is not None:
        raise TypeError("normed is the old name of density; give one of them")
    return bool(normed or density)


def histogram2d(
    x: Any,
    y: Any,
    bins: Any = 10,
    range: Any = None,
    normed: bool | None = None,
    weights: Any = None,
    density: bool | None = None,
) -> Any:
    """The histogram of points in a plane, and its edges along each axis."""
    return onp.histogram2d(x, y, bins, range, weights=weights, density=_density(normed, density))


def histogramdd(
    sample: Any,
    bins: Any = 10,
    range: Any = None,
    normed: bool | None = None,
    weights: Any = None,
    density: bool | None = None,
) -> Any:
    """The histogram of points, and a list of its edges along each axis."""
    return onp.histogramdd(sample, bins, range, weights=weights, density=_density(normed, density))


def _with_interpolation(function: Any) -> Any:
    def quantiles(
        a: Any,
        q: Any,
        axis: Any = None,
        out: Any = None,
        overwrite_input: bool = False,
        method: str = "linear",
        keepdims: bool = False,
        *,
        interpolation: str | None = None,
        **kwargs: Any,
    ) -> Any:
        if interpolation is not None and method != "linear":
            raise TypeError("interpolation is the old name of method; give one of them")
        return function(
            a, q, axis, out, overwrite_input, interpolation or method, keepdims, **kwargs
        )

    quantiles.__name__ = quantiles.__qualname__ = function.__name__
    quantiles.__doc__ = f"NumPy's `{function.__name__}`, with `method` under its old name too."
    return quantiles


nanpercentile, nanquantile = map(_with_interpolation, (onp.nanpercentile, onp.nanquantile))

__all__ = [
    "alltrue", "corrcoef", "histogram2d", "histogramdd", "in1d", "msort", "nanpercentile",
    "nanquantile", "trapz",
]  # fmt: skip
__all__ += _NAMES.split()
