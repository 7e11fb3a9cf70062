"""The Python function that `nd` offers for each operator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

from .._core.state import state
from .._ops.framework import namespaces
from .._ops.framework.call import NOT_GIVEN, Call, find_call, prepare
from .._ops.framework.registry import Operator, find
from .base import NDArrayBase
from .invoke import invoke
from .outputs import Out, as_list

# Source text gives a real signature, and CPython's own speed at binding arguments.
_SOURCE = """
def {name}({inputs}{defaults}out=None, name=None, **kwargs):
    if kwargs:
        _call = _prepare(_op, {{{named}**kwargs}})
    else:
        _call = _find_call(_op, _names, {params})
    return _invoke(_call, _arrays({names}), out)
"""


def _checker(op: Operator) -> Callable[..., list[Any]]:
    def arrays(*values: Any) -> list[Any]:
        given = []
        for value in values:
            if isinstance(value, NDArrayBase) and not value._numpy:
                given.append(value)
            elif value is not None:
                raise wrong_input(op.name, "NDArrays", value)
        return given

    return arrays


class InputTypeError(TypeError, AssertionError):
    """An input is of the wrong class. MXNet asserted this, so scripts catch AssertionError."""


def wrong_input(name: str, wanted: str, value: object, numpy: bool = False) -> InputTypeError:
    """The error for an input of the operator `name`, which with `numpy` is one of `mx.np`."""
    found = type(value).__name__
    if getattr(value, "_numpy", numpy) != numpy:
        kind, method = ("a classic", "as_np_ndarray") if numpy else ("an mx.np", "as_nd_ndarray")
        found = f"{kind} {found}; convert it with {method}()"
    return InputTypeError(f"{name} takes {wanted} as its inputs, not {found}")


def _variadic(
    op: Operator,
    arrays: Callable[..., list[NDArrayBase]],
    run: Callable[[Call, list[NDArrayBase], Out | None], object],
) -> Callable[..., Any]:
    def function(*data: Any, **kwargs: Any) -> Any:
        out, inputs = kwargs.pop("out", None), arrays(*data)
        kwargs.pop("name", None)
        if op.count_key:
            kwargs.setdefault(op.count_key, len(inputs))
        return run(prepare(op, kwargs), inputs, out)

    return function


def _fixed(
    op: Operator,
    name: str,
    arrays: Callable[..., list[NDArrayBase]],
    run: Callable[[Call, list[NDArrayBase], Out | None], object],
) -> Callable[..., Any]:
    inputs = [argument.name for argument in op.signature.inputs]
    params = [key for key, argument in op.signature.params.items() if argument.type_info]
    source = _SOURCE.format(
        name=name,
        inputs="".join(f"{key}=None, " for key in inputs),
        defaults="".join(f"{key}=_Null, " for key in params),
        named="".join(f"{key!r}: {key}, " for key in params),
        params=f"({''.join(f'{key}, ' for key in params)})",
        names=", ".join(inputs),
    )
    scope = {"_op": op, "_names": tuple(params), "_Null": NOT_GIVEN, "_arrays": arrays}
    scope |= {"_prepare": prepare, "_find_call": find_call, "_invoke": run}
    exec(compile(source, f"<nd.{name}>", "exec"), scope)
    return scope[name]


def build_function(
    op: Operator,
    name: str,
    arrays: Callable[..., list[NDArrayBase]],
    run: Callable[[Call, list[NDArrayBase], Out | None], object],
) -> Callable[..., Any]:
    """The function `name`, which parses its arguments for `run(call, arrays(*inputs), out)`."""
    function = (
        _variadic(op, arrays, run) if op.signature.variadic else _fixed(op, name, arrays, run)
    )
    function.__name__ = function.__qualname__ = name
    function.__doc__ = namespaces.document(op)
    return function


@functools.cache
def array_function(registered: str, name: str) -> Callable[..., Any]:
    """The function `name`, which runs the operator `registered` on arrays."""
    op = find(registered)
    function = build_function(op, name, _checker(op), invoke)
    function.__module__ = f"mxcompat.ndarray.{namespaces.home(registered)[0]}"
    return function


def compute(parsed: Call, inputs: Sequence[Any], out: Out | None = None) -> Any:
    """`invoke` with NumPy's shapes, giving `ndarray`s."""
    for value in inputs if out is None else (*inputs, *as_list(out)):
        if not isinstance(value, NDArrayBase) or not value._numpy:
            raise wrong_input(parsed.op.name, "mx.np arrays", value, numpy=True)
    if state.np_shape:
        result = invoke(parsed, inputs, out)
    else:
        state.np_shape = True
        try:
            result = invoke(parsed, inputs, out)
        finally:
            state.np_shape = False
    if out is None:
        for array in result if type(result) is list else (result,):
            array.__class__ = NDArrayBase._numpy_class
    return result


@functools.cache
def numpy_array_function(registered: str, name: str) -> Callable[..., Any]:
    """The function `name`, which runs the operator `registered` on `ndarray`s."""

    def given(*values: Any) -> list[Any]:
        return [value for value in values if value is not None]

    function = build_function(find(registered), name, given, compute)
    function.__module__ = f"mxcompat.{namespaces.home(registered)[0]}"
    return function
