"""Creating, saving and loading arrays of any storage type."""

from __future__ import annotations

from typing import Any

from .._array import saving
from .._array.saving import load, load_frombuffer, save
from .._core import dtypes
from .._core.context import Context
from .._core.places import place_of
from . import ndarray, sparse
from .ndarray import NDArray

__all__ = ["array", "empty", "load", "load_frombuffer", "save", "zeros"]


def zeros(
    shape: Any,
    ctx: Context | None = None,
    dtype: Any = None,
    stype: str | None = None,
    **kwargs: Any,
) -> NDArray:
    """An array of zeros, float32 and dense unless told otherwise."""
    if stype in (None, "default"):
        return ndarray.zeros(shape, ctx, dtype, **kwargs)
    result = saving.zeros(stype, ndarray.as_shape(shape), dtypes.to_torch(dtype), place_of(ctx))
    return result.copyto(kwargs["out"]) if kwargs.get("out") is not None else result


def empty(
    shape: Any, ctx: Context | None = None, dtype: Any = None, stype: str | None = None
) -> NDArray:
    """An array whose contents are left as they are found; a sparse one holds nothing."""
    if stype in (None, "default"):
        return ndarray.empty(shape, ctx, dtype)
    return zeros(shape, ctx, dtype, stype)


def array(source_array: Any, ctx: Context | None = None, dtype: Any = None) -> NDArray:
    """A copy of anything array-like. It is float32 unless it is copied from an NDArray."""
    if getattr(source_array, "stype", "default") != "default" or hasattr(source_array, "tocsr"):
        return sparse.array(source_array, ctx, dtype)  # type: ignore[attr-defined]
    return ndarray.array(source_array, ctx, dtype)
