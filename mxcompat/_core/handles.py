"""Opaque integers that stand for Python objects in the C API.

Numbers are never reused, so a freed handle cannot come to mean another object.
"""

from __future__ import annotations

import ctypes
import itertools
import weakref
from typing import Any, TypeVar

from .errors import MXNetError

T = TypeVar("T")

_numbers = itertools.count(0x1000_0000_0000, 16)
_owned: dict[int, Any] = {}
_lent: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()


def issue(value: object) -> int:
    """A handle that keeps `value` alive until it is released."""
    number = next(_numbers)
    _owned[number] = value
    return number


def _number(handle: Any) -> int:
    return handle if type(handle) is int else int(getattr(handle, "value", handle) or 0)


def resolve(handle: object, kind: type[T]) -> T:
    """The object behind `handle`, which must be a live `kind`."""
    if type(handle) is int and isinstance(value := _owned.get(handle), kind):
        return value
    number = _number(handle)
    if not number:
        raise MXNetError(f"the {kind.__name__} handle is null")
    value = _owned.get(number)
    if value is None:
        value = _lent.get(number)
    if value is None:
        raise MXNetError(f"the {kind.__name__} handle {number:#x} was freed, or never existed")
    if not isinstance(value, kind):
        found = type(value).__name__
        raise MXNetError(f"handle {number:#x} is of kind {found}, not {kind.__name__}")
    return value


def release(handle: object, kind: type[T]) -> T | None:
    """Free `handle`, and return its object. Freeing a null handle does nothing."""
    if not (number := _number(handle)):
        return None
    value = resolve(number, kind)
    if _owned.pop(number, None) is None:
        _lent.pop(number, None)
    return value


def is_issued(handle: object) -> bool:
    """Whether `handle` is one that must be released, and not a Python object's own."""
    return _number(handle) in _owned


def redirect(handle: object, value: object) -> None:
    """Have an issued handle stand for `value` from now on."""
    if not is_issued(handle):
        raise MXNetError("the handle belongs to a Python object, whose class cannot change")
    _owned[_number(handle)] = value


class Handled:
    """An object with a `handle` that is valid for as long as the object lives."""

    __slots__ = ("__weakref__", "_handle")
    _handle: ctypes.c_void_p

    @property
    def handle(self) -> ctypes.c_void_p:
        """This object as the C API takes it."""
        if not hasattr(self, "_handle"):
            self._hold(next(_numbers))
        return self._handle

    def _hold(self, handle: object) -> None:
        """Take `handle` over: it now means this object, and ends with it."""
        number = _number(handle)
        if number in _lent:
            return
        _owned.pop(number, None)
        _lent[number] = self
        self._handle = ctypes.c_void_p(number)
