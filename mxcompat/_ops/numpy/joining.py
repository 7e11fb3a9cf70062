"""Operators that join several arrays into one, or cut one into several."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Annotated

import torch
from torch import Tensor

from ..framework.cells import Dim, Dims, ShapeCell, known, unknown
from ..framework.params import Declared, Shape
from ..framework.registry import OPERATORS, operator
from ..framework.rules import Params, ShapeRule, Shapes, forward
from ..tensor.axes import replace_axis, size_along
from ..tensor.joining import piece_sizes, split_v2, stack
from .rearranging import raised_dims


def _joined_dims(shapes: Sequence[Dims], axis: int) -> Dims:
    result = ShapeCell(replace_axis(shapes[0], axis, Dim()))
    for dims in shapes[1:]:
        try:
            ShapeCell(dims).unify(replace_axis(result.dims, axis, Dim()))
        except ValueError:
            raise ValueError(f"the arrays may differ only along axis {axis}") from None
    first, *others = (dims[axis] for dims in shapes)
    return replace_axis(result.dims, axis, sum(others, first))


def _joining(prepare: Callable[[Dims], Dims], axis: int) -> ShapeRule:
    """The rule for joining along `axis`, or along the last if there are too few."""

    def formula(p: Params, *shapes: Dims) -> Dims:
        prepared = [prepare(dims) for dims in shapes]
        return _joined_dims(prepared, min(axis, len(prepared[0]) - 1))

    return forward(formula)


@forward
def _concatenate_shape(p: Params, *shapes: Dims) -> Dims:
    if p.dim != 1:
        raise ValueError("it takes axis, not dim")
    if p.axis is None:
        return (sum(map(math.prod, shapes)),)
    return _joined_dims(shapes, p.axis)


@operator("_npi_concatenate", shape=_concatenate_shape, outputs=["out"])
def np_concatenate(
    *data: Tensor, num_args: int, dim: int = 1, axis: Annotated[int | None, Declared(None)] = 0
) -> Tensor:
    """Join arrays along `axis`, or flattened. MXNet lists `dim` here, but refuses it."""
    return torch.cat([x.reshape(-1) for x in data]) if axis is None else torch.cat(data, axis)


operator("_npi_stack", shape=OPERATORS["stack"].shape)(stack)


@operator("_npi_vstack", shape=_joining(lambda dims: raised_dims(dims, 2), 0))
def np_vstack(*data: Tensor, num_args: int) -> Tensor:
    """Join arrays along the first axis. Vectors are rows."""
    return torch.vstack(data)


@operator("_npi_hstack", shape=_joining(lambda dims: raised_dims(dims, 1), 1), outputs=["out"])
def np_hstack(*data: Tensor, num_args: int, dim: int = 1) -> Tensor:
    """Join arrays along the second axis, or vectors end to end."""
    return torch.hstack(data)


@operator("_npi_dstack", shape=_joining(lambda dims: raised_dims(dims, 3), 2), outputs=["out"])
def np_dstack(*data: Tensor, num_args: int, dim: int = 1) -> Tensor:
    """Join arrays along the third axis."""
    return torch.dstack(data)


@operator("_npi_column_stack", shape=_joining(lambda dims: (*dims, 1, 1)[: max(len(dims), 2)], 1))
def np_column_stack(*data: Tensor, num_args: int) -> Tensor:
    """Join arrays along the second axis. Vectors are columns."""
    return torch.column_stack(data)


def _splitting(least_rank: int, axis: int) -> dict[str, object]:
    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        dims = inputs[0].dims
        if len(dims) < least_rank or p.squeeze_axis:
            raise ValueError(f"it needs at least {least_rank} axes, and no squeeze_axis")
        along = min(axis, len(dims) - 1)
        size = size_along(dims, along)
        if known(size) and p.sections > 0 and size % p.sections:
            raise ValueError(f"{size} elements cannot be cut into {p.sections} equal pieces")
        starts = tuple(min(i, size) for i in p.indices) if known(size) else ()
        sizes = piece_sizes(size, starts, p.sections) if known(size) else unknown(len(outputs))
        for piece, length in zip(outputs, sizes, strict=True):
            piece.unify(replace_axis(dims, along, length))

    return {"shape": rule, "outputs": OPERATORS["_split_v2"].outputs}


def pieces_along(data: Tensor, axis: int, indices: Shape, sections: int) -> Sequence[Tensor]:
    """`split_v2`, but the pieces that start past the end are empty."""
    starts = tuple(min(i, data.shape[axis]) for i in indices)
    return split_v2(data, indices=starts, axis=axis, sections=sections)


@operator("_npi_hsplit", **_splitting(1, 1))
def np_hsplit(
    data: Tensor, *, indices: Shape, axis: int = 1, squeeze_axis: bool = False, sections: int = 0
) -> Sequence[Tensor]:
    """Cut the second axis, or a vector, into `sections` pieces or those that start at `indices`."""
    return pieces_along(data, min(1, data.ndim - 1), indices, sections)


@operator("_npi_dsplit", **_splitting(3, 2))
def np_dsplit(
    data: Tensor, *, indices: Shape, axis: int = 1, squeeze_axis: bool = False, sections: int = 0
) -> Sequence[Tensor]:
    """Cut the third axis into `sections` pieces, or those that start at `indices`."""
    return pieces_along(data, 2, indices, sections)
