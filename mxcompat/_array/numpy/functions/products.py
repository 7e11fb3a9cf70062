"""Products of vectors, matrices and tensors."""

from __future__ import annotations

from typing import Any

import numpy

from ..invoke import call, is_array
from ._common import INTEGER, Array, integers
from .shapes import ravel


def dot(a: Array, b: Array, out: Array = None) -> Array:
    """The sums of products over the last axis of `a` and the last but one of `b`."""
    return call("_np_dot", a, b, out=out)


def matmul(a: Array, b: Array, out: Array = None) -> Array:
    """The matrix product. The axes before the last two broadcast."""
    return call("_npi_matmul", a, b, out=out)


def tensordot(a: Array, b: Array, axes: Any = 2) -> Array:
    """The sums of products over pairs of axes: two lists of them, or how many lie side by side."""
    if isinstance(axes, INTEGER):
        return call("_npi_tensordot_int_axes", a, b, axes=axes)
    if len(axes) != 2:
        raise ValueError(f"tensordot: axes must be a number or a pair, not {axes!r}")
    first, second = map(integers, axes)
    return call("_npi_tensordot", a, b, a_axes_summed=first, b_axes_summed=second)


def inner(a: Array, b: Array) -> Array:
    """The sums of products over the last axes."""
    return tensordot(a, b, (-1, -1))


def outer(a: Array, b: Array) -> Array:
    """The matrix of the products of each element of `a` with each of `b`."""
    return tensordot(ravel(a), ravel(b), 0)


def vdot(a: Array, b: Array) -> Array:
    """The dot product of the flattened arrays."""
    return tensordot(ravel(a), ravel(b), 1)


def einsum(*operands: Any, out: Array = None, optimize: Any = False) -> Array:
    """The sums of products that the first operand describes, in Einstein's notation."""
    subscripts, *arrays = operands
    if not isinstance(subscripts, str):
        raise NotImplementedError("einsum supports only a string for the subscripts")
    params = {"subscripts": subscripts, "optimize": int(bool(optimize))}
    return call("_npi_einsum", *arrays, out=out, **params)


def trace(a: Array, offset: int = 0, axis1: int = 0, axis2: int = 1, out: Array = None) -> Array:
    """The sum along a diagonal of two axes."""
    return call("_np_trace", a, offset=offset, axis1=axis1, axis2=axis2, out=out)


def polyval(p: Array, x: Array) -> Array:
    """The polynomial with the coefficients `p`, highest power first, at each of `x`."""
    return call("_npi_polyval", p, x) if is_array(p) or is_array(x) else numpy.polyval(p, x)
