"""Operators on the triangles and diagonals of square matrices."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..framework.cells import Dim, Dims, Size, known, unify
from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from ..tensor.axes import at_least_1d
from .products import matrix_dims, scaled_by


def square_dims(dims: Dims) -> tuple[Dims, Size]:
    """The batch axes and the side of a batch of square matrices."""
    batch, rows, columns = matrix_dims(dims)
    if not unify(rows, columns):
        raise ValueError("the matrices must be square")
    return batch, columns if known(columns) else rows


@forward
def number_per_matrix(p: Params, dims: Dims) -> Dims:
    """The shape rule for an operator that gives one number for each square matrix."""
    return square_dims(dims)[0] or (1,)


def _triangular_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    triangle, other = inputs
    outputs[0].unify(other)
    batch, rows, columns = matrix_dims(other.dims)
    side = columns if p.rightside else rows
    triangle.unify((*batch, side, side))


@operator("_linalg_trmm", "linalg_trmm", shape=_triangular_shape, amp="float32")
def trmm(
    A: Tensor,
    B: Tensor,
    *,
    transpose: bool = False,
    rightside: bool = False,
    lower: bool = True,
    alpha: Double = 1,
) -> Tensor:
    """`alpha * T @ B`, or with `rightside` `alpha * B @ T`, where `T` is a triangle of `A`."""
    triangle = A.tril() if lower else A.triu()
    triangle = triangle.mT if transpose else triangle
    return scaled_by(B @ triangle if rightside else triangle @ B, alpha)


@operator("_linalg_trsm", "linalg_trsm", shape=_triangular_shape, amp="float32")
def trsm(
    A: Tensor,
    B: Tensor,
    *,
    transpose: bool = False,
    rightside: bool = False,
    lower: bool = True,
    alpha: Double = 1,
) -> Tensor:
    """`trmm` with the inverse of the triangle."""
    solution = torch.linalg.solve_triangular(
        A.mT if transpose else A, B, upper=lower == transpose, left=not rightside
    )
    return scaled_by(solution, alpha)


@operator("_linalg_sumlogdiag", "linalg_sumlogdiag", shape=number_per_matrix, amp="float32")
def sumlogdiag(A: Tensor) -> Tensor:
    """The sum of the logarithms of each matrix's diagonal."""
    return at_least_1d(A.diagonal(0, -2, -1).log().sum(-1))


@forward
def _extractdiag_shape(p: Params, dims: Dims) -> Dims:
    batch, side = square_dims(dims)
    return (*batch, _diagonal_length(side, p.offset))


def _diagonal_length(side: Size, offset: int) -> Size:
    if known(side) and side <= abs(offset):
        raise ValueError(f"there is no diagonal at offset {offset}")
    return side - abs(offset)


@operator("_linalg_extractdiag", "linalg_extractdiag", shape=_extractdiag_shape, amp="float32")
def extractdiag(A: Tensor, *, offset: int = 0) -> Tensor:
    """The diagonal that lies `offset` above the main one."""
    return A.diagonal(offset, -2, -1)


@operator(
    "_linalg_makediag",
    "linalg_makediag",
    shape=forward(lambda p, dims: dims[:-1] + (dims[-1] + abs(p.offset),) * 2),
    amp="float32",
)
def makediag(A: Tensor, *, offset: int = 0) -> Tensor:
    """Square matrices that hold the rows of `A` on the diagonal at `offset`."""
    return torch.diag_embed(A, offset)


def triangle_positions(side: int, offset: int, lower: bool, device: torch.device) -> Tensor:
    """The flat positions of a triangle: row by row if it is a lower one, else column by column."""
    rows, columns = torch.tril_indices(side, side, -abs(offset), device=device)
    return rows * side + columns if offset < 0 or (lower and not offset) else columns * side + rows


def triangle_side(count: int) -> int:
    """The side of a triangle of `count` elements."""
    side = math.isqrt(2 * count)
    if side * (side + 1) != 2 * count:
        raise ValueError(f"{count} elements do not fill a triangle")
    return side


@forward
def _extracttrian_shape(p: Params, dims: Dims) -> Dims:
    batch, side = square_dims(dims)
    length = _diagonal_length(side, p.offset)
    return (*batch, length * (length + 1) // 2)


@operator("_linalg_extracttrian", "linalg_extracttrian", shape=_extracttrian_shape, amp="float32")
def extracttrian(A: Tensor, *, offset: int = 0, lower: bool = True) -> Tensor:
    """The triangle beyond the diagonal at `offset`, packed. At offset 0, `lower` picks the side."""
    return A.flatten(-2).index_select(-1, triangle_positions(A.shape[-1], offset, lower, A.device))


@forward
def _maketrian_shape(p: Params, dims: Dims) -> Dims:
    side = triangle_side(dims[-1]) + abs(p.offset) if known(dims[-1]) else Dim()
    return (*dims[:-1], side, side)


@operator("_linalg_maketrian", "linalg_maketrian", shape=_maketrian_shape, amp="float32")
def maketrian(A: Tensor, *, offset: int = 0, lower: bool = True) -> Tensor:
    """Unpack what `extracttrian` packs, with zeros elsewhere."""
    side = triangle_side(A.shape[-1]) + abs(offset)
    flat = A.new_zeros(*A.shape[:-1], side * side)
    flat = flat.index_copy(-1, triangle_positions(side, offset, lower, A.device), A)
    return flat.unflatten(-1, (side, side))
