"""Running an operator for `mx.np`: on arrays it computes, and on symbols it adds a node."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as onp

from .._array.base import NUMPY_CLASSES, NDArrayBase
from .._array.functions import InputTypeError
from .._array.invoke import as_list, invoke
from .._core import dtypes
from .._core.context import Context
from .._core.places import place_of
from .._core.state import state
from .._ops.framework import namespaces
from .._ops.framework.call import Call, prepare
from .._ops.framework.registry import find
from ..symbol.functions import SymbolBase, add_node


class _Target(threading.local):
    #: Whether an operator with no inputs makes a node.
    symbols = False


_target = _Target()


def for_symbols(function: Callable[..., Any]) -> Callable[..., Any]:
    """The `mx.np` function `function` as `mx.sym.np` offers it: it creates symbols."""

    @functools.wraps(function)
    def symbolic(*args: Any, **kwargs: Any) -> Any:
        outer, _target.symbols = _target.symbols, True
        try:
            return function(*args, **kwargs)
        finally:
            _target.symbols = outer

    return symbolic


def is_array(x: Any) -> bool:
    """Whether `x` is an array or a symbol. `call` refuses the classic ones."""
    return isinstance(x, (NDArrayBase, SymbolBase))


def is_symbol(x: Any) -> bool:
    """Whether `x` is a symbol, which has no shape or values to look at."""
    return isinstance(x, SymbolBase)


def _refuse(name: str, value: Any) -> InputTypeError:
    if is_array(value) and not value._numpy:
        cause = f"a classic {type(value).__name__}; convert it with as_np_ndarray()"
    else:
        cause = type(value).__name__
    return InputTypeError(f"{name} takes mx.np arrays, or else mx.np symbols, not {cause}")


def compute(parsed: Call, inputs: Sequence[Any], out: Any = None) -> Any:
    """`invoke` with NumPy's shapes, giving `ndarray`s."""
    for value in inputs if out is None else (*inputs, *as_list(out)):
        if not isinstance(value, NDArrayBase) or not value._numpy:
            raise _refuse(parsed.op.name, value)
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
            array.__class__ = NUMPY_CLASSES["array"]
    return result


def _node(name: str, inputs: Sequence[Any], params: dict[str, Any]) -> Any:
    for value in inputs:
        if not isinstance(value, SymbolBase) or not value._numpy:
            raise _refuse(name, value)
    node_name, hint = params.pop("name", None), namespaces.numpy_home(name)[1].lower()
    symbol = add_node(find(name), hint, inputs, {}, params, node_name, None, numpy=True)
    return symbol if len(symbol._outputs) == 1 else list(symbol)


def call(name: str, /, *inputs: Any, out: Any = None, **params: Any) -> Any:
    """Run the operator `name` on `ndarray`s, or add its node if the inputs are `_Symbol`s.

    Several outputs come as a list. The count of variadic inputs is filled in.
    """
    if isinstance(inputs[0], SymbolBase) if inputs else _target.symbols:
        return _node(name, inputs, params)
    op = find(name)
    params.pop("name", None)
    if op.count_key:
        params.setdefault(op.count_key, len(inputs))
    return compute(prepare(op, params), inputs, out)


def create(name: str, /, out: Any = None, **params: Any) -> Any:
    """`call` for an operator with no inputs: an array, or under `mx.sym.np` a symbol."""
    return call(name, out=out, **params)


def from_values(values: Any, dtype: Any, ctx: Context | None) -> Any:
    """A new `ndarray` with a copy of Python or NumPy `values`."""
    place = place_of(ctx)
    tensor = dtypes.from_numpy(onp.asarray(values, dtype), dtypes.to_torch(dtype))
    array = object.__new__(NUMPY_CLASSES["array"])
    array._data = place.adopt(tensor.to(place.device, copy=True).contiguous())
    array._place, array._entry, array.writable = place, None, True
    return array


def asarray(x: Any, like: Any = None, dtype: Any = None) -> Any:
    """`x` if it is an array or a symbol; else an `ndarray` of it, on the context of `like`.

    Without `dtype`, NumPy's values keep theirs and Python's become float32.
    """
    if is_array(x):
        return x
    if is_symbol(like) or _target.symbols:
        raise TypeError(f"a graph cannot hold a {type(x).__name__}; pass it in as an array")
    if dtype is None:
        dtype = x.dtype if isinstance(x, (onp.ndarray, onp.generic)) else onp.float32
    return from_values(x, dtype, None if like is None else like.ctx)
