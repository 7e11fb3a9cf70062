"""The Python side of libmxnet.so: the functions that C calls. `bridge.c` is the other."""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import sys
from collections.abc import Callable

import torch

from . import NNAPISetLastError
from .invoking import invoke_packed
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


_SERVICES: dict[str, Callable[..., object]] = {
    "get error": lambda: ctypes.addressof(last_error.message),
    "set error": NNAPISetLastError,
    "invoke": invoke_packed,
    "exit": _at_exit,
}
_given: list[object] = []


def _callable(key: str) -> Callable[..., object] | None:
    """A service by its name, or a function by its whole prototype, so that an old library can
    never call a function whose parameters have changed.
    """
    function = FUNCTIONS.get(key.removeprefix("int ").partition("(")[0])
    if function is None or repr(function) != key:
        return _SERVICES.get(key)
    return function.entry(BaseException)


@ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)
def find(key: bytes) -> int | None:
    """The `PyObject*` of a function, which is never freed; or null."""
    found = _callable(key.decode())
    _given.append(found)
    return None if found is None else id(found)
