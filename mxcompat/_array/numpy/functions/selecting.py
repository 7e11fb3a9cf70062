"""Choosing, sorting and finding elements."""

from __future__ import annotations

import math
from typing import Any

import numpy

from ...._core.annotations import ShapeLike
from ...._core.errors import MXValueError
from ..invoke import asarray, call
from ._common import NUMBER, Array, cast, has_values, integers, listed, only_defaults
from .elementwise import mod
from .joining import stack
from .shapes import ravel, transpose


def take(
    a: Array, indices: Array, axis: int | None = None, mode: str = "raise", out: Array = None
) -> Array:
    """The slices of `a` at `indices` along `axis`, or the elements of the flattened array."""
    if mode not in ("clip", "raise", "wrap"):
        raise NotImplementedError(f"take does not support mode={mode!r}")
    source = ravel(a) if axis is None else a
    if not has_values(indices) and has_values(a):
        indices = asarray(indices, like=a)
    return call("_npi_take", source, indices, axis=axis or 0, mode=mode, out=out)


def where(condition: Array, x: Array = None, y: Array = None) -> Array:
    """`x` where `condition` holds and `y` elsewhere. With neither, it is `nonzero`."""
    if x is None and y is None:
        return nonzero(condition)
    if isinstance(condition, NUMBER):
        return x if condition else y
    if isinstance(x, NUMBER):
        if isinstance(y, NUMBER):
            return call("_npi_where_scalar2", condition, x=float(x), y=float(y))
        return call("_npi_where_lscalar", condition, y, scalar=float(x))
    if isinstance(y, NUMBER):
        return call("_npi_where_rscalar", condition, x, scalar=float(y))
    return call("_npi_where", condition, x, y)


def _rows(stacked: Array) -> Array:
    """A tuple of the rows. A symbol does not know their number, and stays whole."""
    return tuple(stacked) if has_values(stacked) else stacked


def nonzero(a: Array) -> tuple[Array, ...]:
    """For each axis, the coordinates of the elements that are not 0."""
    return _rows(transpose(call("_npx_nonzero", a)))


def diag_indices_from(arr: Array) -> tuple[Array, ...]:
    """For each axis, the coordinates of the main diagonal."""
    return _rows(call("_npi_diag_indices_from", arr))


def unravel_index(indices: Array, shape: ShapeLike, order: str = "C") -> tuple[Array, ...]:
    """For each axis of `shape`, the coordinates of positions in the flattened array."""
    only_defaults("unravel_index", order=(order, "C"))
    sizes = integers(shape) or ()
    if isinstance(indices, NUMBER):
        return numpy.unravel_index(indices, sizes)  # type: ignore[arg-type]
    if has_values(indices) and indices.size:
        low, high = int(indices.min()), int(indices.max())
        if low < 0 or high >= math.prod(sizes):
            raise MXValueError(f"unravel_index: {low} to {high} is out of bounds for shape {sizes}")
    flat = cast(indices, "int64")
    steps = (call("_div_scalar", flat, scalar=math.prod(sizes[i + 1 :])) for i in range(len(sizes)))
    return _rows(stack(map(mod, steps, sizes)))


def sort(
    a: Array, axis: int | None = -1, kind: str | None = None, order: str | None = None
) -> Array:
    """The elements in order along `axis`, or flattened. Every `kind` is a stable sort."""
    only_defaults("sort", order=(order, None))
    return call("_npi_sort", a, axis=axis, is_ascend=True)


def argsort(
    a: Array, axis: int | None = -1, kind: str | None = None, order: str | None = None
) -> Array:
    """The positions from which `sort` takes its elements."""
    only_defaults("argsort", order=(order, None))
    return call("_npi_argsort", a, axis=axis, is_ascend=True, dtype="int64")


def unique(
    ar: Array,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
) -> Array:
    """The distinct elements, or slices along `axis`, in order.

    If asked for, there follow where each first occurs, which one each of `ar` is, and the counts.
    """
    results = listed(
        call(
            "_npi_unique",
            ar,
            return_index=return_index,
            return_inverse=return_inverse,
            return_counts=return_counts,
            axis=axis,
        )
    )
    return results[0] if len(results) == 1 else tuple(results)


def shares_memory(a: Array, b: Array, max_work: int | None = None) -> Any:
    """Whether two arrays overlap in memory. The answer is always exact."""
    shared = call("_npi_share_memory", a, b)
    return bool(shared) if has_values(shared) else shared


may_share_memory = shares_memory
