"""Recurrent cells: `cell(input, states)` gives `(output, new_states)`."""

from ._base import HybridRecurrentCell, RecurrentCell
from ._gated import GRUCell, LSTMCell, RNNCell
from ._sequences import _format_sequence as _format_sequence
from ._sequences import _get_begin_state as _get_begin_state
from ._sequences import _mask_sequence_variable_length as _mask_sequence_variable_length
from ._sequences import _reverse_sequences as _reverse_sequences
from ._wrappers import (
    BidirectionalCell,
    DropoutCell,
    HybridSequentialRNNCell,
    ModifierCell,
    ResidualCell,
    SequentialRNNCell,
    ZoneoutCell,
)

__all__ = [
    "BidirectionalCell", "DropoutCell", "GRUCell", "HybridRecurrentCell",
    "HybridSequentialRNNCell", "LSTMCell", "ModifierCell", "RNNCell", "RecurrentCell",
    "ResidualCell", "SequentialRNNCell", "ZoneoutCell",
]  # fmt: skip
