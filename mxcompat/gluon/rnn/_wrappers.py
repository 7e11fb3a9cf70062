"""Cells that stack, pair or modify other cells."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any

from ... import symbol
from ..._core.arguments import numeric_types
from .._blocks.hybrid import Value
from .._support import UsageError, describe, describe_tree
from ..parameter import ParameterDict
from ._base import HybridRecurrentCell, RecurrentCell, StateInfo
from ._sequences import (
    _format_sequence,
    _get_begin_state,
    _mask_sequence_variable_length,
    _reverse_sequences,
    is_merged,
)


class _Composite(RecurrentCell):
    """A cell whose states are those of its children, in a row."""

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of each state."""
        return [info for cell in self._children.values() for info in cell.state_info(batch_size)]

    def begin_state(self, *args: Any, **kwargs: Any) -> list[Any]:
        """The first states of all the children, made as for any cell."""
        self._require_unmodified()
        return [x for cell in self._children.values() for x in cell.begin_state(*args, **kwargs)]

    def _states_by_cell(self, states: Any) -> Iterator[tuple[Any, Any]]:
        """Each child with its part of `states`."""
        end = 0
        for cell in self._children.values():
            begin, end = end, end + len(cell.state_info())
            yield cell, states[begin:end]


class _Stack(_Composite):
    def add(self, cell: RecurrentCell) -> None:
        """Put a cell on top."""
        self.register_child(cell)

    def __len__(self) -> int:
        return len(self._children)

    def __getitem__(self, i: int) -> Any:
        return list(self._children.values())[i]

    def __repr__(self) -> str:
        return describe_tree(self, self._children.items(), margin="")

    def __call__(self, inputs: Any, states: Any) -> Any:
        self._counter += 1
        if not can_step(self):
            raise UsageError(f"{self.name!r} holds a BidirectionalCell, so it can only unroll")
        updated = []
        for cell, share in self._states_by_cell(states):
            inputs, share = cell(inputs, share)
            updated += share
        return inputs, updated

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        """One step."""
        return self(inputs, states)

    def _unroll(
        self,
        length: int,
        inputs: Any,
        states: Any,
        layout: str,
        merge: bool | None,
        valid_length: Any,
    ) -> tuple[Any, Any]:
        inputs, _, F, batch_size = _format_sequence(length, inputs, layout, None)
        states, updated = _get_begin_state(self, F, states, inputs, batch_size), []
        for depth, (cell, share) in enumerate(self._states_by_cell(states), 1):
            wanted = merge if depth == len(self) else None
            inputs, share = cell.unroll(length, inputs, share, layout, wanted, valid_length)
            updated += share
        return inputs, updated


class SequentialRNNCell(_Stack):
    """Cells on top of each other: the output of each is the input of the next."""


class HybridSequentialRNNCell(_Stack, HybridRecurrentCell):
    """A SequentialRNNCell that can be the child of a HybridBlock."""


class BidirectionalCell(_Composite, HybridRecurrentCell):
    """Unrolls `l_cell` forwards and `r_cell` backwards, and joins their outputs."""

    def __init__(
        self, l_cell: RecurrentCell, r_cell: RecurrentCell, output_prefix: str = "bi_"
    ) -> None:
        super().__init__(prefix="")
        self._output_prefix = output_prefix
        for key, cell in (("l_cell", l_cell), ("r_cell", r_cell)):
            self.register_child(cell, key)

    def __repr__(self) -> str:
        return describe(self, "forward={l_cell}, backward={r_cell}".format(**self._children))

    def __call__(self, inputs: Any, states: Any) -> Any:
        raise NotImplementedError("a BidirectionalCell needs the whole sequence: use unroll")

    def _unroll(
        self,
        length: int,
        inputs: Any,
        states: Any,
        layout: str,
        merge: bool | None,
        valid_length: Any,
    ) -> tuple[Any, Any]:
        steps, axis, F, batch_size = _format_sequence(length, inputs, layout, False)
        turned = _reverse_sequences(steps, length, valid_length)
        states = _get_begin_state(self, F, states, steps, batch_size)
        (l_cell, l_states), (r_cell, r_states) = self._states_by_cell(states)
        ahead, l_states = l_cell.unroll(length, steps, l_states, layout, merge, valid_length)
        back, r_states = r_cell.unroll(length, turned, r_states, layout, False, valid_length)
        back, merge = _reverse_sequences(back, length, valid_length), is_merged(ahead)
        if merge:
            outputs = F.concat(
                ahead, F.stack(*back, axis=axis), dim=2, name=f"{self._output_prefix}out"
            )
        else:
            outputs = [
                F.concat(*pair, dim=1, name=f"{self._output_prefix}t{step}")
                for step, pair in enumerate(zip(ahead, back, strict=True))
            ]
        if valid_length is not None:
            outputs = _mask_sequence_variable_length(F, outputs, length, valid_length, axis, merge)
        return outputs, l_states + r_states


def can_step(cell: RecurrentCell) -> bool:
    """Whether `cell` can take one step at a time."""
    if isinstance(cell, _Stack):
        return all(map(can_step, cell._children.values()))
    return not isinstance(cell, BidirectionalCell)


class DropoutCell(HybridRecurrentCell):
    """Dropout, as a cell without states."""

    def __init__(
        self,
        rate: float,
        axes: int | Sequence[int] = (),
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        if not isinstance(rate, numeric_types):
            raise UsageError(f"rate must be a number, not {type(rate).__name__}")
        super().__init__(prefix, params)
        self._rate: Any = rate
        self._axes = axes

    def _alias(self) -> str:
        return "dropout"

    def __repr__(self) -> str:
        return describe(self, f"rate={self._rate}", f"axes={self._axes}")

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """No states."""
        return []

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        if self._rate <= 0:
            return inputs, states
        return F.Dropout(inputs, p=self._rate, axes=self._axes, name=self._node_name("fwd")), states

    def _unroll(
        self,
        length: int,
        inputs: Any,
        states: Any,
        layout: str,
        merge: bool | None,
        valid_length: Any,
    ) -> tuple[Any, Any]:
        inputs, _, F, _ = _format_sequence(length, inputs, layout, merge)
        if is_merged(inputs):
            return self.hybrid_forward(F, inputs, states or [])
        return super()._unroll(length, inputs, states, layout, merge, None)


class ModifierCell(HybridRecurrentCell):
    """Changes what `base_cell` does. That cell is from then on used only through this one."""

    def __init__(self, base_cell: Any) -> None:
        base_cell._require_unmodified()
        super().__init__(prefix=base_cell.prefix + self._alias())
        self.base_cell = base_cell
        base_cell._modified = True

    def __repr__(self) -> str:
        return describe(self, str(self.base_cell))

    @property
    def params(self) -> ParameterDict:
        """The parameters of the base cell."""
        return self.base_cell.params

    @contextlib.contextmanager
    def _unwrapped(self) -> Iterator[Any]:
        self.base_cell._modified = False
        try:
            yield self.base_cell
        finally:
            self.base_cell._modified = True

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of each state of the base cell."""
        return self.base_cell.state_info(batch_size)

    def begin_state(  # type: ignore[override]
        self, func: Callable[..., Any] = symbol.zeros, **kwargs: Any
    ) -> list[Any]:
        """The first states of the base cell. As in MXNet, they are symbols by default."""
        self._require_unmodified()
        with self._unwrapped() as cell:
            return cell.begin_state(func=func, **kwargs)

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        """One step. Subclasses provide it."""
        return super().hybrid_forward(F, inputs, states)


class ZoneoutCell(ModifierCell):
    """In training, keeps each element of the last output or states with the given probability."""

    def __init__(
        self, base_cell: Any, zoneout_outputs: float = 0.0, zoneout_states: float = 0.0
    ) -> None:
        if not can_step(base_cell):
            raise UsageError("zoneout goes on the two cells inside a BidirectionalCell")
        super().__init__(base_cell)
        self.zoneout_outputs, self.zoneout_states = zoneout_outputs, zoneout_states

    def _alias(self) -> str:
        return "zoneout"

    def __repr__(self) -> str:
        rates = f"p_out={self.zoneout_outputs}, p_state={self.zoneout_states}"
        return describe(self, rates, str(self.base_cell))

    def reset(self) -> None:
        """Get ready for a new sequence."""
        super().reset()
        self._prev_output = None

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        def blend(rate: float, new: Any, old: Any) -> Any:
            if not rate:
                return new
            old = F.zeros_like(new) if old is None else old
            return F.where(F.Dropout(F.ones_like(new), p=rate), new, old)

        output, updated = self.base_cell(inputs, states)
        self._prev_output = blend(self.zoneout_outputs, output, self._prev_output)
        pairs = zip(updated, states, strict=False)
        return self._prev_output, [blend(self.zoneout_states, *pair) for pair in pairs]


class ResidualCell(ModifierCell):
    """Adds the input to the output of the base cell."""

    def hybrid_forward(
        self, F: ModuleType, inputs: Value, states: list[Value]
    ) -> tuple[Value, list[Value]]:
        change, states = self.base_cell(inputs, states)
        return F.elemwise_add(change, inputs, name=self._node_name("fwd")), states

    def _unroll(
        self,
        length: int,
        inputs: Any,
        states: Any,
        layout: str,
        merge: bool | None,
        valid_length: Any,
    ) -> tuple[Any, Any]:
        with self._unwrapped() as cell:
            changes, states = cell.unroll(length, inputs, states, layout, merge, valid_length)
        merge = is_merged(changes)
        inputs, axis, F, _ = _format_sequence(length, inputs, layout, merge)
        if valid_length is not None:
            inputs = _mask_sequence_variable_length(F, inputs, length, valid_length, axis, merge)
        if merge:
            return F.elemwise_add(changes, inputs), states
        return list(map(F.elemwise_add, changes, inputs)), states
