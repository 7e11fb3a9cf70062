"""The Python side of libmxnet.so: C function pointers into the table. `bridge.c` is the other."""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import functools
import sys
from typing import Any

import torch

from . import NNAPISetLastError
from .table import FUNCTIONS, last_error

# PyTorch adds a fork handler of its own when this is first called, and glibc before 2.36 would
# deadlock if that were in ours, which sets a forked child to one thread.
torch.set_num_threads(torch.get_num_threads())


def _at_exit() -> None:
    """Python is never finalized in a C program, so its exit hooks and buffers need our help."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            stream.flush()


_SERVICES = {
    "get error": ctypes.CFUNCTYPE(ctypes.c_void_p)(lambda: ctypes.addressof(last_error.message)),
    "set error": ctypes.CFUNCTYPE(None, ctypes.c_char_p)(NNAPISetLastError),
    "exit": ctypes.CFUNCTYPE(None)(_at_exit),
}


@functools.cache
def _pointer(key: str) -> Any:
    """A service by its name, or a function by its whole prototype, so that an old library can
    never call a function whose parameters have changed.
    """
    function = FUNCTIONS.get(key.removeprefix("int ").partition("(")[0])
    if function is None or repr(function) != key:
        return _SERVICES.get(key)
    parameters = (kind.raw for kind in function.parameters.values())
    return ctypes.CFUNCTYPE(ctypes.c_int, *parameters)(function.entry(BaseException))


@ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)
def find(key: bytes) -> int | None:
    """The address of a function, or null."""
    return ctypes.cast(_pointer(key.decode()), ctypes.c_void_p).value
