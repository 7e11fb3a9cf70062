"""Making sparse arrays from their parts, from dense arrays and from SciPy."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import dtypes, handles
from ..._core.annotations import DTypeLike, ShapeLike
from ..._core.context import Context
from ..._core.errors import MXValueError
from ..._core.places import Place, place_of
from ..._ops.sparse import layout
from ..._ops.sparse.layout import CSR, DENSE, ROWS, Sparse
from ..._ops.tensor.conversion import convert
from .. import saving
from ..base import wrap_contents
from ..ndarray import NDArray
from .arrays import BaseSparseNDArray, CSRNDArray, RowSparseNDArray

_INTEGERS = (int, np.integer)


def is_scipy(source: Any) -> bool:
    """Whether `source` is a SciPy sparse matrix, which it cannot be unless SciPy is loaded."""
    module = sys.modules.get("scipy.sparse")
    return module is not None and bool(module.issparse(source))


def _dtype(source: Any, dtype: DTypeLike) -> torch.dtype:
    """Unlike `nd.array`, the sparse constructors keep the dtype of NumPy data."""
    return dtypes.to_torch(getattr(source, "dtype", None) if dtype is None else dtype)


def _tensor(source: Any, dtype: torch.dtype, place: Place) -> Tensor:
    if isinstance(source, NDArray):
        return convert(source._data, dtype).to(place.device, copy=True)
    try:
        return dtypes.from_numpy(source, dtype).to(place.device)
    except (ValueError, TypeError) as error:
        raise TypeError(f"cannot make an array of a {type(source).__name__}: {error}") from error


def _vector(what: str, source: Any, place: Place) -> Tensor:
    if (tensor := _tensor(source, torch.int64, place)).ndim != 1:
        raise ValueError(f"{what} must be a vector, not of shape {tuple(tensor.shape)}")
    return tensor


def _extent(indices: Tensor) -> int:
    if not len(indices):
        raise ValueError("with no indices, the shape cannot be inferred; pass shape=")
    return int(indices.max()) + 1


def _check_shape(found: Any, shape: Any) -> None:
    if shape and tuple(found) != tuple(shape):
        raise ValueError(f"the source has shape {tuple(found)}, but shape={tuple(shape)} was given")


def _from_csr_parts(parts: Any, shape: Any, dtype: DTypeLike, place: Place) -> Sparse:
    values = _tensor(parts[0], _dtype(parts[0], dtype), place)
    indices, indptr = _vector("indices", parts[1], place), _vector("indptr", parts[2], place)
    shape = (len(indptr) - 1, _extent(indices)) if shape is None else shape
    if values.ndim != 1 or not len(indptr) or len(shape) != 2:
        raise ValueError(
            f"a CSR matrix has 2 axes, a vector of values and some indptr; the shape is {shape}, "
            f"the values have shape {tuple(values.shape)} and indptr has {len(indptr)} items"
        )
    if len(indptr) != shape[0] + 1:
        raise MXValueError(
            f"indptr has {len(indptr)} items, and a matrix of {shape[0]} rows needs {shape[0] + 1}"
        )
    return layout.from_parts(CSR, shape, values, (indptr, indices)).confined()


def _from_coordinates(data: Any, where: Any, shape: Any, dtype: DTypeLike, place: Place) -> Sparse:
    """Values that share a place are summed. Lists keep NumPy's dtype, as they do in SciPy."""
    data = data if isinstance(data, NDArray) else np.asarray(data)
    values = _tensor(data, _dtype(data, None), place)
    rows, columns = _vector("row", where[0], place), _vector("col", where[1], place)
    if not values.shape == rows.shape == columns.shape:
        raise ValueError("data, row and col must be vectors of one length")
    height, width = (_extent(rows), _extent(columns)) if shape is None else map(int, shape)
    if ((rows < 0) | (rows >= height) | (columns < 0) | (columns >= width)).any():
        raise ValueError(f"some coordinates lie outside the shape {(height, width)}")
    keys, places = (rows * width + columns).unique(return_inverse=True)
    sums = values.new_zeros(len(keys)).index_add_(0, places, values)
    return layout.from_keys(CSR, (height, width), convert(sums, _dtype(data, dtype)), keys)


def _from_rows(data: Any, indices: Any, shape: Any, dtype: DTypeLike, place: Place) -> Sparse:
    values, rows = _tensor(data, _dtype(data, dtype), place), _vector("indices", indices, place)
    shape = (_extent(rows), *values.shape[1:]) if shape is None else tuple(shape)
    if values.ndim != len(shape) or 0 in shape[1:] or (len(rows) and values.shape[1:] != shape[1:]):
        raise ValueError(f"rows of shape {tuple(values.shape)} do not fit the shape {shape}")
    return layout.from_parts(ROWS, shape, values, (rows,)).confined()


def _from_whole(stype: str, source: Any, shape: Any, ctx: Context | None, dtype: DTypeLike) -> Any:
    """From a shape, or from a whole array that is dense or has the storage type `stype`."""
    if isinstance(source, tuple):
        _check_shape(source, shape)
        return zeros(stype, source, ctx, dtype)
    if isinstance(source, BaseSparseNDArray) or is_scipy(source):
        if getattr(source, "stype", CSR) != stype:
            raise ValueError(f"cannot make a {stype} array from a {type(source).__name__}")
        _check_shape(source.shape, shape)
        return array(source, ctx, dtype)
    place = place_of(ctx)
    tensor = _tensor(source, _dtype(source, dtype), place)
    _check_shape(tensor.shape, shape)
    return wrap_contents(torch.atleast_1d(tensor), place).tostype(stype)


def csr_matrix(
    arg1: Any,
    shape: Sequence[int] | None = None,
    ctx: Context | None = None,
    dtype: DTypeLike = None,
) -> CSRNDArray:
    """A CSR matrix.

    `arg1` is `(data, indices, indptr)`, `(data, (row, col))`, a shape for an empty matrix, or a
    whole matrix: dense, CSR or SciPy's.
    """
    place = place_of(ctx)
    if isinstance(arg1, tuple):
        if len(arg1) == 3:
            return wrap_contents(_from_csr_parts(arg1, shape, dtype, place), place)
        if len(arg1) != 2:
            raise ValueError(f"csr_matrix takes a tuple of 2 or 3 items, not {len(arg1)}")
        if isinstance(arg1[1], tuple) and len(arg1[1]) == 2:
            return wrap_contents(_from_coordinates(arg1[0], arg1[1], shape, dtype, place), place)
    return _from_whole(CSR, arg1, shape, ctx, dtype)


def row_sparse_array(
    arg1: Any,
    shape: Sequence[int] | None = None,
    ctx: Context | None = None,
    dtype: DTypeLike = None,
) -> RowSparseNDArray:
    """A row-sparse array.

    `arg1` is `(data, indices)`, a shape for an empty array, or a whole dense or row-sparse array.
    """
    if isinstance(arg1, tuple):
        if len(arg1) < 2:
            raise ValueError(f"row_sparse_array takes a tuple of 2 or more items, not {len(arg1)}")
        if len(arg1) == 2 and not all(isinstance(item, _INTEGERS) for item in arg1):
            place = place_of(ctx)
            return wrap_contents(_from_rows(arg1[0], arg1[1], shape, dtype, place), place)
    return _from_whole(ROWS, arg1, shape, ctx, dtype)


def array(source_array: Any, ctx: Context | None = None, dtype: DTypeLike = None) -> Any:
    """A copy of a sparse array or of a SciPy sparse matrix."""
    if isinstance(source_array, BaseSparseNDArray):
        return source_array._converted(place_of(ctx), _dtype(source_array, dtype))
    if is_scipy(source_array):
        matrix = source_array.tocsr(copy=True)
        matrix.sum_duplicates()
        return csr_matrix((matrix.data, matrix.indices, matrix.indptr), matrix.shape, ctx, dtype)
    raise ValueError(
        f"sparse.array copies sparse arrays, not a dense {type(source_array).__name__}; "
        "use nd.array(...).tostype(...)"
    )


def zeros(
    stype: str,
    shape: ShapeLike,
    ctx: Context | None = None,
    dtype: DTypeLike = None,
    *,
    out: NDArray | None = None,
    name: str | None = None,
) -> Any:
    """An array of zeros, which stores nothing unless `stype` is default."""
    sizes = (shape,) if isinstance(shape, _INTEGERS) else shape
    result = saving.zeros(stype, tuple(map(int, sizes)), dtypes.to_torch(dtype), place_of(ctx))
    return result if out is None else result.copyto(out)


def empty(stype: str, shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None) -> Any:
    """A sparse array that stores nothing."""
    if stype == DENSE:
        raise ValueError("sparse.empty makes csr and row_sparse arrays; use nd.empty")
    return zeros(stype, shape, ctx, dtype)


def from_handle(handle: object, writable: bool = True, stype: int = -1) -> NDArray:
    """Take over an array from the C API, as the class of its own storage type."""
    return type(handles.resolve(handle, NDArray))(handle, writable)
