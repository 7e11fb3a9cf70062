"""Telling which parameter each entry of a .states file belongs to."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping

from torch import Tensor

from ..._array.ndarray import NDArray
from ..._core.errors import MXNetError
from ..arrays import dense
from ..checkpoint import Checkpoint
from .settings import Settings


@dataclasses.dataclass
class State:
    """What the optimizer kept for one parameter, under `key`."""

    key: int | str
    tensors: list[Tensor]


def _tensors(state: object, depth: int = 0) -> list[Tensor]:
    if isinstance(state, (tuple, list)) and depth < 2 and len(state) < 4:
        return [tensor for part in state for tensor in _tensors(part, depth + 1)]
    if state is not None and not isinstance(state, NDArray):
        raise MXNetError(f"an optimizer state holds a {type(state).__name__}, not arrays")
    return [] if state is None else [dense(state._record())]


def is_from_module(settings: Settings, has_heads: bool) -> bool:
    """Whether a Module did the training, and not a Gluon Trainer."""
    if settings.states is None:
        return has_heads
    return not settings.saved or bool(settings.table("idx2name"))


def _numberings(checkpoint: Checkpoint, settings: Settings) -> Iterator[Mapping[int | str, object]]:
    """The ways in which MXNet may have numbered the parameters, the likeliest first."""
    names, statistics = list(checkpoint.stored), checkpoint.statistics
    keys = list(settings.states or ())
    if all(isinstance(key, str) for key in keys):
        yield {name: name for name in names}
    elif table := settings.table("idx2name"):
        yield table
    elif not settings.saved:
        # A Module numbers its arguments in the graph's order, once for each device.
        learned = [name for name in names if name not in statistics]
        for devices in range(1, len(keys) + 1):
            if all(x - x % devices + devices - 1 in keys for x in keys if isinstance(x, int)):
                yield dict(enumerate(name for name in learned for _ in range(devices)))
    else:
        # A Trainer sorts a dict of parameters by name, and takes a list as it is.
        yield dict(enumerate(sorted(names)))
        yield dict(enumerate(names))


def match_states(checkpoint: Checkpoint, settings: Settings) -> dict[str, State]:
    """The saved state of each parameter that has one, by the parameter's name."""
    states = [State(key, _tensors(state)) for key, state in (settings.states or {}).items()]
    faults = []
    for numbering in _numberings(checkpoint, settings):
        matched: dict[str, State] = {}
        for state in states:
            name = str(numbering.get(state.key))
            if name not in checkpoint.stored or name in checkpoint.statistics:
                faults.append(f"entry {state.key!r:.80} belongs to none of its parameters")
                break
            shape = tuple(checkpoint.stored[name].shape)
            if odd := [tuple(x.shape) for x in state.tensors if x.shape != shape]:
                faults.append(f"entry {state.key!r:.80} has shape {odd[0]}, but {name!r} {shape}")
                break
            matched.setdefault(name, state)
        else:
            return matched
    raise MXNetError(f"the optimizer states are not those of this checkpoint: {faults[0]}")
