"""The NumPy functions that pass `mx.np` arrays on to `mx.np`."""

from __future__ import annotations

from typing import TypeVar

from ._array.numpy import dispatch

F = TypeVar("F")

_NUMPY_ARRAY_FUNCTION_LIST = dispatch.FUNCTIONS
_NUMPY_ARRAY_UFUNC_LIST = dispatch.UFUNCS


def with_array_function_protocol(func: F) -> F:
    """`func` itself. MXNet skipped it under a NumPy too old to dispatch; ours always can."""
    return func


with_array_ufunc_protocol = with_array_function_protocol
