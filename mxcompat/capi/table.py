"""The table of C functions. Python callers and the compiled library both call through it."""

from __future__ import annotations

import ctypes
import functools
import inspect
import threading
import typing
from collections.abc import Callable
from typing import Any, TypeVar

from .._core import handles
from .._core.errors import MXNetError
from .marshal import ADDRESS, Address, CType, as_bytes, ctype_of

F = TypeVar("F", bound=Callable[..., Any])


class _LastError(threading.local):
    message = ctypes.create_string_buffer(b"")


last_error = _LastError()


def set_last_error(message: str) -> None:
    """Have `MXGetLastError` show `message` on this thread."""
    last_error.message = ctypes.create_string_buffer(as_bytes(message))


def _raw(argument: Any, kind: CType) -> int:
    """An argument given from Python, as C would have received it."""
    if isinstance(argument, str):
        raise TypeError(f"pass the string {argument!r} as bytes, or through c_str")
    if kind.raw is ADDRESS.raw:
        return ctypes.cast(argument, ctypes.c_void_p).value or 0
    return kind.raw(getattr(argument, "value", argument) or 0).value


class Function:
    """One C function. It is called with ctypes arguments, and returns 0 or -1."""

    #: Whether it only tidies up, which is pointless once the process is exiting.
    releases = False
    #: Why it always fails, if it does.
    refusal: str | None = None

    def __init__(self, name: str, body: Callable[..., Any], settings: dict[str, Any]) -> None:
        self.__name__, self.__doc__, self._body = name, body.__doc__, body
        self._widths = {key: x for key, x in settings.items() if isinstance(x, CType)}
        self._fixed = {key: x for key, x in settings.items() if key not in self._widths}

    @functools.cached_property
    def parameters(self) -> dict[str, CType]:
        """The C type of each parameter."""
        hints = typing.get_type_hints(self._body, include_extras=True)
        names = [x for x in inspect.signature(self._body).parameters if x not in self._fixed]
        return {name: ctype_of(hints[name], self._widths) for name in names}

    def _failed(self, error: BaseException) -> int:
        kind = "" if isinstance(error, MXNetError) else f"{type(error).__name__}: "
        set_last_error(f"MXNetError: {self.__name__}: {kind}{error}")
        return -1

    def _run(self, values: tuple[Any, ...]) -> None:
        arguments = {
            name: kind.decode(value or 0, (self.__name__, name))
            for (name, kind), value in zip(self.parameters.items(), values, strict=False)
        }
        self._body(**arguments, **self._fixed)

    def enter(self, *values: Any) -> int:
        """The call from C, with raw values. Nothing may be raised into C."""
        try:
            self._run(values)
        except BaseException as error:
            return self._failed(error)
        return 0

    def __call__(self, *arguments: Any) -> int:
        try:
            if len(arguments) > len(self.parameters) and not self.refusal:
                raise TypeError(f"it takes {len(self.parameters)} arguments, not {len(arguments)}")
            self._run(tuple(map(_raw, arguments, self.parameters.values())))
        except Exception as error:
            return self._failed(error)
        return 0

    def __repr__(self) -> str:
        """The C prototype."""
        listed = ", ".join(f"{kind.spelling} {name}" for name, kind in self.parameters.items())
        return f"int {self.__name__}({listed or 'void'})"


#: Every function but those that get and set the last error, which return no status.
FUNCTIONS: dict[str, Function] = {}


def export(*names: str, **settings: Any) -> Callable[[F], F]:
    """Enter a function under its C names.

    A setting is the C type of an annotation that leaves it open, such as `Dim`, or the value of a
    parameter that the function does not have under these names.
    """

    def enter(body: F) -> F:
        for name in names:
            assert name not in FUNCTIONS, name
            FUNCTIONS[name] = Function(name, body, settings)
        return body

    return enter


def export_free(kind: type, *names: str, close: Callable[[Any], None] | None = None) -> None:
    """Enter the functions that free a handle to a `kind`, after passing its object to `close`."""

    def free(handle: Address) -> None:
        """Free a handle. A null one is passed over."""
        value = handles.release(handle, kind)
        if close is not None and value is not None:
            close(value)

    export(*names)(free)
    for name in names:
        FUNCTIONS[name].releases = True


def refuse(reason: str, names: str) -> None:
    """Enter functions that fail with `reason`, whatever their arguments."""

    def fail() -> None:
        """Not supported."""
        raise MXNetError(f"this function is not supported: {reason}")

    export(*names.split())(fail)
    for name in names.split():
        FUNCTIONS[name].refusal = reason
