"""Cells that are made of other cells, or that go between them."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from .._array.ndarray import NDArray
from .._core.errors import UsageError
from ..symbol.core import Symbol
from .base import Arrays, BaseRNNCell, RNNParams, _normalize_sequence, sym


class _Composite(BaseRNNCell):
    """A cell with the variables and the states of all its children."""

    def __init__(self, params: RNNParams | None = None) -> None:
        super().__init__("", params)
        self._override_cell_params = params is not None
        self._cells: list[Any] = []

    def _add_child(self, cell: BaseRNNCell) -> None:
        if self._override_cell_params:
            if not cell._own_params:
                raise UsageError(f"params were given to both a {type(self).__name__} and its child")
            cell.params._params.update(self.params._params)
        self.params._params.update(cell.params._params)
        self._cells.append(cell)

    def _states_by_cell(self, states: list[Symbol]) -> Iterator[tuple[Any, list[Any]]]:
        """Each child with its part of `states`."""
        start = 0
        for cell in self._cells:
            stop = start + len(cell.state_info)
            yield cell, states[start:stop]
            start = stop

    @property
    def state_info(self) -> list[Any]:
        return [info for cell in self._cells for info in cell.state_info]

    def begin_state(self, *args: Any, **kwargs: Any) -> list[Symbol]:
        self._check_unwrapped()
        return [state for cell in self._cells for state in cell.begin_state(*args, **kwargs)]

    def unpack_weights(self, args: Arrays) -> dict[str, NDArray]:
        for cell in self._cells:
            args = cell.unpack_weights(args)
        return dict(args)

    def pack_weights(self, args: Arrays) -> dict[str, NDArray]:
        for cell in self._cells:
            args = cell.pack_weights(args)
        return dict(args)


class SequentialRNNCell(_Composite):
    """Layers of cells, each reading the output of the one before."""

    def add(self, cell: BaseRNNCell) -> None:
        """Put a cell on top."""
        self._add_child(cell)

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        self._counter += 1
        after = []
        for cell, share in self._states_by_cell(states):
            inputs, share = cell(inputs, share)
            after += share
        return inputs, after

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        self.reset()
        after = []
        for depth, (cell, share) in enumerate(
            self._states_by_cell(self._first_states(begin_state)), 1
        ):
            merge = merge_outputs if depth == len(self._cells) else None
            inputs, share = cell.unroll(length, inputs, share, layout, merge)
            after += share
        return inputs, after


class BidirectionalCell(_Composite):
    """Joins the outputs of `l_cell`, run forward in time, and `r_cell`, run backward."""

    def __init__(
        self,
        l_cell: BaseRNNCell,
        r_cell: BaseRNNCell,
        params: RNNParams | None = None,
        output_prefix: str = "bi_",
    ) -> None:
        super().__init__(params)
        self._output_prefix = output_prefix
        self._add_child(l_cell)
        self._add_child(r_cell)

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        """As for any cell, but the states come as two lists, one for each direction."""
        self.reset()
        steps, axis = _normalize_sequence(length, inputs, layout, False)
        shares = self._states_by_cell(self._first_states(begin_state))
        (ahead, ahead_states), (back, back_states) = (
            cell.unroll(length, steps[::direction], share, layout, merge_outputs)
            for (cell, share), direction in zip(shares, (1, -1), strict=True)
        )
        prefix, states = self._output_prefix, [ahead_states, back_states]
        if isinstance(ahead, Symbol) and isinstance(back, Symbol):
            return sym.Concat(
                ahead, sym.reverse(back, axis=axis), dim=2, name=f"{prefix}out"
            ), states
        ahead, back = (_normalize_sequence(length, x, layout, False)[0] for x in (ahead, back))
        pairs = enumerate(zip(ahead, back[::-1], strict=True))
        return [sym.Concat(*pair, dim=1, name=f"{prefix}t{t}") for t, pair in pairs], states


class DropoutCell(BaseRNNCell):
    """Dropout, as a layer with no states."""

    def __init__(
        self, dropout: float, prefix: str = "dropout_", params: RNNParams | None = None
    ) -> None:
        super().__init__(prefix, params)
        self.dropout = float(dropout)

    @property
    def state_info(self) -> list[Any]:
        return []

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        return sym.Dropout(inputs, p=self.dropout) if self.dropout > 0 else inputs, states

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        sequence, _ = _normalize_sequence(length, inputs, layout, merge_outputs)
        if isinstance(sequence, Symbol):
            return self(sequence, [])
        return super().unroll(length, sequence, begin_state, layout, merge_outputs)


class ModifierCell(BaseRNNCell):
    """The base of cells that change how `base_cell` steps, and have its variables and states."""

    def __init__(self, base_cell: BaseRNNCell) -> None:
        super().__init__()
        self.base_cell = base_cell
        base_cell._modified = True

    @contextlib.contextmanager
    def _unwrapped(self) -> Iterator[BaseRNNCell]:
        self.base_cell._modified = False
        try:
            yield self.base_cell
        finally:
            self.base_cell._modified = True

    @property
    def params(self) -> RNNParams:
        self._own_params = False
        return self.base_cell.params

    @property
    def state_info(self) -> list[Any]:
        return self.base_cell.state_info

    def begin_state(self, init_sym: Callable[..., Any] = sym.zeros, **kwargs: Any) -> list[Symbol]:  # type: ignore[override]
        self._check_unwrapped()
        with self._unwrapped() as cell:
            return cell.begin_state(kwargs.pop("func", init_sym), **kwargs)

    def unpack_weights(self, args: Arrays) -> dict[str, NDArray]:
        return self.base_cell.unpack_weights(args)

    def pack_weights(self, args: Arrays) -> dict[str, NDArray]:
        return self.base_cell.pack_weights(args)


def _zoneout(chance: float, new: Symbol, old: Symbol) -> Symbol:
    return sym.where(sym.Dropout(sym.ones_like(new), p=chance), new, old) if chance else new


class ZoneoutCell(ModifierCell):
    """In training, each output and state keeps its previous value with the chance given."""

    def __init__(
        self, base_cell: BaseRNNCell, zoneout_outputs: float = 0.0, zoneout_states: float = 0.0
    ) -> None:
        if type(base_cell).__call__ is BaseRNNCell.__call__:
            kind = type(base_cell).__name__
            raise UsageError(
                f"a {kind} cannot take single steps; put zoneout on unfused inner cells"
            )
        super().__init__(base_cell)
        self.zoneout_outputs, self.zoneout_states = zoneout_outputs, zoneout_states

    def reset(self) -> None:
        super().reset()
        self.prev_output: Any = None

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        output, after = self.base_cell(inputs, states)
        previous = sym.zeros((0, 0)) if self.prev_output is None else self.prev_output
        self.prev_output = _zoneout(self.zoneout_outputs, output, previous)
        pairs = zip(after, states, strict=True)
        return self.prev_output, [_zoneout(self.zoneout_states, *pair) for pair in pairs]


def _plus_residual(output: Any, inputs: Any) -> Any:
    return sym.elemwise_add(output, inputs, name=f"{output.name}_plus_residual")


class ResidualCell(ModifierCell):
    """Adds the input to the output of `base_cell`."""

    def __call__(self, inputs: Symbol, states: list[Symbol]) -> tuple[Symbol, list[Symbol]]:
        output, after = self.base_cell(inputs, states)
        return _plus_residual(output, inputs), after

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        self.reset()
        with self._unwrapped() as cell:
            outputs, states = cell.unroll(length, inputs, begin_state, layout, merge_outputs)
        merged = isinstance(outputs, Symbol)
        inputs, _ = _normalize_sequence(length, inputs, layout, merged)
        if merged:
            return _plus_residual(outputs, inputs), states
        return list(map(_plus_residual, outputs, inputs)), states
