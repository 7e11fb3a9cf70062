"""Gradients of sparse tensors.

A gradient may fall where nothing is stored, so it goes to a proxy of the full shape. One that
touches few rows travels as a PyTorch sparse tensor of those rows.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..proxies import is_tracked, new_proxy, proxy_of, with_proxy
from .layout import ROWS, Operand, Sparse, compressed, read_rows


def _takes_rows(tensor: Tensor) -> bool:
    # Most of PyTorch's own backward functions refuse a sparse gradient.
    return tensor.grad_fn is None or hasattr(tensor.grad_fn, "rows")


def _row_gradient(ctx: Any, rows: Tensor, values: Tensor) -> Tensor:
    """A gradient of shape `ctx.shape` with `values` at `rows`, sparse if `ctx.passes_rows`."""
    if not ctx.passes_rows or torch.is_grad_enabled():
        return values.new_zeros(ctx.shape).index_add_(0, rows, values)
    # PyTorch adds sparse gradients in place, and `values` may be the caller's own array.
    values = values.clone(memory_format=torch.contiguous_format)
    return torch.sparse_coo_tensor(rows[None], values, ctx.shape, check_invariants=False)


class _Densify(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, proxy: Tensor, source: Sparse) -> Tensor:
        ctx.passes_rows = _takes_rows(proxy)
        return source.to_dense()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return grad if ctx.passes_rows else grad.to_dense(), None


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, tracked: Tensor, source: Operand, rows: Tensor) -> Tensor:
        ctx.picked, ctx.shape, ctx.passes_rows = rows, tracked.shape, _takes_rows(tracked)
        return read_rows(source, rows)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        return _row_gradient(ctx, ctx.picked, grad), None, None


class _RowSquares(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, proxy: Tensor, source: Sparse) -> Tensor:
        ctx.source, ctx.rows = source.tracked_by(proxy), source.indices
        ctx.shape, ctx.passes_rows = proxy.shape, _takes_rows(proxy)
        return source.values.new_zeros(()).expand(source.shape[0], 1)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        # Rows that no gradient reaches must stay absent, or a lazy update would move them.
        heads: Operand = compressed(grad, ROWS) if grad.is_sparse else grad
        rows = heads.indices if isinstance(heads, Sparse) else ctx.rows
        values = 2 * gather_rows(ctx.source, rows) * read_rows(heads, rows)
        return _row_gradient(ctx, rows, values), None


class _Scatter(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: Tensor, result: Sparse) -> Tensor:
        ctx.rows = result.indices
        return new_proxy(result)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return read_rows(compressed(grad, ROWS) if grad.is_sparse else grad, ctx.rows), None


def dense(operand: Operand) -> Tensor:
    """`operand` as a dense tensor, with its history."""
    if not isinstance(operand, Sparse):
        return operand
    if not is_tracked(operand):
        return operand.to_dense()
    if operand.dtype.is_floating_point:
        return _Densify.apply(operand.proxy, operand)
    return with_proxy(operand.to_dense(), proxy_of(operand))


def converted(operand: Operand, stype: str) -> Operand:
    """`operand` with storage `stype`, and its history."""
    if stype == "default":
        return dense(operand)
    return compressed(operand, stype).tracked_by(proxy_of(operand) if is_tracked(operand) else None)


def gather_rows(source: Operand, rows: Tensor) -> Tensor:
    """Rows of a dense or row-sparse tensor, whose gradient holds those rows alone."""
    if not is_tracked(source):
        return read_rows(source, rows)
    return _Gather.apply(proxy_of(source), source.data, rows)


def scatter_rows(values: Tensor, rows: Tensor, count: int) -> Sparse:
    """A row-sparse tensor of `count` rows that has `values`, and their history, at `rows`."""
    result = Sparse(ROWS, (count, *values.shape[1:]), values.detach(), rows)
    return result.tracked_by(_Scatter.apply(values, result)) if is_tracked(values) else result


def row_squares(source: Sparse) -> Sparse:
    """The sum of the squares in each row of a row-sparse matrix, as a row-sparse column."""
    sums = source.values.square().sum(1, keepdim=True, dtype=source.dtype)
    proxy = _RowSquares.apply(source.proxy, source) if is_tracked(source) else None
    return Sparse(ROWS, (source.shape[0], 1), sums, source.indices, proxy=proxy)
