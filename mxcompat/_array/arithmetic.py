"""Arithmetic between arrays and numbers: what is behind `a + b` and `nd.add(a, b)`."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .._ops.framework.call import Call, prepare
from .._ops.framework.registry import find
from .base import NDArrayBase
from .invoke import invoke

NUMBERS = (float, int, np.generic)


def _scalar_calls(name: str) -> Callable[[float | str], Call]:
    """From a number, the call of the operator `name` with that as its scalar."""
    return functools.lru_cache(512)(lambda number: Call(find(name), {"scalar": str(number)}))


class Arithmetic:
    """One operation, with its operators for two arrays and for a number on either side."""

    def __init__(
        self, arrays: str, right: str, left: str, numbers: Callable[[Any, Any], Any]
    ) -> None:
        array_call: Call | None = None
        right_calls, left_calls = _scalar_calls(right), _scalar_calls(left)

        def apply(lhs: Any, rhs: Any, out: NDArrayBase | None = None) -> Any:
            nonlocal array_call
            if not isinstance(lhs, NDArrayBase):
                if isinstance(lhs, NUMBERS) and isinstance(rhs, NUMBERS):
                    return numbers(lhs, rhs)
                calls, array, number = left_calls, rhs, lhs
            elif isinstance(rhs, NDArrayBase):
                array_call = array_call or prepare(arrays)
                return invoke(array_call, (lhs, rhs), out)
            else:
                calls, array, number = right_calls, lhs, rhs
            if not isinstance(number, NUMBERS) or not isinstance(array, NDArrayBase):
                kinds = f"{type(lhs).__name__} and {type(rhs).__name__}"
                raise TypeError(f"{arrays} takes NDArrays and numbers, not {kinds}")
            # As keys, 0.0 and -0.0 are equal.
            return invoke(calls(float(number) or str(float(number))), (array,), out)

        #: `lhs` combined with `rhs`. It is a plain function, so that it can be a method too.
        self.apply = apply


def _comparison(name: str, mirrored: str, holds: Callable[[Any, Any], Any]) -> Arithmetic:
    scalars = f"_{name}_scalar", f"_{mirrored}_scalar"
    return Arithmetic(f"broadcast_{name}", *scalars, lambda a, b: int(bool(holds(a, b))))


ADD = Arithmetic("broadcast_add", "_plus_scalar", "_plus_scalar", operator.add)
SUBTRACT = Arithmetic("broadcast_sub", "_minus_scalar", "_rminus_scalar", operator.sub)
MULTIPLY = Arithmetic("broadcast_mul", "_mul_scalar", "_mul_scalar", operator.mul)
DIVIDE = Arithmetic("broadcast_div", "_div_scalar", "_rdiv_scalar", operator.truediv)
MODULO = Arithmetic("broadcast_mod", "_mod_scalar", "_rmod_scalar", operator.mod)
POWER = Arithmetic("broadcast_power", "_power_scalar", "_rpower_scalar", operator.pow)
MAXIMUM = Arithmetic("broadcast_maximum", "_maximum_scalar", "_maximum_scalar", max)
MINIMUM = Arithmetic("broadcast_minimum", "_minimum_scalar", "_minimum_scalar", min)
EQUAL = _comparison("equal", "equal", operator.eq)
NOT_EQUAL = _comparison("not_equal", "not_equal", operator.ne)
GREATER = _comparison("greater", "lesser", operator.gt)
GREATER_EQUAL = _comparison("greater_equal", "lesser_equal", operator.ge)
LESSER = _comparison("lesser", "greater", operator.lt)
LESSER_EQUAL = _comparison("lesser_equal", "greater_equal", operator.le)
AND = _comparison("logical_and", "logical_and", lambda a, b: a and b)
OR = _comparison("logical_or", "logical_or", lambda a, b: a or b)
XOR = _comparison("logical_xor", "logical_xor", lambda a, b: bool(a) != bool(b))
