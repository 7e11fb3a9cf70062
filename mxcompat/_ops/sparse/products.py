"""Kernels that look rows up: `dot`, `Embedding`, `retain` and `_square_sum`.

They and their gradients cost time and memory by the stored values. Each gives None for a call
that it leaves to the dense operator.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..framework.call import Call
from ..proxies import is_tracked
from .gradients import converted, dense, gather_rows, row_squares, scatter_rows
from .layout import CSR, ROWS, Operand, Sparse, compressed, starts_from, stype_of


def _transposed(matrix: Sparse) -> Sparse:
    order = matrix.indices.argsort(stable=True)
    starts = starts_from(torch.bincount(matrix.indices, minlength=matrix.shape[1]))
    return Sparse(
        CSR, matrix.shape[::-1], matrix.values[order], matrix.row_numbers()[order], starts
    )


def _used_columns(matrix: Sparse) -> tuple[Sparse, Tensor]:
    """`matrix` without its empty columns, and the numbers of the others."""
    used, places = matrix.indices.unique(return_inverse=True)
    return Sparse(CSR, (matrix.shape[0], len(used)), matrix.values, places, matrix.starts), used


class _Product(torch.autograd.Function):
    """`matrix @ other`. PyTorch's own gradient for `embedding_bag` has no derivative."""

    @staticmethod
    def forward(ctx: Any, matrix: Sparse, other: Tensor) -> Tensor:
        ctx.matrix = matrix
        sums = torch.nn.functional.embedding_bag(
            matrix.indices,
            other.detach().unsqueeze(-1).flatten(1).contiguous(),
            matrix.starts,
            mode="sum",
            per_sample_weights=matrix.values,
            include_last_offset=True,
        )
        return sums.view(matrix.shape[0], *other.shape[1:])

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[None, Tensor]:
        return None, _Product.apply(_transposed(ctx.matrix), grad)


def _times(matrix: Sparse, other: Operand) -> Tensor:
    if isinstance(other, Sparse) or is_tracked(other):
        matrix, used = _used_columns(matrix)
        other = gather_rows(other, used)
    return _Product.apply(matrix, other)


def _transpose_times(matrix: Sparse, other: Tensor) -> Sparse:
    columns, order = matrix.indices.sort(stable=True)
    used, counts = columns.unique_consecutive(return_counts=True)
    values, rows = (x.index_select(0, order) for x in (matrix.values, matrix.row_numbers()))
    transposed = Sparse(CSR, (len(used), matrix.shape[0]), values, rows, starts_from(counts))
    return scatter_rows(_Product.apply(transposed, other), used, matrix.shape[1])


def _full_columns(columns: Sparse) -> Sparse:
    """The transpose of a row-sparse matrix, as CSR."""
    (width, height), used = columns.shape, columns.indices
    starts = torch.arange(height + 1, device=used.device) * len(used)
    result = Sparse(CSR, (height, width), columns.values.T.flatten(), used.repeat(height), starts)
    return result.tracked_by(dense(columns).T) if is_tracked(columns) else result


def dot(call: Call, stype: str, lhs: Operand, rhs: Operand) -> Operand | None:
    """A product with a CSR matrix. If that wants a gradient, which is dense, so is the work."""
    p = call.params
    swapped = stype_of(lhs) != CSR
    matrix, other = (rhs, lhs) if swapped else (lhs, rhs)
    flip_matrix, flip_other = (
        (not p.transpose_b, not p.transpose_a) if swapped else (p.transpose_a, p.transpose_b)
    )
    if not isinstance(matrix, Sparse) or matrix.stype != CSR or is_tracked(matrix):
        return None
    if not matrix.dtype.is_floating_point or 0 in other.shape:
        return None
    if (swapped or flip_other) and len(other.shape) != 2:
        return None
    if flip_other or stype_of(other) == CSR:
        other = dense(other).T if flip_other else dense(other)
    if not flip_matrix:
        product = _times(matrix, other)
        return product.T if swapped else product
    rows = _transpose_times(matrix, dense(other))
    if swapped:
        return _full_columns(rows) if stype == CSR and not p.transpose_a else dense(rows).T
    if stype_of(other) == ROWS:  # Here MXNet drops the rows that come out as zeros.
        kept = compressed(rows.values, ROWS)
        return Sparse(ROWS, rows.shape, kept.values, rows.indices[kept.indices], proxy=rows.proxy)
    return rows


def _row_numbers(indices: Operand, count: int) -> Tensor:
    rows = dense(indices).detach().long().flatten()
    if ((rows < 0) | (rows >= count)).any():
        raise IndexError(f"the indices must lie between 0 and {count - 1}")
    return rows


def embedding(call: Call, stype: str, data: Operand, weight: Operand) -> Operand | None:
    """Rows of a row-sparse table. Unlike with a dense one, MXNet does not clip the indices."""
    if stype_of(weight) != ROWS:
        return None
    rows = gather_rows(weight, _row_numbers(data, weight.shape[0]))
    return rows.view(*data.shape, *weight.shape[1:])


def retain(call: Call, stype: str, data: Operand, indices: Operand) -> Operand | None:
    """Each row that is asked for is stored, unless `data` stores none at all."""
    if not isinstance(data, Sparse) or stype != ROWS:
        return None
    rows = _row_numbers(indices, data.shape[0]).unique()
    result = scatter_rows(gather_rows(data, rows), rows, data.shape[0])
    return result if len(data.indices) else data.tracked_by(result.proxy)


def square_sum(call: Call, stype: str, data: Operand) -> Operand | None:
    """The sum of squares along one axis of a row-sparse matrix."""
    p = call.params
    if not isinstance(data, Sparse) or data.stype != ROWS or len(data.shape) != 2:
        return None
    if p.exclude or p.axis not in ((0,), (1,)):
        return None
    if p.axis == (1,):
        return row_squares(data) if p.keepdims else dense(row_squares(data))[:, 0]
    return gather_rows(data, data.indices).square().sum(0, p.keepdims, dtype=data.dtype)


def cast_storage(call: Call, stype: str, data: Operand, like: Operand | None = None) -> Operand:
    """`data` with the storage type of the result."""
    return converted(data, stype)
