"""NDArray: creation, copies, waits, views, getters and files."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import Any, BinaryIO

import torch

from .._array import saving
from .._array.base import NO_DATA, wrap
from .._array.invoke import apply_view
from .._array.ndarray import NDArray
from .._array.records import write_list
from .._core import files, streams
from .._core.errors import MXIndexError, MXNetError, MXValueError
from .._core.state import state
from .._core.versions import bump_version
from .._ops.framework.call import prepare
from .._ops.tensor.reshaping import resolve_shape
from ..ndarray.ndarray import empty
from . import codes
from .marshal import (
    INT,
    INT64,
    UINT,
    Address,
    Bytes,
    ConstAddress,
    ConstPointer,
    Dim,
    FileName,
    Pointer,
    Rank,
    Size,
    UInt,
    copy_memory,
    give_list,
    memory,
)
from .table import export, export_free, export_getter

export_free(NDArray, "MXNDArrayFree")


def dense(array: NDArray) -> NDArray:
    """`array`, if it has dense contents."""
    if array._contents is NO_DATA:
        raise MXNetError("the array has no shape or contents yet")
    if array._is_sparse:
        raise MXNetError(f"the array must be dense, not {array.stype}")
    return array


@export("MXNDArrayCreateNone")
def create_none(out: Pointer[NDArray]) -> None:
    """An array that takes its shape and dtype from the first operator to write to it."""
    out.set(NDArray(None))


@export("MXNDArrayCreate", dim=UINT, rank=UINT, dtype=0)
@export("MXNDArrayCreateEx", dim=UINT, rank=UINT)
@export("MXNDArrayCreateEx64", dim=INT64, rank=INT)
def create(
    shape: ConstPointer[Dim],
    ndim: Rank,
    dev_type: int,
    dev_id: int,
    delay_alloc: int,
    dtype: int,
    out: Pointer[NDArray],
) -> None:
    """An array with unset contents. `delay_alloc` is only a hint."""
    out.set(empty(shape.read(ndim), codes.context(dev_type, dev_id), codes.element_type(dtype)))


@export("MXShallowCopyNDArray")
def shallow_copy(src: NDArray, out: Pointer[NDArray]) -> None:
    """Another handle to the same memory and history."""
    twin = src.detach()
    twin._share_storage(src)
    out.set(twin)


# Copies and waits


def check_size(tensor: torch.Tensor, size: int) -> None:
    """Raise unless `tensor` has `size` elements."""
    if size != tensor.numel():
        raise MXValueError(
            f"Memory size do not match: the array has {tensor.numel()} elements, "
            f"but a size of {size} was given. Sizes count elements, not bytes"
        )


def _host_tensor(like: torch.Tensor, data: int) -> torch.Tensor:
    if not like.numel():
        return torch.empty_like(like, device="cpu")
    return torch.frombuffer(memory(data, like.nbytes), dtype=like.dtype).view(like.shape)


def is_plain_memory(tensor: torch.Tensor) -> bool:
    """Whether its bytes can be copied at once. Pinned memory, a subclass, must be waited for."""
    return type(tensor) is torch.Tensor and tensor.is_cpu and tensor.is_contiguous()


@export("MXNDArraySyncCopyFromCPU")
def copy_from_host(handle: NDArray, data: ConstAddress, size: Size) -> None:
    """Fill the array from `size` elements of its own dtype."""
    tensor = dense(handle)._data
    check_size(tensor, size)
    if data and is_plain_memory(tensor):
        copy_memory(tensor.data_ptr(), data, tensor.nbytes)
        bump_version(tensor)
    else:
        handle._write(_host_tensor(tensor, data))


def copy_out(tensor: torch.Tensor, data: int, size: int) -> None:
    """Copy all `size` elements of `tensor` to the address `data`."""
    check_size(tensor, size)
    if data and is_plain_memory(tensor):
        copy_memory(data, tensor.data_ptr(), tensor.nbytes)
    else:
        streams.wait(tensor)
        _host_tensor(tensor, data).copy_(tensor)


@export("MXNDArraySyncCopyToCPU")
def copy_to_host(handle: NDArray, data: Address, size: Size) -> None:
    """Copy out all `size` elements."""
    copy_out(dense(handle)._data, data, size)


@export("MXNDArrayWaitToRead", "MXNDArrayWaitToWrite")
def wait(handle: NDArray) -> None:
    """Return once all that reads or writes the array has finished."""
    handle.wait_to_read()


@export("MXNDArrayWaitAll")
def wait_all() -> None:
    """Return once all queued work has finished."""
    streams.wait_all()


# Views


def rows(array: NDArray, begin: int, end: int) -> NDArray:
    """A view of a range of the first axis. Unlike a Python slice, it is not clamped."""
    if codes.is_none(array) or not array.shape or not 0 <= begin <= end <= len(array):
        raise MXIndexError(f"an array of shape {array.shape} has no rows {begin} to {end}")
    bounds = {"axis": 0, "begin": begin, "end": end}
    return apply_view(dense(array), lambda x: x[begin:end], lambda: [prepare("slice_axis", bounds)])


def reshaped(array: NDArray, dims: Sequence[int]) -> NDArray:
    """A view of the first elements. A size of 0 is the array's own, and -1 is as many as fit."""
    old = dense(array).shape
    sizes = [old[i] if size == 0 and i < len(old) else size for i, size in enumerate(dims)]
    if 0 in dims[len(old) :]:
        raise MXValueError(f"cannot reshape {old} into {tuple(dims)}: a 0 has no size to keep")
    return _front(array, sizes)


def _front(array: NDArray, dims: Sequence[int]) -> NDArray:
    if list(dims).count(-1) > 1 or min(dims, default=0) < -1:
        raise MXValueError(f"cannot reshape {array.shape} into {tuple(dims)}")
    known = math.prod(size for size in dims if size != -1)
    sizes = [array.size // max(known, 1) if size == -1 else size for size in dims]
    count = math.prod(sizes)
    if count > array.size:
        raise MXValueError(f"cannot reshape {array.shape} into the larger {tuple(sizes)}")
    if count < array.size:
        array = rows(array.reshape(-1), 0, count)
    return array.reshape(sizes) if count else wrap(array._data.view(sizes), array._place)


@export("MXNDArraySlice", dim=UINT)
@export("MXNDArraySlice64", dim=INT64)
def slice_rows(handle: NDArray, slice_begin: Dim, slice_end: Dim, out: Pointer[NDArray]) -> None:
    """A view of a range of the first axis."""
    out.set(rows(handle, slice_begin, slice_end))


@export("MXNDArrayAt", dim=UINT)
@export("MXNDArrayAt64", dim=INT64)
def at(handle: NDArray, idx: Dim, out: Pointer[NDArray]) -> None:
    """A view of one index of the first axis. That of a vector has shape (1,)."""
    row = rows(handle, idx, idx + 1)
    out.set(_front(row, row.shape[1:] or (() if state.np_shape else (1,))))


@export("MXNDArrayReshape")
def reshape(handle: NDArray, ndim: int, dims: Pointer[int], out: Pointer[NDArray]) -> None:
    """A view in another shape, which may be smaller."""
    out.set(reshaped(handle, dims.read(ndim)))


@export("MXNDArrayReshape64", dim=INT64)
def reshape_with_codes(
    handle: NDArray, ndim: int, dims: Pointer[Dim], reverse: bool, out: Pointer[NDArray]
) -> None:
    """As `MXNDArrayReshape`, with all the codes of the Reshape operator."""
    out.set(_front(handle, resolve_shape(dims.read(ndim), dense(handle).shape, reverse)))


@export("MXNDArrayDetach")
def detach(handle: NDArray, out: Pointer[NDArray]) -> None:
    """A view with no history."""
    out.set(handle.detach())


# Getters


@export_getter("MXNDArrayGetShape", dim=UINT, rank=UINT)
@export_getter("MXNDArrayGetShapeEx", dim=INT, rank=INT)
@export_getter("MXNDArrayGetShapeEx64", dim=INT64, rank=INT)
def get_shape(handle: NDArray, out_dim: Pointer[Rank], out_pdata: Pointer[Sequence[Dim]]) -> None:
    """The size of each axis."""
    give_list(out_dim, out_pdata, list(handle.shape))
    if state.np_shape and codes.is_none(handle):
        out_dim.set(-1)


@export_getter("MXNDArrayGetData")
def get_data(handle: NDArray, out_pdata: Pointer[Address]) -> None:
    """The address of the live contents: for a sparse array, of its stored values."""
    out_pdata.set(0 if codes.is_none(handle) else exposed(handle).data_ptr())


def exposed(array: Any) -> torch.Tensor:
    """The memory of `array`, for a caller who may write to it behind our back."""
    values = array if array.stype == "default" else wrap(array._stored.values, array._place)
    return torch.from_dlpack(values.to_dlpack_for_write())


@export_getter("MXNDArrayGetDType")
def get_dtype(handle: NDArray, out_dtype: Pointer[int]) -> None:
    """The dtype's flag."""
    out_dtype.set(codes.dtype_flag(handle.dtype))


@export_getter("MXNDArrayGetStorageType")
def get_storage_type(handle: NDArray, out_storage_type: Pointer[int]) -> None:
    """0 for dense, 1 for row-sparse, 2 for CSR."""
    out_storage_type.set(codes.storage_code(handle))


@export_getter("MXNDArrayGetContext")
def get_context(handle: NDArray, out_dev_type: Pointer[int], out_dev_id: Pointer[int]) -> None:
    """The device type and id; two zeros for an array with no contents."""
    blank = codes.is_none(handle)
    out_dev_type.set(0 if blank else handle.context.device_typeid)
    out_dev_id.set(0 if blank else handle.context.device_id)


# Files and bytes


def read_list(stream: BinaryIO) -> tuple[list[Any], list[str]]:
    """The arrays in a stream and their names, which unlike a dict's keys may repeat."""
    records, names = saving.read_records(stream)
    return [saving.from_record(record) for record in records], names


@export("MXNDArraySave")
def save(fname: FileName, num_args: UInt, args: Pointer[NDArray], keys: Pointer[str]) -> None:
    """Save arrays, with names unless `keys` is null."""
    records = [array._record() for array in args.read(num_args)]
    with files.replacing(fname) as stream:
        write_list(stream, records, keys.read(num_args) if keys else [])


@export("MXNDArrayLoad")
def load(
    fname: FileName,
    out_size: Pointer[UInt],
    out_arr: Pointer[list[NDArray]],
    out_name_size: Pointer[UInt],
    out_names: Pointer[list[str]],
) -> None:
    """The arrays in a file, and their names if they have any."""
    with files.reading(fname) as stream:
        arrays, names = read_list(stream)
    give_list(out_name_size, out_names, names)
    give_list(out_size, out_arr, arrays)


@export("MXNDArrayLoadFromBuffer")
def load_from_buffer(
    ndarray_buffer: ConstAddress,
    size: Size,
    out_size: Pointer[UInt],
    out_arr: Pointer[list[NDArray]],
    out_name_size: Pointer[UInt],
    out_names: Pointer[list[str]],
) -> None:
    """As `MXNDArrayLoad`, from the contents of a file."""
    arrays, names = read_list(io.BytesIO(memory(ndarray_buffer, size)))
    give_list(out_name_size, out_names, names)
    give_list(out_size, out_arr, arrays)


@export("MXNDArraySaveRawBytes")
def save_raw_bytes(handle: NDArray, out_size: Pointer[Size], out_buf: Pointer[Bytes]) -> None:
    """One array as a bare record."""
    content = saving.to_bytes(handle)
    out_size.set(len(content))
    out_buf.set(content)


@export("MXNDArrayLoadFromRawBytes")
def load_from_raw_bytes(buf: ConstAddress, size: Size, out: Pointer[NDArray]) -> None:
    """The array in a bare record."""
    out.set(saving.from_bytes(memory(buf, size)))
