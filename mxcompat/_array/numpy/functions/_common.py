"""What the functions share: telling their arguments apart, and writing them as parameters."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy

from ...._core import dtypes
from ...._core.context import current_context
from ...base import NDArrayBase
from ..invoke import call, is_array

#: An `ndarray`, or a `_Symbol` while a graph is being built.
Array: TypeAlias = Any
Axes: TypeAlias = int | tuple[int, ...] | list[int] | None

NUMBER = (int, float, numpy.generic)
INTEGER = (int, numpy.integer)


def has_values(x: Any) -> bool:
    """Whether `x` is an array with a shape and a dtype, and not a symbol."""
    return isinstance(x, NDArrayBase)


def dtype_name(dtype: Any, default: str = "None") -> str:
    """`dtype` as a parameter."""
    return default if dtype is None else dtypes.name_of(dtype)


def context_name(ctx: Any) -> str:
    """`ctx`, or else the current context, as a parameter."""
    return str(current_context() if ctx is None else ctx)


def integers(value: Any) -> tuple[int, ...] | None:
    """A shape or some axes as a tuple. None stays."""
    if value is None:
        return None
    if has_values(value):
        value = value.asnumpy().astype(int).tolist()
    if isinstance(value, NUMBER):
        return (value,)  # type: ignore[return-value]
    return tuple(int(x) if has_values(x) else x for x in value)


def listed(results: Any) -> list[Array]:
    """The results of an operator as a list, even if there is only one."""
    return [results] if is_array(results) else list(results)


def cast(x: Array, dtype: Any, out: Array = None) -> Array:
    """`x` as `dtype`."""
    return call("_npi_cast", x, dtype=dtype_name(dtype), out=out)


def only_defaults(function: str, **options: tuple[Any, Any]) -> None:
    """Refuse the options, each given as (value, default), that are not at their default."""
    for name, (value, default) in options.items():
        if value is not default and (default is None or value != default):
            raise NotImplementedError(f"{function} does not support {name}={value!r}")
