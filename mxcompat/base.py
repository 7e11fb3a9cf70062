"""The errors, type tuples and small helpers that libraries import from `mxnet.base`.

`_LIB` is the C API, so this module is in the top layer. Our own modules import from `_core`.
"""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from . import __version__ as __version__
from ._core.arguments import numeric_types as numeric_types
from ._core.arguments import one_or_many
from ._core.c_types import MXCallbackList as MXCallbackList
from ._core.c_types import NDArrayHandle as NDArrayHandle
from ._core.c_types import c_array as c_array
from ._core.c_types import c_str_array as c_str_array
from ._core.c_types import py_str as py_str
from ._core.data_dir import data_dir as data_dir
from ._core.data_dir import data_dir_default as data_dir_default
from ._core.errors import MXNetError as MXNetError
from ._core.errors import NotImplementedForSymbol as NotImplementedForSymbol
from ._core.errors import NotSupportedForSparseNDArray as NotSupportedForSparseNDArray
from ._ops.framework.call import NOT_GIVEN
from .error import error_types
from .error import register_error as register_error

string_types = (str,)
integer_types = (int, np.int32, np.int64)
mx_real_t = np.float32
_Null = NOT_GIVEN
_as_list = one_or_many

mx_int, mx_uint, mx_int64, mx_float = ctypes.c_int, ctypes.c_uint, ctypes.c_int64, ctypes.c_float
mx_float_p = ctypes.POINTER(ctypes.c_float)
SymbolHandle = ExecutorHandle = CachedOpHandle = ctypes.c_void_p
OpHandle = FunctionHandle = DataIterCreatorHandle = DataIterHandle = ctypes.c_void_p
KVStoreHandle = RecordIOHandle = ProfileHandle = DLPackHandle = ctypes.c_void_p
RtcHandle = CudaModuleHandle = CudaKernelHandle = ctypes.c_void_p

# Scripts that unwrap DLPack capsules count on MXNet having declared these results. Left as C ints,
# the pointers would be cut to 32 bits.
for _name, _result in {"New": ctypes.py_object, "GetPointer": ctypes.c_void_p}.items():
    getattr(ctypes.pythonapi, f"PyCapsule_{_name}").restype = _result


class _Library:
    """The C functions as attributes, like a library loaded by ctypes."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        from . import capi  # Few of those who import this module call C functions.

        function = getattr(capi, name)
        setattr(self, name, function)
        return function


_LIB = _Library()


def c2pyerror(err_msg: str) -> tuple[str, str | None]:
    """A message of the C API's, and the name of the error class that it begins with, if any."""
    named = re.match(r"([\w.]+):", err_msg)
    return err_msg.removesuffix("\n"), named[1] if named else None


def get_last_ffi_error() -> Exception:
    """The last failure of a C function on this thread, as an exception."""
    message, kind = c2pyerror(py_str(_LIB.MXGetLastError()))
    return error_types.get(kind or "", MXNetError)(message)


def check_call(ret: int) -> None:
    """Raise the error of a C function that returned anything but 0."""
    if ret != 0:
        raise get_last_ffi_error()


def c_str(string: str) -> ctypes.c_char_p:
    """Text as a C string."""
    return ctypes.c_char_p(string.encode())


def c_array_buf(ctype: Any, buf: Any) -> ctypes.Array[Any]:
    """A C array over the memory of a writable buffer."""
    return (ctype * len(buf)).from_buffer(buf)


def c_handle_array(objs: Iterable[Any]) -> ctypes.Array[ctypes.c_void_p]:
    """A C array of the handles of arrays, symbols or executors."""
    return c_array(ctypes.c_void_p, [item.handle for item in objs])


def ctypes2buffer(cptr: Any, length: int) -> bytearray:
    """A copy of `length` bytes at a `char*`."""
    if not isinstance(cptr, ctypes.POINTER(ctypes.c_char)):
        raise TypeError(f"cptr must be a ctypes pointer to char, not {type(cptr).__name__}")
    return bytearray(ctypes.string_at(cptr, length))


def ctypes2numpy_shared(cptr: Any, shape: Sequence[int]) -> np.ndarray:
    """A NumPy array over the memory at a `float*`."""
    if not isinstance(cptr, mx_float_p):
        raise MXNetError(f"cptr must be a ctypes pointer to float, not {type(cptr).__name__}")
    return np.ctypeslib.as_array(cptr, tuple(shape))


class classproperty:
    """A property that is computed from the class, and can be read without an instance."""

    def __init__(self, func: Any) -> None:
        self.fget = self._of_class(func)
        self.fset: Any = None

    @staticmethod
    def _of_class(func: Any) -> Any:
        return func if isinstance(func, (classmethod, staticmethod)) else classmethod(func)

    def setter(self, func: Any) -> classproperty:
        """Name the function that an assignment calls."""
        self.fset = self._of_class(func)
        return self

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self.fget.__get__(None, owner or type(instance))()

    def __set__(self, target: Any, value: Any) -> None:
        owner = target if isinstance(target, type) else type(target)
        if self.fset is None:
            raise MXNetError(f"{owner.__name__}.{self.fget.__func__.__name__} is read-only")
        self.fset.__get__(None, owner)(value)


class _MXClassPropertyMetaClass(type):
    """Sends an assignment on the class itself to the setter of its `classproperty`."""

    def __setattr__(cls, key: str, value: Any) -> None:
        if isinstance(vars(cls).get(key), classproperty):
            vars(cls)[key].__set__(cls, value)
        else:
            super().__setattr__(key, value)


def with_metaclass(meta: type, *bases: type) -> type:
    """A base class that gives its subclasses `meta` and `bases`, as Python 2 code spells it."""
    return meta("_WithMetaclass", bases, {"__slots__": ()})
