"""The exceptions that every layer raises."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from types import ModuleType
from typing import Any


class MXNetError(RuntimeError):
    """Any failure of an operator, a graph, a file or a device.

    The message names the operator or the file. Many such errors are also instances of a built-in
    class, such as ValueError.

    Example:
        >>> try:
        ...     mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3)))
        ... except mx.base.MXNetError as error:
        ...     "dot" in str(error)
        True
    """


class MXValueError(MXNetError, ValueError):
    """A bad value. Scripts catch these under either base class."""


class UsageError(MXValueError, AssertionError):
    """A bad argument or a call out of turn. MXNet asserted these, so scripts catch that."""


class MXIndexError(MXNetError, IndexError):
    """An index out of range. Scripts catch these under either base class."""


class _Unsupported(MXNetError):
    _owner = ""

    def __init__(self, function: Callable[..., Any], alias: str | None, *args: object) -> None:
        super().__init__()
        self.function, self.alias = function.__name__, alias
        self.args = tuple(str(type(arg)) for arg in args)

    def __str__(self) -> str:
        operator = f" (the operator {self.alias})" if self.alias else ""
        return f"{self.function}{operator} works on an NDArray, but not on {self._owner}"


class NotImplementedForSymbol(_Unsupported):
    """A Symbol was asked for something that needs values."""

    _owner = "a Symbol"


class NotSupportedForSparseNDArray(_Unsupported):
    """A sparse array was asked for something that needs dense storage."""

    _owner = "a sparse array"


def explain(error: BaseException, where: str) -> MXNetError:
    """Restate `error` as an MXNetError that begins with `where`."""
    message = f"{where}: {str(error) or type(error).__name__}"
    if isinstance(error, IndexError):
        return MXIndexError(message)
    return MXValueError(message) if isinstance(error, ValueError) else MXNetError(message)


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f"this needs the package {module!r}, which cannot be imported ({error}). "
            f'Install it from a clone of mxcompat with: pip install ".[{extra}]"'
        ) from error
