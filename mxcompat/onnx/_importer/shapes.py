"""Operators that make, move, cut or join arrays."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import symbol as sym
from ...symbol import Symbol
from .arithmetic import with_rank
from .values import FreeSize, OnnxNode, Unsupported, Value, held_as, shaped, translates, zeros_of

#: Files write any bound from here on for "to the end".
_FAR = 2**31 - 1


@translates("Identity")
def _identity(node: OnnxNode) -> Symbol:
    return sym.identity(node.data)


@translates("Reshape")
def _reshape(node: OnnxNode) -> Symbol | Value:
    data, sizes = node[0], node.sizes("shape", 1)
    if node.attrs.get("allowzero") and 0 in sizes:
        raise Unsupported("a Symbol has no arrays without elements")
    if not any(isinstance(x, FreeSize) for x in sizes):
        return node.data.reshape(tuple(sizes) or (1,))
    sizes = [data.size(i) if x == 0 else x for i, x in enumerate(sizes)]
    spare = list(data.dims)
    codes = [0 if spare[i : i + 1] == [str(x)] else x for i, x in enumerate(sizes)]
    open_axes = [i for i, x in enumerate(codes) if isinstance(x, FreeSize) or x == -1]
    named: list[Any] = [f"{node.data.name}[-1 of {len(sizes)}]" if x == -1 else x for x in sizes]
    if -1 in sizes:
        # Free sizes that stand on both sides cancel, which may leave the -1 a number.
        rest = [x if isinstance(x, int) else str(x) for x in sizes if x != -1]
        for name in [x for x in rest if isinstance(x, str) and x in spare]:
            spare.remove(name)
            rest.remove(name)
        fixed = [[x for x in side if isinstance(x, int)] for side in (spare, rest)]
        if fixed == [spare, rest]:
            named[sizes.index(-1)] = math.prod(fixed[0]) // math.prod(fixed[1])
    if len(open_axes) <= 1:
        result = node.data.reshape(tuple(-1 if i in open_axes else x for i, x in enumerate(codes)))
    elif not any(isinstance(x, str) for x in named):
        result = sym.reshape_like(node.data, zeros_of(named, "uint8"))
    else:
        raise Unsupported("its shape has -1 beside free sizes that move")
    return shaped(result, data.dtype, named)


@translates("Flatten")
def _flatten(node: OnnxNode) -> Symbol:
    axis = node[0].axis(node.attrs.get("axis", 1))
    if axis == 0:
        return node.data.reshape((1, -1))
    return merge_leading(node.data, axis).reshape((0, -1))


def merge_leading(data: Symbol, count: int) -> Symbol:
    """`data` with its first `count` axes as one."""
    return functools.reduce(sym.reshape, [(-3, -2)] * (count - 1), data)


@translates("Squeeze")
def _squeeze(node: OnnxNode) -> Symbol | Value:
    if axes := node.numbers("axes", 1):
        return node.data.squeeze(axis=tuple(axes))
    return shaped(node.data.squeeze(), node[0].dtype, [x for x in node[0].dims if x != 1])


@translates("Unsqueeze")
def _unsqueeze(node: OnnxNode) -> Symbol:
    axes = node.numbers("axes", 1)
    axes = sorted(axis % (node[0].rank + len(axes)) for axis in axes)
    return functools.reduce(sym.expand_dims, axes[node[0].rank == 0 :], node.data)


@translates("Transpose")
def _transpose(node: OnnxNode) -> Symbol:
    return node.data.transpose(tuple(node.attrs.get("perm", ())))


@translates("Concat")
def _concat(node: OnnxNode) -> Symbol:
    filled = [x.symbol for x in node.inputs if x is not None and 0 not in (x.shape or ())]
    return sym.concat(*filled, dim=node.attrs.get("axis", 1))


@translates("Split")
def _split(node: OnnxNode) -> Sequence[Symbol]:
    axis, count = node[0].axis(node.attrs.get("axis", 0)), node.output_count
    if (sizes := node.numbers("split", 1)) is None:
        if isinstance(size := node[0].dims[axis], str) or size % count == 0:
            return list(sym.split(node.data, count, axis))
        sizes = [-(-size // count)] * count
    begins = [0, *itertools.accumulate(sizes[:-1])]
    ends = [*begins[1:], None]
    return [node.data.slice_axis(axis, *bounds) for bounds in zip(begins, ends, strict=True)]


def strided(data: Symbol, axis: int, begin: int | None, end: int | None, step: int) -> Symbol:
    """`data`, sliced along one axis."""
    whole = (None,) * axis
    return data.slice(begin=(*whole, begin), end=(*whole, end), step=(*whole, step))


@translates("Slice")
def _slice(node: OnnxNode) -> Symbol | Value:
    starts, ends = node.numbers("starts", 1), node.sizes("ends", 2)
    axes = map(node[0].axis, node.numbers("axes", 3, range(len(starts))))
    steps = node.numbers("steps", 4, [1] * len(starts))
    result, dims = node.data, list(node[0].dims)
    for axis, begin, end, step in zip(axes, starts, ends, steps, strict=True):
        size = dims[axis]
        dims[axis] = f"{size}[{begin}:{end}:{step}]"
        if isinstance(end, FreeSize):
            dims[axis] = end.name if (begin, step) == (0, 1) else dims[axis]
            result = sym.slice_like(result, zeros_of([1] * axis + [end], "uint8"), axes=(axis,))
            end = _FAR
        elif isinstance(size, int):
            places = range(size)[max(begin, -size) : end : step]
            if not places:
                raise Unsupported("its result is empty, and a Symbol has no such arrays")
            begin, end, dims[axis] = places.start, places.stop, len(places)
            end = _FAR if end < 0 else end
        start, stop = (None if abs(x) >= _FAR else x for x in (begin, end))
        result = strided(result, axis, start, stop, step)
    return shaped(result, node[0].dtype, dims)


@translates("Expand")
def _expand(node: OnnxNode) -> Value:
    data, sizes = node[0], node.sizes("shape", 1)
    rank = max(data.rank, len(sizes))
    result = sym.broadcast_add(with_rank(data, rank), zeros_of(sizes, held_as(data.dtype)))
    pairs = itertools.zip_longest(reversed(data.dims), reversed(sizes), fillvalue=1)
    return shaped(result, data.dtype, [own if new == 1 else new for own, new in pairs][::-1])


@translates("ConstantOfShape")
def _constant_of_shape(node: OnnxNode) -> Value:
    sizes, value = node.sizes("shape", 0), node.attrs.get("value", np.zeros(1, "float32"))
    return shaped(zeros_of(sizes, held_as(value.dtype)) + float(value.item()), value.dtype, sizes)


@translates("Range")
def _range(node: OnnxNode) -> Value:
    (start,), (limit,), (delta,) = (
        node.numbers("start", 0), node.sizes("limit", 1), node.numbers("delta", 2),
    )  # fmt: skip
    if not isinstance(limit, FreeSize) or start < 0 or delta < 0:
        raise Unsupported("it must be constant, or count up to a size")
    result = strided(limit.ruler, 0, start, None, delta).astype(held_as(node[0].dtype))
    size = limit if (start, delta) == (0, 1) else f"range({start},{limit},{delta})"
    return shaped(result, node[0].dtype, [size])


@translates("Tile")
def _tile(node: OnnxNode) -> Symbol:
    return node.data.tile(tuple(node.numbers("repeats", 1)))


@translates("DepthToSpace", "SpaceToDepth")
def _move_blocks(node: OnnxNode) -> Symbol:
    side, by_channel = node.attrs["blocksize"], node.attrs.get("mode", "DCR") == "CRD"

    def regrouped(data: Symbol, groups: tuple[int, int]) -> Symbol:
        return data.reshape((0, -4, *groups, -2)).swapaxes(1, 2).reshape((0, -3, -2))

    if node.op == "SpaceToDepth":
        moved = node.data.space_to_depth(side)
        return regrouped(moved, (side * side, -1)) if by_channel else moved
    data = regrouped(node.data, (-1, side * side)) if by_channel else node.data
    return data.depth_to_space(side)


def _margin(data: Symbol, axis: int, width: int, at_end: bool, mode: str, fill: float) -> Symbol:
    if mode == "wrap":
        return data.slice_axis(axis, *((0, width) if at_end else (-width, None)))
    if mode == "reflect":
        return data.slice_axis(axis, *((-width - 1, -1) if at_end else (1, width + 1))).flip(axis)
    edge = data.slice_axis(axis, *((-1, None) if at_end else (0, 1)))
    return (edge if mode == "edge" else edge.zeros_like() + fill).repeat(width, axis)


def padded(
    data: Symbol, widths: Sequence[tuple[int, int]], mode: str = "constant", fill: float = 0
) -> Symbol:
    """`data` with margins before and after each axis. A negative one cuts."""
    flat = tuple(itertools.chain(*widths))
    if len(widths) in (4, 5) and not any(flat[:4]) and min(flat) >= 0 and mode != "wrap":
        return sym.pad(data, mode, flat, fill) if any(flat) else data
    for axis, (before, after) in enumerate(widths):
        if min(before, after) < 0:
            data = data.slice_axis(axis, max(-before, 0), after if after < 0 else None)
        front, back = (
            [_margin(data, axis, width, at_end, mode, fill)] if width > 0 else []
            for at_end, width in ((False, before), (True, after))
        )
        data = sym.concat(*front, data, *back, dim=axis) if front or back else data
    return data


@translates("Pad")
def _pad(node: OnnxNode) -> Symbol:
    pads = node.attrs.get("paddings") or node.numbers("pads", 1)
    axes, half = node.numbers("axes", 3, range(node[0].rank)), len(pads) // 2
    widths = [(0, 0)] * node[0].rank
    for axis, before, after in zip(axes, pads[:half], pads[half:], strict=True):
        widths[axis] = before, after
    (fill,) = node.numbers("value", 2, [0])
    return padded(node.data, widths, node.attrs.get("mode", "constant"), fill)
