"""Matrix products."""

from __future__ import annotations

import math
from typing import Literal

import torch
from torch import Tensor

from ..framework.cells import Dims, Size, unify
from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from ..sparse import traits as sparse
from ..tensor.axes import normalize_axis

Storage = Literal["csr", "default", "row_sparse"]


def _contract(first: Size, second: Size) -> None:
    if not unify(first, second):
        raise ValueError(f"the axes to be multiplied have sizes {first} and {second}")


@forward
def _dot_shape(p: Params, lhs: Dims, rhs: Dims) -> Dims:
    if len(lhs) == len(rhs) == 1 and (p.transpose_a or p.transpose_b):
        raise ValueError("two vectors cannot be transposed")
    _contract(lhs[0 if p.transpose_a else -1], rhs[-1 if p.transpose_b else 0])
    return (lhs[1:] if p.transpose_a else lhs[:-1]) + (rhs[:-1] if p.transpose_b else rhs[1:]) or (
        1,
    )


@operator("dot", "_sparse_dot", shape=_dot_shape, amp="widest", sparse=sparse.DOT)
def dot(
    lhs: Tensor,
    rhs: Tensor,
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    forward_stype: Storage | None = None,
) -> Tensor:
    """Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end.

    `forward_stype` chooses how the result is stored.
    """
    if lhs.ndim == rhs.ndim == 2:
        return torch.mm(lhs.t() if transpose_a else lhs, rhs.t() if transpose_b else rhs)
    if lhs.ndim == rhs.ndim == 1:
        return torch.dot(lhs, rhs).unsqueeze(0)
    return torch.tensordot(lhs, rhs, ([0 if transpose_a else -1], [-1 if transpose_b else 0]))


def _product_dims(p: Params, lhs: Dims, rhs: Dims, axis: int = -2) -> Dims:
    """The shape of a batch of products, whose rows run along `axis` and columns along the last."""
    if len(lhs) != len(rhs) or len(lhs) < 2:
        raise ValueError("the arrays need the same number of axes, and at least two")
    axis = normalize_axis(axis, len(lhs))
    if axis == len(lhs) - 1:
        raise ValueError("the last axis holds the columns, so it cannot hold the rows")
    if not all(unify(lhs[i], rhs[i]) for i in range(len(lhs) - 1) if i != axis):
        raise ValueError("the batch axes differ")
    rows, inner = (lhs[-1], lhs[axis]) if p.transpose_a else (lhs[axis], lhs[-1])
    other, columns = (rhs[-1], rhs[axis]) if p.transpose_b else (rhs[axis], rhs[-1])
    _contract(inner, other)
    return (*lhs[:axis], rows, *lhs[axis + 1 : -1], columns)


@forward
def _batch_dot_shape(p: Params, lhs: Dims, rhs: Dims) -> Dims:
    if len(lhs) < 3:
        raise ValueError("the arrays need at least three axes")
    return _product_dims(p, lhs, rhs)


@operator("batch_dot", shape=_batch_dot_shape, amp="widest", numpy_names=["_npx_batch_dot"])
def batch_dot(
    lhs: Tensor,
    rhs: Tensor,
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    forward_stype: Storage | None = None,
) -> Tensor:
    """The product of each pair of matrices. As in MXNet, the result is always dense."""
    return torch.matmul(lhs.mT if transpose_a else lhs, rhs.mT if transpose_b else rhs)


def scaled_by(data: Tensor, factor: float) -> Tensor:
    """`data * factor`, at no cost where `factor` is 1."""
    return data if factor == 1 else data * factor


def _gemm_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    for addend in inputs[2:]:
        addend.unify(outputs[0])
    outputs[0].unify(_product_dims(p, inputs[0].dims, inputs[1].dims, p.axis))


@operator("_linalg_gemm2", "linalg_gemm2", shape=_gemm_shape, amp="float32")
def gemm2(
    A: Tensor,
    B: Tensor,
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    alpha: Double = 1,
    axis: int = -2,
) -> Tensor:
    """`alpha * A @ B`, for matrices whose rows run along `axis`."""
    if axis != -2:
        A, B = A.transpose(axis, -2), B.transpose(axis, -2)
    product = scaled_by(batch_dot(A, B, transpose_a=transpose_a, transpose_b=transpose_b), alpha)
    return product if axis == -2 else product.transpose(axis, -2)


@operator("_linalg_gemm", "linalg_gemm", shape=_gemm_shape, amp="float32")
def gemm(
    A: Tensor,
    B: Tensor,
    C: Tensor,
    *,
    transpose_a: bool = False,
    transpose_b: bool = False,
    alpha: Double = 1,
    beta: Double = 1,
    axis: int = -2,
) -> Tensor:
    """`alpha * A @ B + beta * C`, for matrices whose rows run along `axis`."""
    product = gemm2(A, B, transpose_a=transpose_a, transpose_b=transpose_b, alpha=alpha, axis=axis)
    return product.add(C, alpha=beta) if beta else product


def matrix_dims(dims: Dims) -> tuple[Dims, Size, Size]:
    """The batch axes, rows and columns of a batch of matrices."""
    if len(dims) < 2:
        raise ValueError("a matrix needs at least two axes")
    return dims[:-2], dims[-2], dims[-1]


@forward
def _syrk_shape(p: Params, dims: Dims) -> Dims:
    batch, rows, columns = matrix_dims(dims)
    return (*batch, columns, columns) if p.transpose else (*batch, rows, rows)


@operator("_linalg_syrk", "linalg_syrk", shape=_syrk_shape, amp="float32")
def syrk(A: Tensor, *, transpose: bool = False, alpha: Double = 1) -> Tensor:
    """`alpha * A @ A.T`, or with `transpose` `alpha * A.T @ A`."""
    return scaled_by(A.mT @ A if transpose else A @ A.mT, alpha)


def _khatri_rao_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    matrices = [cell.dims for cell in inputs]
    if not all(len(dims) == 2 and unify(dims[1], matrices[0][1]) for dims in matrices):
        raise ValueError("the inputs must be matrices with the same number of columns")
    outputs[0].unify((math.prod(dims[0] for dims in matrices), matrices[0][1]))


@operator("khatri_rao", shape=_khatri_rao_shape, counted_by="num_args", amp="float32")
def khatri_rao(*args: Tensor) -> Tensor:
    """The Kronecker product of the matching columns of several matrices."""
    result = args[0]
    for matrix in args[1:]:
        result = (result.unsqueeze(1) * matrix).flatten(0, 1)
    return result
