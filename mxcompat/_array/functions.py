"""The Python function that `nd` offers for each operator."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .._ops.framework import namespaces
from .._ops.framework.call import NOT_GIVEN, prepare, remember
from .._ops.framework.registry import Operator, find
from .base import NDArrayBase
from .invoke import invoke

# Source text gives a real signature, and CPython's own speed at binding arguments.
_SOURCE = """
def {name}({inputs}{defaults}out=None, name=None, **kwargs):
    if kwargs:
        _call = _prepare(_op, {{{named}**kwargs}})
    else:
        try:
            _call = _calls[{params}]
        except (KeyError, TypeError):
            _call = _parse({params}, {{{named}}})
    return _invoke(_call, _arrays({names}), out)
"""


def _checker(op: Operator) -> Callable[..., list[Any]]:
    def arrays(*values: Any) -> list[Any]:
        given = []
        for value in values:
            if isinstance(value, NDArrayBase):
                given.append(value)
            elif value is not None:
                raise InputTypeError(
                    f"{op.name} takes NDArrays as its inputs, not {type(value).__name__}"
                )
        return given

    return arrays


class InputTypeError(TypeError, AssertionError):
    """An input is of the wrong class. MXNet asserted this, so scripts catch AssertionError."""


def _variadic(op: Operator) -> Callable[..., Any]:
    arrays = _checker(op)

    def function(*data: Any, **kwargs: Any) -> Any:
        out, inputs = kwargs.pop("out", None), arrays(*data)
        kwargs.pop("name", None)
        if op.count_key:
            kwargs.setdefault(op.count_key, len(inputs))
        return invoke(prepare(op, kwargs), inputs, out)

    return function


def _fixed(op: Operator, name: str) -> Callable[..., Any]:
    inputs = [argument.name for argument in op.signature.inputs]
    params = [key for key, argument in op.signature.params.items() if argument.type_info]

    def parse(key: tuple[Any, ...], values: dict[str, Any]) -> Any:
        # A list cannot be a key as it stands.
        return prepare(op, values) if list in map(type, key) else remember(op, key, values)

    source = _SOURCE.format(
        name=name,
        inputs="".join(f"{key}=None, " for key in inputs),
        defaults="".join(f"{key}=_Null, " for key in params),
        named="".join(f"{key!r}: {key}, " for key in params),
        params=f"({''.join(f'{key}, ' for key in params)})",
        names=", ".join(inputs),
    )
    scope = {"_op": op, "_calls": op.calls, "_Null": NOT_GIVEN, "_arrays": _checker(op)}
    scope |= {"_prepare": prepare, "_parse": parse, "_invoke": invoke}
    exec(compile(source, f"<nd.{name}>", "exec"), scope)
    return scope[name]


@functools.cache
def array_function(registered: str, name: str) -> Callable[..., Any]:
    """The function `name`, which runs the operator `registered` on arrays."""
    op = find(registered)
    function = _variadic(op) if op.signature.variadic else _fixed(op, name)
    function.__name__ = function.__qualname__ = name
    function.__module__ = f"mxcompat.ndarray.{namespaces.home(registered)[0]}"
    function.__doc__ = namespaces.document(op)
    return function
