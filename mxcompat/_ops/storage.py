"""Operators that exist for sparse storage, as they act on dense tensors.

What they do to sparse arrays is in `sparse/`.
"""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor

from .framework.params import Double
from .framework.registry import operator
from .framework.rules import Params, Shapes, all_alike, like_input, output_dtype
from .sparse import traits as sparse
from .tensor.binary import divide
from .tensor.scalars import minus_scalar, plus_scalar


def _cast_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs, outputs, p)
    if p.stype == "csr" and len(inputs[0].dims) != 2:
        raise ValueError("csr storage needs 2 axes")


@operator("cast_storage", "_sparse_cast_storage", shape=_cast_shapes, sparse=sparse.CAST)
def cast_storage(data: Tensor, *, stype: Literal["csr", "default", "row_sparse"]) -> Tensor:
    """The same values with another storage type. Coming from dense, zeros are not stored."""
    return data


@operator("_sparse_retain", shape=like_input(0), dtype=like_input(0), sparse=sparse.RETAIN)
def retain(data: Tensor, indices: Tensor) -> Tensor:
    """The rows at `indices`, with zeros in all others."""
    kept = data.new_zeros(data.shape[0], dtype=torch.bool).index_fill_(
        0, indices.long().flatten(), True
    )
    return data.masked_fill(~kept.view(-1, *[1] * (data.ndim - 1)), 0)


def _count_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.axis not in (None, 0, 1):
        raise ValueError(f"axis must be None, 0 or 1, not {p.axis}")
    if len(dims := inputs[0].dims) != 2:
        raise ValueError("data must be a matrix")
    outputs[0].unify((1 if p.axis is None else dims[1 - p.axis],))


@operator(
    "_contrib_getnnz", shape=_count_shapes, dtype=output_dtype(torch.int64), sparse=sparse.COUNT
)
def getnnz(data: Tensor, *, axis: int | None = None) -> Tensor:
    """How many values a CSR matrix stores: in all, in each column (axis 0) or in each row."""
    return data.count_nonzero(axis).reshape(-1)


@operator("_scatter_plus_scalar", shape=all_alike, sparse=sparse.LINEAR)
def scatter_plus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data + scalar`, for the stored values alone."""
    return plus_scalar(data, scalar=scalar)


@operator("_scatter_minus_scalar", shape=all_alike, sparse=sparse.LINEAR)
def scatter_minus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data - scalar`, for the stored values alone."""
    return minus_scalar(data, scalar=scalar)


@operator("_scatter_elemwise_div", shape=all_alike, amp="widest", sparse=sparse.SCALES_ROWS)
def scatter_elemwise_div(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs / rhs`, for the stored rows alone if `lhs` is row-sparse."""
    return divide(lhs, rhs)
