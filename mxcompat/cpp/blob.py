"""Ownership of a C handle."""

from __future__ import annotations

import contextlib
import ctypes
import weakref
from typing import Any

from .._core import handles
from .._core.errors import MXNetError


def _free(number: int) -> None:
    # The program may have freed it by hand.
    with contextlib.suppress(MXNetError):
        handles.release(number, object)


class Blob:
    """One handle, which the copies of an object share. It is freed with the last of them."""

    def __init__(self, source: Any, kind: type) -> None:
        """Take over the handle `source`, or issue one for it if it is a `kind`."""
        if isinstance(source, kind):
            self._number = handles.issue(source)
        else:
            value: Any = handles.resolve(source, kind)
            # A Python object's own handle stays with that object.
            self._number = source.value if handles.is_issued(source) else handles.issue(value)
        self._kind = kind
        weakref.finalize(self, _free, self._number).atexit = False

    @property
    def handle(self) -> ctypes.c_void_p:
        """The handle, as the C API takes it."""
        return ctypes.c_void_p(self._number)

    @property
    def value(self) -> Any:
        """The object behind the handle."""
        return handles.resolve(self._number, self._kind)
