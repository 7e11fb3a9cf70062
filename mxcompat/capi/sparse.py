"""Sparse arrays, which C builds and reads part by part: the values, and the index vectors."""

from __future__ import annotations

from typing import Annotated, Any

import torch

from .._array import saving
from .._array.base import wrap
from .._array.ndarray import NDArray
from .._array.sparse.arrays import BaseSparseNDArray
from .._core.errors import MXIndexError, MXNetError, MXValueError
from .._core.places import place_of
from ..ndarray.ndarray import as_shape
from . import codes
from .arrays import dense
from .marshal import INT, INT64, UINT, ConstPointer, Dim, Pointer, Rank, UInt, handle_to
from .table import export

_Sparse = Annotated[BaseSparseNDArray, handle_to(BaseSparseNDArray, "NDArrayHandle")]


def _with_part(array: NDArray, index: int) -> Any:
    if not isinstance(array, BaseSparseNDArray) or not 0 <= index < array._num_aux:
        raise MXIndexError(f"an array with {array.stype} storage has no index vector {index}")
    return array


@export("MXNDArrayCreateSparseEx", dim=UINT, rank=UINT)
@export("MXNDArrayCreateSparseEx64", dim=INT64, rank=INT)
def create(
    storage_type: int,
    shape: ConstPointer[Dim],
    ndim: Rank,
    dev_type: int,
    dev_id: int,
    delay_alloc: int,
    dtype: int,
    num_aux: UInt,
    aux_type: Pointer[int],
    aux_ndims: Pointer[Rank],
    aux_shape: ConstPointer[Dim],
    out: Pointer[NDArray],
) -> None:
    """A sparse array that stores nothing yet. Its parts take their sizes when copied in."""
    stype, sizes = codes.storage_type(storage_type), as_shape(shape.read(ndim))
    if stype == "default" or not sizes or (stype == "csr" and len(sizes) != 2):
        raise MXValueError(f"there is no sparse array with {stype} storage and shape {sizes}")
    if any(codes.element_type(flag) is not torch.int64 for flag in aux_type.read(num_aux)):
        raise MXValueError("the indices of a sparse array must be int64")
    place = place_of(codes.context(dev_type, dev_id))
    out.set(saving.zeros(stype, sizes, codes.element_type(dtype), place))


@export("MXNDArraySyncCopyFromNDArray")
def copy_part(handle_dst: NDArray, handle_src: NDArray, i: int) -> None:
    """Copy a dense array into index vector `i`, or into the values if `i` is negative."""
    source = dense(handle_src)._data
    if i >= 0:
        _with_part(handle_dst, i)._set_part(i, source)
    elif isinstance(handle_dst, BaseSparseNDArray):
        handle_dst._set_part(-1, source)
    elif source.numel() == dense(handle_dst).size:
        handle_dst._write(source.view(handle_dst.shape))
    else:
        raise MXNetError(f"cannot copy shape {handle_src.shape} into shape {handle_dst.shape}")


@export("MXNDArraySyncCheckFormat")
def check_format(handle: _Sparse, full_check: bool) -> None:
    """Fail if the parts do not fit together."""
    handle.check_format(full_check)


@export("MXNDArrayGetAuxType", dim=UINT)
@export("MXNDArrayGetAuxType64", dim=INT64)
def get_index_type(handle: NDArray, i: Dim, out_type: Pointer[int]) -> None:
    """The dtype flag of an index vector."""
    out_type.set(codes.dtype_flag(_with_part(handle, i)._aux_type(i)))


@export("MXNDArrayGetAuxNDArray", dim=UINT)
@export("MXNDArrayGetAuxNDArray64", dim=INT64)
def get_indices(handle: NDArray, i: Dim, out: Pointer[NDArray]) -> None:
    """A copy of an index vector."""
    out.set(_with_part(handle, i)._aux_data(i))


@export("MXNDArrayGetDataNDArray")
def get_values(handle: NDArray, out: Pointer[NDArray]) -> None:
    """A copy of the stored values."""
    stored = handle if isinstance(handle, BaseSparseNDArray) else None
    out.set(wrap(dense(handle)._data.clone(), handle._place) if stored is None else stored.data)
