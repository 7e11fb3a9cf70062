"""The helpers for ctypes that both `mx.base` and our own modules use."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any

NDArrayHandle = ctypes.c_void_p


class MXCallbackList(ctypes.Structure):
    """C functions, each with the pointer that it gets as its last argument."""

    _fields_ = (
        ("num_callbacks", ctypes.c_int),
        ("callbacks", ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int))),
        ("contexts", ctypes.POINTER(ctypes.c_void_p)),
    )


def py_str(text: bytes) -> str:
    """A C string as text."""
    return text.decode()


def c_array(ctype: Any, values: Sequence[Any]) -> ctypes.Array[Any]:
    """A C array that holds a copy of `values`."""
    return (ctype * len(values))(*values)


def c_str_array(strings: Iterable[str]) -> ctypes.Array[ctypes.c_char_p]:
    """A C array of C strings."""
    return c_array(ctypes.c_char_p, [string.encode() for string in strings])
