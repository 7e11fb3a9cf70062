"""Functions that regroup axes, or move and repeat elements."""

from __future__ import annotations

import math

import numpy

from ...._core.annotations import ShapeLike
from ..invoke import call, create
from ._common import NUMBER, Array, Axes, context_name, has_values, integers, only_defaults
from .creation import full


def shape(a: Array) -> tuple[int, ...]:
    """The sizes of the axes."""
    return a.shape if has_values(a) else numpy.shape(a)


def copy(a: Array, out: Array = None) -> Array:
    """A copy."""
    return call("_np_copy", a, out=out)


def reshape(a: Array, newshape: ShapeLike, order: str = "C", out: Array = None) -> Array:
    """A copy in another shape, in which a -1 is worked out."""
    return call("_np_reshape", a, newshape=integers(newshape), order=order, out=out)


def ravel(x: Array, order: str = "C") -> Array:
    """The elements as a vector."""
    if isinstance(x, NUMBER):
        return numpy.ravel(x)
    return reshape(x, -1, "C" if order in ("A", "K") else order)


def resize(a: Array, new_shape: ShapeLike) -> Array:
    """An array of `new_shape`, filled with the elements of `a` over and over."""
    sizes = integers(new_shape) or ()
    ctx = context_name(a.ctx if has_values(a) else None)
    steps = create("_npi_arange", start=0, stop=math.prod(sizes), dtype="int64", ctx=ctx)
    # For an empty `a` every remainder is 0, which picks the padding.
    padded = call("_npi_pad", ravel(a), pad_width=(0, 1))
    positions = call("_npi_mod", steps, call("size_array", a))
    return reshape(call("_npi_take", padded, positions), sizes)


def transpose(a: Array, axes: Axes = None) -> Array:
    """Put the axes in the order `axes`, or reverse their order."""
    return call("_np_transpose", a, axes=integers(axes))


def swapaxes(a: Array, axis1: int, axis2: int) -> Array:
    """Exchange two axes."""
    return call("_npi_swapaxes", a, dim1=axis1, dim2=axis2)


def moveaxis(a: Array, source: Axes, destination: Axes) -> Array:
    """Move the axes `source` to `destination`. The others keep their order."""
    return call("_np_moveaxis", a, source=integers(source), destination=integers(destination))


def expand_dims(a: Array, axis: int) -> Array:
    """Insert an axis of size 1."""
    return call("_npi_expand_dims", a, axis=axis)


def squeeze(a: Array, axis: Axes = None, out: Array = None) -> Array:
    """Remove the given axes of size 1, or all of them."""
    return call("_np_squeeze", a, axis=integers(axis), out=out)


def atleast_1d(*arys: Array) -> Array:
    """Each array with at least one axis."""
    return call("_np_atleast_1d", *arys)


def atleast_2d(*arys: Array) -> Array:
    """Each array with at least two axes. A vector becomes a row."""
    return call("_np_atleast_2d", *arys)


def atleast_3d(*arys: Array) -> Array:
    """Each array with at least three axes. A matrix gets a last axis."""
    return call("_np_atleast_3d", *arys)


def broadcast_to(array: Array, shape: ShapeLike) -> Array:
    """Stretch an array or a number to `shape`, in which -2 keeps a size."""
    return full(shape, array)


def broadcast_arrays(*args: Array) -> list[Array]:
    """The arrays, stretched to one shape."""
    if not all(map(has_values, args)):
        raise NotImplementedError("broadcast_arrays needs shapes, which symbols do not have")
    common = numpy.broadcast_shapes(*(x.shape for x in args))
    if all(x.shape == common for x in args):
        return list(args)
    return [broadcast_to(x, common) for x in args]


def meshgrid(
    *xi: Array, copy: bool = True, sparse: bool = False, indexing: str = "xy"
) -> list[Array]:
    """The coordinates of every point in a grid. With `xy`, the first two axes change places."""
    only_defaults("meshgrid", copy=(copy, True))
    if indexing not in ("xy", "ij"):
        raise ValueError(f"meshgrid: indexing must be 'xy' or 'ij', not {indexing!r}")
    axes = list(range(len(xi)))
    if indexing == "xy":
        axes[:2] = axes[1::-1]
    lines = [reshape(x, [-1 if axis == i else 1 for axis in axes]) for i, x in enumerate(xi)]
    return lines if sparse else broadcast_arrays(*lines)


def tile(A: Array, reps: ShapeLike) -> Array:
    """Repeat the whole array. `reps` is matched with the last axes."""
    if isinstance(A, NUMBER):
        return numpy.tile(A, numpy.asarray(reps))
    return call("_npi_tile", A, reps=integers(reps))


def repeat(a: Array, repeats: int, axis: int | None = None) -> Array:
    """Repeat each element along `axis`, or in the flattened array."""
    return call("_np_repeat", a, repeats=repeats, axis=axis)


def flip(m: Array, axis: Axes = None, out: Array = None) -> Array:
    """Reverse the elements along each of `axis`, or along every axis."""
    if isinstance(m, NUMBER):
        return numpy.flip(numpy.asarray(m), integers(axis))
    return call("_npi_flip", m, axis=integers(axis), out=out)


def flipud(m: Array) -> Array:
    """Reverse the first axis."""
    return flip(m, 0)


def fliplr(m: Array) -> Array:
    """Reverse the second axis."""
    return flip(m, 1)


def roll(a: Array, shift: Axes, axis: Axes = None) -> Array:
    """Shift the elements along `axis`, or in the flattened array; those pushed out come round."""
    return call("_np_roll", a, shift=integers(shift), axis=integers(axis))


def rot90(m: Array, k: int = 1, axes: Axes = (0, 1)) -> Array:
    """Turn `k` times by a right angle, from the first of `axes` toward the second."""
    return call("_npi_rot90", m, k=k, axes=integers(axes))


def diag(array: Array, k: int = 0) -> Array:
    """Diagonal `k` of a matrix, or the matrix that has a vector there."""
    return call("_np_diag", array, k=k)


def diagflat(array: Array, k: int = 0) -> Array:
    """The matrix that has all the elements of `array` on diagonal `k`."""
    return call("_np_diagflat", array, k=k)


def diagonal(a: Array, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    """A diagonal of two axes, as a new last axis."""
    return call("_np_diagonal", a, offset=offset, axis1=axis1, axis2=axis2)


def tril(m: Array, k: int = 0) -> Array:
    """Zero the elements above diagonal `k`."""
    return call("_npi_tril", m, k=k)
