"""Joining several arrays into one, and cutting one into several."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...._core.annotations import ShapeLike
from ..invoke import call
from ._common import INTEGER, Array, has_values, listed


def _join(operator: str, arrays: Iterable[Array], **params: Any) -> Array:
    parts = list(arrays)
    if not parts:
        raise ValueError(f"{operator.removeprefix('_npi_')} needs at least one array")
    return call(operator, *parts, **params)


def concatenate(seq: Iterable[Array], axis: int | None = 0, out: Array = None) -> Array:
    """Join arrays along `axis`, or flattened."""
    return _join("_npi_concatenate", seq, axis=axis, out=out)


def append(arr: Array, values: Array, axis: int | None = None) -> Array:
    """`arr` followed by `values`, along `axis` or flattened."""
    return concatenate((arr, values), axis)


def stack(arrays: Iterable[Array], axis: int = 0, out: Array = None) -> Array:
    """Join arrays of one shape along a new axis."""
    return _join("_npi_stack", arrays, axis=axis, out=out)


def vstack(arrays: Iterable[Array], out: Array = None) -> Array:
    """Join arrays along the first axis. Vectors are rows."""
    return _join("_npi_vstack", arrays, out=out)


row_stack = vstack


def hstack(arrays: Iterable[Array]) -> Array:
    """Join arrays along the second axis, or vectors end to end."""
    return _join("_npi_hstack", arrays)


def dstack(arrays: Iterable[Array]) -> Array:
    """Join arrays along the third axis."""
    return _join("_npi_dstack", arrays)


def column_stack(tup: Iterable[Array]) -> Array:
    """Join arrays along the second axis. Vectors are columns."""
    return _join("_npi_column_stack", tup)


def _cut(operator: str, ary: Array, where: Any, axis: int) -> list[Array]:
    if isinstance(where, INTEGER):
        return listed(call(operator, ary, indices=(), axis=axis, sections=where))
    if not isinstance(where, (list, tuple, set)):
        raise ValueError(f"indices_or_sections must be an integer or a list of them, not {where!r}")
    starts = (0, *(sorted(where) if isinstance(where, set) else where))
    if has_values(ary) and -ary.ndim <= axis < ary.ndim:
        starts = tuple(slice(start, None).indices(ary.shape[axis])[0] for start in starts)
    return listed(call(operator, ary, indices=starts, axis=axis, sections=0))


def array_split(ary: Array, indices_or_sections: ShapeLike, axis: int = 0) -> list[Array]:
    """Cut `axis` at some positions, or into a number of nearly equal pieces."""
    return _cut("_npi_split", ary, indices_or_sections, axis)


def split(ary: Array, indices_or_sections: ShapeLike, axis: int = 0) -> list[Array]:
    """Cut `axis` at some positions, or into a number of equal pieces."""
    count = indices_or_sections
    if isinstance(count, INTEGER) and has_values(ary) and ary.shape[axis] % count:
        raise ValueError(f"split: {ary.shape[axis]} elements do not make {count} equal pieces")
    return array_split(ary, indices_or_sections, axis)


def vsplit(ary: Array, indices_or_sections: ShapeLike) -> list[Array]:
    """`split` along the first of two or more axes."""
    if has_values(ary) and ary.ndim < 2:
        raise ValueError(f"vsplit needs at least 2 axes, but the shape is {ary.shape}")
    return split(ary, indices_or_sections)


def hsplit(ary: Array, indices_or_sections: ShapeLike) -> list[Array]:
    """`split` along the second axis, or along a vector."""
    return _cut("_npi_hsplit", ary, indices_or_sections, 1)


def dsplit(ary: Array, indices_or_sections: ShapeLike) -> list[Array]:
    """`split` along the third axis."""
    return _cut("_npi_dsplit", ary, indices_or_sections, 2)
