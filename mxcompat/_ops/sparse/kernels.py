"""Running an operator on sparse tensors: by a kernel where there is one, or else densely."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..framework.call import Call
from . import layout, products
from .gradients import converted, dense, is_tracked
from .layout import CSR, DENSE, ROWS, Operand, Sparse, stype_of
from .storage_rules import (
    GRAPH_OPERATORS,
    LAZY_UPDATES,
    PLACE_BY_PLACE,
    VALUE_BY_VALUE,
    result_stype,
)
from .updates import update_in_place

#: `kernel(call, storage type of the result, *inputs)`. None means that the call does not suit it.
Kernel = Callable[..., Operand | None]


def _one(results: Any) -> Tensor:
    return results if isinstance(results, Tensor) else results[0]


def _value_by_value(call: Call, stype: str, data: Sparse) -> Operand | None:
    return None if stype == DENSE else data.holding(_one(call.run(data.values)))


def _values_at(pattern: Sparse, operand: Operand) -> Tensor:
    """What `operand`, broadcast, has in the places that `pattern` stores."""
    if operand is pattern:
        return pattern.values
    if pattern.stype == ROWS:
        source = dense(operand) if stype_of(operand) == CSR else operand
        return layout.read_rows(source, pattern.indices)
    return dense(operand).expand(pattern.shape)[pattern.row_numbers(), pattern.indices]


def _place_by_place(call: Call, stype: str, *operands: Operand) -> Operand | None:
    if stype == DENSE:
        return None
    stored = [x for x in operands if isinstance(x, Sparse)]
    pattern = stored[0]
    if len(stored) == len(operands) and call.op.name != "_scatter_elemwise_div":
        keys, values = layout.aligned(stored)
        result = _one(call.run(*values))
        if stype == CSR:  # Rows of zeros stay stored, but single zeros do not.
            result, keys = result[result != 0], keys[result != 0]
        return layout.from_keys(stype, pattern.shape, result, keys)
    if call.op.name.startswith("broadcast") and _result_shape(call, operands) != pattern.shape:
        return None
    return pattern.holding(_one(call.run(*(_values_at(pattern, x) for x in operands))))


def _result_shape(call: Call, operands: Sequence[Operand]) -> tuple[int, ...]:
    shapes, _ = call.infer([x.shape for x in operands], [x.dtype for x in operands])
    return shapes[0].dims


def _zeros_like(call: Call, stype: str, data: Sparse) -> Operand:
    return layout.empty(stype, data.shape, data.dtype, data.values.device)


def _slice(call: Call, stype: str, data: Sparse) -> Operand | None:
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


def _take(call: Call, stype: str, data: Sparse, indices: Tensor) -> Operand | None:
    if stype != CSR:
        return None
    if indices.ndim != 1:
        raise ValueError("rows of a CSR matrix are taken by a vector of indices")
    rows, height = indices.long(), data.shape[0]
    return data.take_rows(
        rows % height if call.params.mode == "wrap" else rows.clamp(0, height - 1)
    )


def _concat(call: Call, stype: str, *parts: Sparse) -> Operand | None:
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


def _count(call: Call, stype: str, data: Sparse) -> Operand | None:
    if data.stype != CSR:
        return None
    if call.params.axis is None:
        return data.starts[-1:].clone()
    return _line_sums(data, torch.ones_like(data.indices), call.params.axis)


def _reduce(call: Call, stype: str, data: Sparse) -> Operand | None:
    """`sum`, `mean` or the L2 `norm`: of everything, or along one axis of a CSR matrix."""
    p, is_norm = call.params, call.op.name == "norm"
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
    if call.op.name == "mean":
        sums = sums * sums.numel() / torch.Size(data.shape).numel()
    return (sums.sqrt() if is_norm else sums).to(data.dtype).view(_result_shape(call, [data]))


def _update(call: Call, stype: str, weight: Operand, *others: Operand) -> Operand:
    copy = weight.holding(weight.values.clone()) if isinstance(weight, Sparse) else weight.clone()
    update_in_place(call, [copy, *others])
    return copy


#: Kernels that give no gradient. Where one is wanted, the dense operator supplies it.
_FORWARD: dict[str, Kernel] = {
    **dict.fromkeys(VALUE_BY_VALUE, _value_by_value),
    **dict.fromkeys(PLACE_BY_PLACE, _place_by_place),
    **dict.fromkeys(("sum", "mean", "norm"), _reduce),
    "slice": _slice,
    "take": _take,
    "Concat": _concat,
}
#: Kernels for operators that have no gradient.
_CONSTANT: dict[str, Kernel] = {
    "zeros_like": _zeros_like,
    "BlockGrad": _value_by_value,
    "_contrib_getnnz": _count,
}
_CONSTANT.update(dict.fromkeys(LAZY_UPDATES, _update))
#: Kernels that keep the history of their inputs.
_DIFFERENTIABLE: dict[str, Kernel] = {
    **dict.fromkeys(("cast_storage", "_copy"), products.cast_storage),
    "_identity_with_attr_like_rhs": products.cast_storage,
    **dict.fromkeys(("Embedding", "_contrib_SparseEmbedding"), products.embedding),
    "dot": products.dot,
    "_sparse_retain": products.retain,
    "_square_sum": products.square_sum,
}


def _densely(call: Call, run: Callable[..., Any], operands: Sequence[Operand]) -> list[Tensor]:
    tensors = [dense(operand) for operand in operands]
    results = run(*tensors)
    for index in call.mutated:
        if isinstance(state := operands[index], Sparse):
            state.assign(layout.compressed(tensors[index], state.stype))
    return [results] if isinstance(results, Tensor) else list(results)


def compute(call: Call, run: Callable[..., Any], operands: Sequence[Operand]) -> list[Operand]:
    """The results of `call`, which may share memory with `operands`. `run` is its dense form."""
    name = call.op.name
    if name in GRAPH_OPERATORS or name == "_CachedOp":  # These take sparse tensors as they are.
        results = run(*operands)
        return results if isinstance(results, list) else [results]
    stype = result_stype(call, [stype_of(operand) for operand in operands])
    ordered = [
        x.in_order() if isinstance(x, Sparse) and index not in call.mutated else x
        for index, x in enumerate(operands)
    ]
    result = None
    if name in _DIFFERENTIABLE:
        result = _DIFFERENTIABLE[name](call, stype, *ordered)
    elif kernel := _CONSTANT.get(name) or _FORWARD.get(name):
        tracked = name not in _CONSTANT and any(map(is_tracked, operands))
        if stype != DENSE or not tracked:
            with torch.no_grad():
                result = kernel(call, stype, *ordered)
        if tracked and isinstance(result, Sparse):
            result = result.tracked_by(_densely(call, run, operands)[0])
    results = _densely(call, run, operands) if result is None else [result]
    return [x if stype_of(x) == stype else converted(x, stype) for x in results]
