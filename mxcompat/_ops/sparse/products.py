"""Kernels that look rows up: `dot`, `Embedding`, `retain` and `_square_sum`.

They and their gradients cost time and memory by the stored values. Each gives None for a call
that it leaves to the dense operator.
"""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.call import Call
from .gradients import converted, dense, gather_rows, is_tracked, scatter_rows
from .layout import CSR, ROWS, Operand, Sparse, compressed, starts_from, stype_of


def _weighted_sums(table: Tensor, picks: Tensor, starts: Tensor, weights: Tensor) -> Tensor:
    """For each run of `picks`, the sum of those rows of `table` times `weights`."""
    rows = table.unsqueeze(-1).flatten(1)
    sums = torch.nn.functional.embedding_bag(
        picks, rows, starts, mode="sum", per_sample_weights=weights, include_last_offset=True
    )
    return sums.view(len(starts) - 1, *table.shape[1:])


def _times(matrix: Sparse, other: Operand) -> Tensor:
    """`matrix @ other`."""
    picks = matrix.indices
    if isinstance(other, Sparse) or is_tracked(other):
        used, picks = picks.unique(return_inverse=True)
        other = gather_rows(other, used)
    return _weighted_sums(other, picks, matrix.starts, matrix.values)


def _transpose_times(matrix: Sparse, other: Tensor) -> tuple[Tensor, Tensor]:
    """The rows of `matrix.T @ other` that a stored value adds to, and their numbers."""
    columns, order = matrix.indices.sort(stable=True)
    used, counts = columns.unique_consecutive(return_counts=True)
    picks = matrix.row_numbers()[order]
    return _weighted_sums(other, picks, starts_from(counts), matrix.values[order]), used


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
    rows = scatter_rows(*_transpose_times(matrix, dense(other)), matrix.shape[1])
    if swapped:
        return _full_columns(rows) if stype == CSR and not p.transpose_a else dense(rows).T
    if stype_of(other) == ROWS:  # Here MXNet drops the rows that come out as zeros.
        kept = compressed(rows.values, ROWS)
        return Sparse(ROWS, rows.shape, kept.values, rows.indices[kept.indices], ghost=rows.ghost)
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
    return result if len(data.indices) else data.tracked_by(result.ghost)


def square_sum(call: Call, stype: str, data: Operand) -> Operand | None:
    """The sum of squares along one axis of a row-sparse matrix."""
    p = call.params
    if not isinstance(data, Sparse) or data.stype != ROWS or len(data.shape) != 2:
        return None
    if p.exclude or p.axis not in ((0,), (1,)):
        return None
    sums = gather_rows(data, data.indices).square().sum(p.axis, p.keepdims, dtype=data.dtype)
    return sums if p.axis == (0,) else scatter_rows(sums, data.indices, data.shape[0])


def cast_storage(call: Call, stype: str, data: Operand, like: Operand | None = None) -> Operand:
    """`data` with the storage type of the result."""
    return converted(data, stype)
