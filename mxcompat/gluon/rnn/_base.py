"""The base classes of recurrent cells."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeAlias

from ... import ndarray
from ..._array.dialects import bridged
from .._blocks.hybrid import Value
from .._support import UsageError
from ..block import Block, HybridBlock
from ..nn import LeakyReLU
from ..parameter import ParameterDict
from ._sequences import _format_sequence, _get_begin_state, _mask_sequence_variable_length

#: For each state, the arguments with which `zeros` or the like makes it.
StateInfo = list[dict[str, Any]]
#: An activation function: its name, a block, or a function such as `nd.tanh`.
Activation: TypeAlias = str | Callable[..., Any]


class RecurrentCell(Block):
    """One step of a recurrent network. Subclasses provide `state_info` and `forward`."""

    def __init__(self, prefix: str | None = None, params: ParameterDict | None = None) -> None:
        super().__init__(prefix=prefix, params=params)
        self._modified = False
        self.reset()

    def reset(self) -> None:
        """Get ready for a new sequence."""
        self._counter = self._init_counter = -1
        for child in self._children.values():
            if isinstance(child, RecurrentCell):
                child.reset()

    def state_info(self, batch_size: int = 0) -> StateInfo:
        """The shape and layout of each state."""
        raise NotImplementedError(f"{type(self).__name__} defines no state_info")

    def _require_unmodified(self) -> None:
        if self._modified:
            raise UsageError(f"{self.name!r} is inside a modifier cell, so use that one instead")

    @bridged
    def begin_state(
        self, batch_size: int = 0, func: Callable[..., Any] = ndarray.zeros, **kwargs: Any
    ) -> list[Any]:
        """The first states, each made by `func(name=..., shape=..., **kwargs)`."""
        self._require_unmodified()
        states = []
        for info in self.state_info(batch_size):
            self._init_counter += 1
            name = f"{self._prefix}begin_state_{self._init_counter}"
            states.append(func(name=name, **(info or {}) | kwargs))
        return states

    @bridged
    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
        valid_length: Any = None,
    ) -> tuple[Any, Any]:
        """The outputs and the last states for a sequence: a tensor in `layout`, or a list of steps.

        The outputs are one tensor if `merge_outputs` is True, a list if it is False, and whichever
        is cheaper if it is None. With `valid_length`, each sample stops after that many steps.
        """
        self.reset()
        return self._unroll(length, inputs, begin_state, layout, merge_outputs, valid_length)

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
        states = _get_begin_state(self, F, states, steps, batch_size)
        outputs, history = [], []
        for step in steps:
            output, states = self(step, states)
            outputs.append(output)
            if valid_length is not None:
                history.append(states)
        if valid_length is not None:
            states = [
                F.SequenceLast(F.stack(*track, axis=0), valid_length, True, axis=0)
                for track in zip(*history, strict=True)
            ]
            outputs = _mask_sequence_variable_length(F, outputs, length, valid_length, axis, True)
        return _format_sequence(length, outputs, layout, merge)[0], states

    def _get_activation(
        self, F: ModuleType, inputs: Value, activation: Activation, **kwargs: Any
    ) -> Value:
        """Apply an activation, given by name or as a block or a function."""
        if activation in ("tanh", "sigmoid", "relu", "softsign"):
            return getattr(F, activation)(inputs, **kwargs)
        if isinstance(activation, str):
            return F.Activation(inputs, activation, **kwargs)
        if isinstance(activation, LeakyReLU):
            return F.LeakyReLU(inputs, act_type="leaky", slope=activation._alpha, **kwargs)
        return activation(inputs) if isinstance(activation, Block) else activation(inputs, **kwargs)

    def _node_name(self, part: str) -> str:
        """The name of a node in the current step."""
        return f"t{self._counter}_{part}"

    def forward(self, inputs: Any, states: Any) -> Any:
        """One step: the output and the new states."""
        self._counter += 1
        return super().forward(inputs, states)


class HybridRecurrentCell(RecurrentCell, HybridBlock):
    """A cell that can be hybridized. Subclasses provide `state_info` and `hybrid_forward`."""
