"""The table of C functions. Python callers, the library and its headers all come from it."""

from __future__ import annotations

import ctypes
import functools
import inspect
import threading
import typing
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from .._core import handles
from .._core.errors import MXNetError
from .marshal import RAW_POINTER, CType, address, as_bytes, ctype_of

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_ENTRY = """
def entry({parameters}):
    try:
        _body({arguments})
    except _caught as _error:
        return _failed(_error)
    return 0
"""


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
    if kind.raw is RAW_POINTER and not isinstance(getattr(argument, "value", argument), int):
        return ctypes.cast(argument, ctypes.c_void_p).value or 0
    return kind.raw(getattr(argument, "value", argument) or 0).value


class Function:
    """One C function. It is called with ctypes arguments, and returns 0 or -1."""

    #: Whether it only tidies up, which is pointless once the process is exiting.
    releases = False
    #: Whether it only describes an array, so that the library may cache the answer.
    getter = False
    #: Why it always fails, if it does.
    refusal: str | None = None
    #: What the header lists as the parameters of a function that always fails; None hides it.
    unused_parameters: str | None = None

    def __init__(self, name: str, body: Callable[..., None], settings: dict[str, Any]) -> None:
        self.__name__, self.__doc__, self.body = name, body.__doc__, body
        self._types = {key: x for key, x in settings.items() if isinstance(x, CType)}
        self._fixed = {key: x for key, x in settings.items() if key not in self._types}

    @functools.cached_property
    def parameters(self) -> dict[str, CType]:
        """The C type of each parameter."""
        hints = typing.get_type_hints(self.body, include_extras=True)
        names = [x for x in inspect.signature(self.body).parameters if x not in self._fixed]
        return {name: ctype_of(hints[name], self._types) for name in names}

    @property
    def defaults(self) -> dict[str, int]:
        """The raw values of the parameters that C++ and Python callers may leave out."""
        found = inspect.signature(self.body).parameters
        optional = (found[name] for name in self.parameters)
        return {x.name: int(x.default) for x in optional if x.default is not x.empty}

    def failed(self, error: BaseException) -> int:
        """Make `error` the last error, and return -1."""
        kind = "" if isinstance(error, MXNetError) else f"{type(error).__name__}: "
        set_last_error(f"MXNetError: {self.__name__}: {kind}{error}")
        return -1

    def entry(self, caught: type[BaseException]) -> Callable[..., int]:
        """Generate the function that takes raw values, and turns a `caught` error into -1."""
        scope: dict[str, Any] = {"_body": self.body, "_caught": caught, "_failed": self.failed}
        arguments, defaults = [], self.defaults
        for name in inspect.signature(self.body).parameters:
            if name in self._fixed:
                scope[name] = self._fixed[name]
            elif decoder := self.parameters[name].decoder:
                scope[f"_decode_{name}"] = decoder(name)
                name = f"_decode_{name}({name})"
            arguments.append(name)
        parameters = (f"{x}={defaults[x]}" if x in defaults else x for x in self.parameters)
        source = _ENTRY.format(parameters=", ".join(parameters), arguments=", ".join(arguments))
        exec(compile(source, f"<{self.__name__}>", "exec"), scope)
        return scope["entry"]

    @functools.cached_property
    def _python_entry(self) -> Callable[..., int]:
        return self.entry(Exception)

    def __call__(self, *arguments: Any) -> int:
        try:
            if len(arguments) > len(self.parameters) and not self.refusal:
                raise TypeError(f"it takes {len(self.parameters)} arguments, not {len(arguments)}")
            return self._python_entry(*map(_raw, arguments, self.parameters.values()))
        except Exception as error:
            return self.failed(error)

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


def export_getter(name: str, **settings: Any) -> Callable[[F], F]:
    """`export`, for a function of an array and pointers whose answer only other calls change."""

    def enter(body: F) -> F:
        export(name, **settings)(body)
        FUNCTIONS[name].getter = True
        return body

    return enter


def export_free(
    kind: type[T], *names: str, spelling: str = "", close: Callable[[T], None] | None = None
) -> None:
    """Enter the functions that free a handle to a `kind`, after passing its object to `close`."""

    def free(handle: Annotated[int, "own"]) -> None:
        """Free a handle. A null one is passed over."""
        value = handles.release(handle, kind)
        if close is not None and value is not None:
            close(value)

    export(*names, own=address(spelling or f"{kind.__name__}Handle"))(free)
    for name in names:
        FUNCTIONS[name].releases = True


def refuse(reason: str, **functions: str | None) -> None:
    """Enter functions that fail with `reason`, each with the C types of its parameters."""

    def fail() -> None:
        raise MXNetError(f"this function is not supported: {reason}")

    fail.__doc__ = f"Always fails: {reason}."
    export(*functions)(fail)
    for name, parameters in functions.items():
        FUNCTIONS[name].refusal = reason
        FUNCTIONS[name].unused_parameters = parameters and " ".join(parameters.split())
