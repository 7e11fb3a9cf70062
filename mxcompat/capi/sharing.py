"""Sharing an array's memory with other libraries (DLPack) and with other processes."""

from __future__ import annotations

import ctypes
import math
import os
import weakref
from typing import Annotated, Any

import torch

from .._array.base import wrap
from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import MXNetError
from .._core.places import place_of
from .._core.torch_internals import open_shared_memory, share_memory
from ..ndarray.ndarray import from_dlpack
from . import codes
from .arrays import dense, exposed
from .marshal import INT, UINT, ConstPointer, Dim, Pointer, Rank, address
from .table import export

_DLPack = Annotated[int, address("DLManagedTensorHandle")]
_Deleter = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
# A capsule keeps a pointer to its name, so these must outlive every capsule.
_FRESH, _USED = b"dltensor", b"used_dltensor"


class _ManagedTensor(ctypes.Structure):
    """DLManagedTensor. Its DLTensor takes six words, and is for PyTorch to read."""

    _fields_ = (("tensor", ctypes.c_int64 * 6), ("owner", ctypes.c_void_p), ("deleter", _Deleter))


def _python_function(name: str, result: Any, *parameters: Any) -> Any:
    # Our own prototypes: those on `ctypes.pythonapi` are shared with other libraries.
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_new_capsule = _python_function(
    "PyCapsule_New", ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)
_contents = _python_function(
    "PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
)
_rename = _python_function("PyCapsule_SetName", ctypes.c_int, ctypes.py_object, ctypes.c_char_p)

#: Our copies of transient DLManagedTensors, each with its owner's deleter, by address.
_copies: dict[int, tuple[_ManagedTensor, int | None]] = {}


@_Deleter
def _delete_copy(address: int) -> None:
    _, deleter = _copies[address]
    if deleter:
        _Deleter(deleter)(address)
    del _copies[address]


def _lasting_copy(address: int) -> int:
    copy = _ManagedTensor.from_buffer_copy(_ManagedTensor.from_address(address))
    _copies[ctypes.addressof(copy)] = copy, ctypes.cast(copy.deleter, ctypes.c_void_p).value
    copy.deleter = _delete_copy
    return ctypes.addressof(copy)


@export("MXNDArrayToDLPack")
def to_dlpack(handle: NDArray, out_dlpack: Pointer[_DLPack]) -> None:
    """A DLManagedTensor that keeps the array's memory alive until its deleter is called."""
    capsule = dense(handle).to_dlpack_for_write()
    out_dlpack.set(_contents(capsule, _FRESH))
    _rename(capsule, _USED)


@export("MXNDArrayFromDLPack", transient_handle=False)
@export("MXNDArrayFromDLPackEx")
def adopt_dlpack(dlpack: _DLPack, transient_handle: bool, out_handle: Pointer[NDArray]) -> None:
    """An array that takes over a DLManagedTensor. A transient one may end with this call."""
    if not dlpack:
        raise MXNetError("dlpack is a null pointer")
    address = _lasting_copy(dlpack) if transient_handle else dlpack
    out_handle.set(from_dlpack(_new_capsule(address, _FRESH, None)))


@export("MXNDArrayCallDLPackDeleter")
def delete_dlpack(dlpack: _DLPack) -> None:
    """Release a DLManagedTensor that nothing has taken over."""
    if dlpack and (deleter := _ManagedTensor.from_address(dlpack).deleter):
        deleter(dlpack)


@export("MXNDArrayGetSharedMemHandle")
def share(handle: NDArray, shared_pid: Pointer[int], shared_id: Pointer[int]) -> None:
    """This process, and a descriptor of shared memory that is open while the array lives.

    The memory is the array's own if that is on cpu_shared, and otherwise a copy.
    """
    exposed(dense(handle))
    tensor = handle._data
    if handle.context.device_type != "cpu_shared" or tensor.storage_offset():
        tensor = tensor.to("cpu", copy=True)
        weakref.finalize(handle, lambda kept: None, tensor)
    shared_pid.set(os.getpid())
    shared_id.set(share_memory(tensor))


@export("MXNDArrayCreateFromSharedMem", dim=UINT, rank=UINT)
@export("MXNDArrayCreateFromSharedMemEx", dim=INT, rank=INT)
def attach(
    shared_pid: int,
    shared_id: int,
    shape: ConstPointer[Dim],
    ndim: Rank,
    dtype: int,
    out: Pointer[NDArray],
) -> None:
    """An array over shared memory. A descriptor that came from another process is closed."""
    sizes, element = shape.read(ndim), codes.element_type(dtype)
    needed, found = math.prod(sizes) * element.itemsize, os.fstat(shared_id).st_size
    if not 0 < needed <= found:
        raise MXNetError(f"shape {tuple(sizes)} needs {needed} bytes, and {found} are shared")
    storage = open_shared_memory(shared_id, needed)
    if shared_pid != os.getpid():
        os.close(shared_id)
    tensor = torch.empty(0, dtype=element, device="cpu").set_(storage).view(sizes)
    out.set(wrap(tensor, place_of(Context("cpu_shared"))))
