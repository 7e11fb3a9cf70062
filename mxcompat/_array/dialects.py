"""Crossing between classic arrays and those of `mx.np`.

Layers, losses and the like are written once, for classic arrays and symbols. In NumPy array mode,
`bridged` converts what enters and leaves them, which copies nothing.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._core.state import state

F = TypeVar("F", bound=Callable[..., Any])


def converted(value: Any, numpy: bool) -> Any:
    """`value`, with the arrays and symbols in it as those of `mx.np`, or as classic ones."""
    if type(value) in (list, tuple):
        return type(value)([converted(item, numpy) for item in value])
    if type(value) is dict:
        return {key: converted(item, numpy) for key, item in value.items()}
    if getattr(type(value), "_numpy", numpy) is numpy:
        return value
    return value.as_np_ndarray() if numpy else value.as_nd_ndarray()


def in_mode(value: Any) -> Any:
    """`value`, with arrays and symbols of `mx.np` if this thread is in NumPy array mode."""
    return converted(value, True) if state.np_array else value


def _across(numpy: bool, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    outer = state.np_array, state.np_suspended
    state.np_array, state.np_suspended = numpy, not numpy
    try:
        result = function(*converted(args, numpy), **converted(kwargs, numpy))
    finally:
        state.np_array, state.np_suspended = outer
    return converted(result, not numpy)


def bridged(function: F) -> F:
    """Make a function that is written for classic arrays work in NumPy array mode too."""

    @functools.wraps(function)
    def bridge(*args: Any, **kwargs: Any) -> Any:
        if state.np_array:
            return _across(False, function, args, kwargs)
        return function(*args, **kwargs)

    return cast("F", bridge)


def resumed(function: Callable[..., Any], *args: Any) -> Any:
    """`function(*args)` from inside a `bridged` function, in the mode of that one's caller."""
    return _across(True, function, args, {}) if state.np_suspended else function(*args)
