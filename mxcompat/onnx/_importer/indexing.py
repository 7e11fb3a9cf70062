"""Operators that read or write elements by their positions."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ... import symbol as sym
from ...symbol import Symbol
from .values import OnnxNode, Value, held_as, ruler_of, translates


def _positions(value: Value, axis: int, like: Symbol, rank: int) -> Symbol:
    """For each element of `like`, which has `rank` axes, its position along `axis` of `value`."""
    ruler = ruler_of(value.size(axis)).reshape([-1 if i == axis else 1 for i in range(rank)])
    return sym.broadcast_like(ruler, like).astype("int64")


@translates("Gather")
def _gather(node: OnnxNode) -> Symbol:
    axis = node[0].axis(node.attrs.get("axis", 0))
    taken = sym.take(node.data, node[1].symbol, axis, "wrap")
    return taken if node[1].rank else taken.squeeze(axis=axis)


def _element_coordinates(node: OnnxNode) -> Symbol:
    """The coordinates, along a first axis, of elements whose indices replace one of their own."""
    indices, axis = node[1], node[0].axis(node.attrs.get("axis", 0))
    rows = [_positions(indices, i, indices.symbol, indices.rank) for i in range(indices.rank)]
    rows[axis] = indices.symbol.astype("int64")
    return sym.stack(*rows)


def _listed_coordinates(node: OnnxNode) -> Symbol:
    """The coordinates that the last axis of the indices lists. They gain a second axis of 1."""
    indices, shared = node[1], node.attrs.get("batch_dims", 0)
    first = indices.symbol.slice_axis(-1, 0, 1)
    own = [_positions(indices, i, first, indices.rank) for i in range(shared)]
    listed = sym.concat(*own, indices.symbol.astype("int64"), dim=-1)
    return listed.transpose((indices.rank - 1, *range(indices.rank - 1))).expand_dims(1)


@translates("GatherElements")
def _gather_elements(node: OnnxNode) -> Symbol:
    return sym.gather_nd(node.data, _element_coordinates(node))


@translates("GatherND")
def _gather_nd(node: OnnxNode) -> Symbol:
    return sym.gather_nd(node.data, _listed_coordinates(node)).squeeze(axis=0)


@translates("Scatter", "ScatterElements", "ScatterND")
def _scatter(node: OnnxNode) -> Symbol:
    node.refuse(reduction="none")
    shape, updates = tuple(map(node[0].fixed_size, range(node[0].rank))), node[2].symbol
    if node.op == "ScatterND":
        places = _listed_coordinates(node)
        updates = updates.expand_dims(0) if node[2].rank else updates
    else:
        places = _element_coordinates(node)
    written, new = (sym.scatter_nd(x, places, shape) for x in (updates.ones_like(), updates))
    return sym.where(written, new, node.data)


@translates("OneHot")
def _one_hot(node: OnnxNode) -> Symbol:
    (depth,), (off, on) = map(int, node.numbers("depth", 1)), node.numbers("values", 2)
    indices, rank = node.data.astype("int64"), node[0].rank
    if node.opset >= 11:
        indices = indices + (indices < 0) * depth
    marks = sym.one_hot(indices, depth, on, off, held_as(node[2].dtype))
    if not rank:
        return marks.reshape((-1,))
    order: list[int] = [*range(rank)]
    order.insert(node.attrs.get("axis", -1) % (rank + 1), rank)
    return marks.transpose(order)


@translates("Trilu")
def _triangle(node: OnnxNode) -> Symbol:
    data, (offset,) = node[0], node.numbers("k", 1, [0])
    row, column = (_positions(data, data.rank + i, data.symbol, data.rank) for i in (-2, -1))
    kept = column - row >= offset if node.attrs.get("upper", 1) else column - row <= offset
    return sym.where(kept, data.symbol, data.symbol.zeros_like())


@translates("CumSum")
def _cumulative_sum(node: OnnxNode) -> Symbol:
    axis = node[0].axis(*node.numbers("axis", 1))
    flips: Sequence[int] = [axis] * node.attrs.get("reverse", 0)
    data = functools.reduce(sym.flip, flips, node.data)
    if node.attrs.get("exclusive"):
        data = sym.concat(data.slice_axis(axis, 0, 1).zeros_like(), data, dim=axis)
        data = data.slice_axis(axis, 0, -1)
    return functools.reduce(sym.flip, flips, sym.cumsum(data, axis, held_as(node[0].dtype)))


@translates("ReverseSequence")
def _reverse_sequence(node: OnnxNode) -> Symbol:
    time = node.attrs.get("time_axis", 0)
    lengths = node[1].symbol.astype("float32")
    return sym.SequenceReverse(node.data.swapaxes(0, time), lengths, True).swapaxes(0, time)
