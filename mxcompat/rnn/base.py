"""What all cells share: their variables, their first states, and unrolling."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from .. import ndarray as nd
from .. import symbol
from .._array.ndarray import NDArray
from .._core.errors import UsageError
from ..symbol.core import Symbol

#: The operators are made at run time, so they have no static types.
sym: Any = symbol

Arrays = Mapping[str, NDArray]


def _normalize_sequence(
    length: int | None, inputs: Any, layout: str, merge: bool | None, in_layout: str | None = None
) -> tuple[Any, int]:
    """A sequence as one symbol, or as a list of steps, or as it is for None; and its time axis."""
    if inputs is None:
        raise UsageError("unroll needs inputs: a symbol, or a list with one for each step")
    axis, source_axis = layout.find("T"), (in_layout or layout).find("T")
    if axis < 0:
        raise UsageError(f"the layout {layout!r} has no time axis T")
    if not isinstance(inputs, Symbol):
        if length not in (None, len(inputs)):
            raise UsageError(f"{len(inputs)} inputs were given for {length} steps")
        if merge:
            inputs = sym.Concat(*(sym.expand_dims(step, axis=axis) for step in inputs), dim=axis)
    elif merge is False:
        if len(inputs.list_outputs()) > 1:
            raise UsageError("the inputs are a group of symbols; pass list(inputs) for the steps")
        inputs = list(sym.split(inputs, axis=source_axis, num_outputs=length, squeeze_axis=1))
    elif axis != source_axis:
        inputs = sym.swapaxes(inputs, dim1=axis, dim2=source_axis)
    return inputs, axis


class RNNParams:
    """Variables by name. Cells that are given the same RNNParams share their weights."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._params: dict[str, Any] = {}

    def get(self, name: str, **kwargs: Any) -> Symbol:
        """The variable `prefix + name`, which is made with `kwargs` on first use."""
        key = self._prefix + name
        if key not in self._params:
            self._params[key] = sym.Variable(key, **kwargs)
        return self._params[key]


class BaseRNNCell:
    """One step of a recurrence: `output, states = cell(inputs, states)`."""

    _num_hidden: int

    def __init__(self, prefix: str = "", params: RNNParams | None = None) -> None:
        self._prefix, self._own_params = prefix, params is None
        self._params = RNNParams(prefix) if params is None else params
        self._modified = False
        self.reset()

    def reset(self) -> None:
        """Number the steps and states from 0 again, for another graph."""
        self._counter = self._init_counter = -1
        for child in getattr(self, "_cells", ()):
            child.reset()

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        raise NotImplementedError(f"{type(self).__name__} cannot take single steps; use unroll")

    @property
    def params(self) -> RNNParams:
        """The cell's variables."""
        self._own_params = False
        return self._params

    @property
    def state_info(self) -> list[Any]:
        """For each state, its "shape", with 0 for the batch size, and its "__layout__"."""
        raise NotImplementedError(f"{type(self).__name__} must define state_info")

    @property
    def state_shape(self) -> list[tuple[int, ...]]:
        """The shape of each state."""
        return [info["shape"] for info in self.state_info]

    @property
    def _gate_names(self) -> Sequence[str]:
        return ()

    @property
    def _num_gates(self) -> int:
        return len(self._gate_names)

    def _check_unwrapped(self) -> None:
        if self._modified:
            raise UsageError(f"this {type(self).__name__} is inside a modifier cell; use that one")

    def begin_state(self, func: Callable[..., Any] = sym.zeros, **kwargs: Any) -> list[Symbol]:
        """The first states, each made by `func` with its name, its info and `kwargs`."""
        self._check_unwrapped()
        infos = list(enumerate(self.state_info, self._init_counter + 1))
        self._init_counter += len(infos)
        return [
            func(name=f"{self._prefix}begin_state_{number}", **{**kwargs, **(info or {})})
            for number, info in infos
        ]

    def _stacks(self) -> Iterator[tuple[str, list[str]]]:
        """The name of each array that stacks the gates, with the names of its parts."""
        for source in ("i2h", "h2h") if self._gate_names else ():
            for kind in ("weight", "bias"):
                stem = self._prefix + source
                yield f"{stem}_{kind}", [f"{stem}{gate}_{kind}" for gate in self._gate_names]

    def unpack_weights(self, args: Arrays) -> dict[str, NDArray]:
        """`args` with this cell's arrays divided into one for each gate."""
        result = dict(args)
        for name, parts in self._stacks():
            stack, rows = result.pop(name), self._num_hidden
            for i, part in enumerate(parts):
                result[part] = stack[i * rows : (i + 1) * rows].copy()
        return result

    def pack_weights(self, args: Arrays) -> dict[str, NDArray]:
        """The inverse of `unpack_weights`."""
        result = dict(args)
        for name, parts in self._stacks():
            result[name] = nd.concatenate([result.pop(part) for part in parts])
        return result

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        """The outputs of `length` steps, and the last states.

        `merge_outputs` asks for one symbol in `layout`, or for a list; None takes the cheaper.
        """
        self.reset()
        steps, _ = _normalize_sequence(length, inputs, layout, False)
        outputs, states = [], self._first_states(begin_state)
        for step in steps:
            output, states = self(step, states)
            outputs.append(output)
        return _normalize_sequence(length, outputs, layout, merge_outputs)[0], states

    def _first_states(self, given: Any) -> Any:
        return self.begin_state() if given is None else given

    def _get_activation(self, inputs: Any, activation: Any, **kwargs: Any) -> Any:
        """Apply an activation, given as a function or as a name."""
        if callable(activation):
            return activation(inputs, **kwargs)
        return sym.Activation(inputs, act_type=activation, **kwargs)
