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
    """An array of zeros.

    Args:
        shape: The size of each axis, or one size for a vector.
        ctx: Where the array is made. By default, the current context.
        dtype: The dtype of the elements. By default, float32.
        stype: The storage type: "default" (dense), "row_sparse" or "csr".
        **kwargs: `out`, an array to fill.

    Example:
        >>> mx.nd.zeros((1, 3), dtype="int32")
        [[0 0 0]]
        <NDArray 1x3 @cpu(0)>
    """
    if stype in (None, "default"):
        return ndarray.zeros(shape, ctx, dtype, **kwargs)
    return sparse.zeros(stype, shape, ctx, dtype, **kwargs)


def empty(
    shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None, stype: str | None = None
) -> NDArray:
    """An array whose memory is not initialized. Fill it before you read it.

    Args:
        shape: The size of each axis, or one size for a vector.
        ctx: Where the array is made. By default, the current context.
        dtype: The dtype of the elements. By default, float32.
        stype: The storage type: "default" (dense), "row_sparse" or "csr". A sparse array is all
            zeros.

    Example:
        >>> x = mx.nd.empty(2)
        >>> x[:] = 4
        >>> x
        [4. 4.]
        <NDArray 2 @cpu(0)>
    """
    if stype in (None, "default"):
        return ndarray.empty(shape, ctx, dtype)
    return zeros(shape, ctx, dtype, stype)


def array(source_array: object, ctx: Context | None = None, dtype: DTypeLike = None) -> NDArray:
    """A new array with a copy of some values.

    Args:
        source_array: Nested lists, a NumPy array, an NDArray, or a SciPy CSR matrix. Sparse values
            stay sparse.
        ctx: Where the array is made. By default, the current context.
        dtype: By default that of an NDArray or a sparse matrix, and otherwise float32, even for
            NumPy's integers.

    Example:
        >>> mx.nd.array([[1, 2, 3]])
        [[1. 2. 3.]]
        <NDArray 1x3 @cpu(0)>
    """
    if isinstance(source_array, sparse.BaseSparseNDArray) or is_scipy(source_array):
        return sparse.array(source_array, ctx, dtype)
    return ndarray.array(source_array, ctx, dtype)
