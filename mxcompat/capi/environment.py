"""The environment of the process. `os.environ` is only a copy, made when Python started."""

from __future__ import annotations

import ctypes
import functools
import os
from collections.abc import Callable

from .marshal import FileName, Pointer
from .table import export


@functools.cache
def _getenv() -> Callable[[bytes], bytes | None]:
    libc = ctypes.CDLL("ucrtbase" if os.name == "nt" else None)
    return ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(("getenv", libc))


def get_variable(name: str) -> str | None:
    """A variable as C code sees it."""
    value = _getenv()(os.fsencode(name))
    return None if value is None else os.fsdecode(value)


@export("MXGetEnv")
def give_variable(name: FileName, value: Pointer[FileName | None]) -> None:
    """What `getenv` gives: the value of an environment variable, or null."""
    value.set(get_variable(name))


@export("MXSetEnv")
def set_variable(name: FileName, value: FileName | None) -> None:
    """Set an environment variable for C and for the library, or remove it if `value` is null."""
    if value is None:
        os.environ.pop(name, None)
        os.unsetenv(name)
    else:
        os.environ[name] = value
