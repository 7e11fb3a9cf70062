"""New arrays. They are float32 unless told otherwise."""

from __future__ import annotations

from typing import Any

import numpy

from ...._core.annotations import DTypeLike, ShapeLike
from ...._core.context import Context
from ..invoke import call, create, is_array
from ._common import (
    INTEGER,
    NUMBER,
    Array,
    cast,
    context_name,
    dtype_name,
    has_values,
    integers,
    only_defaults,
)


def _make(operator: str, dtype: DTypeLike, ctx: Context | None, **params: Any) -> Array:
    return create(operator, dtype=dtype_name(dtype, "float32"), ctx=context_name(ctx), **params)


def zeros(
    shape: ShapeLike, dtype: DTypeLike = None, order: str = "C", ctx: Context | None = None
) -> Array:
    """An array of zeros."""
    only_defaults("zeros", order=(order, "C"))
    return _make("_npi_zeros", dtype, ctx, shape=integers(shape))


def ones(
    shape: ShapeLike, dtype: DTypeLike = numpy.float32, order: str = "C", ctx: Context | None = None
) -> Array:
    """An array of ones."""
    only_defaults("ones", order=(order, "C"))
    return _make("_npi_ones", dtype, ctx, shape=integers(shape))


def _moved(x: Array, ctx: Context | None) -> Array:
    return x.as_in_ctx(ctx) if ctx is not None and has_values(x) else x


def full(
    shape: ShapeLike,
    fill_value: Array,
    dtype: DTypeLike = None,
    order: str = "C",
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """An array filled with a number, or with an array that broadcasts to `shape`."""
    only_defaults("full", order=(order, "C"))
    if is_array(fill_value):
        values = _moved(fill_value if dtype is None else cast(fill_value, dtype), ctx)
        return call("_npi_broadcast_to", values, shape=integers(shape), out=out)
    if dtype is None and isinstance(fill_value, (bool, numpy.bool_)):
        dtype = "bool"
    return _make("_npi_full", dtype, ctx, shape=integers(shape), value=float(fill_value), out=out)


def full_like(
    a: Array,
    fill_value: float,
    dtype: DTypeLike = None,
    order: str = "C",
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """An array of the shape of `a`, and by default of its dtype, filled with a number."""
    only_defaults("full_like", order=(order, "C"))
    value, name = float(fill_value), dtype_name(dtype)
    return call("_npi_full_like", _moved(a, ctx), fill_value=value, dtype=name, out=out)


def zeros_like(
    a: Array,
    dtype: DTypeLike = None,
    order: str = "C",
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Zeros in the shape of `a`."""
    return full_like(a, 0, dtype, order, ctx, out)


def ones_like(
    a: Array,
    dtype: DTypeLike = None,
    order: str = "C",
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Ones in the shape of `a`."""
    return full_like(a, 1, dtype, order, ctx, out)


def empty_like(
    prototype: Array,
    dtype: DTypeLike = None,
    order: str = "C",
    subok: bool = False,
    shape: ShapeLike | None = None,
) -> Array:
    """An array of the shape of `prototype`, whose values are not to be relied on."""
    only_defaults("empty_like", subok=(subok, False), shape=(shape, None))
    return full_like(prototype, 0, dtype, order)


def arange(
    start: float,
    stop: float | None = None,
    step: float | None = 1,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
) -> Array:
    """Values from `start` up to `stop`. A lone `start` is the stop."""
    start, stop = (0, start) if stop is None else (start, stop)
    step = 1 if step is None else step
    if step == 0:
        raise ZeroDivisionError("arange: step must not be 0")
    return _make("_npi_arange", dtype, ctx, start=float(start), stop=float(stop), step=float(step))


def _check_ends(function: str, start: Any, stop: Any, axis: int) -> None:
    only_defaults(function, axis=(axis, 0))
    if not isinstance(start, NUMBER) or not isinstance(stop, NUMBER):
        raise NotImplementedError(f"{function} supports only numbers for start and stop")


def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DTypeLike = None,
    axis: int = 0,
    ctx: Context | None = None,
) -> Array:
    """`num` evenly spaced values from `start` to `stop`, with their spacing if `retstep`."""
    _check_ends("linspace", start, stop, axis)
    values = _make("_npi_linspace", dtype, ctx, start=start, stop=stop, num=num, endpoint=endpoint)
    gaps = num - bool(endpoint)
    return (values, (stop - start) / gaps if gaps > 0 else numpy.nan) if retstep else values


def logspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: DTypeLike = None,
    axis: int = 0,
    ctx: Context | None = None,
) -> Array:
    """`base` to `num` evenly spaced powers from `start` to `stop`."""
    _check_ends("logspace", start, stop, axis)
    params = {"start": start, "stop": stop, "num": num, "endpoint": endpoint, "base": base}
    return _make("_npi_logspace", dtype, ctx, **params)


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike = numpy.float32,
    order: str = "C",
    ctx: Context | None = None,
) -> Array:
    """An N by M matrix (square by default) with ones on diagonal `k`."""
    only_defaults("eye", order=(order, "C"))
    return _make("_npi_eye", dtype, ctx, N=N, M=M, k=k)


def identity(n: int, dtype: DTypeLike = None, ctx: Context | None = None) -> Array:
    """The identity matrix of side `n`."""
    if not isinstance(n, INTEGER):
        raise TypeError(f"identity: n must be an integer, not {type(n).__name__}")
    return _make("_npi_identity", dtype, ctx, shape=(n, n))


def indices(
    dimensions: ShapeLike, dtype: DTypeLike = numpy.int32, ctx: Context | None = None
) -> Array:
    """For each axis of a grid, the position of every element along that axis."""
    if not isinstance(dimensions, (tuple, list)):
        raise ValueError(f"indices: dimensions must be a tuple or a list, not {dimensions!r}")
    return _make("_npi_indices", dtype_name(dtype, "int32"), ctx, dimensions=tuple(dimensions))


def hanning(M: int, dtype: DTypeLike = numpy.float32, ctx: Context | None = None) -> Array:
    """The Hann window of `M` points."""
    return _make("_npi_hanning", dtype, ctx, M=M)


def hamming(M: int, dtype: DTypeLike = numpy.float32, ctx: Context | None = None) -> Array:
    """The Hamming window of `M` points."""
    return _make("_npi_hamming", dtype, ctx, M=M)


def blackman(M: int, dtype: DTypeLike = numpy.float32, ctx: Context | None = None) -> Array:
    """The Blackman window of `M` points."""
    return _make("_npi_blackman", dtype, ctx, M=M)
