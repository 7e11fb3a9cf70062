"""The parts of a sparse tensor, and conversions between storage types."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..._core import deferred_errors, streams
from ..._core.errors import MXValueError

DENSE, ROWS, CSR = "default", "row_sparse", "csr"


@dataclasses.dataclass(eq=False)
class Sparse:
    """A row-sparse or CSR tensor.

    `values` may be changed in place, so each array has its own. Indices never are, and are shared.
    """

    stype: str
    shape: tuple[int, ...]
    values: Tensor
    #: The row of each stored row, or the column of each stored value.
    indices: Tensor
    #: Where each row of a CSR matrix starts among the values, and where the last one ends.
    indptr: Tensor | None = None
    #: While recording, the tensor that gets the gradient. See `proxies`.
    proxy: Tensor | None = None
    #: Whether the rows were given out of order. Kernels get them from `in_order`.
    shuffled: bool = False

    @property
    def dtype(self) -> torch.dtype:
        """The dtype of the values."""
        return self.values.dtype

    @property
    def data(self) -> Sparse:
        """This tensor without its history, like `Tensor.data`."""
        return self if self.proxy is None else self.tracked_by(None)

    @property
    def starts(self) -> Tensor:
        """The `indptr` of a CSR matrix."""
        assert self.indptr is not None
        return self.indptr

    @property
    def index_parts(self) -> tuple[Tensor, ...]:
        """The index vectors, in the order in which MXNet numbers them."""
        return (self.indices,) if self.indptr is None else (self.indptr, self.indices)

    @property
    def has_every_row(self) -> bool:
        """Whether `values` is the whole dense tensor."""
        return self.stype == ROWS and len(self.indices) == self.shape[0] and not self.shuffled

    def tracked_by(self, proxy: Tensor | None) -> Sparse:
        """The same parts with another gradient proxy."""
        return Sparse(
            self.stype, self.shape, self.values, self.indices, self.indptr, proxy, self.shuffled
        )

    def holding(self, values: Tensor) -> Sparse:
        """Other values in the same places."""
        return Sparse(
            self.stype, self.shape, values, self.indices, self.indptr, None, self.shuffled
        )

    def moved_to(self, values: Tensor) -> Sparse:
        """This tensor and its history, over a copy of its values."""
        return dataclasses.replace(self, values=values)

    def assign(self, other: Sparse) -> None:
        """Take over the parts of `other`, for every array that shares this object."""
        vars(self).update(vars(other), proxy=None)

    def to(self, device: torch.device) -> Sparse:
        """This tensor on `device`, sharing whatever is there already."""
        if device == self.values.device:
            return self
        streams.leave_device(self.values, device)
        return self.with_parts(lambda x: x.to(device)).confined()

    def confined(self) -> Sparse:
        """This tensor with no index that could end the use of its GPU. See `deferred_errors`."""
        if self.values.is_cpu:
            return self
        size, indptr = self.shape[self.stype == CSR], self.indptr
        indices = deferred_errors.positions(self.indices, size, f"a {self.stype} array")
        if indptr is not None:
            indptr = indptr.clamp(0, len(indices)).cummax(0).values
            indptr[:1].zero_()
            indptr[-1:].fill_(len(indices))
            message = "the indptr of a csr array must rise from 0 to the number of values"
            deferred_errors.require(indptr == self.starts, MXValueError, message)
        return dataclasses.replace(self, indices=indices, indptr=indptr)

    def with_parts(self, function: Callable[[Tensor], Tensor]) -> Sparse:
        """This tensor with `function` applied to each tensor that it holds."""
        parts = {k: function(x) for k, x in vars(self).items() if isinstance(x, Tensor)}
        return dataclasses.replace(self, **parts)  # type: ignore[arg-type]

    def in_order(self) -> Sparse:
        """This tensor with its rows sorted."""
        if not self.shuffled:
            return self
        indices, order = self.indices.sort()
        return Sparse(ROWS, self.shape, self.values[order], indices, proxy=self.proxy)

    def row_numbers(self) -> Tensor:
        """The row of each value of a CSR matrix."""
        return torch.repeat_interleave(self.starts.diff())

    def take_rows(self, rows: Tensor) -> Sparse:
        """The CSR matrix of some of this one's rows, which must exist."""
        first = self.starts[rows]
        counts = self.starts[rows + 1] - first
        starts = starts_from(counts)
        picks = torch.repeat_interleave(first - starts[:-1], counts)
        picks += torch.arange(len(picks), device=picks.device)
        shape = len(rows), self.shape[1]
        return Sparse(CSR, shape, self.values[picks], self.indices[picks], starts)

    def keys(self) -> Tensor:
        """A number for each item of `values`, which rises with its place in the dense tensor."""
        if self.stype == ROWS:
            return self.indices
        return self.row_numbers() * self.shape[1] + self.indices

    def to_dense(self) -> Tensor:
        """A new dense tensor, with no history."""
        dense = self.values.new_zeros(self.shape)
        if self.stype == ROWS:
            return dense.index_copy_(0, self.indices, self.values)
        return dense.index_put_((self.row_numbers(), self.indices), self.values)


#: What kernels take and give.
Operand = Tensor | Sparse


def stype_of(operand: Operand) -> str:
    """The storage type of a dense or sparse tensor."""
    return operand.stype if isinstance(operand, Sparse) else DENSE


def values_of(operand: Operand) -> Tensor:
    """The tensor that holds the values of a dense or sparse one."""
    return operand.values if isinstance(operand, Sparse) else operand


def from_parts(stype: str, shape: Sequence[int], values: Tensor, parts: Sequence[Tensor]) -> Sparse:
    """A tensor over parts from outside, in which those that hold nothing may have any shape."""
    shape, indices = tuple(map(int, shape)), parts[-1].long()
    if stype == CSR:
        indptr = parts[0].long() if len(parts[0]) else indices.new_zeros(shape[0] + 1)
        return Sparse(CSR, shape, values, indices, indptr)
    if not len(indices) and not values.numel():
        values = values.new_zeros((0, *shape[1:]))
    return Sparse(ROWS, shape, values, indices, shuffled=bool((indices.diff() < 0).any()))


def empty(stype: str, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> Sparse:
    """A tensor that stores nothing."""
    if (len(shape) != 2 if stype == CSR else not shape) or min(shape) < 0:
        raise ValueError(f"{stype} storage cannot have the shape {tuple(shape)}")
    nothing = torch.zeros(0, dtype=torch.int64, device=device)
    return from_parts(stype, shape, nothing.to(dtype), (nothing, nothing))


def starts_from(counts: Tensor) -> Tensor:
    """The row pointers of rows that hold `counts` values."""
    return torch.cat([counts.new_zeros(1), counts.cumsum(0)])


def from_keys(stype: str, shape: tuple[int, ...], values: Tensor, keys: Tensor) -> Sparse:
    """The tensor whose `keys()` are `keys`, which must rise."""
    if stype == ROWS:
        return Sparse(ROWS, shape, values, keys)
    width = max(shape[1], 1)
    counts = torch.bincount(keys // width, minlength=shape[0])
    return Sparse(CSR, shape, values, keys % width, starts_from(counts))


def every_row(dense: Tensor) -> Sparse:
    """A row-sparse tensor whose values are `dense` itself."""
    return Sparse(ROWS, tuple(dense.shape), dense, torch.arange(len(dense), device=dense.device))


def compressed(source: Operand, stype: str) -> Sparse:
    """`source` with storage `stype`. It may also be a PyTorch gradient that has sparse rows."""
    if isinstance(source, Sparse):
        return source if source.stype == stype else compressed(source.to_dense(), stype)
    source, shape = source.detach(), tuple(source.shape)
    if source.is_sparse:
        if stype == ROWS and source.sparse_dim() == 1:
            merged = source.coalesce()
            return Sparse(ROWS, shape, merged.values(), merged.indices()[0])
        source = source.to_dense()
    if stype == CSR:
        items = source.reshape(-1)
        keys = items.nonzero()[:, 0]
    else:
        items = source
        keys = (source != 0).unsqueeze(-1).flatten(1).any(1).nonzero()[:, 0]
    return from_keys(stype, shape, items.index_select(0, keys), keys)


def aligned(operands: Sequence[Sparse]) -> tuple[Tensor, list[Tensor]]:
    """The keys that any of `operands` stores, and each one's values at all of those."""
    keys = [operand.keys() for operand in operands]
    union, places = torch.cat(keys).unique(return_inverse=True)
    return union, [
        x.values.new_zeros((len(union), *x.values.shape[1:])).index_copy_(0, where, x.values)
        for x, where in zip(operands, places.split([len(k) for k in keys]), strict=True)
    ]


def read_rows(source: Operand, rows: Tensor) -> Tensor:
    """A copy of some rows of a dense or row-sparse tensor."""
    if not isinstance(source, Sparse):
        return source.index_select(0, rows)
    if source.has_every_row:
        return source.values.index_select(0, rows)
    result = source.values.new_zeros((len(rows), *source.shape[1:]))
    if len(source.indices):
        places = torch.searchsorted(source.indices, rows).clamp_(max=len(source.indices) - 1)
        found = source.indices[places] == rows
        result[found] = source.values[places[found]]
    return result


def format_fault(tensor: Sparse, full_check: bool) -> str | None:
    """What makes `tensor` invalid, if anything. Only a full check reads the indices."""
    indices, is_csr = tensor.indices, tensor.stype == CSR
    if tensor.values.shape != (len(indices), *(() if is_csr else tensor.shape[1:])):
        return f"values of shape {tuple(tensor.values.shape)} do not fit {len(indices)} indices"
    if is_csr and len(tensor.starts) != tensor.shape[0] + 1:
        return f"indptr has {len(tensor.starts)} items for {tensor.shape[0]} rows"
    if not full_check:
        return None
    if is_csr:
        starts = tensor.starts
        if starts[0] != 0 or starts[-1] != len(indices) or (starts.diff() < 0).any():
            return f"indptr must rise from 0 to the number of values, {len(indices)}"
    limit = tensor.shape[is_csr]
    if ((indices < 0) | (indices >= limit)).any():
        return f"the indices must lie between 0 and {limit - 1}"
    if (tensor.keys().diff() <= 0).any():
        return "the indices must rise, with no repeats" + ", within each row" * is_csr
    return None
