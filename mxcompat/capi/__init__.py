"""MXNet's C API. Each function takes ctypes arguments, and returns 0 or -1.

    handle = ctypes.c_void_p()
    if capi.MXNDArrayCreateNone(ctypes.byref(handle)):
        raise RuntimeError(capi.MXGetLastError())

`kit.build` writes a libmxnet.so and headers, through which C programs call the same functions.
"""

from __future__ import annotations

import ctypes

from . import (  # noqa: F401 (each enters its functions in the table)
    arrays,
    autograd,
    backends,
    custom,
    environment,
    executors,
    graphs,
    inference,
    invoking,
    iterators,
    kvstore,
    legacy,
    operators,
    predict,
    process,
    profiler,
    recordio,
    sharing,
    sparse,
    symbols,
    unsupported,
)
from .marshal import as_text
from .table import FUNCTIONS, Function, last_error, set_last_error

__all__ = ["MXGetLastError", "NNAPISetLastError", "NNGetLastError", *FUNCTIONS]


def MXGetLastError() -> bytes:
    """The message of the last failure on this thread. A later success leaves it alone."""
    return last_error.message.value


NNGetLastError = MXGetLastError


def NNAPISetLastError(msg: bytes | ctypes.c_char_p) -> None:
    """Replace the message."""
    set_last_error(as_text(ctypes.string_at(msg)))


def __getattr__(name: str) -> Function:
    if name not in FUNCTIONS:
        raise AttributeError(f"the C API has no function {name}")
    return FUNCTIONS[name]


def __dir__() -> list[str]:
    return __all__
