"""`ndarray`, and the functions that make one from outside data."""

from __future__ import annotations

from typing import Any

import numpy as onp

from .._array import saving
from .._array.ndarray import NDArray
from .._array.numpy import functions
from .._array.numpy.array import ndarray
from .._array.numpy.invoke import from_values
from .._core import dtypes
from .._core.annotations import DTypeLike, Integer
from .._core.context import Context
from .._core.errors import MXValueError
from .._core.places import place_of
from .._ops.framework.namespaces import mirror
from . import fallback, utils

__all__ = ["array", "empty", "genfromtxt", "ndarray", "set_printoptions"]


def array(object: Any, dtype: DTypeLike = None, ctx: Context | None = None) -> ndarray:
    """A copy of anything array-like. What has no dtype of its own becomes float32."""
    element = dtypes.to_torch(getattr(object, "dtype", None) if dtype is None else dtype)
    if isinstance(object, ndarray):
        return object._converted(place_of(ctx), element)
    if isinstance(object, NDArray):
        raise ValueError("convert a classic NDArray with as_np_ndarray(), which does not copy")
    try:
        return from_values(object, element, ctx)
    except ValueError as error:
        raise TypeError(f"the object cannot be read as an array of numbers: {error}") from error


def empty(
    shape: Integer | tuple[Integer, ...] | list[int],
    dtype: DTypeLike = onp.float32,
    order: str = "C",
    ctx: Context | None = None,
) -> ndarray:
    """An array that is yet to be filled."""
    if order != "C":
        raise NotImplementedError(f"only order='C' is supported, not {order!r}")
    sizes = tuple(map(int, shape)) if isinstance(shape, (tuple, list)) else (int(shape),)
    if min(sizes, default=0) < 0:
        raise MXValueError(f"the shape {sizes} has a negative size")
    return saving.zeros("default", sizes, dtypes.to_torch(dtype), place_of(ctx)).as_np_ndarray()


def genfromtxt(*args: Any, ctx: Context | None = None, **kwargs: Any) -> ndarray:
    """The table that `numpy.genfromtxt` reads, on `ctx`."""
    return array(onp.genfromtxt(*args, **kwargs), ctx=ctx)


def set_printoptions(
    precision: int | None = None, threshold: int | None = None, **kwarg: Any
) -> None:
    """Set how arrays are printed, NumPy's own included."""
    onp.set_printoptions(precision=precision, threshold=threshold, **kwarg)


mirror(globals(), functions, fallback, utils)
