"""Creating, saving and loading arrays of any storage type."""

from __future__ import annotations

from typing import Any

from .._array.saving import load, load_frombuffer, save
from .._array.sparse.creation import is_scipy
from .._core.annotations import DTypeLike, ShapeLike
from .._core.context import Context
from . import ndarray, sparse
from .ndarray import NDArray

__all__ = ["array", "empty", "load", "load_frombuffer", "save", "zeros"]


def zeros(
    shape: ShapeLike,
    ctx: Context | None = None,
    dtype: DTypeLike = None,
    stype: str | None = None,
    **kwargs: Any,
) -> NDArray:
    """An array of zeros, float32 and dense unless told otherwise."""
    if stype in (None, "default"):
        return ndarray.zeros(shape, ctx, dtype, **kwargs)
    return sparse.zeros(stype, shape, ctx, dtype, **kwargs)


def empty(
    shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None, stype: str | None = None
) -> NDArray:
    """An array whose contents are left as they are found; a sparse one holds nothing."""
    if stype in (None, "default"):
        return ndarray.empty(shape, ctx, dtype)
    return zeros(shape, ctx, dtype, stype)


def array(source_array: object, ctx: Context | None = None, dtype: DTypeLike = None) -> NDArray:
    """A copy of anything array-like. It is float32 unless it is copied from an NDArray."""
    if isinstance(source_array, sparse.BaseSparseNDArray) or is_scipy(source_array):
        return sparse.array(source_array, ctx, dtype)
    return ndarray.array(source_array, ctx, dtype)
