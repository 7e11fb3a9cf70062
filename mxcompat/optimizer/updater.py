"""Updater: an optimizer together with the state of each parameter."""

from __future__ import annotations

from typing import Any

from .._array.dialects import converted
from .._array.ndarray import NDArray
from .._core import files
from .._core.context import Context
from .._core.errors import MXValueError
from . import pickling
from .base import Index, Optimizer, as_sequences


class Updater:
    """Called as `updater(index, grad, weight)`, with one parameter or with lists of them."""

    aggregate_updates = False  # For pickles from before MXNet 1.5.

    def __init__(self, optimizer: Optimizer) -> None:
        self.optimizer = optimizer
        self.states: dict[Any, Any] = {}
        #: False for a loaded state that has yet to move to its weight's context.
        self.states_synced: dict[Any, bool] = {}
        self.aggregate_updates = optimizer.aggregate_num > 0

    def __call__(self, index: Any, grad: Any, weight: Any) -> None:
        indices, grads, weights = as_sequences(index, grad, weight)
        if not indices:
            return
        if weights[0]._numpy:  # Optimizers, the user's too, are written for classic arrays.
            grads, weights = converted((grads, weights), numpy=False)
        optimizer = self.optimizer
        optimizer._set_current_context(weights[0].context.device_id)
        keys = [key.decode() if isinstance(key, bytes) else key for key in indices]
        rows = list(zip(keys, weights, grads, map(self._state, keys, weights), strict=True))
        size = optimizer.aggregate_num if self.aggregate_updates else 0
        if size <= 0:
            for row in rows:
                optimizer.update_multi_precision(*row)
            return
        by_dtype: dict[Any, list[Any]] = {}
        for row in rows:
            by_dtype.setdefault(row[1].dtype, []).append(row)
        for group in by_dtype.values():
            for start in range(0, len(group), size):
                optimizer.update_multi_precision(*zip(*group[start : start + size], strict=True))

    def _state(self, key: Index, weight: NDArray) -> Any:
        if key not in self.states:
            self.states[key] = self.optimizer.create_state_multi_precision(key, weight)
        elif self.states_synced.get(key):
            return self.states[key]
        else:
            self.states[key] = self.sync_state_context(self.states[key], weight.context)
        self.states_synced[key] = True
        return self.states[key]

    def sync_state_context(self, state: Any, context: Context) -> Any:
        """`state`, with all its arrays on `context`."""
        if isinstance(state, (tuple, list)):
            moved = [self.sync_state_context(part, context) for part in state]
            return moved if isinstance(state, list) else tuple(moved)
        return state.as_in_context(context) if isinstance(state, NDArray) else state

    def get_states(self, dump_optimizer: bool = False) -> bytes:
        """The states, with the optimizer if asked, as a pickle that MXNet can read too."""
        return pickling.dumps((self.states, self.optimizer) if dump_optimizer else self.states)

    def set_states(self, states: bytes) -> None:
        """Take over what `get_states` gave, here or in MXNet, with the optimizer if it has one."""
        loaded = pickling.loads(states, self.optimizer)
        paired = isinstance(loaded, tuple) and len(loaded) == 2
        table, optimizer = loaded if paired else (loaded, self.optimizer)
        if not isinstance(table, dict) or not hasattr(optimizer, "update_multi_precision"):
            raise MXValueError(f"these are not optimizer states, but a {type(loaded).__name__}")
        self.states, self.optimizer = table, optimizer
        self.states_synced = dict.fromkeys(table, False)


def get_updater(optimizer: Optimizer) -> Updater:
    """An Updater with no states yet."""
    return Updater(optimizer)


def save_states(updater: Updater, fname: files.FileName, dump_optimizer: bool = False) -> None:
    """Write the states of `updater` to a file."""
    with files.replacing(fname) as stream:
        stream.write(updater.get_states(dump_optimizer))


def load_states(updater: Updater, fname: files.FileName) -> None:
    """Give `updater` the states in a file."""
    with files.reading(fname) as stream:
        updater.set_states(stream.read())
