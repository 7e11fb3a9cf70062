"""FusedRNNCell: all layers and steps in one operator, with all weights in one vector."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._array.ndarray import NDArray
from .._array.packed_rnn import GATES, Packing
from ..initializer import FusedRNN
from .base import Arrays, BaseRNNCell, RNNParams, _normalize_sequence, sym
from .combinators import BidirectionalCell, DropoutCell, SequentialRNNCell
from .gated import GRUCell, LSTMCell, RNNCell

_CELLS: dict[str, Any] = {
    "rnn_relu": RNNCell,
    "rnn_tanh": RNNCell,
    "lstm": LSTMCell,
    "gru": GRUCell,
}


class FusedRNNCell(BaseRNNCell):
    """The RNN operator as a cell, which can only be unrolled.

    `mode` is "rnn_relu", "rnn_tanh", "lstm" or "gru". The last states need `get_next_state`.
    """

    _forget_bias = 1.0  # MXNet's pickles lack it.

    def __init__(
        self,
        num_hidden: int,
        num_layers: int = 1,
        mode: str = "lstm",
        bidirectional: bool = False,
        dropout: float = 0.0,
        get_next_state: bool = False,
        forget_bias: float = 1.0,
        prefix: str | None = None,
        params: RNNParams | None = None,
    ) -> None:
        if mode not in _CELLS:
            raise ValueError(f"mode must be one of {', '.join(_CELLS)}, not {mode!r}")
        super().__init__(f"{mode}_" if prefix is None else prefix, params)
        self._num_hidden, self._num_layers, self._mode = num_hidden, num_layers, mode
        self._bidirectional, self._directions = bidirectional, "lr" if bidirectional else "l"
        self._dropout, self._get_next_state = dropout, get_next_state
        self._forget_bias = forget_bias
        init = FusedRNN(None, num_hidden, num_layers, mode, bidirectional, forget_bias)
        self._parameter = self.params.get("parameters", init=init)

    @property
    def _gate_names(self) -> Sequence[str]:
        return GATES[self._mode]

    @property
    def state_info(self) -> list[Any]:
        shape = len(self._directions) * self._num_layers, 0, self._num_hidden
        count = _CELLS[self._mode]._state_count
        return [{"shape": shape, "__layout__": "LNC"} for _ in range(count)]

    @property
    def _packing(self) -> Packing:
        sizes = self._num_hidden, self._num_layers
        return Packing(self._mode, *sizes, self._bidirectional, self._prefix)

    def unpack_weights(self, args: Arrays) -> dict[str, NDArray]:
        others = dict(args)
        pieces = self._packing.unpack(others.pop(self._parameter.name))
        return others | pieces

    def pack_weights(self, args: Arrays) -> dict[str, NDArray]:
        pieces = self._packing.shapes(0)
        others = {name: array for name, array in args.items() if name not in pieces}
        return others | {self._parameter.name: self._packing.pack(args)}

    def unroll(
        self,
        length: int,
        inputs: Any,
        begin_state: Any = None,
        layout: str = "NTC",
        merge_outputs: bool | None = None,
    ) -> tuple[Any, Any]:
        self.reset()
        sequence, axis = _normalize_sequence(length, inputs, layout, True)
        if axis > 1:
            raise ValueError(f"the layout must be NTC or TNC, not {layout!r}")

        def swapped(values: Any) -> Any:
            return sym.swapaxes(values, dim1=0, dim2=1) if axis else values

        result = sym.RNN(
            swapped(sequence),
            self._parameter,
            *self._first_states(begin_state)[: len(self.state_info)],
            mode=self._mode,
            state_size=self._num_hidden,
            num_layers=self._num_layers,
            bidirectional=self._bidirectional,
            p=self._dropout,
            state_outputs=self._get_next_state,
            name=f"{self._prefix}rnn",
        )
        outputs, *states = result
        for state in states:
            state._set_attr(__layout__="LNC")
        return _normalize_sequence(length, swapped(outputs), layout, merge_outputs)[0], states

    def unfuse(self) -> SequentialRNNCell:
        """The same network from cells that can be stepped. It packs the same unpacked weights."""
        options: dict[str, Any] = {"forget_bias": self._forget_bias} if self._mode == "lstm" else {}
        if self._mode.startswith("rnn_"):
            options["activation"] = self._mode.removeprefix("rnn_")
        stack, stem = SequentialRNNCell(), self._prefix
        for layer in range(self._num_layers):
            if layer and self._dropout > 0:
                stack.add(DropoutCell(self._dropout, f"{stem}_dropout{layer - 1}_"))
            cell, *reverse = (
                _CELLS[self._mode](self._num_hidden, prefix=f"{stem}{side}{layer}_", **options)
                for side in self._directions
            )
            if reverse:
                cell = BidirectionalCell(cell, reverse[0], output_prefix=f"{stem}bi_l{layer}_")
            stack.add(cell)
        return stack
