"""Operators on batches of sequences that may differ in length."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from .axes import replace_axis
from .scalars import representable


def _tie_lengths(inputs: Shapes, axis: int) -> None:
    if axis not in (0, 1):
        raise ValueError(f"axis must be 0 or 1, not {axis}")
    if len(inputs[0].dims) < 2:
        raise ValueError("data needs an axis of steps and an axis of sequences")
    for lengths in inputs[1:]:
        lengths.unify((inputs[0].dims[1 - axis],))


def _mask_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    _tie_lengths(inputs, p.axis)


def _last_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    _tie_lengths(inputs, p.axis)
    outputs[0].unify(replace_axis(inputs[0].dims, p.axis))


def _reverse_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.axis != 0:
        raise ValueError(f"axis must be 0, not {p.axis}")
    _mask_shape(inputs, outputs, p)


def _sequence_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(inputs[0])
    if not inputs[-1].complete:
        inputs[-1].unify(inputs[0].dtype)


SEQUENCED: dict[str, Any] = {
    "dtype": _sequence_dtype,
    "inputs": lambda p: ("data", "sequence_length") if p.use_sequence_length else ("data",),
}


@operator("SequenceMask", shape=_mask_shape, numpy_names=["_npx_sequence_mask"], **SEQUENCED)
def sequence_mask(
    data: Tensor,
    sequence_length: Tensor | None = None,
    *,
    use_sequence_length: bool = False,
    value: float = 0,
    axis: int = 0,
) -> Tensor:
    """Set the steps past each sequence's length to `value`. Steps run along `axis`."""
    if sequence_length is None:
        return data
    steps = torch.arange(data.shape[axis], device=data.device)
    padding = steps.unsqueeze(1 - axis) >= sequence_length.long().unsqueeze(axis)
    padding = padding.reshape(*padding.shape, *[1] * (data.ndim - 2))
    return data.masked_fill(padding, representable(value, data.dtype))


@operator("SequenceLast", shape=_last_shape, **SEQUENCED)
def sequence_last(
    data: Tensor,
    sequence_length: Tensor | None = None,
    *,
    use_sequence_length: bool = False,
    axis: int = 0,
) -> Tensor:
    """The last step of each sequence. Steps run along `axis`."""
    if sequence_length is None:
        return data.select(axis, -1)
    last = sequence_length.long().clamp(1, data.shape[axis]) - 1
    return data.transpose(0, axis)[last, torch.arange(last.shape[0], device=data.device)]


@operator("SequenceReverse", shape=_reverse_shape, **SEQUENCED)
def sequence_reverse(
    data: Tensor,
    sequence_length: Tensor | None = None,
    *,
    use_sequence_length: bool = False,
    axis: int = 0,
) -> Tensor:
    """Reverse each sequence, and leave the steps past its length in place."""
    if sequence_length is None:
        return data.flip(axis)
    steps = torch.arange(data.shape[0], device=data.device).unsqueeze(1)
    lengths = sequence_length.long().clamp(max=data.shape[0])
    sources = torch.where(steps < lengths, lengths - 1 - steps, steps)
    return data[sources, torch.arange(data.shape[1], device=data.device)]
