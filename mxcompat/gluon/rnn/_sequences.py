"""Sequences, which are one tensor with a time axis or a list of steps.

Libraries that write their own cells import the underscore names.
"""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ... import ndarray, symbol
from ..._core.state import state
from .._blocks.hybrid import Value
from .._support import UsageError
from ..parameter import tensor_types


def is_merged(sequence: Any) -> bool:
    """Whether `sequence` is one tensor."""
    return isinstance(sequence, tensor_types)


def _sample(sequence: Any) -> Any:
    return sequence if is_merged(sequence) else sequence[0]


def _namespace(sequence: Any) -> Any:
    return symbol if isinstance(_sample(sequence), symbol.Symbol) else ndarray


def _steps(tensor: Any, length: int, axis: int) -> list[Any]:
    parts = _namespace(tensor).split(tensor, num_outputs=length, axis=axis, squeeze_axis=True)
    return [parts] if isinstance(parts, ndarray.NDArray) else list(parts)


def _format_sequence(
    length: Any, inputs: Any, layout: str, merge: bool | None, in_layout: str | None = None
) -> tuple[Any, int, Any, int]:
    """`inputs` merged or as steps (as it is, for None), its time axis, `F` and the batch size."""
    if inputs is None:
        raise UsageError("unroll needs its inputs: make variables for them first")
    F, axis, source_axis = _namespace(inputs), layout.find("T"), (in_layout or layout).find("T")
    batch_axis = layout.find("N") if is_merged(inputs) else 0
    unknown = -1 if state.np_shape else 0
    batch_size = _sample(inputs).shape[batch_axis] if F is ndarray else unknown

    def checked(found: int) -> int:
        if length and length != found:
            raise UsageError(f"length is {length}, but the sequence has {found} steps")
        return found

    if not is_merged(inputs):
        checked(len(inputs))
        inputs = F.stack(*inputs, axis=axis) if merge else inputs
    elif merge is False:
        if F is symbol and len(inputs) > 1:
            raise UsageError("the sequence is a group of symbols; pass list(group) instead")
        count = length if F is symbol else checked(inputs.shape[source_axis])
        inputs = _steps(inputs, count, source_axis)
    elif axis != source_axis:
        inputs = F.swapaxes(inputs, dim1=axis, dim2=source_axis)
    return inputs, axis, F, batch_size


def _get_begin_state(
    cell: Any, F: ModuleType, begin_state: Any, inputs: Value, batch_size: int
) -> Any:
    """`begin_state`, or else zeros that suit `inputs`."""
    if begin_state is not None:
        return begin_state
    if F is symbol:
        return cell.begin_state(func=F.zeros, batch_size=batch_size)
    with _sample(inputs).context:
        return cell.begin_state(func=F.zeros, batch_size=batch_size)


def _mask_sequence_variable_length(
    F: ModuleType, data: Any, length: int, valid_length: Any, time_axis: int, merge: bool | None
) -> Any:
    """The sequence with zeros beyond each sample's `valid_length`."""
    merged = data if is_merged(data) else F.stack(*data, axis=time_axis)
    masked = F.SequenceMask(merged, valid_length, use_sequence_length=True, axis=time_axis)
    return masked if merge else _steps(masked, length, time_axis)


def _reverse_sequences(
    sequences: Sequence[Any], unroll_step: int, valid_length: Any = None
) -> list[Any]:
    """The steps backwards, with any padding left at the end."""
    if valid_length is None:
        return list(sequences)[::-1]
    F = _namespace(sequences)
    turned = F.SequenceReverse(F.stack(*sequences, axis=0), valid_length, use_sequence_length=True)
    return _steps(turned, unroll_step, 0)
