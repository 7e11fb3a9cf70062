"""The functions that `mx.np` leaves to NumPy, which passes our arrays back to `dispatch`."""

from __future__ import annotations

from typing import Any

import numpy as onp

_NAMES = """
allclose apply_along_axis apply_over_axes argpartition argwhere array_equal array_equiv choose
compress corrcoef correlate count_nonzero cov digitize divmod extract flatnonzero float_power frexp
heaviside histogram2d histogram_bin_edges histogramdd i0 interp intersect1d isclose isin ix_ lexsort
min_scalar_type modf nanargmax nanargmin nancumprod nancumsum nanmax nanmedian nanmin nanpercentile
nanprod nanquantile nanstd nansum nanvar ndim packbits partition piecewise poly polyadd polydiv
polyfit polyint polymul polysub positive promote_types ptp real result_type rollaxis roots
searchsorted select setdiff1d setxor1d signbit size spacing take_along_axis tril_indices_from
trim_zeros triu_indices_from union1d unpackbits unwrap vander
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


__all__ = ["alltrue", "in1d", "msort", "trapz"]
__all__ += _NAMES.split()
