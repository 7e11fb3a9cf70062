"""Functions of each element of one array, or of two that broadcast. Numbers go to NumPy."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy

from ...._core.ufunc_options import check_ufunc_options
from ...._ops.framework.registry import find
from ..invoke import call
from ._common import NUMBER, Array, has_values


def _named(function: Callable[..., Array], name: str, operator: str) -> Callable[..., Array]:
    function.__name__ = function.__qualname__ = name
    function.__doc__ = find(operator).doc.replace("`lhs", "`x1").replace("rhs`", "x2`")
    return function


def _unary(name: str, stem: str = "") -> Callable[..., Array]:
    operator = f"_npi_{stem or name}"
    predicate = name.startswith("is")

    def ufunc(x: Array, out: Array = None, **kwargs: Any) -> Array:
        if kwargs:
            check_ufunc_options(name, kwargs)
        if isinstance(x, NUMBER):
            return getattr(numpy, name)(x)
        if predicate and has_values(out) and out.dtype != bool:
            raise TypeError(f"{name}: out must hold booleans, not {out.dtype}")
        return call(operator, x, out=out)

    return _named(ufunc, name, operator)


def _binary(name: str, stem: str = "", mirror: str = "") -> Callable[..., Array]:
    """`mirror` is the operator for a number on the left, if the order matters."""
    operator = f"_npi_{stem or name}"
    with_right, with_left = f"{operator}_scalar", f"_npi_{mirror or stem or name}_scalar"

    def ufunc(x1: Array, x2: Array, out: Array = None, **kwargs: Any) -> Array:
        if kwargs:
            check_ufunc_options(name, kwargs)
        if isinstance(x2, NUMBER):
            if isinstance(x1, NUMBER):
                return getattr(numpy, name)(x1, x2, out=out)
            return _with_number(with_right, x1, x2, out)
        if isinstance(x1, NUMBER):
            return _with_number(with_left, x2, x1, out)
        return call(operator, x1, x2, out=out)

    return _named(ufunc, name, operator)


def _with_number(operator: str, x: Array, number: Any, out: Array) -> Array:
    # A whole number leaves integers as they are, however it is written; a fraction gives float64.
    scalar = float(number)
    is_int = scalar.is_integer() and -(2**63) <= scalar < 2**63
    return call(operator, x, scalar=scalar, is_int=is_int, out=out)


abs = _unary("abs")
absolute = _unary("absolute")
fabs = _unary("fabs", "abs")
deg2rad = _unary("deg2rad", "radians")
rad2deg = _unary("rad2deg", "degrees")
invert = _unary("invert", "bitwise_not")
arccos = _unary("arccos")
arccosh = _unary("arccosh")
arcsin = _unary("arcsin")
arcsinh = _unary("arcsinh")
arctan = _unary("arctan")
arctanh = _unary("arctanh")
bitwise_not = _unary("bitwise_not")
cbrt = _unary("cbrt")
ceil = _unary("ceil")
cos = _unary("cos")
cosh = _unary("cosh")
degrees = _unary("degrees")
exp = _unary("exp")
expm1 = _unary("expm1")
fix = _unary("fix")
floor = _unary("floor")
isfinite = _unary("isfinite")
isinf = _unary("isinf")
isnan = _unary("isnan")
isneginf = _unary("isneginf")
isposinf = _unary("isposinf")
log = _unary("log")
log10 = _unary("log10")
log1p = _unary("log1p")
log2 = _unary("log2")
logical_not = _unary("logical_not")
negative = _unary("negative")
radians = _unary("radians")
reciprocal = _unary("reciprocal")
rint = _unary("rint")
sign = _unary("sign")
sin = _unary("sin")
sinh = _unary("sinh")
sqrt = _unary("sqrt")
square = _unary("square")
tan = _unary("tan")
tanh = _unary("tanh")
trunc = _unary("trunc")

add = _binary("add")
multiply = _binary("multiply")
maximum = _binary("maximum")
minimum = _binary("minimum")
hypot = _binary("hypot")
lcm = _binary("lcm")
bitwise_and = _binary("bitwise_and")
bitwise_or = _binary("bitwise_or")
bitwise_xor = _binary("bitwise_xor")
equal = _binary("equal")
not_equal = _binary("not_equal")
subtract = _binary("subtract", mirror="rsubtract")
true_divide = _binary("true_divide", mirror="rtrue_divide")
mod = _binary("mod", mirror="rmod")
power = _binary("power", mirror="rpower")
arctan2 = _binary("arctan2", mirror="rarctan2")
copysign = _binary("copysign", mirror="rcopysign")
ldexp = _binary("ldexp", mirror="rldexp")
divide = _binary("divide", "true_divide", "rtrue_divide")
remainder = _binary("remainder", "mod", "rmod")
greater = _binary("greater", mirror="less")
greater_equal = _binary("greater_equal", mirror="less_equal")
less = _binary("less", mirror="greater")
less_equal = _binary("less_equal", mirror="greater_equal")


def around(x: Array, decimals: int = 0, out: Array = None, **kwargs: Any) -> Array:
    """Round to `decimals` places; halves go to the even neighbour."""
    check_ufunc_options("around", kwargs)
    if isinstance(x, NUMBER):
        return numpy.around(x, decimals)
    return call("_npi_around", x, decimals=decimals, out=out)


round = round_ = around


def clip(a: Array, a_min: float | None, a_max: float | None, out: Array = None) -> Array:
    """Limit the elements to a range, one end of which may be None."""
    if a_min is None and a_max is None:
        raise ValueError("clip needs a_min or a_max")
    if isinstance(a, NUMBER):
        return numpy.clip(a, a_min, a_max)
    low = -math.inf if a_min is None else float(a_min)
    high = math.inf if a_max is None else float(a_max)
    return call("_npi_clip", a, a_min=low, a_max=high, out=out)


def nan_to_num(
    x: Array,
    copy: bool = True,
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    **kwargs: Any,
) -> Array:
    """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
    check_ufunc_options("nan_to_num", kwargs)
    if isinstance(x, NUMBER):
        return numpy.nan_to_num(x, copy, nan, posinf, neginf)
    out = x if not copy and has_values(x) else None
    return call("_npi_nan_to_num", x, copy=copy, nan=nan, posinf=posinf, neginf=neginf, out=out)
