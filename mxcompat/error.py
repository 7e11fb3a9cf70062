"""`mx.error`: the exception classes, and a table of them by name."""

from __future__ import annotations

from typing import Any

from ._core.errors import MXNetError

__all__ = ["MXNetError", "register"]

error_types: dict[str, type] = {
    kind.__name__: kind
    for kind in (ValueError, TypeError, AttributeError, IndexError, NotImplementedError)
}


def register(func_name: Any = None, cls: type | None = None) -> Any:
    """Enter an exception class in `error_types`: a call, or a decorator with or without a name."""
    if callable(func_name):
        func_name, cls = None, func_name

    def enter(kind: type) -> type:
        error_types[func_name or kind.__name__] = kind
        return kind

    return enter if cls is None else enter(cls)


register_error = register


@register
class InternalError(MXNetError):
    """A fault in the library itself, not in its input."""

    def __init__(self, msg: str) -> None:
        super().__init__(msg)
