"""Running an operator on sparse tensors: by a kernel where there is one, or else densely."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor

from ..framework.call import Call
from ..framework.traits import Kernel
from ..proxies import is_tracked, proxy_of
from . import layout, updates
from .gradients import converted, dense
from .layout import CSR, DENSE, ROWS, Operand, Sparse, stype_of


def as_sequence(results: Any) -> Sequence[Any]:
    """What a kernel gave, whether that was one tensor or several."""
    return results if isinstance(results, (list, tuple)) else [results]


def _run(call: Call, *values: Tensor) -> Tensor:
    return as_sequence(call.run(*values))[0]


def value_by_value(call: Call, stype: str, data: Sparse) -> Operand | None:
    """The operator on each stored value."""
    return None if stype == DENSE else data.holding(_run(call, data.values))


def _values_at(pattern: Sparse, operand: Operand) -> Tensor:
    """What `operand`, broadcast, has in the places that `pattern` stores."""
    if operand is pattern:
        return pattern.values
    if pattern.stype == ROWS:
        source = dense(operand) if stype_of(operand) == CSR else operand
        return layout.read_rows(source, pattern.indices)
    return dense(operand).expand(pattern.shape)[pattern.row_numbers(), pattern.indices]


def on_first_pattern(call: Call, stype: str, *operands: Operand) -> Operand | None:
    """The operator at each place that the first sparse operand stores."""
    if stype == DENSE:
        return None
    pattern = next(x for x in operands if isinstance(x, Sparse))
    broadcasts = any(x.shape != pattern.shape for x in operands)
    if broadcasts and _result_shape(call, operands) != pattern.shape:
        return None
    return pattern.holding(_run(call, *(_values_at(pattern, x) for x in operands)))


def on_union(call: Call, stype: str, *operands: Operand) -> Operand | None:
    """The operator at each place that any operand stores, unless one of them is dense."""
    stored = [x for x in operands if isinstance(x, Sparse)]
    if stype == DENSE or len(stored) < len(operands):
        return on_first_pattern(call, stype, *operands)
    keys, values = layout.aligned(stored)
    result = _run(call, *values)
    if stype == CSR:  # Rows of zeros stay stored, but single zeros do not.
        result, keys = result[result != 0], keys[result != 0]
    return layout.from_keys(stype, stored[0].shape, result, keys)


def _result_shape(call: Call, operands: Sequence[Operand]) -> tuple[int, ...]:
    shapes, _ = call.infer([x.shape for x in operands], [x.dtype for x in operands])
    return shapes[0].dims


def zeros(call: Call, stype: str) -> Operand:
    """A tensor of the shape in the parameters, which stores nothing."""
    return layout.empty(stype, call.params.shape, call.params.dtype, torch.device("cpu"))


def zeros_like(call: Call, stype: str, data: Sparse) -> Operand:
    """A tensor like `data`, which stores nothing."""
    return layout.empty(stype, data.shape, data.dtype, data.values.device)


def slice_csr(call: Call, stype: str, data: Sparse) -> Operand | None:
    """A block of a CSR matrix."""
    if stype != CSR:
        return None
    bounds = [*map(slice, call.params.begin, call.params.end), slice(None)]
    rows, columns = (range(size)[bound] for size, bound in zip(data.shape, bounds, strict=False))
    starts = data.starts[rows.start : rows.start + len(rows) + 1]
    span = slice(*starts[[0, -1]].tolist())
    values, indices, starts = data.values[span], data.indices[span], starts - starts[0]
    if len(columns) != data.shape[1]:
        kept = (indices >= columns.start) & (indices < columns.stop)
        values, indices = values[kept], indices[kept] - columns.start
        starts = layout.starts_from(kept.long())[starts]
    return Sparse(CSR, (len(rows), len(columns)), values, indices, starts)


def take_csr(call: Call, stype: str, data: Sparse, indices: Tensor) -> Operand | None:
    """Rows of a CSR matrix."""
    if stype != CSR:
        return None
    if indices.ndim != 1:
        raise ValueError("rows of a CSR matrix are taken by a vector of indices")
    rows, height = indices.long(), data.shape[0]
    return data.take_rows(
        rows % height if call.params.mode == "wrap" else rows.clamp(0, height - 1)
    )


def concat_csr(call: Call, stype: str, *parts: Sparse) -> Operand | None:
    """CSR matrices, one above the other."""
    if stype != CSR:
        return None
    counts = torch.cat([x.starts.diff() for x in parts])
    values, indices = torch.cat([x.values for x in parts]), torch.cat([x.indices for x in parts])
    shape = len(counts), parts[0].shape[1]
    return Sparse(CSR, shape, values, indices, layout.starts_from(counts))


def _line_sums(matrix: Sparse, values: Tensor, axis: int) -> Tensor:
    """Sums along `axis` of `values`, which lie where those of a CSR matrix do."""
    lines = matrix.row_numbers() if axis else matrix.indices
    return values.new_zeros(matrix.shape[1 - axis]).index_add_(0, lines, values)


def count_stored(call: Call, stype: str, data: Sparse) -> Operand | None:
    """How many values a CSR matrix stores."""
    if data.stype != CSR:
        return None
    if call.params.axis is None:
        return data.starts[-1:].clone()
    return _line_sums(data, torch.ones_like(data.indices), call.params.axis)


def reduce(
    kind: Literal["sum", "mean", "norm"], call: Call, stype: str, data: Sparse
) -> Operand | None:
    """`sum`, `mean` or the L2 `norm`: of everything, or along one axis of a CSR matrix."""
    p, is_norm = call.params, kind == "norm"
    unusual = (p.ord != 2 or p.out_dtype is not None) if is_norm else p.exclude
    if unusual or not data.dtype.is_floating_point:
        return None
    # MXNet compensates for rounding as it sums.
    values = data.values.to(torch.float32 if data.values.is_mps else torch.float64)
    values = values.square() if is_norm else values
    if p.axis is None:
        sums = values.sum()
    elif data.stype == CSR and len(p.axis) == 1:
        sums = _line_sums(data, values, p.axis[0] % 2)
    else:
        return None
    if kind == "mean":
        sums = sums * sums.numel() / torch.Size(data.shape).numel()
    return (sums.sqrt() if is_norm else sums).to(data.dtype).view(_result_shape(call, [data]))


def update(call: Call, stype: str, weight: Operand, *others: Operand) -> Operand:
    """An optimizer update, on a copy of the weight."""
    copy = weight.holding(weight.values.clone()) if isinstance(weight, Sparse) else weight.clone()
    updates.in_place(call, call.in_place, copy, *others)
    return copy


def _densely(call: Call, run: Kernel, operands: Sequence[Operand]) -> Sequence[Tensor]:
    tensors = [dense(operand) for operand in operands]
    results = run(*tensors)
    for index in call.mutated:
        if isinstance(state := operands[index], Sparse):
            state.assign(layout.compressed(tensors[index], state.stype))
    return as_sequence(results)


def _by_kernel(call: Call, run: Kernel, stype: str, operands: Sequence[Operand]) -> Operand | None:
    kernel, gradient = call.op.sparse.kernel, call.op.sparse.gradient
    if kernel is None:
        return None
    ordered = [
        x.in_order() if isinstance(x, Sparse) and index not in call.mutated else x
        for index, x in enumerate(operands)
    ]
    tracked = [] if gradient == "none" else list(filter(is_tracked, operands))
    # The kernels differentiate floats only.
    if gradient == "kernel" and all(x.dtype.is_floating_point for x in tracked):
        return kernel(call, stype, *ordered)
    if tracked and stype == DENSE:
        return None
    with torch.no_grad():
        result = kernel(call, stype, *ordered)
    if tracked and isinstance(result, Sparse):
        return result.tracked_by(proxy_of(_densely(call, run, operands)[0]))
    return None if tracked else result


def compute(call: Call, run: Kernel, *operands: Operand, **supplied: Any) -> Sequence[Operand]:
    """The results of `call`, which may share memory with `operands`. `run` is its dense kernel."""
    run = functools.partial(run, **supplied)
    if call.op.sparse.native:
        return as_sequence(run(*operands))
    stype = call.op.sparse.storage([stype_of(operand) for operand in operands], call.params)
    result = _by_kernel(call, run, stype, operands)
    results = _densely(call, run, operands) if result is None else [result]
    return [x if stype_of(x) == stype else converted(x, stype) for x in results]
