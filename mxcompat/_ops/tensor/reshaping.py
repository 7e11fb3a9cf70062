"""Operators that regroup the axes of an array and keep the order of its elements."""

from __future__ import annotations

import math
from collections.abc import Sequence

from torch import Tensor

from ..framework.cells import Dims, Size, known, unify
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward, like_input
from .axes import at_least_1d, distinct_axes, normalize_axis


def resolve_shape(codes: Sequence[int], sizes: Sequence[Size], reverse: bool = False) -> Dims:
    """The shape that MXNet's reshape codes ask for. A -1 that must be worked out is kept."""
    wanted, source = (list(x[::-1] if reverse else x) for x in (codes, sizes))
    result = []
    while wanted:
        code = wanted.pop(0)
        if len(source) < {0: 1, -3: 2, -4: 1}.get(code, 0) or (code == -4 and len(wanted) < 2):
            raise ValueError(f"code {code} in {tuple(codes)} has too few sizes to work on")
        if code == 0:
            result.append(source.pop(0))
        elif code == -2:
            result, source = result + source, []
        elif code == -3:
            result.append(source.pop(0) * source.pop(0))
        elif code == -4:
            whole, first, second = source.pop(0), wanted.pop(0), wanted.pop(0)
            if first == second == -1:
                raise ValueError("the two sizes after -4 cannot both be -1")
            result.append(whole // second if first == -1 else first)
            result.append(whole // first if second == -1 else second)
        else:
            result.append(code)
            source = source[1:]
    return tuple(result[::-1] if reverse else result)


def reshape_codes(shape: Shape, target_shape: Shape, keep_highest: bool) -> Shape:
    """`shape`, or the codes for the older `target_shape`, in which 0 is worked out."""
    if shape:
        return shape
    return tuple(0 if keep_highest and i == 0 else n or -1 for i, n in enumerate(target_shape))


def _reshape_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    source = inputs[0].dims
    if codes := reshape_codes(p.shape, p.target_shape, p.keep_highest):
        target = resolve_shape(codes, source, p.reverse)
        if target.count(-1) > 1:
            raise ValueError(f"shape {codes} has more than one -1")
        if -1 in target:
            rest = math.prod(size for size in target if size != -1)
            target = tuple(math.prod(source) // rest if size == -1 else size for size in target)
        outputs[0].unify(target)
    target = outputs[0].dims
    blanks = [size for size in source if not known(size)]
    if len(blanks) == 1 and known(*target):
        unify(blanks[0], math.prod(target) // math.prod(filter(known, source)))
    if inputs[0].complete and known(*target) and math.prod(inputs[0].dims) != math.prod(target):
        raise ValueError(f"shape {codes} gives {target}, which holds another number of elements")


@operator(
    "Reshape",
    "reshape",
    shape=_reshape_shape,
    fill=lambda p, shape, dtype: {} if p.shape or p.target_shape else {"shape": shape},
)
def reshape(
    data: Tensor,
    *,
    shape: Shape = (),
    reverse: bool = False,
    target_shape: Shape = (),
    keep_highest: bool = False,
) -> Tensor:
    """The same elements in another shape.

    In `shape`, 0 keeps an axis, -1 is worked out from the others, -2 keeps all remaining axes,
    -3 merges two, and -4 splits one into the two sizes that follow. With `reverse` the codes are
    matched from the last axis.
    """
    codes = reshape_codes(shape, target_shape, keep_highest)
    return data.reshape(resolve_shape(codes, data.shape, reverse))


@operator(
    "Flatten",
    "flatten",
    shape=forward(lambda p, dims: (dims[0], math.prod(dims[1:]))),
    numpy_names=["_npx_batch_flatten"],
)
def flatten(data: Tensor) -> Tensor:
    """Merge all axes but the first."""
    return data.flatten(1) if data.ndim > 1 else data.unsqueeze(1)


def _expand_dims_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if inputs[0].ranked:
        dims = inputs[0].dims
        axis = normalize_axis(p.axis, len(dims) + 1)
        outputs[0].unify((*dims[:axis], 1, *dims[axis:]))
    elif len(dims := outputs[0].dims) > 1:
        axis = normalize_axis(p.axis, len(dims))
        inputs[0].unify(dims[:axis] + dims[axis + 1 :])


@operator("expand_dims", shape=_expand_dims_shape, numpy_names=["_npi_expand_dims"])
def expand_dims(data: Tensor, *, axis: int) -> Tensor:
    """Insert an axis of size 1."""
    return data.unsqueeze(axis)


@forward
def _squeeze_shape(p: Params, dims: Dims) -> Dims:
    if p.axis is None:
        # `>` waits for an unknown size, which may turn out to be 1.
        return tuple(size for size in dims if size > 1 or size == 0) or (1,)
    axes = distinct_axes(p.axis, len(dims))
    if not all(unify(dims[axis], 1) for axis in axes):
        raise ValueError(f"the axes {p.axis} must have size 1")
    return tuple(size for i, size in enumerate(dims) if i not in axes) or (1,)


@operator("squeeze", shape=_squeeze_shape)
def squeeze(data: Tensor, *, axis: Shape | None = None) -> Tensor:
    """Remove the given axes of size 1, or all of them."""
    return at_least_1d(data.squeeze() if axis is None else data.squeeze(axis))


def splice_shape(lhs: Dims, rhs: Dims, replaced: slice, inserted: slice) -> Dims:
    """`lhs`, with its axes `replaced` giving way to the axes `inserted` of `rhs`."""
    for part, rank in ((replaced, len(lhs)), (inserted, len(rhs))):
        inside = all(abs(bound or 0) <= rank for bound in (part.start, part.stop))
        if not inside or (rank and not range(rank)[part]):
            raise ValueError(f"{part.start} to {part.stop} is no range among {rank} axes")
    sizes = list(lhs)
    sizes[replaced] = rhs[inserted]
    return tuple(sizes)


@forward
def _reshape_like_shape(p: Params, lhs: Dims, rhs: Dims) -> Dims:
    dims = splice_shape(lhs, rhs, slice(p.lhs_begin, p.lhs_end), slice(p.rhs_begin, p.rhs_end))
    if known(*lhs, *dims) and math.prod(lhs) != math.prod(dims):
        raise ValueError(f"shape {dims} holds another number of elements than lhs")
    return dims


@operator(
    "reshape_like",
    shape=_reshape_like_shape,
    dtype=like_input(0),
    numpy_names=["_npx_reshape_like"],
)
def reshape_like(
    lhs: Tensor,
    rhs: Tensor,
    *,
    lhs_begin: int | None = None,
    lhs_end: int | None = None,
    rhs_begin: int | None = None,
    rhs_end: int | None = None,
) -> Tensor:
    """Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."""
    replaced, inserted = slice(lhs_begin, lhs_end), slice(rhs_begin, rhs_end)
    return lhs.reshape(splice_shape(lhs.shape, rhs.shape, replaced, inserted))
