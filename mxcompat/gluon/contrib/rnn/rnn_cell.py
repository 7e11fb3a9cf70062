"""Variational dropout, the projected LSTM, and unrolling by a loop operator."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from ....initializer import InitializerLike
from ..._blocks.hybrid import Value
from ..._support import UsageError, describe
from ...parameter import ParameterDict
from ...rnn import ModifierCell
from ...rnn._base import StateInfo
from ...rnn._gated import LSTMUpdate
from ...rnn._sequences import _format_sequence, _get_begin_state, _mask_sequence_variable_length
from ...rnn._wrappers import can_step

__all__ = ["LSTMPCell", "VariationalDropoutCell"]


def _dropout_over_time(F: ModuleType, sequence: Value, rate: float, time_axis: int) -> Value:
    """Dropout with one mask for all steps."""
    return F.Dropout(sequence, p=rate, axes=(time_axis,)) if rate else sequence


class VariationalDropoutCell(ModifierCell):
    """Dropout on the input, the first state and the output, with masks that last until `reset`."""

    def __init__(
        self,
        base_cell: Any,
        drop_inputs: float = 0.0,
        drop_states: float = 0.0,
        drop_outputs: float = 0.0,
    ) -> None:
        if drop_states and not can_step(base_cell):
            raise UsageError("drop_states goes on the two cells inside a BidirectionalCell")
        super().__init__(base_cell)
        self.drop_inputs, self.drop_states = drop_inputs, drop_states
        self.drop_outputs = drop_outputs

    def _alias(self) -> str:
        return "vardrop"

    def __repr__(self) -> str:
        return describe(self, f"p_out = {self.drop_outputs}", f"p_state = {self.drop_states}")

    def reset(self) -> None:
        """Get ready for a new sequence, with new masks."""
        super().reset()
        self.drop_inputs_mask = self.drop_states_mask = self.drop_outputs_mask = None

    def _apply_mask(self, F: ModuleType, what: str, x: Value) -> Value:
        rate, slot = getattr(self, f"drop_{what}"), f"drop_{what}_mask"
        if not rate:
            return x
        if getattr(self, slot) is None:
            setattr(self, slot, F.Dropout(F.ones_like(x), p=rate))
        return x * getattr(self, slot)

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        if self.drop_states:
            states = list(states)
            states[0] = self._apply_mask(F, "states", states[0])
        output, states = self.base_cell(self._apply_mask(F, "inputs", inputs), states)
        return self._apply_mask(F, "outputs", output), states

    def _unroll(
        self,
        length: int,
        inputs: Any,
        states: Any,
        layout: str,
        merge: bool | None,
        valid_length: Any,
    ) -> tuple[Any, Any]:
        if self.drop_states:
            return super()._unroll(length, inputs, states, layout, merge, valid_length)
        inputs, axis, F, batch_size = _format_sequence(length, inputs, layout, True)
        states = _get_begin_state(self, F, states, inputs, batch_size)
        inputs = _dropout_over_time(F, inputs, self.drop_inputs, axis)
        outputs, states = self.base_cell.unroll(length, inputs, states, layout, True, valid_length)
        outputs = _dropout_over_time(F, outputs, self.drop_outputs, axis)
        if valid_length is not None:
            outputs = _mask_sequence_variable_length(F, outputs, length, valid_length, axis, True)
        return _format_sequence(length, outputs, layout, merge)[0], states


class LSTMPCell(LSTMUpdate):
    """An LSTM cell whose output, and so its first state, is projected to `projection_size`."""

    _name_hint, _output_name = "lstmp", "hidden"

    def __init__(
        self,
        hidden_size: int,
        projection_size: int,
        i2h_weight_initializer: InitializerLike = None,
        h2h_weight_initializer: InitializerLike = None,
        h2r_weight_initializer: InitializerLike = None,
        i2h_bias_initializer: InitializerLike = "zeros",
        h2h_bias_initializer: InitializerLike = "zeros",
        input_size: int = 0,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._hidden_size, self._input_size = hidden_size, input_size
        self._projection_size, rows = projection_size, self._num_gates * hidden_size
        shapes: Any = {
            "i2h_weight": (rows, input_size),
            "h2h_weight": (rows, projection_size),
            "h2r_weight": (projection_size, hidden_size),
        }
        weights = i2h_weight_initializer, h2h_weight_initializer, h2r_weight_initializer
        self._add_weights(shapes, (*weights, i2h_bias_initializer, h2h_bias_initializer))

    def _mapping(self) -> str:
        return f"{super()._mapping()} -> {self._projection_size}"

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of the projected output and of the memory."""
        output, memory = super().state_info(batch_size)
        return [output | {"shape": (batch_size, self._projection_size)}, memory]

    def hybrid_forward(  # type: ignore[override]
        self,
        F: ModuleType,
        inputs: Value,
        states: list[Value],
        i2h_weight: Value,
        h2h_weight: Value,
        h2r_weight: Value,
        i2h_bias: Value,
        h2h_bias: Value,
    ) -> tuple[Value, list[Value]]:
        params = i2h_weight, h2h_weight, i2h_bias, h2h_bias
        hidden, (_, memory) = super().hybrid_forward(F, inputs, states, *params)
        output = F.FullyConnected(
            hidden,
            h2r_weight,
            num_hidden=self._projection_size,
            no_bias=True,
            name=self._node_name("out"),
        )
        return output, [output, memory]


def dynamic_unroll(
    cell: Any,
    inputs: Any,
    begin_state: Any,
    drop_inputs: float = 0,
    drop_outputs: float = 0,
    layout: str = "TNC",
    valid_length: Any = None,
) -> tuple[Any, Any]:
    """`cell.unroll` through `contrib.foreach`, so that one graph serves every length."""
    inputs, axis, F, _ = _format_sequence(None, inputs, layout, True)

    def time_first(x: Any) -> Any:
        return F.swapaxes(x, 0, axis) if axis else x

    def step_while_valid(x: Any, carried: list[Any]) -> Any:
        *old, taken = carried
        output, new = cell(x, old)
        running = valid_length > taken
        return output, [*(F.where(running, a, b) for a, b in zip(new, old, strict=True)), taken + 1]

    inputs = _dropout_over_time(F, time_first(inputs), drop_inputs, 0)
    if valid_length is None:
        outputs, states = F.contrib.foreach(cell, inputs, begin_state)
    else:
        carried = [*begin_state, F.zeros_like(valid_length)]
        outputs, (*states, _) = F.contrib.foreach(step_while_valid, inputs, carried)
        outputs = F.SequenceMask(outputs, valid_length, use_sequence_length=True)
    return time_first(_dropout_over_time(F, outputs, drop_outputs, 0)), states
