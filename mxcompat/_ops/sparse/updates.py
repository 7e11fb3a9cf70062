"""Optimizer updates where some of the arrays are sparse."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..framework.call import Call
from ..framework.traits import Kernel
from . import layout
from .layout import ROWS, Operand, Sparse, stype_of


def _is_lazy(call: Call, operands: Sequence[Operand]) -> bool:
    """MXNet skips absent rows only where the states are stored as the weight is."""
    weight, grad, *states = map(stype_of, operands)
    can_be = call.op.update is not None and weight in call.op.update.lazy_for and grad == ROWS
    return can_be and getattr(call.params, "lazy_update", True) and set(states) <= {weight}


def _locate(array: Operand, grad: Sparse, fill: bool) -> tuple[Tensor, Tensor]:
    """The memory of `array`, and where the gradient's rows are in it, after making room."""
    if not isinstance(array, Sparse):
        return array, grad.indices
    if not array.has_every_row:
        if fill:
            array.assign(layout.every_row(array.to_dense()))
        else:
            rows = torch.cat([array.indices, grad.indices]).unique()
            array.assign(Sparse(ROWS, array.shape, layout.read_rows(array.in_order(), rows), rows))
            return array.values, torch.searchsorted(rows, grad.indices)
    return array.values, grad.indices


def _update_rows(step: Kernel, weight: Operand, grad: Sparse, *states: Operand) -> None:
    # States that hold every row of a full weight never have to grow again.
    fill = isinstance(weight, Sparse) and weight.has_every_row
    places = [_locate(array, grad, fill) for array in (weight, *states)]
    parts = [memory.index_select(0, rows) for memory, rows in places]
    step(parts[0], grad.values, *parts[1:])
    for (memory, rows), part in zip(places, parts, strict=True):
        memory.index_copy_(0, rows, part)


def in_place(call: Call, step: Kernel, *operands: Operand) -> None:
    """Run `step`, the dense kernel of an update, on its own weights and states."""
    if _is_lazy(call, operands) and isinstance(grad := operands[1], Sparse):
        if len(grad.indices):
            _update_rows(step, operands[0], grad, *operands[2:])
        return
    tensors = [
        x if isinstance(x, Tensor) else x.values if x.has_every_row else x.to_dense()
        for x in operands
    ]
    step(*tensors)
    for index in call.updated:
        if isinstance(array := operands[index], Sparse) and not array.has_every_row:
            array.assign(layout.compressed(tensors[index], array.stype))
